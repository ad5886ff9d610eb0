"""The lesson, and under it the hints, solution, debrief and review as they are earned."""

from dataclasses import dataclass
from typing import ClassVar

from textual.containers import VerticalScroll
from textual.events import Click
from textual.message import Message
from textual.widgets import Markdown
from textual.widgets.markdown import MarkdownBlock, MarkdownFence

from kubelings.text import printable
from kubelings.ui.tui.notices import show_notice
from kubelings.ui.tui.text import plain


@dataclass
class CommandChosen(Message):
    command: str


class _Fence(MarkdownFence):
    def on_click(self, click: Click) -> None:
        if self.lexer == "sh" and click.chain == 1 and not self.screen.get_selected_text():
            self.post_message(CommandChosen(self.code.strip()))


class Section(Markdown):
    BLOCKS: ClassVar[dict[str, type[MarkdownBlock]]] = Markdown.BLOCKS | {"fence": _Fence}  # type: ignore[misc]

    def __init__(self, heading: str, markdown: str, kind: str = "") -> None:
        super().__init__(printable(markdown), classes=kind, open_links=False)
        self.heading = heading
        self.border_title = plain(heading and f" {heading} ")


class LessonPane(VerticalScroll):
    def on_markdown_link_clicked(self, link: Markdown.LinkClicked) -> None:
        """Copy the link whole, since a terminal's own selection breaks one that is wrapped."""
        self.app.copy_to_clipboard(link.href)
        show_notice(self.app, "The link is copied, if this terminal allows that.")

    async def begin(self, markdown: str) -> None:
        async with self.batch():
            await self.remove_children()
            await self.mount(Section("", markdown))
        self.scroll_home(animate=False)

    async def add(self, heading: str, markdown: str, kind: str) -> Section:
        """Append a section, unless one with this heading is there already."""
        section = next((each for each in self.query(Section) if each.heading == heading), None)
        if not section:
            await self.mount(section := Section(heading, markdown, kind))
        return section

    def scroll_to_section(self, section: Section) -> None:
        self.call_after_refresh(self.scroll_to_widget, section, animate=False, top=True)
