"""One mchess connection, on asyncio, which is what Textual runs on."""

import asyncio
import os
import socket
from collections.abc import AsyncIterator
from typing import Self

from gamehub.client.address import CONNECT_SECONDS, Address, Security
from gamehub.client.retry import entry_refused
from gamehub.client.tls import CHUNK_BYTES, TlsClient
from gamehub.lobby import Refused, one_line
from gamehub.net.sockets import tune
from gamehub.streams.martian.frames import HEADER, Frame

_GREETINGS = (b"DUDE", b"BARF")


class Link:
    _greeting: Frame

    def __init__(
        self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, tls: TlsClient | None
    ) -> None:
        self._reader = reader
        self._writer = writer
        self._tls = tls
        self._pending = bytearray()
        if tls is not None:
            tls.start(writer.write)

    @classmethod
    async def open(cls, address: Address) -> Self:
        """Returns once the hub is trusted, and has said ``DUDE``."""
        tls = None if address.security is Security.PLAIN else TlsClient(address)
        link = cls(*await _dial(address), tls)
        try:
            await link._read_greeting(address)
        except BaseException:
            link._writer.transport.abort()
            raise
        return link

    @property
    def news(self) -> str | None:
        """For the player, if this is the first time that the hub's key is seen."""
        return None if self._tls is None else self._tls.news

    async def frames(self) -> AsyncIterator[Frame]:
        """Ends with the connection."""
        yield self._greeting
        try:
            while True:
                yield await self._read_frame()
        except (OSError, EOFError):
            self._writer.close()

    def send(self, data: bytes) -> None:
        if self._tls is None:
            self._writer.write(data)
        else:
            self._tls.send(data)

    def close(self) -> None:
        if self._tls is not None:
            self._tls.close()
        self._writer.close()

    async def _read_greeting(self, address: Address) -> None:
        try:
            frame = await asyncio.wait_for(self._read_frame(_GREETINGS), CONNECT_SECONDS)
            text = frame.text()
        except (OSError, EOFError, Refused):
            may_lack_tls = self._tls is not None and self._tls.hub_may_lack_tls
            raise address.not_a("mchess", may_lack_tls) from None
        if frame.keyword == b"BARF":
            raise entry_refused(one_line(text))
        self._greeting = frame

    async def _read_frame(self, keywords: tuple[bytes, ...] = ()) -> Frame:
        keyword, length = HEADER.unpack(await self._read(HEADER.size))
        if keywords and keyword not in keywords:
            raise EOFError
        return Frame(keyword, await self._read(length))

    async def _read(self, size: int) -> bytes:
        while len(self._pending) < size:
            if not (data := await self._reader.read(CHUNK_BYTES)):
                raise EOFError
            self._pending += data if self._tls is None else self._tls.receive(data)
        taken = bytes(self._pending[:size])
        del self._pending[:size]
        return taken


async def _dial(address: Address) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
    try:
        async with asyncio.timeout(CONNECT_SECONDS):
            reader, writer = await asyncio.open_connection(
                address.host, address.port, happy_eyeballs_delay=0.3
            )
    except socket.gaierror:
        raise address.unreachable("no such host is known") from None
    except TimeoutError:
        raise address.unreachable("it does not answer") from None
    except OSError as error:
        why = os.strerror(error.errno).lower() if error.errno else "none of its addresses answers"
        raise address.unreachable(why) from None
    tune(writer.get_extra_info("socket"))
    return reader, writer
