"""Everything in which protocols 6 and 10 differ."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence

from gamehub import __version__
from gamehub.doors.ggz.wire import markup
from gamehub.doors.ggz.wire.codes import Code
from gamehub.doors.ggz.wire.markup import NONE, boolean, cdata, content, escape
from gamehub.doors.ggz.wire.requests import FORMS_6, FORMS_10, Form
from gamehub.games.interface import Level
from gamehub.lobby import MAX_TEXT_BYTES, Exit, Player, Room, Said, Scope, Table, bot_name

_CHAT_TYPES = {Scope.ROOM: "normal", Scope.SHOUT: "announce", Scope.PRIVATE: "private"}
_LEAVE_REASONS = {
    Exit.LEFT: "normal",
    Exit.STEPPED_AWAY: "normal",
    Exit.BOOTED: "boot",
    Exit.GAME_OVER: "gameover",
    Exit.ANNULLED: "gameover",
    Exit.TABLE_CLOSED: "gameover",
}
# Everyone may join, launch and announce (0x13). Guests keep no statistics (0x40), accounts may
# enter any room (0x04), and hosts may edit tables (0x80).
_PERMISSIONS = {"guest": 0x53, "normal": 0x17, "host": 0x97}


class Dialect(ABC):
    version: int
    door: str
    forms: Mapping[str, Form]
    extended: bool
    """It has game channels, table chat, spectators, statistics, permissions and room counts."""

    def greeting(self, hub_name: str, status: str = "ok") -> bytes:
        server = (
            f"ID='gamehub-{__version__}' NAME='{escape(hub_name)}'"
            f" VERSION='{self.version}' STATUS='{status}'"
        )
        return self._greeting(server, f"<OPTIONS CHATLEN='{MAX_TEXT_BYTES}'/>").encode()

    def result(self, action: str, code: Code = Code.OK, body: bytes = b"") -> bytes:
        head = f"<RESULT ACTION='{action}' CODE='{self._code(code)}'".encode()
        return b"%b>\n%b</RESULT>\n" % (head, body) if body else head + b"/>\n"

    def registered(self, password: str) -> bytes:
        return self.result("login", body=f"<PASSWORD>{escape(password)}</PASSWORD>\n".encode())

    def listing(self, kind: str, entries: bytes, room: Room | None = None) -> bytes:
        where = b"" if room is None else b" ROOM='%d'" % room.id
        body = b"<LIST TYPE='%b'%b>\n%b</LIST>\n" % (kind.encode(), where, entries)
        return self.result("list", body=body)

    def chat(self, said: Said) -> bytes:
        sender = markup.speaker(said.speaker)
        if not said.text:
            return f"<CHAT TYPE='beep' FROM='{sender}'/>\n".encode()
        kind = _CHAT_TYPES.get(said.scope, "table" if self.extended else "normal")
        return f"<CHAT TYPE='{kind}' FROM='{sender}'>{self._text(said.text)}</CHAT>\n".encode()

    @abstractmethod
    def motd(self, text: str) -> bytes: ...

    @abstractmethod
    def room(self, room: Room, game_id: int) -> str:
        """The attributes of a ROOM."""

    @abstractmethod
    def allow(self, seats: Sequence[int], bots: Sequence[int], spectators: bool) -> str:
        """The children of a GAME that say who may sit at its tables."""

    @abstractmethod
    def player(self, player: Player, table: int, lag: int) -> str:
        """The attributes of a PLAYER, between its name and its statistics."""

    @abstractmethod
    def room_change(self, attribute: str, room: Room | None) -> str:
        """The attribute of a player's update that says where they came from or went."""

    @abstractmethod
    def seated(self, table: Table, watching: bool, launched: bool) -> bytes: ...

    @abstractmethod
    def unseated(self, why: Exit, by: str) -> bytes: ...

    @abstractmethod
    def _greeting(self, server: str, options: str) -> str: ...

    @abstractmethod
    def _code(self, code: Code) -> str | int: ...

    @abstractmethod
    def _text(self, text: str) -> str: ...


class Protocol6(Dialect):
    version = 6
    door = "ggz6"
    forms = FORMS_6
    extended = False

    def motd(self, text: str) -> bytes:
        lines = cdata(f"\n{text}\n")
        return f"<MOTD PRIORITY='normal'>{lines}</MOTD>\n".encode()

    def room(self, room: Room, game_id: int) -> str:
        return f"ID='{room.id}' NAME='{escape(room.name)}' GAME='{game_id}'"

    def allow(self, seats: Sequence[int], bots: Sequence[int], spectators: bool) -> str:
        return f"<ALLOW PLAYERS='{_mask(seats)}' BOTS='{_mask(bots)}'/>\n"

    def player(self, player: Player, table: int, lag: int) -> str:
        return f" TYPE='{_rank(player, 'admin')}' TABLE='{table}' LAG='{lag}'"

    def room_change(self, attribute: str, room: Room | None) -> str:
        return ""

    def seated(self, table: Table, watching: bool, launched: bool) -> bytes:
        return self.result("join")

    def unseated(self, why: Exit, by: str) -> bytes:
        return self.result("leave")

    def _greeting(self, server: str, options: str) -> str:
        return f"<SESSION>\n<SERVER {server}>\n{options}\n</SERVER>\n"

    def _code(self, code: Code) -> int:
        return code.number

    def _text(self, text: str) -> str:
        return cdata(text)


class Protocol10(Dialect):
    version = 10
    door = "ggz10"
    forms = FORMS_10
    extended = True

    def motd(self, text: str) -> bytes:
        # Clients read a lone percent sign as the start of a colour.
        lines = cdata(f"\n{text}\n".replace("%", "%%"))
        return f"<MOTD PRIORITY='normal' URL=''>{lines}</MOTD>\n".encode()

    def room(self, room: Room, game_id: int) -> str:
        name = escape(room.name)
        return (
            f"ID='{room.id}' NAME='{name}' REFNAME='{name}' GAME='{game_id}'"
            f" PLAYERS='{len(room.members)}'"
        )

    def allow(self, seats: Sequence[int], bots: Sequence[int], spectators: bool) -> str:
        counts = f"PLAYERS='{' '.join(map(str, seats))}' BOTS='{' '.join(map(str, bots))}'"
        named = "".join(f"<BOT NAME='{bot_name(level)}' CLASS='{level}'/>\n" for level in Level)
        allow = f"<ALLOW {counts} SPECTATORS='{boolean(spectators)}' PEERS='false'/>\n"
        return allow + named if bots else allow

    def player(self, player: Player, table: int, lag: int) -> str:
        rank = _rank(player, "host")
        kind = "bot" if player.engine else rank
        return f" TYPE='{kind}' TABLE='{table}' PERMS='0x{_PERMISSIONS[rank]:08X}' LAG='{lag}'"

    def room_change(self, attribute: str, room: Room | None) -> str:
        return f" {attribute}='{NONE if room is None else room.id}'"

    def seated(self, table: Table, watching: bool, launched: bool) -> bytes:
        notice = f"<JOIN TABLE='{table.number}' SPECTATOR='{boolean(watching)}'/>\n".encode()
        return notice if launched else self.result("join") + notice

    def unseated(self, why: Exit, by: str) -> bytes:
        booter = f" PLAYER='{by}'" if by else ""
        return self.result("leave") + f"<LEAVE REASON='{_LEAVE_REASONS[why]}'{booter}/>\n".encode()

    def _greeting(self, server: str, options: str) -> str:
        return (
            "<?xml version='1.0' encoding='UTF-8'?>\n"
            f"<SESSION>\n<SERVER {server} TLS_SUPPORT='no'>\n{options}\n</SERVER>\n"
        )

    def _code(self, code: Code) -> str:
        return code.word

    def _text(self, text: str) -> str:
        return content(text)


def _rank(player: Player, moderator: str) -> str:
    if player.account is None:
        return "guest"
    return moderator if player.moderator else "normal"


def _mask(counts: Sequence[int]) -> int:
    return sum(1 << count - 1 for count in counts if count <= 8)
