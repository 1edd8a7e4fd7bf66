"""Crosstables from the short notation of a wall chart."""

import re

from gamehub.tournaments.pairing import Bye, Crosstable, Entrant, Outcome, Pairing, Round, System

BYES = {"U": Bye.ALLOCATED, "H": Bye.HALF, "Z": Bye.ZERO}
OUTCOMES = {
    ">": Outcome.WHITE_WINS,
    "=": Outcome.DRAW,
    "<": Outcome.BLACK_WINS,
    "+-": Outcome.WHITE_WINS_BY_FORFEIT,
    "-+": Outcome.BLACK_WINS_BY_FORFEIT,
    "--": Outcome.DOUBLE_FORFEIT,
    "?": None,
}


def field(players):
    """Numbered from 1, strongest first."""
    return tuple(Entrant(n, f"player{n}", 3000 - n) for n in range(1, players + 1))


def round_of(text):
    """`1>2` is a win for White, who is 1. `3+-4` is a forfeit, `5?6` is still on, `7H` a bye."""
    words = [re.fullmatch(r"(\d+)(\D+)(\d*)", word).groups() for word in text.split()]
    return Round(
        tuple(Pairing(int(a), int(b), OUTCOMES[sign]) for a, sign, b in words if b),
        {int(a): BYES[sign] for a, sign, b in words if not b},
    )


def crosstable(players, *rounds, system=System.SWISS, total=9):
    return Crosstable(system, field(players), total, tuple(map(round_of, rounds)))
