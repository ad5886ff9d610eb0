"""The footer. When the window is narrow it drops the rarer keys, and never the ways out."""

from textual.binding import ActiveBinding
from textual.content import Content
from textual.style import Style
from textual.widget import Widget

from kubelings.ui.tui.text import MUTED

_ALWAYS_SHOWN = ("help", "app.quit", "quit")


class KeyBar(Widget):
    ALLOW_SELECT = False

    def on_mount(self) -> None:
        self.auto_links = False
        self.screen.bindings_updated_signal.subscribe(self, lambda _: self.refresh())

    def render(self) -> Content:
        bindings = self.screen.active_bindings.values()
        active = sorted(bindings, key=lambda each: each.node is not self.screen)
        shown: dict[str, ActiveBinding] = {}
        for each in active:
            if each.binding.show:
                shown.setdefault(each.binding.description, each)
        kept = [self._label(b) for b in shown.values() if b.binding.action in _ALWAYS_SHOWN]
        rest = [self._label(b) for b in shown.values() if b.binding.action not in _ALWAYS_SHOWN]
        while rest and sum(label.cell_length for label in rest + kept) > self.size.width:
            rest.pop()
        gap = self.size.width - sum(label.cell_length for label in rest + kept)
        return Content.assemble(*rest, " " * gap, *kept)

    def action_press(self, key: str) -> None:
        self.app.simulate_key(key)

    def _label(self, active: ActiveBinding) -> Content:
        binding = active.binding
        key = (self.app.get_key_display(binding), "bold $primary")
        label = Content.assemble(" ", key, (f" {binding.description} ", MUTED))
        return label.stylize(Style.from_meta({"@click": f"press({binding.key!r})"}))
