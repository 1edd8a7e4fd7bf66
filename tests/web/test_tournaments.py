"""Tournaments on the browser's wire."""

import pytest

from gamehub.doors.web.tournaments import feed, rows
from gamehub.tournaments.settings import MAX_TITLE_LENGTH
from tests.support.lobby import register
from tests.support.tournaments import Club
from tests.support.web import WebClient

SWISS = {"system": "swiss", "game": "chess", "clock": {"seconds": 300, "increment": 3}}


def latest(hub, client, kind):
    """Once all that is debounced or polled has been sent."""
    hub.advance(2)
    return client.unread(kind)[-1]


def follower(hub, name="zed", **parts):
    client = WebClient.enter(hub, name)
    client.ask("follow", number=1, **parts)
    return client


def test_an_account_organises_one_and_the_lobby_shows_it(hub, bob):
    ada = WebClient.register(hub, "ada")
    starts = hub.context.lobby.matches.wall_time() + 600
    assert ada.ask("organise", **SWISS, title="<b>Night</b>", rounds=3, starts_at=starts) is None
    assert ada.message("organised")["number"] == 1
    [row] = latest(hub, bob, "featured")["tournaments"]
    assert (row["name"], row["rounds"], row["starts"]) == ("<b>Night</b>", 3, starts)
    now = bob.ask("follow", number=1)["now"]
    deadline = bob.message("overview")["deadline"]
    assert (deadline["awaiting"], deadline["at"] - now) == ("start", pytest.approx(598, abs=0.2))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"rounds": 0}, "bad_request"),
        ({"minutes": 5}, "bad_request"),
        ({"wait": 1}, "bad_request"),
        ({"system": "knockout"}, "bad_request"),
        ({"starts_at": 1e300}, "bad_request"),
        ({"clock": {"seconds": 0, "increment": 0}}, "bad_request"),
        ({"title": "x" * (MAX_TITLE_LENGTH + 1)}, "too_long"),
        ({"game": "nothing"}, "bad_request"),
    ],
)
def test_bad_settings_are_refused(hub, change, cause):
    assert WebClient.register(hub, "ada").refused("organise", **SWISS | change) == cause


def test_the_form_sets_how_long_a_board_waits(hub):
    WebClient.register(hub, "ada").ask("organise", **SWISS, wait=45)
    assert hub.context.tournaments.directory.find(1).settings.wait == 45


def test_a_guest_cannot_organise(ada):
    assert ada.refused("organise", **SWISS) == "not_logged_in"


def test_a_link_is_explained_before_hello(hub):
    Club(hub)
    stranger = WebClient(hub.connect("web"))
    assert stranger.ask("preview", number=1)["players"] == 4
    assert stranger.refused("preview", number=2) == "no_event"
    assert stranger.refused("follow", number=1) == "not_logged_in"


def test_a_hub_without_guests_explains_no_link(make_hub):
    hub = make_hub(access={"guests": False})
    Club(hub, 0)
    assert WebClient(hub.connect("web")).refused("preview", number=1) == "not_logged_in"


def test_every_tab_knows_its_players_entries(hub, ada):
    club = Club(hub, 0, "swiss chess 5+3 rounds=2")

    def own(client):
        return [(e["status"], e["byes"]) for e in latest(hub, client, "entries")["entries"]]

    club.order("invite ada")
    assert own(ada) == [("invited", [])]
    other = ada.new_tab(hub)
    assert own(other) == [("invited", [])]
    other.say("/tournament join 1")
    other.say("/tournament bye 1 1")
    assert own(ada) == [("active", [1])]
    club.order("cancel")
    assert own(ada) == own(other) == []


def test_an_entry_says_whether_there_is_a_round_to_come_back_for(hub):
    club = Club(hub, 4, "swiss chess 5+3 rounds=2")
    away = WebClient.register(hub, "away")
    away.say("/tournament join 1")
    club.order("start")
    away.say("/tournament leave 1")

    def own(field):
        return latest(hub, away, "entries")["entries"][0][field]

    assert own("pairs_again")
    club.play_round()
    assert not own("pairs_again")
    club.order("rounds 3")
    assert own("pairs_again")
    club.order("title Night")
    assert own("name") == "Night"
    club.order("end")
    assert not own("pairs_again")


def test_an_entry_says_when_an_arena_has_stopped_pairing(hub, ada):
    club = Club(hub, 0, "arena chess 5+3 minutes=1 wait=600")
    ada.say("/tournament join 1")
    club.add(register(hub, "bob"))
    club.order("start")
    assert latest(hub, ada, "entries")["entries"][0]["pairs_again"]
    hub.advance(60)
    assert not latest(hub, ada, "entries")["entries"][0]["pairs_again"]


def test_a_table_names_its_tournament_and_round(hub, ada):
    club = Club(hub, 0, "swiss chess 5+3")
    ada.say("/tournament join 1")
    club.order("bot easy 1").order("title Night").order("start")
    game = {"number": 1, "name": "Night", "round": 1, "board": 1}
    assert ada.message("arrived")["tournament"] == game
    assert ada.table["table"]["arranged"]
    hub.crash()
    assert ada.come_back(hub).message("arrived")["tournament"] == game


def test_the_page_follows_it_to_the_podium(hub):
    club = Club(hub, 3, "round-robin chess 5+3 pause=5")
    zed = follower(hub, standings=0, pairings=0)
    club.order("start")
    pairings = latest(hub, zed, "pairings")
    assert (pairings["round"], len(pairings["byes"])) == (1, 1)
    assert pairings["boards"][0]["table"] == club.event.undecided()[0].table.number
    club.finish(club.event.undecided()[0])
    [board] = latest(hub, zed, "pairings")["boards"]
    assert (board["outcome"], board["table"]) == ("1-0", None)
    assert zed.ask("replay", id=board["game_id"])["summary"]["names"] == board["names"]
    assert latest(hub, zed, "overview")["deadline"]["awaiting"] == "round"
    ranked = zed.unread("standings")[-1]["rows"]
    assert (ranked[0]["name"], ranked[0]["points"]) == (board["names"][0], 1)
    assert ranked[ranked[0]["cells"][0]["opponent"] - 1]["name"] == board["names"][1]
    hub.advance(5)
    club.play_round()
    club.play_round()
    overview = latest(hub, zed, "overview")
    assert overview["summary"]["stage"] == "finished"
    assert overview["summary"]["ended"] == club.event.record.ended
    assert {row["name"]: row["points"] for row in overview["podium"]} == club.points()
    zed.ask("follow", number=1, pairings=0, round=1)
    club.order("result 1.1 0-1")
    assert latest(hub, zed, "pairings")["boards"][0]["outcome"] == "0-1"


def test_the_page_shows_who_is_missing_and_when_they_forfeit(hub):
    club = Club(hub, 3, "swiss chess 5+3 rounds=2 wait=50")
    away = WebClient.register(hub, "away")
    away.say("/tournament join 1")
    zed = follower(hub, standings=0, pairings=0)
    away.link.close()
    assert [r["name"] for r in latest(hub, zed, "standings")["rows"] if r["offline"]] == ["away"]
    assert zed.unread("overview")[-1]["offline"] == 1
    club.order("start")
    started = zed.ask("follow", number=1, pairings=0)["now"]
    [board] = [b for b in latest(hub, zed, "pairings")["boards"] if not b["started"]]
    forfeit = pytest.approx(started + 50, abs=0.2)
    assert board["awaited"] == [{"seat": board["names"].index("away"), "at": forfeit}]
    overview = zed.unread("overview")[-1]
    assert (overview["playing"], overview["waiting"]) == (1, 1)


def test_a_board_shows_its_first_move_and_its_pause_after_a_restart(hub):
    club = Club(hub, 2, "swiss chess 5+3").order("start")
    zed = follower(hub, pairings=0)
    [board] = latest(hub, zed, "pairings")["boards"]
    assert (board["moved"], [each["seat"] for each in board["awaited"]]) == (False, [0])
    white, black = club.players_of(club.event.undecided()[0])
    white.move("e2e4")
    black.move("e7e5")
    [board] = latest(hub, zed, "pairings")["boards"]
    assert (board["moved"], board["paused"], board["awaited"]) == (True, False, [])
    hub.crash()
    yan = follower(hub, "yan", pairings=0)
    [board] = yan.message("pairings")["boards"]
    assert (board["paused"], [each["seat"] for each in board["awaited"]]) == (True, [0, 1])
    assert yan.message("overview")["playing"] == 0


def test_an_engine_is_marked_even_in_a_past_one(hub):
    club = Club(hub, 2, "swiss chess 5+3").order("start")
    accounts = hub.context.lobby.accounts
    accounts.set_engine(accounts.get("bob"), True)
    club.play_round()
    hub.restart()
    ranked = follower(hub, standings=0).message("standings")["rows"]
    assert {row["name"]: row["engine"] for row in ranked} == {"ada": False, "bob": True}


def test_a_past_one_is_listed_followed_and_downloaded_after_a_restart(hub):
    club = Club(hub, 2, "swiss chess 5+3").order("start")
    winner = club.event.undecided()[0].white.name
    club.play_round()
    hub.restart()
    zed = follower(hub, miniatures=0)
    assert zed.message("miniatures")["boards"][0]["position"] is None
    [past] = zed.ask("tournaments", name=winner)["past"]
    assert (past["winners"], past["place"], past["points"]) == ([winner], 1, 1)
    assert zed.ask("tournaments", name="org")["past"] == []
    for extension in zed.message("overview")["formats"]:
        file = zed.ask("download", number=1, format=extension)
        assert (file["name"], winner in file["text"]) == (f"tournament-1.{extension}", True)
    assert zed.refused("download", number=1, format="exe") == "bad_request"
    assert zed.refused("follow", number=2) == "no_event"


def test_miniatures_follow_the_moves_and_keep_the_last_position(hub):
    club = Club(hub).order("start")
    zed = follower(hub, miniatures=0)
    first, second = club.event.undecided()
    club.players_of(first)[0].move("d2d4")
    position = latest(hub, zed, "miniatures")["boards"][0]["position"]
    assert (position["board"]["cells"][27], position["turn"]) == ("P", 1)
    sent = len(zed.unread("miniatures"))
    hub.advance(10)
    assert len(zed.unread("miniatures")) == sent
    zed.ask("unfollow")
    club.finish(second)
    zed.ask("follow", number=1, miniatures=0)
    ended = zed.unread("miniatures")[-1]["boards"][1]
    assert (ended["pairing"]["outcome"], ended["position"]["board"]["cells"][28]) == ("1-0", "P")


def test_a_miniature_of_a_resumed_game_ends_on_its_last_position(hub, ada, bob):
    club = Club(hub, 0, "swiss chess 5+3")
    people = {"ada": ada, "bob": bob}
    for person in people.values():
        person.say("/tournament join 1")
    [board] = club.order("start").event.undecided()
    white, black = (people[entry.name] for entry in board.entries)
    white.move("e2e4")
    black.move("e7e5")
    hub.crash()
    white, black = white.come_back(hub), black.come_back(hub)
    zed = follower(hub, miniatures=0)
    white.move("d2d4")
    black.say("/resign")
    [ended] = latest(hub, zed, "miniatures")["boards"]
    assert (ended["pairing"]["outcome"], ended["position"]["board"]["cells"][27]) == ("1-0", "P")


def test_an_arena_shows_its_games_in_play(hub):
    club = Club(hub, 4, "arena chess 5+3 pause=60").order("start")
    zed = follower(hub, miniatures=0, pairings=0, standings=0)
    hub.advance(5)
    club.finish(club.event.undecided()[0])
    assert [b["pairing"]["label"] for b in latest(hub, zed, "miniatures")["boards"]] == ["2"]
    assert [b["outcome"] for b in zed.unread("pairings")[-1]["boards"]] == [None, "1-0"]
    assert zed.unread("standings")[-1]["rows"][0]["points"] == 2
    leader = WebClient.enter(hub, zed.unread("standings")[-1]["rows"][0]["name"], "pw")
    placing = leader.ask("placing", number=1)
    assert (placing["place"], placing["players"]) == (1, 4)
    assert placing["seconds_left"] == pytest.approx(30 * 60 - 7, abs=1)
    assert zed.ask("placing", number=1)["place"] is None


def test_long_lists_come_in_pages(hub, monkeypatch):
    monkeypatch.setattr(rows, "ROWS_PER_PAGE", 3)
    monkeypatch.setattr(feed, "BOARDS_PER_PAGE", 3)
    Club(hub, 8).order("start")
    hal = WebClient.enter(hub, "hal", "pw")
    assert hal.ask("follow", number=1, standings=99, pairings=1, miniatures=0)["own_page"] == 2
    standings = hal.message("standings")
    assert (standings["page"], [row["line"] for row in standings["rows"]]) == (2, [7, 8])
    assert [board["label"] for board in hal.message("pairings")["boards"]] == ["1.4"]
    miniatures = hal.message("miniatures")
    assert (miniatures["pages"], len(miniatures["boards"])) == (2, 3)


def test_a_part_is_framed_once_and_only_while_it_is_shown(hub, monkeypatch):
    club = Club(hub)
    tabs = [follower(hub, f"fan{n}", standings=0, miniatures=0) for n in range(3)]
    framed, encode = [], feed.encode
    monkeypatch.setattr(feed, "encode", lambda each: framed.append(each) or encode(each))
    club.order("remove ada")
    assert all(len(latest(hub, tab, "standings")["rows"]) == 3 for tab in tabs)
    assert [type(each).__name__ for each in framed].count("Standings") == 1
    tabs[0].ask("unfollow")
    for tab in tabs[1:]:
        tab.link.close()
    framed.clear()
    club.order("start")
    hub.advance(5)
    assert (framed, club.event.followers) == ([], {})


@pytest.mark.parametrize("settings", ["swiss chess 5+3", "arena chess 5+3"])
def test_pages_that_do_not_exist_cost_no_frames_of_their_own(hub, monkeypatch, settings):
    club = Club(hub, 4, settings).order("start")
    hub.advance(5)
    for n in range(5):
        follower(hub, f"fan{n}", standings=n, pairings=n, round=n + 2, miniatures=n)
    framed, encode = [], feed.encode
    monkeypatch.setattr(feed, "encode", lambda each: framed.append(each) or encode(each))
    club.finish(club.event.undecided()[0])
    hub.advance(2)
    kinds = [type(each).__name__ for each in framed]
    for kind in ("Standings", "Pairings", "Miniatures"):
        assert 0 < kinds.count(kind) < 5


def test_its_chat_goes_to_its_page_and_respects_ignores(hub):
    club = Club(hub)
    club["ada"].say(club.line("say earlier"))
    zed, yan = WebClient.enter(hub, "zed"), follower(hub, "yan")
    assert [line["text"] for line in zed.ask("follow", number=1)["chat"]] == ["earlier"]
    assert zed.ask("follow", number=1, standings=0)["chat"] is None
    yan.ask("say", text="/ignore ada")
    club["ada"].say(club.line("say now"))
    assert zed.message("tournamentchat")["line"]["text"] == "now"
    assert zed.unread("chat") == yan.unread("tournamentchat") == []


def test_a_proposed_result_is_shown_until_a_move_is_made(hub, ada):
    club = Club(hub, 0, "swiss chess 5+3")
    club.add(club.org)
    ada.say("/tournament join 1")
    club.order("start").order("result 1.1 1/2")
    row = {"label": "1.1", "names": ["org", "ada"], "outcome": "1/2-1/2", "seat": 1, "moves": 0}
    for tab in (ada, ada.new_tab(hub)):
        assert latest(hub, tab, "entries")["entries"][0]["proposals"] == [row]
    ada.ask("follow", number=1)
    assert latest(hub, ada, "overview")["proposals"] == [row]
    club.org.move("e2e4")
    assert latest(hub, ada, "overview")["proposals"] == []
