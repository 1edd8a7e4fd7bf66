"""The chat, and the line that the player types in."""

from collections import deque
from typing import ClassVar

from rich.highlighter import Highlighter
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.widgets import Input, Static

from gamehub.client.passwords import carries_password, mask

MAX_INPUT_LENGTH = 2000
MAX_LINES = 300


class ChatLog(VerticalScroll, can_focus=False):
    """Unlike Textual's own logs, it wraps its lines anew when the board changes its width."""

    def __init__(self) -> None:
        super().__init__()
        self.lines: deque[Text] = deque(maxlen=MAX_LINES)
        self._body = Static()
        self._stale = False

    def compose(self) -> ComposeResult:
        yield self._body

    def on_mount(self) -> None:
        self.anchor()

    def add(self, line: Text) -> None:
        self.lines.append(line)
        if not self._stale:
            self._stale = True
            self.call_later(self._show)

    def scroll_pages(self, pages: int) -> None:
        """At the end, it follows new lines again."""
        y = self.scroll_y + pages * self.size.height
        if y >= self.max_scroll_y:
            self.anchor()
        else:
            self.scroll_to(y=y, animate=False)

    def _show(self) -> None:
        self._stale = False
        self._body.update(Text("\n").join(self.lines))


class _PasswordMask(Highlighter):
    def highlight(self, text: Text) -> None:
        text.plain = mask(text.plain)


class ChatInput(Input):
    """Passwords are hidden as they are typed, and their lines are left out of the history."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "recall(-1)", show=False),
        Binding("down", "recall(1)", show=False),
    ]

    def __init__(self) -> None:
        super().__init__(
            highlighter=_PasswordMask(),
            max_length=MAX_INPUT_LENGTH,
            select_on_focus=False,
            compact=True,
        )
        self._history: list[str] = []
        self._recalled = 0

    def on_key(self, event: events.Key) -> None:
        """A binding would run only after keys that follow closely had joined the line."""
        if event.key == "enter":
            event.stop()
            self.post_message(self.Submitted(self, self._take()))

    def _take(self) -> str:
        line, self.value = self.value, ""
        if line.strip() and not carries_password(line):
            self._history.append(line)
        self._recalled = len(self._history)
        return line

    def offer(self, line: str) -> None:
        """For the player to finish or confirm."""
        self.value = line
        self.cursor_position = len(line)
        self.screen.set_focus(self)  # At once: the next key may already be waiting.

    def action_recall(self, step: int) -> None:
        lines = [*self._history, ""]
        self._recalled = max(0, min(self._recalled + step, len(self._history)))
        self.offer(lines[self._recalled])
