"""Where the panes go: all at once in a large window, and as tabs above the shell in a small one."""

from textual import events
from textual.app import ComposeResult
from textual.containers import Container
from textual.content import Content
from textual.screen import Screen
from textual.style import Style
from textual.widget import Widget
from textual.widgets import Static

from kubelings.cluster.backend import BackendName
from kubelings.course.workspace import Workspace
from kubelings.ui.tui import keys
from kubelings.ui.tui.text import MUTED
from kubelings.ui.tui.widgets.banner import Banner
from kubelings.ui.tui.widgets.cluster_map import ClusterPane
from kubelings.ui.tui.widgets.events import EventsPane
from kubelings.ui.tui.widgets.goals import GoalLine, GoalsPane
from kubelings.ui.tui.widgets.key_bar import KeyBar
from kubelings.ui.tui.widgets.lesson import CommandChosen, LessonPane
from kubelings.ui.tui.widgets.shell import ShellPane
from kubelings.ui.tui.widgets.terminal import Terminal
from kubelings.ui.tui.widgets.title_bar import TitleBar

_LARGE_WIDTH, _LARGE_HEIGHT = 120, 32
_HEIGHT_FOR_CARDS = 44
_TITLES = ("Lesson", "Goals", "Cluster", "Events")


class Desk(Screen[None], inherit_bindings=False):
    BINDINGS = keys.DESK
    AUTO_FOCUS = "#lesson"

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.backend = workspace.settings.backend
        is_simulated = self.backend is BackendName.EMBEDDED
        self.title_bar = TitleBar(nodes="simulated nodes" if is_simulated else "kind")
        self.lesson = LessonPane(id="lesson")
        self.goals = GoalsPane(id="goals")
        self.cluster = ClusterPane(id="cluster", caption="simulated" if is_simulated else "")
        self.happenings = EventsPane(id="events")
        self.shell = ShellPane(workspace, id="shell")
        self.goal_line = GoalLine()
        self.banner = Banner(id="banner")
        self.class_banner = Banner(id="class-banner")
        self._tabs = Static(id="tabs")
        self._panes: list[Widget] = [self.lesson, self.goals, self.cluster, self.happenings]
        for pane, title in zip(self._panes, _TITLES, strict=True):
            pane.border_title = title
        if is_simulated:
            self.cluster.border_title = "Cluster · real control plane, simulated nodes"
        self._tab: Widget = self.lesson
        self._is_zoomed = False

    def compose(self) -> ComposeResult:
        yield self.title_bar
        yield self._tabs
        with Container(id="desk"):
            yield self.lesson
            yield Container(self.goals, self.cluster, self.happenings, id="live")
        yield self.goal_line
        yield self.shell
        yield self.class_banner
        yield self.banner
        yield KeyBar()

    @property
    def is_small(self) -> bool:
        width, height = self.app.size
        return width < _LARGE_WIDTH or height < _LARGE_HEIGHT

    async def on_mount(self) -> None:
        self._tabs.auto_links = False
        self._arrange()

    def on_resize(self) -> None:
        self._arrange()

    def on_descendant_focus(self) -> None:
        if self.focused in self._panes:
            self._tab = self.focused
        self._arrange()

    def on_paste(self, paste: events.Paste) -> None:
        self.action_enter_shell()
        self.shell.paste(paste.text)

    def on_command_chosen(self, chosen: CommandChosen) -> None:
        self.action_enter_shell()
        self.shell.suggest(chosen.command)

    def on_shell_ended(self) -> None:
        if self.focused is self.shell:
            self.action_leave_shell()

    def on_text_selected(self) -> None:
        if text := self.get_selected_text():
            self.app.copy_to_clipboard(text)

    def bring_forward(self, pane: Widget) -> None:
        """Without taking the keyboard from the shell."""
        self._tab = pane
        self._focus(self.shell if self.focused is self.shell else pane)

    def close_shell(self) -> None:
        self.shell.close()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        match action:
            case "leave_shell":
                return isinstance(self.focused, Terminal)
            case "glance":
                return self.is_small and isinstance(self.focused, Terminal)
        return True

    def action_enter_shell(self) -> None:
        self._focus(self.shell)

    def action_type_k(self) -> None:
        self.action_enter_shell()
        self.shell.typed("k")

    def action_leave_shell(self) -> None:
        self._focus(self._tab)

    def action_look_at(self, index: int) -> None:
        self.bring_forward(self._panes[index])

    def action_turn(self, step: int) -> None:
        self.action_look_at((self._panes.index(self._tab) + step) % len(self._panes))

    def action_glance(self) -> None:
        self.action_turn(1)

    def action_zoom(self) -> None:
        self._is_zoomed = not self._is_zoomed
        self._arrange()

    def _focus(self, pane: Widget) -> None:
        pane.display = True
        self.set_focus(pane, scroll_visible=False)
        self._arrange()

    def _arrange(self) -> None:
        is_typing = self.focused is self.shell
        if self._is_zoomed:
            shown: list[Widget] = [self.shell if is_typing else self._tab, self.goal_line]
        elif self.is_small:
            shown = [self._tab, self.goal_line, self.shell]
        else:
            shown = [*self._panes, self.shell]
        for pane in (*self._panes, self.goal_line, self.shell):
            pane.display = pane in shown
        for container in map(self.query_one, ("#live", "#desk")):
            container.display = any(child.display for child in container.children)
        self.set_class(self.is_small or self._is_zoomed, "-stacked")
        self.set_class(self._is_zoomed, "-zoomed")
        self._tabs.display = self.has_class("-stacked") and self._tab in shown
        self._tabs.update(Content(" ").join(map(self._tab_label, self._panes)), layout=False)
        is_cramped = self.is_small or self.app.size.height < _HEIGHT_FOR_CARDS
        self.cluster.lay_out(as_rows=is_cramped and not self._is_zoomed)

    def _tab_label(self, pane: Widget) -> Content:
        index = self._panes.index(pane)
        look = "bold reverse $primary" if self.focused is pane else "bold underline $primary"
        label = Content.styled(
            f" {index + 1} {_TITLES[index]} ", look if pane is self._tab else MUTED
        )
        return label.stylize(Style.from_meta({"@click": f"screen.look_at({index})"}))
