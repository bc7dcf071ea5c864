"""The dialog for a custom game: the deal, the rival and the advisor."""

from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.content import Content
from textual.message import Message
from textual.reactive import reactive
from textual.widget import Widget
from textual.widgets import Button, Input, Label

from slotgame.bandit.agents import AGENTS, advisor_agent
from slotgame.bandit.deal import PLAY
from slotgame.bandit.halls import HALLS
from slotgame.errors import InputError
from slotgame.game.codes import Challenge, read_code
from slotgame.game.game import Game
from slotgame.text.deals import read_deal
from slotgame.text.formatting import plain
from slotgame.ui.dialog import Dialog


class NewGame(Dialog[Game]):
    heading = "Custom game"
    hint = "↑↓: field   ←→: choose   enter: deal   esc: cancel"
    BINDINGS: ClassVar = [
        Binding("down", "app.focus_next"),
        Binding("up", "app.focus_previous"),
        Binding("enter", "submit"),
    ]

    def __init__(self, last: Game) -> None:
        super().__init__()
        self._last, self._hall = last, last.deal.hall
        self._rival = last.rival.agent or last.advisor
        self._rivals = {**AGENTS, self._rival.name: self._rival}

    def fields(self) -> ComposeResult:
        def choice(name: str, options: dict[str, str], value: str) -> Horizontal:
            return Horizontal(Label(name), Choice(name, options, value))

        def box(name: str, value: object = "", placeholder: str = "") -> ComposeResult:
            yield Label(name)
            yield Input(str(value), placeholder, compact=True, id=name)

        last = self._last
        halls = {name: hall.display.blurb for name, hall in HALLS.items()}
        yield choice("hall", halls, self._hall.name)
        yield Horizontal(
            *box("machines", last.deal.machines),
            *box("pulls", last.deal.pulls),
            *box("seed", placeholder="random"),
        )
        yield choice("rival", {n: a.blurb for n, a in self._rivals.items()}, self._rival.name)
        advisor = {"on": "show its figures and its pick", "off": "play unaided"}
        yield choice("advisor", advisor, "on" if last.advisor_shown else "off")
        yield Horizontal(
            *box("code", placeholder="a challenge code sets the hall, its size and the seed")
        )
        yield Horizontal(Label(""), Button("Deal", "primary", compact=True))

    def _typed(self, name: str) -> str | None:
        return self.query_one(f"#{name}", Input).value.strip() or None

    def _chosen(self, name: str) -> str:
        return self.query_one(f"#{name}", Choice).value

    def on_choice_changed(self) -> None:
        """Another hall brings its usual size, and its usual rival if the last one was usual."""
        before, self._hall = self._hall, HALLS[self._chosen("hall")]
        if self._hall is not before:
            self.query_one("#machines", Input).value = str(self._hall.machines)
            self.query_one("#pulls", Input).value = str(self._hall.pulls)
            if self._chosen("rival") == before.advised_by:
                self.query_one("#rival", Choice).value = self._hall.advised_by

    def on_button_pressed(self) -> None:
        self.action_submit()

    def _challenge(self) -> Challenge:
        code, seed = self._typed("code"), self._typed("seed")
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


class Choice(Widget, can_focus=True):
    """One of a few options. It opens in a fraction of the time of Textual's Select."""

    DEFAULT_CSS = """
    Choice { width: 1fr; height: 1; background: $surface; text-wrap: nowrap; }
    Choice:focus { background: $primary; color: $background; text-style: bold; }
    """
    BINDINGS: ClassVar = [Binding("left,h", "step(-1)"), Binding("right,l,space", "step(1)")]
    value = reactive("")

    class Changed(Message):
        pass

    def __init__(self, name: str, blurbs: dict[str, str], value: str) -> None:
        super().__init__(id=name)
        self._blurbs, self.value = blurbs, value

    def render(self) -> Content:
        text = Content(plain(f"‹ {self.value}: {self._blurbs[self.value]}"))
        return text.truncate(self.size.width - 1, ellipsis=True, pad=True) + "›"

    def action_step(self, by: int) -> None:
        names = list(self._blurbs)
        self.value = names[(names.index(self.value) + by) % len(names)]
        self.post_message(self.Changed())

    def on_click(self, event: events.Click) -> None:
        self.action_step(-1 if event.x < 2 else 1)
