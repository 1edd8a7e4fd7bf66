"""The hub's own lines, fitted to clients that keep slash commands for themselves."""

import re
from collections.abc import Iterable
from dataclasses import replace

from gamehub.doors.ggz.wire.dialects import Dialect
from gamehub.lobby import HUB, Said, Scope, Topic

TO_HUB = f"/msg {HUB}"
HOW_TO_COMMAND = "A command is a private message to the hub. Try: /help"

# Java raises a window for each private line, which is welcome only in answer to a request.
_ANSWERS = frozenset(
    {Topic.ANSWER, Topic.DONE, Topic.NAME, Topic.TABLE_TOKEN, Topic.WHISPERED, Topic.KEPT}
    | {Topic.LOGGED_IN, Topic.REGISTERED, Topic.PASSWORD_CHANGED, Topic.CLIENT_PASSWORD}
)
_QUOTATIONS = frozenset({Topic.WHISPERED, Topic.RECENT_CHAT})

# Not within a word, a name or a path.
_SLASH = r"""(?<![^\s("'`])/"""
_GOING_TO_TABLE = re.compile(rf"{_SLASH}(?:go|join|watch) (\d+)\b")


class Voice:
    """Whatever the hub itself says to a GGZ client is encoded here."""

    def __init__(self, dialect: Dialect, commands: Iterable[str]) -> None:
        self._dialect = dialect
        # A client's own /msg does what the hub's does.
        names = "|".join(re.escape(name) for name in commands if name != "msg")
        self._command = re.compile(rf"{_SLASH}({names})(?![\w/-])")

    def line(self, text: str, topic: Topic | None = None) -> bytes:
        """For one client, whatever type of chat it goes as."""
        private = topic in _ANSWERS or not self._dialect.extended
        text = text if topic in _QUOTATIONS else self._reword(text)
        return self._dialect.chat(Said(Scope.PRIVATE if private else Scope.ROOM, HUB, text))

    def chat(self, said: Said) -> bytes:
        if said.speaker != HUB:
            return self._dialect.chat(said)
        if said.scope is Scope.PRIVATE:
            return self.line(said.text)
        return self._dialect.chat(replace(said, text=self._reword(said.text)))

    def motd(self, text: str) -> bytes:
        return self._dialect.motd(self._reword(text))

    def welcome(self, motd: str) -> bytes:
        """The operator's MOTD, which always shows how to give a command."""
        explains = TO_HUB in self._reword(motd)
        return self.motd(motd if explains else f"{motd}\n{HOW_TO_COMMAND}".lstrip())

    def _reword(self, text: str) -> str:
        text = _GOING_TO_TABLE.sub(r"your client's Join at table \1", text)
        return self._command.sub(rf"{TO_HUB} \1", text)
