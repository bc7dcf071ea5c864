"""Finds the one agent that each student wrote, or says why there is none to mark."""

import re
import sys
from collections import Counter
from collections.abc import Collection
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from slotgame.errors import InputError
from slotgame.features.classroom.rules.source import Source, read_source
from slotgame.features.classroom.rules.students import (
    Student,
    as_download,
    entries,
    files_under,
    set_apart,
    students_among,
)

MAX_FILES = 1_000
_STARTER = re.compile(r"(starter|template|skeleton|base)([_ -](agent|code))?", re.IGNORECASE)
_LIKE_A_STARTER = re.compile(rf"(.*[_ -])?{_STARTER.pattern}([_ -].*)?", re.IGNORECASE)
_NOT_WORK = re.compile(
    r".*\.(csv|json|npy|npz|pkl|png|svg|pyc|log)|(readme|index|requirements|__init__)(\.\w+)?",
    re.IGNORECASE,
)
_ADVICE = {
    **dict.fromkeys((".zip", ".7z", ".rar", ".tar", ".gz", ".tgz", ".xz", ".bz2"), "unpack it"),
    ".ipynb": "save the agent as a .py file",
}


class Submission(NamedTuple):
    student: Student
    file: Path
    agent: str  # the name of its function or class

    def __str__(self) -> str:
        """Name it as the student would, on their own machine."""
        return f"{self.student.files[self.file]}:{self.agent}"


class Failure(NamedTuple):
    name: str
    file: Path
    reason: str
    submission: Submission | None = None  # if there was an agent to play
    seed: int | None = None  # of the game in which it failed


class _Homework:
    """The Python files under a folder."""

    def __init__(self, folder: Path, leave_out: Path | None) -> None:
        self._leave_out = leave_out and leave_out.resolve()
        code = (file for file in files_under(folder) if file.suffix.lower() == ".py")
        files = list(islice(code, MAX_FILES + 1))
        if len(files) > MAX_FILES:
            raise InputError(
                f"a tournament takes at most {MAX_FILES:,} .py files, and {folder} has more"
            )
        self.sources: dict[Path, Source] = {}
        self.unreadable: dict[Path, str] = {}
        for file in files:
            try:
                self.sources[file] = read_source(file)
            except InputError as error:
                self.unreadable[file] = str(error)

    def students(self, folder: Path, prefix: str = "") -> list[Student]:
        """Look within folders that hold the whole class, or its sections."""
        listed = [entry for entry in entries(folder) if entry.resolve() != self._leave_out]
        students = students_among(listed, prefix)
        groups = [each.place for each in students if not each.is_loose]
        if not (groups and self._are_groups(groups)):
            return students
        found = [each for each in students if each.is_loose]
        for group in groups:
            found += self.students(group, f"{prefix}{group.name}/" if len(groups) > 1 else prefix)
        return found

    def _are_groups(self, places: list[Path]) -> bool:
        """They are if each holds several students' agents, and no two use the same names.

        Up to half may have fewer agents than that, if they hold several files that could be work.
        """
        if any(as_download(place) or not place.is_dir() for place in places):
            return False
        listings = [entries(place) for place in places]
        if len(places) == len(listings[0]) == 1 and listings[0][0].is_dir():
            return True  # it only wraps another folder
        work = [[e for e in listed if as_download(e) or self._has_agent(e)] for listed in listings]
        too_few = sum(len(each) < 2 and not any(map(as_download, each)) for each in work)
        if too_few:
            work = [[entry for entry in listed if self._may_be_work(entry)] for listed in listings]
            if 2 * too_few > len(places) or min(map(len, work)) < 2:
                return False
        names = [entry.name for each in work for entry in each]
        return len(set(names)) == len(names)

    def _may_be_work(self, file: Path) -> bool:
        return not (_STARTER.fullmatch(file.stem) or self._serves_others(file))

    def _has_agent(self, entry: Path) -> bool:
        files = (file for file in files_under(entry) if not _STARTER.fullmatch(file.stem))
        return any(file in self.sources and self.sources[file].agents for file in files)

    def starters(self, students: list[Student]) -> set[str]:
        """Return the code of the starters that lie loose or that two students have.

        It has that of each whole file, and of each agent in it.
        """
        holders: Counter[str] = Counter()
        for student in students:
            for file, name in student.files.items():
                if file in self.sources and _LIKE_A_STARTER.fullmatch(Path(name).stem):
                    source = self.sources[file]
                    for code in {source.code, *source.agents.values()}:
                        holders[code] += 1 if self.is_work(student) else 2
        return {code for code, count in holders.items() if count > 1}

    def is_work(self, student: Student) -> bool:
        """A loose file is no one's work if it is a starter, data, or a neighbour's helper."""
        if not student.is_loose:
            return True
        if _STARTER.fullmatch(student.place.stem):
            return False
        return not all(self._serves_others(file) for file in student.files)

    def _serves_others(self, file: Path) -> bool:
        if file not in self.sources:
            return bool(_NOT_WORK.fullmatch(file.name))
        if self.sources[file].agents or file.stem in sys.stdlib_module_names:
            return False
        neighbours = [each for each in self.sources if each.parent == file.parent and each != file]
        return file.stem == "__init__" or any(
            file.stem in self.sources[each].imports for each in neighbours
        )

    def lend(self, starter: Path, student: Student) -> None:
        """Put a loose starter beside each file of a student's that imports it, if they lack it."""
        for file, name in list(student.files.items()):
            beside = Path(name).with_name(starter.name).as_posix()
            imports_it = file in self.sources and starter.stem in self.sources[file].imports
            if imports_it and beside not in student.files.values() and not student.is_loose:
                student.files[starter], student.is_renamed = beside, True

    def submission(
        self, student: Student, starters: set[str], prefer: Collection[str]
    ) -> Submission:
        """Return the student's own agent, or raise the reason why there is not just one."""
        sources = {file: self.sources[file] for file in student.files if file in self.sources}
        written = {file: source for file, source in sources.items() if source.code not in starters}
        found = [
            Submission(student, file, agent)
            for file, source in written.items()
            if not _is_built_on(Path(student.files[file]), file, written)
            for agent in source.agents
        ]
        if not found and len(written) == len(sources):
            found = [
                Submission(student, file, source.imported_agent)
                for file, source in written.items()
                if source.imported_agent
            ]
        found = [
            each for each in found if sources[each.file].agents.get(each.agent) not in starters
        ] or found
        preferred = [each for each in found if any(name in prefer for name in _names_of(each))]
        named = [file for file, name in student.files.items() if name in prefer]
        if named and not preferred:
            raise InputError(self._unreadable(student) or _why_no_agent(student, named, named))
        if len(preferred or found) == 1 and (preferred or not self._unreadable(student)):
            return (preferred or found)[0]
        if len(found) > 1:
            choices = ", ".join(map(str, found))
            raise InputError(
                f"it is not clear which agent to mark, of {choices}: remove the others, or the "
                "teacher can name one with --prefer"
            )
        raise InputError(self._unreadable(student) or _why_no_agent(student, sources, written))

    def _unreadable(self, student: Student) -> str:
        files = [file for file in student.files if file in self.unreadable]
        return "; ".join(f"{student.files[file]}: {self.unreadable[file]}" for file in files)


def _names_of(submission: Submission) -> list[str]:
    """List what --prefer may call it."""
    file = submission.student.files[submission.file]
    return [str(submission), file, Path(file).name, submission.agent]


def _is_built_on(name: Path, file: Path, sources: dict[Path, Source]) -> bool:
    """Say whether another of a student's agents imports this file, which is then only a part."""
    return any(
        name.stem in source.imports
        and (source.has_usual_name or source.has_subclass or not sources[file].has_usual_name)
        for other, source in sources.items()
        if other != file and source.agents
    )


def _why_no_agent(student: Student, sources: Collection[Path], written: Collection[Path]) -> str:
    if not student.files:
        return "the folder is empty, or cannot be read"
    for file, name in student.files.items():
        if advice := _ADVICE.get(file.suffix.lower()):
            return f"{name} cannot be run: {advice}"
    if sources and not written:
        return "it is the starter, unchanged"
    names = ", ".join(student.files[file] for file in islice(written or student.files, 5))
    if written:
        return f"there is no function choose, nor a class with that method, in {names}"
    return f"there is no .py file, only {names}"


def find_submissions(
    folder: Path,
    taken: Collection[str],
    prefer: Collection[str] = (),
    leave_out: Path | None = None,
) -> list[Submission | Failure]:
    """Return an agent or a failure for each student. None gets a name that is `taken`."""
    if not folder.is_dir():
        advice = ": unpack it first" if folder.suffix.lower() == ".zip" else ""
        raise InputError(f"{folder} is not a folder{advice}")
    homework = _Homework(folder, leave_out)
    students = homework.students(folder)
    starters = homework.starters(students)
    loose = [each.place for each in students if each.is_loose]
    loose_starters = [file for file in loose if _STARTER.fullmatch(file.stem)]
    found: list[Submission | Failure] = []
    names = set(taken)
    for student in filter(homework.is_work, students):
        student.name = set_apart(student.name, lambda name: name in names)
        names.add(student.name)
        for starter in loose_starters:
            homework.lend(starter, student)
        try:
            found.append(homework.submission(student, starters, prefer))
        except InputError as error:
            found.append(Failure(student.name, student.place, str(error)))
    if not found:
        raise InputError(f"there is no .py file with an agent in {folder}")
    return found
