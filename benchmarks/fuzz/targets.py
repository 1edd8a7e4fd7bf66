"""The parsers, each with a way in, some conversations to start from, and words worth trying."""

import json
import struct

from benchmarks.fuzz.script import SEND_RAW, WAIT, Target, conversation, script
from gamehub.net.proxy import ProxiedFactory
from tests.support.games import EVERY_SPECIAL_MOVE, FOOLS_MATE, random_martian_game
from tests.support.mchess import cut_frames, squares_of
from tests.support.memory import MemoryHub, MemoryLink
from tests.support.web import HANDSHAKE, masked_frame

NAMES = (b"ada", b"bea", b"cy", b"dee")
CLIENT_WHO_MODERATES = 3
COMMANDS = (
    b"/help /who /msg /shout /ignore /name /tables /play /new /join /watch /invite /lock /unlock "
    b"/challenge /challenges /accept /decline /withdraw "
    b"/bot /start /leave /resign /draw /rematch /resume /register /login /password /unregister "
    b"/stats /top /history /pgn /whois /kick /mute /unmute /ban /unban ## chess martian tictactoe "
    b"/games /go /takeback casual codes reversi connectx private clock=1+1 "
    b"seats=4 easy hard ada bea hub 7d 10.0.0.0/8 ::/0"
).split()


def turns(moves: list[str], form: str = "{}") -> list[str]:
    return [f"{ply % 2}{form.replace('{}', move)}" for ply, move in enumerate(moves)]


def mchess_frame(message: bytes) -> bytes:
    return message[:4] + struct.pack("!H", len(message[4:])) + message[4:]


def martian_turns(plies: int) -> list[str]:
    moves, _ = random_martian_game(1)
    return [f"{n % 2}MOVE{at}" for n, move in enumerate(moves[:plies]) for at in squares_of(move)]


def _whole_frames(output: bytes) -> None:
    pending = bytearray(output)
    assert all(keyword.isupper() for keyword, _ in cut_frames(pending))
    assert not pending


def _whole_lines(output: bytes) -> None:
    assert all(line.isprintable() or not line.isascii() for line in output.decode().split("\n"))


def _named(hub: MemoryHub, who: int) -> MemoryLink:
    link = hub.connect("relay")
    link.send(b"hello %s\n" % NAMES[who])
    if who == CLIENT_WHO_MODERATES and (player := hub.lobby.players.find("dee")):
        if hub.store.find_account("dee") is None:
            account = hub.store.create_account("dee", "hashed pw")
            hub.lobby.sessions.set_account(player, account, login="fuzz")
        hub.lobby.accounts.set_moderator("dee", True)
    return link


def _upgraded(hub: MemoryHub, who: int) -> MemoryLink:
    link = hub.connect("web")
    link.send(HANDSHAKE)
    return link


def _text_frame(message: bytes) -> bytes:
    return masked_frame(message.decode("latin-1").encode())


def _web(who: int, kind: str, **fields: object) -> str:
    return f"{who}{json.dumps({'type': kind, **fields})}"


def _proxied(hub: MemoryHub, who: int) -> MemoryLink:
    factory = ProxiedFactory(hub.context.network, "relay", hub.factories["relay"])
    return MemoryLink(hub, factory.buildProtocol(None), "127.0.0.1")


_V2 = b"\r\n\r\n\0\r\nQUIT\n"

MCHESS = Target(
    lambda hub, _: hub.connect("mchess"),
    [
        conversation("0NEWGada", "1JOIN## bea", "0STRT", *martian_turns(4), "0ABRT", "1EXIT"),
        conversation("0NAMEada", "0TALKhi", "1SHOUho", "0NEWGada", "0LOCK", "0ULCK", "0QUIT"),
        conversation("0NEWGada", "0NEWC", "0NEWC", "1TALK/watch ##", "0STRT", "0MOVE2 1", "0"),
        script((0, SEND_RAW, b"TALK\0\2hiNAME\0\4ada\n")),
    ],
    [*b"TALK SHOU NAME NEWG JOIN NEWC LOCK ULCK EXIT QUIT STRT MOVE ABRT CODE".split(), *COMMANDS],
    mchess_frame,
    _whole_frames,
)
RELAY = Target(
    lambda hub, _: hub.connect("relay"),
    [
        script(
            (0, SEND_RAW, b""),
            (1, SEND_RAW, b""),
            (2, WAIT, b""),
            *((ply % 2, SEND_RAW, move.encode()) for ply, move in enumerate(moves)),
            (0, SEND_RAW, b"ended"),
        )
        for moves in (FOOLS_MATE, EVERY_SPECIAL_MOVE[:16])
    ]
    + [
        conversation("0hello ada\n/play chess\n", "1 ", "1", "1", *turns(FOOLS_MATE, "{}\n"), "1"),
        conversation("0 ", "0", "0hello ada\r\nsay hi\nshout ho\nended\n", "1hello bea pw\n"),
    ],
    [*b"hello say shout ended e2e4 e1h1 a7a8q 6444".split(), b"\n", b"\r\n", *COMMANDS],
)
COMMAND_LINES = Target(
    _named,
    [
        conversation(
            "0/new chess 1+1", "1/join ##", "2/watch ##", *turns(FOOLS_MATE), "0/rematch", "1/pgn 1"
        ),
        conversation("0/new chess private", "0/invite bea", "1/join ##", "0/draw", "1/resign"),
        conversation("0/play chess", "0/lock", "0/unlock", "0/bot easy", "0e2e4", "0", "0/leave"),
        conversation("0/who a", "1/msg ada hi", "0/ignore bea", "0/name al", "1/tables", "1/help"),
        conversation("0/register ada pw", "0", "1/login ada pw", "0", "1/stats", "1/history"),
        conversation("0/top", "3/whois ada", "3/mute ada 7d x", "3/ban 10.0.0.0/8", "3/kick ada"),
    ],
    COMMANDS,
    lambda line: line + b"\n",
    _whole_lines,
)
HTTP = Target(
    lambda hub, _: hub.connect("web"),
    [
        conversation(
            b"0" + HANDSHAKE, b"0" + _text_frame(b'{"type":"hello"}'), b"0\x89\x80\0\0\0\0"
        ),
        conversation(b"0" + HANDSHAKE + b"\x01\x81\0\0\0\0{\x80\x81\0\0\0\0}\x88\x80\0\0\0\0"),
        conversation("0GET / HTTP/1.1\r\nHost: a\r\nIf-None-Match: *\r\nCookie: a=b\r\n\r\n"),
        conversation(
            "0HEAD /games/1?for=ada&key=0 HTTP/1.0\r\n\r\n", "1GET /x HTTP/1.1\r\nHost: h\r\n\r\n"
        ),
    ],
    [
        *b"GET POST OPTIONS * /games/ %00 Content-Length: Transfer-Encoding: chunked".split(),
        *b"Expect: 100-continue X-Forwarded-Host: Content-Type: multipart/form-data".split(),
        b"\r\n",
    ],
)
WEB = Target(
    _upgraded,
    [
        conversation(
            _web(0, "hello", name="ada"),
            _web(0, "open", game=game, seats=["me", "open"], **settings),
            _web(1, "hello"),
            _web(1, "say", text="/join ##"),
            *(_web(ply % 2, "move", move=move) for ply, move in enumerate(moves)),
            _web(1, "say", text="/resign", scope="table"),
            _web(0, "replay", id=1),
        )
        for game, settings, moves in (
            ("chess", {"clock": {"seconds": 60, "increment": 1}}, FOOLS_MATE),
            ("martian", {"private": False}, random_martian_game(1)[0][:2]),
            ("connectx", {"options": {"width": 7}}, ["a", "b"]),
            ("tictactoe", {}, ["a1", "b2"]),
            ("reversi", {}, ["d3", "c3"]),
        )
    ]
    + [
        conversation(
            _web(0, "hello", name="ada", password="pw", register=True),
            "0",
            _web(0, "enter", room=1),
            _web(0, "find", start="a"),
            _web(0, "leaders", game="chess"),
            _web(0, "history", name="ada", before=9),
            _web(1, "hello", name="ada", visit="x", session="1.2", token="x"),
            _web(0, "quit"),
        ),
        conversation(
            _web(0, "hello", name="ada", resume={"key": "x", "answered": 0, "attempt": 1}),
            _web(1, "link", token="x"),
            _web(1, "hello", name="bea", devices=["x"], heard=0),
            _web(0, "challenge", name="bea", game="chess", seat=0, casual=True),
            _web(1, "say", text="/accept ##"),
            _web(0, "why", path=[12, 44]),
            _web(0, "parse", text="Nf3"),
            *(_web(ply % 2, "move", move=move, ply=ply) for ply, move in enumerate(FOOLS_MATE)),
            _web(0, "analyse", id=1, ply=2, moves=["e2e4"]),
            _web(0, "go", table=None),
            _web(1, "play", game="reversi", seats=2),
            _web(1, "pointing", game="chess", seats=2),
        ),
        conversation(
            _web(0, "hello", name="ada", password="pw", register=True),
            "0",
            _web(0, "organise", system="swiss", game="chess", clock={"seconds": 60}, rounds=3),
            _web(1, "preview", number=1),
            _web(0, "follow", number=1, standings=0, pairings=0, round=1, miniatures=0),
            _web(0, "placing", number=1),
            _web(0, "download", number=1, format="trf"),
            _web(0, "tournaments", name="ada", before=9),
            _web(0, "ratings", name="ada"),
            _web(0, "export", format="pgn", after=0),
            _web(0, "unfollow"),
        ),
    ],
    [*b'null true [] {} 1e999 -1 \\ud800 \\u0000 "easy", "me", "shout"'.split(), *COMMANDS],
    _text_frame,
)
PROXY = Target(
    _proxied,
    [
        conversation(b"0" + header + b"hello ada\n")
        for header in (
            b"PROXY TCP4 192.0.2.1 192.0.2.2 4000 2308\r\n",
            b"PROXY TCP6 2001:db8::1 ::1 4000 2308\r\n",
            b"PROXY UNKNOWN\r\n",
            _V2 + b"\x21\x11\0\x0c" + bytes(range(12)),
            _V2 + b"\x21\x21\0\x28" + bytes(range(40)),
            _V2 + b"\x20\0\0\0",
        )
    ],
    [b"PROXY ", b"TCP4", b"TCP6", b"::ffff:", b"\r\n", _V2],
)
