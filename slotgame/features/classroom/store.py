"""Games that are handed in: saving one under its player's name, and gathering them again."""

import os
import sys
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import count
from pathlib import Path

from slotgame.game.game import Game
from slotgame.storage.files import NotAGameError, write_safely
from slotgame.storage.folder import is_game_name
from slotgame.storage.loading import load_all
from slotgame.storage.saved import Saved, encode
from slotgame.text.parsing import MAX_NAME

_MOST_REASONS = 3
_JOINERS = "\N{ZERO WIDTH JOINER}\N{ZERO WIDTH NON-JOINER}"  # Persian and Sinhala spell with them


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


def some_reasons(skipped: dict[str, str]) -> str:
    """Word the first few reasons, as the end of a message that no game was found."""
    return "".join(f"; {file}: {cause}" for file, cause in list(skipped.items())[:_MOST_REASONS])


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


def hand_in(game: Game, folder: Path) -> Path:
    """Save a copy under the player's name, or raise OSError. It never replaces another file."""
    stem, data = f"slotgame-{_name_for_file(game.player)}", encode(game)
    path, numbers = folder / f"{stem}.json", count(2)
    while path.exists() and not (path.is_file() and path.read_bytes() == data):
        path = folder / f"{stem}-{next(numbers)}.json"
    write_safely(path, data)
    return path


def _name_for_file(player: str) -> str:
    """Join the words of a name with dashes, leaving out what a file's name cannot hold."""
    words = [""]
    for char in "".join(map(_encodable, unicodedata.normalize("NFC", player)))[:MAX_NAME]:
        combines = unicodedata.category(char).startswith("M") or char in _JOINERS
        if char.isalnum() or char == "_" or (combines and words[-1]):
            words[-1] += char
        else:
            words.append("")
    return "-".join(filter(None, words)) or "player"


def _encodable(char: str) -> str:
    """Return what the file system's encoding holds of a character: in ASCII, e for é."""
    encoding = sys.getfilesystemencoding()
    whole = char.encode(encoding, "ignore")
    held = whole or unicodedata.normalize("NFKD", char).encode(encoding, "ignore")
    return held.decode(encoding)
