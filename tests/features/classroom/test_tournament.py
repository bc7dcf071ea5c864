import csv
import re
import shlex
from pathlib import Path

import pytest

from slotgame.bandit.agents import AGENTS
from slotgame.bandit.deal import SIMULATE
from slotgame.bandit.hashing import run_seeds
from slotgame.features.classroom.rules import submissions, tournament
from slotgame.features.classroom.rules.submissions import find_submissions
from slotgame.text.deals import read_deal

DEAL = "--pulls 20 --runs 4 --seed 1"
GAPS = read_deal(SIMULATE).tape(run_seeds(1, range(4))).gaps.mean(axis=1)


def as_function(machine):
    """The regret of always naming one machine, after the opening round."""
    return GAPS.sum() + 15 * GAPS[machine]


def as_class(machine):
    return 20 * GAPS[machine]


def function(machine):
    return f"def choose(view):\n    return {machine}\n"


def a_class(machine):
    return f"class Agent:\n    def choose(self, view):\n        return {machine}\n"


NOISY = "import os, sys\nprint('NOISE')\nos.write(1, b'NOISE')\nos.write(2, b'NOISE')\n"
MOODLE = "_assignsubmission_file_"
STARTER = a_class(0)
OWN_CLASS = a_class(3).replace("Agent", "MyAgent")
HEIR = "from base import Agent\n" + a_class(2).replace("Agent", "MyAgent(Agent)")
COUNTER = "calls = []\n" + function("calls.append(0) or (4 if len(calls) <= 15 else 0)")
HELPED = "import helper\n" + function("helper.M")
# Each student's name, files and regret.
MARKED = [
    (
        "Has Helper",
        {f"Has Helper_101{MOODLE}/a.py": HELPED, f"Has Helper_101{MOODLE}/helper.py": "M = 0"},
        as_function(0),
    ),
    ("深い Folder", {f"深い Folder_103{MOODLE}/hw 3 (1)/agent.py": a_class(2)}, as_class(2)),
    ("Same Name (104)", {f"Same Name_104{MOODLE}/a.py": function(3)}, as_function(3)),
    ("Same Name (105)", {f"Same Name_105{MOODLE}/a.py": function(4)}, as_function(4)),
    (
        "Flat Moodle",
        {f"Flat Moodle_106{MOODLE}a.py": HELPED, f"Flat Moodle_106{MOODLE}helper.py": "M = 1"},
        as_function(1),
    ),
    (
        "canvas",
        {"canvas_LATE_123_456_agent-1.py": HELPED, "canvas_LATE_123_457_helper-2.py": "M = 2"},
        as_function(2),
    ),
    (
        "=1+1",
        {"=1+1.py": NOISY + "from math import log\n" + function("print('NOISE') or 1")},
        as_function(1),
    ),
    ("log", {"log.py": OWN_CLASS}, as_class(3)),
    ("ucb (2)", {"ucb.PY": "\ufeff" + a_class(3).replace("\n", "\r\n")}, as_class(3)),
    ("heir", {"heir/base.py": STARTER, "heir/mine.py": HEIR}, as_class(2)),
    (
        "imports base",
        {
            "imports base/base.py": STARTER,
            "imports base/mine.py": "from base import Agent\n" + function(1),
        },
        as_function(1),
    ),
    (
        "data",
        {
            "data/starter.py": STARTER,
            "data/agent.py": function("int(open('m.txt').read())"),
            "data/m.txt": "3",
        },
        as_function(3),
    ),
    (
        "both",
        {
            "both.py": function(4)
            + a_class("choose(view)")
            + "if __name__ == '__main__':\n    input()"
        },
        as_class(4),
    ),
    ("global", {"global.py": COUNTER}, as_function(4)),
    (
        "batched",
        {"batched.py": "import slotgame\n@slotgame.batched\n" + function("[1] * 4")},
        as_function(1),
    ),
]
# Each student's name, files and the reason for having no mark.
FAILED = [
    ("syntax", {"syntax.py": "def choose(view) oops"}, "cannot load it: SyntaxError"),
    ("missing", {"missing/agent.py": HELPED}, "No module named 'helper'"),
    ("asks", {"asks.py": "input()\n" + function(0)}, r"EOFError.*\(line 1\)"),
    (
        "raises",
        {"raises.py": function("1 / 0")},
        r"at pull 6 of seed \d+, it raised ZeroDiv.*\(line 2\)",
    ),
    ("exits", {"exits.py": "import os\n" + function("os._exit(7)")}, "crashed, with status 7"),
    ("updates", {"updates.py": a_class(0) + "    def update(self, arm, r): pass"}, "observe"),
    ("misnamed", {"misnamed.py": "def chose(view): return 0"}, "no function choose"),
    ("untouched", {"untouched/starter.py": STARTER}, "the starter, unchanged"),
    (
        "two",
        {"two/a.py": function(0), "two/b.py": function(1)},
        "a.py:choose, b.py:choose.*--prefer",
    ),
    ("Zip", {f"Zip_107{MOODLE}/hw.zip": "PK"}, "unpack it"),
    ("seven", {"seven.7z": ""}, "unpack it"),
    ("tarball", {"tarball.tar.gz": ""}, "unpack it"),
    ("essay", {"essay.pdf": ""}, "no .py file, only essay.pdf"),
    ("notebook", {"notebook/hw.ipynb": "{}"}, "save the agent as a .py file"),
    ("empty", {"empty/.DS_Store": ""}, "the folder is empty"),
]
BYSTANDERS = {
    f"Has Helper_101{MOODLE}/plots.py": "open('RAN', 'w')",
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


def test_each_of_a_class_of_30_gets_one_right_row_and_one_note(slotgame):
    assert len(MARKED + FAILED) == 30
    for _, files, _ in MARKED + FAILED:
        hand_in(files)
    hand_in(BYSTANDERS)
    ran = slotgame(f"tournament class {DEAL} --format json --feedback notes")
    results, failed = ran.json["results"], ran.json["failed"]
    marks = {row["agent"]: row["regret"] for row in results if row["file"]}
    assert marks == pytest.approx({name: regret for name, _, regret in MARKED})
    assert [row["agent"] for row in failed] == sorted(name for name, *_ in FAILED)
    for row, (name, _, reason) in zip(failed, sorted(FAILED), strict=True):
        assert re.search(reason, row["reason"])
        assert Path(row["file"]).exists()
        assert row["reason"] in Path("notes", f"{name}.txt").read_text("utf-8")
    assert {row["agent"] for row in results if not row["file"]} == set(AGENTS)
    assert [row["regret"] for row in results] == sorted(row["regret"] for row in results)
    assert "NOISE" not in ran.out + ran.err
    assert not [*Path().rglob("RAN"), *Path().rglob("__pycache__")]
    notes = {note.stem: note.read_text("utf-8") for note in Path("notes").iterdir()}
    assert len(notes) == 30
    assert f"Mean regret: {as_function(2):.2f}" in notes["canvas"]
    assert "slotgame watch --agent agent.py:choose" in notes["canvas"]
    assert [name for name, note in notes.items() if "canvas" in note] == ["canvas"]


def outcomes(*prefer):
    found = find_submissions(Path("class"), (), prefer)
    return [getattr(each, "reason", str(each)) for each in found]


def test_a_starters_stub_is_passed_over_in_the_file_where_the_student_wrote_their_own(slotgame):
    hand_in({"starter.py": STARTER, "adds/a.py": STARTER + function(1)})
    hand_in({"adds class/a.py": STARTER + OWN_CLASS, "hands back/a.py": STARTER})
    assert outcomes() == ["a.py:choose", "a.py:MyAgent", "it is the starter, unchanged"]


def test_a_stub_that_calls_what_the_student_filled_in_is_their_work(slotgame):
    stub = function("pick()") + "def pick():\n    return {}\n"
    hand_in({"starter.py": stub.format(0), "fills/a.py": stub.format(1)})
    assert outcomes() == ["a.py:choose"]


def test_two_unrelated_agents_in_a_file_are_listed_until_one_is_preferred(slotgame):
    hand_in({"two.py": STARTER + OWN_CLASS})
    assert "of two.py:Agent, two.py:MyAgent" in outcomes()[0]
    assert outcomes("nothing", "MyAgent") == ["two.py:MyAgent"]


def test_no_other_file_stands_in_for_the_preferred_one(slotgame):
    hand_in({"typo/agent.py": "def select(view): pass", "typo/baseline.py": function(0)})
    assert outcomes("agent.py")[0].endswith("nor a class with that method, in agent.py")


def test_a_student_may_import_the_loose_starter_and_a_helpers_error_names_its_file(slotgame):
    hand_in({"base.py": STARTER, "heir/src/mine.py": HEIR, "wide/a.py": ""})
    hand_in({"slips/a.py": HELPED, "slips/helper.py": "\nM = 1 / 0"})
    Path("class/wide/a.py").write_text(function(0), "utf-16")
    ran = slotgame(f"tournament class {DEAL} --format json")
    marks = {row["agent"]: row["regret"] for row in ran.json["results"] if row["file"]}
    assert marks == pytest.approx({"heir": as_class(2)})
    slips, wide = (row["reason"] for row in ran.json["failed"])
    assert slips.endswith("(line 1, then line 2 of helper.py)")
    assert wide.endswith("save it as UTF-8")
    assert f"no mark for wide: {wide}" in ran.err


def test_the_time_limit_counts_cpu_time_and_only_a_long_wait_meets_the_clock(slotgame, monkeypatch):
    monkeypatch.setattr(tournament, "_CLOCK_FACTOR", 8)
    once = "import os, time\nif not hasattr(os, 'slept'): os.slept = time.sleep({})\n"
    hand_in({"spins.py": "def choose(view):\n    while True: pass"})
    hand_in({"naps.py": once.format(0.5) + function(0), "waits.py": once.format(99) + function(0)})
    failed = slotgame(f"tournament class {DEAL} --time-limit 0.3 --format json").json["failed"]
    assert [row["agent"] for row in failed] == ["spins", "waits"]
    assert "0.3 s of CPU time" in failed[0]["reason"]
    assert "by the clock" in failed[1]["reason"]


def test_the_csv_and_the_note_each_repeat_a_game_whose_means_move(slotgame, opened):
    hand_in({"mine.py": "import random\n" + function("random.choice([0, 0, 1])")})
    moves = "--hall normal --means -1,0.5 --drift 0.1 --change 5:2,0 --change 9:-3,1"
    ran = slotgame(
        f"tournament class {DEAL} {moves} --against greedy --feedback notes --format csv"
    )
    rows = {row["agent"]: row for row in csv.DictReader(ran.out.splitlines())}
    row = rows["mine"]
    dealt = [f"--{key}={row[key]}" for key in ("hall", "machines", "pulls", "means", "drift")]
    dealt += [f"--change={change}" for change in row["changes"].split(";")]
    agents = "simulate --format json --agent class/mine.py:choose,greedy"
    again = slotgame(agents, *dealt, "--runs", row["runs"], "--seed", row["seed"]).json["results"]
    mine, greedy = (each["regret"] for each in again)
    assert (float(row["regret"]), float(row["against"])) == pytest.approx((mine, mine - greedy))
    assert re.fullmatch(r"\d+(_\d{3})+", row["worst_seed"])
    assert int(row["worst_seed"]) == again[0]["worst_seed"]
    note = shlex.split(Path("notes/mine.txt").read_text("utf-8").splitlines()[-1])
    given = dict(zip(note[2::2], note[3::2], strict=True))
    assert (given["--drift"], given["--seed"]) == ("0.1", str(again[0]["worst_seed"]))
    assert {"5:2,0", "9:-3,1"} < set(note)
    assert opened("watch --agent class/mine.py:choose", *dealt, "--seed", row["worst_seed"])


def test_entrants_meet_the_yardsticks_tapes_and_every_format_names_the_failures(slotgame):
    hand_in({"=$x^$.py": function("view.mean"), "broken.py": "def choose("})
    command = "tournament class --runs 30 --seed 2"
    rows = list(csv.DictReader(slotgame(command, "--format", "csv").out.splitlines()))
    by_name = {row["agent"]: row for row in rows}
    assert by_name["'=$x^$"]["regret"] == by_name["greedy"]["regret"]
    verdicts = [by_name[name]["verdict"] for name in ("gittins", "ucb", "random")]
    assert verdicts == ["better", "", "worse"]
    assert (rows[-1]["agent"], rows[-1]["regret"]) == ("broken", "")
    assert "SyntaxError" in rows[-1]["reason"]
    table = slotgame(command, "--plot", "a.svg").out
    assert re.search(r"\(greedy\) .*\n=\$x\^\$ ", table)
    assert re.search(r"1 student could not be marked:\nbroken .*: cannot load it", table)
    assert "1st: =$x^$" in Path("a.svg").read_text("utf-8")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("nowhere", "nowhere is not a folder"),
        ("class.zip", "unpack it first"),
        ("empty", "there is no .py file"),
        ("class", "at most 2 .py files"),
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


def test_a_loose_starter_is_nobodys_but_a_student_who_kept_the_word_is_marked(slotgame):
    hand_in({"starter.py": STARTER, "edited_starter.py": a_class(1), "copied.py": STARTER})
    copied, edited = find_submissions(Path("class"), AGENTS)
    assert (copied.name, copied.reason) == ("copied", "it is the starter, unchanged")
    assert (edited.student.name, edited.agent) == ("edited_starter", "Agent")


def test_a_misnamed_agent_is_reported_however_deep_the_class_lies(slotgame):
    hand_in({"all/a/my.py": function(0), "all/b/my.py": function(0), "all/c/my.py": "pass"})
    *found, failure = find_submissions(Path("class"), AGENTS)
    assert [each.student.name for each in found] == ["a", "b"]
    assert (failure.name, failure.file) == ("c", Path("class/all/c"))


@pytest.mark.parametrize("prefer", ["b.py", "Second", "b.py:Second"])
def test_prefer_chooses_among_a_students_agents(slotgame, prefer):
    hand_in({"two/a.py": function(0), "two/b.py": a_class(1).replace("Agent", "Second")})
    hand_in({"one/a.py": function(0)})
    found = find_submissions(Path("class"), AGENTS, prefer)
    assert [each.agent for each in found] == ["choose", "Second"]


def test_a_section_with_one_working_agent_still_gives_each_student_a_row(slotgame):
    hand_in({"early/a.py": function(0), "early/b.py": function(1)})
    hand_in({"late/c.py": function(2), "late/d.py": "pass", "late/e.pdf": ""})
    found = find_submissions(Path("class"), AGENTS)
    assert [each.student.name for each in found[:3]] == ["early/a", "early/b", "late/c"]
    assert [each.name for each in found[3:]] == ["late/d", "late/e"]


def test_students_with_a_report_beside_their_agent_are_no_sections(slotgame):
    hand_in({"a/first.py": function(0), "a/second.py": function(1), "a/report.pdf": ""})
    hand_in({"b/third.py": function(2), "b/report.pdf": ""})
    unclear, marked = find_submissions(Path("class"), AGENTS)
    assert (unclear.name, marked.student.name) == ("a", "b")
