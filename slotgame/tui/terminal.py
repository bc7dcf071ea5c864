"""What the terminal can show. Commands that only print use this too, so it needs no Textual."""

import codecs
import os
import sys

from slotgame.render.ascii import redraw_in_ascii
from slotgame.render.canvas import Canvas
from slotgame.storage.preferences import recall, remember


def encoding() -> str:
    """Return the encoding that the locale or PYTHONIOENCODING gives the terminal."""
    stream = sys.__stdout__ if sys.platform == "win32" else sys.__stderr__  # where Textual draws
    return codecs.lookup(stream.encoding).name if stream else "utf-8"


def lacks_unicode() -> bool:
    return not encoding().startswith("utf-8")


def _is_old_windows_console() -> bool:
    """Tell the old console, whose fonts have no braille, from Windows Terminal and editors."""
    if sys.platform != "win32":
        return False
    import ctypes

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
