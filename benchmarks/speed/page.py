"""The page's first and second load in Chromium, on a link like a phone's.

Chromium limits the bandwidth. A proxy adds the round trip, since Chromium's own delay spares a
WebSocket's messages. TCP's handshake and slow start cost nothing here.
"""

import shutil
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from itertools import count
from statistics import median

from playwright.sync_api import Browser, BrowserContext, sync_playwright

from benchmarks.speed.servers import gamehub
from benchmarks.speed.work import print_table
from tests.support.faulty_proxy import FaultyProxy

RUNS = 3
TIMEOUT_MS = 120_000
QUIET_MS = 1500


@dataclass(frozen=True)
class Profile:
    name: str
    kbit_down: int
    kbit_up: int
    round_trip_ms: int


PROFILES = (Profile("Slow 4G", 1600, 750, 150), Profile("Slow 3G", 400, 400, 400))

# It acts from inside the page, so that neither typing nor Playwright's polling is timed.
PLAYER = """async (name) => {
  const shown = async (selector) => {
    while (!document.querySelector(selector)) await new Promise(requestAnimationFrame);
    return document.querySelector(selector);
  };
  const seconds = [];
  const box = await shown(".entrance [name=name]");
  seconds.push(performance.now() / 1000);
  box.value = name;
  box.form.requestSubmit();
  const game = await shown(".lobby .game:has([data-game=chess])");
  seconds.push(performance.now() / 1000);
  game.click();
  const buttons = (await shown("dialog")).querySelectorAll("button");
  [...buttons].find((button) => button.textContent.includes("Play a bot")).click();
  await shown(".stage .cell");
  return [...seconds, performance.now() / 1000];
}"""


def _visit(context: BrowserContext, address: str, profile: Profile, name: str) -> list[float]:
    """Seconds to each screen; then the requests and KiB of all that is fetched, also afterwards."""
    sizes: list[int] = []
    with closing(context.new_page()) as page:
        cdp = context.new_cdp_session(page)
        cdp.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
        cdp.send("Network.enable")
        conditions = {
            "offline": False,
            "latency": 0,
            "downloadThroughput": profile.kbit_down * 1000 / 8,
            "uploadThroughput": profile.kbit_up * 1000 / 8,
        }
        cdp.send("Network.emulateNetworkConditions", conditions)
        page.add_init_script(f"window.timings = ({PLAYER})({name!r})")
        page.goto(address, wait_until="commit")
        seconds = page.wait_for_function("window.timings", timeout=TIMEOUT_MS).json_value()
        finished = None
        while finished != len(sizes):
            finished = len(sizes)
            page.wait_for_timeout(QUIET_MS)
        page.evaluate("localStorage.clear()")  # So that the next visit has the entrance too.
    fetched = [size for size in sizes if size]  # What the cache gives has none.
    return [*seconds, len(fetched), sum(fetched) / 1024]


def _rows(
    browser: Browser, address: str, profile: Profile, names: Iterator[str]
) -> Iterator[list[object]]:
    runs: dict[str, list[list[float]]] = {"first": [], "second": []}
    for _ in range(RUNS):
        with closing(browser.new_context()) as context:
            for figures in runs.values():
                figures.append(_visit(context, address, profile, next(names)))
    for visit, figures in runs.items():
        yield [f"{profile.name}, {visit} visit", *map(median, zip(*figures, strict=True))]


def run() -> None:
    chromium = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    if chromium is None:
        raise SystemExit("chromium is not on PATH")
    rows: list[list[object]] = [["", "Entrance, s", "Lobby, s", "Board, s", "Requests", "KiB"]]
    names = (f"player{number}" for number in count())
    with gamehub() as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        for profile in PROFILES:
            with closing(FaultyProxy(server.ports["web"])) as proxy:
                proxy.delay(profile.round_trip_ms / 2 / 1000)
                rows += _rows(browser, proxy.address, profile, names)
    print_table(rows)
