"""The page on a link that stalls, breaks or is slow. Its clock is moved on in place of waiting."""

import json

import pytest
from playwright.sync_api import expect

from gamehub.service.admin import client
from gamehub.service.admin.messages import Impose, Lift
from tests.support.faulty_proxy import DOWN, UP
from tests.support.web import WebClient
from tests.web.test_records import fools_mate

NOTICE_MS = 5000
# Quick answers undo the patience that a loaded machine's slow ones have taught the page.
PINGS = """async () => {
  const { ask } = await importModule("socket.js");
  for (let n = 0; n < 8; n++) await ask("ping", {});
}"""
# All at once, or on a loaded machine the page might notice the stall half-way.
CLICK = "selectors => selectors.forEach((each) => document.querySelector(each).click())"
COUNT_SOCKETS = """() => {
  window.attempts = 0;
  WebSocket = class extends WebSocket { constructor(url) { super(url); attempts++; } };
}"""


class Game:
    """Chess after 1. e4 e5, between a tab behind the proxy and a client that is not."""

    def __init__(self, site, proxy, visit, name):
        self.site, self.proxy, self.name = site, proxy, name
        self.tab = tab = visit(address=proxy.address + "icon.svg")
        self.page, self.banner = tab.page, tab.page.locator(".banner")
        self.sockets, self.sent = [], []
        tab.page.on("websocket", self._note)
        tab.page.clock.install()
        tab.page.goto(proxy.address)
        tab.enter(name)
        tab.expect_player(name)
        tab.await_code()
        self.rival = WebClient.enter(site, f"{name}2")
        tab.say(f"/join {self.rival.open('chess', seats=['open', 'me'])}")
        tab.move("e2e4")
        self.rival.move("e7e5")
        tab.await_turn()
        tab.page.evaluate(PINGS)

    def second_tab(self):
        proofs = json.loads(self.page.evaluate("localStorage['gamehub.proofs']"))
        return WebClient.hello(self.site, name=self.name, secret=proofs["secret"])

    def point(self, move):
        self.page.evaluate(CLICK, [f'[aria-label^="{name},"]' for name in (move[:2], move[2:])])

    def expect_noticed(self):
        self.page.clock.run_for(NOTICE_MS)
        assert self.banner.is_visible()
        assert "Your move" not in self.tab.status.inner_text()

    def reconnect(self):
        """The old link stays as it is. An attempt that has stalled is given up."""
        self.proxy.resume(old_links=False)
        self.page.evaluate("importModule('session.js').then((session) => session.start())")
        expect(self.banner).to_be_hidden()

    def expect_moves(self, *labels):
        """After all that either link may still deliver."""
        self.proxy.resume()
        expect(self.tab.moves).to_have_text(["e4", "e5", *labels])
        line = f"all there after {len(self.sent)}"
        self.tab.say(line)
        self.rival.until(lambda: (self.name, line) in self.rival.heard)
        assert self.rival.labels() == ["e4", "e5", *labels]

    def _note(self, socket):
        self.sockets.append(socket)
        socket.on("framesent", lambda text: self.sent.append(json.loads(text)))

    def times_sent(self, move):
        return sum(request.get("move") == move for request in self.sent)


@pytest.fixture
def game(site, proxy, visit, request):
    name = f"link{request.session.items.index(request.node)}"
    return Game(site, proxy, visit, name)


def await_move(rival, label):
    rival.until(lambda: label in rival.labels())


def test_a_stall_is_noticed_unprompted_and_a_move_made_meanwhile_is_sent(game):
    board = game.tab.square("a1").bounding_box()
    game.proxy.stall()
    game.expect_noticed()
    links = game.page.get_by_role("navigation").bounding_box()
    assert game.banner.bounding_box()["x"] >= links["x"] + links["width"]
    assert game.tab.square("a1").bounding_box() == board
    game.tab.expect_accessible()
    game.point("g1f3")
    game.proxy.resume()
    game.expect_moves("Nf3")
    expect(game.banner).to_be_hidden()


def test_premoves_and_typed_moves_outlast_a_reconnect(game):
    box = game.page.get_by_label("Type a move")
    game.proxy.stall()
    game.point("g1f3")
    game.point("d2d4")
    box.fill("Nx")
    game.reconnect()
    game.rival.move("b8c6")
    await_move(game.rival, "d4")

    expect(game.tab.moves.last).to_have_text("d4")
    game.proxy.stall()
    game.rival.move("e5d4")
    game.point("f1c4")
    game.reconnect()
    expect(game.page.locator(".announcer p", has_text="e5 to d4")).to_have_count(1)
    game.rival.move("f8c5")
    expect(game.tab.moves.last).to_have_text("Bc5")

    expect(box).to_be_focused()
    game.proxy.stall()
    game.page.keyboard.type("d4\n")
    game.reconnect()
    game.expect_moves("Nf3", "Nc6", "d4", "exd4", "Bc4", "Bc5", "Nxd4")


def test_a_move_that_arrives_late_on_the_old_link_is_not_played_again(game):
    game.proxy.stall(UP, new_links=False)
    game.point("g1f3")
    game.rival.ask("say", text="other messages still arrive")
    game.page.clock.run_for(NOTICE_MS)
    await_move(game.rival, "Nf3")
    game.rival.move("g8f6")
    game.tab.move("f3g1")
    game.rival.move("f6g8")  # The held-back move would now be legal.
    game.expect_moves("Nf3", "Nf6", "Ng1", "Ng8")


def test_a_move_whose_answer_was_lost_is_not_sent_again_even_if_taken_back(game):
    game.proxy.stall(DOWN)
    game.point("g1f3")
    game.point("b1c3")
    await_move(game.rival, "Nf3")
    game.second_tab().ask("say", text="/takeback")
    game.rival.ask("say", text="/accept")
    game.expect_noticed()
    game.reconnect()
    game.expect_moves()
    game.tab.await_turn()
    assert (game.times_sent("g1f3"), game.times_sent("b1c3")) == (1, 0)
    expect(game.page.locator(".toast")).to_have_count(0)


def test_a_lost_move_is_refused_if_another_tab_has_moved(game):
    game.proxy.stall()
    game.point("g1f3")
    game.point("b1c3")
    game.second_tab().move("d2d4")
    game.rival.move("d7d5")
    game.expect_noticed()
    game.reconnect()
    expect(game.page.locator(".toast")).to_have_count(1)
    game.expect_moves("d4", "d5")


@pytest.mark.parametrize("direction", [UP, DOWN])
def test_an_offer_chat_and_a_resignation_in_flight_are_carried_out_once(game, direction):
    game.proxy.stall(direction)
    game.page.evaluate(CLICK, ['[data-key^="draw "]'])
    if direction == UP:
        game.reconnect()
    game.rival.info("draw_offered")
    game.rival.ask("say", text="/decline")
    game.reconnect()
    game.expect_moves()
    expect(game.tab.button("Offer draw")).to_be_enabled()
    assert "draw_offered" not in [info["topic"] for info in game.rival.unread("info")]

    game.tab.box.fill("good game")
    game.tab.click("Resign")
    game.proxy.stall(direction)
    game.page.evaluate(CLICK, [".composer [type=submit]", "dialog .primary"])
    if direction == DOWN:
        game.rival.await_result()
    game.proxy.resume(old_links=False)
    game.proxy.cut()
    assert game.rival.await_result()["winners"] == [1]
    expect(game.tab.button("Rematch")).to_be_visible()
    game.expect_moves()
    assert game.rival.heard.count((game.name, "good game")) == 1
    expect(game.page.locator(".said", has_text="good game")).to_have_count(1)
    expect(game.page.locator(".problem")).to_have_count(0)


CLOSE_AND_MOVE = """async () => {
  const { sendMove } = await importModule("send-move.js");
  const { ask } = await importModule("socket.js");
  const { send } = WebSocket.prototype;
  WebSocket.prototype.send = function () {
    WebSocket.prototype.send = send;
    this.close();
  };
  await Promise.all([ask("ping", {}), sendMove("g1f3")]);
}"""


def test_a_move_that_is_made_while_the_socket_closes_is_sent_on_the_next(game):
    game.page.evaluate(CLOSE_AND_MOVE)
    game.expect_moves("Nf3")


def test_moves_outlast_a_killed_hub_and_chat_is_handed_back(site, game):
    def restart():
        site.kill()
        site.start()
        game.proxy.cut()
        game.proxy.resume()
        expect(game.tab.status).to_contain_text("Paused")
        game.page.evaluate(PINGS)
        game.rival = game.rival.come_back(site)

    game.proxy.stall(UP)
    game.point("g1f3")
    game.tab.say("in doubt")
    restart()
    await_move(game.rival, "Nf3")
    expect(game.tab.box).to_have_value("in doubt")
    game.rival.move("b8c6")
    game.tab.await_turn()

    game.proxy.stall(DOWN)
    game.point("f1c4")
    game.rival.move("f8c5")
    restart()
    game.tab.box.fill("")
    expect(game.banner).to_be_hidden()
    game.expect_moves("Nf3", "Nc6", "Bc4", "Bc5")
    assert game.times_sent("f1c4") == 1


def test_a_slow_link_is_not_cut_in_a_loop(game):
    game.sockets.clear()
    game.proxy.delay(1.5)
    game.tab.move("g1f3")
    game.rival.move("b8c6")
    game.tab.move("f1c4")
    assert len(game.sockets) <= 1  # A loaded machine may make it slower still.


WATCHDOG = """async () => {
  const { Watchdog } = await importModule("watchdog.js");
  window.expiries = 0;
  window.watchdog = new Watchdog(() => expiries++);
}"""


def test_the_watchdog_adapts_to_a_slow_link_and_to_a_throttled_page(visit):
    page = visit().page
    page.clock.install(time=0)
    page.clock.pause_at(3_600_000)
    page.evaluate(WATCHDOG)

    def expiries_after(*waits, advance=page.clock.run_for):
        for milliseconds in waits:
            page.evaluate("watchdog.expect()")
            advance(milliseconds)
            page.evaluate("watchdog.answered()")
        return page.evaluate("expiries")

    assert expiries_after(3000, 3000, 3400, 3000) == 0
    assert expiries_after(*[8000] * 6) == 1
    assert expiries_after(*[10] * 8, 3600) == 2
    assert expiries_after(60_000, 60_000, advance=page.clock.fast_forward) == 2


def test_a_form_is_sent_once_however_long_its_answer_takes(game):
    game.tab.click("Report")
    game.page.get_by_label("Player", exact=True).fill(game.rival.name)
    game.page.evaluate(CLICK, ["dialog .primary"] * 2)
    expect(game.page.get_by_role("dialog")).to_have_count(0)
    game.expect_moves()
    assert sum(request.get("text", "").startswith("/report") for request in game.sent) == 1


def test_an_invitation_link_that_is_opened_without_the_hub_waits_for_it(site, proxy, visit):
    tab, host = visit("invitee", proxy.address), WebClient.enter(site, "inviter")
    host.open("chess", seats=["open", "me"], private=True)
    tab.await_code()
    proxy.stall()
    proxy.cut()
    expect(tab.page.locator(".banner")).to_be_visible()
    tab.page.evaluate(f"location.hash = '#/join/{host.invitation}'")
    proxy.resume()
    tab.await_turn()


def test_a_page_that_was_opened_without_the_hub_fills_itself(proxy, visit):
    tab = visit("patient", proxy.address)
    tab.await_code()
    proxy.stall()
    proxy.cut()
    expect(tab.page.locator(".banner")).to_be_visible()
    tab.follow("Leaderboards")
    proxy.resume()
    expect(tab.page.locator(".banner")).to_be_hidden()
    expect(tab.page.locator("main .empty")).to_contain_text("rated")


def test_a_private_game_can_be_downloaded_after_a_restart_and_a_new_login(site, visit):
    white, black = WebClient.enter(site, "saver"), WebClient.enter(site, "saver2")
    number, tab = fools_mate(white, black, private=True), visit()
    tab.page.evaluate("it => localStorage['gamehub.proofs'] = it", json.dumps(white.proofs()))
    tab.page.goto(f"{tab.page.url}#/game/{number}")
    tab.page.reload()
    link = tab.page.get_by_role("link", name="Download PGN")

    def expect_download():
        with tab.page.expect_download() as download:
            link.click()
        assert "Qh4#" in download.value.path().read_text()

    expect_download()
    tab.await_code()
    site.kill()
    expect(tab.page.locator(".banner")).to_be_visible()
    site.start()
    expect(tab.page.locator(".banner")).to_be_hidden()
    expect_download()
    before = link.get_attribute("href")
    tab.say("/register saver secret")
    expect(link).not_to_have_attribute("href", before)
    expect_download()


def test_a_banned_address_is_told_so(site, visit):
    tab, data = visit("outlaw"), site.folder / "data"
    tab.await_code()
    client.ask(data, Impose("ban", "127.0.0.1", None, "Quite enough", force=True))
    try:
        expect(tab.page.locator(".banner")).to_contain_text("Quite enough")
        tab.enter("outlaw")
        expect(tab.page.locator("main .problem")).to_contain_text("Quite enough")
    finally:
        client.ask(data, Lift("ban", "127.0.0.1"))
    tab.enter("outlaw")
    tab.expect_player("outlaw")
    expect(tab.page.locator(".banner")).to_be_hidden()
    tab.faults[:] = [fault for fault in tab.faults if "403" not in fault]


def test_a_ban_during_an_outage_ends_the_attempts_to_come_back(site, proxy, visit):
    tab, data = visit("exile", proxy.address), site.folder / "data"
    tab.await_code()
    tab.page.clock.install()
    proxy.stall()
    client.ask(data, Impose("ban", "127.0.0.1", None, "Quite enough", force=True))
    try:
        proxy.cut()
        proxy.resume()
        expect(tab.entrance).to_be_visible()
        expect(tab.page.locator(".banner")).to_contain_text("banned from this hub: Quite enough")
        tab.page.evaluate(COUNT_SOCKETS)
        tab.page.clock.run_for(60_000)
        assert tab.page.evaluate("attempts") == 0
    finally:
        client.ask(data, Lift("ban", "127.0.0.1"))
    tab.enter("exile2")
    tab.expect_player("exile2")
    tab.faults[:] = [fault for fault in tab.faults if "403" not in fault]
