"""Reporting a player, and a moderator's buttons."""

from playwright.sync_api import expect

from gamehub.service.admin.client import ask
from gamehub.service.admin.messages import SetModerator
from tests.support.browser import PHONE


def test_a_report_leads_to_a_ban_that_is_lifted(site, visit):
    mod, ada, zed = visit(**PHONE), visit("ada"), visit("zed")
    mod.enter("mod", "Register", "secret")
    mod.expect_player("mod")
    ask(site.folder / "data", SetModerator("mod", True))
    mod.follow("Moderation")
    rows = mod.page.locator(".moderation li:not(.empty)")

    zed.say("<b>you stink</b>")
    expect(ada.log).to_contain_text("you stink")
    expect(ada.page.get_by_role("link", name="Moderation")).to_have_count(0)
    ada.click("Report")
    expect(ada.page.get_by_label("Player", exact=True)).to_have_value("zed")
    ada.page.get_by_label("What happened").fill("rude")
    ada.click("Send report")
    expect(rows).to_contain_text(["zed: <b>you stink</b>"])
    assert mod.page.evaluate("document.documentElement.scrollWidth") <= 360

    mod.click("Moderate")
    expect(mod.page.get_by_role("dialog")).to_contain_text("127.0.0.1")
    mod.choose("1 day")
    mod.page.get_by_label("Reason").fill("3 hours of insults")
    mod.click("Ban")
    expect(zed.page.locator("body")).to_contain_text("3 hours of insults")
    expect(mod.log).to_contain_text("zed#1 for 1 day:")
    expect(rows).to_have_count(3)
    mod.click("Close report")
    expect(rows).to_have_count(2)
    mod.click("Lift")
    expect(rows).to_have_count(0)

    mod.follow("Lobby")
    mod.page.locator(".person", has_text="ada").click()
    mod.click("Moderate", "Mute")
    expect(ada.log).to_contain_text("muted")

    mod.start("Chess", "Invite a friend")
    expect(mod.page.get_by_role("link", name="Your table")).to_be_visible()
    assert mod.page.evaluate("document.documentElement.scrollWidth") <= 360

    ada.page.goto(f"http://127.0.0.1:{site.ports['web']}/#/moderation")
    expect(ada.page.locator(".moderation")).to_contain_text("Only a moderator")
