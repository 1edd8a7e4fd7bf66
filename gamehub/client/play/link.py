"""One mchess connection, on asyncio, which is what Textual runs on."""

import asyncio
import os
import socket
import ssl
from collections.abc import AsyncIterator
from typing import Self

from cryptography.hazmat.primitives.serialization import Encoding

from gamehub.client.address import CONNECT_SECONDS, Address, ClientError
from gamehub.lobby import Refused, one_line
from gamehub.net.sockets import tune
from gamehub.streams.martian.frames import HEADER, Frame

_GREETINGS = (b"DUDE", b"BARF")


class Link:
    def __init__(
        self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, greeting: Frame
    ) -> None:
        self._reader = reader
        self._writer = writer
        self._greeting = greeting

    @classmethod
    async def open(cls, address: Address) -> Self:
        """Returns once the hub has said ``DUDE``."""
        reader, writer = await _dial(address)
        try:
            return cls(reader, writer, await _read_greeting(address, reader))
        except BaseException:
            writer.transport.abort()
            raise

    async def frames(self) -> AsyncIterator[Frame]:
        """Ends with the connection."""
        yield self._greeting
        try:
            while True:
                yield await _read_frame(self._reader)
        except (OSError, EOFError):
            self.close()

    def send(self, data: bytes) -> None:
        self._writer.write(data)

    def close(self) -> None:
        self._writer.close()


async def _read_frame(reader: asyncio.StreamReader, keywords: tuple[bytes, ...] = ()) -> Frame:
    keyword, length = HEADER.unpack(await reader.readexactly(HEADER.size))
    if keywords and keyword not in keywords:
        raise EOFError
    return Frame(keyword, await reader.readexactly(length))


async def _read_greeting(address: Address, reader: asyncio.StreamReader) -> Frame:
    try:
        frame = await asyncio.wait_for(_read_frame(reader, _GREETINGS), CONNECT_SECONDS)
        text = frame.text()
    except (OSError, EOFError, Refused):
        raise address.not_a("mchess") from None
    if frame.keyword == b"BARF":
        raise ClientError(f"The hub says: {one_line(text)}")
    return frame


async def _dial(address: Address) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
    try:
        async with asyncio.timeout(CONNECT_SECONDS):
            reader, writer = await asyncio.open_connection(
                address.host, address.port, ssl=_tls_context(address), happy_eyeballs_delay=0.3
            )
    except socket.gaierror:
        raise address.unreachable("no such host is known") from None
    except TimeoutError:
        raise address.unreachable("it does not answer") from None
    except ssl.SSLCertVerificationError as error:
        raise address.untrusted(error.verify_message) from None
    except (ssl.SSLError, ConnectionResetError):
        raise address.not_a("mchess") from None
    except OSError as error:
        why = os.strerror(error.errno).lower() if error.errno else "none of its addresses answers"
        raise address.unreachable(why) from None
    tune(writer.get_extra_info("socket"))
    return reader, writer


def _tls_context(address: Address) -> ssl.SSLContext | None:
    if not address.tls:
        return None
    own = b"".join(authority.public_bytes(Encoding.DER) for authority in address.authorities)
    return ssl.create_default_context(cadata=own or None)
