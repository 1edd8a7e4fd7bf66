"""Which words of a typed line are passwords. A resume token counts as one."""

import re

from gamehub.commands import accounts
from gamehub.lobby import quote_password

_SLOTS = {
    f"/{command.name}": command.usage.split()[1:]
    for command in accounts.COMMANDS
    if command.run is not accounts.client_password
}
_PROMPTS = {"OLD": "Old password: ", "NEW": "New password: ", "TOKEN": "Token: "}


def carries_password(line: str) -> bool:
    return bool(_slots(line))


def mask(line: str) -> str:
    """The same length as the line, with its passwords hidden."""
    if not (slots := _slots(line)):
        return line
    shown = list(re.finditer(r"\S+", line))[: 1 + slots.count("NAME")][-1].end()
    return line[:shown] + re.sub(r"\S", "•", line[shown:])


def prompts(line: str) -> list[str]:
    """How to ask for the arguments that this command lacks, if they are all passwords."""
    missing = _slots(line)[len(line.split()) - 1 :]
    return [] if "NAME" in missing else [_PROMPTS.get(slot, "Password: ") for slot in missing]


def complete(line: str, answers: list[str]) -> str:
    """The line, with the answers to its `prompts`."""
    return " ".join([line, *map(quote_password, answers)])


def _slots(line: str) -> list[str]:
    words = line.lower().split()
    return _SLOTS.get(words[0], []) if words else []
