"""The frames of mchess's waiting area. Those of a game are in `gamehub.streams.martian`."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from gamehub.lobby import ACTION, HUB, Cause, Info, Refused, Said, Scope
from gamehub.streams.martian.frames import MAX_BODY_BYTES, encode

GameList = Iterable[tuple[int, Sequence[str]]]

BYE = "bye"

_CHAT = re.compile(rf"\[({'|'.join(Scope)})\] (\S+): (.*)")
_ACTION = re.compile(rf"\[({'|'.join(Scope)})\] \* (\S+) (.*)")
_CODED = re.compile(rf"\[(?:({HUB}|{BYE}):)?([a-z_]+)\] (.*)", re.DOTALL)
_NUMBERED = re.compile(r"([0-9]{1,12})\b ?([^;]*)")


def encode_chat(said: Said) -> bytes:
    if (action := said.action) is not None:
        return encode(b"MESG", f"[{said.scope}] * {said.speaker} {action}")
    return encode(b"MESG", f"[{said.scope}] {said.speaker}: {said.text or '(beep)'}")


def encode_info(info: Info, coded: bool) -> bytes:
    return encode(b"MESG", f"[{HUB}:{info.topic}] {info.text}" if coded else f"[{HUB}] {info.text}")


def encode_refusal(refusal: Refused, coded: bool, final: bool = False) -> bytes:
    code = f"{BYE}:{refusal.cause}" if final else refusal.cause
    return encode(b"BARF", f"[{code}] {refusal.message}" if coded else refusal.message)


class Coded(NamedTuple):
    """The hub's own words, as a client that has sent CODE gets them."""

    code: str
    """A `Topic` or a `Cause`; empty if it has none."""
    text: str
    final: bool = False


def parse_message(text: str) -> Said | Coded:
    if chat := _CHAT.fullmatch(text):
        return Said(scope=Scope(chat[1]), speaker=chat[2], text=chat[3])
    if chat := _ACTION.fullmatch(text):
        return Said(scope=Scope(chat[1]), speaker=chat[2], text=ACTION + chat[3])
    plain = text.removeprefix(f"[{HUB}] ")
    return parse_coded(text) if plain == text else Coded("", plain)


def parse_coded(text: str) -> Coded:
    found = _CODED.fullmatch(text)
    return Coded("", text) if found is None else Coded(found[2], found[3], found[1] == BYE)


def encode_seat(keyword: bytes, number: int, description: str) -> bytes:
    return encode(keyword, f"{number} {description}")


def parse_seat(text: str) -> tuple[int, str]:
    if (found := _NUMBERED.match(text)) is None:
        raise Refused(Cause.BAD_REQUEST, "A game's number is missing.")
    return int(found[1]), found[2]


def encode_games(games: GameList) -> bytes:
    """As many as fit in one frame."""
    entries: list[str] = []
    room = MAX_BODY_BYTES + 1
    for number, names in games:
        entry = " ".join([str(number), *names])
        if (room := room - len(entry) - 1) < 0:
            break
        entries.append(entry)
    return encode(b"GAME", ";".join(entries))


def parse_games(text: str) -> list[tuple[int, list[str]]]:
    return [(int(number), names.split()) for number, names in _NUMBERED.findall(text)]
