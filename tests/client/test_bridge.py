import pytest

from gamehub.client.address import ClientError
from gamehub.client.retry import Dismissed
from gamehub.lobby import Cause, Penalty, Refused
from gamehub.net.network import Network
from tests.lobby.test_members import rename
from tests.support.games import EVERY_SPECIAL_MOVE, FOOLS_MATE, account
from tests.support.mchess import MchessClient
from tests.support.relay import ChessTui, NamedClient

KNIGHT_GOES_TWICE = ["g1f3", "b8c6", "f3g1", "e7e5", "g1f3"]
BEFORE_A_MATING_PROMOTION = ["a2a4", "c7c6", "a4a5", "d8c7", "a5a6", "c7e5", "a6b7", "e5h5"]


def start(bridge, bea, board_is_white=True):
    if not board_is_white:
        bea.command("/play chess")
    board = ChessTui(bridge)
    if board_is_white:
        bea.command("/play chess")
    bea.line("s")
    assert board.colour == board_is_white
    return board


def play(board, bea, moves):
    for move in moves:
        if board.board.turn == board.colour:
            board.move(move)
            bea.line(move)
        else:
            bea.move(move)
            assert board.await_move() == move


def moves_on(hub):
    (table,) = hub.lobby.tables
    return table.match.moves


@pytest.fixture
def bea(hub):
    return account(hub, "bea")


@pytest.fixture
def bridge(make_bridge):
    return make_bridge()


@pytest.mark.parametrize("white", [True, False])
def test_a_board_gets_a_game_with_no_typing_and_plays_every_kind_of_move(bridge, bea, white):
    board = start(bridge, bea, white)
    bea.expect_info("ada plays on chess-tui")
    play(board, bea, EVERY_SPECIAL_MOVE)
    board.await_end()
    bridge.expect(f"{'ada' if white else 'bea'} wins by checkmate")


def test_game_follows_game(bridge, bea):
    for white in (True, False, True):
        board = start(bridge, bea, white)
        play(board, bea, FOOLS_MATE)
        board.await_end()


def test_a_rematch_seats_the_next_board_on_the_other_side(bridge, bea):
    board = start(bridge, bea)
    play(board, bea, FOOLS_MATE)
    board.await_end()
    bridge.type("/rematch")
    bea.command("/rematch")
    board = ChessTui(bridge)
    assert not board.colour
    play(board, bea, FOOLS_MATE)


def test_a_board_plays_on_after_its_opponent_turns_out_to_be_a_typist(hub, bridge, bea):
    board = ChessTui(bridge)
    typist = hub.connect("relay")
    bridge.advance(5)
    board.move("e2e4")
    bridge.advance(1)
    assert moves_on(hub) == ["e2e4"]
    typist.send(b"hello cy\n")
    bridge.advance(1)
    bea.command("/play chess")
    bea.line("e2e4")
    play(board, bea, ["e7e5", "g1f3"])


def test_a_first_move_made_while_waiting_is_held(bridge, bea):
    ChessTui(bridge).move("e2e4")
    bridge.advance(2)
    bea.command("/play chess")
    bea.line("e2e4")


def test_the_colour_is_alone_in_its_read(bridge, bea):
    bridge.type("/new chess seat=2")
    bea.command("/play chess")
    bea.move("e2e4")
    link = bridge.connect("relay")
    bridge.advance(1)
    (first, colour), (second, move) = link.writes
    assert (colour, move, second - first) == (b"w", b"e2e4", 0.5)


def test_a_board_is_not_put_at_a_table_with_a_clock(hub, bridge, bea):
    bea.command("/new chess clock=1+0")
    assert ChessTui(bridge).colour
    assert len(hub.lobby.tables) == 2


def test_friends_meet_at_a_private_table_before_their_boards_join(hub, make_bridge):
    NamedClient.enter(hub, "stranger").command("/play chess")
    ada, cy = make_bridge("ada"), make_bridge("cy")
    ada.type("/new chess private")
    cy.type(ada.expect("/join ").partition(": ")[2])
    black, white = ChessTui(cy), ChessTui(ada)
    white.move("e2e4")
    ada.advance(1)
    assert black.await_move() == "e2e4"


def test_a_bot_can_be_asked_for_once_the_board_is_waiting(hub, bridge):
    board = ChessTui(bridge)
    board.move("e2e4")
    bridge.type("/bot")
    assert [board.await_move()] == moves_on(hub)[1:]


def test_a_waiting_board_follows_to_another_table_unless_its_side_changes(hub, bridge, bea):
    board = ChessTui(bridge)
    bridge.type("/leave")
    bridge.type("/new chess private")
    assert not board.link.closed
    bridge.type("/leave")
    bea.command("/play chess")
    bridge.type("/play chess")
    bridge.expect("cannot change sides")
    board.expect_closed()
    play(ChessTui(bridge), bea, FOOLS_MATE)


@pytest.mark.parametrize("first_move", [False, True])
@pytest.mark.parametrize("white", [True, False])
def test_a_challenge_is_accepted_while_a_board_waits(hub, bridge, bea, white, first_move):
    board = ChessTui(bridge)
    if first_move:
        board.move("e2e4")
    bea.command(f"/challenge ada chess seat={2 if white else 1}")
    bridge.type("/accept")
    if first_move or not white:
        bridge.expect("Join again")
        board.expect_closed()
        board = ChessTui(bridge)
    assert (board.colour, moves_on(hub)) == (white, [])
    play(board, bea, FOOLS_MATE)


@pytest.mark.parametrize("line", ["/challenge bea chess", "/play chess casual"])
def test_no_side_is_drawn_for_a_board_that_has_one(hub, bridge, bea, line):
    hub.sides.pick = 1
    board = ChessTui(bridge)
    bridge.type("/leave")
    bridge.type(line)
    bea.command("/join 2")
    play(board, bea, FOOLS_MATE)
    board.await_end()


def test_going_back_to_the_menu_forfeits(bridge, bea):
    board = start(bridge, bea)
    play(board, bea, FOOLS_MATE[:2])
    board.link.send(b"ended")
    assert ChessTui(bridge).board.move_stack == []
    bea.expect_info("bea wins by forfeit")
    bridge.expect("(Chess, waiting)")


@pytest.mark.parametrize(("command", "tables"), [("", 0), ("/new chess private", 1)])
def test_a_board_that_goes_gives_up_only_a_seat_that_was_found_for_it(hub, bridge, command, tables):
    bridge.type(command)
    ChessTui(bridge).drop()
    bridge.advance(1)
    assert len(hub.lobby.tables) == tables


def test_a_fresh_board_is_led_through_a_game_under_way(hub, bridge, bea):
    board = start(bridge, bea)
    play(board, bea, FOOLS_MATE[:2])
    board.drop()
    bridge.expect("your game is still on")
    wrong = ChessTui(bridge)
    bridge.expect("cannot load a position")
    wrong.move("e2e4")
    bridge.expect("no longer shows this game")
    wrong.expect_closed()
    board = ChessTui(bridge)
    bridge.expect("play f2f3")
    board.move("f2f3")
    assert board.await_move() == "e7e5"
    assert moves_on(hub) == FOOLS_MATE[:2]
    play(board, bea, FOOLS_MATE[2:])
    assert not [line for line in bridge.shown if line.startswith("!")]


def test_a_move_that_chess_tui_would_drop_is_left_to_its_move_box(hub, bridge, bea):
    board = start(bridge, bea, board_is_white=False)
    play(board, bea, KNIGHT_GOES_TWICE[:-1])
    bea.move("g1f3")
    bridge.expect("Press m there, and type Nf3")
    board.move("g1f3")
    play(board, bea, ["e5e4"])
    assert moves_on(hub) == [*KNIGHT_GOES_TWICE, "e5e4"]


def test_a_mating_promotion_that_was_never_sent_is_not_forfeited(hub, bridge, bea):
    board = start(bridge, bea)
    play(board, bea, BEFORE_A_MATING_PROMOTION)
    bridge.expect("Press m, and type Pbxc8=Q")
    board.link.send(b"ended")
    bridge.expect("your game is still on")
    assert moves_on(hub) == BEFORE_A_MATING_PROMOTION


@pytest.mark.parametrize(
    ("data", "why"),
    [(b"6444", "1.x"), (b"e2e5", "cannot move there"), (b"e2e4e7e5", "no longer shows")],
)
def test_a_board_that_goes_wrong_is_closed_with_the_reason(hub, bridge, bea, data, why):
    board = start(bridge, bea)
    board.link.send(data)
    bridge.expect(why)
    board.expect_closed()
    assert "e7e5" not in moves_on(hub)


def test_a_second_board_is_turned_away(bridge, bea):
    board = start(bridge, bea)
    second = bridge.connect("relay")
    bridge.expect("second board")
    play(board, bea, FOOLS_MATE)
    assert second.closed


def test_a_board_that_gets_no_seat_is_not_left_frozen(make_hub, make_bridge):
    bridge = make_bridge(None, make_hub(access={"guests": False}))
    link = bridge.connect("relay")
    bridge.expect("no seat for the board")
    bridge.settle()
    assert link.closed


def test_a_spectator_reads_the_moves_and_stands_up_for_a_board(hub, bridge, bea):
    bea.command("/new chess")
    bea.command("/bot")
    bridge.type("/watch 1")
    bea.move("e2e4")
    bridge.expect("White plays e2e4")
    assert ChessTui(bridge).colour


@pytest.mark.parametrize("who", ["named guest", "nameless guest", "account"])
@pytest.mark.parametrize("outage", ["restart", "cut"])
@pytest.mark.parametrize("moment", ["made offline", "lost on the way", "arrived", "reply missed"])
def test_a_move_around_an_outage_is_delivered_once(hub, make_bridge, bea, who, outage, moment):
    bridge = make_bridge(None if who == "nameless guest" else "ada")
    if who == "account":
        bridge.type("/register ada pw")
        bridge.expect("registered")
    names = hub.roster()
    board = start(bridge, bea)
    play(board, bea, FOOLS_MATE[:2])
    bridge.stalled = moment == "lost on the way"
    if moment != "made offline":
        board.move("g2g4")
    if moment == "reply missed":
        bridge.stalled = True
        bea.move("b8c6")
    bridge.reachable = False
    if outage == "restart":
        hub.restart()
        bea = NamedClient.enter(hub, "bea", "pw")
    bridge.cut()
    if moment == "made offline":
        board.move("g2g4")
    bridge.expect("connection refused")
    bridge.reachable = True
    bridge.expect("The game is on")
    bridge.advance(1)
    if moment != "reply missed":
        bea.move("b8c6")
    bridge.advance(1)
    assert moves_on(hub) == ["f2f3", "e7e5", "g2g4", "b8c6"]
    assert [data for _, data in board.link.writes] == [b"b", b"e7e5", b"b8c6"]
    assert not [line for line in bridge.shown if line.startswith("!")]
    assert hub.roster() == names
    (session,) = hub.lobby.players.get(min(names - {"bea"})).sessions
    assert session.capabilities.casual_only


def test_a_guest_returns_even_if_the_hub_has_not_noticed_the_loss(hub, bridge, bea):
    board = start(bridge, bea)
    bridge.stalled = True
    bridge.near.close()
    bridge.advance(1)
    bridge.stalled = False
    play(board, bea, FOOLS_MATE)
    assert hub.roster() == {"ada", "bea"}


def test_a_greeting_that_a_slow_tunnel_delays_is_still_heard(hub, bridge):
    bridge.cut()
    bridge.stalled = True
    bridge.advance(1)
    assert len(hub.lobby.tables) == 1, "taken for a silent client"
    bridge.stalled = False
    bridge.expect("You are ada")
    assert (hub.roster(), len(hub.lobby.tables)) == ({"ada"}, 0)


def test_a_waiting_board_is_seated_again_after_a_restart(hub, bridge):
    ChessTui(bridge).move("e2e4")
    hub.restart()
    bridge.expect("Connected again")
    bridge.advance(1)
    bea = NamedClient.enter(hub, "bea")
    bea.command("/play chess")
    bea.line("e2e4")


def test_a_lost_private_table_is_not_swapped_for_a_public_one(hub, bridge):
    bridge.type("/new chess private")
    ChessTui(bridge)
    hub.restart()
    bridge.expect("no longer at your table")
    assert not hub.lobby.tables


def test_a_game_that_ended_during_an_outage_is_reported(bridge, bea):
    board = start(bridge, bea)
    bridge.cut()
    bea.command("/resign")
    bridge.expect("ended while you were away")
    board.await_end()


def test_a_password_is_asked_for_only_when_the_name_needs_one(hub, make_bridge, bea):
    bea.send("quit")
    assert make_bridge("ada").prompts == []
    bridge = make_bridge("bea")
    bridge.passwords.put("wrong")
    bridge.expect("wrong password")
    bridge.passwords.put("pw")
    bridge.expect("as bea")
    assert bridge.prompts == ["Password for bea: "] * 2


def test_commands_prompt_for_passwords_and_the_latest_good_one_is_kept(hub, bridge):
    for line, passwords in [("/register ada", ["a"]), ("/password", ["a", "b"]), ("/login x", "c")]:
        for password in passwords:
            bridge.passwords.put(password)
        bridge.type(line)
    assert bridge.prompts == ["Password: ", "Old password: ", "New password: ", "Password: "]
    hub.restart()
    bridge.expect("Connected again")
    assert hub.lobby.players.get("ada").account is not None


def test_an_account_that_the_operator_renames_comes_back_under_its_new_name(hub, bridge):
    bridge.type("/register ada pw")
    bridge.expect("registered")
    rename(hub, "ada", "Adele")
    bridge.advance(1)
    hub.restart()
    bridge.advance(2)
    assert hub.roster() == {"Adele"}


def test_an_account_that_takes_a_guests_name_comes_back_as_that_guest(hub, bridge):
    bridge.type("/register ada pw")
    bridge.expect("registered")
    bridge.type("/name cy")
    hub.restart()
    bridge.advance(2)
    assert (hub.roster(), bridge.prompts) == ({"cy"}, [])


def test_a_refused_name_ends_the_bridge(make_bridge, bea):
    make_bridge("cy")
    (failure,) = make_bridge("cy").outcome
    assert failure.check(ClientError)
    assert str(failure.value) == "The hub says: The name cy is in use."


def test_it_does_not_fight_a_login_from_somewhere_else(hub, bridge):
    bridge.type("/register ada pw")
    bridge.expect("registered")
    NamedClient.enter(hub, "ada", "pw")
    bridge.advance(2)
    assert bridge.outcome[0].check(Dismissed)


def test_chat_goes_both_ways_and_a_long_line_is_refused_at_home(bridge, bea):
    bridge.type("e2e4 is best")
    bea.expect_chat("ada", "e2e4 is best")
    bea.command("/msg ada psst")
    bridge.expect("<bea> to you: psst")
    bridge.type("x" * 100_000)
    bridge.expect("limited to 512 bytes")
    bridge.type("/quit")
    assert bridge.outcome == [None]


def test_an_action_cannot_pass_for_the_hubs_words(bridge, bea):
    bridge.type("/me waves")
    bea.expect_chat("ada", "/me waves")
    bea.command("/msg ada /me resigns.")
    bridge.expect("To you: <bea resigns.>")


def test_a_refusal_just_before_a_lost_link_does_not_end_the_bridge(hub, bridge):
    bridge.type("/join 99")
    bridge.cut()
    bridge.advance(1)
    assert (bridge.outcome, hub.roster()) == ([], {"ada"})


@pytest.mark.parametrize(
    ("cause", "final"),
    [
        *((cause, True) for cause in ("kicked", "banned", "replaced", "logged_out")),
        *((cause, False) for cause in ("stopping", "timed_out", "internal_error")),
    ],
)
def test_the_cause_of_a_bye_decides_whether_to_come_back(hub, bridge, cause, final):
    sessions = hub.lobby.players.get("ada").sessions
    hub.lobby.sessions.dismiss(sessions, Refused(Cause(cause), "The same words."))
    bridge.advance(2)
    assert [failure.type for failure in bridge.outcome] == [Dismissed] * final
    assert hub.roster() == (set() if final else {"ada"})


def test_a_ban_met_on_the_way_back_is_final(hub, bridge):
    bridge.type("/register ada pw")
    bridge.advance(1)
    bridge.cut()
    hub.lobby.moderation.impose(None, Penalty.BAN, "ada")
    bridge.advance(2)
    assert bridge.outcome[0].check(Dismissed)


def test_a_ban_of_the_address_during_an_outage_is_final(hub, bridge):
    bridge.cut()
    hub.lobby.moderation.impose(None, Penalty.BAN, "127.0.0.1", reason="Enough", force=True)
    bridge.advance(2)
    assert [failure.type for failure in bridge.outcome] == [Dismissed]
    assert "banned from this hub: Enough" in bridge.outcome[0].getErrorMessage()


def test_an_account_that_was_deleted_during_an_outage_is_not_tried_for_ever(hub, bridge):
    other = account(hub, "ada2", MchessClient)
    bridge.type("/login ada2 pw")
    bridge.advance(1)
    bridge.cut()
    other.command("/unregister pw")
    bridge.advance(2)
    assert [failure.type for failure in bridge.outcome] == [Dismissed]
    assert "not registered" in bridge.outcome[0].getErrorMessage()


def test_a_guest_who_was_banned_during_an_outage_is_told_and_can_log_in(hub, bea, bridge):
    bridge.cut()
    hub.lobby.moderation.impose(None, Penalty.BAN, "ada")
    bridge.expect("You are banned")
    assert (bridge.outcome, hub.roster()) == ([], {"bea"})
    bridge.type("/login bea pw")
    bridge.expect("logged in")


def test_a_hub_that_is_full_after_an_outage_is_tried_again(hub, bridge, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(Network, "capacity", 0)
        bridge.cut()
        bridge.expect("The hub is full")
    bridge.expect("Connected again")


def test_a_muted_guest_comes_back_under_their_own_name(hub, bridge):
    hub.lobby.moderation.impose(None, Penalty.MUTE, "ada")
    bridge.advance(1)
    hub.lobby.moderation.lift(None, Penalty.MUTE, "ada")
    hub.restart()
    bridge.advance(2)
    assert hub.roster() == {"ada"}


def test_an_account_comes_back_to_a_table_that_has_not_started(hub, bridge):
    bridge.type("/register ada pw")
    bridge.advance(1)
    bridge.type("/new chess private")
    ChessTui(bridge).move("e2e4")
    bridge.cut()
    bridge.advance(2)
    bridge.type("/bot")
    bridge.advance(1)
    assert (hub.roster(), moves_on(hub)[0]) == ({"ada"}, "e2e4")


def test_a_new_bridge_takes_a_held_name_with_its_token(hub, make_bridge, bridge, bea):
    start(bridge, bea)
    token = bridge.expect("/resume ").split()[-1]
    bridge.reachable = False
    bridge.cut()
    again = make_bridge("ada")
    assert hub.roster() == {"bea"}
    again.type(f"/resume {token}")
    again.cut()
    again.advance(1)
    play(ChessTui(again), bea, FOOLS_MATE)
    assert not [line for line in again.shown if line.startswith("!")]


def test_pressing_b_during_an_outage_gives_up_nothing(hub, bridge, bea):
    board = start(bridge, bea)
    play(board, bea, FOOLS_MATE[:2])
    bridge.cut()
    board.link.send(b"ended")
    bridge.expect("your game is still on")
    bridge.expect("Connected again")
    bridge.advance(1)
    assert [table.in_play for table in hub.lobby.tables] == [True]


def test_joining_again_returns_to_a_paused_game_that_was_left(hub, bridge, bea):
    board = start(bridge, bea)
    play(board, bea, FOOLS_MATE[:2])
    hub.restart()
    bridge.expect("Connected again")
    bridge.advance(1)
    board.link.send(b"ended")
    bridge.expect("You have left")
    ChessTui(bridge)
    assert [len(table.viewers) for table in hub.lobby.tables] == [1]
