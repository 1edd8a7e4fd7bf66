import pytest

from gamehub.lobby import Cause, Topic
from gamehub.lobby.moderation import reports
from tests.support.lobby import OLD_CLIENT, guest, log_in, refusal, start

HOME, AWAY = "192.0.2.7", "198.51.100.9"


def waiting(hub):
    return hub.lobby.reports.waiting(None)


def texts(report):
    return [line.text for line in report.lines]


def test_a_report_keeps_what_the_reporter_could_hear_and_no_more(hub, mod, ada, cy, dee):
    cy.say("in the room")
    cy.say("/msg dee to another")
    ada.say("/msg dee from another")
    cy.say("/msg ada in private")
    ada.say("/msg cy stop")
    start(cy, dee, "private")
    cy.say("at another table")
    ada.say("/report CY rude")
    assert Topic.REPORT in mod.topics()
    assert Topic.REPORT not in dee.topics()
    hub.restart()
    [report] = waiting(hub)
    assert (report.reporter, report.name, report.reason) == ("ada", "cy", "rude")
    assert texts(report) == ["in the room", "in private", "stop"]
    mod = mod.again()
    assert Topic.REPORT in mod.topics()
    assert mod.answer(f"/reports {report.id}")[1:] == list(map(str, report.lines))


def test_a_report_can_wait_until_both_have_left_the_table(hub, cy, dee):
    start(cy, dee)
    cy.say("you stink")
    cy.log_out()
    dee.say("/leave")
    dee.say("/report cy")
    assert (dee.at, texts(waiting(hub)[0])) == (None, ["you stink"])


def test_other_chat_does_not_crowd_out_the_reported_lines(hub, ada, cy, dee):
    for speaker in (cy, dee):
        for number in range(25):
            speaker.say(f"line {number}")
    ada.say("/report cy")
    speakers = [line.speaker for line in waiting(hub)[0].lines]
    assert speakers == ["cy"] * reports.MAX_OWN_LINES + ["dee"] * reports.MAX_CONTEXT_LINES


def test_a_repeat_is_kept_once_and_a_flood_is_refused(hub, ada, cy):
    for number in range(reports.REPORTS_PER_PLAYER.burst):
        ada.say(f"/report cy {number}")
        ada.say(f"/report cy {number}")
    assert ada.refused("/report cy more") is Cause.TOO_FAST
    assert len(waiting(hub)) == reports.REPORTS_PER_PLAYER.burst


def test_a_flood_displaces_only_its_own_reports(hub, ada, cy, monkeypatch):
    monkeypatch.setattr(reports, "MAX_REPORTS", 3)
    ada.say("/report cy")
    flooder = guest(hub, "zed", host="192.0.2.7")
    for number in range(4):
        flooder.say(f"/report ada {number}")
    assert [each.reason for each in hub.store.reports()] == ["", "2", "3"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("/report nobody", Cause.NO_PLAYER),
        ("/report mod", Cause.BAD_REQUEST),
        ("/reports 9", Cause.BAD_REQUEST),
        ("/close-report x", Cause.BAD_REQUEST),
    ],
)
def test_refusals(mod, line, cause):
    assert mod.refused(line) is cause


def test_a_moderator_neither_sees_nor_closes_a_report_about_themselves(hub, mod, ada):
    ada.say("/report mod unfair")
    [report] = waiting(hub)
    assert Topic.REPORT not in mod.topics() + log_in(hub, "mod").topics()
    assert mod.refused(f"/reports {report.id}") is Cause.BAD_REQUEST
    assert mod.refused(f"/close-report {report.id}") is Cause.BAD_REQUEST


def test_a_report_is_deleted_when_it_is_closed_or_old(hub, mod, ada, cy):
    ada.say("/report cy one")
    ada.say("/report cy two")
    mod.say(f"/close-report {waiting(hub)[0].id}")
    assert [each.reason for each in hub.store.reports()] == ["one"]
    hub.restart(downtime=reports.REPORT_SECONDS)
    assert hub.store.reports() == waiting(hub) == []


def reported(hub, reporter, **traits):
    zed = guest(hub, "zed", host=HOME, **traits)
    reporter.say("/report zed")
    return zed, f"#{waiting(hub)[0].id}"


@pytest.mark.parametrize(("verb", "cause"), [("ban", Cause.BANNED), ("kick", Cause.KICKED)])
def test_acting_on_a_report_spares_the_next_holder_of_the_name(hub, mod, ada, verb, cause):
    zed, report = reported(hub, ada)
    zed.say("/name saint")
    innocent = guest(hub, "zed", host=AWAY)
    assert "saint" in mod.answer(f"/whois {report}")[0]
    mod.say(f"/{verb} {report}")
    assert (zed.dismissed, innocent.dismissed) == (cause, None)
    assert innocent.again(host=AWAY).player is innocent.player


def test_a_report_is_acted_on_after_a_restart_and_lifted_after_it_is_closed(hub, mod, ada):
    zed, report = reported(hub, ada)
    hub.restart()
    mod = mod.again()
    mod.say(f"/ban {report} 1d")
    assert refusal(guest, hub, "fresh", zed.player.secret, host=AWAY) is Cause.BANNED
    assert refusal(guest, hub, "fresh", host=HOME) is Cause.BANNED
    mod.say(f"/close-report {report[1:]}")
    assert mod.refused(f"/mute {report}") is Cause.BAD_REQUEST
    mod.say(f"/unban {report}")
    assert zed.again(host=HOME).player.admitted


def test_a_report_leads_to_the_account_that_the_guest_has_made(hub, mod, ada):
    zed, report = reported(hub, ada)
    zed.say("/register saint pw")
    hub.restart()
    mod = mod.again()
    hub.lobby.accounts.set_moderator("saint", True)
    assert mod.refused(f"/ban {report}") is Cause.NOT_ALLOWED
    hub.lobby.accounts.set_moderator("saint", False)
    mod.say(f"/ban {report}")
    assert refusal(log_in, hub, "saint") is Cause.BANNED


@pytest.mark.parametrize(("host", "dismissed"), [(HOME, Cause.BANNED), (AWAY, None)])
def test_a_client_with_no_secret_is_known_by_name_and_address(hub, mod, ada, host, dismissed):
    zed, report = reported(hub, ada, capabilities=OLD_CLIENT)
    zed.quit()
    again = guest(hub, "zed", host=host, capabilities=OLD_CLIENT)
    mod.say(f"/ban {report}")
    assert again.dismissed is dismissed
