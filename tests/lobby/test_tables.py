import pytest

from gamehub.games.interface import Level
from gamehub.lobby import (
    DAY,
    Bot,
    Cause,
    Exit,
    Invited,
    Refused,
    Started,
    Taken,
    TimeControl,
    Unseated,
)
from tests.support.games import FOOLS_MATE
from tests.support.lobby import TERMINAL, guest, play, start


def names_at(hub, number):
    return [seat.name for seat in hub.lobby.tables.find(number).seats]


@pytest.mark.parametrize(
    ("words", "control"),
    [
        ("5+3", TimeControl(300, 3)),
        ("clock=10", TimeControl(600)),
        ("0.5+0", TimeControl(30)),
        ("3D", TimeControl(3 * DAY, correspondence=True)),
    ],
)
def test_new_takes_a_clock(hub, ada, words, control):
    ada.say(f"/new Chess {words} seat=2")
    assert (ada.table.terms.time_control, names_at(hub, 1)) == (control, ["", "ada"])


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("/new go", Cause.BAD_REQUEST),
        ("/new c", Cause.BAD_REQUEST),
        ("/new chess 3", Cause.BAD_REQUEST),
        ("/new chess 0+0", Cause.BAD_REQUEST),
        ("/new chess width=8", Cause.BAD_REQUEST),
        ("/new chess seat=3", Cause.BAD_SEAT),
        ("/new chess quickly", Cause.BAD_REQUEST),
        ("/new", Cause.BAD_REQUEST),
        ("/join 1 2", Cause.BAD_REQUEST),
        ("/join ²", Cause.NO_TABLE),
        ("/go one", Cause.BAD_REQUEST),
        ("/go 1", Cause.NO_TABLE),
        ("/bot clever", Cause.BAD_REQUEST),
        ("/rematch", Cause.NOT_AT_TABLE),
        ("/resume nonsense", Cause.NO_TABLE),
    ],
)
def test_a_bad_command_is_refused_and_opens_nothing(hub, cy, line, cause):
    assert (cy.refused(line), len(hub.lobby.tables)) == (cause, 0)


@pytest.mark.parametrize("line", ["/new chess 5", "/play chess 10", "/new martian 3"])
def test_a_number_that_cannot_count_seats_is_answered_with_a_clock_that_works(hub, cy, line):
    clock = f"{line.split()[-1]}+0"
    with pytest.raises(Refused) as refused:
        cy.say(line)
    assert clock in refused.value.message
    cy.say(f"{line}+0")
    assert len(hub.lobby.tables) == 1


@pytest.mark.parametrize("level", Level)
def test_a_player_named_like_a_bots_level_is_still_a_player(hub, level):
    member = guest(hub, str(level))
    member.say("/new chess seat=1")
    member.say(f"/bot {level}")
    assert [type(seat) for seat in member.table.seats] == [Taken, Bot]
    member.say("/leave")
    assert len(hub.lobby.tables) == 0


def test_a_seated_player_is_listed_in_the_lobby_and_the_games_room(hub, cy):
    def listed():
        return [room.name for room in hub.lobby.rooms.listing(cy.player)]

    tab = cy.again()
    cy.say("/play chess")
    tab.drop()
    assert listed() == ["Lobby", "Chess"]
    cy.say("/leave")
    assert listed() == ["Lobby"]


@pytest.mark.parametrize(
    ("offered", "asked", "paired"),
    [
        ("chess 5+3", "chess 5+3", True),
        ("chess 0.02+0", "chess", False),
        ("chess", "chess 5+3", False),
        ("chess 3d", "chess", False),
        ("chess", "chess casual", False),
        ("chess casual", "chess", False),
        ("chess seat=1", "chess seat=1", False),
        ("chess seat=1", "chess seat=2", True),
        ("chess", "chess private", False),
        ("martian seats=4", "martian", True),
        ("martian seats=4", "martian seats=2", False),
        ("martian", "martian seats=4 seat=4", False),
        ("connectx width=9", "connectx", True),
        ("connectx width=9", "connectx width=8", False),
    ],
)
def test_play_takes_only_the_terms_that_were_asked_for(ada, bea, offered, asked, paired):
    ada.say(f"/new {offered}")
    bea.say(f"/play {asked}")
    assert (bea.at == ada.at) is paired


def test_a_private_table_is_never_entered_by_its_number(ada, bea, cy):
    nothing = bea.answer("/tables")
    ada.say("/new chess private")
    assert {bea.refused(f"/{verb} 1") for verb in ("join", "watch", "go")} == {Cause.NO_TABLE}
    assert bea.answer("/tables") == nothing
    cy.say(f"/watch {ada.table.token}")
    ada.say("/invite bea")
    bea.say("/join 1")
    assert [len(member.take(Started)) for member in (ada, bea, cy)] == [1, 1, 1]


def test_a_waiting_table_closes_with_its_last_player(hub, cy):
    host = guest(hub, "host", capabilities=TERMINAL)
    host.say("/play chess")
    cy.say("/watch 1")
    host.drop()
    assert ([event.why for event in cy.take(Unseated)], len(hub.lobby.tables)) == (
        [Exit.TABLE_CLOSED],
        0,
    )


def test_a_player_has_one_live_game_whichever_session_asks(cy, dee):
    tab = cy.again()
    dee.say("/new chess")
    cy.say("/new chess")
    tab.say("/go")
    assert tab.refused("/new reversi") is Cause.AT_TABLE
    tab.say("/join 1")
    assert cy.player.tables == (1,)
    assert {tab.refused(line) for line in ("/new reversi", "/play reversi")} == {Cause.AT_TABLE}


def test_a_game_that_starts_calls_its_player_from_another_table(ada, bea, cy, dee):
    start(ada, bea)
    cy.say("/new chess")
    cy.say("/watch 1")
    assert cy.at == 1
    dee.say("/join 2")
    cy.move("e2e4")
    assert cy.refused("/watch 1") is Cause.AT_TABLE


def test_a_seat_that_waits_outlasts_a_reload_at_another_table(hub, ada, bea, cy, dee):
    start(ada, bea)
    cy.say("/play chess")
    cy.say("/watch 1")
    cy.drop()
    cy = cy.reload()
    hub.advance(hub.lobby.limits.grace_seconds)
    assert cy.at == 1
    dee.say("/play chess")
    assert (cy.at, cy.table.in_play) == (2, True)


def test_a_spectator_can_take_a_seat_from_another_tab(hub, cy, dee):
    cy.say("/new chess")
    tab = dee.again()
    dee.say("/watch 1")
    tab.say("/join 1")
    assert not cy.table.spectators
    play(cy, dee, ["e2e4", "e7e5"])


def test_a_rematch_is_a_new_table_with_reserved_seats_and_sides_changed(hub, ada, bea, cy):
    start(ada, bea, "5+3 casual", FOOLS_MATE)
    terms = ada.table.terms
    for _ in range(2):
        ada.say("/rematch")
    assert [invited.table.number for invited in bea.take(Invited)] == [2]
    assert cy.refused("/join 2") is Cause.TABLE_FULL
    bea.say("/rematch")
    assert (bea.table.match.names, bea.table.terms) == (["bea", "ada"], terms)
    assert len(hub.lobby.tables) == 1


def test_a_rematch_follows_a_guest_who_has_changed_names(cy, dee):
    start(cy, dee, "private", FOOLS_MATE)
    dee.say("/register deirdre pw")
    cy.say("/rematch")
    dee.say("/rematch")
    assert dee.table.match.names == ["deirdre", "cy"]


@pytest.mark.parametrize("leaves_first", [True, False])
def test_a_guests_name_does_not_open_their_rematch(hub, cy, dee, leaves_first):
    start(cy, dee, moves=FOOLS_MATE)
    if not leaves_first:
        cy.say("/rematch")
    dee.quit()
    impostor = guest(hub, "dee")
    if leaves_first:
        assert cy.refused("/rematch") is Cause.NO_PLAYER
    else:
        assert impostor.refused("/join 2") is Cause.NO_TABLE


def test_bots_are_limited_and_told_apart(make_hub):
    hub = make_hub(limits={"bots_per_player": 2})
    cy = guest(hub, "cy")
    for line in ("/new martian 4", "/bot hard", "/bot hard"):
        cy.say(line)
    assert cy.refused("/bot hard") is Cause.NOT_ALLOWED
    assert names_at(hub, 1) == ["cy", "hard-bot", "hard-bot2", ""]


@pytest.mark.parametrize("line", ["/name other", "/register other pw", "/login ada pw"])
def test_a_name_is_fixed_during_a_game(ada, cy, dee, line):
    start(cy, dee)
    assert cy.refused(line) is Cause.IN_PLAY


def test_a_boot_changes_the_tables_token(hub, cy, dee):
    cy.say("/new chess private")
    token = cy.table.token
    dee.say(f"/watch {token}")
    hub.lobby.hosting.boot(cy.session, cy.table, "dee")
    assert dee.refused(f"/watch {token}") is Cause.NO_TABLE


def test_a_snapshot_describes_the_terms(ada):
    ada.say("/new chess 1+0 casual")
    assert ada.table.snapshot().description == "1+0, casual"
