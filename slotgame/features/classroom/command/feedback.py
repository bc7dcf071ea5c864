"""A short note for each student of a tournament. It speaks of no classmate."""

import os
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from slotgame.cli.results import watch_command
from slotgame.errors import InputError
from slotgame.features.classroom.command.marks import Row, interval, rows, shown
from slotgame.features.classroom.rules.students import set_apart
from slotgame.features.classroom.rules.submissions import Failure, Submission
from slotgame.features.classroom.rules.tournament import Tournament
from slotgame.storage.files import write_output
from slotgame.text.formatting import plain
from slotgame.text.results import heading

_NOT_IN_A_FILE_NAME = re.compile(r'[\x00-\x1f<>:"/\\|?*]')
_LONGEST_NAME = 60  # characters, which fit in a file name even at four bytes each


def make_folder(folder: Path, homework: Path) -> None:
    """Refuse a folder that cannot or must not be written, before any long work."""
    if folder.resolve() == homework.resolve():
        raise InputError(f"the notes could replace students' files in {folder}: name a new folder")
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"cannot make the folder {folder}: {error.strerror}") from None


def _replay(held: Tournament, work: Submission, seed: int, which: str) -> Iterator[str]:
    if command := watch_command(replace(held.simulation.deal, seed=seed), str(work)):
        yield from ("", f"To watch {which}, run this beside your files:", command)


def _marked(held: Tournament, row: Row) -> Iterator[str]:
    work, against = held.marked[row["agent"]], held.against
    yield f"Marked: {work}"
    yield f"Mean regret: {shown(row['regret'])} ± {shown(row['regret_se'])} (less is better)"
    to_beat = "the agent to beat" if ".py:" in against.agent.lower() else against.agent
    yield f"For {to_beat}, on the same games: {shown(against.regret)}"
    yield f"Difference: {shown(row['against'], '+')} (95% interval {interval(row)})"
    yield f"Verdict: {row['verdict']}"
    if row["note"]:
        yield f"Note: {row['note']}"
    yield from _replay(held, work, row["worst_seed"], "your worst game")


def _failed(held: Tournament, failure: Failure) -> Iterator[str]:
    if failure.submission:
        yield f"Tried: {failure.submission}"
    yield f"No mark: {failure.reason}"
    if failure.submission and failure.seed is not None:
        yield from _replay(held, failure.submission, failure.seed, "it fail")


def write_feedback(held: Tournament, folder: Path) -> None:
    notes = {row["agent"]: _marked(held, row) for row in rows(held) if row["file"]}
    notes |= {failure.name: _failed(held, failure) for failure in held.failures}
    taken: set[str] = set()  # without regard to case, which many file systems ignore
    for name in sorted(notes):
        stem = _NOT_IN_A_FILE_NAME.sub("_", name)[:_LONGEST_NAME]
        stem = set_apart(stem, lambda each: each.casefold() in taken)
        taken.add(stem.casefold())
        file = folder / f"{stem}.txt"
        lines = [name, heading(held.simulation), "", *notes[name], ""]
        write_output(file, os.linesep.join(map(plain, lines)).encode(errors="backslashreplace"))
