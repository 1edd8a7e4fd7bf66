"""A handle is a name in letters alone, which is all that the clients can parse.

Most names are their own. Any other keeps its letters, and ends with a mark and a code for the rest:
``bea_2`` is ``beaXqDIW``. A guest's number is spelled in letters: ``guest-12`` is ``GuestBC``.
Each name has one handle and each handle one name, so nothing is stored.
"""

import re
from functools import lru_cache

from gamehub.games.interface import Level
from gamehub.lobby import ERASED_NAME, bot_name, is_guest_name

MAX_HANDLE_LENGTH = 31
"""xboard's buffer."""

_MARK = "Xq"
_SYMBOLS = "0123456789_-./"
_DIGITS = "ABCDEFGHIJKLMNOPRSTUVWXYZ"  # With no Q, a code never holds the mark.
_BASE = 16 * len(_SYMBOLS) + 1  # A digit for each symbol in each place, and none of them is 0.
_GUEST = re.compile("guest([a-j]+)", re.IGNORECASE)
_TO_LETTERS = str.maketrans("0123456789", "ABCDEFGHIJ")
_TO_DIGITS = str.maketrans("ABCDEFGHIJ", "0123456789")
# No player can take these handles as names, since they look like the bots' own.
_BOTS = {bot_name(level): bot_name(level).replace("-", "") for level in Level}
_BOT_NAMES = {handle: name for name, handle in _BOTS.items()}


@lru_cache(maxsize=4096)
def handle_of(name: str) -> str:
    if name.isalpha() and _MARK.lower() not in name.lower() and not _GUEST.fullmatch(name):
        return name
    if is_guest_name(name):
        return "Guest" + name.partition("-")[2].translate(_TO_LETTERS)
    if name in _BOTS:
        return _BOTS[name]
    if name == ERASED_NAME:
        return "deleted"
    number, code = 0, ""
    for place, character in reversed(list(enumerate(name))):
        if not character.isalpha():
            number = number * _BASE + place * len(_SYMBOLS) + _SYMBOLS.index(character) + 1
    while number:
        number, digit = divmod(number, len(_DIGITS))
        code += _DIGITS[digit]
    return "".join(filter(str.isalpha, name)) + _MARK + code


def name_of(word: str) -> str:
    """A word that is nobody's handle is taken as a name."""
    if not (word.isascii() and word.isalpha() and len(word) <= MAX_HANDLE_LENGTH):
        return word
    if guest := _GUEST.fullmatch(word):
        return f"guest-{guest[1].upper().translate(_TO_DIGITS)}"
    if (mark := word.lower().rfind(_MARK.lower())) < 0:
        return _BOT_NAMES.get(word.lower(), word)
    characters, number = list(word[:mark]), 0
    for letter in reversed(word[mark + len(_MARK) :].upper()):
        number = number * len(_DIGITS) + max(0, _DIGITS.find(letter))
    while number:
        number, digit = divmod(number, _BASE)
        place, symbol = divmod(digit - 1, len(_SYMBOLS))
        characters.insert(place, _SYMBOLS[symbol])
    name = "".join(characters)
    return name if name and handle_of(name).lower() == word.lower() else word
