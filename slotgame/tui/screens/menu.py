"""All that there is to play, with a key for each."""

from typing import ClassVar, NamedTuple

from slotgame.render.canvas import Box, Canvas, Spot
from slotgame.render.layout import Fill, centred, stack
from slotgame.render.palette import hue
from slotgame.storage.history import daily_streak
from slotgame.text.formatting import count
from slotgame.text.width import clip
from slotgame.tui.jobs import once
from slotgame.tui.look import look_of
from slotgame.tui.page import BACK, QUIT, Page, key
from slotgame.tui.parts.marquee import draw_title

# In columns.
_WIDEST = 74
_TITLES = 15


class Entry(NamedTuple):
    key: str
    title: str
    blurb: str
    action: str  # the app's


ENTRIES = (
    Entry("n", "Quick game", "five new machines and 100 pulls", "quick_game"),
    Entry("d", "Daily hall", "today's machines, the same for all", "daily"),
    Entry("m", "Match", "ten halls against a rival", "match"),
    Entry("p", "Puzzles", "one position, one pull, and why", "puzzles"),
    Entry("t", "The tour", "how UCB works, in ten minutes", "tour"),
    Entry("o", "Go", "the same ucb plays a board game", "go"),
    Entry("w", "Watch", "agents think aloud, or race", "watch"),
    Entry("g", "Your games", "your record and level, and replays", "history"),
    Entry("c", "Custom game", "any hall, size or rival, or a code", "custom_game"),
    Entry("a", "Plain drawing", "ASCII, if the pictures look wrong", "toggle_ascii"),
)


class MenuScreen(Page):
    BINDINGS: ClassVar = [
        *(key(entry.key, f"open({place})") for place, entry in enumerate(ENTRIES)),
        key("down,j", "move(1)", "choose", shown_as="↑↓"),
        key("up,k", "move(-1)"),
        key("enter", "open", "open"),
        BACK,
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
        self.cursor = (self.cursor + by) % len(ENTRIES)
        self.redraw()

    def scroll_by(self, notches: int) -> None:
        self.action_move(notches)

    async def action_open(self, place: int | None = None) -> None:
        self.cursor = self.cursor if place is None else place
        await self.app.run_action(ENTRIES[self.cursor].action)

    def draw(self, canvas: Canvas, box: Box) -> None:
        box = centred(draw_title(canvas, box, "MENU"), _WIDEST)
        pitch = 2 if box.height > 2 * len(ENTRIES) else 1
        _, box, _ = stack(box, Fill(), pitch * len(ENTRIES) - pitch + 1, Fill())
        for place, entry in enumerate(ENTRIES):
            row, blurb = box.below(place * pitch).top(1), entry.blurb
            if entry.action == "daily" and self._streak:
                blurb += f"; {count(self._streak, 'day')} in a row"
            elif entry.action == "toggle_ascii" and look_of(self.app).in_ascii:
                blurb = "on: choose it again for pictures"
            if place == self.cursor:
                canvas.fill(row, "panel")
                canvas.text(row.x, row.y, "▶", "gold!")
            x = canvas.text(row.x + 2, row.y, f" {entry.key} ", "black!", "lamp") + 2
            x = canvas.text(x, row.y, entry.title.ljust(_TITLES), f"{hue(place)}!")
            canvas.text(x, row.y, clip(blurb, row.right - x))
            canvas.spots.append(Spot(row, f"open({place})"))
