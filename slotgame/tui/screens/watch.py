"""One agent thinking aloud, or several racing."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from slotgame.bandit.agents import Agent
from slotgame.bandit.deal import Deal
from slotgame.game.pull_log import AgentLog, PullLog
from slotgame.render.canvas import Box, Canvas
from slotgame.render.palette import hue
from slotgame.text.agent_reasons import why_pulled
from slotgame.text.verdict import race_summary
from slotgame.tui.animation import Animation
from slotgame.tui.page import BACK, HELP, QUIT, THEME, key
from slotgame.tui.parts.advisor_table import draw_advisor_table
from slotgame.tui.parts.floor import draw_floor
from slotgame.tui.parts.marquee import draw_marquee, is_tall
from slotgame.tui.parts.play_layout import draw_words, play_layout
from slotgame.tui.parts.plots import draw_beliefs, draw_long_run, draw_regret
from slotgame.tui.parts.standings import draw_standings
from slotgame.tui.parts.timeline import draw_slider
from slotgame.tui.playback import PlaybackScreen

MAX_RACERS = 6
_LONG = 10_000  # pulls. A longer game opens on the long run
_SPINS_UP_TO = 2  # pulls a second


class WatchScreen(PlaybackScreen):
    BINDINGS: ClassVar = [
        *PlaybackScreen.CONTROLS,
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
        super().__init__([AgentLog(deal, agent) for agent in agents], speed, playing)
        self.variance = variance
        self.offered = list(agents)  # the user's own among them stay on offer
        self.revealed = self.log_axis = False
        self.view = "long run" if deal.pulls > _LONG else self.views[0]
        self.animation = Animation(self)

    @property
    def views(self) -> tuple[str, ...]:
        return ("machines", "regret", "long run")[len(self.players) > 1 :]

    def moved(self, by: int) -> None:
        self.animation.stop()
        if by == 1 and self.view == "machines" and (self.speed <= _SPINS_UP_TO or not self.playing):
            self.animation.start(self.players[0], self.at)

    def _deal(self, deal: Deal, agents: Sequence[Agent] | None) -> None:
        if agents:
            self.animation.stop()
            self.playing = self.playing or self.at == self.pulls
            racing = len(self.players) > 1
            self.cast([AgentLog(deal, agent) for agent in agents])
            if self.view != "long run" and racing != (len(agents) > 1):
                self.view = self.views[0]

    def action_new_hall(self) -> None:
        self._deal(
            self.players[0].deal.again(), [player.agent for player in self.players if player.agent]
        )

    def action_choose_agents(self) -> None:
        from slotgame.tui.dialogs.agents import ChooseAgents

        dialog = ChooseAgents(self.offered, [player.name for player in self.players], MAX_RACERS)
        self.app.push_screen(dialog, lambda agents: self._deal(self.players[0].deal, agents))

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
        first, at = self.players[0], self.at - self.animation.spinning
        alone, over = len(self.players) == 1, at == self.pulls
        scores = [(first.name, first.coins(at), "rival")] * alone
        title, tall = "WATCH" if alone else "RACE", is_tall(canvas.box)
        box = draw_marquee(canvas, box, title, self.status, scores, None, tall)
        draw_slider(canvas, box.inset(1), at, self.pulls)
        box = box.below(1)
        if self.view == "machines":
            self._draw_machines(canvas, box, first, at)
            return
        inked = [(player, hue(n)) for n, player in enumerate(self.players)]
        box = draw_standings(canvas, box.inset(1), inked, at, self.revealed or over)
        if over:
            box = canvas.paragraph(box, race_summary(self.players), "gold!")
        if self.view == "regret":
            draw_regret(canvas, box.below(1), inked, at, self.log_axis)
        else:
            draw_long_run(canvas, box.below(1), inked, at)

    def _draw_machines(self, canvas: Canvas, box: Box, player: PullLog, at: int) -> None:
        stage, advice = play_layout(box, player.deal), player.advice(at, self.variance)
        pulling = int(player.machines[at]) if at < player.made else None
        truth = player.settings if self.revealed or at == self.pulls else None
        draw_floor(
            canvas, stage.floor, stage.layout, player, at, pulling, None, self.animation.motion
        )
        draw_advisor_table(canvas, stage.panel, advice, pulling, truth)
        if pulling is not None:
            draw_words(canvas, stage.words, why_pulled(player, at, advice), advice, pulling)
        elif player.finished or (player.error and not self.notice):
            words = stage.words.below(stage.words.height > 3)
            canvas.paragraph(words, str(player.error or race_summary([player])), "gold!")
        beliefs, regret = stage.charts.halves(3)
        draw_beliefs(canvas, beliefs, advice, range(player.deal.machines))
        draw_regret(canvas, regret, [(player, "rival")], at)
