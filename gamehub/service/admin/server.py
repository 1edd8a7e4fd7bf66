"""The hub's end of the admin socket. Whoever can open it is the operator."""

import os
import shutil
import tempfile
from contextlib import ExitStack
from pathlib import Path
from typing import Any, BinaryIO

import msgspec
from twisted.application.service import Service
from twisted.internet.defer import CancelledError, Deferred, maybeDeferred, succeed
from twisted.internet.error import CannotListenError
from twisted.internet.interfaces import IListeningPort, IPushProducer
from twisted.internet.protocol import connectionDone
from twisted.internet.threads import deferToThreadPool
from twisted.logger import Logger
from twisted.protocols.basic import FileSender, LineOnlyReceiver
from twisted.python.failure import Failure
from zope.interface import implementer

from gamehub.lobby import Refused, StoreError
from gamehub.net.factories import ConnectionFactory
from gamehub.service.admin.messages import (
    MAX_REQUEST_BYTES,
    SOCKET_NAME,
    Backup,
    Failed,
    MemberOrder,
    Reply,
    Request,
    Snapshot,
    socket_address,
)
from gamehub.service.admin.orders import OrderHandler
from gamehub.service.errors import StartupError
from gamehub.store import SqliteStore

_SCRATCH = ".backup-"


class AdminService(Service):
    """Start it only while the store is open, which shows that no other hub has the directory."""

    _log = Logger()

    def __init__(self, reactor: Any, orders: OrderHandler, store: SqliteStore) -> None:
        self._reactor = reactor
        self._orders = orders
        self._store = store
        self._data_dir = store.path.parent
        self._resources = ExitStack()
        self._port: IListeningPort | None = None

    def startService(self) -> None:
        super().startService()  # type: ignore[no-untyped-call]
        factory = ConnectionFactory(lambda: _Session(self._orders, self))
        try:
            self._clear_leftovers()
            address = self._resources.enter_context(socket_address(self._data_dir))
            self._port = self._reactor.listenUNIX(address, factory, mode=0o600)
        except (OSError, CannotListenError) as error:
            # Some file systems have no sockets, and people can play all the same.
            self._log.error("gamehub admin will not work: {error}", error=str(error))

    def stopService(self) -> Deferred[None]:
        super().stopService()  # type: ignore[no-untyped-call]
        stopped = maybeDeferred(lambda: self._port and self._port.stopListening())
        return stopped.addBoth(lambda _: self._resources.close())

    def snapshot(self) -> Deferred[BinaryIO]:
        """A copy of the database, open and already unlinked."""
        return deferToThreadPool(self._reactor, self._reactor.getThreadPool(), self._copy)

    def discard(self, snapshot: BinaryIO) -> None:
        self._reactor.callInThread(snapshot.close)  # Freeing a large file takes a while.

    def _copy(self) -> BinaryIO:
        with tempfile.TemporaryDirectory(prefix=_SCRATCH, dir=self._data_dir) as scratch:
            path = Path(scratch, self._store.path.name)
            self._store.backup(path)
            return path.open("rb")

    def _clear_leftovers(self) -> None:
        """What a hub that was killed leaves behind."""
        (self._data_dir / SOCKET_NAME).unlink(missing_ok=True)
        for scratch in self._data_dir.glob(f"{_SCRATCH}*"):
            shutil.rmtree(scratch)


@implementer(IPushProducer)
class _Session(LineOnlyReceiver):
    delimiter = b"\n"
    MAX_LENGTH = MAX_REQUEST_BYTES
    transport: Any
    _log = Logger()

    def __init__(self, orders: OrderHandler, service: AdminService) -> None:
        self._orders = orders
        self._service = service
        self._asked = False
        self._work: Deferred[Reply] | None = None
        self._paused: Deferred[None] | None = None

    def lineReceived(self, line: bytes) -> None:
        if not self._asked:
            self._asked = True
            Deferred.fromCoroutine(self._answer(line))

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        """An import must not go on to make accounts whose passwords nobody will see."""
        if self._work is not None:
            self._work.cancel()

    def pauseProducing(self) -> None:
        self._paused = self._paused or Deferred()

    def resumeProducing(self) -> None:
        paused, self._paused = self._paused, None
        if paused is not None:
            paused.callback(None)

    def stopProducing(self) -> None:
        """`connectionLost` follows."""

    async def _answer(self, line: bytes) -> None:
        try:
            request = msgspec.json.decode(line, type=Request)
            if isinstance(request, Backup):
                await self._send_snapshot()
            elif isinstance(request, MemberOrder):
                self._send(await self._carry_out_long(request))
            else:
                self._send(await self._orders.carry_out(request, self._send))
        except CancelledError:
            return
        except (Refused, StartupError) as refusal:
            self._send(Failed(refusal.message))
        except (StoreError, OSError) as error:
            self._send(Failed(str(error)))
        except (msgspec.DecodeError, UnicodeDecodeError):
            self._send(Failed("The hub does not know that request. Is it another version?"))
        except Exception:
            self._log.failure("An admin request failed")
            self._send(Failed("The hub met an internal error, which is in its log."))
        self.transport.loseConnection()

    async def _carry_out_long(self, order: MemberOrder) -> Reply:
        """It goes no faster than the operator reads, and stops if they hang up."""
        self.transport.registerProducer(self, True)
        self._work = Deferred.fromCoroutine(self._orders.members.carry_out(order, self._send))
        try:
            return await self._work
        finally:
            self.transport.unregisterProducer()

    async def _send_snapshot(self) -> None:
        """The bytes cross the socket, since a sandboxed hub cannot write where the operator can."""
        snapshot = await self._service.snapshot()
        self._send(Snapshot(os.fstat(snapshot.fileno()).st_size))
        sent = FileSender().beginFileTransfer(snapshot, self.transport)
        # A failure means that the operator has hung up.
        await sent.addBoth(lambda _: self._service.discard(snapshot))

    def _send(self, reply: Reply) -> Deferred[None]:
        self.transport.write(msgspec.json.encode(reply) + b"\n")
        return self._paused or succeed(None)
