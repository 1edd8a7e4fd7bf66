import asyncio
from contextlib import asynccontextmanager

import pytest
from twisted.internet.defer import Deferred, DeferredQueue
from twisted.internet.task import Clock

from gamehub.client.address import Address, Security
from gamehub.client.bridge.board import Board
from gamehub.client.bridge.core import Bridge
from gamehub.client.bridge.uplink import Uplink
from gamehub.client.play.app import PlayApp
from gamehub.client.play.link import Link
from tests.support.memory import MemoryLink

STEP_SECONDS = 0.0625


@pytest.fixture(autouse=True)
def _own_known_hubs(known_hubs):
    """No test may touch the real user's file."""


class BridgeRig:
    """A bridge on a fake clock of its own, wired to a memory hub. To a `ChessTui` it is the hub.

    While `stalled`, bytes stay on the wire; while not `reachable`, dialling fails.
    """

    address = Address("hub.test", 2308)

    def __init__(self, hub, name):
        self.hub = hub
        self.clock = Clock()
        self.meanwhile = hub.meanwhile
        self.shown, self.prompts, self.outcome = [], [], []
        self.passwords = DeferredQueue()
        self.reachable, self.stalled = True, False
        self.near = self.far = None
        self.bridge = Bridge(self.show)
        self.uplink = Uplink(self.clock, self.address, self._dial, name, self.bridge, self)
        Deferred.fromCoroutine(self.uplink.run(lambda: None)).addBoth(self.outcome.append)
        hub.meanwhile.append(self.settle)
        self.settle()

    def show(self, text):
        self.shown.append(text)

    async def ask_password(self, prompt):
        self.prompts.append(prompt)
        return await self.passwords.get()

    def type(self, line):
        Deferred.fromCoroutine(self.uplink.typed(line))
        self.advance(STEP_SECONDS)

    def expect(self, part):
        """Wait for a line with this text, and forget all up to it."""
        for _ in range(200):
            for index, line in enumerate(self.shown):
                if part in line:
                    del self.shown[: index + 1]
                    return line
            self.advance(STEP_SECONDS)
        raise AssertionError(f"{part!r} is not in {self.shown}")

    def cut(self):
        """Whatever is on the wire is lost."""
        self.far.close()
        self.near.close()
        self.far.clear()
        self.stalled = False

    def connect(self, door):
        return MemoryLink(self, Board(self.clock, self.bridge), "127.0.0.1")

    def settle(self):
        self.clock.advance(0)
        while self.near is not None and not self.stalled:
            near, far = self.near, self.far
            up, down = near.value(), far.receive()
            near.clear()
            if down and not near.closed:
                near.protocol.dataReceived(down)
            if up:
                far.send(up)
            if not (up or down):
                if far.closed != near.closed:
                    self.cut()
                break

    def advance(self, seconds):
        for _ in range(round(seconds / STEP_SECONDS)):
            self.hub.advance(STEP_SECONDS)
            self.clock.advance(STEP_SECONDS)
            self.settle()

    async def _dial(self, protocol):
        if not self.reachable:
            raise self.address.unreachable("connection refused")
        self.far = self.hub.connect("relay")
        self.near = MemoryLink(self, protocol, "127.0.0.1")


@pytest.fixture
def make_bridge(hub):
    return lambda name="ada", hub=hub: BridgeRig(hub, name)


class Screen:
    """`gamehub play` under Textual's pilot."""

    def __init__(self, pilot, links):
        self.app, self.view = pilot.app, pilot.app.view
        self.links = links  # The hub's end of each connection so far.
        self.pilot, self.press = pilot, pilot.press

    def text(self):
        strips = self.app.screen._compositor.render_strips()
        return "\n".join(strip.text for strip in strips)

    async def until(self, condition):
        for _ in range(1000):
            if condition():
                return
            await asyncio.sleep(0.01)
        raise AssertionError(f"waited in vain:\n{self.text()}")

    async def see(self, text):
        await self.until(lambda: text in self.text())

    async def enter(self, line):
        self.app.entry.offer(line)
        await self.press("enter")


@pytest.fixture
def open_screen(hub):
    """Serves the memory hub's mchess door on loopback, and runs the client against it."""

    links = []

    async def carry(reader, writer):
        link = hub.connect("mchess")
        links.append(link)
        reading = asyncio.ensure_future(reader.read(4096))
        while True:
            writer.write(link.receive())
            if link.closed:
                break
            if (await asyncio.wait([reading], timeout=0.01))[0]:
                if reading.exception() or not reading.result():
                    break
                link.send(reading.result())
                reading = asyncio.ensure_future(reader.read(4096))
            hub.advance(0.01)
        reading.cancel()
        link.close()
        writer.close()

    @asynccontextmanager
    async def open_screen(name="ada", size=(80, 24)):
        async with await asyncio.start_server(carry, "127.0.0.1", 0) as server:
            address = Address(*server.sockets[0].getsockname(), Security.PLAIN)
            app = PlayApp(address, await Link.open(address), name)
            async with app.run_test(size=size) as pilot:
                screen = Screen(pilot, links)
                # A name that is refused leaves a /login in the input line.
                await screen.until(
                    lambda: (
                        (screen.view.name and name in (None, screen.view.name)) or app.entry.value
                    )
                )
                yield screen

    return open_screen
