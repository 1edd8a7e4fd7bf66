"""Hearts and Spades, through GGZCards."""

from random import Random

import pytest
from twisted.internet.task import deferLater

from gamehub.doors.ggz.session.table import ABANDONED_SECONDS
from gamehub.games.tricks.cards import names_of
from gamehub.games.tricks.rulebook import EXAMPLE_DEAL
from gamehub.games.tricks.rules import TrickPosition
from tests.support.ggz import Ggz10Client, pass_time
from tests.support.ggz_cards import FACE_DOWN, packet
from tests.support.memory import RandomBots
from tests.support.web import WebClient

OPEN, BOT, PLAYER = 1, 2, 3
SOLO = ("open", "bot", "bot", "bot")
HANDS = [[hand[n : n + 2] for n in range(0, 26, 2)] for hand in EXAMPLE_DEAL.split("/")]
TABLE = 1


@pytest.fixture(autouse=True)
def known_deal_and_modest_bots(monkeypatch):
    def choose(bots, turn):
        return deferLater(bots.clock, 0.01, lambda: turn.choices[:3][-1])

    monkeypatch.setattr(RandomBots, "choose", choose)
    monkeypatch.setattr(TrickPosition, "draw", lambda *_: EXAMPLE_DEAL)


def match_of(hub):
    (table,) = hub.lobby.tables
    return table.match


def await_turn(game):
    """Returns whether the game goes on."""
    game.until(lambda: game.offers or game.playable or game.winners is not None)
    return game.winners is None


def take_turn(game):
    if game.offers:
        game.bid(2)
    else:
        game.play(Random(len(game.raw)).choice(game.playable))


def play_until(game, done=lambda: False):
    while await_turn(game) and not done():
        take_turn(game)


def launch(client, room, seats=SOLO, **options):
    client.launch(room, seats)
    client.game.choose_options(**options)
    return client.game


def shown(game):
    game.pump()
    return (
        (game.game, game.hand_number, game.dealer, game.scores, game.labels, game.awaited),
        (game.hands, game.table, game.bids, game.tricks, game.offers, game.playable),
    )


def test_the_engine_is_listed_under_the_names_that_java_looks_for(hub):
    games = Ggz10Client.enter(hub, "ada").list("game")
    listed = {g.get("NAME"): g.find("PROTOCOL").attrib for g in games}
    for name in ("GGZCards-Hearts", "GGZCards-Spades"):
        assert listed[name] == {"ENGINE": "GGZCards", "VERSION": "17"}


def test_spades_is_played_to_the_end(hub, ada):
    game = launch(ada, "Spades", target=1000, hands=3)
    play_until(game)
    match = match_of(hub)
    assert game.scores[-1] == [[match.position.scores[n], match.position.bags[n]] for n in (0, 1)]
    assert len(game.scores) == match.position.hand_number > 1
    assert game.winners == list(match.result.winners)
    assert (game.tricks, game.hands) == (match.position.tricks, [[]] * 4)


def test_hearts_is_played_to_the_end_from_another_seat(hub, ada):
    game = launch(ada, "Hearts", ("bot", "bot", "bot", "open"), target=50)
    play_until(game)
    result = match_of(hub).result
    assert [seat for _, _, seat, _ in game.players] == [3, 0, 1, 2]
    assert game.scores[-1] == [[-score] for score in result.scores]
    assert game.winners == [(seat + 1) % 4 for seat in result.winners]


@pytest.mark.parametrize(
    ("room", "sent", "options", "moves"),
    [
        pytest.param(
            "Spades",
            "000a 00 00000003 656e00 | 000f 02 00000002 00000001 00000004 | 0007 04 00000003",
            {"target": 250, "hands": 30},
            ["3"],
            id="java",
        ),
        pytest.param(
            "Hearts",
            "000f 00 00000008 432e5554462d3800 | 000f 02 00000002 00000001 00000001"
            "| 0007 04 00000002 | 0007 04 00000002 | 0007 04 00000002 | 0006 03 020000",
            {"target": 50, "passing": 1},
            ["qc3d9d", "2c"],
            id="gtk",
        ),
    ],
)
def test_what_real_programs_sent_is_read_however_it_is_cut(hub, ada, room, sent, options, moves):
    ada.launch(room, SOLO)
    for message in sent.split("|"):
        for byte in bytes.fromhex(message):
            ada.game.link.send(bytes([byte]))
        hub.advance(1)
    match = match_of(hub)
    assert match.record.options == options
    assert match.state.truth.moves[1::4][: len(moves)] == moves


def test_each_player_sees_the_table_from_their_own_seat(ada, bea):
    launch(ada, "Spades", ("open", "open", "bot", "bot"))
    ada.game.pump()
    assert [kind for kind, *_ in ada.game.players] == [PLAYER, OPEN, BOT, BOT]
    bea.join(TABLE, "Spades")
    await_turn(ada.game)
    ada.game.bid(0)
    await_turn(bea.game)
    assert (bea.game.players[0], bea.game.players[3]) == (
        (PLAYER, "bea", 1, 1),
        (PLAYER, "ada", 0, 0),
    )
    assert bea.game.hands == [HANDS[1], *[[FACE_DOWN] * 13] * 3]
    assert (bea.game.bids, bea.game.dealer) == ([None, None, None, "nil"], 2)


def test_bids_stop_where_the_partners_would_pass_thirteen(ada, bea):
    launch(ada, "Spades", ("open", "bot", "open", "bot"))
    bea.join(TABLE, "Spades")
    await_turn(ada.game)
    ada.game.bid(11)
    await_turn(bea.game)
    assert bea.game.offers == ["Nil", "1", "2"]


def test_a_pass_is_asked_for_a_card_at_a_time(hub, ada):
    game = launch(ada, "Hearts")
    for left in (13, 12, 11):
        await_turn(game)
        assert (len(game.offers), game.hands[0]) == (left, HANDS[0][:left])
        game.bid(left - 1)
    await_turn(game)
    position = match_of(hub).state.truth.position
    assert names_of(position.passes[0]) == HANDS[0][10:]
    assert game.hands[0] == names_of(position.hands[0])
    assert game.playable == ["2c"]


def test_the_pass_can_be_turned_off(ada):
    game = launch(ada, "Hearts", target=100, passing=0)
    await_turn(game)
    assert (game.offers, game.playable) == ([], ["2c"])


@pytest.mark.parametrize("answers", [(), (0,), (0, 2), (-1, 0), (0, 0, 0)])
def test_options_that_were_not_offered_are_asked_for_again(hub, ada, answers):
    ada.launch("Hearts", SOLO)
    ada.game.message("req_options")
    ada.game.link.send(packet(f"bi{len(answers)}i", 2, len(answers), *answers))
    ada.game.message("req_options")
    assert match_of(hub) is None


def test_a_card_that_breaks_a_rule_is_asked_for_again(ada):
    game = launch(ada, "Hearts", target=100, passing=0)
    await_turn(game)
    game.play("7c")
    game.message("badplay")
    game.play("2c")
    game.message("trick")


@pytest.mark.parametrize(
    "request_",
    [
        pytest.param(packet("b", 5), id="sync"),
        pytest.param(packet("b", 5) * 10, id="many syncs"),
        pytest.param(packet("bbbb", 3, 2, 0, 0), id="a card before the bid"),
        pytest.param(packet("bbbb", 3, 99, 9, 9), id="no card"),
        pytest.param(packet("bi", 4, 14), id="no such bid"),
        pytest.param(packet("bi", 4, -1), id="a negative bid"),
    ],
)
def test_a_program_that_is_out_of_step_is_shown_the_table_once(hub, ada, request_):
    game = launch(ada, "Spades")
    await_turn(game)
    before = repr(shown(game))
    game.take()
    game.link.send(request_)
    assert game.take() == [*["hand"] * 4, "table", "tricks", "status", "req_bid"]
    assert (repr(shown(game)), len(match_of(hub).moves)) == (before, 1)


def test_a_bid_that_is_sent_twice_is_made_once(hub, ada, bea):
    game = launch(ada, "Spades", ("open", "open", "bot", "bot"))
    bea.join(TABLE, "Spades")
    await_turn(game)
    game.link.send(packet("bi", 4, 3) * 2)
    await_turn(bea.game)
    assert match_of(hub).moves[1:] == ["3"]
    game.pump()
    assert (game.offers, game.awaited) == ([], 1)


def test_a_wish_to_show_ones_hand_is_ignored(ada, bea):
    launch(ada, "Spades", ("open", "open", "bot", "bot"))
    bea.join(TABLE, "Spades")
    await_turn(ada.game)
    bea.game.take()
    ada.game.link.send(packet("bb", 6, 1))
    assert (bea.game.take(), ada.at_table) == ([], True)


def test_a_short_packet_costs_the_seat(ada):
    ada.launch("Spades", SOLO)
    ada.game.link.send(packet("bb", 3, 2))
    ada.until(lambda: not ada.lists.tables)


@pytest.mark.parametrize("room", ["Hearts", "Spades"])
@pytest.mark.parametrize(("hand", "tricks"), [(0, 0), (1, 12)])
@pytest.mark.parametrize("mishap", ["drop", "crash"])
def test_one_who_comes_back_is_shown_what_they_had(hub, room, hand, tricks, mishap):
    WebClient.register(hub, "ada").send("quit")
    ada = Ggz10Client.enter(hub, "ada", "secret")
    game = launch(ada, room, ("bot", "bot", "open", "bot"))
    play_until(game, lambda: (game.hand_number, sum(game.tricks)) == (hand, tricks))
    before = shown(game)
    {"drop": ada.drop, "crash": hub.crash}[mishap]()
    ada = Ggz10Client.enter(hub, "ada", "secret")
    ada.join(TABLE, room)
    assert shown(ada.game) == before
    play_until(ada.game, lambda: ada.game.hand_number > hand)
    assert len(match_of(hub).position.score_sheet) > hand


@pytest.mark.parametrize("room", ["Hearts", "Spades"])
def test_a_late_spectator_is_shown_what_an_early_one_has(hub, room):
    ada, early, late = (Ggz10Client.enter(hub, name) for name in ("ada", "early", "late"))
    ada.launch(room, ("bot", "open", "bot", "bot"))
    early.join(TABLE, room, spectator=True)
    game = ada.game
    game.choose_options()
    play_until(game, lambda: (game.hand_number, sum(game.tricks)) == (1, 3))
    late.join(TABLE, room, spectator=True)
    assert shown(late.game) == shown(early.game)
    assert {card for hand in late.game.hands for card in hand} == {FACE_DOWN}
    assert (late.game.awaited, late.game.playable) == (1, [])
    late.game.play(game.playable[0])
    assert match_of(hub).turn == 1
    ada.command("/resign")
    late.game.message("gameover")
    assert late.game.winners == list(match_of(hub).result.winners)


@pytest.mark.parametrize("room", ["Hearts", "Spades"])
def test_moves_of_another_session_are_shown(hub, ggz, room):
    web = WebClient.register(hub, "ada")
    web.open(room.lower(), ("easy", "me", "easy", "easy"))
    ada = ggz.enter(hub, "ada", "secret")
    ada.join(TABLE, room)
    game, match = ada.game, match_of(hub)
    await_turn(game)
    if room == "Hearts":
        game.bid(12)  # A pass that is begun here, and made elsewhere.
    for turn in range(14):
        await_turn(game)
        if game.playable:
            assert game.hands[0] == names_of(match.view(1).position.hands[1])
            assert game.tricks[0] == match.position.tricks[1]
        if turn % 3 == 2:
            take_turn(game)
        else:
            web.pump()
            web.move(web.await_turn()[0])
    game.until(lambda: game.hand_number == 1)


def test_a_bot_plays_on_for_one_who_leaves(hub, ada, bea):
    game = launch(ada, "Hearts", ("open", "open", "bot", "bot"), target=20, passing=0)
    bea.join(TABLE, "Hearts")
    for player in (ada, bea):
        await_turn(player.game)
        take_turn(player.game)
    pass_time(hub, 1, ada, bea)
    bea.leave()
    game.until(lambda: game.players[1][0] == BOT)
    play_until(game)
    assert match_of(hub).result.dropouts == (1,)
    assert game.winners == list(match_of(hub).result.winners)


def test_an_aborted_game_has_no_winner(ada):
    game = launch(ada, "Spades")
    await_turn(game)
    ada.command("/abort")
    game.message("gameover")
    assert game.winners == []


@pytest.mark.parametrize("launching", [True, False])
@pytest.mark.parametrize("twice", [False, True])
def test_a_channel_that_displaced_another_is_shown_no_card(hub, monkeypatch, launching, twice):
    """Ada's request is slow to come, and meanwhile someone at her address claims her name."""
    ada, bea = (Ggz10Client.enter(hub, name) for name in ("ada", "bea"))
    launch(bea, "Spades", ("open", "open", "bot", "bot"))
    ada.go("Spades")
    ada.open_channel()
    hub.advance(ABANDONED_SECONDS)
    if twice:
        ada.open_channel().close()
    neighbours = ada.open_channel()
    with monkeypatch.context() as patch:
        patch.setattr(ada, "_open_game_link", lambda: neighbours)
        code = ada.try_launch("Spades", SOLO) if launching else ada.try_join(TABLE, "Spades")
    assert (code, neighbours.closed, neighbours.receive()) == ("no channel", True, b"")
    ada.join(TABLE, "Spades")
    ada.game.pump()
    assert ada.game.hands[0] == HANDS[1]
