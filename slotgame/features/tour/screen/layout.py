"""Draws a step: its words at the top, its control at the foot, and its picture between."""

import re
from collections.abc import Sequence

from slotgame.features.tour.screen.step import Step
from slotgame.features.tour.words import CONTENTS, Topic
from slotgame.text.width import wrap
from slotgame.ui.drawing.canvas import Box, Canvas, Spot
from slotgame.ui.drawing.layout import Fill, Width, centred, is_large, stack
from slotgame.ui.parts.marquee import draw_title

LINE = 76  # columns: each sentence fits one line of an 80-column terminal
_SENTENCES = 3
_JOINED_SPACES = re.compile(r" (?==)|(?<==) |(?<=ln) ")  # as in "n = 90" and "ln n"
_WIDEST, _TALLEST = 100, 38
_ROOMY_HEIGHT = 22  # from which a blank row stands above and below the picture


def draw_heading(canvas: Canvas, box: Box, topic: Topic, place: int, steps: int) -> Box:
    """Draw the chapter's title, a dot for each of its steps, and a tab for every chapter."""
    dots = "●" * (place + 1) + "·" * (steps - place - 1)
    is_wide = box.width >= Width.USUAL
    below = draw_title(canvas, box, "TOUR", f"{CONTENTS[topic].title}  {dots}")
    end = box.right
    for each in reversed(Topic) if is_wide else [topic]:
        ink, paper = ("black!", "lamp") if each == topic else ("dim", "panel")
        start = canvas.right(end, box.y, f" {each} ", ink, paper)
        canvas.spots.append(Spot(Box(start, box.y, end - start, 1), f"chapter({each})"))
        end = start
    return below


def _verdict(step: Step) -> tuple[str, str, str]:
    """Return an opening, its ink and an option: the guess that a step settles, or is checking."""
    if guess := step.settles:
        option = guess.options[guess.right]
        if guess.cursor == guess.right:
            return "✓ Right: ", "good!", option
        return f"{step.on_a_miss} The answer: ", "bad!", option
    if (guess := step.checks) and guess.cursor is not None:
        return "Let's find out. You guessed: ", "dim", guess.options[guess.cursor]
    return "", "dim", ""


def _draw_stressed(canvas: Canvas, box: Box, lines: Sequence[str]) -> None:
    """Write lines in which what stands between backquotes is stressed."""
    stressed = False
    for y, line in enumerate(lines[: box.height], box.y):
        x = box.x
        for place, piece in enumerate(line.split("`")):
            if place:
                stressed = not stressed
            x = canvas.text(x, y, piece, "gold!" if stressed else "text")


def _lines(sentences: Sequence[str], width: int, spaced: bool) -> list[str]:
    """Give each sentence a line. Where that cannot be, run them on as a paragraph."""
    if width < LINE:
        return wrap(_JOINED_SPACES.sub("\N{NO-BREAK SPACE}", " ".join(sentences)), width)
    gap = [""] if spaced else []
    return [line for sentence in sentences for line in (sentence, *gap)]


def _draw_formula(canvas: Canvas, box: Box, lines: Sequence[str]) -> None:
    canvas.fill(box, "panel")
    box = box.below((box.height - len(lines)) // 2)
    for y, line in enumerate(lines):
        canvas.centre(box.below(y), line, "dim" if y else "gold!")


def draw_step(canvas: Canvas, box: Box, step: Step) -> None:
    large, gap = is_large(canvas.box), 1 if box.height >= _ROOMY_HEIGHT else 0
    margin = max((box.height - _TALLEST) // 2, 1) if large else 0
    box = centred(box.below(margin).top(box.height - 2 * margin), _WIDEST)
    column = box.inset(max((box.width - LINE) // 2, 0))
    lines = _lines(step.says, column.width, spaced=large)
    word_rows = max(len(lines), 2 * _SENTENCES if large else _SENTENCES + gap)
    formula_rows = len(step.formula) + 2 if large and step.formula else len(step.formula)
    opening, ink, option = _verdict(step)
    in_one_row = len(opening + option) <= canvas.box.right - column.x
    verdict_rows = 1 if in_one_row and not large else 2
    control_gap = gap
    if not gap and not opening:  # on a small screen, the empty row does more good at the foot
        verdict_rows, control_gap = 0, 1
    verdict, words, formula, _, picture, _, control = stack(
        box,
        verdict_rows,
        word_rows,
        formula_rows,
        gap if step.formula else 0,
        Fill(),
        control_gap,
        step.control.rows(box.width),
    )
    end = canvas.text(column.x, verdict.y, opening, ink)
    x, y = (end, verdict.y) if in_one_row else (column.x, verdict.y + 1)
    canvas.text(x, y, option, "text!")
    _draw_stressed(canvas, words._replace(x=column.x), lines)
    _draw_formula(canvas, formula, step.formula)
    step.picture(canvas, picture)
    step.control.draw(canvas, control)
