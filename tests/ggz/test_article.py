"""The conversation in Josef Spillner's "GGZ Instant Gaming" (2002), in its order."""

import pytest

from gamehub import __version__
from tests.support.ggz import Ggz6Client

LAUNCH = (
    "<LAUNCH>\n<TABLE GAME='0' SEATS='2'>\n<DESC></DESC>\n"
    "<SEAT NUM='0' TYPE='open'/>\n<SEAT NUM='1' TYPE='open'/>\n</TABLE>\n</LAUNCH>\n"
)
GREETING = f"""<SESSION>
<SERVER ID='gamehub-{__version__}' NAME='Club' VERSION='6' STATUS='ok'>
<OPTIONS CHATLEN='512'/>
</SERVER>
"""
CONVERSATION = [
    (
        "<?xml version='1.0' encoding='ISO-8859-1'?>\n<SESSION>\n"
        "<LOGIN TYPE='guest'>\n<NAME>josef/zap</NAME>\n</LOGIN>\n",
        """<RESULT ACTION='login' CODE='0'/>
<MOTD PRIORITY='normal'><![CDATA[
No MOTD today!
A command is a private message to the hub. Try: /msg hub help
]]></MOTD>
""",
    ),
    (
        "<LIST TYPE='room' FULL='true'/>\n<LIST TYPE='game' FULL='true'/>\n",
        f"""<RESULT ACTION='list' CODE='0'>
<LIST TYPE='room'>
<ROOM ID='0' NAME='Entry Room' GAME='-1'>
<DESC>Meet</DESC>
</ROOM>
<ROOM ID='1' NAME='Chess' GAME='0'>
<DESC>Play</DESC>
</ROOM>
</LIST>
</RESULT>
<RESULT ACTION='list' CODE='0'>
<LIST TYPE='game'>
<GAME ID='0' NAME='Chess' VERSION='{__version__}'>
<PROTOCOL ENGINE='Chess' VERSION='2'/>
<ALLOW PLAYERS='2' BOTS='1'/>
<ABOUT AUTHOR='gamehub' URL=''/>
<DESC>Checkmate your opponent's king.</DESC>
</GAME>
</LIST>
</RESULT>
""",
    ),
    (
        "<ENTER ROOM='0'/>\n",
        "<RESULT ACTION='enter' CODE='0'/>\n<CHAT TYPE='private' FROM='[Server]'>"
        "<![CDATA[You are the only player currently logged in.]]></CHAT>\n",
    ),
    (
        "<LIST TYPE='player'/>\n<LIST TYPE='table'/>\n",
        """<RESULT ACTION='list' CODE='0'>
<LIST TYPE='player' ROOM='0'>
<PLAYER ID='josef/zap' TYPE='guest' TABLE='-1' LAG='1'/>
</LIST>
</RESULT>
<RESULT ACTION='list' CODE='0'>
<LIST TYPE='table' ROOM='0'>
</LIST>
</RESULT>
""",
    ),
    ("<ENTER ROOM='1'/>\n", "<RESULT ACTION='enter' CODE='0'/>\n"),
    (None, "<PING/>\n"),
    ("<PONG/>\n", ""),
    (
        LAUNCH,
        """<UPDATE TYPE='table' ACTION='add' ROOM='1'>
<TABLE ID='1' GAME='0' STATUS='1' SEATS='2'>
<DESC></DESC>
<SEAT NUM='0' TYPE='open'/>
<SEAT NUM='1' TYPE='open'/>
</TABLE>
</UPDATE>
<RESULT ACTION='launch' CODE='0'/>
<UPDATE TYPE='table' ACTION='join' ROOM='1'>
<TABLE ID='1' SEATS='2'>
<SEAT NUM='0' TYPE='player'>josef/zap</SEAT>
</TABLE>
</UPDATE>
<RESULT ACTION='join' CODE='0'/>
<DATA SIZE='3'><![CDATA[1 0 6 ]]></DATA>\
<DATA SIZE='17'><![CDATA[2 3 0 0 0 10 106 111 115 101 102 47 122 97 112 0 1 ]]></DATA>\
<DATA SIZE='1'><![CDATA[3 ]]></DATA>""",
    ),
]


@pytest.fixture
def hub(make_hub):
    rooms = [
        {"name": "Entry Room", "description": "Meet"},
        {"name": "Chess", "description": "Play", "game": "chess"},
    ]
    return make_hub(name="Club", motd="No MOTD today!", rooms=rooms)


@pytest.mark.parametrize("segment", [1, 2, 7, 1000])
def test_the_conversation_byte_for_byte(hub, segment):
    link = hub.connect("ggz6")
    assert link.receive().decode() == GREETING
    for request, answer in CONVERSATION:
        if request is None:
            hub.advance(5)
        for start in range(0, len(request or ""), segment):
            link.send(request[start : start + segment].encode())
        assert link.receive().decode() == answer
    link.close()
    assert hub.roster() == set()
    assert len(hub.lobby.tables) == 0


def test_the_conversation_in_one_segment(hub):
    steps = [step for step in CONVERSATION if step[0]]
    link = hub.connect("ggz6")
    link.send("".join(request for request, _ in steps).encode())
    assert link.receive().decode() == GREETING + "".join(answer for _, answer in steps)


def test_allowed_counts_are_bit_masks(make_hub):
    ada = Ggz6Client.enter(make_hub(), "ada")
    martian = ada.lists.games[ada.lists.rooms["Martian Chess"].get("GAME")]
    assert martian.find("PROTOCOL").attrib == {"ENGINE": "MartianChess", "VERSION": "1"}
    assert martian.find("ALLOW").attrib == {"PLAYERS": "10", "BOTS": "7"}
