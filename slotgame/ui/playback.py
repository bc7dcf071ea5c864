"""Players on one tape, under one set of controls: the base of the replay and of watch mode."""

import math
import time
from functools import partial
from typing import ClassVar

from slotgame.game.pull_log import AgentLog, ChosenPulls, PullLog
from slotgame.ui.jobs import SLICE, Job, Ticker, once
from slotgame.ui.keys import key
from slotgame.ui.page import Page

SPEEDS = (1, 2, 4, 8, 20, 50, 200, 1_000, 10_000, math.inf)  # pulls a second
_FRAME = 1 / 20  # the least seconds between frames
_BUSY_FRAME = 1 / 8  # the same, while the agents cannot keep up
_MOST_STEPS_OWED = 1_000  # arrow keys may outrun the agents by this many pulls


class PlaybackScreen(Page):
    """Shows the moment after `at` pulls, and what each player is about to pull next.

    Agents play in the background and the screen only reads their lists of pulls, so the speed
    cannot change a pull.
    """

    PLAY_AND_STEP: ClassVar = [
        key("space", "play_or_pause", "play", "play or pause"),
        key("right,l", "step(1)", "step", "one pull on or back", "←→"),
        key("left,h", "step(-1)"),
    ]
    JUMP_AND_SPEED: ClassVar = [
        key("pagedown,down,j", "jump(1)", tip="a tenth of the game", shown_as="↑↓"),
        key("pageup,up,k", "jump(-1)"),
        key("home", "jump(-10)", tip="the start or the end", shown_as="home end"),
        key("end", "jump(10)"),
        key("plus,equals_sign", "faster(1)", "speed", "faster or slower", "+-"),
        key("minus,underscore", "faster(-1)"),
    ]
    lookahead = 1  # pulls that the agents are kept ahead of the screen

    def __init__(self, players: list[PullLog], speed: float, playing: bool, at: int = 0) -> None:
        super().__init__()
        self.players, self.speed, self.playing = players, speed, playing
        self.at = 0
        self.revealed = False  # whether the true means show
        self._goal = float(at)  # where the screen is heading; it gets there once the agents have
        self._thinking: Job | None = None
        self._clock = Ticker(self, lambda: self.tick())
        self._ticked = self._moved = 0.0  # times

    @property
    def pulls(self) -> int:
        return self.players[0].deal.pulls

    @property
    def status(self) -> str:
        speed = "top speed" if self.speed == math.inf else f"{self.speed:,.10g}/s"
        state = f"▶ {speed}" if self.playing else f"paused, {speed}"
        word = self.players[0].deal.hall.display.pull_word
        return f"{word} {self.at:,}/{self.pulls:,}   {state if self.at < self.pulls else 'the end'}"

    def on_screen_resume(self) -> None:
        self.seek(self._goal, self.playing)

    def on_screen_suspend(self) -> None:
        self._clock.stop()

    def set_players(self, players: list[PullLog], at: int = 0) -> None:
        """An unfinished agent that is dropped here cannot come back: its pulls may be lost."""
        if self._thinking:
            self._thinking.cancel()
        self.players, self.at, self._thinking = players, 0, None
        self.seek(at, self.playing)

    def moved(self, by: int) -> None:
        """Hear that the screen has just gone on, or back, `by` pulls."""

    def seek(self, pulls: float, playing: bool = False) -> None:
        self._goal, self.playing = min(max(pulls, 0), self.pulls), playing
        self._ticked = time.monotonic()
        if playing:
            self._clock.start(_FRAME)
        self._catch_up()
        self.redraw()

    def tick(self) -> None:
        """Move the goal on by the time that has passed."""
        now = time.monotonic()
        if self.playing and now > self._ticked:
            # No more than a second's pulls are owed while agents lag, to be paid off in a rush.
            furthest = min(self.at + 1 + self.speed, self.pulls)
            self._goal = min(self._goal + self.speed * (now - self._ticked), furthest)
        self._ticked = now
        self._catch_up()

    def _catch_up(self) -> None:
        """Set an agent that is behind the goal to work, and go as near the goal as all have."""
        wanted = min(int(self._goal) + self.lookahead, self.pulls)
        agents = [each for each in self.players if isinstance(each, AgentLog) and not each.error]
        behind = min(agents, key=lambda agent: agent.made, default=None)
        if behind and behind.made < wanted:
            self._thinking = self._thinking or self.start_job(
                once(partial(behind.think, wanted, SLICE)), partial(self._record, behind)
            )
        if not self._thinking or time.monotonic() - self._moved > _BUSY_FRAME:
            self._move()
        if not self.playing:
            self._clock.stop()

    def _record(self, agent: AgentLog, thought: ChosenPulls) -> None:
        agent.record(thought)
        if agent.error:
            self.tell(str(agent.error))
        self._thinking = None
        self._catch_up()
        if not (self._thinking or self.playing):
            self.redraw()

    def _move(self) -> None:
        going = [player for player in self.players if not player.error]
        if going:  # a moment shows each player's next pull, so that must be known too
            ready = min(player.made if player.finished else player.made - 1 for player in going)
        else:
            ready = max(player.made for player in self.players)
        before, self.at = self.at, max(min(int(self._goal), ready), 0)
        if self.at == self.pulls or (not going and self.at == ready):
            self.playing, self._goal = False, self.at
        if self.at != before:
            self._moved = time.monotonic()
            self.moved(self.at - before)
            self.redraw()

    def action_seek(self, pulls: int, after: int = 0) -> None:
        self.seek(after + pulls)

    def action_step(self, by: int) -> None:
        owed = not self.playing and self._goal - self.at < _MOST_STEPS_OWED
        self.seek((int(self._goal) if owed else self.at) + by)

    def action_jump(self, tenths: int) -> None:
        self.seek(self.at + tenths * math.ceil(self.pulls / 10))

    def action_slide(self, share: float) -> None:
        self.seek(round(share * self.pulls))

    def action_play_or_pause(self) -> None:
        self.seek(0 if self.at == self.pulls else self.at, not self.playing)

    def action_faster(self, by: int) -> None:
        if by > 0:
            self.speed = min((each for each in SPEEDS if each > self.speed), default=self.speed)
        else:
            self.speed = max((each for each in SPEEDS if each < self.speed), default=self.speed)
        self.seek(self.at, self.playing)

    def action_reveal(self) -> None:
        self.revealed = not self.revealed
        self.redraw()
