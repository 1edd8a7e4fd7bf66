"""The ICS door: its login, and its commands."""

import re

from benchmarks.fuzz.script import Target, conversation
from benchmarks.fuzz.targets import COMMANDS, NAMES, turns
from gamehub.doors.ics.session.commands import BY_NAME
from tests.support.games import EVERY_SPECIAL_MOVE, FOOLS_MATE
from tests.support.ics import Style12
from tests.support.memory import MemoryHub, MemoryLink

_TELNET = re.compile(rb"\xff[\xfb\xfc].", re.DOTALL)


def _nothing_forged(output: bytes) -> None:
    """Only a whole line may be a board, a result or a prompt."""
    for line in _TELNET.sub(b"", output).decode().split("\r\n"):
        assert line.isprintable() or not line.isascii()
        assert line == "fics% " or "ics%" not in line
        assert "<12>" not in line[1:]
        assert "{Game" not in line[1:]
        if line.startswith("<12>"):
            assert Style12.parse(line).board.is_valid()


def _logged_in(hub: MemoryHub, who: int) -> MemoryLink:
    link = hub.connect("ics")
    link.send(b"%s\n\nstyle %d\n" % (NAMES[who], 12 if who else 1))
    return link


LOGIN = Target(
    lambda hub, _: hub.connect("ics"),
    [
        conversation(
            "0ada\n\nseek 1 0 w\n", "1guest\r\n\r\nplay ada\r\n", *turns(FOOLS_MATE, "{}\n")
        ),
        conversation(
            "0b_2\n\n/register b_2 pw\n", "0", b"1b_2\r\0\xff\xfd\x01pw\n\xff\xfe\x01", "1"
        ),
    ],
    [b"guest", b"GuestBC", b"Xq", b"\r\n", b"\r\0", b"\xff\xfd", b"\xff\xfa", b"\xff\xff"],
    check_output=_nothing_forged,
)
SESSION = Target(
    _logged_in,
    [
        conversation(
            *("2iset seekinfo 1", "0seek 5 3 u w", "1sought", "1play ##", "2observe ada"),
            *turns(EVERY_SPECIAL_MOVE[:16]),
            *("2moves", "2games", "2who v", "2finger bea", "2kibitz <12> {Game", "0resign"),
            *("0say gg", "0rematch", "1accept"),
        ),
        conversation(
            *("1iset pendinfo 1", "0match bea 0 0 white", "1pending", "1accept 1", "0e4", "1Nf6"),
            *("0draw", "0takeback", "1decline t draw", "1accept ada", "0o-o", "1flag", "1abort"),
        ),
        conversation("0iset block 1", "01 $tell 1 hi", "0. ho", "1match ada", "1withdraw", "0quit"),
    ],
    [*(name.encode() for name in BY_NAME), b"<12> ", b"fics% ", b"=Q", b"ms", b"Xq", *COMMANDS],
    lambda line: line + b"\n",
    _nothing_forged,
)
