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


def _draw_keys(canvas: Canvas, box: Box, keys: list[Binding]) -> Box:
    """List the keys, in two columns if there is room. The first is as wide as it needs."""
    rows = math.ceil(len(keys) / 2) if box.width >= Width.USUAL else len(keys)
    left = box.x
    for column in keys[:rows], keys[rows:]:
        indent = max((len(str(binding.key_display)) for binding in column), default=0)
        ends = [box.x + box.width // 2]
        for y, binding in enumerate(column, box.y):
            x = canvas.text(left, y, str(binding.key_display).rjust(indent), "gold!") + 2
            ends.append(canvas.text(x, y, clip(binding.tooltip, box.right - x + 1)))
        left = max(ends) + 2
    return box.below(rows)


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
        return _draw_keys(canvas, box, self._keys)
