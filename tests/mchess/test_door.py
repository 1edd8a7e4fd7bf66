import pytest

from tests.support.games import martian_table, random_martian_game
from tests.support.mchess import MchessClient, frame, squares_of
from tests.support.relay import NamedClient


def keywords(client):
    return [keyword for keyword, _ in client.take()]


def without_chatter(client):
    return [message for message in client.take() if message[0] != "MESG"]


@pytest.fixture
def ada(hub):
    client = MchessClient.enter(hub, "ada")
    client.take()
    return client


@pytest.fixture
def game(hub):
    clients = martian_table(hub)
    for client in clients:
        client.take()
    return clients


def test_a_newcomer_is_greeted_shown_the_games_and_never_hurried(hub):
    client = MchessClient(hub.connect("mchess"))
    assert [(keyword, bool(text)) for keyword, text in client.take()] == [
        ("DUDE", True),
        ("GAME", False),
    ]
    hub.advance(24 * 3600)
    assert hub.roster() == {"guest-1"}


@pytest.mark.parametrize(
    ("keyword", "body", "cause"),
    [
        ("WHAT", "", "not known"),
        ("NAME", "", "letters"),
        ("NAME", "a b", "letters"),
        ("NAME", "x" * 17, "16"),
        ("NAME", "HUB", "reserved"),
        ("NAME", "Med1um_b0t", "reserved"),
        ("NAME", "guest-9", "reserved"),
        ("TALK", b"caf\xe9", "UTF-8"),
        ("TALK", "x" * 65_535, "512"),
        ("JOIN", "7 other", "no such table"),
        ("JOIN", "", "no such table"),
        ("NEWG", "a;b", "letters"),
        *[(keyword, "", "table") for keyword in ("STRT", "EXIT", "NEWC", "LOCK", "ULCK", "ABRT")],
        ("MOVE", "1 2", "table"),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_a_refusal_names_its_cause_and_changes_nothing(hub, ada, keyword, body, cause):
    assert cause in ada.ask(keyword, body, "BARF")
    assert ada.take() == []
    assert (hub.roster(), len(hub.lobby.tables), ada.link.closed) == ({"ada"}, 0, False)


def test_the_name_in_a_refused_join_is_not_taken(hub, game):
    cy = MchessClient.enter(hub, "cy")
    assert "started" in cy.ask("JOIN", "1 other", "BARF")
    assert hub.roster() == {"ada", "bea", "cy"}


def test_the_waiting_area_follows_the_list_of_games(hub, ada):
    bea, cy = MchessClient.enter(hub, "bea"), MchessClient.enter(hub, "cy")
    steps = [
        (bea, "NEWG", "bee", "1 bee"),
        (cy, "NEWG", "", "1 bee;2 cy"),
        (bea, "NEWC", "", "1 bee medium-bot;2 cy"),
        (cy, "LOCK", "", "1 bee medium-bot"),
        (cy, "ULCK", "", "1 bee medium-bot;2 cy"),
        (cy, "NAME", "sai", "1 bee medium-bot;2 sai"),
        (bea, "STRT", "", "2 sai"),
        (cy, "EXIT", "", ""),
    ]
    for client, keyword, body, games in steps:
        client.send(keyword, body)
        assert ada.take() == [("GAME", games)]


def test_a_reply_comes_before_what_it_causes(ada):
    ada.send("NEWG", "ada")
    assert keywords(ada) == ["NEWG"]
    for keyword in ("NEWC", "LOCK", "ULCK"):
        ada.send(keyword)
        assert keywords(ada) == ["OKAY", "MESG"]
    ada.send("STRT")
    ada.take()
    ada.send("EXIT")
    assert [keyword for keyword, _ in without_chatter(ada)] == ["OKAY", "GAME"]
    ada.send("QUIT")
    assert keywords(ada) == ["OKAY"]
    assert ada.link.closed


def test_a_locked_game_takes_only_the_invited(hub, ada):
    bea = MchessClient.enter(hub, "bea")
    ada.ask("NEWG", "ada", "NEWG")
    ada.ask("LOCK", "", "OKAY")
    assert "invitation" in bea.ask("JOIN", "1 bea", "BARF")
    ada.command("/invite bea")
    assert bea.ask("JOIN", "1 bea", "JOIN").startswith("1 ")


def test_nobody_starts_alone(ada):
    ada.ask("NEWG", "ada", "NEWG")
    assert "needs 2 players" in ada.ask("STRT", "", "BARF")


@pytest.mark.parametrize(
    ("names", "squares", "seated"),
    [("ab", 32, ["a", "b"]), ("abc", 64, [*"abc", "medium-bot"]), ("abcd", 64, [*"abcd"])],
)
def test_a_game_starts_with_every_square_each_player_and_the_turn(hub, names, squares, seated):
    for client in martian_table(hub, names):
        frames = [m for m in without_chatter(client) if m[0] != "GAME"]
        assert [keyword for keyword, _ in frames[: squares + 1]] == ["STRT"] + ["SQUR"] * squares
        assert frames[squares + 1 :] == [
            *(("PLYR", f"{seat} 0 {name}") for seat, name in enumerate(seated)),
            ("TURN", "a"),
        ]
        assert ("SQUR", "0, 7 Q") in frames


def test_seats_close_up_when_a_table_starts_with_a_gap(hub, ada):
    bea, cy = MchessClient.enter(hub, "bea"), MchessClient.enter(hub, "cy")
    ada.ask("NEWG", "ada", "NEWG")
    bea.ask("JOIN", "1", "JOIN")
    cy.ask("JOIN", "1", "JOIN")
    ada.ask("EXIT", "", "OKAY")
    assert [cy.ask("STRT", "", "PLYR"), cy.frame("PLYR")] == ["0 0 bea", "1 0 cy"]


def test_a_piece_is_picked_up_put_down_and_moved(game):
    ada, bea = game
    steps = [
        ("MOVE", "1 2", [("PKUP", "1 2")]),
        ("MOVE", "1,2", [("PTDN", "1 2")]),
        ("MOVE", "1, 2", [("PKUP", "1 2")]),
        ("ABRT", "", [("PTDN", "1 2")]),
        ("MOVE", "1 2", [("PKUP", "1 2")]),
        ("MOVE", "2 3", [("SQUR", "1, 2 E"), ("SQUR", "2, 3 P"), ("TURN", "bea")]),
    ]
    for keyword, body, frames in steps:
        ada.send(keyword, body)
        assert ada.take() == bea.take() == frames


def test_an_illegal_target_leaves_the_piece_in_hand(game):
    ada, bea = game
    assert "not your turn" in bea.ask("MOVE", "1 5", "BARF")
    for square, cause in [("1 5", "not your piece"), ("0 3", "no piece"), ("4 0", "off the board")]:
        assert cause in ada.ask("MOVE", square, "BARF")
    ada.ask("MOVE", "1 2", "PKUP")
    assert "diagonally" in ada.ask("MOVE", "1 3", "BARF")
    assert ada.ask("MOVE", "0 3", "TURN") == "bea"
    assert "BARF" not in keywords(bea)


@pytest.mark.parametrize("seats", [2, 4])
def test_the_frames_of_a_whole_game_draw_the_final_board(hub, seats):
    clients = martian_table(hub, "abcd"[:seats])
    moves, position = random_martian_game(seed=seats, seats=seats)
    for ply, move in enumerate(moves):
        clients[ply % seats].move(move)
    frames = without_chatter(clients[-1])
    board = dict(text.rsplit(" ", 1) for keyword, text in frames if keyword == "SQUR")
    scores = dict(text.split()[:2] for keyword, text in frames if keyword == "PLYR")
    assert list(board.values()) == [piece or "E" for piece in position.board().cells]
    assert tuple(map(int, scores.values())) == position.scores
    assert [keyword for keyword, _ in frames[-2:]] == ["OVER", "GAME"]
    assert len(hub.lobby.tables) == 0


def test_the_game_is_over_when_someone_leaves(game):
    ada, bea = game
    ada.move("b3c4")
    bea.move("c6d7")
    bea.drop()
    why = "bea left or lost their connection"
    assert ada.frame("OVER") == f"ada wins by forfeit: {why}. Scores: ada 0, bea 0."


def test_talk_stays_at_the_table_and_in_the_waiting_area(hub, game):
    ada, bea = game
    cy = NamedClient.enter(hub, "cy")
    ada.say("your move")
    cy.say("anyone?")
    cy.shout("ANYONE?")
    assert bea.take() == [("MESG", "[table] ada: your move"), ("MESG", "[shout] cy: ANYONE?")]
    assert cy.take() == ["said cy anyone?", "shouted cy ANYONE?"]


def test_a_spectator_is_shown_the_game_so_far(hub, game):
    game[0].move("b3c4")
    game[1].send("MOVE", "2 5")
    cy = MchessClient.enter(hub, "cy")
    cy.command("/watch 1")
    frames = cy.take()
    assert ("SQUR", "2, 3 P") in frames
    assert frames[-2:] == [("TURN", "bea"), ("PKUP", "2 5")]
    assert "not seated" in cy.ask("MOVE", "3 6", "BARF")


def test_an_mchess_client_cannot_be_led_to_chess(ada):
    assert "cannot play Chess" in ada.ask("TALK", "/play chess", "BARF")


@pytest.mark.parametrize("size", [1, 7, 1000])
def test_segments_make_no_difference(hub, game, size):
    ada, _ = game
    stream = b"".join(frame("MOVE", square) for square in squares_of("b3c4"))
    stream += frame("TALK", "there") + frame("ABRT")
    for start in range(0, len(stream), size):
        ada.link.send(stream[start : start + size])
    assert keywords(ada) == ["PKUP", "SQUR", "SQUR", "TURN", "MESG", "BARF"]
