"""The main screen: what each key does."""

from dataclasses import replace

from textual import work

from kubelings.course.exercise import Exercise
from kubelings.engine.environment import learner_environment
from kubelings.engine.shell import shell_launch
from kubelings.errors import KubelingsError
from kubelings.modes.events import Changed, Command
from kubelings.ui.tui import keys, outside
from kubelings.ui.tui.screens.dialogs import Confirm
from kubelings.ui.tui.screens.finish import FinishScreen
from kubelings.ui.tui.screens.help import HelpScreen
from kubelings.ui.tui.screens.in_class import ClassDesk
from kubelings.ui.tui.screens.progress import ProgressScreen
from kubelings.ui.tui.screens.why import WhyScreen
from kubelings.ui.tui.widgets.cluster_map import PodChosen


class ExerciseScreen(ClassDesk, inherit_bindings=False):
    BINDINGS = keys.EXERCISE + keys.DESK

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        match action:
            case "next":
                return self.is_done
            case "repair":
                return self.is_in_trouble
            case "why":
                return bool(self.cluster.picture.pending)
            case "edit":
                return bool(self.exercise.files)
        return super().check_action(action, parameters)

    def action_next(self) -> None:
        self.feed.send(Command.NEXT)

    def action_not_yet(self) -> None:
        self.tell("Not solved yet. To skip ahead, press l and choose another.")

    def action_check(self) -> None:
        self.feed.send(Command.CHECK)
        self.bring_forward(self.goals)

    def action_repair(self) -> None:
        self.feed.send(Command.REPAIR)

    def action_hint(self) -> None:
        self.feed.send(Command.HINT)

    @work(group="study")
    async def action_solution(self) -> None:
        asking = Confirm("Show the solution?", "Your files stay as they are.")
        if await self.app.push_screen_wait(asking):
            self.feed.send(Command.SOLUTION)

    @work(group="study")
    async def action_reset(self) -> None:
        what = "The scene is set again and your files are restored. Your edits are backed up."
        if await self.app.push_screen_wait(Confirm("Reset this exercise?", what)):
            self.feed.send(Command.RESET)

    @work(group="study")
    async def action_list(self) -> None:
        if tally := await self.read_tally():
            listing = ProgressScreen(replace(tally, current=self.exercise.id))
            self.app.push_screen(listing, self._open_chosen)

    @work(group="study")
    async def on_course_finished(self) -> None:
        if tally := await self.read_tally():
            wants_the_list = await self.app.push_screen_wait(FinishScreen(tally))
            if wants_the_list:
                self.action_list()

    def action_help(self) -> None:
        self.app.push_screen(HelpScreen(self.workspace, is_in_class=bool(self.feed.link)))

    def action_why(self) -> None:
        if pods := [(pod.namespace, pod.name) for pod in self.cluster.picture.pending]:
            self.app.push_screen(WhyScreen(self.feed, pods))

    def on_pod_chosen(self, chosen: PodChosen) -> None:
        self.app.push_screen(WhyScreen(self.feed, [chosen.pod]))

    def action_edit(self) -> None:
        try:
            command = outside.editor_command(list(self.exercise.files))
            self.workspace.copy_exercise_files([self.exercise])
            folder = self.workspace.folder_of(self.exercise)
            outside.hand_over(self.app, command, learner_environment(self.workspace), folder)
        except (KubelingsError, OSError) as error:
            self.complain(error)
        self.feed.send(Changed.FILES)

    def action_full_shell(self) -> None:
        if not self.shell.can_start:
            self.tell("The shell opens once the cluster is up.")
            return
        try:
            self.workspace.copy_exercise_files([self.exercise])
            folder = self.workspace.folder_of(self.exercise)
            greeting = "Type `exit` to go back to the lesson."
            outside.hand_over(self.app, *shell_launch(self.workspace), folder, greeting)
        except (KubelingsError, OSError) as error:
            self.complain(error)

    async def _open_chosen(self, exercise: Exercise | None) -> None:
        if exercise:
            await self.go_to(exercise)
