"""Round robins by FIDE's Berger tables."""

from gamehub.tournaments.pairing.crosstable import Bye, Crosstable, Pairing, Round, forfeit


def round_robin_rounds(players: int) -> int:
    """In one cycle. Everyone has then met everyone, so no Swiss can have more."""
    return players if players % 2 else players - 1


def berger_round(players: int, index: int) -> list[tuple[int, int]]:
    """White's and Black's numbers, from 1, on each board of an even field. Rounds count from 0."""
    others = players - 1
    pivot = index * players // 2 % others
    top = (players, pivot + 1) if index % 2 else (pivot + 1, players)
    rest = [((pivot + i) % others + 1, (pivot - i) % others + 1) for i in range(1, players // 2)]
    return [top, *rest]


def pair_round_robin(table: Crosstable) -> Round:
    """The next round. The field must be the one that began the tournament.

    A withdrawn entrant is still paired, and the pairing comes already forfeited. The odd player
    out has a zero-point bye. Each further cycle reverses the colours.
    """
    entrants = table.seeded()
    length = round_robin_rounds(len(entrants))
    cycle, index = divmod(len(table.rounds), length)
    is_last_cycle = (cycle + 1) * length >= table.total_rounds
    if not is_last_cycle and length > 1 and index >= length - 2:
        # FIDE swaps these two rounds, so that nobody has one colour three times running.
        index = 2 * length - 3 - index
    pairings, byes = [], {}
    for numbers in berger_round(length + 1, index):
        if max(numbers) > len(entrants):
            byes[entrants[min(numbers) - 1].id] = Bye.ZERO
            continue
        white, black = (entrants[number - 1] for number in numbers[:: -1 if cycle % 2 else 1])
        outcome = forfeit(white_absent=white.withdrawn, black_absent=black.withdrawn)
        pairings.append(Pairing(white.id, black.id, outcome))
    return Round(tuple(pairings), byes)
