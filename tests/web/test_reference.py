"""docs/websocket.md describes the protocol that the door speaks, and its example runs."""

import os
import re
import subprocess
import sys
from pathlib import Path
from typing import get_args, get_type_hints

import pytest
from msgspec import Struct, UnsetType, inspect

from gamehub import lobby
from gamehub.doors.web.protocol import messages, requests, rulebook, tournament_messages
from gamehub.doors.web.views.rows import _SEAT_KINDS
from gamehub.lobby.play.records import PastRating
from gamehub.tournaments import pairing
from tests.support.process import PATIENCE_SECONDS, ProcessHub

PAGE = (Path(__file__).parents[2] / "docs/websocket.md").read_text()

# The structs have these as plain strings.
CODED_FIELDS = {
    ("TableRow", "state"): "State",
    ("LinkRow", "state"): "State",
    ("SeatRow", "kind"): "SeatKind",
    ("ChallengeRow", "kind"): "ChallengeKind",
    ("ResultRow", "verdict"): "Verdict",
    ("SanctionRow", "penalty"): "Penalty",
    ("left", "reason"): "Exit",
}
SCALARS = {
    inspect.StrType: "str",
    inspect.IntType: "int",
    inspect.FloatType: "float",
    inspect.BoolType: "bool",
    inspect.NoneType: "null",
    inspect.RawType: "Step",
    inspect.CustomType: "any",
}


class Protocol:
    """The structs, in the page's notation."""

    def __init__(self):
        self.rows = {}
        self.codes = {
            **{
                each.__name__: set(each)
                for each in (lobby.State, lobby.ChallengeKind, lobby.Verdict, lobby.Penalty)
            },
            "SeatKind": set(_SEAT_KINDS.values()),
            "Exit": {each.name.lower() for each in lobby.Exit},
        }
        self.requests = self._by_tag(get_args(requests.Request))
        self.messages = self._by_tag(messages.Message.__subclasses__())
        self._spell(inspect.type_info(PastRating))  # Only `done` carries it, which takes anything.
        for module in (messages, tournament_messages, rulebook):
            for each in vars(module).values():
                if isinstance(each, type) and issubclass(each, Struct) and each is not Struct:
                    self._spell(inspect.type_info(each))

    def _by_tag(self, classes):
        return {info.tag: self._fields(info, info.tag) for info in map(inspect.type_info, classes)}

    def _fields(self, info, owner):
        config = getattr(info.cls, "__struct_config__", None)
        # Otherwise the hub sends every field, even one that has its default.
        omits = info.cls.__module__ == requests.__name__ or (config and config.omit_defaults)
        hints, spelt = get_type_hints(info.cls), []
        for field in info.fields:
            kind = CODED_FIELDS.get((owner, field.name)) or self._spell(field.type)
            if UnsetType in get_args(hints[field.name]) or (omits and not field.required):
                spelt.append(f"{field.encode_name}?: {kind.removesuffix(' or null')}")
            else:
                spelt.append(f"{field.encode_name}: {kind}")
        return spelt

    def _spell(self, info):
        match info:
            case inspect.StructType(tag=str(tag)):
                return tag
            case inspect.DataclassType(cls=lobby.TimeControl):  # As a request has it.
                names = [field.name for field in info.fields]
                assert names == list(messages.TimeControl.__struct_fields__)
                return "TimeControl"
            case inspect.StructType(cls=cls) | inspect.DataclassType(cls=cls):
                self.rows[cls.__name__] = self._fields(info, cls.__name__)
                return cls.__name__
            case inspect.EnumType(cls=cls):
                name = "BoardOutcome" if cls is pairing.Outcome else cls.__name__
                self.codes[name] = set(cls)
                return name
            case inspect.LiteralType(values=values):
                return " or ".join(f'"{value}"' for value in values)
            case inspect.UnionType(types=types):
                return " or ".join(map(self._spell, types))
            case inspect.TupleType(item_types=types):
                return f"[{', '.join(map(self._spell, types))}]"
            case inspect.CollectionType(item_type=item):
                return f"[{self._spell(item)}]"
            case inspect.DictType(value_type=value):
                return f"{{{self._spell(value)}}}"
        return SCALARS[type(info)]


def table_rows(heading):
    """From all the tables whose first column has this heading: the code spans of each cell."""
    tables = re.findall(rf"^\| {heading} \|.*\n\|-.*\n((?:\|.*\n)+)", PAGE, re.MULTILINE)
    lines = "".join(tables).splitlines()
    return [[re.findall("`([^`]+)`", cell) for cell in line.split("|")[1:]] for line in lines]


def documented(heading):
    rows = table_rows(heading)
    found = {name: spans for (name,), spans, *_ in rows}
    assert len(found) == len(rows)
    return found


@pytest.fixture(scope="module")
def protocol():
    return Protocol()


def test_the_requests_agree(protocol):
    assert documented("Request") == protocol.requests


def test_the_messages_agree(protocol):
    assert documented("Message") == protocol.messages


def test_the_rows_agree(protocol):
    assert documented("Row") == protocol.rows


def test_the_codes_agree(protocol):
    codes = {name: set(values) for name, values in documented("Type").items()}
    for name in ("Cause", "Topic"):
        codes[name] = {code for first, *_ in table_rows(name) for code in first}
    assert codes == protocol.codes


def test_a_request_names_only_results_and_causes_that_exist(protocol):
    for _, _, result, causes, *_ in table_rows("Request"):
        assert {each.strip("[]") for each in result} <= {"str", *protocol.rows, *protocol.messages}
        assert set(causes) <= {*protocol.codes["Cause"], *protocol.requests}  # "As for `open`"


def test_the_example_plays_a_game_to_its_end(tmp_path):
    (tmp_path / "client.py").write_text(re.search(r"```python\n(.*?)```", PAGE, re.DOTALL)[1])
    hub = ProcessHub(tmp_path)
    try:
        output = subprocess.check_output(
            [sys.executable, "client.py", f"ws://127.0.0.1:{hub.ports['web']}/ws"],
            cwd=tmp_path,
            env=os.environ | {"no_proxy": "*"},
            text=True,
            timeout=3 * PATIENCE_SECONDS,
        )
    finally:
        hub.finish()
    *moves, result = output.splitlines()
    assert 5 <= len(moves) <= 9
    assert [move.split()[1] for move in moves] == list("010101010"[: len(moves)])
    assert result.split()[0] in ("won:", "drawn:")
