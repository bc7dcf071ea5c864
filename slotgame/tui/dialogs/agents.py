"""Who is to play, or to race."""

from collections.abc import Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widgets import SelectionList

from slotgame.bandit.agents import AGENTS, Agent
from slotgame.errors import InputError
from slotgame.game.words import plain
from slotgame.tui.dialogs.dialog import Dialog


class _Ticks(SelectionList[str]):
    """Ticked and unticked differ in shape, which they do not in Textual's own list."""

    def on_selection_list_selected_changed(self) -> None:
        for index in range(self.option_count):
            option = self.get_option_at_index(index)
            tick = "✓" if option.value in self.selected else " "
            self.replace_option_prompt_at_index(index, Content(tick + str(option.prompt)[1:]))


class ChooseAgents(Dialog[list[Agent]]):
    heading = "Agents: one to follow, or several to race"
    hint = "space: tick   enter: start   esc: cancel"
    BINDINGS: ClassVar = [Binding("enter", "submit", priority=True)]

    def __init__(self, extra: Sequence[Agent], chosen: Sequence[str], most: int) -> None:
        super().__init__()
        self._agents = AGENTS | {agent.name: agent for agent in extra}
        self._chosen, self._most = chosen, most

    def fields(self) -> ComposeResult:
        options = []
        for name, agent in self._agents.items():
            ticked = name in self._chosen
            prompt = plain(f"{'✓' if ticked else ' '} {name:15} {agent.blurb}")
            options.append((Content(prompt), name, ticked))
        yield _Ticks(*options, compact=True)

    def answer(self) -> list[Agent]:
        ticked = self.query_one(_Ticks).selected
        if not 1 <= len(ticked) <= self._most:
            raise InputError(f"tick from 1 to {self._most} agents, not {len(ticked)}")
        return [agent for name, agent in self._agents.items() if name in ticked]
