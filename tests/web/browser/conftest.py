import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.browser import Tab
from tests.support.faulty_proxy import FaultyProxy
from tests.support.process import PATIENCE_SECONDS, ProcessHub

OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]
# No page lives long enough to repay an optimising compiler.
LESS_CPU = [
    "--js-flags=--max-opt=1",
    "--disable-audio-output",
    "--enable-features=NetworkServiceInProcess2",
]


@pytest.fixture(scope="package")
def browser():
    """Not for the whole session, since Playwright keeps asyncio's loop from other tests."""
    # The whole browser builds a window, with a process for its toolbar, for each context.
    chromium = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    if chromium is None and "CI" not in os.environ:
        pytest.skip("chromium is not on PATH")
    assert chromium is not None, "CI must install chromium"
    expect.set_options(timeout=PATIENCE_SECONDS * 1000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=chromium,
            args=[*OFFLINE, *LESS_CPU, "--enable-bfcache"],
            ignore_default_args=["--disable-back-forward-cache"],
        )


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    """One hub for a module, with games from a plug-in. Each test has names of its own."""
    folder = tmp_path_factory.mktemp("site")
    plugins = folder / "path" / "twisted" / "plugins"
    plugins.mkdir(parents=True)
    shutil.copy(Path(__file__).with_name("plugin_game.py"), plugins)
    hub = ProcessHub(folder, env=os.environ | {"PYTHONPATH": str(folder / "path")})
    yield hub
    hub.finish()


@pytest.fixture
def proxy(site):
    """A link to the hub that can be made to fail: `visit("ada", proxy.address)`."""
    proxy = FaultyProxy(site.ports["web"])
    yield proxy
    proxy.close()


@pytest.fixture
def visit(browser, site):
    """Opens a browser of its own each time. A script error or a breach of the policy fails."""
    contexts, faults = [], []

    def open_tab(name=None, address=None, **options):
        contexts.append(browser.new_context(**{"reduced_motion": "reduce"} | options))
        tab = Tab(contexts[-1].new_page(), faults)
        tab.page.goto(address or f"http://127.0.0.1:{site.ports['web']}/")
        if name is not None:
            tab.enter(name)
            # The page says hello only once it has the lobby's code.
            tab.page.locator(".page > aside:not([hidden])").wait_for(state="attached")
        return tab

    yield open_tab
    for context in contexts:
        context.close()
    assert faults == []
