"""Small questions, asked over the screen."""

from textual.app import ComposeResult
from textual.containers import HorizontalGroup, VerticalGroup
from textual.screen import ModalScreen
from textual.widgets import Button, Input, Static

from kubelings.ui.tui import keys
from kubelings.ui.tui.text import MUTED, plain


class ConfirmDialog(ModalScreen[bool]):
    BINDINGS = keys.CONFIRM
    AUTO_FOCUS = ""

    def __init__(self, question: str, consequence: str) -> None:
        super().__init__()
        self._question, self._consequence = question, consequence

    def compose(self) -> ComposeResult:
        with VerticalGroup(classes="dialog") as dialog:
            dialog.border_title = plain(self._question)
            yield Static(plain(self._consequence))
            with HorizontalGroup():
                yield Button("y  Yes", id="yes", compact=True)
                yield Button("n  No", id="no", compact=True)

    def on_button_pressed(self, pressed: Button.Pressed) -> None:
        self.dismiss(pressed.button.id == "yes")


class RaiseHandDialog(ModalScreen[str]):
    """Asks for a note to the instructor. Its result is None if it is cancelled."""

    BINDINGS = keys.NOTE

    def compose(self) -> ComposeResult:
        with VerticalGroup(classes="dialog") as dialog:
            dialog.border_title = "Raise your hand"
            yield Input(placeholder="What are you stuck on? (optional)", compact=True)
            yield Static(plain("\nEnter raises it. Escape does not.", MUTED))

    def on_input_submitted(self, submitted: Input.Submitted) -> None:
        self.dismiss(submitted.value.strip())
