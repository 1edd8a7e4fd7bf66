"""The page loads in steps, and gets over a step that fails."""

import pytest
from playwright.sync_api import expect

from tests.support.web import WebClient

LOBBY, TABLE = "**/js/signed-in.js", "**/js/screens/table.js"
LEADERS = "**/js/screens/leaders.js"
STALL_MS = 8000
TRANSFER_SIZES = """Object.fromEntries(
  performance.getEntriesByType("resource").map((each) => [each.name, each.transferSize]),
)"""


@pytest.fixture
def tab(site, visit):
    """It has yet to load the page."""
    return visit(address=f"http://127.0.0.1:{site.ports['web']}/icon.svg")


def open_page(tab, fragment=""):
    tab.page.goto(tab.page.url.removesuffix("icon.svg") + fragment)


def hold(tab, pattern):
    """The first request for it goes unanswered, until the test takes its route from the list."""
    routes = []
    tab.page.route(pattern, lambda route: routes.append(route), times=1)
    return routes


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
    held[0].continue_()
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


def test_a_stalled_file_is_fetched_again_once_the_hub_can_be_reached(site, tab):
    hold(tab, TABLE)
    tab.page.clock.install()
    open_page(tab)
    join_a_game(site, tab, "sid")
    expect(tab.page.locator("main")).to_have_text("Loading…")
    tab.page.route(tab.page.url.partition("#")[0], lambda route: route.abort(), times=1)
    with tab.page.expect_event("requestfailed", lambda request: request.method == "HEAD"):
        tab.page.clock.fast_forward(STALL_MS)
    tab.move("e2e4")
    expect(tab.moves).to_have_text(["e4"])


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
            held[0].abort()
        expect(banner).to_be_visible()
    tab.click("Back to the game")
    tab.await_turn()
    probes.clear()
    tab.page.clock.fast_forward(STALL_MS)
    tab.move("e2e4")
    expect(banner).to_be_hidden()
    assert probes == []


def test_an_import_that_fails_as_the_user_leaves_does_not_hold_them_back(tab):
    """In Firefox, setting off for another page fails the imports that are under way."""
    held = hold(tab, "**/js/screens/connect.js")
    open_page(tab, "#/connect")
    expect(tab.page.locator("main")).to_have_text("Loading…")
    tab.page.evaluate("() => { window.stopped = false; stop = () => (stopped = true); }")
    tab.page.evaluate("dispatchEvent(new Event('beforeunload'))")
    with tab.page.expect_event("console", lambda message: message.type == "warning"):
        held[0].abort()
    assert tab.page.evaluate("window.stopped") is False


def test_a_tournament_s_entrance_does_without_its_preview(tab):
    held, methods = hold(tab, "**/tournaments/preview.js"), []
    tab.page.on("request", lambda request: methods.append(request.method))
    with tab.page.expect_request("**/tournaments/preview.js"):
        open_page(tab, "#/tournament/1")
    tab.entrance.fill("tia")
    with tab.page.expect_event("console", lambda message: message.type == "warning"):
        held[0].abort()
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
    tab.enter("ivy")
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
    held[0].continue_()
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
