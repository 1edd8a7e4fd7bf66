"""Only the players decide a game."""

import pytest

from gamehub.games.chess import Chess, ChessPosition
from gamehub.lobby import (
    Bot,
    Cause,
    Countdown,
    Declined,
    DrawOffered,
    Reason,
    Result,
    Topic,
    Verdict,
)
from tests.support.games import FOOLS_MATE, random_martian_game
from tests.support.lobby import OPENING, TERMINAL, guest, log_in, play, register, start

GRACE = 120


def from_position(monkeypatch, fen):
    monkeypatch.setattr(Chess, "start", lambda *_: ChessPosition(fen))


def countdowns(member):
    return [(event.seat, event.reason) for event in member.take(Countdown)]


@pytest.mark.parametrize("moves", [[], ["e2e4"]])
def test_a_first_move_has_thirty_seconds_and_then_nothing_is_stored(hub, ada, bea, moves):
    start(ada, bea, "1+0", moves)
    assert countdowns(bea)[-1] == (len(moves), Reason.NO_FIRST_MOVE)
    hub.advance(29.9)
    assert ada.result() is None
    hub.advance(0.2)
    assert ada.result() == Result(Verdict.VOID, Reason.NO_FIRST_MOVE, at_fault=len(moves))
    assert (hub.store.finished_game(1), hub.store.live_games()) == (None, [])


def test_without_a_clock_a_first_move_can_wait(hub, ada, bea):
    start(ada, bea, moves=[])
    hub.advance(3600)
    assert (countdowns(ada), ada.result()) == ([], None)


def test_the_wait_for_a_first_move_begins_when_its_player_is_back(hub, ada, bea):
    ada.say("/new chess 1+0 private")
    link = ada.table.token
    ada.drop()
    bea.say(f"/join {link}")
    hub.advance(100)
    ada = ada.again()
    hub.advance(29)
    assert (countdowns(ada), bea.result()) == ([(0, Reason.NO_FIRST_MOVE)], None)
    hub.advance(2)
    assert bea.result().reason == Reason.NO_FIRST_MOVE


@pytest.mark.parametrize("line", ["/abort", "/resign", "/leave"])
def test_until_everyone_has_moved_a_game_is_only_aborted(hub, ada, bea, line):
    start(ada, bea, moves=["e2e4"])
    bea.say(line)
    assert (ada.result().verdict, hub.store.finished_game(1)) == (Verdict.VOID, None)
    ada.say("/rematch")
    bea.say("/rematch")
    play(bea, ada, OPENING)
    assert ada.refused("/abort") is Cause.IN_PLAY


def test_the_moves_of_an_aborted_game_never_turn_up_in_another(hub, ada, bea):
    start(ada, bea, "3d", moves=[])
    for _ in range(20):
        hub.advance(1)
        hub.restart()
    start(ada.again(), bea := bea.again(), moves=["d2d4"])
    bea.say("/abort")
    hub.restart()
    start(ada.again(), bea.again(), moves=["e2e4"])
    hub.restart()
    assert [game.moves for game in hub.store.live_games()] == [[], ["e2e4"]]


def test_a_claim_shows_a_countdown_and_then_wins(hub, ada, bea):
    start(ada, bea)
    assert ada.refused("/claim") is Cause.NOT_ALLOWED
    bea.say("/claim")
    hub.advance(GRACE - 1)
    assert bea.refused("/claim") is Cause.NOT_ALLOWED
    assert countdowns(ada) == countdowns(ada.again()) == [(0, Reason.ABANDONED)]
    hub.advance(1)
    assert bea.result() == Result(Verdict.WON, Reason.ABANDONED, (1,), at_fault=0)


def test_a_move_ends_a_claim(hub, ada, bea):
    start(ada, bea)
    bea.say("/claim")
    ada.move("g1f3")
    hub.advance(10 * GRACE)
    assert bea.result() is None


def test_nothing_is_claimed_from_a_clock_or_a_bot(hub, ada, bea, cy):
    start(ada, bea, "5+0")
    cy.say("/new chess seat=2")
    cy.say("/bot")
    assert {bea.refused("/claim"), cy.refused("/claim")} == {Cause.NOT_ALLOWED}


@pytest.mark.parametrize("line", ["/leave", "/resign"])
def test_going_is_a_loss_however_long_the_other_has_thought(hub, ada, bea, line):
    start(ada, bea)
    hub.advance(7200)
    bea.say(line)
    assert ada.result().winners == (0,)


def test_a_draw_offer_stands_through_ones_own_move_and_a_restart(hub, ada, bea):
    start(ada, bea)
    ada.say("/draw")
    ada.move("g1f3")
    hub.restart()
    bea = bea.again()
    bea.say("/accept")
    assert bea.result() == Result(Verdict.DRAWN, Reason.AGREEMENT)


@pytest.mark.parametrize("answer", ["/decline", "b8c6"])
def test_a_draw_is_declined_by_a_word_or_a_move_and_its_maker_is_told(ada, bea, answer):
    start(ada, bea, moves=[*OPENING, "g1f3"])
    ada.say("/draw")
    (bea.say if "/" in answer else bea.move)(answer)
    assert [event.news.topic for event in ada.take(Declined)] == [Topic.DRAW_DECLINED]
    assert bea.refused("/accept") is Cause.BAD_REQUEST
    bea.say("/draw")
    assert ada.result() is None


def test_a_draw_is_offered_once_a_move(ada, bea):
    start(ada, bea)
    for _ in range(3):
        ada.say("/draw")
    assert (len(bea.take(DrawOffered)), ada.refused("/decline")) == (1, Cause.BAD_REQUEST)
    bea.say("/decline")
    assert ada.refused("/draw") is Cause.TOO_FAST
    ada.move("g1f3")
    ada.say("/draw")


def test_a_takeback_can_be_declined(cy, dee):
    start(cy, dee)
    cy.say("/takeback")
    dee.say("/decline")
    assert [event.news.topic for event in cy.take(Declined)] == [Topic.TAKEBACK_DECLINED]
    assert (cy.refused("/takeback"), cy.table.match.moves) == (Cause.TOO_FAST, OPENING)


@pytest.mark.parametrize(
    ("fen", "agrees"),
    [("4k3/7p/8/8/8/8/P7/Q3K3 w - - 0 1", True), ("3qk3/7p/8/8/8/8/P7/4K3 w - - 0 1", False)],
)
def test_a_bot_answers_a_draw_offer_by_how_it_stands(hub, cy, monkeypatch, fen, agrees):
    from_position(monkeypatch, fen)
    cy.say("/new chess")
    cy.say("/bot")
    cy.move("a2a3")
    hub.advance(1)
    cy.say("/draw")
    assert (cy.result() is not None, not cy.take(Declined)) == (agrees, agrees)


ENDINGS = {
    "flag": ("1+0", lambda white, black: None, Reason.TIME),
    "drop": ("", lambda white, black: white.drop(), Reason.FORFEIT),
    "leave": ("", lambda white, black: white.say("/leave"), Reason.FORFEIT),
    "claim": ("", lambda white, black: black.say("/claim"), Reason.ABANDONED),
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_no_flag_or_absence_gives_a_lone_king_a_win(hub, ada, bea, monkeypatch, ending):
    from_position(monkeypatch, "4k3/8/8/8/8/8/8/Q3K3 w - - 0 1")
    terms, act, reason = ENDINGS[ending]
    start(ada, bea, terms, moves=["a1a2", "e8e7"])
    act(ada, bea)
    hub.advance(GRACE)
    assert bea.result() == Result(Verdict.DRAWN, reason, at_fault=0)


def four_players(hub, terms=""):
    members = [register(hub, name) for name in ("north", "east", "south", "west")]
    for member in members:
        member.say(f"/play martian seats=4 {terms}")
    for member, move in zip(members, random_martian_game(1, seats=4)[0], strict=False):
        member.move(move)
    return members


def play_out(hub, members):
    match = members[0].table.match
    while match.result is None:
        for member in members:
            if match.mover is member.player:
                member.move(hub.bots.random.choice(match.position.legal_moves()))
        hub.advance(0.01)
    return match.result


@pytest.mark.parametrize("going", ["/resign", "/leave", "drop", "flag", "claim"])
def test_when_one_of_four_goes_a_bot_plays_on_and_they_come_last(hub, going):
    goer, *others = four_players(hub, "1+0" if going == "flag" else "")
    match going:
        case "drop":
            goer.drop()
        case "claim":
            others[0].say("/claim")
        case "/resign" | "/leave":
            goer.say(going)
    hub.advance(60.005 if going == "flag" else GRACE)
    assert (others[0].result(), type(others[0].table.seats[0])) == (None, Bot)
    assert (Topic.DROPPED_OUT in others[0].topics(), goer.player.tables) == (True, ())
    result = play_out(hub, others)
    assert (result.ranks(4)[0], 0 in result.winners) == (3, False)
    assert [standing.losses for standing in hub.store.standings(1)] == [1]


def test_dropouts_outlast_a_restart_and_the_last_player_wins(hub):
    members = four_players(hub)
    members[2].say("/resign")
    hub.restart()
    back = [log_in(hub, name) for name in ("north", "east", "south", "west")]
    assert [member.at for member in back] == [1, 1, None, 1]
    back[0].say("/leave")
    back[3].say("/resign")
    result = back[1].result()
    assert (result.winners, result.ranks(4)) == ((1,), [2, 0, 3, 1])


def test_bots_do_not_play_on_by_themselves(hub, cy):
    for line in ("/new martian 4", "/bot", "/bot", "/bot"):
        cy.say(line)
    cy.move(cy.table.match.position.legal_moves()[0])
    hub.advance(1)
    cy.say("/resign")
    assert cy.result().reason == Reason.RESIGNATION


def charged(hub, member, terms, round_trip, thinks):
    """What each of White's moves costs."""
    member.round_trip, opponent = round_trip, guest(hub, "opponent")
    start(member, opponent, terms)
    clocks, costs = member.table.match.clocks, []
    for seconds, moves in zip(thinks, ["g1f3 b8c6", "f1c4 f8c5", "d2d3 d7d6"], strict=False):
        before = clocks.left(0)
        hub.advance(seconds)
        play(member, opponent, moves.split())
        costs.append(round(before - clocks.left(0), 3))
    return costs


@pytest.mark.parametrize(
    ("terms", "round_trip", "thinks", "costs"),
    [
        ("1+0", 0.2, [1.2, 0.2], [1, 0]),
        ("1+0", 30, [1.4], [1]),
        ("60+0", 30, [1.5], [1]),
        ("1+0", 0.4, [0.05, 1.05], [0, 1]),
    ],
    ids=["measured", "capped in bullet", "capped", "no more than the quickest move"],
)
def test_lag_is_credited_within_a_cap(hub, cy, terms, round_trip, thinks, costs):
    assert charged(hub, cy, terms, round_trip, thinks) == costs


@pytest.mark.parametrize(("seconds", "in_time"), [(60.15, True), (60.25, False)])
def test_a_flag_waits_for_a_move_that_may_be_on_its_way(hub, cy, dee, seconds, in_time):
    cy.round_trip = 0.2
    start(cy, dee, "1+0", FOOLS_MATE[:2])
    hub.advance(seconds)
    assert (dee.result() is None) is in_time


@pytest.mark.parametrize("reason", [each for each in Reason if each != Reason.AGREEMENT])
def test_each_of_the_hubs_endings_is_explained(reason):
    text = Result(Verdict.VOID, reason, at_fault=1).describe(["ada", "bea"])
    assert text != Result(Verdict.VOID, "unheard of").describe(["ada", "bea"])


def test_a_resignation_counts_though_the_rest_is_never_finished(hub):
    members = four_players(hub)
    members[0].say("/resign")
    for member in members[1:]:
        member.drop()
    hub.advance(121)
    assert hub.store.finished_game(1).result.verdict is Verdict.UNFINISHED
    assert [standing.losses for standing in hub.store.standings(1)] == [1]


def test_an_idle_second_tab_on_a_slow_link_earns_no_credit(hub, ada, bea):
    start(ada, bea, "1+0")
    ada.again().round_trip = 0.4
    clocks = ada.table.match.clocks
    for moves in ("g1f3", "g8f6"), ("f3g5", "f6g4"), ("g5h3", "g4h6"), ("h3f4", "h6f5"):
        hub.advance(0.4)
        play(ada, bea, moves)
    assert clocks.left(0) == pytest.approx(60 - 1.6, abs=0.05)


def test_accept_meant_for_a_takeback_does_not_draw(hub, cy, dee):
    start(cy, dee)
    cy.say("/draw")
    cy.say("/takeback")
    dee.say("/accept")
    assert dee.refused("/accept") is Cause.BAD_REQUEST
    assert dee.result() is None


def test_a_paused_game_goes_on_when_the_last_absentee_resigns(hub):
    four_players(hub)
    hub.restart()
    back = [log_in(hub, name) for name in ("north", "east", "south")]
    log_in(hub, "west", games={"chess"}).say("/resign 1")
    assert not back[0].table.match.paused


def test_a_draw_can_be_agreed_after_the_one_holdout_drops_out(hub):
    *others, last = four_players(hub)
    for member in others:
        member.say("/draw")
    last.say("/resign")
    assert not others[0].table.match.draw_offers


def test_the_end_of_a_game_that_one_has_left_does_not_cost_the_next(hub, ada):
    leaver, *others = members = [guest(hub, f"g{n}", capabilities=TERMINAL) for n in "nesw"]
    for member in members:
        member.say("/play martian seats=4")
    match = leaver.table.match
    for member in members:
        member.move(match.position.legal_moves()[0])
    leaver.say("/resign")
    start(leaver, ada)
    for member in others[:2]:
        member.say("/resign")
    assert match.result is not None
    leaver.drop()
    assert ada.result() is None


def test_a_guest_who_asks_for_casual_gets_no_seat_that_could_become_rated(ada, cy):
    ada.say("/play martian seats=4")
    cy.say("/play martian seats=4 casual")
    assert cy.table.terms.casual
