"""The GGZ doors' XML, and the games' streams behind it."""

import struct
from functools import partial
from random import Random
from xml.parsers import expat

from benchmarks.fuzz.script import SEND, WAIT, Target, conversation, script
from benchmarks.fuzz.targets import COMMANDS, NAMES, mchess_frame
from gamehub.lobby import Cause, Refused
from gamehub.streams.ggz.cards.messages import WIRE_CARDS
from gamehub.streams.ggz.fields import pack_packet
from tests.support.games import EVERY_SPECIAL_MOVE, FOOLS_MATE
from tests.support.memory import MemoryHub, MemoryLink

WORDS = (
    b"<SESSION> </SESSION> <![CDATA[ ]]> <!-- --> <?x?> <!DOCTYPE &amp; &#0; &#x2028; &#xD7FF; /> "
    b"<PONG/> <MOTD/> <RANKINGS/> <ADMINPERM/> <DESC> </DESC> <PASSWORD> </PASSWORD> SEAT='1' "
    b"true guest normal first room game player table announce private beep open bot reserved "
    b"sit stand move desc seat boot gag kick ban -1 0x1 ISO-8859-1 UTF-16"
).split()


def _login(name: str, kind: str = "guest") -> str:
    return f"<SESSION><LOGIN TYPE='{kind}'><NAME>{name}</NAME></LOGIN>"


def _launch(room: int, second: str = "open", bots: int = 0) -> str:
    kinds = ("open", second, *["bot"] * bots)
    seats = "".join(f"<SEAT NUM='{n}' TYPE='{kind}'/>" for n, kind in enumerate(kinds))
    table = f"<TABLE GAME='{room - 1}' SEATS='{len(kinds)}'><DESC>x</DESC>{seats}</TABLE>"
    return f"<LAUNCH>{table}</LAUNCH>"


def _claim(name: str) -> str:
    return f"<SESSION><CHANNEL ID='{name}'/></SESSION>\n"


def _data(payload: bytes) -> str:
    return f"<DATA SIZE='{len(payload)}'><![CDATA[{' '.join(map(str, payload))} ]]></DATA>"


def _chess_move(move: str) -> bytes:
    return struct.pack(f"!bi{len(move) + 1}s", 6, len(move) + 1, move.upper().encode())


def _well_formed(output: bytes) -> None:
    """What follows the document is a game's own bytes."""
    expat.ParserCreate().Parse(output.partition(b"</SESSION>")[0])


def _channel(game: str, hub: MemoryHub, who: int, bots: int = 0) -> MemoryLink:
    """The first client launches a table, the second joins it, and the others watch."""
    name = NAMES[who].decode()
    room = next(room.id for room in hub.lobby.rooms if room.game and room.game.key == game)
    table = max((table.number for table in hub.lobby.tables), default=0)
    if (player := hub.lobby.players.find(name)) is not None:
        hub.lobby.sessions.dismiss(player.sessions, Refused(Cause.KICKED, "Again."))
        hub.settle()
    control, channel = hub.connect("ggz10"), hub.connect("ggz10")
    control.send(f"{_login(name)}<ENTER ROOM='{room}'/>".encode())
    channel.send(_claim(name).encode())
    join = f"<JOIN TABLE='{table}' SPECTATOR='{str(who > 1).lower()}'/>"
    control.send((join if who else _launch(room, bots=bots)).encode())
    return channel


def _stream(game: str, *games: list[bytes], options: bytes = b"") -> Target:
    """Each game is the players' messages in turn. The host sends `options` first."""
    seeds = [
        script(
            (0, SEND, options),
            (1, SEND, b""),
            (2, SEND, b""),
            *((ply % 2, SEND, message) for ply, message in enumerate(messages)),
        )
        for messages in games
    ]
    return Target(partial(_channel, game), seeds, [_integers(n) for n in (-1, 0, 1, 2, 6, 7, 64)])


def _cards(game: str, options: tuple[int, int]) -> Target:
    """Two players and two bots. Each player tries every card, since only some are legal."""

    def connect(hub: MemoryHub, who: int) -> MemoryLink:
        hub.lobby.matches.random = Random(0)  # A finding must happen again.
        return _channel(game, hub, who, bots=2)

    opening = [b"\0" + _integers(3) + b"en\0", b"\2" + _integers(2, *options)]
    others = [b"\1", b"\4" + _integers(2), b"\5", b"\6\1"]
    bids = pack_packet(b"\4" + _integers(2)) * 3
    pack = b"".join(pack_packet(b"\3" + card) for card in WIRE_CARDS)
    words = [*map(pack_packet, opening + others)]

    def go_round(data: bytes) -> list[tuple[int, int, bytes]]:
        return [(0, SEND, data), (1, SEND, data), (0, WAIT, b"")]

    seed = script(
        (0, SEND, b"".join(words)), (2, SEND, b""), *go_round(bids) * 2, *go_round(pack) * 3
    )
    return Target(connect, [seed], [*words, *WIRE_CARDS])


def _integers(*values: int) -> bytes:
    return struct.pack(f"!{len(values)}i", *values)


_NO_CLOCK = b"\4" + _integers(0)
_ARRIVALS = (
    "0<?xml version='1.0' encoding='ISO-8859-1'?>" + _login("ada") + "<ENTER ROOM='1'/>",
    "1" + _login("bea") + "<ENTER ROOM='1'/><LIST TYPE='table'/><LIST TYPE='player'/>",
)
_TALK = [
    conversation(
        *_ARRIVALS,
        "0<LIST TYPE='room' FULL='true'/><LIST TYPE='game'/><PING ID='1'/><MOTD/>",
        "0<CHAT TYPE='normal'><![CDATA[hi]]></CHAT><CHAT TYPE='announce'>&lt;ho</CHAT>",
        "1<CHAT TYPE='private' TO='hub'>who</CHAT><CHAT TYPE='beep' TO='ada'/></SESSION>",
    ),
    conversation("0" + _login("cy", "first"), "0", "0<ADMIN ACTION='gag' PLAYER='cy'/>", "3"),
]
_HOSTING = (
    "0<UPDATE TYPE='table' ACTION='desc'><TABLE ID='##'><DESC>y</DESC></TABLE></UPDATE>",
    "0<UPDATE TYPE='table' ACTION='seat'><TABLE ID='##'>"
    "<SEAT NUM='1' TYPE='reserved'>bea</SEAT></TABLE></UPDATE>",
)

GGZ6 = Target(
    lambda hub, _: hub.connect("ggz6"),
    [
        *_TALK,
        conversation(
            *_ARRIVALS,
            "0" + _launch(1) + _data(_NO_CLOCK),
            *_HOSTING,
            "1<JOIN TABLE='##'/>",
            *(f"{ply % 2}{_data(_chess_move(move))}" for ply, move in enumerate(FOOLS_MATE[:2])),
            "1<LEAVE FORCE='true'/>",
        ),
        conversation(
            f"0{_login('ada')}<ENTER ROOM='3'/>{_launch(3, 'bot')}",
            *(f"0{_data(mchess_frame(frame))}" for frame in (b"STRT", b"MOVE2 1", b"ABRT")),
        ),
    ],
    [*WORDS, *COMMANDS],
    check_output=_well_formed,
)
GGZ10 = Target(
    lambda hub, _: hub.connect("ggz10"),
    [
        *_TALK,
        conversation(
            *_ARRIVALS,
            "2" + _claim("ada"),
            "0" + _launch(1),
            *_HOSTING,
            "3" + _claim("bea"),
            "1<JOIN TABLE='##' SPECTATOR='false'/><INFO SEAT='0'/>",
            b"2" + _NO_CLOCK,
            b"2" + _chess_move("e2e4"),
            "1<CHAT TYPE='table'>hi</CHAT><RANKINGS/><RESEAT ACTION='stand'/><LEAVE/>",
            "0<UPDATE ACTION='boot'><TABLE ID='##'><SEAT>bea</SEAT></TABLE></UPDATE>",
        ),
    ],
    [*WORDS, *COMMANDS],
    check_output=_well_formed,
)
CHESS = _stream(
    "chess",
    [*map(_chess_move, FOOLS_MATE)],
    [*map(_chess_move, EVERY_SPECIAL_MOVE[:16]), b"\x09", b"\x0b", b"\x0d", b"\x0d"],
    options=b"\4" + _integers(3 << 24 | 60),
)
TICTACTOE = _stream("tictactoe", [b"\0\x0a" + _integers(0, cell) for cell in (0, 3, 1, 4, 2)])
REVERSI = _stream("reversi", [_integers(4, square) for square in (19, 18, 17, 11)])
CONNECTX = _stream(
    "connectx",
    [_integers(0, column) for column in (0, 1, 0, 1, 0, 1, 0)],
    options=_integers(2) + bytes([6, 7, 4]),
)
CHINESE = _stream(
    "chinese",
    [
        *(_integers(0) + bytes(ends) for ends in ([14, 10, 12, 8], [2, 10, 4, 8])),
        *(_integers(0) + bytes(ends) for ends in ([13, 9, 11, 7], [3, 9, 5, 7])),
        _integers(10),
        _integers(11),
    ],
)
DOTS = _stream(
    "dots",
    # A whole game of four boxes: the border, then the inside. One line comes out of turn.
    [
        *(_integers(0) + bytes([x, y]) for x in (0, 1) for y in (0, 2)),
        *(_integers(1) + bytes([x, y]) for x in (0, 2) for y in (0, 1)),
        *(_integers(0) + bytes([x, 1]) for x in (0, 1)),
        *(_integers(1) + bytes([1, y]) for y in (0, 1, 1)),
        _integers(2),
        _integers(4),
    ],
    options=_integers(3) + bytes([3, 3]),
)
HEARTS = _cards("hearts", options=(0, 1))
SPADES = _cards("spades", options=(0, 0))
