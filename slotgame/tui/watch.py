"""One agent thinking aloud, or several racing."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from slotgame.bandit.agents import Agent
from slotgame.bandit.deal import Deal
from slotgame.game.play import AgentPlay, Play
from slotgame.game.reasons import why_pulled
from slotgame.game.verdict import race_summary
from slotgame.tui.animation import Animation
from slotgame.tui.draw.canvas import Box, Canvas
from slotgame.tui.draw.floor import draw_floor
from slotgame.tui.draw.marquee import draw_marquee, is_tall
from slotgame.tui.draw.palette import hue
from slotgame.tui.draw.panel import draw_panel
from slotgame.tui.draw.plots import draw_beliefs, draw_long_run, draw_regret
from slotgame.tui.draw.stage import draw_words, set_stage
from slotgame.tui.draw.standings import draw_standings
from slotgame.tui.draw.timeline import draw_slider
from slotgame.tui.page import BACK, HELP, QUIT, THEME, key
from slotgame.tui.theatre import Theatre

MAX_RACERS = 6
_LONG = 10_000  # pulls. A longer game opens on the long run
_SPINS_UP_TO = 2  # pulls a second


class WatchScreen(Theatre):
    BINDINGS: ClassVar = [
        *Theatre.CONTROLS,
        key("v", "next_view", "view", "machines, regret or long run"),
        key("s", "reveal", "settings", "show the true settings"),
        key("a", "choose_agents", "agents", "choose agents, to race"),
        key("n", "new_hall", "new hall", "a new hall"),
        key("x", "toggle_log", tip="regret on a log axis"),
        BACK,
        THEME,
        HELP,
        QUIT,
    ]
    guide = (
        "Agents play the same machines with the same luck, and never see the true settings.\n"
        "The long run: a good agent's pulls on worse machines grow like log n, so on a log axis "
        "its line goes straight, and their rate falls like 1/n. An agent that is stuck on the "
        "wrong machine runs off the top.\n"
        "Lai and Robbins proved that no agent that works in every hall keeps a lower slope than "
        "theirs for ever. It is an asymptote, not a floor: good agents stay under it for long."
    )

    def __init__(
        self,
        deal: Deal,
        agents: Sequence[Agent],
        variance: float | None = None,
        speed: float = 2,
        playing: bool = True,
    ) -> None:
        super().__init__([AgentPlay(deal, agent) for agent in agents], speed, playing)
        self.variance = variance
        self.offered = list(agents)  # the user's own among them stay on offer
        self.revealed = self.log_axis = False
        self.view = "long run" if deal.pulls > _LONG else self.views[0]
        self.animation = Animation(self)

    @property
    def views(self) -> tuple[str, ...]:
        return ("machines", "regret", "long run")[len(self.plays) > 1 :]

    def moved(self, by: int) -> None:
        self.animation.stop()
        if by == 1 and self.view == "machines" and (self.speed <= _SPINS_UP_TO or not self.playing):
            self.animation.start(self.plays[0], self.at)

    def _deal(self, deal: Deal, agents: Sequence[Agent] | None) -> None:
        if agents:
            self.animation.stop()
            self.playing = self.playing or self.at == self.pulls
            racing = len(self.plays) > 1
            self.cast([AgentPlay(deal, agent) for agent in agents])
            if self.view != "long run" and racing != (len(agents) > 1):
                self.view = self.views[0]

    def action_new_hall(self) -> None:
        self._deal(self.plays[0].deal.again(), [play.agent for play in self.plays if play.agent])

    def action_choose_agents(self) -> None:
        from slotgame.tui.dialogs.agents import ChooseAgents

        dialog = ChooseAgents(self.offered, [play.name for play in self.plays], MAX_RACERS)
        self.app.push_screen(dialog, lambda agents: self._deal(self.plays[0].deal, agents))

    def action_next_view(self) -> None:
        self.view = self.views[(self.views.index(self.view) + 1) % len(self.views)]
        self.redraw()

    def action_reveal(self) -> None:
        self.revealed = not self.revealed
        self.redraw()

    def action_toggle_log(self) -> None:
        self.log_axis = not self.log_axis
        self.view = "regret"
        self.redraw()

    def draw(self, canvas: Canvas, box: Box) -> None:
        first, at = self.plays[0], self.at - self.animation.spinning
        alone, over = len(self.plays) == 1, at == self.pulls
        scores = [(first.name, first.coins(at), "rival")] * alone
        title, tall = "WATCH" if alone else "RACE", is_tall(canvas.box)
        box = draw_marquee(canvas, box, title, self.status, scores, None, tall)
        draw_slider(canvas, box.inset(1), at, self.pulls)
        box = box.below(1)
        if self.view == "machines":
            self._draw_machines(canvas, box, first, at)
            return
        inked = [(play, hue(n)) for n, play in enumerate(self.plays)]
        box = draw_standings(canvas, box.inset(1), inked, at, self.revealed or over)
        if over:
            box = canvas.paragraph(box, race_summary(self.plays), "gold!")
        if self.view == "regret":
            draw_regret(canvas, box.below(1), inked, at, self.log_axis)
        else:
            draw_long_run(canvas, box.below(1), inked, at)

    def _draw_machines(self, canvas: Canvas, box: Box, play: Play, at: int) -> None:
        stage, advice = set_stage(box, play.deal), play.advice(at, self.variance)
        pulling = int(play.machines[at]) if at < play.made else None
        truth = play.settings if self.revealed or at == self.pulls else None
        draw_floor(
            canvas, stage.floor, stage.layout, play, at, pulling, None, self.animation.motion
        )
        draw_panel(canvas, stage.panel, advice, pulling, truth)
        if pulling is not None:
            draw_words(canvas, stage.words, why_pulled(play, at, advice), advice, pulling)
        elif play.finished or (play.error and not self.notice):
            words = stage.words.below(stage.words.height > 3)
            canvas.paragraph(words, str(play.error or race_summary([play])), "gold!")
        beliefs, regret = stage.charts.halves(3)
        draw_beliefs(canvas, beliefs, advice, range(play.deal.machines))
        draw_regret(canvas, regret, [(play, "rival")], at)
