"""You and an agent, side by side on the same machines."""

from __future__ import annotations

from typing import ClassVar

from slotgame.game.game import Game
from slotgame.game.grades import Grade, Grades, grade
from slotgame.game.pull_log import AgentLog, PullLog
from slotgame.render.canvas import Box, Canvas, clip
from slotgame.text.agent_reasons import why_pulled
from slotgame.text.formatting import count, in_all
from slotgame.text.grades import explain
from slotgame.tui.background import off_thread
from slotgame.tui.page import BACK, HELP, QUIT, THEME, key
from slotgame.tui.parts.advisor_table import draw_advisor_table
from slotgame.tui.parts.floor import draw_floor, fit
from slotgame.tui.parts.marquee import draw_title
from slotgame.tui.parts.plots import draw_regret
from slotgame.tui.parts.timeline import draw_timeline
from slotgame.tui.playback import PlaybackScreen

_TIMELINE = 4  # rows
_CHART = 6  # rows, at the least


class ReplayScreen(PlaybackScreen):
    BINDINGS: ClassVar = [
        *PlaybackScreen.CONTROLS[:2],
        key("right_square_bracket", "worst(1)", "worst pulls", "your worst pulls, in turn", "[]"),
        key("left_square_bracket", "worst(-1)"),
        key("r", "next_rival", "rival", "another rival"),
        *PlaybackScreen.CONTROLS[2:],
        key("s", "reveal", tip="show the true settings"),
        key("v", "review", "review", "the review, to share or hand in"),
        BACK,
        THEME,
        HELP,
        QUIT,
    ]
    guide = (
        "You and the agent play the same machines, and the j-th pull of a machine pays you both "
        "the same. Each side shows what its advisor knew just then, and what was pulled next.\n"
        "Your pulls are graded on what you knew then, never on how they turned out: · is good, "
        "? a slip and X a blunder. u would have had a mark, but was UCB's own choice.\n"
        "The timeline has a column a pull, with 0 for machine 10 and a to j for 11 to 20. Click "
        "it, or drag along the bar beneath it."
    )

    def __init__(self, game: Game, rival: PullLog | None = None) -> None:
        super().__init__([game.you, rival or game.rival], speed=4, playing=False)
        self.game, self.lookahead = game, game.deal.pulls
        self.grades: Grades | None = None
        self.revealed = False
        self._rivals = {player.name: player for player in (game.rival, self.players[1])}

    def on_mount(self) -> None:
        self._grading = self.run_worker(self._grade())

    async def _grade(self) -> None:
        self.grades = await off_thread(lambda: grade(self.game.you, self.game.advisor))
        self.redraw()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "review":  # unless it is where this replay was opened from
            in_hand = self.arcade.file is not None and self.arcade.file.game is self.game
            return self.game.rival.finished and not in_hand
        return super().check_action(action, parameters)

    def action_worst(self, direction: int) -> None:
        self.run_worker(self._visit_worst(direction))

    async def _visit_worst(self, direction: int) -> None:
        await self._grading.wait()
        if self.grades and self.grades.worst:
            worst = self.grades.worst[::direction]
            self.action_seek(next((at for at in worst if (at - self.at) * direction > 0), worst[0]))
        else:
            self.tell("Not one slip: every pull was sound on what you knew.")

    def action_next_rival(self) -> None:
        agents = self.game.agents()
        names = [*agents, *(name for name in self._rivals if name not in agents)]
        name = names[(names.index(self.players[1].name) + 1) % len(names)]
        if name not in self._rivals:
            self._rivals[name] = AgentLog(self.game.deal, agents[name])
        self.cast([self.game.you, self._rivals[name]], self.at)

    def action_reveal(self) -> None:
        self.revealed = not self.revealed
        self.redraw()

    def action_review(self) -> None:
        from slotgame.tui.screens.result import ResultScreen

        self.app.push_screen(ResultScreen(self.game))

    def draw(self, canvas: Canvas, box: Box) -> None:
        deal, (you, rival) = self.game.deal, self.players
        box = draw_title(canvas, box, "REPLAY", f"{deal.hall.name}   {self.status}").inset(1)
        words = 3 if box.width >= 110 else 4
        spare = box.height - 1 - (deal.machines + 1) - words - _TIMELINE
        layout = fit(deal, box.halves()[0].width, spare - _CHART - 4)
        cabinets = layout.height * (layout.height <= spare - _CHART - 2)
        rows = min(deal.machines + 1, max(box.height - 1 - words - _TIMELINE - 5, 4))
        for side, player, ink in zip(box.halves(), self.players, ("gold", "rival"), strict=True):
            at = min(self.at, player.made)
            advice = player.advice(at, self.game.variance)
            pulling = int(player.machines[at]) if at < player.made else None
            score = (
                f"{count(player.coins(at), 'coin')}, {in_all(deal.hall, player.regret(at))} missed"
            )
            start = canvas.right(side.right, side.y, score, ink)
            canvas.text(side.x, side.y, clip(player.name, start - side.x - 1), f"{ink}!")
            if cabinets:
                draw_floor(canvas, side.below(1), layout, player, at, pulling)
            truth = player.settings if self.revealed else None
            rest = draw_advisor_table(
                canvas, side.below(1 + cabinets).top(rows), advice, pulling, truth
            )
            said = side.below(rest.y - side.y).top(words)
            if pulling is None:
                canvas.paragraph(said, "The end." if player.finished else "", "dim")
            elif player is not you:
                canvas.paragraph(said, why_pulled(player, at, advice))
            elif self.grades:
                marked = self.grades.grades[at] >= Grade.SLIP
                canvas.paragraph(
                    said, explain(self.grades, at, advice), "bad!" if marked else "text"
                )
        box = box.below(1 + cabinets + rows + words)
        box = draw_timeline(canvas, box, [(you, "gold"), (rival, "rival")], self.at, self.grades)
        inked = [(rival, "rival"), (you, "gold")]
        draw_regret(canvas, box.below(box.height > 9), inked, self.at, ahead=True)
