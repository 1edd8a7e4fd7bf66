"""Passwords in the page. The hub takes the browser for a proxy, so a test can set its address."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.browser import register
from tests.support.ggz import Ggz10Client
from tests.support.process import ProcessHub
from tests.support.web import WebClient

PUBLIC = {"X-Forwarded-For": "203.0.113.9", "X-Forwarded-Proto": "http"}


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    tables = '[access]\ntrusted_proxies = ["127.0.0.1"]'
    hub = ProcessHub(tmp_path_factory.mktemp("site"), tables=tables)
    yield hub
    hub.finish()


def sent_by(tab):
    frames = []
    tab.page.on("websocket", lambda socket: socket.on("framesent", lambda f: frames.append(f)))
    return frames


def test_a_plain_public_page_sends_no_password_and_no_stored_token(site, visit):
    token = register(site, "ada").session
    tab = visit(extra_http_headers=PUBLIC)
    page, sent = tab.page, sent_by(tab)
    as_released = json.dumps({"name": "ada", "session": token})
    page.evaluate("(proofs) => localStorage.setItem('gamehub.proofs', proofs)", as_released)
    page.reload()
    link = page.get_by_role("link", name="HTTPS")
    expect(link).to_have_attribute("href", "https://127.0.0.1/")
    expect(page.get_by_role("radio")).to_have_count(0)
    assert token not in tab.storage("local") + tab.storage("session")
    tab.entrance.fill("gus")
    tab.entrance.press("Enter")
    for start in ("/login", " /REGISTER", "/msg hub login", "/logn"):
        tab.say(f"{start} ada hunter2")
    expect(link).to_have_count(4)
    tab.say("/shout hello")
    expect(tab.log).to_contain_text("hello")
    tab.click("Account:")
    expect(link).to_have_count(5)
    expect(page.locator("[type=password]")).to_have_count(0)
    assert [json.loads(frame)["type"] for frame in sent] == ["hello", "say"]
    assert token not in "".join(sent)


def test_a_passphrase_and_a_device_that_strangers_cannot_lock_out(site, visit):
    old, new = "crème brûlée", 'say "it\'s" \\ so'
    tab = visit()
    tab.enter("bea", "Register", old)
    tab.click("Account:", "Change password")
    tab.page.get_by_label("Current password").fill(old)
    tab.page.get_by_label("New password").fill(new)
    tab.click("Change password")
    expect(tab.page.get_by_role("dialog")).to_have_count(0)
    tab.log_out()
    stranger = WebClient(site.connect("web"))
    causes = [stranger.refused("hello", name="bea", password="guess") for _ in range(6)]
    assert causes[-1] == "too_fast"
    tab.enter("bea", "Log in", new)
    tab.expect_player("bea")


def test_a_password_for_old_clients(site, visit):
    register(site, "cy")
    tab = visit()
    tab.enter("cy", "Log in", "secret")
    tab.click("Account:", "Old clients", "Generate")
    shown = tab.page.get_by_role("dialog").get_by_role("status")
    expect(shown).not_to_be_empty()
    assert Ggz10Client(site).log_in("cy", shown.inner_text().split()[-1]).get("CODE") == "ok"
