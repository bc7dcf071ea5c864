"""You and an agent, side by side on the same machines."""

from collections.abc import Callable
from typing import ClassVar

from slotgame.game.game import Game
from slotgame.game.grades import Grades, grade
from slotgame.game.position import Grade
from slotgame.game.pull_log import AgentLog, PullLog
from slotgame.play.timeline import draw_timeline
from slotgame.play.verdict import NO_MISTAKE
from slotgame.text.agent_reasons import why_pulled
from slotgame.text.formatting import coins_paid, in_all
from slotgame.text.names import short_name
from slotgame.text.prices import explain_pull
from slotgame.text.width import wrap
from slotgame.ui.cabinets.floor import Layout, draw_floor, fit
from slotgame.ui.drawing.canvas import Box, Canvas
from slotgame.ui.drawing.layout import Fill, Width, stack
from slotgame.ui.jobs import once
from slotgame.ui.keys import COMMON_KEYS, key, letter
from slotgame.ui.page import Page
from slotgame.ui.parts.advisor_table import draw_advisor_table
from slotgame.ui.parts.marquee import draw_title
from slotgame.ui.parts.plots import draw_regret
from slotgame.ui.parts.price_bars import draw_price_bars
from slotgame.ui.playback import PlaybackScreen

# In rows.
_TIMELINE = 4
_LEAST_TABLE = 4
_LEAST_CHART, _GOOD_CHART = 5, 10


class ReplayScreen(PlaybackScreen):
    BINDINGS: ClassVar = [
        *PlaybackScreen.PLAY_AND_STEP,
        key(
            "right_square_bracket", "worst(1)", "mistakes", "your mistakes, in order of play", "[]"
        ),
        key("left_square_bracket", "worst(-1)"),
        letter("o", "next_rival"),
        *PlaybackScreen.JUMP_AND_SPEED,
        letter("b", "reveal", in_row=False),
        letter("v", "review"),
        *COMMON_KEYS,
    ]
    guide = (
        "You and the agent play the same machines, and the j-th pull of a machine pays you both "
        "the same. Each side shows what its advisor knew just then, and what was pulled next.\n"
        "Each of your pulls is judged on what you knew then, never on how it turned out: the bars "
        "show what each machine should pay and teach. A pull marked · had no cost to speak of; "
        "~, ? and X mark rising costs.\n"
        "The timeline has a column a pull, with 0 for machine 10 and a to j for 11 to 20. Click "
        "it, or drag along the bar beneath it."
    )

    def __init__(
        self,
        game: Game,
        rival: PullLog | None = None,
        at: int = 0,
        grades: Grades | None = None,
        review: Callable[[], Page] | None = None,
    ) -> None:
        super().__init__([game.you, rival or game.rival], speed=4, playing=False, at=at)
        self.game, self.grades, self.lookahead = game, grades, game.deal.pulls
        self._review = review
        self._rivals = {player.name: player for player in (game.rival, self.players[1])}
        self._visits: list[int] = []  # asked for before the grades were ready

    def on_mount(self) -> None:
        if self.grades is None and self.game.deal.hall.has_prices:
            self.start_job(once(lambda: next(grade([self.game.you]))), self._show_grades)

    def _show_grades(self, grades: Grades) -> None:
        self.grades = grades
        for direction in self._visits:
            self.action_worst(direction)
        self.redraw()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "worst":
            return self.game.deal.hall.has_prices
        if action == "review":
            return self._review is not None and self.game.over
        return super().check_action(action, parameters)

    def action_worst(self, direction: int) -> None:
        if self.grades is None:
            self._visits.append(direction)
        elif worst := self.grades.worst[::direction]:
            self.seek(next((at for at in worst if (at - self.at) * direction > 0), worst[0]))
        else:
            self.tell(NO_MISTAKE)

    def action_next_rival(self) -> None:
        agents = self.game.agents() | {n: p.agent for n, p in self._rivals.items() if p.agent}
        names = [*agents, *(name for name in self._rivals if name not in agents)]
        name = names[(names.index(self.players[1].name) + 1) % len(names)]
        if name not in self._rivals or not self._rivals[name].finished:
            self._rivals[name] = AgentLog(self.game.deal, agents[name])
        self.set_players([self.game.you, self._rivals[name]], self.at)

    def action_review(self) -> None:
        if self._review:
            self.app.push_screen(self._review())

    def draw(self, canvas: Canvas, box: Box) -> None:
        deal, (you, rival) = self.game.deal, self.players
        box = draw_title(canvas, box, "REPLAY", f"{deal.hall.name}   {self.status}").inset(1)
        words = 3 if box.width >= Width.WIDE else 5
        spare = box.height - 1 - words - _TIMELINE  # for the cabinets, the table and the chart
        table = min(deal.machines + 1, max(spare - _LEAST_CHART, _LEAST_TABLE))
        room = spare - table - _GOOD_CHART
        cabinets = fit(deal, box.halves()[0].width, room)
        floor = cabinets.height if cabinets.height <= room + 2 else 0  # the chart can spare two
        sides, timeline, chart = stack(box, 1 + floor + table + words, _TIMELINE, Fill())

        for side, player, ink in zip(sides.halves(), self.players, ("gold", "rival"), strict=True):
            self._draw_side(canvas, stack(side, 1, floor, table, words), cabinets, player, ink)
        draw_timeline(canvas, timeline, [(you, "gold"), (rival, "rival")], self.at, self.grades)
        if chart.height >= _GOOD_CHART:
            chart = chart.below(1)
        bars, chart = chart.halves() if deal.hall.has_prices else (chart, chart)
        if self.grades and self.at < deal.pulls and bars.height >= _LEAST_TABLE:
            draw_price_bars(canvas, bars, self.grades.position(self.at), int(you.machines[self.at]))
        draw_regret(canvas, chart, [(rival, "rival"), (you, "gold")], self.at, ahead=True)

    def _draw_side(
        self, canvas: Canvas, boxes: list[Box], cabinets: Layout, player: PullLog, ink: str
    ) -> None:
        heading, floor, table, words = boxes
        hall, at = player.deal.hall, min(self.at, player.made)
        advice = player.advice(at, self.game.variance)
        pulling = int(player.machines[at]) if at < player.made else None
        coins, regret = coins_paid(hall, player.coins(at)), in_all(hall, player.regret(at))
        totals = f"{coins}, regret {regret}"
        start = canvas.right(heading.right, heading.y, totals, ink)
        canvas.text(heading.x, heading.y, short_name(player.name, start - heading.x - 1), f"{ink}!")
        if floor.height:
            draw_floor(canvas, floor, cabinets, player, at, pulling)
        truth = player.true_means(at) if self.revealed else None
        scores = player.table_scores(at)  # no pick is marked, since ▶ here means the pull made
        draw_advisor_table(
            canvas, table, advice, pulling, truth, show_pick=False, own_scores=scores
        )
        if pulling is None:
            canvas.paragraph(words, "The end." if player.finished else "", "dim")
        elif player is not self.game.you:
            canvas.paragraph(words, why_pulled(player, at, advice))
        elif not self.grades:
            canvas.paragraph(words, f"You pulled {pulling + 1}.")
        else:
            marked = self.grades.grades[at] >= Grade.MEDIUM
            said = explain_pull(self.game, self.grades, at)
            if len(wrap(said, words.width)) > words.height:
                said = explain_pull(self.game, self.grades, at, briefly=True)
            canvas.paragraph(words, said, "gold!" if marked else "text")
