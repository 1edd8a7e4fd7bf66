"""People who behave well, within the default limits. Anything that they miss is an error."""

import itertools
import random
import time
from collections.abc import Callable

import chess

from benchmarks.stress.links import SlowLink
from benchmarks.stress.one_address import CHESS_ROOM
from tests.support.people import PEOPLE
from tests.support.process import ProcessHub
from tests.support.web import WebClient

MOVE_SECONDS = 0.05
MOVES_PER_LINE = 5


class Witnesses:
    """A relay player and a web player at chess, and a person on every door in the Lobby."""

    def __init__(self, hub: ProcessHub, slow_link: bool) -> None:
        self.lines_at_table = 0
        self.move_delays: list[float] = []
        self.chat_delays: list[float] = []
        self._white = PEOPLE["relay"].enter(hub, "white")
        self._black = WebClient(SlowLink(hub.ports["web"]) if slow_link else hub.connect("web"))
        self._black.ask("hello", name="black")
        self._black.ask("enter", room=CHESS_ROOM)
        self._talkers = [kind.enter(hub, f"on-{door}") for door, kind in PEOPLE.items()]
        self._random = random.Random(1)
        self._new_game()

    def carry_on(self, going: Callable[[], bool]) -> None:
        for step in itertools.takewhile(lambda _: going(), itertools.count()):
            self._move()
            if step % MOVES_PER_LINE == 0:
                self._chat(step // MOVES_PER_LINE)
            self._black.pump()
            self.lines_at_table += len(self._black.heard)
            for person in (self._white, self._black, *self._talkers):
                person.take()
                person.heard.clear()
            time.sleep(MOVE_SECONDS)

    def _new_game(self) -> None:
        self._board = chess.Board()
        self._white.command("/new chess private")
        self._white.line("w")
        self._white.command("/invite black")
        self._black.join(self._black.message("invitation")["table"])
        self._white.line("s")

    def _move(self) -> None:
        board, white, black = self._board, self._white, self._black
        move = self._random.choice(list(board.legal_moves))
        started = time.monotonic()
        if board.turn == chess.WHITE:
            white.move(move.uci())
            black.until(lambda: len(black.steps) > board.ply())
        else:
            black.send("move", move=move.uci())
            white.line(move.uci())
        self.move_delays.append(time.monotonic() - started)
        board.push(move)
        if board.is_game_over() or board.is_repetition() or board.is_fifty_moves():
            black.await_result()
            black.ask("say", text="/leave")
            self._new_game()

    def _chat(self, number: int) -> None:
        speaker, text = self._talkers[number % len(self._talkers)], f"line {number}"
        started = time.monotonic()
        speaker.say(text)
        for listener in self._talkers:
            listener.expect_chat(speaker.name, text)
        self.chat_delays.append(time.monotonic() - started)
