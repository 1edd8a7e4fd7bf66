"""Chat follows the player: not their name, and not their connection."""

import pytest

from gamehub.lobby import Cause, Invited, Topic
from gamehub.lobby.rooms.private import MAX_LETTERS, MAX_LETTERS_FROM_ONE
from tests.support.lobby import OLD_CLIENT, TERMINAL, guest, log_in, register, start


def test_a_private_message_reaches_every_session(ada, cy):
    sessions = [ada, ada.again(), ada.again(capabilities=TERMINAL)]
    cy.say("/msg ada psst")
    assert [session.heard for session in sessions] == [[("cy", "psst")]] * 3


@pytest.mark.parametrize("escape", ["/name other", "/register other pw"])
def test_an_ignore_follows_a_change_of_name(hub, cy, dee, escape):
    cy.say("/ignore dee")
    dee.say(escape)
    dee.say("boo there")
    dee.say("/msg cy boo")
    guest(hub, "dee").say("hello there")
    assert cy.heard == [("dee", "hello there")]
    cy.say("/ignore other")
    dee.say("boo again")
    assert cy.heard[-1] == ("other", "boo again")


def test_an_ignored_account_is_not_heard_as_a_guest(ada, cy):
    cy.say("/ignore ada")
    ada.say("/name other")
    ada.say("boo there")
    assert cy.heard == []


def test_an_ignore_outlasts_a_reload_of_either(cy, dee):
    cy.say("/ignore dee")
    cy.drop()
    dee.say("while you are away")
    dee.drop()
    cy = cy.reload()
    dee.again().say("and now")
    assert cy.heard == []


@pytest.mark.parametrize("registers_first", [True, False])
def test_an_accounts_ignores_outlast_a_restart(hub, bea, cy, registers_first):
    lines = ["/ignore bea", "/register cy pw"]
    for line in lines[::-1] if registers_first else lines:
        cy.say(line)
    hub.restart()
    bea = bea.again()
    bea.say("/msg cy a letter")
    cy = log_in(hub, "cy")
    bea.say("boo there")
    assert (cy.heard, cy.answer("/ignore")) == ([], ["bea"])


def test_a_conversation_follows_a_change_of_name(cy, dee):
    cy.say("/msg dee one")
    dee.say("/name deirdre")
    cy.say("/msg dee two")
    assert dee.heard == [("cy", "one"), ("cy", "two")]


@pytest.mark.parametrize("frees_name", [lambda m: m.say("/name other"), lambda m: m.quit()])
def test_whoever_takes_a_freed_name_does_not_get_the_conversation(hub, cy, dee, frees_name):
    dee.say("/msg cy hello")
    frees_name(dee)
    stranger = guest(hub, "dee")
    assert {cy.refused(f"/msg dee {text}") for text in ("one", "two")} == {Cause.SOMEONE_ELSE}
    assert stranger.heard == []
    cy.say("/msg dee two")
    assert stranger.heard == [("cy", "two")]


def test_a_stranger_who_writes_under_a_known_name_is_pointed_out(hub, cy, dee):
    cy.say("/msg dee hello")
    dee.quit()
    guest(hub, "dee").say("/msg cy it is me")
    assert Topic.SOMEONE_ELSE in cy.topics()


def test_what_was_said_during_a_drop_is_heard_once_and_in_order(hub, ada, cy, dee):
    start(cy, dee)
    dee.say("before the drop")
    cy.drop()
    dee.say("at the table")
    ada.say("in the room")
    ada.say("/msg cy in private")
    ada.say("/shout to all")
    said = ["at the table", "in the room", "in private", "to all"]
    assert [text for _, text in cy.again().heard] == said


def test_a_client_whose_link_stalled_says_what_it_had(cy, dee):
    dee.say("it arrived")
    had = cy.last_serial
    dee.say("it was lost")
    assert cy.reload(heard=had).heard == [("dee", "it was lost")]


def test_a_reload_is_shown_nothing_from_before_the_session_came(hub, cy, dee):
    dee.say("early in the room")
    eve = guest(hub, "eve")
    start(cy, dee)
    dee.say("early at the table")
    eve.say("/watch 1")
    dee.say("now at the table")
    eve.drop()
    assert eve.reload(heard=0).heard == [("dee", "now at the table")]


def test_a_message_to_an_offline_account_is_delivered_once_at_its_next_login(hub, ada, cy):
    ada.quit()
    cy.say("/msg ADA your move")
    assert Topic.KEPT in cy.topics()
    hub.restart()
    assert [log_in(hub, "ada").heard for _ in range(2)] == [[("cy", "your move")], []]


def test_a_message_to_an_account_that_has_just_dropped_comes_once(ada, cy):
    ada.drop()
    cy.say("/msg ada hello")
    assert ada.reload(heard=0).heard == [("cy", "hello")]


def test_a_mailbox_has_a_limit_that_one_sender_cannot_reach(make_hub):
    hub = make_hub(limits={"exempt": ["127.0.0.1"]})
    register(hub, "ada").quit()
    for number in range(MAX_LETTERS // MAX_LETTERS_FROM_ONE):
        sender = register(hub, f"sender{number}")
        for _ in range(MAX_LETTERS_FROM_ONE):
            sender.say("/msg ada hello")
        assert sender.refused("/msg ada hello") is Cause.MAILBOX_FULL
    assert guest(hub, "late").refused("/msg ada hello") is Cause.MAILBOX_FULL
    assert len(log_in(hub, "ada").heard) == MAX_LETTERS


def test_nothing_is_kept_for_a_name_that_is_nobodys_or_only_looks_like_one(ada, cy):
    ada.quit()
    assert {cy.refused(f"/msg {name} hello") for name in ("nobody", "a_da")} == {Cause.NO_PLAYER}


def test_an_ignored_guest_stays_ignored_as_an_account(hub, ada, cy):
    ada.say("/ignore cy")
    cy.say("/register cy pw")
    cy.quit()
    log_in(hub, "cy").say("/msg ada boo")
    assert not ada.heard


def test_an_ignore_holds_while_its_maker_is_offline(hub, ada, bea):
    ada.say("/ignore bea")
    ada.quit()
    bea.say("/new chess 3d")
    bea.say("/invite ada")
    bea.say("/name zed")
    bea.say("/msg ada boo")
    ada = log_in(hub, "ada")
    assert not ada.heard
    assert not ada.take(Invited)


def test_guests_cannot_fill_a_mailbox(hub, ada, bea):
    ada.quit()
    for number in range(40):
        guest(hub, f"pest{number}x").say("/msg ada boo")
    assert guest(hub, "pest").refused("/msg ada boo") is Cause.MAILBOX_FULL
    bea.say("/msg ada hello")
    assert log_in(hub, "ada").heard[-1] == ("bea", "hello")


def test_logging_in_does_not_repeat_what_was_heard_as_a_guest(hub, bea):
    register(hub, "ada", capabilities=OLD_CLIENT).drop()
    bea.say("missed")
    back = guest(hub, "back", capabilities=OLD_CLIENT)
    bea.say("heard")
    back.say("/login ada pw")
    assert back.heard == [("bea", "heard"), ("bea", "missed")]
