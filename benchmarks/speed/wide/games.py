"""A move in each game, through each door that has it, and against bots."""

import re
from collections.abc import Sequence

from benchmarks.speed.loop import Script
from benchmarks.speed.material import GAMES, random_game
from benchmarks.speed.peers import ROOMS, Ggz6, Ggz10, Peer, Web
from benchmarks.speed.wide.survey import Survey
from benchmarks.speed.work import Game

TABLES = 6
CARD_GAMES = ("hearts", "spades")
CARDS = range(8, 48)
CHOICE = rb'"moves":\{"([^"]+)"'
BYTE = None
REQ_BID, REQ_PLAY = (11, 0, 0, 0, BYTE, BYTE, 254), (13, 0, 0, 0, 0, BYTE, BYTE, BYTE, 0)


def measure(survey: Survey, kind: type[Peer]) -> None:
    for key in kind.games:
        seats = GAMES[key].seat_counts[0]
        tables = [survey.peers(kind, seats) for _ in range(1 if key in CARD_GAMES else TABLES)]
        everyone = [peer for players in tables for peer in players]
        survey.loop.run(*(peer.enter(ROOMS[key]) for peer in everyone))
        row = GAMES[key].title
        if key in CARD_GAMES:
            _cards(survey, row, key, everyone)
        else:
            plies = 4 if key == "tictactoe" else 12
            games = [Game((a, b), random_game(survey.rng, key, plies)) for a, b in tables]
            survey.loop.run(*(game.sit(key) for game in games))
            survey.settle()
            survey.each(row, kind.door, (game.step([]) for game in games * plies))
        for peer in everyone:
            peer.close()


def against_bots(survey: Survey) -> None:
    """Per turn, the person's included. The search is in other processes, and is left out."""
    for key in ("chess", *GAMES):  # The first round only starts the workers.
        players, seats = survey.peers(Web, TABLES), GAMES[key].seat_counts[0]
        openings: dict[Peer, bytes] = {}
        survey.loop.run(*(_sit_with_bots(player, key, seats - 1, openings) for player in players))
        survey.settle()
        scripts = [_two_rounds(player, move) for player, move in openings.items()]
        survey.together(GAMES[key].title, "bots", scripts, TABLES * 2 * seats)
        for player in players:
            player.close()


def _sit_with_bots(player: Peer, key: str, bots: int, openings: dict[Peer, bytes]) -> Script:
    yield from player.enter()
    yield from player.open(key)
    for _ in range(bots):
        player.command("/bot easy")
    openings[player] = (yield player.link.expect(CHOICE))[1]


def _two_rounds(player: Peer, move: bytes) -> Script:
    for _ in range(2):
        player.move(move.decode())
        move = (yield player.link.expect(CHOICE))[1]


def _cards(survey: Survey, row: str, key: str, players: Sequence[Peer]) -> None:
    """The deal and the first few moves are not timed."""
    loop, host, played = survey.loop, players[0], list[bytes]()

    def play(player: Peer) -> Script:
        if player is not host:
            yield from player.join(host)
        while len(played) < CARDS.stop:
            yield from (_answer_ggz if isinstance(player, Ggz10) else _answer_web)(player, played)

    loop.run(host.open(key))
    for player in players:
        loop.start(play(player))
    loop.until(lambda: len(played) >= CARDS.start)
    count = CARDS.stop - len(played)
    survey.time(row, host.door, lambda: loop.until(lambda: len(played) >= CARDS.stop), count)


def _answer_web(player: Peer, played: list[bytes]) -> Script:
    played.append(move := (yield player.link.expect(CHOICE))[1])
    player.move(move.decode())


def _answer_ggz(player: Ggz10, played: list[bytes]) -> Script:
    """With the first bid or card that is offered."""
    tunnelled = isinstance(player, Ggz6)

    def pattern(message: Sequence[int | None]) -> bytes:
        if tunnelled:
            return b"".join(rb"\d+ " if n is None else b"%d " % ((n ^ 128) - 128) for n in message)
        return b"".join(b"." if n is None else re.escape(bytes([n])) for n in message)

    asked = yield player.board.expect(b"%b|(%b)" % (pattern(REQ_BID), pattern(REQ_PLAY)))
    if asked[1] is None:
        player.send_bytes(b"\0\7\4\0\0\0\0")
    else:
        played.append(card := (bytes(map(int, asked[1].split())) if tunnelled else asked[1])[-3:])
        player.send_bytes(b"\0\6\3" + card)
