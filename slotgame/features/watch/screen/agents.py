"""Who is to play, or to race."""

from collections.abc import Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widgets import Button, OptionList

from slotgame.bandit.agents import AGENTS, Agent
from slotgame.errors import InputError
from slotgame.text.formatting import plain
from slotgame.ui.dialog import Dialog


class ChooseAgents(Dialog[list[Agent]]):
    """Textual's own list of ticks shows them by colour alone, so this draws its own."""

    heading = "Agents: one to follow, or several to race"
    hint = "space: tick   enter: start   esc: cancel"
    BINDINGS: ClassVar = [Binding("enter", "submit", priority=True), Binding("space", "tick")]

    def __init__(self, extra: Sequence[Agent], chosen: Sequence[str], most: int) -> None:
        super().__init__()
        self._agents = [*(AGENTS | {agent.name: agent for agent in extra}).values()]
        self._ticked, self._most = set(chosen), most

    def _prompt(self, agent: Agent) -> Content:
        tick = "✓" if agent.name in self._ticked else " "
        return Content(plain(f"[{tick}] {agent.name:15} {agent.blurb}"))

    def fields(self) -> ComposeResult:
        yield OptionList(*map(self._prompt, self._agents), compact=True)
        yield Button("Start", "primary", compact=True)

    def action_tick(self) -> None:
        self.query_one(OptionList).action_select()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        agent = self._agents[event.option_index]
        self._ticked ^= {agent.name}
        event.option_list.replace_option_prompt_at_index(event.option_index, self._prompt(agent))

    def on_button_pressed(self) -> None:
        self.action_submit()

    def answer(self) -> list[Agent]:
        if not 1 <= len(self._ticked) <= self._most:
            raise InputError(f"tick from 1 to {self._most} agents, not {len(self._ticked)}")
        return [agent for agent in self._agents if agent.name in self._ticked]
