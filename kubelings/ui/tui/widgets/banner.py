"""A line across the window for what must not be missed. A click on it presses its key."""

from textual.content import Content
from textual.widgets import Static

from kubelings.ui.tui.text import plain


class Banner(Static):
    ALLOW_SELECT = False
    _key = ""

    def show(self, headline: str, words: str = "", key: str = "", offer: str = "") -> None:
        self._key = key
        parts = [plain(headline, "bold"), plain(" ".join(words.split()))]
        if key:
            parts.append(Content.assemble("Press ", (f" {key} ", "bold reverse"), f" {offer}."))
        self.update(Content(" ").join(part for part in parts if part))
        self.display = True

    def hide(self) -> None:
        self.display = False

    def on_click(self) -> None:
        if self._key:
            self.screen.set_focus(None)  # Or the shell would be given the key.
            self.app.simulate_key(self._key)
