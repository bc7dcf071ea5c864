"""Finds and loads the games in the files and folders that a command is given."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from slotgame.storage.folder import is_game_name
from slotgame.storage.loading import load_all
from slotgame.storage.saved import NotAGameError, Saved


def gather(paths: Iterable[Path]) -> tuple[dict[str, Saved], dict[str, str]]:
    """Return the sound games by file, and the reason why each other file was skipped.

    JSON of another kind is passed over in silence, unless it was asked for by name.
    """
    files: list[str] = []
    named: set[str] = set()
    skipped: dict[str, str] = {}
    for path in paths:
        if path.is_dir():
            files += _files_in(path, skipped)
        else:
            files.append(str(path))
            named.add(str(path))
    games, refused = load_all(dict.fromkeys(files))
    for file, error in refused.items():
        if file in named or not isinstance(error, NotAGameError):
            skipped[file] = str(error)
    return games, skipped


def drop_duplicates(games: dict[str, Saved], skipped: dict[str, str]) -> dict[str, Saved]:
    """Keep one file of each game, oldest game first, and put the copies into `skipped`."""
    originals: dict[object, str] = {}
    # A copy's name is usually the longer, as in "game (1).json".
    for file in sorted(games, key=lambda file: (games[file].started, len(file), file)):
        saved = games[file]
        original = originals.setdefault((saved.started, saved.deal, *saved.pulls.machine), file)
        if original != file:
            skipped[file] = f"it is a duplicate of {original}"
    return {file: games[file] for file in originals.values()}


def unfinished(saved: Saved) -> str:
    """Word why an unfinished game is skipped."""
    return f"it is unfinished ({saved.made:,} of {saved.deal.pulls:,} pulls)"


def some_reasons(skipped: dict[str, str], most: int = 3) -> str:
    """Word the first few reasons, as the end of a message that no game was found."""
    return "".join(f"; {file}: {cause}" for file, cause in list(skipped.items())[:most])


def _files_in(folder: Path, skipped: dict[str, str]) -> Iterator[str]:
    def skip(error: OSError) -> None:
        skipped[error.filename] = f"it cannot be read ({error.strerror})"

    for place, folders, names in os.walk(folder, onerror=skip):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        for name in sorted(filter(is_game_name, names)):
            file = Path(place, name)
            # A pipe would hang the reader. A file out of reach is read, to learn the cause.
            if file.is_file() or not file.exists():
                yield str(file)
