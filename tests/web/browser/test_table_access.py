"""The table on a phone, from the keyboard, and through a screen reader."""

from itertools import combinations

from playwright.sync_api import expect

from tests.support.web import WebClient

SCREENS = [(390, 720), (720, 390), (640, 360)]
GAMES = [
    ("chess", 2),
    ("martian", 2),
    ("reversi", 2),
    ("connectx", 2),
    ("tictactoe", 2),
    ("martian", 4),
]
TOGETHER = ".stage .board, .stage .clock, .status, .answers button, .in-play button, .stepper"
BOXES = "(elements) => elements.map((each) => each.getBoundingClientRect().toJSON())"
OUT_OF_SIGHT = """(elements) => {
  scrollTo(0, 0);
  const top = document.querySelector("header").getBoundingClientRect().bottom;
  const hidden = elements.filter((element) => {
    const box = element.getBoundingClientRect();
    return box.top < top || box.left < 0 || box.bottom > innerHeight || box.right > innerWidth;
  });
  return hidden.map((element) => element.className);
}"""
TEXT_BOXES = """(elements) => elements.map((element) => {
  const range = document.createRange();
  range.selectNodeContents(element);
  return range.getBoundingClientRect().toJSON();
})"""


def seat(site, tab, name, game, seats=2, **terms):
    """Starts a game with the tab to move, and returns its rivals."""
    rivals = [WebClient.enter(site, f"{name}{n}".rjust(16, "W")) for n in range(1, seats)]
    table = rivals[0].open(game, seats=["open", "me", *["open"] * (seats - 2)], **terms)
    tab.say(f"/join {table}")
    tab.page.locator(".table").wait_for()
    for rival in rivals[1:]:
        rival.join(table)
    tab.await_turn()
    return rivals


def type_in(tab, text):
    tab.page.keyboard.type(f"{text}\n")


def test_all_that_matters_is_on_a_phone_s_screen_together(site, visit):
    tab = visit("pho", has_touch=True)
    for number, (game, seats) in enumerate(GAMES):
        clock = {"seconds": 600, "increment": 0}
        rivals = seat(site, tab, f"p{number}", game, seats, clock=clock)
        if game in ("chess", "martian"):
            tab.move("e2e4" if game == "chess" else "c3d4" if seats == 4 else "b3a4")
        else:
            tab.page.locator(".target").first.click()
        for rival in rivals:
            rival.move(rival.await_turn()[0])
        tab.await_turn()
        controls = ".in-play button, .stepper"
        places = tab.measure(controls, BOXES)
        rivals[0].command("/draw")
        expect(tab.button("Accept draw")).to_be_visible()
        assert tab.measure(controls, BOXES) == places
        for width, height in SCREENS:
            tab.page.set_viewport_size({"width": width, "height": height})
            assert tab.measure(TOGETHER, OUT_OF_SIGHT) == [], (game, width)
            assert tab.page.evaluate("document.documentElement.scrollWidth") <= width
            expect(tab.moves.last).to_be_in_viewport(ratio=0.9)
            for a, b in combinations(tab.measure(".moves button", TEXT_BOXES), 2):
                assert b["left"] - a["right"] >= 12 or b["top"] >= a["bottom"]
            if game == "martian" and seats == 2:
                tab.click("Rules")
                rules = tab.page.locator(".rules-panel").bounding_box()
                for box in tab.measure(".stage .plate, .status", BOXES):
                    assert box["bottom"] <= rules["y"] < height - 100
                tab.click("Close the rules")
        if number == 0:  # Its result is then a notice beside each of the other games.
            tab.follow("Lobby")
            expect(tab.page.locator(".table")).to_have_count(0)
            rivals[0].command("/resign")
            expect(tab.page.locator(".notices")).to_contain_text(rivals[0].name)
        elif seats == 2:
            tab.click("Accept draw", "Leave")
            expect(tab.page.locator(".table")).to_have_count(0)
    for scheme in ("light", "dark"):
        tab.page.emulate_media(color_scheme=scheme)
        tab.expect_accessible()


def test_a_whole_game_by_keyboard_and_ear(site, visit):
    tab = visit("ear")
    (rival,) = seat(site, tab, "e", "chess", clock={"seconds": 1800, "increment": 0})
    keys, box = tab.page.keyboard, tab.page.get_by_label("Type a move")
    said, reply = tab.page.locator(".announcer p"), tab.page.locator(".move-box [aria-live]")
    expect(said.last).to_contain_text("White")

    tab.square("e2").press("Enter")
    expect(tab.square("e2")).to_have_attribute("aria-pressed", "true")
    expect(tab.square("e4")).to_have_accessible_description("legal move")
    for key in ("ArrowUp", "ArrowUp", "Enter"):
        keys.press(key)
    rival.move("e7e5")
    expect(said.last).to_have_text(f"{rival.name}: e5, black pawn e7 to e5.")
    tab.await_turn()  # The move is announced before it is drawn, which clears the reply.
    keys.press("c")
    expect(reply).to_contain_text(f"{rival.name}: 30 minutes")
    keys.press("m")
    expect(box).to_be_focused()
    type_in(tab, "board")
    expect(reply).to_contain_text("white knight: b1, g1.")
    type_in(tab, "Ke5")
    expect(reply.locator("[data-cause=illegal_move]")).to_be_visible()
    tab.expect_accessible()
    for own, theirs in [("Bc4", "b8c6"), ("d1h5", "g8f6")]:
        type_in(tab, own)
        rival.move(theirs)
        expect(said.last).to_contain_text(f"{theirs[:2]} to {theirs[2:]}")
        tab.await_turn()
    type_in(tab, "qxf7")
    expect(said.last).to_contain_text("Qxf7#, white queen h5 to f7, onto black pawn, check")
    expect(tab.status).to_contain_text(rival.await_result()["text"])
    expect(tab.page.locator(".verdict[data-outcome=won]")).to_contain_text("1\N{EN DASH}0")
    expect(box).to_be_focused()
    tab.expect_accessible()


def test_focus_outlives_each_redraw(site, visit):
    tab = visit("foc")
    (rival,) = seat(site, tab, "f", "chess")
    keys, focused = tab.page.keyboard, tab.page.locator(".panel :focus")
    tab.move("e2e4")
    rival.move("e7e5")
    tab.await_turn()
    tab.button("Offer draw").press("Enter")
    expect(tab.button("Draw offered")).to_be_focused()
    rival.command("/decline")
    expect(tab.button("Offer draw")).to_be_focused()
    rival.command("/draw")
    expect(tab.status).to_contain_text(rival.name)
    tab.button("Accept draw").press("Enter")
    expect(tab.button("Rematch")).to_be_visible()
    expect(focused).to_contain_text(rival.await_result()["text"])
    keys.press("Tab")
    expect(tab.button("Rules")).to_be_focused()
