"""Sorts a folder of homework into each student's files, under a name that the teacher knows."""

import os
import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

_LEFT_OUT = ("__MACOSX", "__pycache__", "site-packages", "Thumbs.db", "desktop.ini")
_DOWNLOADS = [
    re.compile(pattern)
    for pattern in (
        r"(?P<name>.*?)_(?P<id>\d+)_assignsubmission_[a-z]+_?(?P<file>.*)",  # Moodle
        r"(?P<name>.*?)(_LATE|_late)?_(?P<id>\d{3,})_\d{3,}_(?P<file>.+)",  # Canvas
        r".*?_(?P<name>(?P<id>[^_]+))_attempt_\d{4}(-\d\d){5}_?(?P<file>.*)",  # Blackboard
    )
]
_RESUBMITTED = re.compile(r"-\d+(?=\.\w+$)")  # Canvas numbers a file's later versions
_ENDING = re.compile(r"(\.tar|\.py)?\.\w+$", re.IGNORECASE)


@dataclass
class Student:
    name: str
    place: Path  # their folder, or their first file
    files: dict[Path, str] = field(default_factory=dict)  # each with the name that they gave it
    is_loose: bool = False  # it is a file among the class's, which may be nobody's work
    is_renamed: bool = False  # their files are not where those names would put them


def as_download(entry: Path) -> re.Match[str] | None:
    """Read the name that a course's site has given to a file or a folder, if one has."""
    return next(filter(None, (pattern.fullmatch(entry.name) for pattern in _DOWNLOADS)), None)


def entries(folder: Path) -> list[Path]:
    """List a folder, without hidden files and environments. One out of reach seems empty."""
    _, folders, files = next(os.walk(folder), (None, [], []))
    names = [name for name in sorted(folders + files) if name[0] != "." and name not in _LEFT_OUT]
    return [folder / name for name in names if not (folder / name / "pyvenv.cfg").exists()]


def files_under(entry: Path) -> Iterator[Path]:
    if not entry.is_dir():
        yield entry
        return
    for each in entries(entry):
        if not (each.is_symlink() and each.is_dir()):  # it may lead round in a circle
            yield from files_under(each)


def students_among(listed: list[Path], prefix: str) -> list[Student]:
    """Each folder is a student's. So are the files that share a name, or a download's name."""
    students: dict[tuple[str, str], Student] = {}
    for entry in listed:
        download, is_file = as_download(entry), not entry.is_dir()
        name = _ENDING.sub("", entry.name) if is_file else entry.name
        number = ""
        if download:
            name, number = download["name"].strip() or download["id"], download["id"]
        student = students.setdefault(
            (name, number), Student(prefix + (name.strip() or repr(entry.name)), entry)
        )
        if not is_file:
            student.files |= {
                file: file.relative_to(entry).as_posix() for file in files_under(entry)
            }
        else:
            student.files[entry] = (download and download["file"]) or entry.name
            student.is_renamed = download is not None
        student.is_loose = is_file and not download and not student.place.is_dir()
    namesakes = Counter(name for name, _ in students)
    for (name, number), student in students.items():
        if namesakes[name] > 1 and number:
            student.name += f" ({number})"
        if student.is_renamed:
            student.files = _without_versions(student.files)
    return list(students.values())


def _without_versions(files: dict[Path, str]) -> dict[Path, str]:
    """Turn helper-1.py back into helper.py, unless two files would then have one name."""
    plain = {file: _RESUBMITTED.sub("", name) for file, name in files.items()}
    claims = Counter(plain.values())
    return {file: name if claims[name] == 1 else files[file] for file, name in plain.items()}


def set_apart(name: str, is_taken: Callable[[str], bool]) -> str:
    """Return the name, with a number after it if it is taken."""
    names = (f"{name} ({number})" if number > 1 else name for number in count(1))
    return next(each for each in names if not is_taken(each))
