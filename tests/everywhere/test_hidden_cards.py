"""Two games that differ only in cards which a viewer may not see give that viewer the same bytes.

Each is played on a hub of its own, by Ada and three bots, while Eve watches. Both are on every
door at once. They ask all that they can, come back after a crash, and ask again.
"""

import itertools
import re
import secrets
from collections import defaultdict
from dataclasses import dataclass, replace
from random import Random

import pytest
from twisted.internet.defer import Deferred
from twisted.internet.task import deferLater
from twisted.logger import Logger, formatEvent

from gamehub.games.hearts import Hearts
from gamehub.games.interface import CHANCE, IGame, IllegalMove, options_for
from gamehub.games.spades import Spades
from gamehub.games.tricks.cards import CARDS, NAMES, PACK, cards_named, names_of
from gamehub.games.tricks.rules import TrickPosition
from gamehub.lobby import Match, Topic
from gamehub.lobby.play.state import GameState
from gamehub.streams.ggz.cards import messages
from gamehub.streams.ggz.cards.stream import CardStream
from tests.support.people import PEOPLE
from tests.support.web import HttpClient, WebClient

TABLE, PASSWORD = 1, "secret"
BOT_SECONDS = 0.125
SEEDS = range(12)
LENGTHS = (1, 24, 45, 70, 5, 3)
"""The fewest moves. A story goes on until it is the viewer's turn."""
COMMANDS = ("/tables", "/games", "/who", "/history ada", "/stats ada", "/watch 1", "/takeback")


@dataclass
class Story:
    game: IGame
    moves: list[str]
    viewer: int | None
    ada: int
    """Her seat. If it is not the viewer's, the viewer is a bot, or only Eve."""


def start(game):
    return game.start(4, options_for(game, {}))


def movers(game, moves):
    """Whose turn it is before each move and after the last; None if any is illegal."""
    position, turns = start(game), []
    for move in moves:
        turns.append(position.turn)
        try:
            position.play(move if position.turn == CHANCE else position.check(move))
        except IllegalMove:
            return None
    return [*turns, position.turn]


def swapped(move, first, second):
    def swap(cards):
        names = [{first: second, second: first}.get(name, name) for name in re.findall("..", cards)]
        return "".join(names_of(cards_named("".join(names))))

    return "/".join(map(swap, move.split("/"))) if len(move) > len("nil") else move


def twin_stories(seed):
    """What a seat has seen is worked out here, and not by the code under test."""
    random = Random(seed)
    game, ada = (Hearts(), Spades())[seed % 2], random.randrange(4)
    viewer = (ada, (ada + random.randrange(1, 4)) % 4, None)[seed // 2 % 3]
    position, moves = start(game), []
    length = LENGTHS[(seed // 2 + seed // 12) % len(LENGTHS)]
    while len(moves) < length or viewer not in (None, position.turn):
        if position.turn == CHANCE:
            dealt_at, seen, move = len(moves), 0, position.draw(random)
        else:  # High bids or nil could end a game of Spades in its first hand.
            legal = position.legal_moves()
            move = random.choice(legal[1:4] if legal[0] == "nil" else legal)
        moves.append(move)
        position.play(move)
        seen |= position.played | (0 if viewer is None else position.hands[viewer])

    twin, turns = moves, movers(game, moves)
    for _ in range(40):
        pair = random.sample(names_of(PACK ^ seen), 2)
        other = twin[:dealt_at] + [swapped(move, *pair) for move in twin[dealt_at:]]
        twin = other if movers(game, other) == turns else twin
    assert twin != moves
    story = Story(game, moves, viewer, ada)
    return story, replace(story, moves=twin)


class Performance:
    """Plays a story on a hub, and keeps every link that anyone opens."""

    def __init__(self, hub, story, monkeypatch):
        self.hub, self.story = hub, story
        self.links, self.bot_turns = defaultdict(list), []
        self._name = None
        self._connect, hub.connect = hub.connect, self._connect_and_keep
        serials = itertools.count()
        deals = (move for move in story.moves if "/" in move)
        monkeypatch.setattr(secrets, "token_urlsafe", lambda size: f"{next(serials):0{size}}")
        monkeypatch.setattr(TrickPosition, "draw", lambda *_: next(deals))
        monkeypatch.setattr(type(hub.bots), "choose", lambda _, turn: self._bot_move(turn))

    def run(self):
        hub, story = self.hub, self.story
        for self._name in ("eve", "ada"):
            host = WebClient.register(hub, self._name, PASSWORD)
        seats = ["easy"] * 4
        seats[story.ada], seats[story.ada - 1] = "me", "open"
        host.open(story.game.key, seats)
        ada, eve = self._arrive("ada"), self._arrive("eve")
        host.command("/bot")
        self._play(ada)
        self._pry("ada", ada)
        self._pry("eve", eve)
        hub.crash()
        ada, eve = self._arrive("ada"), self._arrive("eve")
        self._pry("ada", ada)
        self._pry("eve", eve)
        for command in ("/draw", "/resign"):
            ada["web"].command(command)
        assert eve["web"].await_result()

    def _connect_and_keep(self, door, host="127.0.0.1"):
        self.links[self._name, door].append(link := self._connect(door, host))
        return link

    def _bot_move(self, turn):
        self.bot_turns.append(turn)
        rest = self.story.moves[len(turn.moves) :]
        return deferLater(self.hub.clock, BOT_SECONDS, lambda: rest[0]) if rest else Deferred()

    def _arrive(self, name):
        self._name, watching = name, name == "eve"
        people = {door: person.enter(self.hub, name, PASSWORD) for door, person in PEOPLE.items()}
        people["web"].watch(TABLE)
        people["ggz10"].join(TABLE, self.story.game.title, watching)
        people["ggz6"].try_join(TABLE, self.story.game.title, watching)  # It has no spectators.
        return people

    def _match(self):
        (table,) = self.hub.lobby.tables
        return table.match

    def _play(self, ada):
        match = self._match()
        doors = itertools.cycle(("web", "ggz10", "ggz6"))
        for ply, move in enumerate(self.story.moves):
            if len(match.moves) == ply and match.turn == self.story.ada:
                if move in CARDS and (door := next(doors)) != "web":
                    ada[door].game.pump()
                    ada[door].game.play(move)
                else:
                    ada["web"].ask("move", move=move)
            elif len(match.moves) == ply:
                self.hub.advance(BOT_SECONDS)
        assert match.state.truth.moves == self.story.moves

    def _pry(self, name, people):
        self._name, web = name, people["web"]
        for person, command in itertools.product(people.values(), COMMANDS):
            person.command(command)
        match = self._match()
        to_move = name == "ada" and match.turn == self.story.ada
        legal = match.state.truth.position.legal_moves() if to_move else ()
        for card in NAMES:
            web.send("parse", text=card)
            if card not in legal:
                web.send("move", move=card)
                people["ggz10"].game.play(card)
        for cell in range(0, len(NAMES), 3):
            web.send("why", path=[cell])
        web.send("replay", id=1)
        for kind in ("analyse", "opinion"):
            web.send(kind, id=1, ply=1)
        web.send("history", name="ada")
        HttpClient(self.hub).request("/games/1")
        for door in ("ggz6", "ggz10"):
            people[door].list("table")
            if people[door].at_table:
                people[door].game.sync()
        self.hub.advance(1)


def differences(seed, make_hub, monkeypatch, logged):
    """The names of whatever differed, of all that the viewer is given."""
    given = []
    for story in twin_stories(seed):
        hub, since = make_hub(limits={"exempt": ["127.0.0.1"]}), len(logged)
        performance = Performance(hub, story, monkeypatch)
        performance.run()
        readers = {"eve", "ada"} if story.viewer == story.ada else {"eve"}
        turns = movers(story.game, story.moves)
        given.append(
            {
                f"{name} on {door}": [link.writes for link in links]
                for (name, door), links in performance.links.items()
                if name in readers
            }
            | {
                "bot": [t for t in performance.bot_turns if turns[len(t.moves)] == story.viewer],
                "log": [formatEvent(event) for event in logged[since:]],
            }
        )
    return {name for name in given[0] if given[0][name] != given[1][name]}


@pytest.fixture
def leaks(make_hub, monkeypatch, logged):
    monkeypatch.setattr(secrets, "token_bytes", bytes)
    monkeypatch.setattr("wsproto.handshake.generate_nonce", lambda: b"A" * 22 + b"==")
    return lambda seed: differences(seed, make_hub, monkeypatch, logged)


@pytest.mark.parametrize("seed", SEEDS)
def test_no_hidden_card_leaves_the_hub(leaks, seed):
    assert leaks(seed) == set()


ADAS_SEED, BOTS_SEED = 0, 3


def test_it_finds_a_view_that_shows_the_whole_deal(leaks, monkeypatch):
    monkeypatch.setattr(GameState, "view", lambda state, _: state.truth)
    assert leaks(BOTS_SEED) == {"bot", "eve on web"}


def test_it_finds_a_stream_that_shows_another_hand(leaks, monkeypatch):
    def show_hand(stream, _, seat):
        hand = names_of(stream._match.state.truth.position.hands[seat])
        stream._send(messages.hand(stream.place(seat), map(CARDS.get, hand)))

    monkeypatch.setattr(CardStream, "show_hand", show_hand)
    assert leaks(ADAS_SEED) == {"ada on ggz6", "ada on ggz10", "eve on ggz10"}


def test_it_finds_a_move_that_is_told_in_words(leaks, monkeypatch):
    moved = Match._moved

    def moved_aloud(match, seat, move, left):
        moved(match, seat, move, left)
        Logger().info("Played {move}", move=move)
        for session in next(filter(None, match.players)).sessions:
            session.inform(Topic.REMARK, move)

    monkeypatch.setattr(Match, "_moved", moved_aloud)
    assert leaks(ADAS_SEED) == {"log", *(f"ada on {door}" for door in PEOPLE)}
