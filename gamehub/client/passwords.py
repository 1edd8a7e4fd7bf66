"""Which words of a typed line are passwords."""

import re

from gamehub.commands import accounts

_SLOTS = {f"/{command.name}": command.usage.split()[1:] for command in accounts.COMMANDS}


def carries_password(line: str) -> bool:
    return bool(_slots(line))


def mask(line: str) -> str:
    """The same length as the line, with its passwords hidden."""
    if not (slots := _slots(line)):
        return line
    shown = list(re.finditer(r"\S+", line))[: 1 + slots.count("NAME")][-1].end()
    return line[:shown] + re.sub(r"\S", "•", line[shown:])


def next_prompt(line: str) -> str | None:
    """How to ask for the next word that this command lacks, if that is a password."""
    missing = _slots(line)[len(line.split()) - 1 :]
    if not missing or missing[0] == "NAME":
        return None
    return {"OLD": "Old password: ", "NEW": "New password: "}.get(missing[0], "Password: ")


def _slots(line: str) -> list[str]:
    words = line.lower().split()
    return _SLOTS.get(words[0], []) if words else []
