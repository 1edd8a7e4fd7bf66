"""Hearts and Spades at the browser's card table."""

import re

from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.web import WebClient

CORNER = {"x": 8, "y": 24}  # The rest of a card may lie under the next.
TOGETHER = ".felt .plate, .hand button, .card-prompt button, .lookups button, .status"
UNREACHABLE = """(elements) => {
  scrollTo(0, 0);
  const covered = (element) => {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    const found = document.elementFromPoint(left + 8, top + 14);
    return !element.contains(found) || right > innerWidth || bottom > innerHeight;
  };
  return elements.filter(covered).map((element) => element.ariaLabel ?? element.textContent);
}"""
RECORD_TRICKS = """() => {
  window.sizes = [];
  const trick = document.querySelector(".felt > .trick");
  new MutationObserver(() => {
    const size = trick.querySelectorAll("svg").length;
    if (size && size !== sizes.at(-1)) sizes.push(size);
  }).observe(trick, { childList: true, subtree: true });
}"""
SKIP_PAUSES = "Object.defineProperty(document, 'hidden', { value: true })"


def expect_all_in_reach(tab):
    for width, height in [(720, 390), (640, 360), (360, 720), (390, 720)]:
        tab.page.set_viewport_size({"width": width, "height": height})
        assert tab.measure(TOGETHER, UNREACHABLE) == [], width


def play_out(tab, act):
    hand = tab.page.locator(".hand button")
    for held in range(hand.count(), 0, -1):
        act(tab.page.locator(".playable").first)
        expect(hand).to_have_count(held - 1)
    tab.button("Rematch").wait_for()


def test_a_hand_of_hearts_on_a_phone_and_its_replay(visit):
    tab = visit("hea", **PHONE)
    page, hand = tab.page, tab.page.locator(".hand button")
    page.locator(".game").get_by_text("Hearts", exact=True).click()
    expect(page.get_by_label("Pass three cards")).to_be_checked()
    page.get_by_label("Play to").fill("1")
    tab.choose("Second")
    tab.choose("Easy")
    tab.click("Play a bot")
    tab.await_turn()
    expect_all_in_reach(tab)
    tab.click("Rules")
    expect(page.locator(".rules-panel")).to_be_in_viewport(ratio=0.99)
    tab.click("Rules")

    for place in (12, 3, 7, 3):
        hand.nth(place).press("Enter")
    expect(tab.button("Pass left")).to_be_disabled()
    hand.first.tap(position=CORNER)
    passed = [hand.nth(place).get_attribute("data-card") for place in (0, 7, 12)]
    tab.expect_accessible()
    page.evaluate(RECORD_TRICKS)
    tab.click("Pass left")
    expect(page.locator(".hand .received")).to_have_count(3)
    for card in passed:
        expect(page.locator(f'.hand [data-card="{card}"]')).to_have_count(0)

    # The bots answer at once, and yet each card is seen, and then the whole trick.
    page.locator(".playable").first.tap(position=CORNER)
    page.wait_for_function("() => sizes.length >= 4")
    assert page.evaluate("sizes")[:4] == [1, 2, 3, 4]
    page.evaluate(SKIP_PAUSES)
    tab.await_turn()
    tab.click("Last trick")
    last = page.get_by_role("group", name="Last trick")
    expect(last.get_by_role("img")).to_have_count(4)
    expect(last.get_by_role("img", name="2 of clubs")).to_be_visible()

    play_out(tab, lambda card: card.press("Enter"))
    totals = page.locator(".score-sheet tfoot td")
    expect(totals.first).to_be_visible()
    points = totals.all_inner_texts()
    assert sum(map(int, points)) in (26, 78)
    for seat, total in enumerate(points):
        expect(page.locator(f".plate.seat-{seat} .score")).to_have_text(total)
    tab.expect_accessible()

    tab.follow("Replay")
    page.locator(".replay .moves button").first.click()
    expect(page.locator(".small-card:not(.back)")).to_have_count(39)
    expect(page.locator(".felt [aria-pressed]")).to_have_count(0)


def test_passing_can_be_turned_off(visit):
    tab = visit("nop")
    tab.page.locator(".game").get_by_text("Hearts", exact=True).click()
    tab.page.get_by_label("Pass three cards").uncheck()
    tab.click("Play a bot")
    expect(tab.page.locator(".hand .playable").first).to_be_visible()
    expect(tab.button("Take back")).to_have_count(0)


def test_a_hand_of_spades_by_keyboard_with_a_spectator(site, visit):
    tab, watcher = visit("spa"), visit("wat")
    page, keys = tab.page, tab.page.keyboard
    host = WebClient.enter(site, "W" * 16)
    clock = {"seconds": 600, "increment": 0}
    seats = ["me", "open", "easy", "easy"]
    table = host.open("spades", seats=seats, options={"hands": 1}, clock=clock)
    page.evaluate(SKIP_PAUSES)
    tab.say(f"/join {table}")
    host.move("3")
    tab.await_turn()
    expect(page.locator(".place-3 .tally")).to_have_text("0 of 3")
    expect_all_in_reach(tab)

    page.locator(".hand button").first.press("Enter")
    expect(page.locator(".objection")).not_to_be_empty()
    keys.press("Tab")
    expect(tab.button("Bid nil")).to_be_focused()
    keys.press("Enter")
    expect(page.locator(".place-0 .tally")).to_contain_text("nil")
    expect(page.locator(".hand :focus")).to_have_count(1)
    keys.press("ArrowLeft")
    expect(page.locator(".hand button").last).to_be_focused()
    keys.press("b")
    held = page.locator(".hand button").last.get_attribute("aria-label")
    expect(page.locator(".move-box .reply")).to_contain_text(held)
    tab.expect_accessible()

    watcher.say(f"/watch {table}")
    expect(watcher.page.locator('.hand [data-card="??"]')).to_have_count(13)
    expect(watcher.page.locator(".small-card.back")).to_have_count(39)
    watcher.page.close()

    host.move(host.await_turn()[0])
    expect(page.locator(".announcer")).to_contain_text(re.compile(rf"{host.name}: \w+ of \w+s\."))
    host.command("/resign")  # A bot plays on.
    play_out(tab, lambda card: card.press("Enter"))
    expect(page.locator(".score-sheet tbody td")).to_have_count(2)
    expect(page.locator(".score-sheet tbody td").last).to_contain_text("nil")
    expect(page.locator(".hand")).to_be_focused()
