"""Finds the agents in a folder of homework, by reading the files and without running them."""

import os
import re
import symtable
import warnings
from collections import Counter
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from slotgame.errors import InputError

MAX_FILES = 1_000
MAX_BYTES = 10_000_000
AGENT_NAMES = ("Agent", "choose")  # a file with both may have a class that calls the function
_LEFT_OUT = ("__MACOSX", "__pycache__", "site-packages")
_NOT_CODE = {
    ".zip": "it is an archive: unpack it",
    ".ipynb": "it is a notebook: save the agent as a .py file",
}
_MOODLE_SUFFIX = re.compile(r"_\d+_assignsubmission_file_?")
_IMPORT_LINE = re.compile(rb"^\s*(?:from|import)\s.*", re.MULTILINE)


class Submission(NamedTuple):
    name: str
    file: Path


class Failure(NamedTuple):
    file: Path
    reason: str


def _files_under(folder: Path, failures: list[Failure]) -> list[Path]:
    """List the code, notebooks and archives. Hidden files and environments are left out."""

    def unreadable(error: OSError) -> None:
        failures.append(Failure(Path(error.filename), f"cannot read it: {error.strerror}"))

    files: list[Path] = []
    for parent, folders, names in os.walk(folder, onerror=unreadable):
        if "pyvenv.cfg" in names:
            folders.clear()
            continue
        folders[:] = [name for name in folders if name[0] != "." and name not in _LEFT_OUT]
        paths = [Path(parent, name) for name in names if name[0] != "."]
        files += [path for path in paths if path.suffix.lower() in (".py", *_NOT_CODE)]
        if len(files) > MAX_FILES:
            raise InputError(
                f"a tournament takes at most {MAX_FILES:,} files, and {folder} has more"
            )
    return sorted(files)


def _read(file: Path) -> bytes:
    try:
        if not file.is_file():
            raise InputError("it is not an ordinary file")
        if file.stat().st_size > MAX_BYTES:
            raise InputError(f"it is larger than {MAX_BYTES // 10**6} MB")
        return file.read_bytes()
    except OSError as error:
        raise InputError(f"cannot read it: {error.strerror}") from None


def _may_be_an_agent(source: bytes) -> bool:
    """A file that does not compile may be one. Loading it will give the reason why it fails."""
    try:
        with warnings.catch_warnings(action="ignore"):
            symbols = symtable.symtable(source, "agent", "exec").get_symbols()  # type: ignore[arg-type]
    except SyntaxError, ValueError, RecursionError, MemoryError:
        return True
    bound = {each.get_name() for each in symbols if each.is_assigned() or each.is_imported()}
    return not bound.isdisjoint(AGENT_NAMES)


def _is_helper(file: Path, imports: dict[Path, set[str]]) -> bool:
    """Say whether another file, in the same folder or one above, imports it."""
    return file.stem == "__init__" or any(
        file.stem in names and other != file and other.parent in file.parents
        for other, names in imports.items()
    )


def _own_folders(folder: Path, agents: list[Path]) -> dict[Path, Path]:
    """Find the highest subfolder that each agent has to itself, if any. It is one student's."""
    holding = Counter(*file.parents for file in agents)
    return {
        file: parent
        for file in agents
        for parent in file.parents  # from the lowest up, so that the highest stays
        if holding[parent] == 1 and folder in parent.parents
    }


def _named(folder: Path, agents: list[Path], taken: Collection[str]) -> list[Submission]:
    """Name an agent by its own folder if it has one, and else by its file."""
    own_folders = _own_folders(folder, agents)
    places = [own_folders.get(file, file.with_suffix("")) for file in agents]
    names = [_MOODLE_SUFFIX.sub("", place.relative_to(folder).as_posix()) for place in places]
    claims = Counter([*names, *taken])
    return [
        Submission(name if claims[name] == 1 else file.relative_to(folder).as_posix(), file)
        for name, file in zip(names, agents, strict=True)
    ]


def find_submissions(
    folder: Path, taken: Collection[str]
) -> tuple[list[Submission], list[Failure]]:
    """Return the files that define an agent, and those that seem meant to but do not.

    No agent gets one of the names that are `taken`.
    """
    if not folder.is_dir():
        advice = ": unpack it first" if folder.suffix.lower() == ".zip" else ""
        raise InputError(f"{folder} is not a folder{advice}")
    failures: list[Failure] = []
    agents: list[Path] = []
    others: list[Path] = []
    imports: dict[Path, set[str]] = {}
    for file in _files_under(folder, failures):
        if file.suffix.lower() in _NOT_CODE:
            others.append(file)
            continue
        try:
            source = _read(file)
        except InputError as error:
            failures.append(Failure(file, str(error)))
            continue
        import_lines = b" ".join(_IMPORT_LINE.findall(source)).decode(errors="replace")
        imports[file] = set(re.findall(r"\w+", import_lines))
        (agents if _may_be_an_agent(source) else others).append(file)

    # Whatever else a student has put in their own folder, beside an agent, is no failure.
    own_folders = set(_own_folders(folder, agents).values())
    for file in others:
        if own_folders.isdisjoint(file.parents) and not _is_helper(file, imports):
            reason = _NOT_CODE.get(file.suffix.lower(), "it defines neither choose nor Agent")
            failures.append(Failure(file, reason))
    if not agents and not failures:
        raise InputError(f"there is no .py file with an agent in {folder}")
    return _named(folder, agents, taken), failures
