"""The web door's page in a real browser, as a player uses it."""

import re
from importlib.resources import files
from urllib.parse import urljoin

from playwright.sync_api import expect

from tests.support.axe import assert_accessible
from tests.support.process import PATIENCE_SECONDS
from tests.support.web import WebClient

PHONE = {"viewport": {"width": 360, "height": 720}, "has_touch": True, "color_scheme": "dark"}
# For a test's scripts: the page's own instance of a module, whose address has the version in it.
IMPORT_MODULE = "window.importModule = (path) => import(new URL(path, document.scripts[0].src))"
SCREENS = [each.name for each in files("gamehub.doors.web").joinpath("static/js/screens").iterdir()]


def register(site, name):
    """An account, with the password "secret", and a client that is logged in to it."""
    client = WebClient(site.connect("web"))
    client.ask("hello", name=name, password="secret", register=True)
    return client


class Tab:
    def __init__(self, page, faults):
        self.page = page
        self.faults = faults
        self.status = page.get_by_role("status")
        self.log = page.get_by_role("log")
        self.moves = page.locator(".moves button")
        self.box = page.get_by_role("textbox", name="Message")
        self.entrance = page.get_by_label("Your name")
        page.set_default_timeout(PATIENCE_SECONDS * 1000)
        page.add_init_script(IMPORT_MODULE)
        page.on("pageerror", lambda error: self.faults.append(error.stack))
        page.on("console", self._on_console)

    def another(self, address=None):
        """A new tab of the same browser. The address may be a fragment."""
        tab = Tab(self.page.context.new_page(), self.faults)
        tab.page.goto(urljoin(self.page.url, address or "#/"))
        return tab

    def expect_player(self, name):
        expect(self.page.locator("header .me")).to_have_accessible_name(f"Account: {name}")

    def await_code(self):
        """Before a test breaks the link, which would also break the loading of later screens."""
        paths = ["signed-in.js", *(f"screens/{name}" for name in SCREENS)]
        self.page.evaluate(
            "async (paths) => { await Promise.all(paths.map(importModule)); }", paths
        )

    def expect_accessible(self):
        assert_accessible(self.page)

    def log_out(self):
        self.click("Account:", "Log out")

    def storage(self, kind):
        """All that is in the "local" or the "session" storage, as text."""
        return self.page.evaluate(f"Object.values({kind}Storage).join()")

    def follow(self, name):
        self.page.get_by_role("link", name=name).last.click()

    def enter(self, name, way="Guest", password=None):
        self.entrance.fill(name)
        self.choose(way)
        if password is not None:
            self.page.get_by_label("Password").fill(password)
        self.entrance.press("Enter")

    def button(self, name):
        return self.page.get_by_role("button", name=re.compile(f"^{re.escape(name)}")).last

    def click(self, *names):
        self.page.bring_to_front()  # A tab behind another is drawn only once a second.
        for name in names:
            self.button(name).click()

    def choose(self, label):
        self.page.get_by_role("radio", name=label, exact=True).check()

    def start(self, game, opponent, *choices):
        self.page.locator(".game").get_by_text(game, exact=True).click()
        self.page.locator('[name="side"][value="0"]').check()  # Unless `choices` has a side.
        for choice in choices:
            self.choose(choice)
        self.click(opponent)

    def invitation(self):
        return self.page.get_by_label("Invitation link").input_value()

    def token(self):
        return self.invitation().rpartition("/")[2]

    def square(self, name):
        return self.page.locator(f'.cell[aria-label^="{name},"]')

    def measure(self, selector, function):
        """Unlike a locator's `evaluate_all`, this leaves no time for a redraw to detach them."""
        script = f"(selector) => ({function})([...document.querySelectorAll(selector)])"
        return self.page.evaluate(script, selector)

    def await_turn(self):
        expect(self.status).to_contain_text("Your move")

    def move(self, move):
        """Click the squares of a move such as "e2e4", and wait until it is made."""
        self.page.bring_to_front()
        self.await_turn()
        made = self.moves.count()
        for square in re.findall(r"[a-z]\d", move):
            self.square(square).click()
        self.moves.nth(made).wait_for()

    def say(self, text, to=None):
        if to is not None:
            self.page.get_by_label("Send to").select_option(label=to)
        self.box.fill(text)
        self.box.press("Enter")

    def _on_console(self, message):
        if message.location["url"].endswith("/favicon.ico"):  # For a file opened by itself.
            return
        # A hub that is restarting refuses connections.
        if message.type == "error" and not re.search("net::ERR_|WebSocket conn", message.text):
            self.faults.append(message.text)
