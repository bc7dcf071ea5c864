"""The deal, the rival and the advisor."""

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import Button, Input, Label, Select

from slotgame.bandit.agents import AGENTS, advisor_agent
from slotgame.bandit.deal import PLAY, read_deal
from slotgame.bandit.halls import HALLS
from slotgame.errors import InputError
from slotgame.game.codes import Challenge, daily, read_code
from slotgame.game.session import Game
from slotgame.game.words import plain
from slotgame.tui.dialogs.dialog import Dialog


class NewGame(Dialog[Game]):
    heading = "New game"
    hint = "tab: next   enter: deal   esc: cancel"
    AUTO_FOCUS = "#machines"

    def __init__(self, last: Game) -> None:
        super().__init__()
        self._last, self._hall = last, last.deal.hall
        self._rival = last.rival.agent or last.advisor
        self._rivals = {**AGENTS, self._rival.name: self._rival}
        self._daily = False

    def fields(self) -> ComposeResult:
        def choice(name: str, options: dict[str, str], value: str) -> ComposeResult:
            prompts = [(Content(plain(f"{key}: {text}")), key) for key, text in options.items()]
            select = Select(prompts, value=value, allow_blank=False, compact=True, id=name)
            yield Horizontal(Label(name), select)

        def box(name: str, value: object = "", placeholder: str = "") -> ComposeResult:
            yield Label(name)
            yield Input(str(value), placeholder, compact=True, id=name)

        last = self._last
        yield from choice(
            "hall", {name: hall.blurb for name, hall in HALLS.items()}, self._hall.name
        )
        yield Horizontal(
            *box("machines", last.deal.machines),
            *box("pulls", last.deal.pulls),
            *box("seed", placeholder="random"),
        )
        yield from choice("rival", {n: a.blurb for n, a in self._rivals.items()}, self._rival.name)
        advisor = {"on": "show its figures and its pick", "off": "play unaided"}
        yield from choice("advisor", advisor, "on" if last.advisor_shown else "off")
        yield Horizontal(
            *box("code", placeholder="a challenge code sets the hall, its size and the seed")
        )
        yield Horizontal(
            Label(""),
            Button("Deal", "primary", compact=True, id="deal"),
            Button("Today's daily hall", compact=True, id="daily"),
        )

    def _typed(self, name: str) -> str | None:
        return self.query_one(f"#{name}", Input).value.strip() or None

    def _chosen(self, name: str) -> str:
        return str(self.query_one(f"#{name}", Select).value)

    def on_select_changed(self) -> None:
        """Another hall brings its usual size, and its usual rival if the last one was usual."""
        before, self._hall = self._hall, HALLS[self._chosen("hall")]
        if self._hall is not before:
            self.query_one("#machines", Input).value = str(self._hall.machines)
            self.query_one("#pulls", Input).value = str(self._hall.pulls)
            if self._chosen("rival") == before.advised_by:
                self.query_one("#rival", Select).value = self._hall.advised_by

    def on_button_pressed(self, event: Button.Pressed) -> None:
        self._daily = event.button.id == "daily"
        self.action_submit()

    def _challenge(self) -> Challenge:
        code, seed = self._typed("code"), self._typed("seed")
        if self._daily:
            return daily()
        if code and seed:
            raise InputError("a code has its own seed: give one or the other")
        if code:
            return read_code(code)
        size = (self._typed("machines"), self._typed("pulls"))
        return Challenge(read_deal(PLAY, self._hall.name, *size, seed))

    def answer(self) -> Game:
        deal, allowed = self._challenge()
        rival = self._rivals[self._chosen("rival")]
        if rival.name == self._hall.advised_by:
            rival = advisor_agent(deal.hall)
        return Game.new(deal, rival, self._last.variance, allowed, self._chosen("advisor") == "on")
