"""The one table of keys. A letter has the same meaning and the same label on every screen.

Enter does a screen's main thing, Space lets the computer act, Esc goes back, and digits choose
among what is shown. h, j, k and l are the arrows.
"""

from textual.binding import Binding

DIGITS = "1234567890"  # as on the keyboard: 0 is the tenth

# Each letter's label in the row of keys, and its meaning in the help and the manual.
LETTERS = {
    "a": ("advisor", "hide or show the advisor"),
    "b": ("true means", "hide or show the true means"),
    "c": ("share", "copy a few lines to share"),
    "d": ("daily five", "today's five puzzles"),
    "e": ("hand in", "save a file to hand in"),
    "f": ("flip", "go to where the answer flips"),
    "g": ("games", "your past games"),
    "i": ("step in", "step into a move"),
    "m": ("maths", "a machine's maths"),
    "n": ("menu", "the menu"),
    "o": ("rival", "choose another rival"),
    "p": ("play on", "play the next game"),
    "q": ("quit", "quit; all is saved"),
    "r": ("replay", "go through it again"),
    "s": ("stay", "stay on a machine"),
    "t": ("theme", "dark or light"),
    "u": ("undo", "take back your move"),
    "v": ("review", "the review of a game"),
    "w": ("watch", "watch the computer play"),
    "x": ("resign", "concede the game"),
    "y": ("pass", "pass your turn"),
    "z": ("puzzles", "solve puzzles"),
}


def letter(name: str, action: str, in_row: bool = True) -> Binding:
    label, meaning = LETTERS[name]
    return Binding(name, action, label, show=in_row, key_display=name, tooltip=meaning)


def key(keys: str, action: str, label: str = "", tip: str = "", shown_as: str = "") -> Binding:
    """Bind keys other than letters. `label` goes in the row of keys, and `tip` in the help."""
    display = shown_as or keys.split(",")[0].replace("escape", "esc")
    return Binding(keys, action, label, show=bool(label), key_display=display, tooltip=tip)


BACK = key("escape", "back", "back", "go back")
MENU = letter("n", "app.menu")
THEME = letter("t", "app.toggle_theme", in_row=False)
HELP = key("question_mark", "app.help", "help", shown_as="?")
QUIT = letter("q", "app.quit")
COMMON_KEYS = [BACK, MENU, THEME, HELP, QUIT]
WATCH_KEY = letter("w", "app.ask('watch')", in_row=False)
HISTORY_KEY = letter("g", "app.ask('history')", in_row=False)
CHAPTER_KEYS = [
    key("1", "app.ask('chapter', 1)", "tour chapter", shown_as="1-8"),
    *(key(digit, f"app.ask('chapter', {digit})") for digit in "2345678"),
]
