"""A whole hub in memory, on a fake clock, with the real store."""

import random

import msgspec
from twisted.internet.address import IPv4Address, IPv6Address
from twisted.internet.error import ConnectionDone
from twisted.internet.task import Clock, deferLater
from twisted.internet.testing import StringTransport
from twisted.python.failure import Failure

from gamehub.games.search import accepts_draw
from gamehub.lobby import StoreError
from gamehub.service.assembly import build_context, plan_doors
from gamehub.service.config import Config
from gamehub.store import SqliteStore

EPOCH = 1_800_000_000
PATIENCE_SECONDS = 3
STEP_SECONDS = 0.0625


class RandomBots:
    def __init__(self, clock):
        self.clock = clock
        self.random = random.Random(1)
        self.turns = []

    def choose(self, turn):
        self.turns.append(turn)
        return deferLater(self.clock, 0.01, self.random.choice, turn.choices)

    advise = choose
    accepts_draw = staticmethod(accepts_draw)


class Sides:
    """Whoever will take any seat gets the first, until a test sets `pick`."""

    pick = 0

    def choice(self, seats):
        return seats[self.pick]


class SlowPlainPasswords:
    """Takes a little fake time, so that other things can happen meanwhile."""

    def __init__(self, clock):
        self.clock = clock

    def hash(self, site, password):
        return deferLater(self.clock, 0.01, lambda: f"hashed {password}")

    def verify(self, site, password_hash, password):
        return deferLater(self.clock, 0.01, lambda: password_hash == f"hashed {password}")


class BreakableStore(SqliteStore):
    broken = False

    def commit(self, wait=True):
        if self.broken:
            raise StoreError("the disk is full")
        # Never busy: the checkpointer runs in real time, and tests do not.
        super().commit(wait=True)


class MemoryLink(StringTransport):
    """The hub's transport and the client's socket in one. `writes` has (time, bytes) pairs."""

    def __init__(self, hub, protocol, host):
        kind = IPv6Address if ":" in host else IPv4Address
        super().__init__(peerAddress=kind("TCP", host, 40_000), lenient=True)
        self.hub = hub
        self.meanwhile = hub.meanwhile
        self.protocol = protocol
        self.closed = False
        self.writes = []
        self._unread = b""
        protocol.makeConnection(self)

    def write(self, data):
        if data:
            self.writes.append((self.hub.clock.seconds(), data))
        super().write(data)

    def loseConnection(self):
        self.hub.clock.callLater(0, self._lose)

    abortConnection = loseConnection

    def resumeProducing(self):
        super().resumeProducing()
        self.hub.clock.callLater(0, self._deliver)

    def send(self, data):
        self._unread += data
        self._deliver()
        self.hub.settle()

    def receive(self):
        self.hub.settle()
        data = self.value()
        self.clear()
        return data

    def wait(self):
        """Yields after each little wait, until patience runs out."""
        for _ in range(int(PATIENCE_SECONDS / STEP_SECONDS)):
            self.hub.advance(STEP_SECONDS)
            yield

    def close(self):
        self._lose()
        self.hub.settle()

    def _deliver(self):
        if self._unread and self.producerState == "producing" and not self.closed:
            data, self._unread = self._unread, b""
            self.protocol.dataReceived(data)

    def _lose(self):
        if not self.closed:
            self.closed = True
            protocol, self.protocol = self.protocol, None
            protocol.connectionLost(Failure(ConnectionDone()))


class MemoryHub:
    def __init__(self, data_dir, **settings):
        self.data_dir = data_dir
        self.settings = settings
        self.clock = Clock()
        self.sides = Sides()
        self.meanwhile = []  # What goes on whenever any client waits.
        self.start()

    def start(self):
        config = msgspec.convert(self.settings, Config)
        self.store = BreakableStore(self.data_dir)
        self.store.open()
        self.bots = RandomBots(self.clock)
        passwords = SlowPlainPasswords(self.clock)
        self.context = build_context(
            config,
            self.clock,
            self.store,
            self.bots,
            passwords,
            lambda: EPOCH + self.clock.seconds(),
            self.sides,
        )
        self.lobby = self.context.lobby
        self.factories = {door.name: door.open(self.context) for door, _ in plan_doors(config)}
        self.lobby.start()

    def stop(self):
        self.lobby.stop()
        self.settle()
        self.store.broken = False
        self.store.close()

    def restart(self, downtime=60):
        self.stop()
        self._start_later(downtime)

    def crash(self, downtime=60):
        """Whatever was not committed is lost."""
        self.store.broken = True
        self.store.close()
        self._start_later(downtime)

    def stall(self, seconds):
        """The process does not run."""
        self.clock.rightNow += seconds

    def _start_later(self, downtime):
        later, self.clock = self.clock.seconds() + downtime, Clock()
        self.clock.advance(later)
        self.start()

    def connect(self, door, host="127.0.0.1"):
        link = MemoryLink(self, self.factories[door].buildProtocol(None), host)
        self.settle()
        return link

    def settle(self):
        self.clock.advance(0)

    def advance(self, seconds):
        """Unlike `Clock.advance`, each timer sees the time at which it was due."""
        end = self.clock.seconds() + seconds
        while (calls := self.clock.getDelayedCalls()) and (
            due := min(call.getTime() for call in calls)
        ) <= end:
            self.clock.rightNow = max(due, self.clock.rightNow)
            self.settle()
        self.clock.rightNow = end

    def roster(self):
        return {player.name for player in self.lobby.players.online}
