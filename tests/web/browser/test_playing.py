"""Moves shown at once, premoves, double clicks, sounds and the other comforts of the table."""

import re
from itertools import count

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.web import WebClient

NUMBERS = count(1)
RECORD_NOTES = """() => {
window.notes = [];
const { start } = OscillatorNode.prototype;
OscillatorNode.prototype.start = function (...when) {
  notes.push(this.frequency.value);
  start.apply(this, when);
};
}"""
RECORD_NOTIFICATIONS = """() => {
window.notified = [];
document.hasFocus = () => false;
window.Notification = class {
  static permission = "default";
  static requestPermission = async () => (Notification.permission = "granted");
  constructor(title, { tag }) { notified.push(tag); }
  close() { notified.push("closed"); }
};
}"""

# The hub refuses the unknown game, and that refusal is passed off as one for haste.
REFUSE_POINTING_ONCE = """
window.pointingAsked = 0;
const [{ send }, { parse }] = [WebSocket.prototype, JSON];
WebSocket.prototype.send = function (text) {
  const first = text.includes('"pointing"') && ++window.pointingAsked === 1;
  send.call(this, first ? text.replace("chess", "none") : text);
};
JSON.parse = (text) => {
  const message = parse(text);
  return message?.type === "refusal" ? { ...message, cause: "too_fast" } : message;
};"""

# No message from the hub can come between microtasks.
SPOIL_AND_CLICK = """async (squares) => {
  const { send } = WebSocket.prototype;
  WebSocket.prototype.send = function (text) { send.call(this, text.replace("g1f3", "a1a8")); };
  for (const square of squares) {
    document.querySelector(`.cell[aria-label^="${square},"]`).click();
    await null;
  }
  return {
    last: [...document.querySelectorAll(".cell.last")].map((cell) => cell.ariaLabel),
    premove: document.querySelectorAll(".cell.premove").length,
  };
}"""


@pytest.fixture
def game(site, visit):
    """Starts a game with the tab to move. Returns the tab and its rival."""

    def start(key="chess", clock=None, **options):
        number = next(NUMBERS)
        tab, rival = visit(f"tab{number}", **options), WebClient.enter(site, f"r{number}")
        table = rival.open(key, seats=["open", "me"], clock=clock)
        tab.say(f"/join {table}")
        tab.await_turn()
        return tab, rival

    return start


def play(tab, rival, moves):
    for number, move in enumerate(moves.split()):
        (rival if number % 2 else tab).move(move)


def point(tab, *squares):
    for square in squares:
        tab.square(square).click()


def premoved(tab):
    return tab.page.locator(".cell.premove")


def middle(locator):
    box = locator.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def second_click(tab, spot):
    """A double click's second half, however long the page has had to change."""
    tab.page.mouse.move(**spot)
    tab.page.mouse.down(click_count=2)
    tab.page.mouse.up(click_count=2)


def test_a_move_shows_at_once_and_is_undone_if_refused(game):
    tab, rival = game()
    play(tab, rival, "e2e4 e7e5")
    tab.await_turn()
    shown = tab.page.evaluate(SPOIL_AND_CLICK, ["g1", "f3", "d2", "d4"])
    assert shown == {"last": ["g1, empty", "f3, white knight"], "premove": 2}
    expect(tab.square("g1")).to_have_accessible_name("g1, white knight")
    expect(premoved(tab)).to_have_count(0)
    tab.await_turn()
    assert rival.labels() == ["e4", "e5"]


def test_premoves_are_made_cancelled_and_dropped(game):
    tab, rival = game()
    tab.page.add_init_script(REFUSE_POINTING_ONCE)
    tab.page.reload()
    tab.page.wait_for_function("() => window.pointingAsked === 2")
    play(tab, rival, "e2e4 d7d5 g1f3")
    point(tab, "b1")
    expect(tab.page.locator(".target")).to_have_count(3)
    point(tab, "c3")
    for cancel in (
        lambda: tab.page.keyboard.press("Escape"),
        lambda: tab.square("h5").click(button="right"),
        lambda: tab.click("Cancel premove"),
        lambda: point(tab, "h5"),
    ):
        expect(premoved(tab)).to_have_count(2)
        cancel()
        expect(premoved(tab)).to_have_count(0)
        point(tab, "b1", "c3")
    rival.move("d5e4")
    expect(tab.moves.last).to_have_text("Nc3")

    point(tab, "d2", "e3")
    expect(premoved(tab)).to_have_count(2)
    rival.move("a7a6")
    expect(premoved(tab)).to_have_count(0)
    tab.move("h2h3")
    tab.square("d1").drag_to(tab.square("f3"))
    rival.move("e4f3")
    expect(tab.moves.last).to_have_text("Qxf3")
    expect(tab.page.locator(".material")).to_have_count(1)
    expect(tab.page.locator(".material")).to_have_text("+3")


def test_a_takeback_drops_the_premove_and_keeps_the_board_as_it_was_turned(game):
    tab, rival = game()
    expect(tab.button("Take back")).to_be_disabled()
    play(tab, rival, "e2e4 e7e5 g1f3")
    tab.click("Turn the board")
    corner = tab.square("a1").bounding_box()
    point(tab, "d2", "d4")
    tab.click("Take back")
    expect(tab.button("Takeback asked")).to_be_focused()
    expect(premoved(tab)).to_have_count(2)
    rival.command("/accept")
    expect(tab.moves).to_have_text(["e4", "e5"])
    expect(tab.status).to_contain_text(rival.info("taken_back")["text"])
    expect(premoved(tab)).to_have_count(0)
    expect(tab.button("Take back")).to_be_focused()
    assert tab.square("a1").bounding_box() == corner
    tab.move("b1c3")
    expect(tab.moves).to_have_text(["e4", "e5", "Nc3"])


def test_a_piece_stays_in_hand_through_a_move_and_castles_onto_the_rook(game):
    tab, rival = game()
    play(tab, rival, "e2e4 e7e5 g1f3 b8c6 f1c4")
    mouse = tab.page.mouse
    mouse.move(**middle(tab.square("e1")))
    mouse.down()
    mouse.move(**middle(tab.square("f2")))
    rival.move("g8f6")
    tab.await_turn()
    mouse.move(**middle(tab.square("h1")))
    mouse.up()
    expect(tab.moves.last).to_have_text("O-O")


def test_a_double_click_does_one_thing(game):
    tab, rival = game("connectx")
    spot = middle(tab.square("d6"))
    tab.square("d6").dblclick()
    expect(tab.moves).to_have_count(1)
    expect(premoved(tab)).to_have_count(0)
    rival.move("1")
    tab.await_turn()
    second_click(tab, spot)
    tab.move("g6")
    point(tab, "a6")
    expect(premoved(tab)).to_have_accessible_name("a2, empty")
    rival.move("1")
    expect(tab.moves).to_have_text(["4", "1", "7", "1", "1"])

    tab.button("Previous move").dblclick()
    expect(tab.moves.nth(2)).to_have_attribute("aria-current", "true")
    tab.button("Resign").dblclick()
    tab.click("Cancel")
    rival.command("/draw")
    tab.click("Accept draw")
    second_click(tab, middle(tab.button("Leave")))
    second_click(tab, middle(tab.button("Rematch")))
    tab.say("done", to="Table")
    rival.until(lambda: rival.heard)
    assert rival.unread("invitation") == []
    expect(tab.button("Rematch")).to_be_enabled()


def test_a_piece_that_has_just_moved_can_be_taken_up_at_once(game):
    tab, rival = game()
    point(tab, "e2")
    tab.square("e4").dblclick()
    point(tab, "d5")
    expect(premoved(tab)).to_have_count(2)
    name = tab.page.locator(".plate").get_by_role("button", name=rival.name)
    name.focus()
    rival.move("d7d5")
    expect(tab.moves).to_have_text(["e4", "d5", "exd5"])
    expect(name).to_be_focused()


def test_a_double_tap_does_one_thing(game):
    tab, _ = game("connectx", **PHONE)
    spot, devtools = middle(tab.square("d6")), tab.page.context.new_cdp_session(tab.page)
    start = tab.page.evaluate("Date.now() / 1000")
    for offset, kind in enumerate(["touchStart", "touchEnd"] * 2):
        touches = [spot] if kind == "touchStart" else []
        event = {"type": kind, "touchPoints": touches, "timestamp": start + offset * 0.05}
        devtools.send("Input.dispatchTouchEvent", event)
    expect(tab.moves).to_have_count(1)
    expect(premoved(tab)).to_have_count(0)
    tab.square("a6").tap()
    expect(premoved(tab)).to_have_count(1)


def test_looking_back_is_marked_and_one_click_returns(game):
    tab, rival = game()
    past, back = tab.page.locator(".in-the-past"), tab.button("Return to live")
    play(tab, rival, "e2e4 e7e5 g1f3")
    tab.moves.first.click()
    rival.move("b8c6")
    expect(tab.page.locator(".looking-back")).to_contain_text("3 moves")
    tab.expect_accessible()
    back.click()
    expect(past).to_have_count(0)
    mouse, arrows = tab.page.mouse, tab.page.locator(".arrows path")
    mouse.move(**middle(tab.square("f1")))
    mouse.down(button="right")
    mouse.move(**middle(tab.square("b5")))
    mouse.up(button="right")
    expect(arrows).to_have_count(1)
    mouse.wheel(0, -100)
    expect(past).to_have_count(1)
    expect(arrows).to_have_count(0)
    point(tab, "d2")
    expect(back).to_have_count(0)
    tab.move("d2d4")
    tab.moves.first.click()
    rival.command("/resign")
    expect(tab.moves.last).to_have_attribute("aria-current", "true")


def test_a_dialog_goes_with_the_move_or_the_game_that_it_is_about(game):
    tab, rival = game()
    dialog = tab.page.get_by_role("dialog")
    play(tab, rival, "h2h4 g7g5 h4g5 f7f6 g5g6 a7a6 g6h7 a6a5")
    other = tab.another()
    other.await_turn()
    tab.await_turn()
    tab.click("h7,", "g8,")
    tab.expect_accessible()
    expect(dialog).to_be_visible()
    for piece, square in [("white queen", "g8"), ("white knight", "g5")]:
        assert middle(tab.button(piece)) == pytest.approx(middle(tab.square(square)), abs=1)
    tab.page.keyboard.press("Escape")
    expect(dialog).to_have_count(0)
    expect(tab.square("g8")).to_be_focused()
    tab.click("h7,", "g8,")
    expect(dialog).to_be_visible()
    other.move("a2a3")
    expect(dialog).to_have_count(0)

    rival.move("a5a4")
    tab.await_turn()
    tab.click("h7,", "g8,")
    other.click("Resign")
    rival.command("/resign")
    for each in (tab, other):
        expect(each.button("Rematch")).to_be_visible()
        expect(each.page.get_by_role("dialog")).to_have_count(0)


def test_sounds_until_they_are_muted_for_good(game):
    tab, rival = game()
    tab.page.evaluate(RECORD_NOTES)

    def heard(moves):
        expect(tab.moves).to_have_count(moves)
        return tab.page.evaluate("notes.splice(0)")

    tab.move("e2e4")
    own = heard(1)
    rival.move("d7d5")
    assert heard(2) == own != []
    tab.move("e4d5")
    assert heard(3) not in (own, [])
    tab.click("Sound", "Turn the board")
    corner = tab.square("a1").bounding_box()
    tab.page.reload()
    tab.page.evaluate(RECORD_NOTES)
    expect(tab.button("Sound")).to_have_attribute("aria-pressed", "false")
    assert tab.square("a1").bounding_box() == corner
    rival.move("d8d5")
    tab.move("b1c3")
    assert heard(5) == []


def test_low_time_is_warned_of_and_clocks_stop_with_the_hub(site, game):
    tab, rival = game(clock={"seconds": 600, "increment": 0})
    short = tab.page.locator(".clock.short")
    warnings = tab.page.locator(".announcer p", has_text="Low time")
    tab.page.clock.install()
    play(tab, rival, "e2e4 e7e5")
    tab.await_turn()
    expect(short).to_have_count(0)
    tab.page.evaluate(RECORD_NOTES)
    tab.page.clock.fast_forward(550_000)
    expect(short).to_have_count(1)
    expect(warnings).to_have_count(1)
    assert tab.page.evaluate("notes") != []
    running = tab.page.locator(".clock.running")
    expect(running).to_have_count(1)
    site.stop()
    try:
        expect(running).to_have_count(0)
    finally:
        site.start()


def test_the_turn_is_in_the_title_and_in_a_notification_if_asked_for(game):
    tab, rival = game()
    tab.page.evaluate(RECORD_NOTIFICATIONS)
    due = re.compile("^Your move")
    tab.move("e2e4")
    expect(tab.page).not_to_have_title(due)
    rival.move("e7e5")
    expect(tab.page).to_have_title(due)
    tab.move("g1f3")
    tab.click("Notify me")
    expect(tab.button("Notify me")).to_have_attribute("aria-pressed", "true")
    rival.move("b8c6")
    tab.move("f1b5")
    assert tab.page.evaluate("notified") == ["turn", "closed"]


def test_a_bot_is_added_at_the_level_chosen(visit):
    tab = visit("lev")
    tab.start("Martian Chess", "Invite a friend", "4", "Hard")
    names = tab.page.locator(".plate .name")
    tab.click("Add a bot")
    expect(names.filter(has_text="hard")).to_have_count(1)
    tab.expect_accessible()
    tab.page.get_by_label("Bot's level").select_option("easy")
    tab.click("Add a bot")
    expect(names.filter(has_text="easy")).to_have_count(1)
