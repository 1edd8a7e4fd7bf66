"""The boards whose cells are not squares: Chinese Checkers and Dots."""

from playwright.sync_api import expect

from gamehub.games.chinese.star import NAMES
from tests.support.browser import PHONE
from tests.support.web import WebClient

CENTRES = """(elements) => elements.map((element) => {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
})"""
LABELS = "(cells) => cells.map((cell) => [Number(cell.dataset.cell), cell.ariaLabel.split(',')[0]])"


def test_each_player_has_their_own_corner_nearest(site, visit):
    tab = visit("cor", **PHONE)
    holes, marbles = tab.page.locator(".stage .cell"), ".stage .cell[aria-label$='{}']"
    for seats, seat, colour in [(3, 2, "green"), (4, 1, "blue"), (6, 4, "cyan")]:
        rivals = [WebClient.enter(site, f"{seats}{n}".rjust(16, "W")) for n in range(seats - 1)]
        plan = ["me", *["open"] * (seats - 1)]
        table = rivals[0].open("chinese", seats=plan, clock={"seconds": 600, "increment": 0})
        for rival in rivals[1:seat]:
            rival.join(table)
        tab.say(f"/join {table}")
        tab.page.locator(".table").wait_for()
        for rival in rivals[seat:]:
            rival.join(table)
        expect(tab.page.locator(".stage .plate")).to_have_count(seats)
        expect(tab.page.locator(".stage .plates").last).to_contain_text("cor")
        lowest = sorted(holes.evaluate_all(CENTRES), key=lambda centre: -centre[1])[:10]
        own = tab.page.locator(marbles.format(colour)).evaluate_all(CENTRES)
        assert sorted(own) == sorted(lowest)
        assert tab.page.evaluate("document.documentElement.scrollWidth") <= 360
        if seats == 6:
            assert dict(holes.evaluate_all(LABELS)) == NAMES
            tab.expect_accessible()
        else:
            rivals[0].command("/abort")
            tab.click("Leave")
            expect(tab.page.locator(".table")).to_have_count(0)


def test_a_marble_hops_by_keyboard_and_leaves_its_route(site, visit):
    tab, rival = visit("hop"), WebClient.enter(site, "hopper")
    tab.say(f"/join {rival.open('chinese', seats=['open', 'me'])}")
    for own, theirs in [("d2e6", "n1m5"), ("e6f6", "m5l5")]:
        tab.move(own)
        rival.move(theirs)
    tab.await_turn()
    tab.square("c3").press("Enter")
    expect(tab.square("g5")).to_have_accessible_description("legal move")
    for key in ["ArrowUp"] * 4 + ["ArrowLeft"] * 2:
        tab.page.keyboard.press(key)
    expect(tab.square("g5")).to_be_focused()
    tab.page.keyboard.press("Enter")
    expect(tab.moves).to_have_count(5)
    landings = tab.page.locator(".route").get_attribute("points").split()
    assert len(landings) == len(tab.moves.last.inner_text().split("-")) > 2
    rival.command("/resign")
    expect(tab.page.locator(".plate.seat-0 .crown")).to_be_visible()


def test_a_game_of_dots_by_rough_taps(site, visit):
    tab, rival = visit("dot", **PHONE), WebClient.enter(site, "dotty")
    table = rival.open("dots", seats=["open", "me"], options={"width": 2, "height": 2})
    tab.say(f"/join {table}")

    def tap(line):
        """A third of a box to one side of it."""
        cell = tab.square(line)
        expect(cell).to_have_attribute("aria-description", "legal move")
        tab.await_turn()
        size = cell.bounding_box()["width"]
        x, y = (0.83, 0.5) if line[0] == line[3] else (0.5, 0.17)
        cell.tap(position={"x": size * x, "y": size * y})
        expect(cell).to_have_accessible_name(f"{line}, drawn")

    tap("a1-b1")
    rival.move("a1a2")
    tap("a2-b2")
    rival.move("b1b2")
    expect(tab.square("box a1")).to_have_accessible_name("box a1, blue")
    rival.move("b1c1")
    tap("c1-c2")
    rival.move("a3b3")
    for line in ("b2-c2", "b3-c3"):
        tap(line)
    rival.move("a2a3")
    tab.expect_accessible()
    for line in ("b2-b3", "c2-c3"):
        tap(line)
    assert rival.await_result()["winners"] == [0]
    expect(tab.page.locator(".board .owned.seat-0")).to_have_count(3)


def test_the_rules_mark_moves_in_their_diagrams(site, visit):
    tab = visit(address=f"http://127.0.0.1:{site.ports['web']}/#/rules")
    for title, marks in [("Hearts", 3), ("Spades", 10), ("Chinese Checkers", 3), ("Dots", 1)]:
        tab.follow(title)
        expect(tab.page.get_by_role("heading", level=1)).to_contain_text(title)
        expect(tab.page.locator(".diagram :is(.playable, .target)")).to_have_count(marks)
