"""Swiss pairing: who plays, on which board, and who has the bye."""

from collections.abc import Mapping, Sequence
from enum import StrEnum, auto

from gamehub.tournaments.pairing.cells import cells_by_entrant, total_points
from gamehub.tournaments.pairing.crosstable import Bye, Crosstable, Pairing, Round
from gamehub.tournaments.pairing.interface import NoLegalPairing
from gamehub.tournaments.pairing.monrad import monrad_pairs


class SwissRules(StrEnum):
    DUTCH = auto()
    MONRAD = auto()


def pair_swiss(
    table: Crosstable, byes: Mapping[int, Bye], rules: SwissRules = SwissRules.DUTCH
) -> Round:
    """Blocks, so the hub calls it through an `IPairer`. Raises `NoLegalPairing`."""
    points = {entrant: total_points(cells) for entrant, cells in cells_by_entrant(table).items()}
    ranked = [e.id for e in table.seeded() if not e.withdrawn and e.id not in byes]
    ranked.sort(key=lambda entrant: -points[entrant])
    if len(ranked) < 2:
        raise NoLegalPairing
    later_round = _dutch_pairs if rules is SwissRules.DUTCH else monrad_pairs
    pairs = later_round(table, ranked) if table.rounds else _first_round(ranked)
    rank = {entrant: index for index, entrant in enumerate(ranked)}

    def board_order(pair: tuple[int, int]) -> tuple[float, float, int]:
        higher, lower = sorted(pair, key=rank.__getitem__)
        return -points[higher], -points[lower], rank[higher]

    left_out = set(ranked).difference(*pairs)
    return Round(
        tuple(Pairing(*pair) for pair in sorted(pairs, key=board_order)),
        {**byes, **dict.fromkeys(left_out, Bye.ALLOCATED)},
        by_monrad=rules is SwissRules.MONRAD and bool(table.rounds),
    )


def _first_round(ranked: Sequence[int]) -> list[tuple[int, int]]:
    """The top half meets the bottom half. Gacrux takes seconds to find that in a large field."""
    half = len(ranked) // 2
    pairs = zip(ranked[:half], ranked[half:], strict=False)
    return [(low, high) if board % 2 else (high, low) for board, (high, low) in enumerate(pairs)]


def _dutch_pairs(table: Crosstable, ranked: Sequence[int]) -> list[tuple[int, int]]:
    # Only a worker gets here, and the hub is spared the import of Gacrux and NetworkX.
    from gamehub.tournaments.pairing.dutch import dutch_pairs

    return dutch_pairs(table, set(ranked))
