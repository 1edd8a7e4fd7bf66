"""Two hundred people behind one address, on every door. Any refusal or drop is an error."""

import itertools
import time

from benchmarks.stress.links import RemoteHub
from benchmarks.stress.one_address import ADDRESS
from tests.support.client import Person
from tests.support.games import FOOLS_MATE, play_lines, random_martian_game
from tests.support.ggz import GgzClient, ggz_table, play_chess
from tests.support.ics import IcsClient
from tests.support.mchess import MchessClient
from tests.support.people import PEOPLE
from tests.support.relay import NamedClient
from tests.support.web import WebClient

GUESTS = 200
PASSWORD = "secret"
ROUND_SECONDS = 10


def party(hub: RemoteHub, seconds: float) -> str:
    """After registering, in each round everyone chats, plays a short game, and reconnects."""
    kinds = itertools.cycle(kind for kind in PEOPLE.values() for _ in range(2))
    people = [next(kinds).enter(hub, f"lan{number}", host=ADDRESS) for number in range(GUESTS)]
    for person in people:
        person.command(f"/register {person.name} {PASSWORD}")
    for person in people:
        person.expect_info("registered")
    end, rounds = time.monotonic() + seconds, 0
    while not rounds or time.monotonic() < end:
        started = time.monotonic()
        _chat(people)
        for first, second in zip(people[::2], people[1::2], strict=True):
            _play(first, second)
        _check(people)
        people = [_reconnect(hub, person) for person in people]
        _check(people)
        rounds += 1
        time.sleep(max(0, started + ROUND_SECONDS - time.monotonic()))
    return f"Rounds without a refusal: {rounds}"


def _check(people: list[Person]) -> None:
    for person in people:
        person.take()
        assert (person.errors, person.link.closed) == ([], False), (person.name, person.errors)


def _chat(people: list[Person]) -> None:
    lines = {(person.name, f"hello {number}") for person in people for number in range(2)}
    for person in people:
        if isinstance(person, NamedClient | MchessClient):
            person.command("/go")  # Or a line so soon after a game would be for the opponent.
    for person, number in itertools.product(people, range(2)):
        if isinstance(person, IcsClient):
            person.send(f"tell 1 hello {number}")
        else:
            person.say(f"hello {number}")
    for person in people:
        person.until(lambda heard=person.heard: lines <= set(heard))


def _play(first: Person, second: Person) -> None:
    match first, second:
        case GgzClient(), GgzClient():
            boards = ggz_table(first, second)
            for board in boards:
                board.await_start()
            play_chess(*boards, FOOLS_MATE)
        case NamedClient(), NamedClient():
            first.command("/new chess")
            second.command(f"/join {first.expect_info('You sit at').split()[4]}")
            first.line("s")
            play_lines(first, second, FOOLS_MATE)
        case WebClient(), WebClient():
            second.join(first.open("chess"))
            for player, move in zip((first, second) * 2, FOOLS_MATE, strict=True):
                player.move(move)
        case IcsClient(), IcsClient():
            first.send("seek untimed white")
            first.expect_info("You sit at")
            second.send(f"play {first.name}")
            for ply, move in enumerate(FOOLS_MATE):
                player = (first, second)[ply % 2]
                player.until(lambda seen=player.boards, ply=ply: len(seen) > ply)
                player.move(move)
            first.match(r"\{Game .* 0-1")
        case MchessClient(), MchessClient():
            second.ask("JOIN", first.ask("NEWG", "", "NEWG").split()[0], "JOIN")
            first.send("STRT")
            first.frame("TURN")
            first.move(random_martian_game(1)[0][0])
            first.frame("TURN")
            first.command("/resign")


def _reconnect(hub: RemoteHub, person: Person) -> Person:
    person.drop()
    if not isinstance(person, WebClient):
        return type(person).enter(hub, person.name, PASSWORD, ADDRESS)
    page = hub.connect("web", ADDRESS)
    page.send(b"GET / HTTP/1.1\r\nHost: hub\r\nConnection: close\r\n\r\n")
    assert b"".join(page.receive() for _ in page.wait()).startswith(b"HTTP/1.1 200")
    page.close()
    tab = person.come_back(hub, ADDRESS)
    if tab.table is not None:
        tab.ask("say", text="/leave")
    tab.ask("enter", room=0)
    return tab
