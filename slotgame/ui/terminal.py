"""What the terminal can show. Commands that only print use this too, so it needs no Textual."""

import codecs
import locale
import os
import sys
from functools import partial
from io import TextIOWrapper
lazy import ctypes

lazy from slotgame.storage.folder import recall, remember
lazy from slotgame.ui.drawing.ascii import redraw_in_ascii, replace_in_ascii
lazy from slotgame.ui.drawing.canvas import Canvas


def encoding() -> str:
    """Return the terminal's encoding. Python's streams are UTF-8 whatever the locale says."""
    if sys.platform == "win32" or "PYTHONIOENCODING" in os.environ:
        return codecs.lookup(sys.__stdout__.encoding).name if sys.__stdout__ else "utf-8"
    return codecs.lookup(locale.getencoding()).name


def lacks_unicode() -> bool:
    return not encoding().startswith("utf-8")


def suit_encoding(stream: TextIOWrapper) -> None:
    """Give files and pipes UTF-8. Any other terminal gets ASCII, and the letters that it has."""
    if stream.isatty() and lacks_unicode():
        codecs.register_error("in_ascii", partial(replace_in_ascii, encoding()))
        stream.reconfigure(encoding="ascii", errors="in_ascii")
    else:
        stream.reconfigure(encoding="utf-8", errors="backslashreplace")


def as_typed(argument: str) -> str:
    """Read again an argument that was typed in an encoding other than UTF-8."""
    if argument.isprintable() or not lacks_unicode():
        return argument
    return os.fsencode(argument).decode(encoding(), "replace")


def _is_old_windows_console() -> bool:
    """Tell the old console, whose fonts have no braille, from Windows Terminal and editors."""
    if sys.platform != "win32":
        return False
    kind = ctypes.create_unicode_buffer(32)
    ctypes.windll.user32.GetClassNameW(ctypes.windll.kernel32.GetConsoleWindow(), kind, len(kind))
    return kind.value == "ConsoleWindowClass"


def wants_ascii(chosen: bool | None = None) -> bool:
    """Say whether to draw in ASCII: by need, by this run's choice, or by the last one."""
    if lacks_unicode():
        return True
    if chosen is not None:
        return chosen
    remembered = recall("drawing")
    return remembered == "ascii" if remembered else _is_old_windows_console()


def remember_drawing(in_ascii: bool) -> None:
    remember("drawing", "ascii" if in_ascii else "unicode")


def limit_colours() -> None:
    """GNU screen passes on the COLORTERM of the terminal around it, but garbles 24-bit colour."""
    in_screen = "STY" in os.environ or os.environ.get("TERM", "").startswith("screen")
    if in_screen and "TMUX" not in os.environ:
        os.environ.pop("COLORTERM", None)


def prepare_to_print(chart: Canvas) -> None:
    """Suit a command's chart, and the colours that it is printed in, to the terminal."""
    limit_colours()
    if wants_ascii():
        redraw_in_ascii(chart, encoding(), backgrounds=False)
