"""The idea on one screen, and the keys of the screen beneath."""

import math
from typing import ClassVar

from textual.binding import Binding

from slotgame.render.canvas import Box, Canvas, clip
from slotgame.render.layout import Width, centred
from slotgame.tui.page import QUIT, Sheet, key
from slotgame.tui.parts.marquee import draw_title

_COLUMNS, _USUAL_ROWS = 80, 22


class HelpScreen(Sheet):
    BINDINGS: ClassVar = [*Sheet.SCROLL, key("escape,question_mark,enter", "back", "back"), QUIT]

    def __init__(self, guide: str, keys: list[Binding]) -> None:
        super().__init__()
        self._guide, self._keys = guide, keys

    def write(self, canvas: Canvas, box: Box, screen: Box) -> Box:
        box = draw_title(canvas, box, "HELP", "beat UCB once, then try to beat it over ten halls")
        box = centred(box, _COLUMNS).below(max((screen.height - _USUAL_ROWS) // 2, 1))
        for paragraph in self._guide.split("\n"):
            box = canvas.paragraph(box, paragraph).below(1)
        box = canvas.heading(box, "Keys")
        columns = box.halves() if box.width >= Width.USUAL else (box,)
        rows = math.ceil(len(self._keys) / len(columns))
        for n, column in enumerate(columns):
            keys = self._keys[n * rows : (n + 1) * rows]
            indent = max((len(str(binding.key_display)) for binding in keys), default=0)
            for y, binding in enumerate(keys, box.y):
                x = canvas.text(column.x, y, str(binding.key_display).rjust(indent), "gold!") + 2
                canvas.text(x, y, clip(binding.tooltip, column.right - x + 1))
        return box.below(rows)
