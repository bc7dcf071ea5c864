"""Chapter 8: the whole table, a game against UCB, and what to play next."""

from slotgame.bandit.deal import Deal, random_seed
from slotgame.bandit.halls.classic import CLASSIC
from slotgame.features.tour.rules.scenes import EXAMPLE, EXAMPLE_PULLS, played_by
from slotgame.features.tour.rules.trials import MACHINES, SHORT_GAME
from slotgame.features.tour.screen.controls import Control, Guess, Options, Outcome
from slotgame.features.tour.screen.pictures import above, cabinets, means_of, table
from slotgame.features.tour.screen.step import Chapter, Stage, Step
from slotgame.game.game import Game
from slotgame.text.formatting import count

_EVERY_COLUMN = ("pulls", "mean", "ucb", "interval", "bars", "kl_bound", "p_best")
_NEXT_GAMES = {"match": "a match", "puzzles": "puzzles", "go": "Go"}  # by their offers
_ABOUT_GO = "UCB can play the board game Go too: it tries moves as it does machines."


class Rival(Chapter):
    def __init__(self, stage: Stage) -> None:
        self.example = played_by("ucb", EXAMPLE, EXAMPLE_PULLS)
        self.advice = self.example.advice(EXAMPLE_PULLS)
        self.pick = Guess.of_machine(EXAMPLE.machines, right=self.advice.pick)
        self.game = Game.new(Deal(CLASSIC, MACHINES, SHORT_GAME, random_seed()))
        self.game.finish_rival()  # so the game can be left and taken up at any moment
        self.invitation = Options({"play UCB": self.game, "not now": "next"})
        next_games: dict[str, Outcome] = {"a quick game": "app.quick_game"}
        for offer, name in _NEXT_GAMES.items():
            if offer in stage.offers:
                next_games[name] = f"app.ask('{offer}')"
        self.next_games = Options(next_games)

    def _example(self, show_pick: bool) -> Step:
        figures = table(lambda: self.advice, _EVERY_COLUMN, show_pick)
        picture = above(cabinets(self.example, EXAMPLE_PULLS), figures, rows=EXAMPLE.machines + 1)
        if not show_pick:
            says = [
                "Before a pull, the `advisor` speaks only for UCB. This is its table.",
                f"A * is a KL bound above 1/n (n = {EXAMPLE_PULLS} pulls): "
                "worth a try in a long game.",
                "Which machine will UCB pull next?",
            ]
            notes = ["ucb = mean + bonus", "it is not the top of the 95% interval"]
            return Step(says, picture, self.pick, formula=notes)
        says = [
            f"Machine {self.advice.pick + 1} trails, but it is so little tried "
            "that its ucb is the highest.",
            "After a pull that mattered, a `coach` gives its cost against perfect play.",
            "Advisor and coach can differ because UCB doesn't know when the game ends.",
        ]
        notes = [
            f"Your turn: {SHORT_GAME} pulls against UCB, with the same luck",
            "UCB begins by trying every machine once",
            "explore: test a machine   exploit: pull the leader",
        ]
        control = Control() if self.game.over else self.invitation
        return Step(says, picture, control, self.pick, notes)

    def _result(self) -> str:
        if not self.game.over:
            return "That is the whole idea: doubt a little, and less as the evidence grows."
        lead = count(abs(self.game.margin), "coin")
        if self.game.margin > 0:
            return f"You `beat UCB` by {lead}, though one short game is partly luck."
        if self.game.margin < 0:
            return f"UCB won by {lead}, though one short game is partly luck."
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
                    *([_ABOUT_GO] if _NEXT_GAMES["go"] in self.next_games.options else []),
                    "That is the end of the tour: what will you play next?",
                ],
                above(cabinets(game, game.made, turned=True), means, rows=game.deal.machines),
                self.next_games,
            ),
        ]
