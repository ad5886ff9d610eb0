"""Where the panes go: all at once in a large window, and as tabs above the shell in a small one."""

from textual.app import ComposeResult
from textual.containers import Container
from textual.content import Content
from textual.style import Style
from textual.widget import Widget
from textual.widgets import Static

from kubelings.course.workspace import Workspace
from kubelings.ui.tui.text import MUTED
from kubelings.ui.tui.widgets.cluster_map import ClusterPane
from kubelings.ui.tui.widgets.events import EventsPane
from kubelings.ui.tui.widgets.goals import GoalLine, GoalsPane
from kubelings.ui.tui.widgets.lesson import CommandChosen, LessonPane
from kubelings.ui.tui.widgets.shell import ShellPane

_LARGE_WIDTH, _LARGE_HEIGHT = 120, 32
_HEIGHT_FOR_CARDS = 44
_TITLES = ("Lesson", "Goals", "Cluster", "Events")


class PaneLayout(Container):
    """Holds the panes, and decides which are in sight and which has the keyboard."""

    def __init__(self, workspace: Workspace, *, is_simulated: bool) -> None:
        super().__init__()
        self.lesson = LessonPane(id="lesson")
        self.goals = GoalsPane(id="goals")
        self.cluster = ClusterPane(id="cluster", caption="simulated" if is_simulated else "")
        self.events = EventsPane(id="events")
        self.shell = ShellPane(workspace, id="shell")
        self.goal_line = GoalLine()
        self._tabs = Static(id="tabs")
        self._panes: list[Widget] = [self.lesson, self.goals, self.cluster, self.events]
        for pane, title in zip(self._panes, _TITLES, strict=True):
            pane.border_title = title
        if is_simulated:
            self.cluster.border_title = "Cluster · real control plane, simulated nodes"
        self._current: Widget = self.lesson
        self._is_zoomed = False

    def compose(self) -> ComposeResult:
        yield self._tabs
        with Container(id="upper-panes"):
            yield self.lesson
            yield Container(self.goals, self.cluster, self.events, id="status-panes")
        yield self.goal_line
        yield self.shell

    @property
    def _is_small(self) -> bool:
        width, height = self.app.size
        return width < _LARGE_WIDTH or height < _LARGE_HEIGHT

    @property
    def _is_typing(self) -> bool:
        return self.screen.focused is self.shell

    def on_mount(self) -> None:
        self._tabs.auto_links = False
        self._lay_out()

    def on_resize(self) -> None:
        self._lay_out()

    def on_descendant_focus(self) -> None:
        if self.screen.focused in self._panes:
            self._current = self.screen.focused
        self._lay_out()

    def on_command_chosen(self, chosen: CommandChosen) -> None:
        self.action_enter_shell()
        self.shell.suggest(chosen.command)

    def on_shell_ended(self) -> None:
        if self._is_typing:
            self.action_leave_shell()

    def bring_forward(self, pane: Widget) -> None:
        """Put a pane in sight, without taking the keyboard from the shell."""
        self._current = pane
        self._focus(self.shell if self._is_typing else pane)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        match action:
            case "leave_shell":
                return self._is_typing
            case "next_tab":
                return self._is_small and self._is_typing
        return True

    def action_enter_shell(self) -> None:
        self._focus(self.shell)

    def action_type_k(self) -> None:
        self.action_enter_shell()
        self.shell.typed("k")

    def action_leave_shell(self) -> None:
        self._focus(self._current)

    def action_show_pane(self, index: int) -> None:
        self.bring_forward(self._panes[index])

    def action_cycle(self, step: int) -> None:
        self.action_show_pane((self._panes.index(self._current) + step) % len(self._panes))

    def action_next_tab(self) -> None:
        self.action_cycle(1)

    def action_zoom(self) -> None:
        self._is_zoomed = not self._is_zoomed
        self._lay_out()

    def _focus(self, pane: Widget) -> None:
        pane.display = True
        self.screen.set_focus(pane, scroll_visible=False)
        self._lay_out()

    def _lay_out(self) -> None:
        if self._is_zoomed:
            shown: list[Widget] = [self.shell if self._is_typing else self._current, self.goal_line]
        elif self._is_small:
            shown = [self._current, self.goal_line, self.shell]
        else:
            shown = [*self._panes, self.shell]
        for pane in (*self._panes, self.goal_line, self.shell):
            pane.display = pane in shown
        for container in map(self.query_one, ("#status-panes", "#upper-panes")):
            container.display = any(child.display for child in container.children)
        self.set_class(self._is_small or self._is_zoomed, "-stacked")
        self.set_class(self._is_zoomed, "-zoomed")
        self._tabs.display = self.has_class("-stacked") and self._current in shown
        self._tabs.update(Content(" ").join(map(self._tab_label, self._panes)), layout=False)
        is_cramped = self._is_small or self.app.size.height < _HEIGHT_FOR_CARDS
        self.cluster.lay_out(as_rows=is_cramped and not self._is_zoomed)

    def _tab_label(self, pane: Widget) -> Content:
        index = self._panes.index(pane)
        emphasis = "reverse" if self.screen.focused is pane else "underline"
        style = f"bold {emphasis} $primary" if pane is self._current else MUTED
        label = Content.styled(f" {index + 1} {_TITLES[index]} ", style)
        return label.stylize(Style.from_meta({"@click": f"screen.panes('show_pane', {index})"}))
