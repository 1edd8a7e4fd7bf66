"""One player of a scripted game, on each door, who knows how much of it they have been shown."""

import re

from tests.support.ggz import Ggz6Client, Ggz10Client
from tests.support.ics import IcsClient
from tests.support.mchess import MchessClient
from tests.support.relay import NamedClient, PageClient
from tests.support.web import WebClient

PASSWORD = "sesame"


class Chair:
    """`pump` first, then read `shown`, a number of moves, and `over`."""

    kind = None

    def __init__(self, game, seat, name, member):
        self.game, self.seat, self.name, self.member = game, seat, name, member
        self.registered = self.over = False
        self.client = self.token = None
        self.shown = 0

    def arrive(self, hub):
        self.client = self.kind.enter(hub, self.name)
        if self.member:
            self.client.command(f"/register {self.name} {PASSWORD}")
            self.client.expect_info("registered")
            self.registered = True

    def host(self, other):
        self.client.command(f"/new {self.game.rules.key} private {self.game.clock}")
        self.client.command(f"/invite {other.name}")

    def accept(self):
        self.client.command(f"/join {self.client.expect_info('invites you').split()[-1]}")

    def keep_token(self):
        if not self.member:
            self.token = self.client.expect_info("resume ").split()[-1]

    def come_back(self, hub):
        self.client = self.kind.enter(hub, self.name, PASSWORD if self.member else None)
        if not self.member:
            self.client.command(f"/resume {self.token}")

    def visit(self, hub, table):
        """Come back to a correspondence game, to which nobody is summoned."""
        self.come_back(hub)
        self.client.command(f"/go {table}")

    def await_game(self, moves):
        """Wait to be shown the game, which must stand where these moves leave it."""
        raise NotImplementedError

    def move(self, move):
        self.client.move(move)

    def resign(self):
        self.client.command("/resign")

    def leave(self):
        self.client.command("/leave")

    def pump(self):
        raise NotImplementedError

    def wait(self, condition):
        self.client.until(lambda: self.pump() or condition())

    def _see_opponents(self, move):
        self.shown += 1 if self.shown % 2 != self.seat else 2
        assert move == self.game.script[self.shown - 1]


class NamedRelay(Chair):
    kind = NamedClient

    def await_game(self, moves):
        self.client.line("s")
        if self.game.resumed:
            assert self.client.rest_of("moves").split() == moves
        self.shown = len(moves)

    def pump(self):
        for line in self.client.take():
            if line == "ended":
                self.over = True
            elif line in self.game.script:
                self._see_opponents(line)


class PatientPageClient(PageClient):
    """On a busy machine it may read too late to get the paced messages one by one."""

    def parse(self, data):
        return re.findall(r"ended|(?:[a-h][1-8]){2}[qrbn]?|.", data.decode())


class SilentRelay(Chair):
    """It has no name and no token, so its games are kept but cannot be resumed."""

    def arrive(self, hub):
        self.client = PatientPageClient(hub)
        assert self.client.read() == "bw"[self.seat]

    def host(self, other):
        pass

    def accept(self):
        pass

    def keep_token(self):
        pass

    def await_game(self, moves):
        assert self.client.read() == "s"

    def resign(self):
        self.client.move("ended")

    def pump(self):
        for message in self.client.take():
            if message == "ended":
                self.over = True
            else:
                self._see_opponents(message)


class Mchess(Chair):
    kind = MchessClient
    _squares = None

    def come_back(self, hub):
        self._squares = None
        super().come_back(hub)

    def await_game(self, moves):
        board = self.game.position_after(moves).board()
        expected = {
            f"{cell % board.width}, {cell // board.width} {piece or 'E'}"
            for cell, piece in enumerate(board.cells)
        }
        assert {self.client.frame("SQUR") for _ in board.cells} == expected
        self.shown, self._squares = len(moves), 0

    def pump(self):
        if self._squares is not None:
            for keyword, _ in self.client.take():
                self.over |= keyword == "OVER"
                if keyword == "SQUR":  # Two to a move.
                    self._squares += 1
                    self.shown += self._squares % 2


class Web(Chair):
    kind = WebClient

    def keep_token(self):
        if not self.member:
            self.token = self.client.until(lambda: self.client.token)

    def come_back(self, hub):
        if self.member:
            super().come_back(hub)
        else:
            self.client = WebClient(hub.connect("web"))
            self.client.ask("hello", name=self.name, token=self.token)

    def await_game(self, moves):
        steps = self.client.message("game")["steps"]
        position = self.game.position_after([])
        for step, move in zip(steps, moves, strict=True):
            assert step["label"] == position.describe(move)
            position.play(move)

    def pump(self):
        client = self.client
        client.pump()
        self.shown = max(self.shown, len(client.steps))
        self.over |= bool(client.table and client.table["result"])


class Ics(Chair):
    """Plays chess, at someone else's table."""

    kind = IcsClient

    def accept(self):
        self.client.match("Challenge: .*")
        self.client.send("accept")

    def await_game(self, moves):
        board = self.client.until(lambda: self.client.boards)[0].board
        assert board.board_fen() == self.game.position_after(moves).referee.board_fen()

    def pump(self):
        self.over |= any(re.match(r"\{Game .*\} ", line) for line in self.client.take())
        if self.client.boards:
            self.shown = max(self.shown, self.client.boards[-1].board.ply())


class Ggz(Chair):
    """Plays chess, at someone else's table."""

    def accept(self):
        self._join(self.client.expect_info("invites you"))

    def come_back(self, hub):
        super().come_back(hub)
        self._join(self.client.expect_info("held for you"))

    def visit(self, hub, table):
        super().come_back(hub)
        self.client.join(table, "Chess")

    def await_game(self, moves):
        program = self.client.game
        program.until(lambda: program.started and len(program.moves) >= len(moves))
        assert program.moves == moves

    def move(self, move):
        self.client.game.request_move(move.upper())

    def leave(self):
        self.client.leave(force=True)

    def wait(self, condition):
        self.client.game.until(lambda: self.pump() or condition())

    def pump(self):
        if (program := self.client.game) is not None:
            self.over |= any(message[0] == "GAMEOVER" for message in program.take())
            assert program.moves == self.game.script[: len(program.moves)]
            self.shown = max(self.shown, len(program.moves))

    def _join(self, invitation):
        self.client.join(re.search(r"table (\d+)", invitation)[1], "Chess")


class Ggz6(Ggz):
    kind = Ggz6Client


class Ggz10(Ggz):
    kind = Ggz10Client
