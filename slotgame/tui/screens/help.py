"""The way into the tour, the idea on one screen, and the keys of the screen beneath."""

import math
from typing import ClassVar

from textual.binding import Binding

from slotgame.render.canvas import Box, Canvas, Spot, clip
from slotgame.render.layout import Width, centred
from slotgame.text.tour import CONTENTS, Topic
from slotgame.tui.page import QUIT, Sheet, key
from slotgame.tui.parts.marquee import draw_title
from slotgame.tui.tour_reports import CHAPTER_KEYS, ChapterAsked

_COLUMNS, _USUAL_ROWS = 80, 24
_LINK = 19  # columns


def _draw_chapters(canvas: Canvas, box: Box) -> Box:
    box, across = (
        canvas.heading(box, "The tour explains it all: press a number"),
        box.width // _LINK,
    )
    for place, (topic, heading) in enumerate(CONTENTS.items()):
        link = Box(box.x + place % across * _LINK, box.y + place // across, _LINK, 1)
        x = canvas.text(link.x, link.y, f" {topic} ", "black!", "lamp")
        canvas.text(x + 1, link.y, heading.explains)
        canvas.spots.append(Spot(link, f"chapter({topic})"))
    return box.below(math.ceil(len(CONTENTS) / across))


class HelpScreen(Sheet):
    BINDINGS: ClassVar = [
        *Sheet.SCROLL,
        *CHAPTER_KEYS,
        key("escape,question_mark,enter", "back", "back"),
        QUIT,
    ]

    def __init__(self, guide: str, keys: list[Binding]) -> None:
        super().__init__()
        self._guide, self._keys = guide, keys

    def action_chapter(self, number: int) -> None:
        self.report(ChapterAsked(Topic(number)))

    def write(self, canvas: Canvas, box: Box, screen: Box) -> Box:
        box = draw_title(canvas, box, "HELP", "the idea, the tour and the keys")
        box = centred(box, _COLUMNS).below(max((screen.height - _USUAL_ROWS) // 2, 0))
        box = _draw_chapters(canvas, box).below(1)
        gap = 1 if screen.height > _USUAL_ROWS else 0
        *paragraphs, last = self._guide.split("\n")
        for paragraph in paragraphs:
            box = canvas.paragraph(box, paragraph).below(gap)
        box = canvas.heading(canvas.paragraph(box, last).below(1), "Keys")
        columns = box.halves() if box.width >= Width.USUAL else (box,)
        rows = math.ceil(len(self._keys) / len(columns))
        for n, column in enumerate(columns):
            keys = self._keys[n * rows : (n + 1) * rows]
            indent = max((len(str(binding.key_display)) for binding in keys), default=0)
            for y, binding in enumerate(keys, box.y):
                x = canvas.text(column.x, y, str(binding.key_display).rjust(indent), "gold!") + 2
                canvas.text(x, y, clip(binding.tooltip, column.right - x + 1))
        return box.below(rows)
