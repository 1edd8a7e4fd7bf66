import pytest

from gamehub.doors.ggz.session.client import MAX_HELD_LINES
from gamehub.lobby import Topic
from tests.support.ggz import Ggz6Client, Ggz10Client, ggz_table
from tests.support.mchess import MchessClient


def chats(client):
    return [(e.get("TYPE"), e.get("FROM"), e.text) for e in client.take() if e.tag == "CHAT"]


def test_the_result_comes_before_the_echo(ada):
    ada.take()
    ada.say("hello")
    assert [e.tag for e in ada.take()] == ["RESULT", "CHAT"]


def test_each_kind_of_chat(hub, ggz, ada, bea):
    far = ggz.enter(hub, "far", room="Chess")
    for client in ada, bea, far:
        client.take()
    ada.chat("normal", "one")
    ada.chat("announce", "two")
    ada.chat("private", "three", to="BEA")
    ada.chat("beep", to="bea")
    public = [("normal", "ada", "one"), ("announce", "ada", "two")]
    assert chats(ada) == public
    assert chats(bea) == [*public, ("private", "ada", "three"), ("beep", "ada", None)]
    assert chats(far) == public[1:]


def test_table_chat_in_each_dialect(hub):
    old, new = Ggz6Client.enter(hub, "old"), Ggz10Client.enter(hub, "new")
    outsider = Ggz10Client.enter(hub, "out", room="Chess")
    ggz_table(old, new)
    old.take(), new.take()
    old.chat("normal", "one")
    new.chat("table", "two")
    new.chat("normal", "three")
    assert chats(new) == [
        ("table", "old", "one"),
        ("table", "new", "two"),
        ("normal", "new", "three"),
    ]
    assert [kind for kind, *_ in chats(old)] == ["normal"] * 3
    assert chats(outsider) == [("normal", "new", "three")]
    assert outsider.ask("<CHAT TYPE='table'>a</CHAT>", "chat") == "no table"
    assert outsider.ask("<CHAT TYPE='private' TO='x'>a</CHAT>", "chat") == "usr lookup"
    assert outsider.ask("<CHAT TYPE='odd'>a</CHAT>", "chat") == "bad options"


@pytest.mark.parametrize("text", ["]]></CHAT><PING/>", "]]]>", "'\"<&amp;>", "café ♞", "%c1%s"])
def test_text_stays_text_between_dialects_and_doors(hub, text):
    people = [
        Ggz6Client.enter(hub, "old"),
        Ggz10Client.enter(hub, "new"),
        MchessClient.enter(hub, "mia"),
    ]
    for speaker in people:
        speaker.say(text)
        for listener in people:
            listener.expect_chat(speaker.name, text)
    people[1].go("Chess")
    people[0].launch("Chess", description=text)
    assert people[1].tables()[1].description == text


def test_latin_1_comes_back_as_utf_8(hub):
    ada = Ggz6Client.enter(hub, "ada")
    ada.link.send(b"<CHAT TYPE='normal'><![CDATA[caf\xe9]]></CHAT>")
    assert ada.link.receive().endswith(b"<![CDATA[caf\xc3\xa9]]></CHAT>\n")


def test_characters_that_xml_forbids_never_reach_it(hub, ada):
    MchessClient.enter(hub, "mia").say("a\x01\x1b\ufffeb")
    ada.expect_chat("mia", "a   b")


@pytest.mark.parametrize("name", ["hub", "[Server]"])
def test_a_message_to_the_hub_is_a_command(ggz, ada, name):
    assert ada.ask(f"<CHAT TYPE='private' TO='{name}'>register ada pw</CHAT>", "chat") == ggz.OK
    ada.expect_info("registered")
    assert ada.raw.rindex(b"ACTION='chat'") < ada.raw.index(b"is registered")


def test_no_chat_reaches_a_client_before_it_enters_a_room(hub, ggz, bea):
    ada = ggz(hub)
    ada.log_in("ada")
    ada.list("room")
    bea.shout("missed")
    bea.chat("private", "refused", to="ada")
    hub.lobby.moderation.announce("missed")
    for number in range(MAX_HELD_LINES + 5):
        hub.lobby.players.get("ada").inform(Topic.ANSWER, str(number))
    assert chats(ada) == []
    ada.go("Chess")
    assert ada.infos == [str(number + 5) for number in range(MAX_HELD_LINES)]
    assert ada.heard == [("bea", "missed"), ("hub", "missed")]


def test_nothing_is_sent_for_a_game_program_that_has_gone(hub):
    ada, bea = Ggz10Client.enter(hub, "ada"), Ggz10Client.enter(hub, "bea")
    ggz_table(ada, bea)
    ada.channel.close()
    ada.take()
    bea.say("unheard")
    ada.send("<INFO/><RANKINGS/>")
    assert ada.take() == []
    ada.leave(force=True)
    ada.take()
    bea.say("unheard")
    ada.send("<INFO/><RANKINGS/>")
    assert ada.take() == []
