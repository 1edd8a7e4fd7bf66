"""Names that change, people who go for good, chat, and what is kept afterwards."""

import csv
import io

import chess.pgn
import pytest

from gamehub.lobby import ERASED_NAME, Cause, Penalty, TokenIssued
from gamehub.tournaments.directory import MAX_CACHED
from gamehub.tournaments.entering import MAX_ENTRIES_PER_PLAYER
from gamehub.tournaments.notices import TournamentSaid
from gamehub.tournaments.records import Stage, Status
from tests.support.lobby import OPENING, TERMINAL, guest, log_in, play, refusal, register
from tests.support.tournaments import Club, guest_club


def finished(hub, size=2):
    club = Club(hub, size, "round-robin chess 5+3 pause=1").order("start")
    while not club.event.over:
        club.play_round()
    return club


def test_a_guest_keeps_their_name_and_place_through_a_crash_between_games(hub):
    club = Club(hub, 1, "swiss chess 5+3")
    [issued] = club.add(guest(hub, "zed", capabilities=TERMINAL)).take(TokenIssued)
    hub.crash()
    assert refusal(guest, hub, "zed") is Cause.NAME_IN_USE
    zed = guest(hub, "zed", capabilities=TERMINAL)
    zed.say(f"/resume {issued.token}")
    club.org = log_in(hub, "org")
    assert club.order("start").board_of("zed").table is zed.table


def test_a_guest_who_renames_registers_or_logs_in_is_still_entered(hub):
    register(hub, "zed").quit()
    club = guest_club(hub, 3)
    club["ada"].say("/name ann")
    club["bob"].say("/register rob secret")
    club["cyd"].say("/login zed pw")
    hub.crash()
    club.org = log_in(hub, "org")
    assert set(club.points()) == {"ann", "rob", "zed"}
    assert club.event.entry_of(log_in(hub, "rob", "secret").player).active


def test_a_guest_who_logs_in_brings_their_invitation_and_byes(hub):
    register(hub, "zed").quit()
    club, ada = Club(hub, 0, "swiss chess 5+3 rounds=3 private"), guest(hub, "ada")
    secret = ada.player.secret
    club.order("invite ada").add(ada).say(club.line("bye 2"))
    ada.say("/login zed pw")
    assert [(entry.name, entry.byes) for entry in club.event.entries.values()] == [("zed", (2,))]
    assert club.refused("join", guest(hub, "ada", secret)) is Cause.TABLE_LOCKED


def fill_up(club, person):
    """Enter as many other tournaments as a player may."""
    for number in range(club.number + 1, club.number + 1 + MAX_ENTRIES_PER_PLAYER):
        club.org.say("/tournament new swiss chess 5+3")
        person.say(f"/tournament join {number}")


@pytest.fixture
def roomy_hub(make_hub):
    return make_hub(limits={"events_per_account": 20, "exempt": ["127.0.0.1"]})


def test_a_guest_s_entries_are_kept_past_the_account_s_limit(roomy_hub):
    club, zed = guest_club(roomy_hub, 1), register(roomy_hub, "zed")
    fill_up(club, zed)
    club["ada"].say("/login zed pw")
    entries = roomy_hub.context.tournaments.directory.entries_of(zed.player)
    assert [entry.active for _, entry in entries] == [True] * (MAX_ENTRIES_PER_PLAYER + 1)
    zed.say(club.line("leave"))
    assert club.refused("join", zed) is Cause.NOT_ALLOWED


def test_coming_back_after_a_withdrawal_counts_against_the_limit(roomy_hub):
    club = Club(roomy_hub).order("start")
    ada = club["ada"]
    ada.say(club.line("leave"))
    fill_up(club, ada)
    assert club.refused("join", ada) is Cause.NOT_ALLOWED
    ada.say(f"/tournament leave {club.number + 1}")
    club.add(ada)
    assert club.entry("ada").active


def test_a_guest_who_logs_out_is_withdrawn(hub):
    club = guest_club(hub, 2)
    club["ada"].log_out()
    assert list(club.points()) == ["bob"]
    assert hub.lobby.players.find("ada") is None


def test_a_guest_whose_client_cannot_play_the_game_is_refused(hub):
    zed = guest(hub, "zed", games={"martian"})
    assert Club(hub, 0).refused("join", zed) is Cause.CANNOT_FOLLOW


@pytest.mark.parametrize("restart", [True, False])
def test_past_tournaments_follow_a_rename_and_an_erasure(hub, restart):
    club, members = finished(hub), hub.lobby.members
    reader = guest(hub, "zed")
    members.rename(members.get("ada"), "ann")
    for name in ("bob", "org"):
        reader.run(lambda name=name: members.delete(members.get(name), erase=True))
    if restart:
        hub.restart()
        reader = guest(hub, "yan")
    club.org = reader
    assert set(club.points()) == {"ann", ERASED_NAME}
    assert club.event.record.organiser == ERASED_NAME
    for table in ("tournaments", "entries"):
        stored = str(hub.store._db.read(f"SELECT * FROM {table}"))
        assert "bob" not in stored
        assert "'org'" not in stored
        assert '"org"' not in stored


@pytest.mark.parametrize("playing", [True, False])
def test_a_deleted_player_forfeits_and_is_withdrawn(hub, playing):
    club, members = Club(hub), hub.lobby.members
    if not playing:
        club["ada"].quit()
    board = club.order("start").board_of("ada")
    if playing:
        play(*club.players_of(board), OPENING)
    club.org.run(lambda: members.delete(members.get("ada"), force=True))
    assert (board.outcome.played, sum(club.points().values())) == (False, 1)
    assert hub.lobby.players.find("ada") is None
    club.play_round()
    hub.crash()
    assert club.entry("ada").status is Status.REMOVED
    assert hub.lobby.players.find("ada") is None


@pytest.mark.parametrize("guests", [True, False])
def test_an_organiser_who_unregisters_takes_an_unstarted_tournament_along(make_hub, guests):
    club = Club(make_hub(access={"guests": guests}))
    club.org.say("/unregister pw")
    assert club.refused("show", club["ada"]) is Cause.NO_EVENT


@pytest.mark.parametrize("guests", [True, False])
def test_a_player_who_unregisters_is_removed_and_their_name_is_not_held(make_hub, guests):
    hub = make_hub(access={"guests": guests})
    club = Club(hub)
    club["ada"].say("/unregister pw")
    club["ada"].quit()
    assert set(club.points()) == {"bob", "cyd", "dee"}
    assert hub.lobby.players.find("ada") is None


def test_a_banned_player_is_not_paired(hub):
    club = Club(hub)
    hub.lobby.moderation.impose(None, Penalty.BAN, "ada")
    club.order("start")
    assert (club.board_of("ada"), club.entry("ada").status) == (None, Status.WITHDRAWN)


def test_its_chat_reaches_its_people_once_and_heeds_mutes_ignores_and_limits(hub):
    club, zed, notices = Club(hub), guest(hub, "zed"), []
    chat = hub.context.tournaments.chat
    hub.lobby.events.subscribe(notices.append)
    club["bob"].say("/ignore ada")
    for name in ("bob", "cyd"):
        chat.follow(club[name].session, club.event)
    club["ada"].say(club.line("say good luck"))
    for person in (club["ada"], club["dee"], club.org):
        assert person.heard == [("ada", "(tournament 1) good luck")]
    assert club["bob"].heard == club["cyd"].heard == zed.heard == []
    [notice] = [each for each in notices if isinstance(each, TournamentSaid)]
    assert notice.listeners == [club["cyd"].session]
    assert chat.recent(club["bob"].player, club.event) == []
    assert chat.recent(zed.player, club.event) == [notice.said]
    report = hub.lobby.reports.file(club["dee"].session, "ada", "rude")
    assert [line.text for line in report.lines] == ["good luck"]

    hub.lobby.moderation.impose(None, Penalty.MUTE, "ada")
    assert club.refused("say again", club["ada"]) is Cause.MUTED
    for _ in range(30):
        zed.say(club.line("say spam"))
    assert club.refused("say spam", zed) is Cause.TOO_FAST
    club["cyd"].quit()
    assert list(club.event.followers) == [club["bob"].session]


@pytest.mark.parametrize("penalty", Penalty)
@pytest.mark.parametrize("over", [True, False])
def test_no_latecomer_is_shown_the_lines_of_someone_banned_or_muted(hub, penalty, over):
    club = finished(hub) if over else Club(hub, 2)
    chat, zed = hub.context.tournaments.chat, guest(hub, "zed")
    chat.follow(zed.session, club.event)
    for name in ("ada", "org", "bob"):
        club.people.get(name, club.org).say(club.line(f"say I am {name}"))
    for name in ("ada", "bob"):
        hub.lobby.moderation.impose(None, penalty, name)
    assert [said.speaker for said in chat.recent(zed.player, club.event)] == ["org"]
    report = hub.lobby.reports.file(zed.session, "ada", "rude")
    assert "I am ada" in [line.text for line in report.lines]


def test_a_past_tournament_is_read_back_whole_and_is_on_its_players_profiles(hub):
    club = finished(hub, 3)
    before = [club.org.answer(club.line(each)) for each in ("crosstable", "pairings 2")]
    key, rows = club["ada"].player.key, club.event.standings()
    hub.crash()
    directory, club.org = hub.context.tournaments.directory, log_in(hub, "org")
    assert directory.find(club.number) is None
    assert [club.org.answer(club.line(each)) for each in ("crosstable", "pairings 2")] == before
    [past], [own] = directory.past(key), [row for row in rows if row.entrant.name == "ada"]
    assert (past.players, past.placing.place, past.placing.points) == (3, own.place, own.points)
    assert not directory.past(club.org.player.key)
    assert not directory.past(before=club.number)
    assert len(club.org.answer("/tournament past ada")) == 1


def test_few_past_tournaments_stay_in_memory(make_hub):
    hub = make_hub(limits={"exempt": ["127.0.0.1"]})
    club = finished(hub)
    for club.number in range(2, MAX_CACHED + 2):
        club.org.say("/tournament new swiss tictactoe 1+0")
        club.order("bot 2").order("start")
        hub.advance(1)
        assert club.event.stage is Stage.FINISHED
    assert hub.context.tournaments.directory.find(1) is None


def test_its_files(hub):
    club = finished(hub, 3).order('title Club "night"')
    text = io.StringIO(club.export("pgn"))
    games = list(iter(lambda: chess.pgn.read_game(text), None))
    assert [game.headers["Round"] for game in games] == ["1.1", "2.1", "3.1"]
    assert all("night" in game.headers["Event"] and not game.errors for game in games)
    assert len(list(csv.reader(io.StringIO(club.export("csv"))))) == 1 + 3
    assert sum(line.startswith("001") for line in club.export("trf").splitlines()) == 3
    assert club.org.answer(club.line("export trf"))
    assert club.refused("export doc") is Cause.BAD_REQUEST


def test_every_action_has_a_usage_and_the_lists_have_a_line_each(hub):
    club = Club(hub)
    assert len(club.org.answer("/tournament list")) == 1
    assert club.org.answer("/tournament") == club.org.answer("/tournament help")
    for line in ("join", "join x", "dance", "result 1", "bot 1 clever", "pairings 1 9"):
        assert club.org.refused(f"/tournament {line}") is Cause.BAD_REQUEST
    assert guest(hub, "zed").refused("/tournament leave") is Cause.NO_EVENT
    assert club.org.refused("/tournament join 999999999999") is Cause.NO_EVENT
