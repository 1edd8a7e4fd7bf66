"""The page loads in steps, and gets over a step that fails."""

import re
import time

import pytest
from playwright.sync_api import expect

from tests.support.process import PATIENCE_SECONDS
from tests.support.web import WebClient

LOBBY, TABLE = "**/js/signed-in.js", "**/js/screens/table.js"
LEADERS, CONNECT = "**/js/screens/leaders.js", "**/js/screens/connect.js"
STALL_MS = 8000
# Answered in the page, so that its clock can run through many of them at once.
FAKE_PROBES = """(status) => {
  const [real, headers] = [fetch, status === 403 ? { "Refusal-Cause": "banned" } : {}];
  window.probes = 0;
  window.fetch = async (address, options) => {
    if (options?.method !== "HEAD") return real(address, options);
    probes++;
    return new Response(null, { status, headers });
  };
}"""
LEAVE = "dispatchEvent(new Event('beforeunload'))"
LOAD_A_MODULE = """() => new Promise((resolve) => {
  const isIt = ({ name }) => name.endsWith("/heartbeat.js");
  const arrivals = new PerformanceObserver((all) => all.getEntries().some(isIt) && resolve());
  arrivals.observe({ type: "resource" });
  importModule("heartbeat.js");
})"""
TRANSFER_SIZES = """Object.fromEntries(
  performance.getEntriesByType("resource").map((each) => [each.name, each.transferSize]),
)"""


@pytest.fixture
def tab(site, visit):
    """It has yet to load the page."""
    return visit(address=f"http://127.0.0.1:{site.ports['web']}/icon.svg")


def open_page(tab, fragment=""):
    tab.page.goto(tab.page.url.removesuffix("icon.svg") + fragment)


def pass_time(tab, seconds):
    tab.page.clock.run_for(seconds * 1000)


def hold(tab, pattern):
    """The first request for it goes unanswered. Returns a function that waits for its route."""
    routes = []
    tab.page.route(pattern, lambda route: routes.append(route), times=1)

    def held():
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not routes:
            assert time.monotonic() < deadline, f"{pattern} was not requested"
            tab.page.wait_for_timeout(10)
        return routes[0]

    return held


def join_a_game(site, tab, name):
    rival = WebClient.enter(site, f"{name}2")
    tab.enter(name)
    tab.say(f"/join {rival.open('chess', seats=['open', 'me'])}")


def test_the_entrance_needs_just_the_modules_that_are_preloaded(tab):
    modules = set()

    def serve_only_preloads(route):
        modules.add(route.request.url)
        if not route.request.url.endswith(("/signed-in.js", "/board/skins.js")):
            route.continue_()

    tab.page.route("**/*.js", serve_only_preloads)
    open_page(tab)
    tab.entrance.wait_for()
    listed = tab.measure("script, [rel=modulepreload]", "all => all.map((e) => e.src ?? e.href)")
    later = {url.rpartition("/js/")[2] for url in modules.symmetric_difference(listed)}
    assert later <= {"signed-in.js", "board/skins.js"}


def test_a_second_visit_fetches_only_the_page(tab):
    open_page(tab)
    tab.enter("sue")
    tab.page.locator(".lobby").wait_for()
    first = tab.page.evaluate(TRANSFER_SIZES)
    again = tab.another()
    again.page.locator(".lobby").wait_for()
    second = again.page.evaluate(TRANSFER_SIZES)
    assert any(name.endswith("/js/signed-in.js") for name in first.keys() & second.keys())
    assert [name for name in first if second.get(name)] == []


def test_a_name_that_is_sent_twice_waits_for_the_lobby_and_goes_once(tab):
    held, sent = hold(tab, LOBBY), []
    tab.page.on("websocket", lambda socket: socket.on("framesent", lambda text: sent.append(text)))
    open_page(tab)
    tab.enter("wes")
    tab.entrance.press("Enter")
    expect(tab.page.locator(".pending")).to_be_visible()
    assert sent == []
    held().continue_()
    tab.say("hi")
    expect(tab.log).to_contain_text("wes hi")
    assert sum('"hello"' in text for text in sent) == 1


def test_a_table_whose_code_an_upgrade_took_away_comes_by_a_reload(site, tab):
    tab.page.route(TABLE, lambda route: route.fulfill(status=404), times=1)
    open_page(tab)
    with tab.page.expect_event("load"):
        join_a_game(site, tab, "uma")
    tab.move("e2e4")
    assert "404" in tab.faults.pop()


def test_a_slow_file_is_waited_for_however_long_it_takes(tab):
    held = hold(tab, LOBBY)
    tab.page.clock.install()
    open_page(tab)
    tab.page.evaluate(FAKE_PROBES, 200)
    tab.enter("sloth")
    pass_time(tab, seconds=600)
    expect(tab.page.locator(".banner")).to_contain_text("slow to load")
    assert tab.page.evaluate("probes") == 0
    held().continue_()
    tab.expect_player("sloth")
    expect(tab.page.locator(".banner")).to_be_hidden()


def test_a_stalled_file_is_fetched_again_when_the_player_asks(site, tab):
    hold(tab, TABLE)
    tab.page.clock.install()
    open_page(tab)
    join_a_game(site, tab, "sid")
    expect(tab.page.locator("main")).to_have_text("Loading…")
    tab.page.clock.fast_forward(STALL_MS)
    tab.click("Reload")
    tab.move("e2e4")
    expect(tab.moves).to_have_text(["e4"])


def test_a_file_that_never_comes_is_given_up_after_three_reloads(tab):
    banner = tab.page.locator(".banner")
    tab.page.route(CONNECT, lambda route: route.abort())
    tab.page.clock.install()
    tab.page.add_init_script("localStorage.loads = Number(localStorage.loads ?? 0) + 1")
    open_page(tab, "#/connect")
    for loads in (2, 3):
        tab.page.wait_for_function(f"() => localStorage.loads >= {loads}")
        expect(banner).to_contain_text("did not arrive. Trying again")
        tab.page.clock.fast_forward(15_000 if loads == 2 else 60_000)
    expect(banner).to_contain_text("still missing")
    tab.expect_accessible()
    tab.page.evaluate(FAKE_PROBES, 200)
    pass_time(tab, seconds=600)
    assert tab.page.evaluate("[localStorage.loads, probes]") == ["4", 0]

    tab.page.unroute(CONNECT)
    tab.click("Reload")
    expect(tab.page.locator("main")).to_contain_text("gamehub bridge")
    tab.page.wait_for_function("() => sessionStorage.length === 0")


@pytest.mark.parametrize(("status", "most"), [(503, 15), (403, 1)], ids=["down", "banned"])
def test_a_hub_that_does_not_serve_the_page_is_asked_ever_less_often(tab, status, most):
    held = hold(tab, CONNECT)
    tab.page.clock.install()
    open_page(tab, "#/connect")
    expect(tab.page.locator("main")).to_have_text("Loading…")
    tab.page.evaluate(FAKE_PROBES, status)
    held().abort()
    expect(tab.page.locator(".banner")).to_contain_text(re.compile("did not arrive|banned"))
    pass_time(tab, seconds=600)
    assert 1 <= tab.page.evaluate("probes") <= most
    expect(tab.page.locator(".banner")).to_contain_text("banned" if status == 403 else "again")


def test_a_reload_waits_for_a_line_that_is_being_typed(tab):
    held = hold(tab, LEADERS)
    tab.page.clock.install()
    open_page(tab)
    tab.enter("tom")
    tab.box.fill("half a thought")
    tab.follow("Leaderboards")
    expect(tab.page.locator("main")).to_have_text("Loading…")
    held().abort()
    expect(tab.page.locator(".banner")).to_contain_text("what you have typed")
    pass_time(tab, seconds=30)
    expect(tab.box).to_have_value("half a thought")
    tab.box.fill("")
    expect(tab.page.get_by_role("heading", name="Leaderboards")).to_be_visible()


def test_a_password_holds_a_reload_back_and_is_not_stored(tab):
    tab.page.route(LOBBY, lambda route: route.abort(), times=1)
    open_page(tab)
    tab.enter("pia", "Register", "hunter2")
    expect(tab.page.locator(".banner")).to_contain_text("what you have typed")
    expect(tab.page.get_by_label("Password")).to_have_value("hunter2")
    tab.page.add_init_script("window.stored = Object.values(sessionStorage).join()")
    with tab.page.expect_event("load"):
        tab.click("Reload")
    expect(tab.entrance).to_have_value("pia")
    assert "hunter2" not in tab.page.evaluate("stored")
    expect(tab.page.locator("main")).to_contain_text("password and press “Create account” again")
    expect(tab.page.get_by_label("Password")).to_have_value("")


def test_a_reload_that_cuts_an_entry_short_asks_for_it_again(tab):
    notice = tab.page.get_by_text("The page had to reload. Press “Start playing” again.")
    tab.page.route(LOBBY, lambda route: route.fulfill(status=502), times=1)
    open_page(tab)
    with tab.page.expect_event("load"):
        tab.enter("rex")
    expect(notice).to_be_visible()
    tab.expect_accessible()
    tab.entrance.press("Enter")
    tab.expect_player("rex")
    expect(notice).to_have_count(0)
    assert "502" in tab.faults.pop()


@pytest.mark.parametrize("fault", ["stalls", "fails"])
def test_a_screen_that_is_no_longer_wanted_reloads_nothing(site, tab, fault):
    home, banner = tab.page.url.removesuffix("icon.svg"), tab.page.locator(".banner")
    held, probes = hold(tab, LEADERS), []
    tab.page.clock.install()
    open_page(tab)
    join_a_game(site, tab, fault)
    tab.await_turn()
    tab.page.route(home, lambda route: (probes.append(route), route.abort()))
    tab.follow("Leaderboards")
    expect(tab.page.locator("main")).to_have_text("Loading…")
    if fault == "fails":
        with tab.page.expect_event("requestfailed", lambda request: request.method == "HEAD"):
            held().abort()
        expect(banner).to_be_visible()
    tab.click("Back to the game")
    tab.await_turn()
    probes.clear()
    tab.page.clock.fast_forward(STALL_MS)
    tab.move("e2e4")
    expect(banner).to_be_hidden()
    assert probes == []


@pytest.mark.parametrize("busy", ["loading", "leaving"])
def test_a_reload_cuts_short_neither_other_files_nor_the_way_to_another_page(tab, busy):
    """In Firefox, setting off for another page fails the imports that are under way."""
    held = hold(tab, CONNECT)
    tab.page.clock.install(time=0)
    open_page(tab, "#/connect")
    expect(tab.page.locator("main")).to_have_text("Loading…")
    tab.page.clock.pause_at(3_600_000)
    tab.page.evaluate(FAKE_PROBES, 503)
    tab.page.evaluate(LOAD_A_MODULE if busy == "loading" else LEAVE)
    with tab.page.expect_event("console", lambda message: message.type == "warning"):
        held().abort()
    assert tab.page.evaluate("probes") == 0
    pass_time(tab, seconds=61)
    assert tab.page.evaluate("probes") > 0


def test_a_tournament_s_entrance_does_without_its_preview(tab):
    held, methods = hold(tab, "**/tournaments/preview.js"), []
    tab.page.on("request", lambda request: methods.append(request.method))
    with tab.page.expect_request("**/tournaments/preview.js"):
        open_page(tab, "#/tournament/1")
    tab.entrance.fill("tia")
    with tab.page.expect_event("console", lambda message: message.type == "warning"):
        held().abort()
    tab.entrance.press("Enter")
    expect(tab.page.locator(".tournament")).to_be_visible()
    assert "HEAD" not in methods


def test_an_invitation_link_outlasts_a_reload_for_the_lobby_s_code(site, tab):
    host = WebClient.enter(site, "ivy2")
    host.open("chess", seats=["open", "me"], private=True)
    tab.page.route(LOBBY, lambda route: route.abort(), times=1)
    open_page(tab, f"#/join/{host.invitation}")
    with tab.page.expect_event("load"):
        tab.enter("ivy")
    expect(tab.entrance).to_have_value("ivy")
    tab.entrance.press("Enter")
    tab.move("e2e4")
    expect(tab.moves).to_have_text(["e4"])


def test_a_name_goes_by_a_new_link_if_the_first_was_lost_meanwhile(proxy, visit):
    tab = visit(address=proxy.address + "icon.svg")
    held = hold(tab, LOBBY)
    with tab.page.expect_websocket() as opened:
        open_page(tab)
    tab.enter("lou")
    expect(tab.page.locator(".pending")).to_be_visible()
    with opened.value.expect_event("close"):
        proxy.cut()
    held().continue_()
    tab.expect_player("lou")


def test_a_page_whose_first_step_fails_is_not_blank(tab):
    tab.page.route("**/js/dom.js", lambda route: route.abort())
    open_page(tab)
    tab.page.locator(".starting").evaluate("(notice) => notice.getAnimations()[0]?.finish()")
    expect(tab.page.locator(".starting")).to_be_visible()
    tab.page.unroute("**/js/dom.js")
    tab.page.reload()
    tab.entrance.wait_for()
    expect(tab.page.locator(".starting")).to_have_count(0)
