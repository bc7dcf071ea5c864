"""The play screen."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from importlib import import_module
from typing import ClassVar

from textual.binding import Binding

from slotgame.game.game import Game
from slotgame.game.pull_log import AgentLog, Thought
from slotgame.render.canvas import Box, Canvas
from slotgame.render.layout import Fill, stack
from slotgame.text.formatting import count
from slotgame.text.reasons import footnotes, why_advised
from slotgame.tui.animation import Animation
from slotgame.tui.jobs import SLICE, Job
from slotgame.tui.live_prices import LivePrices
from slotgame.tui.page import HELP, QUIT, THEME, Page, key
from slotgame.tui.parts.advisor_table import draw_advisor_table
from slotgame.tui.parts.floor import draw_floor
from slotgame.tui.parts.marquee import draw_marquee
from slotgame.tui.parts.pay_table import draw_pay_table
from slotgame.tui.parts.play_layout import draw_words, play_layout
from slotgame.tui.parts.plots import draw_beliefs, draw_lead
from slotgame.tui.reports import GameEnded, MathsAsked

_ADVISOR_ACTIONS = {"follow", "toggle_advisor", "maths"}
_DIGIT_KEYS = 10


def _warm_up(game: Game) -> Iterator[None]:
    """Load and work out what the first save and the review would otherwise wait for."""
    import_module("filelock")
    yield
    from slotgame.game.review import prepare

    prepare(game.you)


class PlayScreen(Page):
    BINDINGS: ClassVar = [
        *(key(digit, f"pull({machine})") for machine, digit in enumerate("1234567890")),
        key("enter", "pull", "pull", "pull a machine"),
        key("left,h", "step(-1, 0)", tip="choose a machine", shown_as="arrows hjkl"),
        key("right,l", "step(1, 0)"),
        key("up,k", "step(0, -1)"),
        key("down,j", "step(0, 1)"),
        key("space", "follow", "follow", "follow the advice"),
        key("a", "toggle_advisor", "advisor", "hide or show the advisor"),
        key("m", "maths", "maths", "a machine's maths"),
        key("n", "app.menu", "menu", "all that there is to play"),
        key("w", "app.watch", tip="watch agents play"),
        key("g", "app.history", tip="your past games"),
        key("x", "replace_rival"),
        THEME,
        HELP,
        QUIT,
    ]
    guide = (
        "Each machine has its own hidden odds. To learn them you must spend pulls on machines "
        "that may be poor; to win you must spend them on the best. That is the bandit problem. "
        "Your rival plays the same machines, with the same luck.\n{}\n"
        "On a bar, ● is the mean, ▲ the ucb (» if off the scale) and ┣━┫ the 95% interval for the "
        "true mean. P(best) is the chance that a machine really is the best. The KL bound is "
        "how easily bad luck alone could explain why it trails; * means that in a long game "
        "it would be worth another try."
    )

    def __init__(self, game: Game, save: Callable[[], str] = lambda: "") -> None:
        """`save` keeps the game, and returns why it could not, or an empty string."""
        super().__init__()
        self.game, self.guide = game, self.guide.format(game.deal.hall.display.guide)
        self.selected = int(game.you.machines[-1]) if game.you.made else 0
        self.animation = Animation(self, self._end_if_over)
        self._save, self._save_failure = save, ""
        self._changed = False  # since the last save
        self._opened_at = self._saved_pulls = game.you.made
        self._prices = LivePrices(self)
        self._rival_job: Job | None = None
        self._across = game.deal.machines  # cabinets in a row, as last drawn

    def on_mount(self) -> None:
        self._start_rival()
        self._price_advice()
        self.start_job(_warm_up(self.game))

    def on_screen_resume(self) -> None:
        self._end_if_over()

    def on_idle(self) -> None:
        """Save, and only then show what is new. Keys that come at once share a write."""
        if not self._changed:
            return
        self._changed, self._save_failure = False, self._save()
        if self._saved_pulls < self.game.you.made:
            self._saved_pulls = self.game.you.made
            self.animation.start(self.game.you, self._saved_pulls)
        self._price_advice()
        self.redraw()
        self._end_if_over()

    def _price_advice(self) -> None:
        if self.game.advisor_in_view:
            self._prices.want(self.game.advice(self._saved_pulls))

    def _save_and_show(self) -> None:
        self._changed = True
        self.check_idle()

    def _end_if_over(self) -> None:
        if self.game.over and self.is_active and not (self._changed or self.animation.motion):
            self.report(GameEnded(self.game))

    def _start_rival(self) -> None:
        if self._rival_job:
            self._rival_job.cancel()
        if isinstance(self.game.rival, AgentLog):
            self._rival_job = self.start_job(self.game.rival.thoughts(SLICE), self._record_rival)

    def _record_rival(self, thought: Thought) -> None:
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
        return self.game.advisor_allowed or action not in _ADVISOR_ACTIONS

    def working_keys(self) -> Iterator[Binding]:
        machines = self.game.deal.machines
        digits = f"1-{machines}/enter" if machines < _DIGIT_KEYS else "0-9/enter"
        for binding in super().working_keys():
            yield replace(binding, key_display=digits) if binding.key == "enter" else binding

    def action_pull(self, machine: int | None = None) -> None:
        machine = self.selected if machine is None else machine
        if self.game.can_pull(machine):
            self.game.pull(machine)
            self.selected = machine
            self._save_and_show()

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
        self.action_step(notches, 0)

    def action_toggle_advisor(self) -> None:
        self.game.toggle_advisor()
        self._save_and_show()

    def action_maths(self) -> None:
        advice = self.game.ask_advisor()
        self._save_failure = self._save()
        self.report(MathsAsked(advice, self.selected))

    def action_replace_rival(self) -> None:
        """Give up on a user's agent that hangs."""
        if self.game.you.finished and not self.game.rival.finished:
            self.game.replace_rival()
            self._start_rival()

    def _draw_message(self, canvas: Canvas, box: Box, at: int) -> None:
        game, deal = self.game, self.game.deal
        left = count(deal.pulls - at, deal.hall.display.pull_word)
        by_digit = deal.machines < _DIGIT_KEYS
        how = f"press 1 to {deal.machines}" if by_digit else "arrows and Enter, or click"
        if self._save_failure:
            canvas.centre(box, f"This game is not being saved: {self._save_failure}.", "bad!")
        elif at == deal.pulls:
            waiting = f"Waiting for {game.rival.name}. Press x for {game.advisor.name} instead."
            canvas.centre(box, "Game over." if game.over else waiting, "gold!")
        elif self._saved_pulls == 0:
            canvas.centre(box, f"One machine pays best. You have {left}: {how}.", "gold!")
        elif self._saved_pulls == self._opened_at:
            canvas.centre(box, f"Welcome back. You have {left} left: {how}.", "gold!")
        elif deal.hall.display.shows_pay_table:
            draw_pay_table(canvas, box, deal.hall)
        else:
            canvas.centre(box, f"{left} left", "dim")

    def draw(self, canvas: Canvas, box: Box) -> None:
        game, deal = self.game, self.game.deal
        at = self.animation.pulls_shown(self._saved_pulls)
        rival_coins = game.rival.coins(at) if game.rival.made >= at else None
        scores = [("you", game.you.coins(at), "gold"), (game.rival.name, rival_coins, "rival")]
        hall = "daily" if game.daily else deal.hall.name
        about = f"{hall}   {deal.hall.display.pull_word} {at:,}/{deal.pulls:,}"
        box = draw_marquee(canvas, box, "SLOTGAME", about, deal.hall, scores, at / deal.pulls)
        message, box = stack(box, 1, Fill())
        self._draw_message(canvas, message, at)

        layout = play_layout(box, deal)
        self._across = layout.cabinets.across if layout.cabinets.down > 1 else deal.machines
        advice = game.advice(at) if game.advisor_in_view else None
        pick, motion = advice.pick if advice else None, self.animation.motion
        draw_floor(
            canvas, layout.floor, layout.cabinets, game.you, at, self.selected, pick, motion, "pull"
        )
        if advice:
            draw_advisor_table(canvas, layout.table, advice, self.selected, action="choose")
            why = why_advised(advice, self._prices.of(advice))
            draw_words(canvas, layout.words, why, footnotes(advice, advice.pick))
            beliefs, lead = layout.charts.halves(3)
            others = [n for n in range(deal.machines) if n != self.selected]
            draw_beliefs(canvas, beliefs, advice, [*others, self.selected])
        else:
            lead = box.below(layout.floor.height + 1).inset(1)
        draw_lead(canvas, lead, game.you, game.rival, at)
