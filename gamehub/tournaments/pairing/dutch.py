"""The call to Gacrux, FIDE's implementation of the Dutch system."""

from collections.abc import Collection

from gacrux.gacruxexeptions import GacruxNoLegalPairing
from gacrux.pairingdutch import pairing_dutch
from gacrux.trf2json import trf2json

from gamehub.tournaments.pairing.crosstable import Crosstable
from gamehub.tournaments.pairing.interface import NoLegalPairing
from gamehub.tournaments.pairing.trf import write_trf


def dutch_pairs(table: Crosstable, present: Collection[int]) -> list[tuple[int, int]]:
    """White and Black of each game. Of an odd number, the one left out has the bye."""
    ids = {number: entrant.id for number, entrant in enumerate(table.seeded(), 1)}
    reader = trf2json()
    reader.parse_file(write_trf(table), False)
    tournament = reader.get_tournament(1)
    tournament["topColor"] = "w"  # It does not read the XXC line, and would guess.
    for competitor in tournament["competitors"]:
        competitor["present"] = ids[competitor["cid"]] in present
    engine = pairing_dutch(tournament, len(table.rounds) + 1, {"experimental": [], "verbose": 0})
    try:
        brackets = engine.compute_pairing(checkonly=False)
    except GacruxNoLegalPairing:
        raise NoLegalPairing from None
    pairs = [(pair["w"], pair["b"]) for bracket in brackets for pair in bracket["pairs"]]
    return [(ids[white], ids[black]) for white, black in pairs if white and black]
