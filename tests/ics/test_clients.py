"""What real clients sent in a game, sent again. The files have a line each, with escapes."""

import re
from pathlib import Path

import chess
import pytest

from gamehub.doors.ics.wire.moves import MOVE
from tests.support.ics import IcsClient
from tests.support.lobby import OPENING, guest, start

SCRIPTED = (
    "e4 d5 exd5 c6 dxc6 Nf6 cxb7 e6 Nf3 Be7 Bc4 O-O O-O a6 bxa8=Q Kh8 Ne5 a5 Qh5 Ng8 Bd3 a4 Qxh7#"
)
FAIRY_MAX = (
    "c4 a5 Nf3 Nh6 e4 a4 Nc3 Ng4 h3 e5 hxg4 f5 exf5 Ke7 Nxe5 d5 Qe2 Qd6 c5 Qb6 Nxd5+ Ke8 cxb6 Rg8 "
    "Nc6+ Kf7 Nd8#"
)
SCHOLARS = "e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7#"


class Replay:
    """Plays the client's opponent, who does whatever the client's next line is an answer to."""

    def __init__(self, hub, game, seat):
        board = chess.Board()
        self.moves = [board.push_san(san).uci() for san in game.split()]
        self.hub, self.seat = hub, seat
        self.opponent = guest(hub, "bee")
        self.client = IcsClient(hub.connect("ics"))
        self.watched = None

    def send(self, raw):
        words = re.sub(rb"\xff[\xfd\xfe]?.", b"", raw).decode()
        words = re.sub(r"^\d+ |^\$", "", words).split()
        self._before(words)
        self.client.link.send(raw.replace(b"GuestEAAD", b"GuestB"))  # Its handle, then and now.
        self.hub.advance(0.25)
        if words[:1] == ["seek"]:
            self.opponent.say(f"/join {next(iter(self.hub.lobby.tables)).number}")
        elif words in (["draw"], ["takeback"]):
            self.opponent.say("/decline")

    def _before(self, words):
        opponent, terms = self.opponent, f"chess 5+3 seat={2 - self.seat}"
        match words:
            case ["play", number] if number != "9":  # That one was a slip.
                self.hub.lobby.tables.skip_number(int(number) - 1)
                opponent.say(f"/new {terms}")
            case ["accept", *_] if opponent.table is None:
                if self.watched is not None:
                    self.watched.say("/resign")
                (player,) = (p for p in self.hub.lobby.players.online if p.doors == ["ics"])
                opponent.say(f"/challenge {player.name} {terms}")
            case ["observe", name]:
                self.watched = guest(self.hub, name)
                start(self.watched, guest(self.hub, "rival"), "5+3", OPENING)
            case ["decline", *_]:
                self.catch_up()
                opponent.say("/draw")
            case ["accept", _]:
                opponent.say("/takeback")
            case [word] if MOVE.fullmatch(word):
                self.catch_up()

    def catch_up(self):
        table = self.opponent.table
        if table is not None and table.awaits(self.opponent.player):
            self.opponent.move(self.moves[len(table.match.moves)])


@pytest.mark.parametrize(
    ("program", "game", "seat", "watches", "refusals"),
    [
        ("xboard", SCRIPTED, 0, True, set()),
        ("eboard", SCRIPTED, 0, True, set()),
        ("xboard-zippy", FAIRY_MAX, 0, False, set()),
        ("scid", SCRIPTED, 0, False, set()),
        ("knights", SCRIPTED, 0, False, set()),
        # It asks for a help file and a guest's history, and resigns every game once it is over.
        ("pychess", SCRIPTED, 0, True, {"bad_request", "not_logged_in", "not_at_table"}),
        ("telnet", SCHOLARS, 0, False, {"wrong_password", "no_table", "bad_request"}),
        ("netcat", SCHOLARS, 1, False, set()),
    ],
    ids=lambda value: value if isinstance(value, str) and " " not in value else "",
)
def test_a_client_plays_its_game_to_mate(hub, program, game, seat, watches, refusals):
    for name in ("max", "ben"):
        hub.lobby.accounts.add(name, "hashed secret", None)
    replay = Replay(hub, game, seat)
    for line in (Path(__file__).parent / "clients" / f"{program}.txt").read_text().splitlines():
        if line.startswith("say gg"):
            replay.catch_up()
        replay.send(line.encode().decode("unicode_escape").encode("latin-1") + b"\n")
    client = replay.client
    client.match(r"\{Game \d+ \(\w+ vs\. \w+\) \w+ checkmated\} 1-0")
    assert (
        list(hub.lobby.archive.game(None, replay.opponent.player.last_game).moves) == replay.moves
    )
    assert set(client.causes) == refusals
    assert ("      {Still in progress} *" in client.inbox) is watches
