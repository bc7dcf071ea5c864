"""Players on one tape, under one set of controls: the base of the replay and of watch mode."""

from __future__ import annotations

import asyncio
import contextlib
import math
import time
from typing import ClassVar

from slotgame.game.pull_log import PullLog
from slotgame.tui.background import SLICE, off_thread
from slotgame.tui.page import Page, key

SPEEDS = (1, 2, 4, 8, 20, 50, 200, 1_000, 10_000, math.inf)  # pulls a second
_FRAME = 1 / 20  # the least seconds between frames
_BUSY_FRAME = 1 / 8  # the same, while the agents cannot keep up


class PlaybackScreen(Page):
    """Shows the moment after `at` pulls, and what each player is about to pull next.

    Agents play in the background and the screen only reads their lists of pulls, so the speed
    cannot change a pull.
    """

    CONTROLS: ClassVar = [
        key("space", "play_or_pause", "play", "play or pause"),
        key("right,l", "step(1)", "step", "one pull on or back", "←→"),
        key("left,h", "step(-1)"),
        key("pagedown,down,j", "jump(1)", tip="a tenth of the game", shown_as="↑↓"),
        key("pageup,up,k", "jump(-1)"),
        key("home", "jump(-10)", tip="the start or the end", shown_as="home end"),
        key("end", "jump(10)"),
        key("plus,equals_sign", "faster(1)", "speed", "faster or slower", "+-"),
        key("minus,underscore", "faster(-1)"),
    ]
    lookahead = 1  # pulls that the agents are kept ahead of the screen

    def __init__(self, players: list[PullLog], speed: float, playing: bool) -> None:
        super().__init__()
        self.players, self.speed, self.playing = players, speed, playing
        self.at = 0
        self._goal = 0.0  # where the screen is heading; it gets there once the agents have
        self._changed = asyncio.Event()
        self._rolling = False

    @property
    def pulls(self) -> int:
        return self.players[0].deal.pulls

    @property
    def status(self) -> str:
        speed = "top speed" if self.speed == math.inf else f"{self.speed:,.10g}/s"
        state = (
            "the end" if self.at == self.pulls else f"{'▶' if self.playing else 'paused,'} {speed}"
        )
        return f"{self.players[0].deal.hall.display.pull_word} {self.at:,}/{self.pulls:,}   {state}"

    def on_mount(self) -> None:
        self.roll()

    def on_screen_resume(self) -> None:
        self.roll()

    def cast(self, players: list[PullLog], at: int = 0) -> None:
        self.players, self.at = players, 0
        self.action_seek(at, playing=self.playing)

    def moved(self, by: int) -> None:
        """The screen has just gone on, or back, `by` pulls."""

    def roll(self) -> None:
        self._changed.set()
        self._show()
        if not self._rolling:
            self._rolling = True
            self.run_worker(self._roll())

    def _show(self) -> None:
        going = [player for player in self.players if not player.error]
        reach = [player.made - (not player.finished) for player in going]
        ready = max(min(reach, default=max(player.made for player in self.players)), 0)
        at, before = min(int(self._goal), ready), self.at
        self.at = at
        if at == self.pulls or (not going and at == ready):
            self.playing, self._goal = False, at
        if at != before:
            self.moved(at - before)
        self.redraw()

    def _lagging(self) -> list[PullLog]:
        wanted = min(int(self._goal) + self.lookahead, self.pulls)
        return [player for player in self.players if player.made < wanted and not player.error]

    async def _roll(self) -> None:
        """Runs only while there is something to do, so a pause costs nothing."""
        clock = time.monotonic()
        while self.is_active and (self.playing or self._lagging()):
            self._changed.clear()
            until = time.monotonic() + _BUSY_FRAME
            while (lagging := self._lagging()) and time.monotonic() < until:
                await self._advance(min(lagging, key=lambda player: player.made))
            self._show()
            wait = 0.002 if lagging else max((1 - self._goal % 1) / self.speed, _FRAME)
            if lagging or self.playing:
                with contextlib.suppress(TimeoutError):
                    await asyncio.wait_for(self._changed.wait(), wait)
            passed, clock = time.monotonic() - clock, time.monotonic()
            if self.playing:
                # No debt builds up while agents lag, to be paid off later in a rush.
                self._goal = min(
                    self._goal + self.speed * passed, self.at + 1 + self.speed, self.pulls
                )
        self._rolling = False

    async def _advance(self, player: PullLog) -> None:
        wanted = int(self._goal) + self.lookahead
        await off_thread(lambda: player.advance(wanted, SLICE))
        if player.error:
            self.tell(str(player.error))

    def action_seek(self, pulls: int, after: int = 0, playing: bool = False) -> None:
        self._goal, self.playing = min(max(after + pulls, 0), self.pulls), playing
        self.roll()

    def action_step(self, by: int) -> None:
        stepping = not self.playing and self._goal - self.at < 1_000  # keys may outrun the agents
        self.action_seek(by, int(self._goal) if stepping else self.at)

    def action_jump(self, tenths: int) -> None:
        self.action_seek(tenths * math.ceil(self.pulls / 10), self.at)

    def action_slide(self, column: int, last: int) -> None:
        self.action_seek(round(column / last * self.pulls))

    def action_play_or_pause(self) -> None:
        self.action_seek(self.at % self.pulls, playing=not self.playing)

    def action_faster(self, by: int) -> None:
        beyond = [speed for speed in SPEEDS[::by] if (speed - self.speed) * by > 0]
        self.speed = beyond[0] if beyond else self.speed
        self.action_seek(self.at, playing=self.playing)
