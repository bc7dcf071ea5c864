"""The play screen."""

from __future__ import annotations

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import lru_cache
from importlib import import_module
from typing import ClassVar

from textual.binding import Binding

from slotgame.game.game import Game
from slotgame.render.canvas import Box, Canvas
from slotgame.text.formatting import count
from slotgame.text.reasons import why_advised
from slotgame.tui.animation import Animation
from slotgame.tui.background import SLICE, off_thread
from slotgame.tui.page import HELP, QUIT, THEME, Page, key
from slotgame.tui.parts.advisor_table import draw_advisor_table
from slotgame.tui.parts.floor import draw_floor
from slotgame.tui.parts.marquee import draw_marquee, draw_pay_table, is_tall
from slotgame.tui.parts.play_layout import draw_words, play_layout
from slotgame.tui.parts.plots import draw_beliefs, draw_lead

_ADVISOR_ACTIONS = {"follow", "toggle_advisor", "maths"}
_WRITER = ThreadPoolExecutor(1)


class PlayScreen(Page):
    BINDINGS: ClassVar = [
        *(key(str(number % 10), f"pull({number - 1})") for number in range(1, 11)),
        key("enter", "pull", "pull", "pull a machine"),
        key("left,h", "step(-1, 0)", tip="choose a machine", shown_as="arrows hjkl"),
        key("right,l", "step(1, 0)"),
        key("up,k", "step(0, -1)"),
        key("down,j", "step(0, 1)"),
        key("space", "follow", "follow", "follow the advice"),
        key("a", "toggle_advisor", "advisor", "hide or show the advisor"),
        key("m", "maths", "maths", "a machine's maths"),
        key("n", "app.new_game", "new", "new game, code or daily hall"),
        key("w", "app.watch", "watch", "watch agents play"),
        key("g", "app.history", "games", "your past games"),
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
        "how easily bad luck alone could explain why it trails; * means too easily to give up."
    )

    def __init__(self, game: Game) -> None:
        super().__init__()
        self.game, self.guide = game, self.guide.format(game.deal.hall.display.guide)
        self.selected = int(game.you.machines[-1]) if game.you.made else 0
        self.animation = Animation(self, self._end_if_over)
        game.advisor_seen |= self.advisor_shown
        self._unsaved = ""
        self._across = game.deal.machines
        self._opened_at = game.you.made
        self._saved = (game.you.made, game.advisor_seen)
        self._advice = lru_cache(2)(lambda at: game.you.advice(at, game.variance))

    @property
    def advisor_shown(self) -> bool:
        return self.game.advisor_allowed and self.game.advisor_shown

    def on_mount(self) -> None:
        self.call_after_refresh(self._start_rival)

    def _start_rival(self) -> None:
        self.run_worker(self._play_rival(), exclusive=True)

    def action_replace_rival(self) -> None:
        """For a user's agent that hangs."""
        if self.game.you.finished and not self.game.rival.finished:
            self.game.replace_rival()
            self._start_rival()

    async def _play_rival(self) -> None:
        game = self.game
        while not game.rival.finished:
            behind = game.rival.made < game.you.made
            if error := await off_thread(lambda: game.advance_rival(SLICE)):
                # The error's own text has the seed, which would give the game away.
                failed = f"{error.agent} failed at pull {error.pull}: {error.cause}"
                self.tell(f"{failed}. {game.rival.name} takes its place.")
            if behind or game.rival.made < game.you.made:
                self.redraw()
        if game.you.made:
            self._unsaved = self.arcade.save()
            self.redraw()
        self._end_if_over()
        await off_thread(self._warm_up)

    def _warm_up(self) -> None:
        """What the first pull, the dialog and the review would otherwise wait for."""
        for module in "filelock", "slotgame.tui.dialogs.new_game", "slotgame.tui.screens.result":
            import_module(module)
        from slotgame.game.review import prepare

        prepare(self.game.you)

    def _end_if_over(self) -> None:
        game = self.game
        if game.you.finished and game.rival.finished and not self.animation.motion:
            from slotgame.tui.screens.result import ResultScreen

            if self.is_active:
                self.app.switch_screen(ResultScreen(game, self.arcade.save()))

    def on_screen_resume(self) -> None:
        self._end_if_over()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return self.game.advisor_allowed or action not in _ADVISOR_ACTIONS

    def working_keys(self) -> Iterator[Binding]:
        machines = self.game.deal.machines
        digits = f"1-{machines}/enter" if machines < 10 else "0-9/enter"
        for binding in super().working_keys():
            yield replace(binding, key_display=digits) if binding.key == "enter" else binding

    def action_pull(self, machine: int | None = None) -> None:
        game = self.game
        machine = self.selected if machine is None else machine
        if game.you.finished or machine >= game.deal.machines:
            return
        game.pull(machine, game.advisor_seen)
        self.selected, game.advisor_seen = machine, self.advisor_shown
        self.animation.start(game.you, game.you.made)
        self.redraw()
        self._end_if_over()

    def action_follow(self) -> None:
        if not self.game.you.finished:
            self.game.advisor_seen = True
            self.action_pull(self._advice(self.game.you.made).pick)

    def action_choose(self, machine: int) -> None:
        self.selected = machine
        self.redraw()

    def action_step(self, across: int, down: int) -> None:
        """With one row of cabinets, up and down go through the advisor's table."""
        machines = self.game.deal.machines
        row = self._across if self._across < machines else 1
        self.action_choose((self.selected + across + down * row) % machines)

    def on_mouse_scroll_down(self) -> None:
        self.action_step(1, 0)

    def on_mouse_scroll_up(self) -> None:
        self.action_step(-1, 0)

    def action_toggle_advisor(self) -> None:
        game = self.game
        game.advisor_shown = not self.advisor_shown
        # To put the advisor away before the first pull is to play without it.
        game.advisor_seen = self.advisor_shown or (game.advisor_seen and game.you.made > 0)
        self.redraw()

    def action_maths(self) -> None:
        from slotgame.tui.screens.maths import MathsScreen

        self.game.advisor_seen = True
        self.redraw()  # which saves that it was seen
        self.app.push_screen(MathsScreen(self._advice(self.game.you.made), self.selected))

    def _message(self, at: int) -> tuple[str, str]:
        game, deal = self.game, self.game.deal
        left = count(deal.pulls - at, deal.hall.display.pull_word)
        how = f"press 1 to {deal.machines}" if deal.machines < 10 else "arrows and Enter, or click"
        if self._unsaved:
            return f"This game is not being saved: {self._unsaved}.", "bad!"
        if at == deal.pulls:
            waiting = f"Waiting for {game.rival.name}. Press x for {game.advisor.name} instead."
            return "Game over." if game.rival.finished else waiting, "gold!"
        if game.you.made == 0:
            return f"One machine pays best. You have {left}: {how}.", "gold!"
        if game.you.made == self._opened_at:
            return f"Welcome back. You have {left} left: {how}.", "gold!"
        return ("", "") if len(deal.hall.display.pay_table) > 1 else (f"{left} left", "dim")

    def paint(self, canvas: Canvas) -> None:
        """A pull is saved before anything of it is shown. Keys that come at once share a write."""
        now = (self.game.you.made, self.game.advisor_seen)
        saving = _WRITER.submit(self.arcade.save) if now != self._saved else None
        super().paint(canvas)  # while the disk works
        if saving and saving.result() != self._unsaved:
            self._unsaved = saving.result()
            self.redraw()
        self._saved = now

    def draw(self, canvas: Canvas, box: Box) -> None:
        game, deal = self.game, self.game.deal
        at = game.you.made - self.animation.spinning
        rival_coins = game.rival.coins(at) if game.rival.made >= at else None
        scores = [("you", game.you.coins(at), "gold"), (game.rival.name, rival_coins, "rival")]
        hall = "daily" if game.daily else deal.hall.name
        about = f"{hall}   {deal.hall.display.pull_word} {at:,}/{deal.pulls:,}"
        box = draw_marquee(
            canvas, box, "SLOTGAME", about, scores, at / deal.pulls, is_tall(canvas.box)
        )
        message, ink = self._message(at)
        if message:
            canvas.centre(box, message, ink)
        else:
            draw_pay_table(canvas, box, deal.hall)

        stage = play_layout(box.below(1), deal)
        self._across = stage.layout.across if stage.layout.down > 1 else deal.machines
        advice = self._advice(at) if self.advisor_shown else None
        pick, motion = advice.pick if advice else None, self.animation.motion
        draw_floor(
            canvas, stage.floor, stage.layout, game.you, at, self.selected, pick, motion, "pull"
        )
        if advice:
            draw_advisor_table(canvas, stage.panel, advice, self.selected, action="choose")
            draw_words(canvas, stage.words, why_advised(advice), advice, advice.pick)
            beliefs, lead = stage.charts.halves(3)
            others = [n for n in range(deal.machines) if n != self.selected]
            draw_beliefs(canvas, beliefs, advice, [*others, self.selected])
        else:
            lead = box.below(stage.panel.y - box.y + 1).inset(1)
        draw_lead(canvas, lead, game.you, game.rival, at)
