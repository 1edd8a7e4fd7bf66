import pytest

from gamehub.doors.ggz.session.table import (
    ABANDONED_SECONDS,
    DISPUTE_SECONDS,
    LOST_CHANNEL_SECONDS,
    MAX_EARLY_BYTES,
)
from gamehub.games.interface import Level
from tests.support.games import FOOLS_MATE, account
from tests.support.ggz import Ggz6Client, Ggz10Client, ggz_table, pass_time, play_chess


def flow(client):
    """What a client has been sent since it was last asked, in brief."""
    taken = (e for e in client.take() if e.get("TYPE") in (None, "table"))
    return [f"{e.tag} {e.get('ACTION') or e.get('REASON') or ''}".strip() for e in taken]


def update(table, body, action=None):
    named = f" ACTION='{action}'" if action else ""
    return f"<UPDATE TYPE='table'{named}><TABLE ID='{table}' SEATS='2'>{body}</TABLE></UPDATE>"


@pytest.fixture
def trio(hub):
    clients = [Ggz10Client.enter(hub, name, room="TicTacToe") for name in ("Ada", "bea", "cyd")]
    for client in clients:
        client.take()
    return clients


def test_the_order_of_launch_join_and_leave_in_protocol_10(trio):
    ada, bea, _ = trio
    game = ada.lists.rooms["TicTacToe"].get("GAME")
    ada.open_channel()
    seats = "<SEAT NUM='0' TYPE='reserved'>ADA</SEAT><SEAT NUM='1' TYPE='open'/>"
    ada.send(f"<LAUNCH><TABLE GAME='{game}' SEATS='2'><DESC></DESC>{seats}</TABLE></LAUNCH>")
    assert flow(ada) == ["UPDATE add", "RESULT launch", "UPDATE join", "JOIN"]
    assert ada.tables()[1].seats[0] == ("player", "Ada"), "it finds its seat by its own spelling"
    bea.open_channel()
    bea.take()
    bea.send("<JOIN TABLE='1' SPECTATOR='false' SEAT='-1'/>")
    assert flow(bea) == ["UPDATE join", "RESULT join", "JOIN", "UPDATE status"]
    bea.send("<LEAVE FORCE='false'/>")
    assert flow(bea) == ["UPDATE leave", "RESULT leave", "LEAVE normal", "UPDATE status"]
    bea.send("<LEAVE/>")
    assert flow(bea) == ["RESULT leave", "LEAVE normal"]


@pytest.mark.parametrize(
    ("game", "seats", "codes"),
    [
        ("1", "<SEAT NUM='0' TYPE='open'/><SEAT NUM='1' TYPE='open'/>", ("-13", "not in room")),
        ("0", "<SEAT NUM='0' TYPE='open'/>", ("-2", "bad options")),
        ("0", "<SEAT NUM='0' TYPE='bot'/><SEAT NUM='1' TYPE='bot'/>", ("-2", "bad options")),
        ("0", "<SEAT NUM='0' TYPE='open'/><SEAT NUM='9' TYPE='open'/>", ("-2", "bad options")),
        (
            "0",
            "<SEAT NUM='0' TYPE='open'/><SEAT NUM='1' TYPE='reserved'>'</SEAT>",
            ("-2", "bad options"),
        ),
    ],
)
def test_a_refused_launch(hub, ggz, ada, game, seats, codes):
    ada.go("Chess")
    channel = ada.open_channel() if ggz is Ggz10Client else None
    assert ada.ask(f"<LAUNCH><TABLE GAME='{game}'>{seats}</TABLE></LAUNCH>", "launch") in codes
    assert channel is None or channel.closed
    assert ada.launch("Chess") == 1


def test_refusals_at_and_around_a_table(hub, ggz, ada, bea):
    cyd = ggz.enter(hub, "cyd")
    number = ada.launch("Chess", ["open", "reserved bea"])
    assert cyd.try_join(number, "Chess") in ("-4", "table full")
    assert cyd.try_join(number, "Chess", spectator=True) in ("-4", "table full")
    assert cyd.try_join(99, "Chess") in ("-8", "no table")
    assert cyd.try_join(number, "Reversi") in ("-8", "no table")
    assert ada.try_join(number, "Chess") in ("-14", "at table")
    assert ada.try_launch("Chess") in ("-6", "launch fail")
    assert ada.ask("<ENTER ROOM='0'/>", "enter") in ("-14", "at table")
    bea.join(number, "Chess")
    assert ada.leave() in ("-10", "leave forbidden")
    play_chess(ada.game, bea.game, FOOLS_MATE)
    assert (ada.tables()[number].status, ada.leave(), bea.leave()) == (3, ggz.OK, ggz.OK)
    assert ada.tables() == {}


@pytest.mark.parametrize(
    ("name", "level"), [("", "medium"), ("hard-bot", "hard"), ("easy", "easy")]
)
def test_a_bots_name_chooses_its_level(hub, ada, name, level):
    ada.launch("Chess", [f"bot {name}", "open"])
    ada.game.await_move()
    assert hub.bots.turns[0].level == Level(level)
    assert ada.tables()[1].seats == [("bot", f"{level}-bot"), ("player", "ada")]


def test_only_the_owner_changes_a_table(ggz, ada, bea):
    number = ada.launch("Chess")
    bea.go("Chess")
    assert bea.ask(update(number, "<DESC>mine</DESC>"), "update") in ("-16", "no permission")
    ada.take()
    ada.send(update(number, "<DESC>new words</DESC>"))
    assert flow(ada) == ["RESULT update"] * (ggz is Ggz10Client) + ["UPDATE desc"]
    assert ada.ask(update(number, "<SEAT NUM='1' TYPE='reserved'>cyd</SEAT>"), "update") == ggz.OK
    table = bea.tables()[number]
    assert (table.description, table.seats[1]) == ("new words", ("reserved", "cyd"))


def test_watching_reseating_and_booting(trio):
    ada, bea, cyd = trio
    number = ada.launch("TicTacToe")
    bea.join(number, "TicTacToe", spectator=True)
    assert cyd.tables()[number].spectators == {0: "bea"}
    ada.take()
    ada.send("<RESEAT ACTION='move' SEAT='1'/><INFO/>")
    assert [info.get("SEAT") for info in ada.element("INFO")] == ["1"]
    assert flow(ada) == ["UPDATE leave", "UPDATE join", "RESULT reseat"]
    assert [ada.game.message("SEAT"), ada.game.message("SEAT")] == [(0,), (1,)]
    assert (
        ada.ask(update(number, "<SEAT NUM='0' TYPE='player'>bea</SEAT>", "boot"), "update") == "ok"
    )
    assert bea.element("LEAVE").attrib == {"REASON": "boot", "PLAYER": "Ada"}
    assert bea.channel.closed
    bea.join(number, "TicTacToe", spectator=True)
    assert bea.ask("<RESEAT ACTION='sit'/>", "reseat") == "ok"
    assert bea.game.message("SEAT") == (0,)
    assert bea.ask("<RESEAT ACTION='stand'/>", "reseat") == "leave forbidden"


def test_a_spectator_gets_the_lowest_free_number(hub, trio):
    ada, bea, cyd = trio
    ada.launch("TicTacToe")
    for client in bea, cyd:
        client.join(1, "TicTacToe", spectator=True)
    bea.leave()
    for name in "dee", "eve":
        Ggz10Client.enter(hub, name).join(1, "TicTacToe", spectator=True)
    assert ada.tables()[1].spectators == {0: "dee", 1: "cyd", 2: "eve"}
    ada.list("table")
    assert ada.tables()[1].spectators == {0: "dee", 1: "cyd", 2: "eve"}


def test_a_player_can_stand_before_the_game(hub):
    ada, bea = Ggz10Client.enter(hub, "ada"), Ggz10Client.enter(hub, "bea")
    ggz_table(ada, bea, "Martian Chess", seats=["open"] * 4)
    assert bea.ask("<RESEAT ACTION='stand'/>", "reseat") == "ok"
    assert ada.tables()[1].spectators == {0: "bea"}


def test_a_table_that_is_ended_sends_its_people_away(hub, ggz, ada, bea):
    ggz_table(ada, bea)
    hub.lobby.end_table(1)
    assert ada.game.await_end() == 1
    assert flow(ada)[-1] == "UPDATE delete"
    assert not ada.at_table


def test_a_logout_forfeits_but_a_lost_connection_holds_the_seat(hub, ggz):
    ada, bea = account(hub, "ada", ggz), account(hub, "bea", ggz)
    play_chess(*ggz_table(ada, bea), FOOLS_MATE[:2])
    ada.drop()
    bea.expect_info("The seat is held")
    assert bea.tables()[1].seats[0] == ("reserved", "ada")
    ada = (Ggz6Client if ggz is Ggz10Client else Ggz10Client).enter(hub, "ada", "pw")
    ada.expect_info("A place is held for you: join table 1 in the room Chess.")
    ada.join(1, "Chess")
    ada.game.move("g2g4")
    assert bea.game.await_move() == "g2g4"
    ada.log_out()
    assert bea.game.await_end() == 11


def test_a_guest_resumes_after_a_restart_by_token_and_not_by_name(hub, ggz, ada, bea):
    play_chess(*ggz_table(ada, bea, seconds=300), FOOLS_MATE[:2])
    hub.advance(20)
    ada.game.move("g2g4")
    command = ada.expect_info("/msg hub resume").partition("/msg hub ")[2]
    hub.restart()
    ada = ggz.enter(hub, "ada")
    ada.expect_info("/msg hub resume TOKEN")
    assert ada.try_join(1, "Chess") in ("-12", "not logged in")
    assert hub.roster() == ada.players() == set()
    ada.command(command)
    assert hub.roster() == ada.players() == {"ada"}
    ada.join(1, "Chess")
    assert ada.game.take() == [
        ("SEAT", 0, 6),
        ("PLAYERS", ((3, "ada"), (4, "bea"))),
        ("TIME", 3 << 24 | 300),
        ("START",),
        *(("MOVE", move.upper(), 0) for move in FOOLS_MATE[:3]),
        ("CLOCKS", 280, 300),
    ]


class TestChannels:
    @pytest.fixture
    def ggz(self):
        return Ggz10Client

    def join(self, client):
        return client.ask("<JOIN TABLE='1'/>", "join")

    @pytest.fixture(autouse=True)
    def table(self, ada, bea):
        bea.launch("Chess")
        ada.go("Chess")

    def test_nothing_follows_the_handshake_until_a_seat_is_taken(self, hub, ada):
        assert self.join(ada) == "no channel"
        channel = ada.open_channel()
        pass_time(hub, 50, ada)
        assert channel.writes[-1][1] == b"</SESSION>\n"
        assert self.join(ada) == "ok"
        assert channel.receive().startswith(b"\1\1\6")
        pass_time(hub, 50, ada)
        assert not channel.closed

    def test_an_unused_channel_expires_in_silence(self, hub, ada):
        channel = ada.open_channel()
        pass_time(hub, 61, ada)
        assert (channel.closed, channel.receive()) == (True, b"")
        ada.join(1, "Chess")

    @pytest.mark.parametrize(
        ("early", "late"), [("\n", b""), ("", b"\n"), ("", b""), ("\r\n", b""), ("\r", b"\n")]
    )
    def test_the_last_line_ending_is_not_the_games(self, ada, bea, early, late):
        channel = ada.open_channel(ending=early)
        self.join(ada)
        channel.send(late)
        channel.send(b"\r")
        assert bea.game.message("DRAW") == ()

    def test_only_the_players_own_address_can_claim_one(self, hub, ada):
        own = ada.open_channel()
        Ggz6Client.enter(hub, "old")
        for claim in {"host": "192.0.2.7"}, {"name": "nobody"}, {"name": "old"}:
            link = ada.open_channel(**claim)
            assert link.closed
            assert link.writes[-1][1] == b"</SESSION>\n", "or a client would drop its login too"
        assert (self.join(ada), own.closed) == ("ok", False)

    def test_after_two_claims_none_is_believed_until_a_refusal(self, hub, ada):
        claims = [ada.open_channel(), ada.open_channel()]
        for _ in range(2):
            hub.advance(DISPUTE_SECONDS - 1)
            claims.append(ada.open_channel())
        assert ([claim.closed for claim in claims], self.join(ada)) == ([True] * 4, "no channel")
        ada.join(1, "Chess")

    def test_one_that_a_dead_program_left_open_gives_way(self, hub, ada):
        abandoned = ada.open_channel()
        hub.advance(ABANDONED_SECONDS)
        ada.join(1, "Chess")
        assert (abandoned.closed, abandoned.receive()) == (True, b"")

    def test_the_claim_that_replaced_one_can_still_be_disputed(self, hub, ada):
        ada.open_channel()
        hub.advance(ABANDONED_SECONDS)
        ada.open_channel(), ada.open_channel()
        assert self.join(ada) == "no channel"

    def test_a_message_may_begin_before_the_seat_is_taken(self, ada, bea):
        channel = ada.open_channel()
        channel.send(b"\x0b\0\0")  # USED, and half of its field.
        self.join(ada)
        channel.send(b"\0\x63\r")
        assert bea.game.message("DRAW") == ()

    def test_little_is_kept_for_a_seat_that_is_not_taken(self, ada):
        channel = ada.open_channel()
        channel.send(bytes(MAX_EARLY_BYTES + 1))
        assert channel.closed

    def test_a_dispute_is_soon_forgotten(self, hub, ada):
        ada.open_channel(), ada.open_channel()
        hub.advance(DISPUTE_SECONDS)
        ada.join(1, "Chess")

    def test_losing_one_in_mid_game_is_a_lost_connection(self, hub, bea):
        cyd = account(hub, "cyd", Ggz10Client)
        cyd.join(1, "Chess")
        play_chess(bea.game, cyd.game, FOOLS_MATE[:2])
        cyd.channel.close()
        hub.advance(LOST_CHANNEL_SECONDS)
        cyd.expect_info("game program was lost")
        bea.expect_info("The seat is held")
        Ggz10Client.enter(hub, "cyd", "pw").join(1, "Chess")

    def test_losing_one_before_the_game_gives_up_the_seat(self, hub, ada, bea):
        bea.channel.close()
        hub.advance(LOST_CHANNEL_SECONDS)
        bea.expect_info("game program was lost")
        assert (bea.at_table, bea.link.closed, ada.tables()) == (False, False, {})

    def test_one_who_leaves_in_time_can_sit_again(self, hub, bea):
        bea.channel.close()
        bea.leave()
        number = bea.launch("Chess")
        hub.advance(LOST_CHANNEL_SECONDS)
        assert number in bea.tables()

    def test_one_in_use_is_never_replaced(self, ada, bea):
        ada.join(1, "Chess")
        assert ada.open_channel().closed
        play_chess(bea.game, ada.game, FOOLS_MATE)

    def test_it_closes_with_its_player(self, ada):
        channel = ada.open_channel()
        ada.log_out()
        assert channel.closed

    def test_moves_are_signs_of_life(self, hub, ada, bea):
        ada.join(1, "Chess")
        for move in "e2e4", "e7e5", "d2d4", "d7d5":
            hub.advance(50)
            (bea if move[1] == "2" else ada).game.move(move)
        assert hub.roster() == {"ada", "bea"}
