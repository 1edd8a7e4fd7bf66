"""Those who go are freed at once, since a full garbage collection would stall a large hub."""

import gc
import weakref

import pytest

from gamehub.doors.web.protocol.frames import WebSocketReader
from gamehub.lobby import Penalty
from gamehub.net.tls_layer import TlsLayerFactory
from tests.net.test_optional_tls import HOST, OPTIONS
from tests.support.games import FOOLS_MATE
from tests.support.mchess import MchessClient
from tests.support.memory import MemoryLink
from tests.support.people import PEOPLE
from tests.support.process import DOORS
from tests.support.relay import ChessTui


@pytest.fixture
def cycles():
    """The names of the project's classes whose instances only the collector could free."""

    def find():
        gc.set_debug(gc.DEBUG_SAVEALL)
        gc.collect()
        kinds = {type(thing) for thing in gc.garbage}
        return {kind.__name__ for kind in kinds if kind.__module__.startswith("gamehub.")}

    gc.freeze()
    gc.disable()
    yield find
    gc.set_debug(0)
    gc.garbage.clear()
    gc.unfreeze()
    gc.enable()


@pytest.mark.parametrize("door", PEOPLE)
def test_a_visit_and_a_game_leave_no_cycles(hub, cycles, door):
    ada = PEOPLE[door].enter(hub, "ada")
    ada.say("hello")
    if door.startswith("ggz"):
        ada.launch("Chess", ["open", "bot"])
    else:
        ada.command(f"/new {'martian' if isinstance(ada, MchessClient) else 'chess'} 5+0")
        ada.command("/bot")
    assert [table.in_play for table in hub.lobby.tables] == [True]
    ada.drop()
    del ada
    hub.advance(1000)
    assert (len(hub.lobby.tables), cycles()) == (0, set())


@pytest.mark.parametrize("door", DOORS)
@pytest.mark.parametrize("cause", ["banned", "no handshake"])
def test_nor_does_a_connection_that_never_opens(hub, cycles, door, cause):
    factory = hub.factories[door]
    if cause == "banned":
        hub.lobby.moderation.impose(None, Penalty.BAN, HOST)
    else:
        factory = TlsLayerFactory(OPTIONS, factory)
    link = MemoryLink(hub, factory.buildProtocol(None), HOST)
    hub.advance(1000)
    assert link.closed
    del link
    assert cycles() == set()


def test_nor_do_silent_clients(hub, cycles):
    boards = ChessTui(hub), ChessTui(hub)
    for ply, move in enumerate(FOOLS_MATE):
        boards[ply % 2].move(move)
        boards[1 - ply % 2].await_move()
    hub.advance(1000)
    assert (hub.roster(), cycles()) == (set(), set())


@pytest.mark.usefixtures("cycles")
def test_nor_does_a_websocket_reader():
    reader = WebSocketReader(1024)
    reader.feed(b"\x81\x82\0\0\0\0hi\x81\x82")
    assert reader.pop() == "hi"
    assert reader.pop() is None
    stream = weakref.ref(reader._stream)
    del reader
    assert stream() is None
