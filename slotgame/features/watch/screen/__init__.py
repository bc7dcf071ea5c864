"""One agent thinking aloud, or several racing."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import ClassVar

from slotgame.bandit.agents import Agent
from slotgame.bandit.deal import Deal
from slotgame.features.watch.screen.race import draw_long_run, draw_standings, race_summary
from slotgame.game.pull_log import AgentLog, PullLog
from slotgame.text.agent_reasons import why_pulled
from slotgame.text.readouts import readout
from slotgame.ui.animation import Animation
from slotgame.ui.cabinets.floor import draw_floor
from slotgame.ui.drawing.canvas import Box, Canvas
from slotgame.ui.drawing.palette import hue
from slotgame.ui.keys import COMMON_KEYS, key, letter
from slotgame.ui.parts.advisor_table import draw_advisor_table
from slotgame.ui.parts.marquee import draw_marquee
from slotgame.ui.parts.play_layout import draw_words, play_layout
from slotgame.ui.parts.plots import draw_beliefs, draw_regret
from slotgame.ui.playback import PlaybackScreen
from slotgame.ui.shell import Shell
from slotgame.ui.slider import draw_track
lazy from slotgame.features.watch.screen.agents import ChooseAgents

MAX_RACERS = 6
_LONG = 10_000  # pulls. A longer game opens on its last view
_SUMMARY_ROWS = 3
_SPINS_UP_TO = 2  # pulls a second


class Tab(Enum):
    MACHINES = auto()
    REGRET = auto()
    LOG_REGRET = auto()
    LONG_RUN = auto()


class WatchScreen(PlaybackScreen):
    BINDINGS: ClassVar = [
        *PlaybackScreen.PLAY_AND_STEP,
        *PlaybackScreen.JUMP_AND_SPEED,
        key("tab", "next_tab", "view", "machines, regret or long run"),
        letter("b", "reveal"),
        letter("o", "choose_agents"),
        letter("p", "new_machines"),
        *COMMON_KEYS,
    ]
    guide = (
        "Agents play the same machines with the same luck, and never see the true means.\n"
        "The long run, on fixed machines: a good agent's pulls on worse machines grow like log n, "
        "so on a log axis its line goes straight, and their rate falls like 1/n. An agent that is "
        "stuck on the wrong machine runs off the top.\n"
        "Lai and Robbins proved that no agent that works on any machines keeps a lower slope than "
        "theirs for ever. It is an asymptote, not a floor: good agents stay under it for long."
    )

    def __init__(
        self, deal: Deal, agents: Sequence[Agent], variance: float | None = None, speed: float = 2
    ) -> None:
        super().__init__([AgentLog(deal, agent) for agent in agents], speed, playing=True)
        self.variance = variance
        self.offered = list(agents)  # the user's own among them stay on offer
        self.tab = self.tabs[-1 if deal.pulls > _LONG else 0]
        self.animation = Animation(self)

    @property
    def tabs(self) -> list[Tab]:
        tabs = list(Tab) if len(self.players) == 1 else list(Tab)[1:]
        # Regret grows like log n only on machines that stay as they are.
        return tabs[:-2] if self.players[0].deal.means_move else tabs

    def moved(self, by: int) -> None:
        self.animation.stop()
        slow = self.speed <= _SPINS_UP_TO or not self.playing
        if by == 1 and slow and self.tab is Tab.MACHINES:
            self.animation.start(self.players[0], self.at)

    def _restart(self, deal: Deal, agents: Sequence[Agent] | None) -> None:
        if agents:
            self.animation.stop()
            self.playing = self.playing or self.at == self.pulls
            racing = len(self.players) > 1
            self.set_players([AgentLog(deal, agent) for agent in agents])
            if self.tab is not Tab.LONG_RUN and racing != (len(agents) > 1):
                self.tab = self.tabs[0]

    def action_new_machines(self) -> None:
        agents = [player.agent for player in self.players if player.agent]
        self._restart(self.players[0].deal.again(), agents)

    def action_choose_agents(self) -> None:
        dialog = ChooseAgents(self.offered, [player.name for player in self.players], MAX_RACERS)
        self.app.push_screen(dialog, lambda agents: self._restart(self.players[0].deal, agents))

    def action_next_tab(self) -> None:
        self.tab = self.tabs[(self.tabs.index(self.tab) + 1) % len(self.tabs)]
        self.redraw()

    def draw(self, canvas: Canvas, box: Box) -> None:
        first, at = self.players[0], self.animation.pulls_shown(self.at)
        over, hall = at == self.pulls, first.deal.hall
        if len(self.players) == 1:
            scores = [(first.name, first.coins(at), "rival")]
            box = draw_marquee(canvas, box, "WATCH", self.status, hall, scores)
        else:
            box = draw_marquee(canvas, box, "RACE", self.status, hall, [])
        draw_track(canvas, box.inset(1), at / self.pulls, "slide")
        box = box.below(1)
        if self.tab is Tab.MACHINES:
            self._draw_machines(canvas, box, first, at)
            return
        inked = [(player, hue(n)) for n, player in enumerate(self.players)]
        box = draw_standings(canvas, box.inset(1), inked, at, self.revealed or over)
        if over:
            box = canvas.paragraph(box, race_summary(self.players), "gold!")
        if self.tab is not Tab.LONG_RUN:
            draw_regret(canvas, box.below(1), inked, at, self.tab is Tab.LOG_REGRET)
        else:
            draw_long_run(canvas, box.below(1), inked, at)

    def _draw_machines(self, canvas: Canvas, box: Box, player: PullLog, at: int) -> None:
        layout, advice = play_layout(box, player.deal), player.advice(at, self.variance)
        pulling = int(player.machines[at]) if at < player.made else None
        truth = player.true_means(at) if self.revealed or at == self.pulls else None
        draw_floor(
            canvas, layout.floor, layout.cabinets, player, at, pulling, None, self.animation.motion
        )
        scores = player.table_scores(at)
        draw_advisor_table(canvas, layout.table, advice, pulling, truth, own_scores=scores)
        if pulling is not None:
            why = why_pulled(player, at, advice)
            notes = readout(advice.hall).footnotes(advice, pulling) if scores is None else []
            draw_words(canvas, layout.words, [(why, "text!")], notes)
        elif player.finished or (player.error and not self.notice):
            words = layout.words.below(1) if layout.words.height > _SUMMARY_ROWS else layout.words
            canvas.paragraph(words, str(player.error or race_summary([player])), "gold!")
        beliefs, regret = layout.charts.halves(3)
        draw_beliefs(canvas, beliefs, advice, range(player.deal.machines))
        draw_regret(canvas, regret, [(player, "rival")], at)


def watch_advisor(app: Shell) -> None:
    """Watch an agent on other machines, since these would give the game in hand away."""
    game = app.last_game
    app.push_screen(WatchScreen(game.deal.again(), [game.advisor], game.variance))
