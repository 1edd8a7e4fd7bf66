import re
import sqlite3
from contextlib import closing

import pytest
from twisted.internet.defer import Deferred

from gamehub.lobby import (
    ERASED_NAME,
    OPEN,
    Applicant,
    ApplicantsRefused,
    Cause,
    Penalty,
    Reserved,
    Verdict,
    Welcomed,
    look_alike,
)
from gamehub.store import database
from tests.support.lobby import Member, guest, log_in, refusal, register, start


def operate(hub, action):
    return Member(hub).run(action)


def add(hub, *names, **how):
    applicants = [Applicant(name, "pw") for name in names]
    operate(hub, lambda: hub.lobby.members.add(applicants, **how))


def rename(hub, name, new_name, **how):
    members = hub.lobby.members
    operate(hub, lambda: members.rename(members.get(name), new_name, **how))


def delete(hub, name, **how):
    members = hub.lobby.members
    operate(hub, lambda: members.delete(members.get(name), **how))


def ban(hub, name, seconds=None):
    operate(hub, lambda: hub.lobby.moderation.impose(None, Penalty.BAN, name, seconds))


def sanctioned(hub):
    """The same in memory as on the disk."""
    in_force, _ = hub.lobby.moderation.in_force(None)
    assert set(in_force) == set(hub.store.sanctions())
    return sorted(each.target for each in in_force)


def names(hub):
    return [account.name for page in hub.lobby.members.pages(2) for account in page]


def finish(white, black):
    start(white, black)
    white.say("/resign")
    return white.player.last_game


def reserve(host, other):
    host.say("/new chess 3d")
    seat = Reserved.for_player(other.player)
    host.run(lambda: host.lobby._roster.set_seat(host.table, 1, seat))


def players_of(hub, game_id):
    return hub.lobby.archive.game(None, game_id).record.names


@pytest.mark.parametrize(
    ("one", "other", "alike"),
    [
        ("Ilse", "Lise", False),
        ("ilse", "lise", False),
        ("ILSE", "LISE", False),
        ("Lia", "Ila", False),
        ("Eli", "Ell", False),
        ("Ilse", "llse", True),
        ("Ilse", "lIse", True),
        ("Lisa", "Iisa", True),
        ("alice", "AIice", True),
        ("alice", "al1ce", True),
        ("a1ice", "ALICE", True),
        ("bob", "B0_b", True),
        ("mike", "rnike", True),
    ],
)
def test_which_names_look_alike(one, other, alike):
    assert look_alike(one, other) is look_alike(other, one) is alike


def test_ilse_and_lise_are_two_people(hub):
    ilse, lise = register(hub, "Ilse"), register(hub, "Lise")
    assert log_in(hub, "ilse").player is ilse.player
    assert log_in(hub, "lIse").player is lise.player
    assert lise.player.name == "Lise"
    assert refusal(register, hub, "llse") is Cause.NAME_REGISTERED


@pytest.mark.parametrize(("one", "other"), [("Ilse", "Lise"), ("bob", "b0b")])
def test_a_ban_on_one_account_leaves_a_similar_one_alone(hub, one, other):
    add(hub, one, other, allow_look_alikes=True)
    innocent = log_in(hub, other)
    operate(hub, lambda: hub.lobby.moderation.impose(None, Penalty.BAN, one))
    assert innocent.dismissed is None
    assert log_in(hub, other).player is innocent.player
    operate(hub, lambda: hub.lobby.moderation.impose(None, Penalty.BAN, other))
    hub.restart()
    assert refusal(log_in, hub, other) is Cause.BANNED
    hub.lobby.moderation.lift(None, Penalty.BAN, other)
    assert refusal(log_in, hub, one) is Cause.BANNED
    assert log_in(hub, other).player.name == other


@pytest.mark.parametrize("typed", ["Ilse", "ILSE", "llse", "1lse"])
def test_no_spelling_of_a_login_gets_round_a_ban(hub, typed):
    add(hub, "Ilse")
    operate(hub, lambda: hub.lobby.moderation.impose(None, Penalty.BAN, "ilse"))
    assert refusal(log_in, hub, typed) is Cause.BANNED


def test_the_operator_can_allow_a_look_alike_but_not_the_same_name(hub, ada):
    assert refusal(add, hub, "a.da") is Cause.NAME_REGISTERED
    add(hub, "a.da", allow_look_alikes=True)
    assert [log_in(hub, name).player.account.id for name in ("ada", "A.da")] == [1, 2]
    assert refusal(add, hub, "ADA", allow_look_alikes=True) is Cause.NAME_REGISTERED


def test_every_faulty_applicant_is_named_and_nobody_is_added(hub, ada, cy):
    with pytest.raises(ApplicantsRefused) as caught:
        add(hub, "bob", "ada", "cy", "José", "BOB", "b0b", "")
    assert {place: why.cause for place, why in caught.value.refusals.items()} == {
        1: Cause.NAME_REGISTERED,
        2: Cause.NAME_IN_USE,
        3: Cause.BAD_NAME,
        4: Cause.NAME_REGISTERED,
        5: Cause.NAME_REGISTERED,
        6: Cause.BAD_NAME,
    }
    assert names(hub) == ["ada"]


def test_a_name_that_is_taken_during_the_hashing_stops_them_all(hub):
    applicants = [Applicant(name, "pw") for name in ("ann", "bob")]
    causes = []
    adding = Deferred.fromCoroutine(hub.lobby.members.add(applicants))
    adding.addErrback(lambda failure: causes.append(failure.value.cause))
    guest(hub, "bob")
    hub.advance(1)
    assert (causes, names(hub)) == ([Cause.NAME_IN_USE], [])


def test_accounts_are_listed_by_name_in_any_case(hub):
    add(hub, "eve", "Bob", "ann", "Dee", "cy")
    assert names(hub) == ["ann", "Bob", "cy", "Dee", "eve"]


def test_a_renamed_player_stays_online_with_their_games(hub, ada, bea):
    past, table = finish(ada, bea), start(ada, bea, "3d")
    ada.take(Welcomed)
    rename(hub, "ada", "Adele")
    assert (len(ada.take(Welcomed)), hub.roster()) == (1, {"Adele", "bea"})
    assert [seat.name for seat in bea.table.seats] == ["Adele", "bea"]
    register(hub, "ada")
    hub.restart()
    log_in(hub, "Adele").move("g1f3", table)
    assert players_of(hub, past) == ["Adele", "bea"]


def test_a_rename_waits_for_a_live_game_and_needs_a_free_name(hub, ada, bea, cy):
    assert refusal(rename, hub, "ada", "BEA", allow_look_alikes=True) is Cause.NAME_REGISTERED
    assert refusal(rename, hub, "ada", "CY", allow_look_alikes=True) is Cause.NAME_IN_USE
    assert refusal(rename, hub, "a.da", "zed") is Cause.NO_ACCOUNT
    rename(hub, "ada", "Ada")
    start(ada, bea)
    assert refusal(rename, hub, "ada", "zed") is Cause.IN_PLAY
    assert names(hub) == ["Ada", "bea"]


def test_letters_ignores_seats_and_bans_follow_a_rename(hub, ada, bea):
    register(hub, "eve").quit()
    ada.say("/msg eve hello")
    reserve(bea, ada)
    bea.say("/ignore ada")
    operate(hub, lambda: hub.lobby.moderation.impose(None, Penalty.BAN, "ada"))
    rename(hub, "ada", "zed")
    assert hub.lobby.ignores.names(bea.player) == ["zed"]
    assert {seat.name for seat in bea.table.seats} == {"bea", "zed"}
    hub.restart()
    assert hub.lobby.ignores.names(log_in(hub, "bea").player) == ["zed"]
    assert log_in(hub, "eve").heard == [("zed", "hello")]
    assert refusal(log_in, hub, "zed") is Cause.BANNED


def test_a_ban_typed_as_a_look_alike_is_on_the_account(hub):
    add(hub, "Ilse")
    ban(hub, "llse")
    assert sanctioned(hub) == ["Ilse"]
    rename(hub, "Ilse", "zed")
    assert sanctioned(hub) == ["zed"]


def test_a_look_alikes_ban_that_is_older_than_the_account_follows_a_rename(hub):
    ban(hub, "llse")
    add(hub, "Ilse")
    rename(hub, "Ilse", "zed")
    assert refusal(log_in, hub, "zed") is Cause.BANNED


@pytest.mark.parametrize(
    ("penalty", "cause"), [(Penalty.BAN, Cause.BANNED), (Penalty.MUTE, Cause.MUTED)]
)
def test_no_rename_onto_a_sanctioned_name(hub, ada, penalty, cause):
    operate(hub, lambda: hub.lobby.moderation.impose(None, penalty, "bob"))
    assert refusal(rename, hub, "ada", "b0b") is cause
    assert names(hub) == ["ada"]


def test_a_ban_that_is_over_does_not_take_a_renamed_one_with_it(hub):
    add(hub, "ada")
    ban(hub, "ada")
    ban(hub, "zed", 10)
    hub.advance(11)
    rename(hub, "ada", "zed")
    hub.advance(3600)
    assert sanctioned(hub) == ["zed"]


def test_a_rename_that_fails_half_way_changes_nothing(hub):
    add(hub, "ada")
    ban(hub, "ada")
    hub.store._db.execute(
        "CREATE TEMP TRIGGER fail BEFORE INSERT ON sanctions BEGIN SELECT RAISE(FAIL, 'full'); END"
    )
    assert refusal(rename, hub, "ada", "zed") is Cause.STORAGE
    assert names(hub) == sanctioned(hub) == ["ada"]


def test_a_ban_outlasts_its_account_unless_it_would_fall_on_another(hub):
    add(hub, "bob", "b0b", "eve", allow_look_alikes=True)
    for name in ("b0b", "eve"):
        ban(hub, name)
        delete(hub, name)
    assert sanctioned(hub) == ["eve"]
    assert log_in(hub, "bob").player.name == "bob"
    assert refusal(register, hub, "b0b") is Cause.NAME_REGISTERED


def test_deleting_sends_every_session_away_and_leaves_the_games(hub, ada, bea):
    game, tab = finish(ada, bea), ada.again()
    delete(hub, "ada")
    assert (ada.dismissed, tab.dismissed) == (Cause.LOGGED_OUT, Cause.LOGGED_OUT)
    assert (names(hub), players_of(hub, game)) == (["bea"], ["ada", "bea"])
    assert register(hub, "ada").player.account.id == 3


@pytest.mark.parametrize("terms", ["5+3", "3d"])
@pytest.mark.parametrize("restart", [False, True])
def test_a_game_in_play_is_void_only_by_force(hub, ada, bea, terms, restart):
    start(ada, bea, terms)
    game = ada.table.match.record.id
    if restart:
        hub.restart()
    assert refusal(delete, hub, "ada", erase=True) is Cause.IN_PLAY
    assert [table.in_play for table in hub.lobby.tables] == [True]
    delete(hub, "ada", erase=True, force=True)
    assert (hub.lobby.players.find("ada"), list(hub.lobby.tables)) == (None, [])
    assert hub.store.finished_game(game).result.verdict is Verdict.VOID
    assert players_of(hub, game) == [ERASED_NAME, "bea"]


def test_a_game_that_goes_on_without_them_is_void_only_by_force(hub, ada, bea, cy):
    ada.say("/new chinese seats=3")
    for other in (bea, cy):
        other.say("/join 1")
    for mover in (ada, bea, cy):
        mover.move(mover.table.match.position.legal_moves()[0])
    ada.say("/leave")
    assert (ada.player.tables, bea.table.in_play) == ((), True)
    assert refusal(delete, hub, "ada") is Cause.IN_PLAY


def test_deleting_gives_up_waiting_tables_and_reserved_seats(hub, ada, bea):
    ada.say("/new chess 3d")
    reserve(bea, ada)
    ada.drop()
    delete(hub, "ada")
    assert hub.lobby.players.find("ada") is None
    hub.restart()
    [table] = hub.lobby.tables
    assert OPEN in table.seats
    assert [player.name for player in table.players()] == ["bea"]


def test_erasing_leaves_the_name_nowhere_in_the_database(hub, bea, cy, monkeypatch):
    monkeypatch.setattr("gamehub.store.members.GAMES_PER_SCAN", 2)
    register(hub, "eve").quit()
    zed = guest(hub, "zed")
    as_guest = finish(zed, bea)
    zed.say("/register zed pw")
    games = [as_guest, finish(zed, bea), finish(cy, bea), finish(zed, bea)]
    zed.say("/msg eve hello")
    bea.say("/ignore zed")
    delete(hub, "zed", erase=True)
    assert [players_of(hub, game)[0] for game in games] == [ERASED_NAME] * 2 + ["cy", ERASED_NAME]
    assert hub.lobby.ignores.names(bea.player) == []
    with closing(sqlite3.connect(hub.store.path)) as db:
        assert not [line for line in db.iterdump() if re.search(r"\bzed\b", line)]


def test_erasing_covers_an_aborted_game(hub, ada, bea):
    start(ada, bea, moves=[])
    game = ada.table.match.record.id
    ada.say("/abort")
    delete(hub, "ada", erase=True)
    assert players_of(hub, game) == [ERASED_NAME, "bea"]


def test_an_erased_name_is_in_no_later_backup_however_sqlite_was_built(hub, tmp_path, monkeypatch):
    def connect(path, plain=database.connect):
        db = plain(path)
        db.execute("PRAGMA secure_delete = OFF")
        return db

    monkeypatch.setattr(database, "connect", connect)
    hub.restart()
    zed, bea = register(hub, "zedzedzed"), register(hub, "bea")
    hub.lobby.accounts.set_full_name(zed.player.account, "Zebedee")
    for _ in range(3):
        finish(zed, bea)
    delete(hub, "zedzedzed", erase=True)
    hub.store.backup(tmp_path / "backup")
    assert re.findall(b"zedzedzed|Zebedee", (tmp_path / "backup").read_bytes()) == []


def test_a_full_name_is_one_composed_line(hub, ada):
    accounts = hub.lobby.accounts
    accounts.set_full_name(accounts.get("ada"), " Jose\u0301\n\u202eMu\u0308ller ")
    assert ada.player.full_name == accounts.get("ada").full_name == "José Müller"
    assert refusal(accounts.set_full_name, accounts.get("ada"), "x" * 101) is Cause.TOO_LONG
