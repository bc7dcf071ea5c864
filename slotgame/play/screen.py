"""The play screen. It turns keys into calls on a game, and `view.py` draws it."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import ClassVar

from textual.binding import Binding

from slotgame.game.game import Game
from slotgame.game.pull_log import AgentLog, ChosenPulls
from slotgame.play.coach import Coach
from slotgame.play.ending import Ending
from slotgame.play.stay import Stay
from slotgame.play.view import Moment, draw_game
from slotgame.text.reasons import HOW_TO_BEAT_UCB
from slotgame.ui.animation import Animation
from slotgame.ui.drawing.canvas import Box, Canvas, Spot
from slotgame.ui.jobs import SLICE, Job
from slotgame.ui.keys import COMMON_KEYS, DIGITS, HISTORY_KEY, WATCH_KEY, key, letter
from slotgame.ui.page import Page
from slotgame.ui.parts.marquee import draw_game_marquee
lazy from slotgame.play.maths import MathsScreen

_ADVISOR_ACTIONS = {"follow", "toggle_advisor", "maths"}
_COACH = (
    "\nAfter a pull that mattered, the coach says what it cost against perfect play. "
    f"{HOW_TO_BEAT_UCB}"
)


class PlayScreen(Page):
    BINDINGS: ClassVar = [
        *(key(digit, f"pull({machine})") for machine, digit in enumerate(DIGITS)),
        key("enter", "pull", "pull", "pull a machine; so does enter"),
        key("left,h", "step(-1, 0)", tip="choose a machine", shown_as="arrows hjkl"),
        key("right,l", "step(1, 0)"),
        key("up,k", "step(0, -1)"),
        key("down,j", "step(0, 1)"),
        key("space", "follow", "follow", "follow the advice"),
        letter("s", "stay"),
        letter("a", "toggle_advisor"),
        letter("m", "maths"),
        WATCH_KEY,
        HISTORY_KEY,
        letter("o", "replace_rival", in_row=False),
        *COMMON_KEYS,
    ]
    guide = (
        "Each machine has a hidden true mean. To learn it you must spend pulls on machines that "
        "may be poor; to win you must spend them on the best. That is the bandit problem. Your "
        "rival plays the same machines, with the same luck.\n{}\n"
        "On a bar, ● is the mean, ▲ the ucb (» if off the scale) and ┣━┫ the 95% interval."
    )

    def __init__(self, game: Game, when_over: Callable[[], None]) -> None:
        super().__init__()
        hall = game.deal.hall
        self.game = game
        self.guide = self.guide.format(hall.display.guide + (_COACH if hall.has_prices else ""))
        self.selected = int(game.you.machines[-1]) if game.you.made else 0
        self.animation = Animation(self, self._end_if_over)
        self.stay = Stay(self, game.you, self.action_pull)
        self.ending = Ending(self, when_over)
        self._changed = False  # since the last save
        self._spin_next = False  # whether the latest pull is one to animate
        self._opened_at = self._saved_pulls = game.you.made
        self.coach = Coach(self, game)
        self._rival_job: Job | None = None
        self._across = game.deal.machines  # cabinets in a row, as last drawn

    @property
    def playing(self) -> bool:
        """Whether the screen is moving on by itself, in a stay or in the reveal."""
        return self.stay.running or self.ending.running

    def on_mount(self) -> None:
        self._start_rival()

    def on_screen_resume(self) -> None:
        self._end_if_over()

    def on_idle(self) -> None:
        """Save, and only then show what is new. Keys that come at once share a write."""
        if not self._changed:
            return
        self._changed = False
        self.app.store.save()
        if self._saved_pulls < self.game.you.made:
            self._saved_pulls = self.game.you.made
            if self._spin_next:
                self.animation.start(self.game.you, self._saved_pulls)
            first = self._saved_pulls - 1 if self._spin_next else self.stay.pulls.start
            self.call_after_refresh(self.coach.judge, range(first, self._saved_pulls))
        self.redraw()
        self._end_if_over()

    def _save_and_show(self) -> None:
        self._changed = True
        self.check_idle()

    def _end_if_over(self) -> None:
        if self.game.over and self.is_active and not (self._changed or self.animation.motion):
            self.ending.begin()

    def _start_rival(self) -> None:
        if self._rival_job:
            self._rival_job.cancel()
        if isinstance(self.game.rival, AgentLog):
            self._rival_job = self.start_job(self.game.rival.thoughts(SLICE), self._record_rival)

    def _record_rival(self, thought: ChosenPulls) -> None:
        game = self.game
        if game.rival.made < game.you.made:
            self.redraw()
        game.record_rival(thought)
        if error := thought.error:
            # The error's own text has the seed, which would give the game away.
            failed = f"{error.agent} failed at pull {error.pull}: {error.cause}"
            self.tell(f"{failed}. {game.rival.name} takes its place.")
            self._start_rival()
        elif game.rival.finished:
            self._save_and_show()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        game = self.game
        if action == "pull" and parameters:
            return parameters[0] in range(game.deal.machines)
        if action == "replace_rival":
            return game.you.finished and not game.rival.finished
        return game.advisor_allowed or action not in _ADVISOR_ACTIONS

    def working_keys(self) -> Iterator[Binding]:
        if self.playing:
            yield key(
                "escape", "interrupt", "stop" if self.stay.running else "skip", shown_as="any key"
            )
            return
        machines = self.game.deal.machines
        digits = f"1-{machines}" if machines < len(DIGITS) else "0-9"
        for binding in super().working_keys():
            yield replace(binding, key_display=digits) if binding.key == "enter" else binding

    def action_pull(self, machine: int | None = None) -> None:
        machine = self.selected if machine is None else machine
        if self.game.can_pull(machine):
            self.game.pull(machine)
            self.selected, self._spin_next = machine, not self.stay.running
            self._save_and_show()

    def action_stay(self) -> None:
        self.animation.stop()
        self.stay.begin(self.selected)

    def action_interrupt(self) -> None:
        self.stay.stop()
        self.ending.skip()

    def use_any_key(self, key: str) -> bool:
        """A key that stops a stay does nothing else, and nor does one after the end."""
        is_used_up = self.playing or self.game.over
        self.stay.stop()
        is_new_press = self.ending.hear(key)
        if is_new_press and self.game.over:
            self.animation.stop()
            self._end_if_over()
            self.ending.skip()
        return is_used_up

    def action_follow(self) -> None:
        if not self.game.you.finished:
            self.action_pull(self.game.ask_advisor().pick)

    def action_choose(self, machine: int) -> None:
        self.selected = machine
        self.redraw()

    def action_step(self, across: int, down: int) -> None:
        """Choose a neighbour. With one row of cabinets, up and down go through the table."""
        machines = self.game.deal.machines
        row = self._across if self._across < machines else 1
        self.action_choose((self.selected + across + down * row) % machines)

    def scroll_by(self, notches: int) -> None:
        if not self.playing:
            self.action_step(notches, 0)

    def action_toggle_advisor(self) -> None:
        self.game.toggle_advisor()
        self._save_and_show()

    def action_maths(self) -> None:
        advice = self.game.ask_advisor()
        self.app.store.save()
        self.app.push_screen(MathsScreen(advice, self.selected))

    def action_replace_rival(self) -> None:
        """Give up on a user's agent that hangs."""
        self.game.replace_rival()
        self._start_rival()

    def draw_header(self, canvas: Canvas, box: Box, at: int) -> Box:
        """Draw the marquee after `at` pulls, and return the space below it."""
        hall = "daily" if self.game.daily else self.game.deal.hall.name
        return draw_game_marquee(canvas, box, "SLOTGAME", self.game, at, hall)

    def draw(self, canvas: Canvas, box: Box) -> None:
        game, at = self.game, self.animation.pulls_shown(self._saved_pulls)
        now = Moment(
            at=at,
            selected=self.selected,
            motion=self.animation.motion,
            animated=self.app.animation_level != "none",
            coach=self.coach.says(at),
            just_opened=self._saved_pulls == self._opened_at,
            staying=self.stay.running,
            stay_stopped=self.stay.why_stopped(self.selected, at),
            reveal_age=self.ending.age,
        )
        cabinets = draw_game(canvas, self.draw_header(canvas, box, at), game, now)
        self._across = cabinets.across if cabinets.down > 1 else game.deal.machines

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        if self.playing:  # a click anywhere does what any key does
            canvas.spots.append(Spot(canvas.box, "interrupt"))
