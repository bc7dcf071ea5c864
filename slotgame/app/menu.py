"""All that there is to play, with a digit for each."""

from typing import ClassVar

from slotgame.app.features import FEATURES
from slotgame.features import MenuItem
from slotgame.storage.past import daily_streak
from slotgame.text.formatting import count
from slotgame.text.width import clip
from slotgame.ui.drawing.canvas import Box, Canvas, Spot
from slotgame.ui.drawing.layout import Fill, centred, stack
from slotgame.ui.drawing.palette import hue
from slotgame.ui.jobs import once
from slotgame.ui.keys import BACK, DIGITS, QUIT, THEME, key
from slotgame.ui.look import look_of
from slotgame.ui.page import Page
from slotgame.ui.parts.marquee import draw_title

# In columns.
_WIDEST = 74
_TITLES = 15

ITEMS = (
    MenuItem("Quick game", "five new machines and 100 pulls", "quick_game"),
    MenuItem("Daily game", "today's machines, the same for all", "daily"),
    *(feature.menu for feature in FEATURES if feature.menu),
    MenuItem("Custom game", "any hall, size or rival, or a code", "custom_game"),
    MenuItem("Plain drawing", "ASCII, if the pictures look wrong", "toggle_ascii"),
)


class MenuScreen(Page):
    BINDINGS: ClassVar = [
        *(key(digit, f"open({place})") for place, digit in enumerate(DIGITS[: len(ITEMS)])),
        key("down,j", "move(1)", "choose", shown_as="↑↓"),
        key("up,k", "move(-1)"),
        key("enter", "open", "open"),
        BACK,
        THEME,
        QUIT,
    ]

    def __init__(self) -> None:
        super().__init__()
        self.cursor = self._streak = 0

    def on_mount(self) -> None:
        self.start_job(once(daily_streak), self._show_streak)

    def _show_streak(self, days: int) -> None:
        self._streak = days
        self.redraw()

    def action_move(self, by: int) -> None:
        self.cursor = (self.cursor + by) % len(ITEMS)
        self.redraw()

    def scroll_by(self, notches: int) -> None:
        self.action_move(notches)

    async def action_open(self, place: int | None = None) -> None:
        self.cursor = self.cursor if place is None else place
        await self.app.run_action(ITEMS[self.cursor].action)

    def draw(self, canvas: Canvas, box: Box) -> None:
        box = centred(draw_title(canvas, box, "MENU"), _WIDEST)
        pitch = 2 if box.height > 2 * len(ITEMS) else 1
        _, box, _ = stack(box, Fill(), pitch * len(ITEMS) - pitch + 1, Fill())
        for place, item in enumerate(ITEMS):
            row, blurb = box.below(place * pitch).top(1), item.blurb
            if item.action == "daily" and self._streak:
                blurb += f"; {count(self._streak, 'day')} in a row"
            elif item.action == "toggle_ascii" and look_of(self.app).in_ascii:
                blurb = "on: choose it again for pictures"
            if place == self.cursor:
                canvas.fill(row, "panel")
                canvas.text(row.x, row.y, "▶", "gold!")
            digit = DIGITS[place : place + 1]
            x = canvas.text(row.x + 2, row.y, f" {digit:1} ", "black!", "lamp") + 2
            x = canvas.text(x, row.y, item.title.ljust(_TITLES), f"{hue(place)}!")
            canvas.text(x, row.y, clip(blurb, row.right - x))
            canvas.spots.append(Spot(row, f"open({place})"))
