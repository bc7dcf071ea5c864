"""After a pull that mattered, the coach gives its cost and the reason. A stay counts as a whole."""

from functools import partial

from slotgame.bandit.prices import Prices, price_moments
from slotgame.game.game import Game
from slotgame.game.position import Grade, Position, grades_of
from slotgame.text.formatting import count
from slotgame.text.prices import about, price_figure, why_better
from slotgame.text.reasons import HOW_TO_BEAT_UCB
from slotgame.ui.jobs import SLICE, once
from slotgame.ui.page import Page


def comment(game: Game, pulls: range, prices: Prices) -> list[str]:
    """Return the coach's line on some pulls of one machine, and any note on it, or else nothing."""
    hall, machines = game.deal.hall, game.you.machines[pulls.start : pulls.stop]
    costs, machine = prices.cost_of(machines), int(machines[0])
    worst, total = int(costs.argmax()), float(costs.sum())
    position = Position.among(game.you, pulls[worst], prices, worst)
    if position.grade(machine) is Grade.GOOD or grades_of(hall, total) < Grade.MEDIUM:
        return []  # a small slip waits for the review
    what = "that" if len(pulls) == 1 else f"those {count(len(pulls), hall.display.pull_word)}"
    cost = about(price_figure(hall, total), prices.approximate)
    why = why_better(position, position.best, machine, briefly=True)
    line = f"Coach: {what} cost {cost} coins. {why}"
    followed_ucb = hall.advised_by == "ucb" and game.took_advice(pulls[worst])
    return [line, HOW_TO_BEAT_UCB] if followed_ucb else [line]


class Coach:
    """Prices pulls in the background, one request at a time, so that quick pulls start no pile."""

    def __init__(self, page: Page, game: Game) -> None:
        self._page, self._game = page, game
        self._wanted = self._judged = range(0)
        self._said: list[str] = []
        self.working = False

    def says(self, at: int) -> list[str]:
        """Return the comment on the pulls that led to this moment, if it has come."""
        return self._said if self._judged.stop == at else []

    def judge(self, pulls: range) -> None:
        game = self._game
        if not (game.deal.hall.has_prices and game.advisor_in_view and game.advised[pulls.start]):
            return
        self._wanted = pulls
        if not self.working:
            self.working = True
            self._page.set_timer(SLICE, self._start)  # once the pull's own frame has been sent

    def _start(self) -> None:
        game, pulls = self._game, self._wanted
        price = partial(price_moments, game.deal.hall, [game.you.as_seen()])
        steps = once(partial(price, slice(pulls.start, pulls.stop)))
        self._page.start_job(steps, partial(self._receive, pulls))

    def _receive(self, pulls: range, prices: Prices) -> None:
        self.working = False
        if pulls != self._wanted:
            self.judge(self._wanted)
            return
        self._judged, self._said = pulls, comment(self._game, pulls, prices)
        if self._said:
            self._page.redraw()
