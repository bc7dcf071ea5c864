"""How the day's five puzzles went, the line to share, and the solver's record by theme."""

from collections.abc import Callable
from datetime import date
from typing import ClassVar

from slotgame.features.puzzles import words
from slotgame.features.puzzles.rules.progress import Progress
from slotgame.features.puzzles.rules.themes import Theme
from slotgame.ui.cabinets.art import big
from slotgame.ui.drawing.canvas import Box, Canvas
from slotgame.ui.drawing.layout import Fill, centred, stack
from slotgame.ui.keys import COMMON_KEYS, letter
from slotgame.ui.page import Page
from slotgame.ui.parts.marquee import draw_title
lazy from slotgame.ui.dialog import Share

_WIDEST, _NAMES = 44, 22  # columns


class DailyPuzzlesScreen(Page):
    BINDINGS: ClassVar = [
        letter("c", "share"),
        letter("z", "practise"),
        letter("r", "repeat"),
        *COMMON_KEYS,
    ]
    guide = words.GUIDE

    def __init__(
        self,
        day: date,
        progress: Progress,
        practise: Callable[[], None],
        repeat: Callable[[], None],
    ) -> None:
        super().__init__()
        self.action_practise, self.action_repeat = practise, repeat
        self._day, self._progress = day, progress

    def action_share(self) -> None:
        self.app.push_screen(Share(words.share(self._day, self._progress.daily(self._day))))

    def draw(self, canvas: Canvas, box: Box) -> None:
        box = draw_title(canvas, box, "DAILY FIVE", f"{self._day}; five more at midnight UTC")
        results = self._progress.daily(self._day)
        heights = (Fill(), 3, 1, 1, 1, 1, 1, 1 + len(Theme), Fill())
        _, total, _, plates, _, line, _, themes, _ = stack(box, *heights)
        for y, row in enumerate(big(f"{results.count(True)} OF {len(results)}")):
            canvas.centre(total.below(y), row, "gold")
        x = plates.x + (plates.width - 6 * len(results)) // 2
        for result in results:
            plate = f"  {words.MARKS[result]}  "
            x = canvas.text(x, plates.y, plate, "white!", "green" if result else "red") + 1
        canvas.centre(line, words.share(self._day, results)[0], "dim")
        self._draw_themes(canvas, centred(themes, _WIDEST))

    def _draw_themes(self, canvas: Canvas, box: Box) -> None:
        box = canvas.heading(box, f"Difficulty {self._progress.difficulty}: your latest, by theme")
        for y, theme in enumerate(Theme, box.y):
            right, asked = self._progress.record(theme)
            is_weakest = theme is self._progress.weakest
            canvas.text(box.x, y, words.THEME_NAMES[theme], "text!" if is_weakest else "text")
            canvas.text(box.x + _NAMES, y, f"{right} of {asked}" if asked else "not yet", "dim")
            canvas.right(box.right, y, "◀ weakest" if is_weakest else "", "bad!")
