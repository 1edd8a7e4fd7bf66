import asyncio
from functools import wraps

import pytest
from textual import events

from gamehub.client.play.drawing import ROWS, SCALES, SMALLEST, Layout, draw
from gamehub.client.play.view import Game, Stage, View
from gamehub.client.retry import Dismissed
from gamehub.games.martian import MartianChess
from gamehub.lobby import Penalty
from gamehub.streams.martian.frames import parse_square
from tests.support.games import account, martian_table, random_martian_game
from tests.support.mchess import MchessClient, squares_of


def on_asyncio(test):
    @wraps(test)
    def run(*args, **kwargs):
        asyncio.run(test(*args, **kwargs))

    return run


def pieces_of(position):
    cells = range(position.width * ROWS)
    return {divmod(cell, position.width)[::-1]: position.piece_at(cell) for cell in cells}


def position_on(hub):
    (table,) = hub.lobby.tables
    return table.match.position


async def click_square(screen, name):
    """Aims by the labels on the screen, as a player would."""
    lines = screen.text().splitlines()
    x = next(line for line in lines if {"a", "b", "c"} <= set(line.split()[:8])).index(name[0])
    y = next(y for y, line in enumerate(lines) if line.startswith(f"{name[1]} "))
    await screen.pilot.click(offset=(x, y))


async def join_as_second(hub, screen):
    bea = MchessClient.enter(hub, "bea")
    bea.send("NEWG")
    await screen.see("1  bea")
    await screen.press("enter")
    await screen.see("has not started")
    await screen.press("s")
    await screen.see("bea is to move")
    return bea


@pytest.mark.parametrize("seats", [2, 4])
def test_the_view_follows_a_whole_game_from_the_frames_alone(hub, seats):
    moves, _ = random_martian_game(1, seats)
    names = ("ada", "bea", "cy", "dee")[:seats]
    clients, view = martian_table(hub, names), View(name="bea")
    position = MartianChess().start(seats, {})
    for move in moves:
        clients[position.turn].move(move)
        position.play(move)
        for keyword, text in clients[1].take():
            view.update(keyword.encode(), text)
        assert view.game.pieces == pieces_of(position)
        assert view.game.last_move == [parse_square(square) for square in squares_of(move)]
        assert [seat.score for seat in view.game.seats.values()] == list(position.scores)
        assert view.game.turn == (None if position.outcome else names[position.turn])
    assert view.stage is Stage.OVER


@pytest.mark.parametrize("scale", [*SCALES, SMALLEST])
@pytest.mark.parametrize("columns", [4, 8])
@pytest.mark.parametrize("rotated", [False, True])
def test_a_click_on_any_part_of_a_piece_finds_its_square(scale, columns, rotated):
    layout = Layout(columns, rotated, scale)
    for square in [(0, 0), (3, 3), (0, 4), (columns - 4, 5), (columns - 1, 7)]:
        lines = draw(Game({square: "Q"}), layout, None).plain.split("\n")
        assert (max(map(len, lines)), len(lines)) == (layout.width, layout.height)
        spots = [(x, y) for y, line in enumerate(lines) for x in range(len(line))]
        found = {layout.square(*layout.place_at(x, y)) for x, y in spots if lines[y][x] in "▟▙█Q"}
        assert found == {square}
        assert not any(layout.place_at(x, y) for x, y in spots if lines[y][x] == "≈")


@on_asyncio
async def test_a_game_by_keyboard_and_mouse_from_the_far_side(hub, open_screen):
    async with open_screen() as screen:
        bea = await join_as_second(hub, screen)
        bea.move("d3d5")
        await screen.see("pick a piece")
        await screen.press("enter")
        await screen.see("pick a square")
        assert screen.view.game.in_hand == (1, 5)
        await screen.press("escape")
        await screen.see("pick a piece")
        await screen.press("space", "up", "enter")
        await screen.see("A pawn moves one square diagonally")
        await screen.press("h", "enter")
        await screen.see("bea is to move")
        assert screen.view.game.last_move == [(1, 5), (2, 4)]
        bea.move("b3a4")
        await screen.see("pick a piece")
        await click_square(screen, "a6")
        await click_square(screen, "a4")
        await screen.see("bea is to move")
        assert screen.view.game.pieces == pieces_of(position_on(hub))
        assert screen.text().splitlines()[20].split()[:2] == ["ada", "1"]
        await screen.press("R", "enter")
        await screen.see("bea wins by resignation")
        await screen.press("x")
        await screen.see("No table is open")


@on_asyncio
async def test_four_players_fit_80_by_24_and_the_board_grows_with_the_terminal(hub, open_screen):
    async with open_screen() as screen:
        await screen.pilot.click(offset=(screen.text().splitlines()[22].index("New table"), 22))
        await screen.see("has not started")
        await screen.press("b", "b", "s")
        await screen.see("pick a piece")
        await screen.see("easy-bot")
        assert screen.text().count("▟██▙") == 12
        await screen.pilot.resize_terminal(130, 40)
        await screen.until(lambda: screen.text().count("▗██████▖") == 12)
        await click_square(screen, "c3")
        await click_square(screen, "d4")
        await screen.until(lambda: screen.view.game.pieces[2, 2] == "")


@on_asyncio
async def test_watching(hub, open_screen):
    bea, _ = martian_table(hub, ("bea", "cy"))
    async with open_screen() as screen:
        await screen.press("w", "1", "enter")
        await screen.see("ada watches table 1")
        bea.move("d3d5")
        await screen.see("cy is to move")
        assert screen.view.game.pieces == pieces_of(position_on(hub))
        await screen.press("x")
        await screen.see("No table is open")


@pytest.mark.parametrize("registered", [False, True])
@on_asyncio
async def test_the_game_comes_back_after_a_restart(hub, open_screen, registered):
    async with open_screen(None) as screen:
        if registered:
            await screen.enter("/register ada pw")
            await screen.see("ada at")
            await screen.press("escape")
        name = screen.view.name
        await screen.press("b")
        await screen.see("pick a piece")
        hub.restart()
        await screen.see("connection is lost")
        await screen.see("pick a piece")
        assert hub.roster() == {name}
        await screen.press("enter", "up", "left", "enter")
        await screen.until(lambda: position_on(hub).piece_at(2 * 4 + 2) == "")


@on_asyncio
async def test_a_token_typed_by_hand_brings_the_seat_and_is_kept(hub, open_screen):
    bea, _ = martian_table(hub, ("bea", "cy"))
    token = bea.expect_info("/resume").split()[-1]
    async with open_screen(None) as screen:
        await screen.enter("/resume stale")
        await screen.see("No game is waiting")
        await screen.enter(f"/resume {token}")
        await screen.see("pick a piece")
        hub.restart()
        await screen.see("connection is lost")
        await screen.see("pick a piece")


@on_asyncio
async def test_players_text_is_not_markup(hub, open_screen):
    async with open_screen() as screen:
        bea = MchessClient.enter(hub, "bea")
        for text in ("[b]hi[/b] [/oops] :smile:", "[@click=app.quit]x[/]", "[hub] You are eve."):
            bea.say(text)
            await screen.see(f"bea: {text}")
        assert screen.view.name == "ada"


@on_asyncio
async def test_a_password_is_neither_shown_nor_recalled(hub, open_screen):
    account(hub, "ada").send("quit")
    async with open_screen("ada") as screen:
        await screen.see("/login ada")
        await screen.press("p", "w")
        await screen.see("/login ada ••")
        await screen.press("enter")
        await screen.see("logged in as ada")
        await screen.enter("hello")
        await screen.press("up", "up")
        assert screen.app.entry.value == "hello"
        assert "pw" not in screen.text()


@on_asyncio
async def test_keys_that_arrive_in_one_burst_reach_the_line_they_belong_to(hub, open_screen):
    bea = MchessClient.enter(hub, "bea")
    async with open_screen() as screen:
        for character in "/register ada pw\rbon\r":
            key = {"/": "slash", " ": "space", "\r": "enter"}.get(character, character)
            screen.app.post_message(events.Key(key, character))
        await screen.see("ada: bon")
        bea.pump()
        assert bea.heard == [("ada", "bon")]
        assert hub.lobby.players.get("ada").account is not None


@on_asyncio
async def test_an_action_is_shown_as_one(hub, open_screen):
    async with open_screen() as screen:
        MchessClient.enter(hub, "bea").say("/me waves")
        await screen.see("* bea waves")


@on_asyncio
async def test_the_chat_pages_back_and_then_follows_again(hub, open_screen):
    async with open_screen() as screen:
        bea = MchessClient.enter(hub, "bea")
        for number in range(25):
            bea.say(f"line {number}.")
        await screen.see("line 24.")
        await screen.press("pageup")
        await screen.see("line 0.")
        await screen.press("pagedown", "pagedown")
        bea.say("the latest")
        await screen.see("the latest")


@on_asyncio
async def test_being_sent_away_ends_the_program_with_the_reason(hub, open_screen):
    async with open_screen() as screen:
        hub.lobby.moderation.kick(None, "ada", "Out you go.")
        await screen.until(lambda: screen.app.return_value)
    assert isinstance(screen.app.return_value, Dismissed)
    assert "Out you go." in str(screen.app.return_value)


@on_asyncio
async def test_a_ban_of_the_address_during_an_outage_ends_the_program(hub, open_screen):
    async with open_screen() as screen:
        screen.links[0].close()
        hub.lobby.moderation.impose(None, Penalty.BAN, "127.0.0.1", reason="Enough", force=True)
        await screen.until(lambda: screen.app.return_value)
    assert isinstance(screen.app.return_value, Dismissed)
    assert "banned from this hub: Enough" in str(screen.app.return_value)


@on_asyncio
async def test_a_mute_does_not_change_the_name(hub, open_screen):
    async with open_screen() as screen:
        lines = len(screen.app.chat.lines)
        hub.lobby.moderation.impose(None, Penalty.MUTE, "ada")
        await screen.until(lambda: len(screen.app.chat.lines) > lines)
        assert screen.view.name == "ada"


@on_asyncio
async def test_a_refusal_just_before_a_lost_link_does_not_end_the_program(hub, open_screen):
    async with open_screen() as screen:
        lines = len(screen.app.chat.lines)
        await screen.enter("/join 99")
        await screen.until(lambda: len(screen.app.chat.lines) > lines)
        screen.links[0].close()
        await screen.until(lambda: len(screen.links) == 2 and hub.roster() == {"ada"})


@on_asyncio
async def test_a_takeback_shows_the_earlier_position(hub, open_screen):
    async with open_screen() as screen:
        bea = await join_as_second(hub, screen)
        before = dict(screen.view.game.pieces)
        bea.move("d3d5")
        await screen.see("pick a piece")
        bea.command("/takeback")
        await screen.enter("/takeback")
        await screen.see("bea is to move")
        assert (screen.view.game.pieces, screen.view.game.last_move) == (before, [])


@on_asyncio
async def test_leaving_a_game_leads_to_the_waiting_area(hub, open_screen):
    async with open_screen() as screen:
        await join_as_second(hub, screen)
        await screen.enter("/leave")
        await screen.until(lambda: screen.view.stage is Stage.WAITING_AREA)


@on_asyncio
async def test_go_changes_the_board_and_a_restart_keeps_it(hub, open_screen):
    bea = account(hub, "bea", MchessClient)
    async with open_screen() as screen:
        await screen.enter("/register ada pw")
        await screen.until(lambda: hub.lobby.players.get("ada").account)
        for number in (1, 2):
            bea.command("/new martian 3d")
            await screen.enter(f"/join {number}")
            await screen.see(f"ada at table {number}")
        bea.move("d3d5")
        await screen.see("pick a piece")
        await screen.enter("/go 1")
        await screen.see("bea is to move")
        hub.restart()
        await screen.see("connection is lost")
        await screen.see("bea is to move")
        assert screen.view.table == 1
        assert screen.view.game.pieces == pieces_of(hub.lobby.tables.find(1).match.position)


def test_a_name_that_changes_case_keeps_its_seat():
    view = View(name="ada")
    for keyword, text in [(b"STRT", ""), (b"PLYR", "0 0 ada"), (b"TURN", "ada"), (b"NAME", "Ada")]:
        view.update(keyword, text)
    assert (view.stage, view.game.turn) == (Stage.PLAYING, "Ada")


@on_asyncio
async def test_one_of_four_who_resigns_can_watch_a_bot_play_on(hub, open_screen):
    async with open_screen() as screen:
        await screen.press("n")
        await screen.see("has not started")
        others = [MchessClient.enter(hub, name) for name in ("bea", "cy", "dee")]
        for other in others:
            other.ask("JOIN", "1", "JOIN")
        await screen.press("s")
        await screen.see("pick a piece")
        await click_square(screen, "c3")
        await click_square(screen, "d4")
        await screen.see("bea is to move")
        for other in others:
            other.move(position_on(hub).legal_moves()[0])
        await screen.see("pick a piece")
        await screen.press("R", "enter")
        await screen.see("No table is open")
        await screen.press("w", "1", "enter")
        await screen.see("ada watches table 1")
        await screen.see("bea is to move")
        assert screen.view.game.seats[0].name == "medium-bot"
        assert screen.view.game.pieces == pieces_of(position_on(hub))


@on_asyncio
async def test_an_idle_opponent_is_claimed_against(hub, open_screen):
    async with open_screen() as screen:
        await join_as_second(hub, screen)
        assert "puts it down" in screen.text()
        await screen.press("C", "enter")
        await screen.see("keeping the game waiting")
        await screen.press("R")
        assert screen.app.entry.value == "/resign"
        (table,) = hub.lobby.tables
        assert table.match.countdown.name == "bea"


@on_asyncio
@pytest.mark.parametrize(("keys", "level"), [(["b"], "easy"), (["B", "enter"], "medium")])
async def test_a_bot_is_easy_unless_a_harder_is_asked_for(hub, open_screen, keys, level):
    async with open_screen() as screen:
        await screen.see("Who is on")
        await screen.press(*keys)
        await screen.until(lambda: screen.view.stage is Stage.PLAYING)
        (table,) = hub.lobby.tables
        assert f"{level}-bot" in table.match.names


@on_asyncio
async def test_the_rules_card_can_be_shown_beside_the_board(open_screen):
    async with open_screen() as screen:
        await screen.press("b")
        await screen.see("pick a piece")
        assert "Drone 2" not in screen.text()
        await screen.press("?")
        await screen.see("Pawn 1       Drone 2      Queen 3")
        assert screen.text().count("▟██▙") == 6 + 1
        await screen.press("?")
        await screen.until(lambda: "Drone 2" not in screen.text())


@on_asyncio
async def test_a_ban_met_on_the_way_back_is_final(hub, open_screen):
    async with open_screen() as screen:
        await screen.enter("/register ada pw")
        await screen.see("registered")
        screen.links[0].close()
        hub.lobby.moderation.impose(None, Penalty.BAN, "ada")
        await screen.until(lambda: screen.app.return_value)
    assert isinstance(screen.app.return_value, Dismissed)
