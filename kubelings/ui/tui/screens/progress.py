"""The whole course: what is done, what it took, and a way to any exercise."""

from collections.abc import Iterator

from textual import work
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.screen import Screen
from textual.widgets import Input, OptionList, Static
from textual.widgets.option_list import Option

from kubelings.course.study import HOW_TO_GET_KIND
from kubelings.text import counted, duration
from kubelings.ui.tui import keys
from kubelings.ui.tui.progress_summary import ExerciseProgress, ProgressSummary
from kubelings.ui.tui.screens.strengths import StrengthsScreen
from kubelings.ui.tui.text import CAUTION, MUTED, plain
from kubelings.ui.tui.widgets.course_rows import chapter_heading, chapter_row, exercise_row
from kubelings.ui.tui.widgets.key_bar import KeyBar
from kubelings.ui.tui.widgets.title_bar import TitleBar

_WIDTH_FOR_CHAPTERS = 130


class _List(OptionList, can_focus=False):
    """A list that the screen's keys move, so that they work while a search is being typed."""


class ProgressScreen(Screen[str]):
    """Its result is the id of the exercise or drill that was chosen."""

    BINDINGS = keys.PROGRESS
    AUTO_FOCUS = ""

    def __init__(self, summary: ProgressSummary) -> None:
        super().__init__()
        self._summary = summary
        self._entries = {entry.exercise.id: entry for entry in summary.entries}
        self._filter = ""
        self._search = Input(placeholder="/ to search", compact=True, select_on_focus=False)
        self._list = _List(id="exercises", compact=True)
        self._chapters = _List(id="chapters", compact=True)

    def compose(self) -> ComposeResult:
        yield TitleBar("Progress")
        with Horizontal(id="search-bar"):
            yield self._search
            yield Static(id="summary")
        yield Horizontal(self._chapters, self._list, id="course")
        yield Static(id="about")
        yield KeyBar()

    def on_mount(self) -> None:
        self._search.cursor_blink = False
        self.query_one(TitleBar).summary = self._summary
        chapters = self._summary.chapters()
        self._chapters.add_options(Option(chapter_row(*each), each[0]) for each in chapters.items())
        self._fill()

    def on_resize(self) -> None:
        self._fill()

    def on_input_changed(self) -> None:
        self._fill()

    def on_input_submitted(self) -> None:
        self.action_open()

    def on_option_list_option_highlighted(self) -> None:
        self._describe()

    def on_option_list_option_selected(self, selected: OptionList.OptionSelected) -> None:
        if selected.option_list is self._list:
            self.action_open()
            return
        for index, option in enumerate(self._list.options):
            if option.id and self._entries[option.id].exercise.chapter == selected.option.id:
                self._list.highlighted = index
                self._list.scroll_to(y=index - 1, animate=False)
                return

    def action_open(self) -> None:
        if (entry := self._highlighted()) and entry.is_offered:
            self.dismiss(entry.exercise.id)
        elif entry:
            self.app.bell()

    @work
    async def action_strengths(self) -> None:
        if drill_id := await self.app.push_screen_wait(StrengthsScreen(self._summary)):
            self.dismiss(drill_id)

    def action_search(self) -> None:
        self.set_focus(self._search)

    def action_filter(self, wanted: str) -> None:
        self._filter = "" if self._filter == wanted else wanted
        self._fill()

    async def action_move(self, how: str) -> None:
        await self._list.run_action(how)

    def action_clear_or_close(self) -> None:
        if not self.focused and not self._search.value:
            self.dismiss()
        self._search.value = ""
        self.set_focus(None)

    def _highlighted(self) -> ExerciseProgress | None:
        option = self._list.highlighted_option
        return self._entries.get(option.id or "") if option else None

    def _is_wanted(self, entry: ExerciseProgress) -> bool:
        exercise = entry.exercise
        words = " ".join([exercise.id, exercise.title, exercise.chapter, *exercise.tracks])
        state = "done" if entry.attempt.done else "pending"
        return self._filter in ("", state) and all(
            word in words.casefold() for word in self._search.value.casefold().split()
        )

    def _options(self, width: int) -> Iterator[Option]:
        id_width = max(map(len, self._entries), default=0)
        for name, chapter in self._summary.chapters().items():
            if wanted := list(filter(self._is_wanted, chapter.entries)):
                yield Option(chapter_heading(name, chapter, width), disabled=True)
            for entry in wanted:
                is_current = entry.exercise.id == self._summary.current
                row = exercise_row(entry, width, id_width, is_current=is_current)
                yield Option(row, entry.exercise.id)

    def _fill(self) -> None:
        before = self._highlighted()
        self._chapters.display = self.app.size.width >= _WIDTH_FOR_CHAPTERS
        beside = 42 if self._chapters.display else 0
        options = list(self._options(self.app.size.width - beside - 3))
        self._list.set_options(options)
        places = {option.id: index for index, option in enumerate(options) if option.id}
        wanted = before.exercise.id if before else self._summary.current
        self._list.highlighted = places.get(wanted or "", min(places.values(), default=None))
        summary = self._summary
        shown = f"{len(places)} {self._filter or 'found'} · " if len(places) < summary.total else ""
        totals = f"{counted(summary.hints, 'hint')} used · {duration(summary.seconds)} spent"
        due = len(summary.strengths.due) if summary.strengths else 0
        again = plain(f" · {counted(due, 'topic')} due" if due else "", CAUTION)
        words = plain(shown, "bold") + plain(totals, MUTED) + again
        self.query_one("#summary", Static).update(words)
        self._describe()

    def _describe(self) -> None:
        if not (entry := self._highlighted()):
            words = plain("No exercise matches.", MUTED)
        elif entry.is_offered:
            tracks = ", ".join(entry.exercise.tracks)
            words = plain(entry.exercise.title, "bold")
            words += plain(f"\n{entry.exercise.id}" + (tracks and f" · tracks: {tracks}"), MUTED)
        else:
            words = plain(f"{entry.exercise.id} needs real containers.", f"bold {CAUTION}")
            words += plain(f"\n{HOW_TO_GET_KIND}")
        self.query_one("#about", Static).update(words)
