"""The top of the screen."""

from collections.abc import Sequence

from slotgame.bandit.halls import Hall
from slotgame.render.canvas import Box, Canvas, clip
from slotgame.render.layout import is_large
from slotgame.render.palette import hue
from slotgame.text.formatting import score
from slotgame.text.names import short_name
from slotgame.tui.parts.art import big

Scores = Sequence[tuple[str, float | None, str]]  # name, coins if they are known, ink

# In columns.
_LONGEST_NAME = 14
_LEAST_SCORE = 7
_PROGRESS = 30


def draw_title(canvas: Canvas, box: Box, title: str, about: str = "") -> Box:
    """Draw a title on one row, and return the space below it."""
    canvas.fill(box.top(1), "panel")
    x = canvas.text(box.x, box.y, f" {title} ", "black!", "lamp") + 2
    canvas.text(x, box.y, clip(about, box.right - 1 - x), "text")
    return box.below(1)


def draw_marquee(
    canvas: Canvas,
    box: Box,
    title: str,
    about: str,
    hall: Hall,
    scores: Scores,
    done: float | None = None,
    large: bool | None = None,
) -> Box:
    """Draw a title and the scores, and return the space below.

    A large screen has them in lights, over a bar of the share of the game that is `done`.
    """
    figures = [(name, "…" if c is None else score(hall, c), ink) for name, c, ink in scores]
    if is_large(canvas.box) if large is None else large:
        return _draw_in_lights(canvas, box, title, about, figures, done)
    canvas.fill(box.top(1), "panel")
    end = box.right - 1
    for name, figure, ink in reversed(figures):
        end = canvas.right(end, box.y, figure, f"{ink}!")
        end = canvas.right(end - 1, box.y, short_name(name, _LONGEST_NAME), ink) - 3
    draw_title(canvas, box._replace(width=end + 1 - box.x), title, about)
    return box.below(1)


def _draw_in_lights(
    canvas: Canvas,
    box: Box,
    title: str,
    about: str,
    figures: list[tuple[str, str, str]],
    done: float | None,
) -> Box:
    canvas.fill(box.top(3), "panel")
    x, end = box.x + 2, box.right - 2
    for place, letter in enumerate(title):
        x = 1 + max(canvas.text(x, box.y + y, row, hue(place)) for y, row in enumerate(big(letter)))
    for name, figure, ink in reversed(figures):
        rows = big(figure.replace("…", "-"))
        for y, row in enumerate(rows):
            canvas.right(end, box.y + y, row, ink)
        end -= max(len(rows[0]), _LEAST_SCORE) + 1
        end = canvas.right(end, box.y + 2, short_name(name, _LONGEST_NAME), f"{ink}!") - 3
    middle = Box(x + 2, box.y + 1, end - x - 2, 1)
    canvas.text(middle.x, middle.y, clip(about, middle.width))
    if done is not None:
        length = min(middle.width, _PROGRESS)
        canvas.text(middle.x, box.y + 2, "─" * length, "line")
        canvas.text(middle.x, box.y + 2, "━" * round(done * length), "gold")
    canvas.text(box.x, box.y + 3, "▀" * box.width, "panel")
    return box.below(4)
