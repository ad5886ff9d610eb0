"""What a class adds to the desk: a hand to raise, and word from the instructor."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from textual.content import Content
from textual.message import Message

from kubelings.course import study
from kubelings.course.exercise import Exercise
from kubelings.ui.tui.screens.dialogs import AskNote
from kubelings.ui.tui.screens.live import LiveDesk
from kubelings.ui.tui.text import CAUTION, MUTED

if TYPE_CHECKING:
    from kubelings.classroom.learner.link import ClassEvent, ClassStatus


@dataclass
class ClassNews(Message):
    news: "ClassEvent"


class ClassDesk(LiveDesk):
    _invitation: Exercise | None = None
    _message = ""
    _is_hand_raised = False

    async def on_mount(self) -> None:
        if joined := self.feed.link:
            self._show_status(joined.status)
            joined.start(self._pass_on)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        match action:
            case "raise_hand":
                return bool(self.feed.link) and not self._is_hand_raised
            case "lower_hand":
                return self._is_hand_raised
            case "accept":
                return bool(self._invitation)
            case "dismiss_news":
                return bool(self._invitation or self._message)
        return super().check_action(action, parameters)

    def on_class_news(self, received: ClassNews) -> None:
        from kubelings.classroom.learner import link

        match received.news:
            case link.InstructorMessage(text):
                self._message = text
            case link.Invitation(exercise):
                self._invitation = exercise
            case link.ClassStatus() as status:
                # While the server is out of reach, a hand raised here is waiting to be sent.
                if status.is_connected:
                    self._is_hand_raised = status.is_hand_raised
                self._show_status(status)
        self._show_news()

    def action_raise_hand(self) -> None:
        self.app.push_screen(AskNote(), self._raise_hand)

    def action_lower_hand(self) -> None:
        assert self.feed.link
        self.feed.link.lower_hand()
        self._is_hand_raised = False
        self._show_status(self.feed.link.status)

    def action_accept(self) -> None:
        exercise, self._invitation = self._invitation, None
        self._show_news()
        if exercise and study.is_offered(exercise, self.backend):
            self.call_next(self.go_to, exercise)
        elif exercise:
            self.tell(f"{exercise.id} needs real containers. {study.HOW_TO_GET_KIND}")

    def action_dismiss_news(self) -> None:
        self._invitation, self._message = None, ""
        self._show_news()

    def _pass_on(self, news: "ClassEvent") -> None:
        self.post_from_thread(ClassNews(news))

    def _raise_hand(self, note: str | None) -> None:
        if note is not None and self.feed.link:
            self.feed.link.raise_hand(note)
            self._is_hand_raised = True
            self._show_status(self.feed.link.status)

    def _show_status(self, status: "ClassStatus") -> None:
        state = ("in class", MUTED) if status.is_connected else ("class offline", CAUTION)
        hand = (" · hand up" if self._is_hand_raised else "", "bold $accent")
        self.title_bar.aside = Content.assemble(state, hand, "  ")
        self.refresh_bindings()

    def _show_news(self) -> None:
        if exercise := self._invitation:
            words = f"{self._message} The class is going to “{exercise.title}”."
            self.class_banner.say("Instructor:", words, "g", "to go there")
        elif self._message:
            self.class_banner.say("Instructor:", self._message, "escape", "to dismiss it")
        else:
            self.class_banner.withdraw()
        self.refresh_bindings()
