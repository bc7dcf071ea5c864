"""Chapter 8: the whole table, a game against UCB, and what to play next."""

from slotgame.bandit.deal import Deal, random_seed
from slotgame.bandit.halls.classic import CLASSIC
from slotgame.features.tour.rules.scenes import EXAMPLE, EXAMPLE_PULLS, played_by
from slotgame.features.tour.rules.trials import MACHINES, SHORT_GAME
from slotgame.features.tour.screen.controls import Control, Guess, Options
from slotgame.features.tour.screen.pictures import above, cabinets, means_of, table
from slotgame.features.tour.screen.step import Chapter, Step
from slotgame.game.game import Game
from slotgame.text.formatting import count
from slotgame.ui.animation import Animation

_EVERY_COLUMN = ("pulls", "mean", "ucb", "interval", "bars", "kl_bound", "p_best")


class Rival(Chapter):
    def __init__(self, animation: Animation) -> None:
        self.example = played_by("ucb", EXAMPLE, EXAMPLE_PULLS)
        self.advice = self.example.advice(EXAMPLE_PULLS)
        self.pick = Guess.of_machine(EXAMPLE.machines, right=self.advice.pick)
        self.game = Game.new(Deal(CLASSIC, MACHINES, SHORT_GAME, random_seed()))
        self.game.finish_rival()  # so the game can be left and taken up at any moment
        self.invitation = Options({"play UCB": self.game, "not now": "next"})
        self.next_games = Options(
            {
                "a match": "app.ask('match')",
                "puzzles": "app.ask('puzzles')",
                "a quick game": "app.quick_game",
                "Go": "app.ask('go')",
            }
        )

    def _example(self, show_pick: bool) -> Step:
        figures = table(lambda: self.advice, _EVERY_COLUMN, show_pick)
        picture = above(cabinets(self.example, EXAMPLE_PULLS), figures, rows=EXAMPLE.machines + 1)
        if not show_pick:
            says = [
                "This is the game's `advisor`, and you have now met every column of it.",
                f"A * is a KL bound above 1/n (n = {EXAMPLE_PULLS} pulls): "
                "worth a try in a long game.",
                "Which machine will UCB pull next?",
            ]
            notes = ["ucb = mean + bonus", "it is UCB's own score, not the top of the 95% interval"]
            return Step(says, picture, self.pick, formula=notes)
        says = [
            f"Machine {self.advice.pick + 1} trails, but it is so little tried "
            "that its ucb is the highest.",
            f"Your turn: {SHORT_GAME} pulls on new machines, which UCB plays with the same luck.",
            "You know one thing that it doesn't: when the game ends.",
        ]
        notes = [
            "UCB begins by trying every machine once",
            "until then, the table's ucb and leader mean little",
            "explore: test a machine   exploit: pull the best mean",
        ]
        control = Control() if self.game.over else self.invitation
        return Step(says, picture, control, self.pick, notes)

    def _result(self) -> str:
        if not self.game.over:
            return "That is the whole idea: doubt a little, and less as the evidence grows."
        margin = count(abs(self.game.margin), "coin")
        if self.game.margin > 0:
            return f"You `beat UCB` by {margin}, though one short game is partly luck."
        if self.game.margin < 0:
            return f"UCB won by {margin}, though one short game is partly luck."
        return "You drew with UCB, coin for coin."

    def steps(self) -> list[Step]:
        game = self.game.you if self.game.over else self.example
        means = means_of(game, game.made)
        return [
            self._example(show_pick=False),
            self._example(show_pick=True),
            Step(
                [
                    self._result(),
                    "A * is for the long run: the advice goes by the ucb alone.",
                    "That is the end of the tour: what will you play next?",
                ],
                above(cabinets(game, game.made, turned=True), means, rows=game.deal.machines),
                self.next_games,
                formula=[
                    "In the board game Go, UCB tries moves as it does machines",
                    "and so finds the good ones: see for yourself",
                ],
            ),
        ]
