"""The buttons of each stage, and the requests that they stand for."""

from dataclasses import dataclass

from gamehub.client.play.view import Stage, View
from gamehub.games.interface import Level
from gamehub.games.martian import MartianChess
from gamehub.streams.martian.frames import encode


@dataclass(frozen=True, slots=True)
class Action:
    label: str
    key: str
    frames: bytes = b""
    offers: str = ""
    """A command to put in the input line, for the player to finish or confirm."""


def talk(line: str) -> bytes:
    return encode(b"TALK", line)


NEW_TABLE, ADD_BOT, START = encode(b"NEWG"), talk(f"/bot {Level.EASY}"), encode(b"STRT")
RULES = Action("Rules", "?")
BACK = Action("Back", "x")
REMATCH = Action("Rematch", "m", talk("/rematch"))
LEAVE = Action("Leave", "x", encode(b"EXIT"))

ACTIONS = {
    Stage.WAITING_AREA: (
        Action("Play someone", "p", talk(f"/play {MartianChess.key}")),
        Action("Easy bot", "b", NEW_TABLE + ADD_BOT + START),
        Action("Harder", "B", talk(f"/new {MartianChess.key}"), offers=f"/bot {Level.MEDIUM}"),
        Action("New table", "n", NEW_TABLE),
        Action("Watch", "w", talk(f"/tables {MartianChess.key}"), offers="/watch "),
        Action("Who is on", "o", talk("/who")),
    ),
    Stage.TABLE: (
        Action("Start", "s", START),
        Action("Add an easy bot", "b", ADD_BOT),
        Action("Invite", "i", offers="/invite "),
        Action("Lock", "c", encode(b"LOCK")),
        Action("Unlock", "u", encode(b"ULCK")),
        LEAVE,
    ),
    # Capitals, so that chat typed at the board by mistake gives nothing away.
    Stage.PLAYING: (
        Action("Draw", "D", offers="/draw"),
        Action("Claim", "C", offers="/claim"),
        Action("Resign", "R", offers="/resign"),
        RULES,
    ),
    Stage.WATCHING: (LEAVE, RULES),
    Stage.OVER: (REMATCH, BACK, RULES),
}
KEYS = frozenset(action.key for actions in ACTIONS.values() for action in actions)


def offered(view: View) -> list[Action]:
    """A rematch would keep a tournament's players from their next round."""
    arranged = view.game is not None and view.game.arranged
    return [action for action in ACTIONS[view.stage] if not (arranged and action is REMATCH)]
