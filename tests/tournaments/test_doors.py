"""Every door plays in the same tournament, from round to round."""

import re

import pytest

from gamehub.tournaments.records import Stage
from tests.support.games import account
from tests.support.ggz import Ggz6Client, Ggz10Client, GgzClient
from tests.support.ics import IcsClient
from tests.support.mchess import MchessClient
from tests.support.relay import NamedClient
from tests.support.tournaments import Club
from tests.support.web import WebClient


def test_a_round_robin_across_the_doors(hub):
    club = Club(hub, 0, "round-robin chess 5+3 pause=1")
    kinds = {"ada": Ggz6Client, "bob": Ggz10Client, "cyd": NamedClient, "dee": WebClient}
    kinds |= {"eve": IcsClient, "fay": IcsClient}
    people = {name: kind.enter(hub, name) for name, kind in kinds.items()}
    for person in people.values():
        person.command("/tournament join 1")
    club.order("start")
    for _ in range(5):
        for name, person in people.items():
            if isinstance(person, GgzClient):
                directions = person.expect_info("join table")
                number, room = re.search(r"table (\d+) in the room (\w+)", directions).groups()
                assert int(number) == club.board_of(name).table.number
                person.join(number, room)
        for board in club.event.undecided():
            for entry, move in zip(board.entries, ("e2e4", "e7e5"), strict=True):
                person = people[entry.name]
                (person.game if isinstance(person, GgzClient) else person).move(move)
            assert board.table.match.moves == ["e2e4", "e7e5"]
            people[board.black.name].command("/resign")
        hub.advance(1)
        for name in ("ada", "bob"):
            assert people[name].leave() == people[name].OK
    assert club.event.stage is Stage.FINISHED
    people["cyd"].command("/tournament say 1 well played")
    for person in people.values():
        person.expect_chat("cyd", "(tournament 1) well played")
    people["eve"].command("/tournament say 1 /me bows")
    for person in people.values():
        person.expect_chat("eve", "/me bows (tournament 1)")


@pytest.mark.parametrize("kind", [NamedClient, WebClient, IcsClient])
def test_one_who_comes_back_finishes_their_game_before_the_next_round(hub, kind):
    club = Club(hub, 0, "round-robin chess 30+0 cycles=2 pause=1 wait=900")
    people = {"ada": account(hub, "ada", kind), "bob": account(hub, "bob")}
    for person in people.values():
        person.command("/tournament join 1")
    board = club.order("start").board_of("ada")
    game = board.table
    for entry, move in zip(board.entries, ("e2e4", "e7e5"), strict=True):
        people[entry.name].move(move)
    club.order("result 1.1 0-1")  # The game goes on, for the ratings.
    hub.advance(1)
    people["ada"].drop()
    ada = kind.enter(hub, "ada", "pw")
    [session] = hub.lobby.players.get("ada").sessions
    assert session.table_number == game.number
    ada.command("/resign")
    assert club.board_of("ada").table.in_play


def test_martian_chess_goes_from_round_to_round(hub):
    club = Club(hub, 0, "round-robin martian 5+3 cycles=2 pause=0")
    people = {name: MchessClient.enter(hub, name) for name in ("ada", "bob")}
    for person in people.values():
        person.command("/tournament join 1")
    club.order("start")
    for _ in range(2):
        [board] = club.event.undecided()
        for entry in board.entries:
            people[entry.name].frame("STRT")
            people[entry.name].move(board.table.match.position.legal_moves()[0])
        people[board.black.name].command("/resign")
    assert club.points() == {"ada": 1, "bob": 1}


def test_a_real_hub_is_killed_in_the_middle_of_a_swiss(real_hub):
    names = ("ada", "bob", "cyd", "dee")

    def ask(person, line, count):
        """The lines of the answer."""
        person.send("ping")
        person.line("pong")
        person.infos.clear()
        person.command(line)
        return person.until(lambda: person.infos[:count] if len(person.infos) >= count else None)

    def boards(number):
        org.expect_info(f"Round {number} is paired")
        return [line.split()[1:4:2] for line in ask(org, f"/tournament pairings 1 {number}", 2)]

    def open_game(white, black):
        people[white].line("s")
        people[white].move("e2e4")
        people[black].line("s")
        people[black].line("e2e4")
        people[black].move("e7e5")
        people[white].line("e7e5")

    def resign(white, black):
        people[black].command("/resign")
        people[white].expect_info(f"{black} 1-0")

    org, people = account(real_hub, "org"), {name: account(real_hub, name) for name in names}
    ask(org, "/tournament new swiss chess 5+3 rounds=2 pause=0", 1)
    for person in people.values():
        ask(person, "/tournament join 1", 1)
    org.command("/tournament start 1")
    first = boards(1)
    for pair in first:
        open_game(*pair)
    resign(*first[0])

    real_hub.kill()
    real_hub.start()
    org = NamedClient.enter(real_hub, "org", "pw")
    people = {name: NamedClient.enter(real_hub, name, "pw") for name in names}
    assert [line.split()[1:4:2] for line in ask(org, "/tournament pairings 1", 2)] == first
    for name in first[1]:
        people[name].line("s")
        people[name].line("moves e2e4 e7e5")
    resign(*first[1])
    for pair in boards(2):
        open_game(*pair)
        resign(*pair)
    org.expect_info("It is over")
    assert [line.split()[1] for line in ask(org, "/tournament standings 1", 4)] == list("2110")
