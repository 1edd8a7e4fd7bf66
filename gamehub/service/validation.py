"""Turning TOML into typed settings, and saying which key is wrong and why."""

import re
from collections.abc import Collection, Iterator
from difflib import get_close_matches
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, get_args, get_origin

import msgspec
from msgspec import Struct
from msgspec.structs import fields

Settings = TypeVar("Settings", bound=Struct)

_TOML_WORDS = {
    "`object`": "a table",
    "`array`": "a list",
    "`str`": "a string",
    "`str | null`": "a string",
    "`str | array`": "a string or a list",
    "`int`": "an integer",
    "`float`": "a number",
    "`bool`": "true or false",
    "Expected": "expected",
    "Object missing required field": "it lacks the key",
}


class Invalid(ValueError):
    """The message starts with the key."""


def convert(document: dict[str, Any], root: type[Settings]) -> Settings:
    _check(document, root, "", root)
    return msgspec.convert(document, root)


def suggest(word: str, choices: Collection[str]) -> str:
    if close := get_close_matches(word.lower(), choices, n=1):
        return f"did you mean {close[0]}?"
    return f"the choices are {', '.join(sorted(choices))}"


def suggest_key(key: str, choices: Collection[str], root: type[Struct]) -> str:
    """In TOML a key that is added at the end of the file lands in the last table."""
    if key in root.__struct_fields__:
        return "it belongs at the top of the file, above every [table]"
    for table in fields(root):
        if _is_struct(table.type) and key in table.type.__struct_fields__:
            return f"it belongs under [{table.name}]"
    return suggest(key, choices)


def _check(value: object, kind: Any, key: str, root: type[Struct]) -> None:
    """Innermost first, since msgspec's own paths leave out the keys of a mapping."""
    if get_origin(kind) is UnionType and get_args(kind)[1:] == (NoneType,):
        kind = get_args(kind)[0]  # TOML has no null: the key may only be left out.
    for part in _parts(value, kind, key, root):
        _check(*part, root)
    try:
        msgspec.convert(value, kind)
    except msgspec.ValidationError as error:
        if get_origin(kind) is Literal:
            hint = suggest(str(value), get_args(kind))
            raise Invalid(f"{key}: {value!r} is unknown; {hint}") from None
        cause = re.sub("|".join(map(re.escape, _TOML_WORDS)), _in_toml_words, str(error))
        # A struct's own checks start their messages with the field's name.
        names_field = _is_struct(kind) and cause.startswith(kind.__struct_fields__)
        raise Invalid(f"{key}.{cause}" if names_field else f"{key}: {cause}") from None


def _parts(
    value: object, kind: Any, key: str, root: type[Struct]
) -> Iterator[tuple[object, Any, str]]:
    if isinstance(value, dict) and _is_struct(kind):
        kinds = {field.name: field.type for field in fields(kind)}
        for name, item in value.items():
            inner = f"{key}.{name}" if key else name
            if name not in kinds:
                raise Invalid(f"{inner}: no such key; {suggest_key(name, kinds, root)}")
            yield item, kinds[name], inner
    elif isinstance(value, dict) and get_origin(kind) is dict:
        for name, item in value.items():
            yield item, get_args(kind)[1], f"{key}.{name}"
    elif isinstance(value, list) and get_origin(kind) is tuple:
        for index, item in enumerate(value):
            yield item, get_args(kind)[0], f"{key}[{index}]"


def _is_struct(kind: Any) -> bool:
    return isinstance(kind, type) and issubclass(kind, Struct)


def _in_toml_words(found: re.Match[str]) -> str:
    return _TOML_WORDS[found[0]]
