"""One evening's play by real mouse and keyboard input: in Firefox, and in Chromium behind TLS."""

import os
import shutil
import time

import pytest

from tests.support.certbot import Certbot
from tests.support.firefox import Firefox
from tests.support.process import PATIENCE_SECONDS, ProcessHub

# The middle of the last such element, once it is still and nothing covers it.
LOCATE = """async ([selector, text]) => {
  const has = (each) => each.checkVisibility() && each.textContent.includes(text);
  const element = [...document.querySelectorAll(selector)].findLast(has);
  if (!element) return null;
  element.scrollIntoView({ block: "nearest" });
  const middle = () => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return [Math.round(x + width / 2), Math.round(y + height / 2)];
  };
  const before = middle();
  await new Promise(requestAnimationFrame);
  const still = String(middle()) === String(before);
  return still && element.contains(document.elementFromPoint(...before)) ? before : null;
}"""


class Player:
    """It takes a page of either browser."""

    def __init__(self, page, address, name):
        self.page = page
        page.set_viewport_size({"width": 1280, "height": 800})
        page.goto(address)
        self.type("input[name=name]", name)
        self.find("header .me", name)

    def find(self, selector, text=""):
        self.page.bring_to_front()
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (point := self.page.evaluate(LOCATE, [selector, text])):
            shown = "() => document.body.innerText"
            assert time.monotonic() < deadline, (selector, text, self.page.evaluate(shown))
            time.sleep(0.05)
        return point

    def click(self, selector, text=""):
        self.page.mouse.move(*self.find(selector, text))
        self.page.mouse.down()
        self.page.mouse.up()

    def type(self, selector, line):
        self.click(selector)
        self.page.keyboard.type(f"{line}\n")

    def click_move(self, start, end):
        self.find(".status", "Your move")
        self.click(square(start, ".movable"))
        self.click(square(end, ".target"))

    def drag_move(self, start, end):
        self.find(".status", "Your move")
        (x, y), mouse = self.find(square(start, ".movable")), self.page.mouse
        target = self.find(square(end))
        mouse.move(x, y)
        mouse.down()
        mouse.move(x + 10, y + 10)
        mouse.move(*target)
        mouse.up()

    def moves(self):
        labels = "() => [...document.querySelectorAll('.moves button')].map((it) => it.textContent)"
        return self.page.evaluate(labels)


def square(name, mark=""):
    return f'.cell{mark}[aria-label^="{name},"]'


def play_an_evening(white, black):
    for side, player in enumerate((white, black)):
        player.click('.game:has([data-game="chess"])')
        player.click(f'label:has([name="side"][value="{side}"])')
        player.click("dialog button", "Play anyone")
        player.find("body:not(:has(dialog[open]))")
    white.drag_move("f2", "f3")
    black.click_move("e7", "e5")

    white.type(".composer input", "good luck")
    black.find(".said.to-table", "good luck")
    black.page.reload()
    black.find(".moves button", "e5")
    black.find(".said.to-table", "good luck")

    white.click_move("g2", "g4")
    black.drag_move("d8", "h4")
    for player in (white, black):
        player.find(".status", "checkmate")
        assert player.moves() == ["f3", "e5", "g4", "Qh4#"]

    white.click(".panel button", "Rematch")
    black.click(".panel button", "Accept rematch")
    black.click_move("e2", "e4")
    white.find(".status", "Your move")
    assert white.moves() == ["e4"]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """It takes TLS and plain HTTP on one port."""
    folder = tmp_path_factory.mktemp("site")
    hub = ProcessHub(folder, tables=Certbot(folder).table)
    yield hub
    hub.finish()


@pytest.fixture
def firefox(tmp_path):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if program is None and "CI" not in os.environ:
        pytest.skip("firefox-esr is not on PATH")
    assert program is not None, "CI must install firefox-esr"
    firefox = Firefox(program, tmp_path)
    try:
        firefox.connect()
        yield firefox
    finally:
        firefox.close()
    assert firefox.faults == []


@pytest.mark.timeout(300)
def test_in_firefox(site, firefox):
    address = f"http://127.0.0.1:{site.ports['web']}/"
    play_an_evening(*(Player(firefox.new_page(), address, name) for name in ("fox", "vixen")))


def test_in_chromium_behind_tls(site, visit):
    address, sockets = f"https://127.0.0.1:{site.ports['web']}/", []
    tabs = [visit(address="about:blank", ignore_https_errors=True) for _ in range(2)]
    tabs[0].page.on("websocket", lambda socket: sockets.append(socket.url))
    play_an_evening(*map(Player, (tab.page for tab in tabs), [address] * 2, ("alice", "bobby")))
    assert set(sockets) == {address.replace("https", "wss") + "ws"}
