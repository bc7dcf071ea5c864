import csv
import os
import re
from pathlib import Path

import pytest

from slotgame.bandit.agents import AGENTS
from slotgame.features.classroom.rules import submissions

# A pull of the machine with index m costs m / 10, and a function's opening round costs 1.
DEAL = "--means 0.9,0.8,0.7,0.6,0.5 --pulls 20 --runs 4 --seed 1"


def function(machine):
    return f"def choose(view):\n    return {machine}\n"


def a_class(machine):
    return f"class Agent:\n    def choose(self, view):\n        return {machine}\n"


NOISY = "import os, sys\nprint('NOISE')\nos.write(1, b'NOISE')\nos.write(2, b'NOISE')\n"
MOODLE = "_assignsubmission_file_"
# A file, its source, and the name and regret that it must get.
GOOD = [
    (f"Ada Byron_101{MOODLE}/agent.py", "import helper\n" + function("helper.M"), "Ada Byron", 1),
    (
        f"O'Neil, Zoë_102{MOODLE}/agent.py",
        "from helper import M\n" + function("M"),
        "O'Neil, Zoë",
        2.5,
    ),
    (f"山田 太郎_103{MOODLE}/hw 3 (1)/agent.py", a_class(2), "山田 太郎", 4),
    (f"Same Name_104{MOODLE}/a.py", function(3), f"Same Name_104{MOODLE}/a.py", 5.5),
    (f"Same Name_105{MOODLE}/a.py", function(4), f"Same Name_105{MOODLE}/a.py", 7),
    ("doej_LATE_12_34_agent-1.py", a_class(0), "doej_LATE_12_34_agent-1", 0),
    ("HW_jo_attempt_2026-01-01_my.v2.PY", a_class(1), "HW_jo_attempt_2026-01-01_my.v2", 2),
    ("=1+1.py", NOISY + function("print('NOISE') or 1"), "=1+1", 2.5),
    ("ucb.py", a_class(3), "ucb.py", 6),
    ("random.py", "import random\n" + function("random.choice([2])"), "random.py", 4),
    ("bom.py", "\ufeff" + function(0).replace("\n", "\r\n"), "bom", 1),
    ("data/agent.py", function("int(open('m.txt').read())"), "data", 5.5),
    ("both.py", function(0) + a_class(4), "both", 8),
    ("main.py", function(0) + "if __name__ == '__main__':\n    input()", "main", 1),
    ("many.py", "import slotgame\n@slotgame.batched\n" + function("[1] * 4"), "many", 2.5),
]
BAD = [
    ("syntax.py", "def choose(view) oops", "cannot load it: SyntaxError"),
    ("nulls.py", "choose = 1\0", "cannot load it: .*null bytes"),
    ("missing/agent.py", "import helper\n" + function(0), "No module named 'helper'"),
    ("asks.py", "input()\n" + function(0), r"EOFError.*\(line 1\)"),
    ("quits.py", "raise SystemExit\n" + function(0), "cannot load it: SystemExit"),
    ("number.py", "choose = 3", "no function or class"),
    ("mute.py", "class Agent: pass", "no method choose"),
    ("raises.py", function("1 / 0"), r"at pull 6 of seed \d+, it raised ZeroDiv.*\(line 2\)"),
    ("nan.py", function("view.mean * float('nan')"), "it returned NaN"),
    ("state.py", "t = []\n" + function("t.append(0) or len(t) % 5"), "keeps state between calls"),
    ("exits.py", "import os\n" + function("os._exit(7)"), "exited or crashed, with status 7"),
    ("hangs.py", "def choose(view):\n    while True: pass", "the time limit of 3 s"),
    ("sleeps.py", "import time\ntime.sleep(999)\n" + function(0), "the time limit of 3 s"),
    ("misnamed.py", "def chose(view): return 0", "defines neither choose nor Agent"),
    (f"Zip Per_106{MOODLE}/hw.zip", "PK", "unpack it"),
]
BYSTANDERS = {
    f"Ada Byron_101{MOODLE}/helper.py": "M = 0",
    f"Ada Byron_101{MOODLE}/plots.py": "open('RAN', 'w')",
    f"O'Neil, Zoë_102{MOODLE}/helper.py": "M = 1",
    "data/m.txt": "3",
    "__MACOSX/._bom.py": "\0\5",
    ".ipynb_checkpoints/bom-checkpoint.py": function(0),
    "env/pyvenv.cfg": "",
    "env/lib/tool.py": function(0),
}


def hand_in(files):
    for name, source in files.items():
        path = Path("class", name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(source.encode())


def test_a_class_of_30_gets_the_right_table(slotgame):
    hand_in({name: source for name, source, *_ in GOOD + BAD} | BYSTANDERS)
    ran = slotgame(f"tournament class {DEAL} --time-limit 3 --format json")
    results, failed = ran.json["results"], ran.json["failed"]
    assert len(GOOD + BAD) == 30
    assert {
        Path(row["file"]): (row["agent"], round(row["regret"], 9)) for row in results if row["file"]
    } == {Path("class", file): (name, regret) for file, _, name, regret in GOOD}
    reasons = {Path(row["file"]): row["reason"] for row in failed}
    assert reasons.keys() == {Path("class", file) for file, *_ in BAD}
    for file, _, reason in BAD:
        assert re.search(reason, reasons[Path("class", file)])
    assert {row["agent"] for row in results if not row["file"]} == set(AGENTS)
    assert [row["regret"] for row in results] == sorted(row["regret"] for row in results)
    assert "NOISE" not in ran.out + ran.err
    assert not [*Path().rglob("RAN"), *Path().rglob("__pycache__")]


def test_entrants_meet_the_yardsticks_tapes_and_every_format_names_the_failures(slotgame):
    hand_in({"=$x^$.py": function("view.mean"), "broken.py": "("})
    command = "tournament class --runs 30 --seed 2"
    rows = list(csv.DictReader(slotgame(command, "--format", "csv").out.splitlines()))
    by_name = {row["agent"]: row for row in rows}
    assert by_name["'=$x^$"]["regret"] == by_name["greedy"]["regret"]
    assert (rows[-1]["agent"], rows[-1]["regret"]) == ("broken", "")
    assert "SyntaxError" in rows[-1]["reason"]
    table = slotgame(command, "--plot", "a.svg").out
    assert re.search(r"\(greedy\) .*\n=\$x\^\$ ", table)
    assert f"1 file failed:\nclass{os.sep}broken.py: cannot load it" in table
    assert "1st: =$x^$" in Path("a.svg").read_text("utf-8")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("nowhere", "nowhere is not a folder"),
        ("class.zip", "unpack it first"),
        ("empty", "there is no .py file"),
        ("class", "at most 2 files"),
        ("class --time-limit 0", "the time limit, in seconds, must be"),
    ],
)
def test_bad_input_is_refused_in_one_line(slotgame, monkeypatch, words, cause):
    monkeypatch.setattr(submissions, "MAX_FILES", 2)
    hand_in({f"{n}.py": "" for n in range(3)})
    Path("empty").mkdir()
    status, out, err = slotgame(f"tournament {words}")
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err


def test_a_misnamed_agent_is_reported_however_deep_the_class_lies(slotgame):
    hand_in({"all/a/my.py": function(0), "all/b/my.py": function(0), "all/c/my.py": "pass"})
    found, failures = submissions.find_submissions(Path("class"), AGENTS)
    assert [each.name for each in found] == ["all/a", "all/b"]
    assert [each.file for each in failures] == [Path("class/all/c/my.py")]
