"""Why a request could not be decoded, in a sentence. msgspec says so only in its own jargon."""

import re

from msgspec import DecodeError, ValidationError

_KINDS = {
    "int": "a whole number",
    "float": "a number",
    "str": "text",
    "bool": "true or false",
    "array": "a list",
    "object": "an object",
    "null": "null",
}
_BOUNDS = {">=": "at least", "<=": "at most"}

_PATH = re.compile(r" - at `\$\.([^`]*)`$")
_MISSING = re.compile(r"Object missing required field `(\w+)`")
_EXPECTED = re.compile(r"Expected `([^`]*)`(?: ([<>]=) (\S+))?")


def describe(error: DecodeError | RecursionError) -> str:
    """It repeats nothing that was sent, which may be long or a password."""
    if isinstance(error, RecursionError):
        return "The request is nested too deeply."
    if not isinstance(error, ValidationError):
        return "The request is not valid JSON."
    message = str(error)
    path = found[1].replace("[...]", "") if (found := _PATH.search(message)) else None
    subject = "The request" if path is None else f'The request\'s "{path}"'
    if missing := _MISSING.match(message):
        return f'{subject} has no "{missing[1]}".'
    if expected := _EXPECTED.match(message):
        kinds, relation, bound = expected.groups()
        if relation is not None:
            return f"{subject} must be {_BOUNDS[relation]} {bound}."
        return f"{subject} must be {' or '.join(_KINDS.get(k, k) for k in kinds.split(' | '))}."
    return f"{subject} has a value that this hub does not know."
