"""Small windows over a page, made of Textual's own widgets."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Static

from slotgame.errors import InputError
from slotgame.text.formatting import plain
from slotgame.ui.keys import QUIT


class Dialog[T](ModalScreen[T]):
    BINDINGS: ClassVar = [Binding("escape", "dismiss")]
    DEFAULT_CSS = """
    Dialog { align: center middle; }
    Dialog #frame {
        width: 72; max-width: 100%; height: auto; max-height: 100%; padding: 1 2 0 2;
        background: $panel; border: round $primary;
        border-title-style: bold; border-subtitle-color: $foreground;
    }
    Dialog #problem { color: $text-error; text-style: bold; }
    Dialog Horizontal { height: 1; margin-bottom: 1; }
    Dialog Label { width: 10; padding-right: 1; text-align: right; }
    Dialog Input { width: 1fr; }
    Dialog Button { margin-left: 2; }
    Dialog OptionList { margin-bottom: 1; }
    """
    heading = ""
    hint = ""

    def fields(self) -> ComposeResult:
        raise NotImplementedError

    def answer(self) -> T:
        """Read the fields, and return what the dialog is for. Raises InputError."""
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        with VerticalScroll(id="frame", can_focus=False) as frame:
            frame.border_title, frame.border_subtitle = self.heading, self.hint
            yield from self.fields()
            yield Static(id="problem", markup=False)

    def action_submit(self) -> None:
        try:
            answer = self.answer()
        except InputError as error:
            self.query_one("#problem", Static).update(plain(str(error)))
        else:
            if self.is_active:
                self.dismiss(answer)

    def on_input_submitted(self) -> None:
        self.action_submit()


class Share(Dialog[None]):
    heading = "Copied, if your terminal allows it"
    hint = "or select with shift and the mouse   esc: close"
    BINDINGS: ClassVar = [
        Binding("enter", "dismiss"),
        Binding("ctrl+c", "copy"),
        QUIT,
    ]

    def __init__(self, lines: list[str]) -> None:
        super().__init__()
        self._text = "\n".join(map(plain, lines))

    def fields(self) -> ComposeResult:
        yield Static(self._text, markup=False)

    def on_mount(self) -> None:
        self.action_copy()

    def action_copy(self) -> None:
        self.app.copy_to_clipboard(self.get_selected_text() or self._text)
