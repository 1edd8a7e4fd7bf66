"""The page in Chromium, against a real hub and the other doors' clients."""

import random

import chess.pgn
from playwright.sync_api import expect

from gamehub.games.martian import MartianPosition
from tests.support.browser import PHONE
from tests.support.mchess import MchessClient
from tests.support.relay import NamedClient
from tests.support.web import WebClient


def short_martian_game():
    def playout(seed):
        chance, position, moves = random.Random(seed), MartianPosition(2), []
        while position.outcome is None:
            moves.append(chance.choice(position.legal_moves()))
            position.play(moves[-1])
        return moves, position

    scoring = (game for game in map(playout, range(200)) if game[1].outcome.winners)
    return min(scoring, key=lambda game: len(game[0]))


def test_martian_chess_to_the_end_against_an_mchess_client(site, visit):
    moves, final = short_martian_game()
    tab, rival = visit("mia"), MchessClient.enter(site, "max")
    rival.ask("NEWG", "max", "NEWG")
    tab.page.get_by_role("listitem").filter(has_text="max").get_by_text("Join").click()
    tab.click("Start now")
    for number, move in enumerate(moves):
        rival.frame("TURN")
        (tab if number % 2 else rival).move(move)
    winner = ["max", "mia"][final.outcome.winners[0]]
    assert winner in rival.frame("OVER")
    expect(tab.status).to_contain_text(f"{winner} wins")
    expect(tab.page.locator(".score")).to_have_text([str(score) for score in final.scores])
    expect(tab.page.locator(".cell .pyramid")).to_have_count(sum(map(bool, final.cells)))


def test_chess_against_a_relay_client_with_a_drag_a_promotion_and_a_download(site, visit):
    tab, rival = visit("cleo", reduced_motion="no-preference"), NamedClient.enter(site, "rex")
    tab.start("Chess", "Invite a friend", "5+3")
    rival.command(f"/join {tab.token()}")
    tab.await_turn()
    tab.square("e2").click()
    expect(tab.page.locator(".target")).to_have_count(2)
    tab.square("h2").drag_to(tab.square("h4"))
    for sent, reply, then in [
        ("h2h4", "g7g5", "h4g5"),
        ("h4g5", "f7f6", "g5g6"),
        ("g5g6", "a7a6", "g6h7"),
        ("g6h7", "a6a5", None),
    ]:
        rival.line(sent)
        rival.move(reply)
        expect(tab.moves.last).to_have_text(reply[2:])
        if then is not None:
            tab.move(then)
    expect(tab.page.locator(".clock.running")).to_have_count(1)
    tab.click("h7,", "g8,", "white rook")
    rival.line("h7g8r")
    rival.move("a5a4")
    expect(tab.moves.last).to_have_text("a4")
    tab.move("e2e3")
    rival.line("e2e3")
    rival.move("h8h6")
    expect(tab.moves.last).to_have_text("Rh6")
    tab.move("g8f8")
    expect(tab.page.locator(".endangered")).to_have_accessible_name("e8, black king")
    rival.command("/resign")
    expect(tab.status).to_contain_text("cleo wins by resignation")

    tab.page.get_by_role("link", name="Replay").click()
    with tab.page.expect_download() as download:
        tab.page.get_by_text("Download PGN").click()
    with download.value.path().open() as file:
        assert chess.pgn.read_game(file).end().san() == "Rxf8+"
    tab.page.keyboard.press("Home")
    tab.page.keyboard.press("ArrowRight")
    expect(tab.square("h4")).to_have_accessible_name("h4, white pawn")
    expect(tab.square("g7")).to_have_accessible_name("g7, black pawn")


def test_friends_meet_by_link_and_ride_out_a_reload_and_a_crash(site, visit):
    host = visit()
    host.enter("hal", "Register", "hunter2")
    host.start("Reversi", "Invite a friend")
    link = host.invitation()
    host.page.reload()
    friend = visit("fay", link, **PHONE)
    host.move("d3")
    friend.move("c3")
    for tab in (host, friend):
        tab.page.reload()
        expect(tab.moves).to_have_text(["d3", "c3"])
        tab.await_code()
    assert "hunter2" not in host.page.evaluate("JSON.stringify([localStorage, sessionStorage])")

    site.kill()
    expect(host.page.get_by_text("Trying again")).to_be_visible()
    site.start()
    for tab in (host, friend):
        expect(tab.page.get_by_text("Trying again")).to_be_hidden()
    host.move("c4")
    friend.click("Offer draw")
    host.click("Accept draw")
    expect(friend.status).to_have_text("Drawn by agreement.")
    host.click("Rematch")
    friend.click("Accept")
    friend.move("f5")
    expect(host.moves).to_have_text(["f5"])


def test_a_game_against_a_bot_from_the_keyboard_alone(visit):
    tab = visit()
    keys = tab.page.keyboard
    expect(tab.page.get_by_label("Your name")).to_be_focused()
    keys.type("kay\n")
    card = tab.page.locator(".game", has_text="TicTacToe")
    card.wait_for()
    for _ in range(6):
        keys.press("Tab")
    expect(card).to_be_focused()
    keys.press("Enter")
    expect(tab.button("Play a bot")).to_be_focused()
    tab.page.locator('[name="side"][value="0"]').press("Space")
    tab.button("Play a bot").press("Enter")
    expect(tab.square("a1")).to_be_focused()
    for key in ("ArrowUp", "ArrowRight", "Space"):
        keys.press(key)
    expect(tab.moves).to_have_count(2)
    expect(tab.square("b2")).to_have_accessible_name("b2, X")


def test_four_kinds_of_chat_stay_text(site, visit):
    markup = '<img src=x onerror="document.title=1"> &amp; <b>'
    tab, rex = visit("tess"), NamedClient.enter(site, "ray")
    person = tab.page.locator(".person", has_text="ray")
    expect(person).to_contain_text("relay")
    for line in (f"say {markup}", f"shout {markup}", f"/msg tess {markup}"):
        rex.send(line)
    said = tab.log.locator(".said")
    expect(said).to_have_text([f"{scope} ray {markup}" for scope in ("room", "shout", "private")])
    expect(tab.log.locator("img, b")).to_have_count(0)

    tab.say("to all", to="Everyone")
    rex.line("shouted tess to all")
    person.click()
    tab.click("Message")
    tab.say("to you")
    rex.line("told tess to you")
    rex.command("/new chess private")
    rex.command("/invite tess")
    tab.click("Accept")
    expect(tab.status).to_have_text("ray to move.")
    tab.say("good luck", to="Table")
    expect(said.last).to_have_text("table tess good luck")
    rex.line("said tess good luck")


def test_a_spectator_follows_a_game_to_the_leaderboard(site, visit):
    ann, ben = (WebClient(site.connect("web")) for _ in range(2))
    for client, name in ((ann, "ann"), (ben, "ben")):
        client.ask("hello", name=name, password="secret", register=True)
    number = ann.open("connectx", options={"line": 3})
    ben.join(number)
    ann.move("1")
    tab = visit("sam")
    tab.click(f"Watch table {number}", "Leave")
    tab.page.get_by_role("heading", name="Pick a game").wait_for()
    ann.command("/invite sam")
    tab.click("Accept")
    expect(tab.moves).to_have_count(1)
    for player, column in zip([ben, ann] * 2, "2121", strict=True):
        player.move(column)
    expect(tab.status).to_have_text("ann wins by three in a row.")
    for name in ("Leaderboards", "ConnectX", "ann", "ann v ben"):
        tab.page.get_by_role("link", name=name).last.click()
    expect(tab.page.locator(".stage .cell .disc")).to_have_count(5)


def test_a_plug_in_game_gets_a_plain_board(site, visit):
    tab, rival = visit("pat"), WebClient.enter(site, "pia")
    tab.start("Last Cell", "Play anyone")
    expect(tab.status).to_contain_text("Waiting")
    rival.ask("play", game="lastcell")
    tab.click("pass")
    rival.move("0")
    expect(tab.moves).to_have_count(2)
    tab.move("c1")
    rival.move("1")
    expect(tab.page.locator(".stage .cell")).to_have_text(["B", "B", "A"])
    expect(tab.status).to_have_text("pia wins by the last cell.")


def test_every_screen_fits_a_phone(site, visit):
    tab = visit("W" * 16, **PHONE)

    def check(text):
        tab.page.get_by_text(text).first.wait_for()
        assert tab.page.evaluate("document.documentElement.scrollWidth") <= 360, text

    check("Pick a game")
    tab.start("Martian Chess", "Play a bot", "4", "30+0", "Easy")
    check("Your move")
    tab.square("c3").tap()
    tab.square("d4").tap()
    check("Pc3-d4")
    tab.page.get_by_role("link", name="Leaderboards").click()
    check("Nobody has a rating")
    tab.page.get_by_role("link", name="Connect", exact=True).click()
    check(f"gamehub bridge 127.0.0.1:{site.ports['relay']}")
    check(f"xboard -ics -icshost 127.0.0.1 -icsport {site.ports['ics']}")
    check(f"gamehub play 127.0.0.1:{site.ports['mchess']}")
