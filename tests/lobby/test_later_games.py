"""Hearts, Spades, Chinese Checkers and Dots, through the lobby."""

from random import Random

import pytest

from gamehub.games.hearts import HeartsPosition
from gamehub.games.interface import Level
from gamehub.games.search import choose_move
from gamehub.lobby import Cause, Verdict
from gamehub.service.assembly import build_rooms
from gamehub.service.config import Config, RoomSettings
from tests.support.lobby import guest, log_in, refusal, register
from tests.support.web import WebClient

KEYS = ["chinese", "dots", "hearts", "spades"]


def test_their_default_rooms_follow_the_released_ones():
    keys = [room.game.key for room in build_rooms(Config())[1:]]
    assert keys[:9] == ["chess", "connectx", "martian", "reversi", "tictactoe", *KEYS]


def test_a_config_with_its_own_rooms_gains_none():
    rooms = RoomSettings("Lobby"), RoomSettings("Club", game="chess")
    assert len(build_rooms(Config(rooms=rooms))) == 2


def sit_down(hub, terms, people):
    members = [register(hub, f"player{n}") for n in range(people)]
    members[0].say(f"/new {terms}")
    for member in members[1:]:
        member.say("/join 1")
    while members[0].table.match is None:
        members[0].say("/bot")
    return members


def play_on(hub, members, until):
    match, random = members[0].table.match, Random(1)
    while match.result is None and len(match.moves) < until:
        hub.advance(1)
        if match.turn in range(len(members)):
            view = match.view(match.turn).position
            move = choose_move(
                match.game, view, view.legal_moves(), Level.MEDIUM, random, lambda: 1
            )
            members[match.turn].move(move)
    return match


@pytest.mark.parametrize("bots", [False, True])
@pytest.mark.parametrize(
    ("terms", "seats"),
    [("hearts target=27", 4), ("spades target=250 hands=2", 4), ("chinese 3", 3), ("dots", 2)],
)
def test_a_game_survives_a_restart_and_is_rated_and_replayed(hub, terms, seats, bots):
    hub.lobby.matches.random = Random(1)
    members = sit_down(hub, terms, 1 if bots else seats)
    match = play_on(hub, members, 14)
    seen = [list(match.view(seat).moves) for seat in range(seats)]

    hub.restart()
    hub.lobby.matches.random = Random(2)
    match = hub.lobby.tables.find(1).match
    assert [match.view(seat).moves for seat in range(seats)] == seen
    members = [log_in(hub, member.player.name) for member in members]
    match = play_on(hub, members, 10_000)

    assert match.result.verdict is Verdict.WON
    if not bots:
        ratings = [hub.store.standings(seat + 1)[0].rating for seat in range(seats)]
        by_score = sorted(range(seats), key=match.result.scores.__getitem__)
        assert ratings[by_score[-1]] > 1500 > ratings[by_score[0]]
    steps = WebClient.enter(hub, "reader").ask("replay", id=1)["game"]["steps"]
    assert (len(steps), steps[-1]["scores"]) == (len(match.moves), list(match.result.scores))


def test_a_hand_can_be_replayed_only_once_nobody_will_play_it_on(hub):
    members, watcher = sit_down(hub, "hearts", 4), guest(hub, "watcher")
    play_on(hub, members, 14)
    for member in members[:3]:
        for viewer in (watcher, members[0]):
            assert refusal(hub.lobby.archive.game, viewer.player, 1) is Cause.NO_TABLE
        member.say("/resign")
    assert "?" not in "".join(hub.lobby.archive.game(watcher.player, 1).moves)


def test_a_hand_that_is_paused_or_set_aside_cannot_be_replayed(hub, logged, monkeypatch):
    def refused():
        return refusal(hub.lobby.archive.game, None, 1) is Cause.NO_TABLE

    play_on(hub, sit_down(hub, "hearts", 4), 14)
    hub.restart()
    assert (hub.lobby.tables.find(1).match.paused, refused()) == (True, True)
    with monkeypatch.context() as patch:
        patch.setattr(HeartsPosition, "play", None)
        hub.restart()
        assert (hub.lobby.tables.find(1), refused()) == (None, True)
    logged.clear()
    hub.lobby.restoring.discard(1)
    hub.restart()
    assert (hub.lobby.tables.find(1), len(hub.lobby.archive.game(None, 1).moves)) == (None, 14)
