"""The commands and the program of the manual's pages on agents, on fewer runs."""

import re
import shlex
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np

from tests.test_api import MANUAL, example

LAB = MANUAL.with_name("lab.md")


def commands(page):
    found = re.findall(r"^slotgame (.*)", page.read_text("utf-8"), re.MULTILINE)
    assert found
    return [shlex.split(command) for command in found]


def test_the_labs_commands_write_their_files(slotgame):
    Path("homework").mkdir()
    Path("homework/moss.py").write_text(example(MANUAL, "moss.py"))
    for words in commands(LAB) + commands(LAB.with_name("marking.md")):
        assert slotgame("", *words, "--runs", "20").status == 0
    others = {"exercise-2.5.png", "class.png", "marks.csv"}
    figures = {f"figure-2.{n}.png" for n in range(2, 6)}
    assert {path.name for path in Path().glob("*.*")} == {*figures, *others}
    assert "moss.py" in Path("marks.csv").read_text("utf-8")


def test_the_commands_for_ones_own_agents_run(slotgame, opened):
    for file in "my.py", "exp3.py", "moss.py":
        Path(file).write_text(example(MANUAL, file))
    for words in commands(MANUAL):
        fewer = ["--runs", "20"] if words[0] == "simulate" else []
        assert slotgame("", *words, *fewer).status == 0


def test_the_parameter_study_takes_ten_lines_and_puts_ucb_on_top(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    plt.switch_backend("agg")
    source = example(LAB, "study.py")
    assert len([line for line in source.splitlines()[1:] if line]) <= 10
    exec(source.replace("runs=2000", "runs=200"), {})
    epsilon, gradient, ucb, optimistic = (line.get_ydata() for line in plt.gca().lines)
    plt.close()
    assert max(epsilon) < max(gradient) < max(optimistic) < max(ucb)
    assert 0 < np.argmax(ucb) < len(ucb) - 1
    assert Path("figure-2.6.png").exists()
