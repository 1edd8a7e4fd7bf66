"""An organiser's result for their own board, with no typed command."""

from playwright.sync_api import expect

from tests.support.browser import PHONE, register


def test_an_organiser_s_own_result_waits_for_their_opponent(visit, site):
    client = register(site, "host")
    clock = {"seconds": 600, "increment": 0}
    client.ask("organise", system="swiss", game="chess", clock=clock, title="Club night")
    number = client.message("organised")["number"]
    address = f"http://127.0.0.1:{site.ports['web']}/#/tournament/{number}"
    host, gil = visit(address=address), visit("gil", address, **PHONE)
    host.enter("host", "Log in", "secret")
    for player in (host, gil):
        player.click("Join")
        expect(player.button("Leave")).to_be_visible()
    host.click("Start now")

    def propose(choice):
        host.click("Result of board 1.1")
        expect(host.page.get_by_role("dialog")).to_contain_text("counts if gil agrees")
        host.page.get_by_role("radio", name=choice).check()
        host.click("Send result")
        expect(host.page.locator(".proposal")).to_contain_text("Waiting for gil")

    host.page.locator(".tournament-line a").click()
    host.follow("Pairings")
    propose("Drawn")
    expect(gil.page.locator(".panel .proposal")).to_contain_text("a draw")
    expect(gil.button("Agree")).to_be_in_viewport(ratio=1)
    gil.click("Decline")
    expect(host.page.locator(".proposal")).to_have_count(0)

    host.click("Result of board 1.1", "Play on a real board")
    expect(host.page.locator(".pairings .own .tag")).to_have_text("real board")
    propose("host won")
    gil.follow("Leaderboards")
    gil.page.reload()
    expect(gil.page.locator(".proposal")).to_contain_text("Club night: host won")
    gil.expect_accessible()
    gil.click("Agree")
    expect(host.page.locator(".place-1 .name")).to_have_text("host")
    for player in (host, gil):
        expect(player.page.locator(".proposal")).to_have_count(0)
