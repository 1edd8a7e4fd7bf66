"""The messages that both dialects write alike. Players' names never need escaping."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from gamehub.lobby import HUB, Bot, Open, Presence, Room, Seat, Snapshot, Standing, State, Taken

SERVER = "[Server]"
"""What GGZ calls the hub."""
NONE = -1
PING = b"<PING/>\n"
END = b"</SESSION>\n"

_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", "'": "&apos;", '"': "&quot;"})
_STATUS = {State.WAITING: 1, State.PLAYING: 2, State.FINISHED: 3}


class ListedSeat(NamedTuple):
    kind: str
    name: str


class Spectator(NamedTuple):
    number: int
    name: str


def listed(seat: Seat) -> ListedSeat:
    """A player who is elsewhere has a reservation, so that their client offers to join."""
    match seat:
        case Open():
            return ListedSeat("open", "")
        case Bot():
            return ListedSeat("bot", seat.name)
        case Taken(presence=Presence.AT_TABLE):
            return ListedSeat("player", seat.name)
    return ListedSeat("reserved", seat.name)


def escape(text: str) -> str:
    return text.translate(_ENTITIES)


def cdata(text: str) -> str:
    return f"<![CDATA[{text.replace(']]>', ']]]]><![CDATA[>')}]]>"


def content(text: str) -> str:
    """An element's text, without entities: glchess keeps only what follows the last one."""
    return cdata(text) if "&" in text or "<" in text or ">" in text else text


def boolean(value: bool) -> str:
    return "true" if value else "false"


def speaker(name: str) -> str:
    return SERVER if name == HUB else name


def description(text: str) -> str:
    return f"<DESC>{content(text)}</DESC>\n"


def pong(ping_id: str | None) -> bytes:
    return b"<PONG/>\n" if ping_id is None else f"<PONG ID='{escape(ping_id)}'/>\n".encode()


def update(kind: str, action: str, room: Room, body: bytes, more: str = "") -> bytes:
    head = f"<UPDATE TYPE='{kind}' ACTION='{action}' ROOM='{room.id}'{more}>\n"
    return b"%b%b</UPDATE>\n" % (head.encode(), body)


def room_count(room: Room) -> bytes:
    body = f"<ROOM ID='{room.id}' PLAYERS='{len(room.members)}'/>\n"
    return f"<UPDATE TYPE='room' ACTION='players'>\n{body}</UPDATE>\n".encode()


def player(name: str, attributes: str = "") -> bytes:
    return f"<PLAYER ID='{name}'{attributes}/>\n".encode()


def statistics(standing: Standing | None) -> str:
    if standing is None:
        return ""
    return (
        f" WINS='{standing.wins}' LOSSES='{standing.losses}' TIES='{standing.ties}'"
        f" FORFEITS='{standing.forfeits}' RATING='{standing.rating}'"
    )


def whole_table(
    number: int, snapshot: Snapshot, game_id: int, spectators: Iterable[Spectator]
) -> bytes:
    seats = (_seat(index, listed(seat)) for index, seat in enumerate(snapshot.seats))
    body = "".join((description(snapshot.description), *seats, *map(_spectator, spectators)))
    status = f"STATUS='{_STATUS[snapshot.state]}' SEATS='{len(snapshot.seats)}'"
    return _table(number, f" GAME='{game_id}' {status}", body)


def table_seat(number: int, snapshot: Snapshot, index: int, seat: ListedSeat) -> bytes:
    # SEATS sizes the array into which a client writes the seat.
    return _table(number, f" SEATS='{len(snapshot.seats)}'", _seat(index, seat))


def table_spectator(number: int, spectator: Spectator) -> bytes:
    return _table(number, f" SPECTATORS='{spectator.number + 1}'", _spectator(spectator))


def table_description(number: int, snapshot: Snapshot) -> bytes:
    return _table(number, "", description(snapshot.description))


def table_status(number: int, snapshot: Snapshot, gone: bool = False) -> bytes:
    status = NONE if gone else _STATUS[snapshot.state]
    return f"<TABLE ID='{number}' STATUS='{status}' SEATS='{len(snapshot.seats)}'/>\n".encode()


def seat_info(seats: Iterable[int]) -> bytes:
    rows = (f"<PLAYERINFO SEAT='{index}' REALNAME='' PHOTO='' HOST=''/>\n" for index in seats)
    return f"<INFO>\n{''.join(rows)}</INFO>\n".encode()


def rankings(leaders: Sequence[Standing]) -> bytes:
    """Provisional ratings are left out, since GGZ has no way to mark one."""
    rows = (
        f"<RANKING POSITION='{place}' PLAYER='{standing.name}' SCORE='{standing.rating}'/>\n"
        for place, standing in enumerate(leaders, 1)
        if not standing.provisional
    )
    return f"<RANKINGS>\n{''.join(rows)}</RANKINGS>\n".encode()


def _table(number: int, attributes: str, body: str) -> bytes:
    return f"<TABLE ID='{number}'{attributes}>\n{body}</TABLE>\n".encode()


def _seat(index: int, seat: ListedSeat) -> str:
    head = f"<SEAT NUM='{index}' TYPE='{seat.kind}'"
    return f"{head}>{seat.name}</SEAT>\n" if seat.name else f"{head}/>\n"


def _spectator(spectator: Spectator) -> str:
    return f"<SPECTATOR NUM='{spectator.number}'>{spectator.name}</SPECTATOR>\n"
