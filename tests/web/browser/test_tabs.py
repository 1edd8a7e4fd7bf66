"""One browser is one player: across its tabs, reloads and drops, and until it logs out."""

import json
import re

from playwright.sync_api import expect

from tests.support.browser import register
from tests.support.web import WebClient

PROOFS = "gamehub.proofs"
NOTE_SOCKETS = """
window.sockets = [];
WebSocket = class extends WebSocket { constructor(url) { super(url); sockets.push(this); } };
"""


def begin(tab, rival):
    """A private game of Reversi, with the tab to move."""
    tab.start("Reversi", "Invite a friend")
    rival.join(tab.token())
    tab.await_turn()


def proofs(tab, kind):
    return json.loads(tab.page.evaluate(f"{kind}Storage['{PROOFS}']"))


def test_a_second_tab_keeps_its_page_and_either_tab_can_move(site, visit):
    first, rival = visit("gus"), WebClient.enter(site, "gil")
    first.expect_player("gus")
    early = first.another("#/top")
    early.expect_player("gus")
    begin(first, rival)
    late = first.another("#/top")
    for tab in (early, late):
        expect(tab.button("Back to the game")).to_be_visible()
        expect(tab.page.get_by_role("heading", name="Leaderboards")).to_be_visible()
    late.click("Back to the game")
    late.move("d3")
    rival.move("c3")
    first.move("c4")
    expect(late.moves).to_have_text(["d3", "c3", "c4"])


def test_a_guest_who_closes_the_tab_is_shown_as_away_and_gets_the_seat_back(site, visit):
    tab, rival = visit("hana"), visit("hugo")
    tab.start("Reversi", "Invite a friend")
    rival.say(f"/join {tab.token()}")
    tab.await_turn()
    tab.page.close()
    expect(rival.page.locator(".plate.away")).to_contain_text("hana")
    tab.another().move("d3")
    expect(rival.moves).to_have_count(1)
    expect(rival.page.locator(".plate.away")).to_have_count(0)


def test_every_change_of_player_carries_to_the_other_tabs(site, visit):
    register(site, "ines")
    first = visit()
    second = first.another()
    first.enter("ivo")
    second.expect_player("ivo")
    second.say("/name ivan")
    first.expect_player("ivan")
    first.click("Account:")
    first.page.get_by_label("Password").fill("secret")
    first.click("Register")
    expect(first.log.locator("[data-topic=registered]")).to_be_visible()
    third = first.another()
    third.expect_player("ivan")
    third.say("/login ines secret")
    for tab in (first, second):
        tab.expect_player("ines")

    first.say("/password secret other")
    expect(first.log.locator("[data-topic=password_changed]")).to_be_visible()
    first.start("Reversi", "Invite a friend")
    for tab in (second, third):
        expect(tab.status).to_be_visible()
    third.log_out()
    for tab in (first, second, third):
        expect(tab.entrance).to_have_value("")


def test_an_account_outlasts_the_browser_only_if_asked_to(site, visit):
    register(site, "jo")
    tab = visit()
    tab.enter("jo", "Log in", "wrong")
    expect(tab.page.locator(".entrance .problem")).not_to_be_empty()
    tab.enter("jo", "Log in", "secret")
    tab.expect_player("jo")
    kept = proofs(tab, "session")
    assert kept["session"] not in tab.storage("local")

    # The next run, in which the browser restores the tab as it was an hour ago.
    restored = visit(storage_state=tab.page.context.storage_state())
    expect(restored.entrance).to_be_visible()
    restored.page.goto(tab.page.url + "icon.svg")
    record = json.dumps(kept | {"saved": kept["saved"] - 3_600_000})
    restored.page.evaluate(f"record => sessionStorage['{PROOFS}'] = record", record)
    restored.page.goto(tab.page.url)
    restored.choose("Log in")
    restored.page.get_by_label("Stay logged in").check()
    restored.enter("jo", "Log in", "secret")
    restored.expect_player("jo")
    visit(storage_state=restored.page.context.storage_state()).expect_player("jo")


def test_what_the_released_page_stored_still_logs_in(site, visit):
    kim, guest = register(site, "kim"), WebClient.enter(site, "kit")
    guest.open("reversi", ["me", "easy"])
    guest.message("token")
    guest.link.close()
    first = visit()
    home = first.page.url
    second = first.another("icon.svg")
    first.page.goto(home + "icon.svg")
    for tab, kind, record in [
        (first, "local", {"name": "kim", "session": kim.session}),
        (second, "session", {"name": "kit", "visit": "x", "session": None, "token": guest.token}),
    ]:
        tab.page.evaluate(f"record => {kind}Storage['{PROOFS}'] = record", json.dumps(record))
        tab.page.goto(home)
        tab.expect_player(record["name"])
    second.move("d3")
    first.another().expect_player("kim")


def test_one_s_own_invitation_can_be_taken_as_somebody_else(visit):
    host = visit("lea")
    host.start("Reversi", "Invite a friend")
    other = host.another(host.invitation())
    other.click("Join as somebody else")
    other.enter("leo")
    host.move("d3")
    other.page.reload()
    other.move("c3")
    other.expect_player("leo")
    host.another().expect_player("lea")
    other.log_out()
    other.click("Log out")
    other.expect_player("lea")
    expect(host.status).to_contain_text("lea wins")


def test_a_reload_or_a_drop_keeps_the_room_the_invitations_and_the_chat(site, visit):
    tab, friend = visit("mo"), WebClient.enter(site, "meg")
    home, said = tab.page.url, tab.log.locator(".said bdi")
    room = tab.page.get_by_role("group", name="Rooms").locator("[aria-current]")
    tab.page.get_by_role("group", name="Rooms").get_by_text("ConnectX").click()
    friend.open("reversi")
    friend.command("/invite mo")
    friend.shout("one")
    expect(said).to_have_text(["one"])
    tab.say("/msg meg hello")
    expect(tab.log.locator("[data-topic=whispered]")).to_have_count(1)

    tab.page.goto(home + "icon.svg")
    friend.ask("say", text="/msg mo two")
    tab.page.add_init_script(NOTE_SOCKETS)
    tab.page.goto(home)
    expect(said).to_have_text(["one", "two"])
    expect(tab.log.locator("[data-topic=whispered]")).to_have_count(1)

    tab.page.evaluate("sockets.at(-1).close()")
    friend.ask("say", text="three", scope="shout")
    expect(said).to_have_text(["one", "two", "three"])
    expect(room).to_contain_text("ConnectX")
    expect(tab.page.get_by_role("button", name="Accept")).to_have_count(1)

    tab.await_code()
    site.kill()
    site.start()
    friend = WebClient.enter(site, "meg")
    friend.ask("enter", room=[each["name"] for each in friend.hub["rooms"]].index("ConnectX"))
    expect(tab.page.locator(".banner")).to_be_hidden()
    expect(tab.page.get_by_role("button", name="Accept")).to_have_count(0)
    expect(room).to_contain_text("ConnectX")
    tab.page.goto(home + "icon.svg")
    friend.ask("say", text="four")
    tab.page.goto(home)
    expect(said).to_have_text(["one", "two", "three", "four"])


def test_a_game_that_ended_meanwhile_is_shown_with_its_replay(site, visit):
    tab, rival = visit("nia"), WebClient.enter(site, "ned")
    begin(tab, rival)
    tab.move("d3")
    rival.move("c3")
    tab.page.close()
    rival.until(lambda: rival.table["table"]["seats"][0].get("away"))
    rival.command("/resign")
    rival.await_result()
    tab = tab.another()
    tab.page.locator(".notice", has_text="nia v ned").get_by_role("link", name="Replay").click()
    expect(tab.page).to_have_url(re.compile("#/game/"))
    expect(tab.moves).to_have_text(["d3", "c3"])


def test_logging_out_asks_first_revokes_and_leaves_nothing(site, visit):
    tab, rival = visit(), WebClient.enter(site, "otto")
    tab.enter("olga", "Register", "secret")
    begin(tab, rival)
    token = proofs(tab, "session")["session"]
    earlier = tab.another()
    earlier.expect_player("olga")
    rival.command("/msg olga confidential")
    for each in (tab, earlier):
        expect(each.log).to_contain_text("confidential")
        each.box.press_sequentially("mistyped")
    earlier.page.goto(earlier.page.url.replace("#/", "icon.svg"))

    tab.log_out()
    tab.click("Cancel")
    tab.move("d3")
    rival.move("c3")
    tab.log_out()
    tab.click("Log out")
    assert rival.await_result()["winners"] == [1]
    copy = WebClient(site.connect("web"))
    assert copy.refused("hello", name="olga", session=token) == "not_logged_in"
    earlier.page.evaluate("history.back()")
    for each in (tab, earlier):
        expect(each.entrance).to_have_value("")
        assert each.page.evaluate("Object.keys(localStorage)") == ["gamehub.devices"]
        assert "olga" not in each.storage("local")
        assert each.storage("session") == ""
        assert not re.search("olga|otto|confidential", each.page.content())
    tab.enter("next")
    for each in (tab, earlier):
        each.box.press("Control+z")
        expect(each.box).to_have_value("")
        expect(each.log).not_to_contain_text("confidential")


def test_back_does_not_bring_back_a_guest_who_has_logged_out(visit):
    earlier = visit("pam")
    earlier.expect_player("pam")
    tab = earlier.another()
    earlier.page.evaluate("window.cached = true")
    earlier.page.goto(earlier.page.url + "icon.svg")
    tab.log_out()
    expect(tab.entrance).to_be_visible()
    earlier.page.evaluate("history.back()")
    expect(earlier.entrance).to_have_value("")
    assert earlier.page.evaluate("window.cached"), "it did not come from the back/forward cache"


def test_a_private_line_is_held_back_from_whoever_takes_the_name(site, visit):
    tab, friend = visit("quin"), WebClient.enter(site, "quill")
    friend.command("/msg quin hello")
    tab.log.get_by_role("button", name="quill").click()
    tab.page.reload()
    expect(tab.page.get_by_label("Send to")).to_have_value("private")
    friend.ask("say", text="/name quilt")
    stranger = WebClient.enter(site, "quill")
    tab.say("for quill alone")
    expect(tab.page.locator(".chat").get_by_role("alert")).to_be_visible()
    expect(tab.box).to_have_value("for quill alone")
    stranger.ask("say", text="/name")
    assert stranger.heard == []


def test_an_action_goes_to_the_chosen_audience_and_is_shown_as_one(site, visit):
    tab, friend = visit("wendy"), WebClient.enter(site, "waver")
    friend.command("/msg wendy /me <b>waves</b>")
    expect(tab.log.locator(".to-private")).to_have_text("private * waver <b>waves</b>")
    tab.log.get_by_role("button", name="waver").click()
    tab.say("/me nods")
    said = friend.expect(lambda message: message["type"] == "chat")
    assert (said["scope"], said["text"], said["action"]) == ("private", "nods", True)


def test_a_new_password_does_not_end_staying_logged_in(site, visit):
    register(site, "zoe")
    tab = visit()
    tab.choose("Log in")
    tab.page.get_by_label("Stay logged in").check()
    tab.enter("zoe", "Log in", "secret")
    tab.expect_player("zoe")
    tab.say("/password secret other")
    expect(tab.log.locator("[data-topic=password_changed]")).to_be_visible()
    assert proofs(tab, "local").get("session")
    visit(storage_state=tab.page.context.storage_state()).expect_player("zoe")
