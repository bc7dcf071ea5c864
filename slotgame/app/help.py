"""The way into the tour, the idea and the keys of the screen beneath, and the glossary."""

import math
from collections.abc import Mapping
from typing import ClassVar

from textual.binding import Binding

from slotgame.text.glossary import GLOSSARY
from slotgame.text.width import clip
from slotgame.ui.drawing.canvas import Box, Canvas, Spot
from slotgame.ui.drawing.layout import Width, centred
from slotgame.ui.keys import CHAPTER_KEYS, QUIT, key
from slotgame.ui.page import Sheet
from slotgame.ui.parts.marquee import draw_title

_COLUMNS, _USUAL_ROWS = 80, 24
_LINK = 19  # columns


def _draw_chapters(canvas: Canvas, box: Box, chapters: Mapping[int, str]) -> Box:
    box = canvas.heading(box, "The tour explains it all: press a number")
    across = box.width // _LINK
    for place, (number, explains) in enumerate(chapters.items()):
        link = Box(box.x + place % across * _LINK, box.y + place // across, _LINK, 1)
        x = canvas.text(link.x, link.y, f" {number} ", "black!", "lamp")
        canvas.text(x + 1, link.y, explains)
        canvas.spots.append(Spot(link, f"app.ask('chapter', {number})"))
    return box.below(math.ceil(len(chapters) / across))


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

    def write(self, canvas: Canvas, box: Box, screen: Box) -> Box:
        box = draw_title(canvas, box, "HELP", "the idea, the keys and the words")
        gap = 1 if screen.height > _USUAL_ROWS else 0
        box = centred(box, _COLUMNS).below(gap)
        if chapters := self.app.ask("chapters"):
            box = _draw_chapters(canvas, box, chapters).below(1)
        *paragraphs, last = self._guide.split("\n")
        for paragraph in paragraphs:
            box = canvas.paragraph(box, paragraph).below(gap)
        box = canvas.heading(canvas.paragraph(box, last).below(1), "Keys")
        box = canvas.heading(_draw_keys(canvas, box, self._keys).below(1), "Words")
        for word, meaning in GLOSSARY.items():
            words, meanings = box.split(max(map(len, GLOSSARY)))
            canvas.right(words.right, box.y, word, "gold!")
            box = box.below(canvas.paragraph(meanings, meaning).y - box.y)
        return box
