"""One machine's figures, with the live numbers put in."""

from typing import ClassVar

from slotgame.bandit.advisor import Advice
from slotgame.play.workings import workings
from slotgame.text.formatting import count
from slotgame.ui.drawing.canvas import Box, Canvas, Spot
from slotgame.ui.drawing.layout import is_large
from slotgame.ui.keys import BACK, CHAPTER_KEYS, QUIT, key, letter
from slotgame.ui.page import Sheet
from slotgame.ui.parts.marquee import draw_title
from slotgame.ui.parts.plots import draw_beliefs

_NAMES = 10  # columns, with the number of a chapter before them
_LEAST_CHART = 5  # rows


class MathsScreen(Sheet):
    BINDINGS: ClassVar = [
        *Sheet.SCROLL,
        key("right,l", "step(1)", "another machine", shown_as="←→"),
        key("left,h", "step(-1)"),
        *CHAPTER_KEYS,
        key("enter", "back"),
        letter("m", "back", in_row=False),
        BACK,
        QUIT,
    ]

    def __init__(self, advice: Advice, machine: int) -> None:
        super().__init__()
        self.advice, self.machine = advice, machine

    def action_step(self, by: int) -> None:
        self.machine = (self.machine + by) % len(self.advice.pulls)
        self.redraw()

    def write(self, canvas: Canvas, box: Box, screen: Box) -> Box:
        advice, machine, word = self.advice, self.machine, self.advice.hall.display.pull_word
        symbol = "" if advice.hall.walk else "n_i = "  # where evidence fades, n_i is less
        about = f"machine {machine + 1}: {symbol}{count(advice.pulls[machine], word)}"
        box = draw_title(canvas, box, "MATHS", f"{about} of n = {advice.total:,}").below(1).inset(1)
        gap = 1 if is_large(screen) else 0
        for name, figure, meaning in workings(advice, machine):
            canvas.right(box.x + _NAMES, box.y, name, "gold!")
            if chapter := self.app.ask("chapter_of", name):
                canvas.text(box.x - 1, box.y, f"{chapter}▸", "black!", "lamp")
                canvas.spots.append(
                    Spot(Box(0, box.y, box.x + _NAMES, 1), f"app.ask('chapter', {chapter})")
                )
            rest = canvas.paragraph(box.split(_NAMES, 1)[1], figure)
            rest = canvas.paragraph(rest, meaning, "dim") if meaning else rest
            box = box.below(rest.y - box.y + gap)
        leader = [] if advice.leader in (None, machine) else [advice.leader]
        if screen.height - box.y >= _LEAST_CHART:
            draw_beliefs(canvas, box.top(screen.height - box.y), advice, [*leader, machine])
        return box
