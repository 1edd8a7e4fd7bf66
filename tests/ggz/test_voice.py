"""The hub's own lines, for clients that keep the slash and raise a window for private chat."""

import re

import pytest

from gamehub.lobby import Topic
from tests.support.ggz import Ggz10Client, ggz_table
from tests.support.relay import NamedClient

BARE_COMMAND = re.compile(r"(?<!\S)/(?!msg )[a-z]")


def from_hub(client):
    return [e for e in client.take() if e.tag == "CHAT" and e.get("FROM") == "[Server]"]


def test_no_line_of_the_hubs_names_a_command_that_the_client_keeps(hub, ada):
    motd = ada.element("MOTD").text
    for line in "help", "nonsense", "ignore a b", "history":
        ada.command(line)
    NamedClient.enter(hub, "rex").command("/challenge ada chess")
    hub.lobby.moderation.announce("See /rules chess.")
    lines = [motd, *(e.text for e in from_hub(ada))]
    assert [line for line in lines if BARE_COMMAND.search(line)] == []
    assert motd.count("/msg hub help") == 1
    assert "See /msg hub rules chess." in lines


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("/help, or (/who).", "/msg hub help, or (/msg hub who)."),
        ("Return with /go 5.", "Return with your client's Join at table 5."),
        ("/join a1b2", "/msg hub join a1b2"),
        ("/msg bea hi, josef/name, example.org/help, /help/more, /helper", None),
    ],
)
def test_only_commands_are_reworded(hub, ada, text, shown):
    hub.lobby.players.get("ada").inform(Topic.ANSWER, text)
    assert from_hub(ada)[-1].text == (shown or text)


def test_a_players_words_are_not_reworded(hub, ggz, ada, bea):
    bea.say("try /help")
    ada.expect_chat("bea", "try /help")
    ggz.enter(hub, "cyd").expect_info("try /help")


def test_only_answers_are_private(hub):
    ada, bea = Ggz10Client.enter(hub, "ada"), Ggz10Client.enter(hub, "bea")
    ggz_table(ada, bea)
    bea.game.offer_draw()
    assert {e.get("TYPE") for e in from_hub(ada)} == {"normal"}
    for line in "who", "nonsense":
        ada.command(line)
        assert {e.get("TYPE") for e in from_hub(ada)} == {"private"}


def test_news_that_is_not_private_chat_still_reaches_nobody_else(hub):
    ada, bea, cyd = (Ggz10Client.enter(hub, name, room="Chess") for name in ("ada", "bea", "cyd"))
    ggz_table(ada, bea)
    token = ada.expect_info("/msg hub resume").split()[-1]
    bea.pump(), cyd.pump()
    assert token.encode() not in bea.raw + cyd.raw
