"""The page loads in steps, and gets over a step that fails."""

import pytest
from playwright.sync_api import expect

from tests.support.web import WebClient

LOBBY, TABLE = "**/js/signed-in.js", "**/js/screens/table.js"
STALL_MS = 8000
TRANSFER_SIZES = """Object.fromEntries(
  performance.getEntriesByType("resource").map((each) => [each.name, each.transferSize]),
)"""


@pytest.fixture
def tab(site, visit):
    """It has yet to load the page."""
    return visit(address=f"http://127.0.0.1:{site.ports['web']}/icon.svg")


def open_page(tab):
    tab.page.goto(tab.page.url.removesuffix("icon.svg"))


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
