"""The header of HAProxy's PROXY protocol, versions 1 and 2, which names the real peer.

Twisted's own reader drops a header that arrives in small pieces, and does not check addresses.
"""

import ipaddress
import re
import struct
from dataclasses import dataclass

from twisted.internet.address import IPv4Address, IPv6Address

_V1_START = b"PROXY "
_V1_MAX_BYTES = 107
_V1 = re.compile(
    rb"PROXY (?:UNKNOWN.*|TCP([46]) ([0-9a-fA-F:.]+) [0-9a-fA-F:.]+ ([0-9]{1,5}) [0-9]{1,5})"
)
_V2_START = b"\r\n\r\n\0\r\nQUIT\n"
_V2 = struct.Struct("!12xBBH")
_V2_LOCAL, _V2_PROXY = 0x20, 0x21
_V2_SOURCES = {0x11: struct.Struct("!4s4xH2x"), 0x21: struct.Struct("!16s16xH2x")}


class BadHeader(Exception):
    """The message holds nothing that the peer sent."""


@dataclass(frozen=True, slots=True)
class Header:
    length: int
    source: IPv4Address | IPv6Address | None
    """None if the proxy speaks for itself, as in a health check, or for a peer without one."""


def parse_header(data: bytes | bytearray) -> Header | None:
    """The header with which the data starts, or None if more is needed."""
    if _V1_START.startswith(data[: len(_V1_START)]):
        return _parse_text(bytes(data[:_V1_MAX_BYTES]))
    if _V2_START.startswith(data[: len(_V2_START)]):
        return _parse_binary(data)
    raise BadHeader("there is none")


def _parse_text(data: bytes) -> Header | None:
    line, ending, _ = data.partition(b"\r\n")
    if not ending:
        if len(data) == _V1_MAX_BYTES:
            raise BadHeader("it is too long")
        return None
    if (found := _V1.fullmatch(line)) is None:
        raise BadHeader("it is malformed")
    version, host, port = found.groups()
    source = version and _address(host.decode(), int(port))
    if source and isinstance(source, IPv4Address) != (version == b"4"):
        raise BadHeader("its address is of the wrong family")
    return Header(len(line) + len(ending), source or None)


def _parse_binary(data: bytes | bytearray) -> Header | None:
    if len(data) < _V2.size:
        return None
    command, family, size = _V2.unpack_from(data)
    if command not in (_V2_LOCAL, _V2_PROXY):
        raise BadHeader("its version or command is unknown")
    length = _V2.size + size
    if len(data) < length:
        return None
    if command == _V2_LOCAL or (layout := _V2_SOURCES.get(family)) is None:
        return Header(length, None)
    if size < layout.size:
        raise BadHeader("it is too short for its addresses")
    return Header(length, _address(*layout.unpack_from(data, _V2.size)))


def _address(host: str | bytes, port: int) -> IPv4Address | IPv6Address:
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        raise BadHeader("its address is malformed") from None
    if port > 0xFFFF:
        raise BadHeader("its port is out of range")
    return (IPv4Address if address.version == 4 else IPv6Address)("TCP", str(address), port)
