"""The page's type declarations describe the protocol that the door speaks."""

import re
from dataclasses import fields, is_dataclass
from pathlib import Path
from typing import get_args

import pytest
from msgspec import Struct

from gamehub.doors.web.protocol import messages, requests, tournament_messages
from gamehub.lobby import Cause, Topic
from gamehub.tournaments.pairing import Bye, System, TieBreak
from gamehub.tournaments.records import Stage, Status
from gamehub.tournaments.tournament import Awaiting

SOURCE = re.sub(
    r"/\*.*?\*/|//[^\n]*",
    "",
    "".join(path.read_text() for path in (Path(__file__).parents[2] / "types").glob("*.d.ts")),
    flags=re.S,
)


def members(text):
    """The type of each member of the object type that opens the text; none if it is not one."""
    if not text.startswith("{"):
        return {}
    parts, depth = [""], 0
    for char in text:
        depth += (char == "{") - (char == "}")
        if depth == 0:
            break
        if char == ";" and depth == 1:
            parts.append("")
        else:
            parts[-1] += char
    found = (re.match(r"\{?\s*(\w+)\??:\s*(.*)", part, re.S) for part in parts)
    return dict(each.groups() for each in found if each)


def interface(name):
    """Declarations of one name are merged."""
    openings = list(re.finditer(rf"interface {name} (?=\{{)", SOURCE))
    assert openings, f"{name} is not declared"
    return {key: body for each in openings for key, body in members(SOURCE[each.end() :]).items()}


def declared(*names):
    return {kind: set(members(body)) for name in names for kind, body in interface(name).items()}


def defined(classes):
    return {each.__struct_config__.tag: field_names(each) for each in classes}


def field_names(cls):
    return {each.name for each in fields(cls)} if is_dataclass(cls) else set(cls.__struct_fields__)


def is_part(cls):
    record = isinstance(cls, type) and (is_dataclass(cls) or issubclass(cls, Struct))
    return record and cls is not Struct and not issubclass(cls, messages.Message)


def test_the_messages_and_their_fields_agree():
    assert declared("Events", "Answers") == defined(messages.Message.__subclasses__())


def test_the_requests_and_their_fields_agree():
    assert declared("Requests") == defined(get_args(requests.Request))


@pytest.mark.parametrize(
    "part", list(filter(is_part, (vars(messages) | vars(tournament_messages)).values()))
)
def test_the_parts_of_messages_agree(part):
    assert set(interface(part.__name__)) == field_names(part)


@pytest.mark.parametrize("codes", [Cause, Topic, System, Stage, Status, Awaiting, TieBreak, Bye])
def test_the_codes_agree(codes):
    union = re.search(rf"type {codes.__name__} =([^;]*);", SOURCE)
    assert union, f"{codes.__name__} is not declared"
    assert set(re.findall(r'"([\w-]+)"', union[1])) == set(codes)
