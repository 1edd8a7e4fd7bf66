"""Pairs seeded tournaments, and asks bbpPairings for the same rounds."""

import subprocess
import tempfile
from collections import Counter
from pathlib import Path
from random import Random

from msgspec.structs import replace

from gamehub.tournaments.pairing import Bye, NoLegalPairing, Round, pair_swiss, write_trf
from tests.support.swiss import Simulation

NO_VALID_PAIRING = 1


class Bbp:
    def __init__(self, program):
        self._program = program

    def pair(self, table, byes):
        """The boards in order, by pairing number, with 0 for the bye. None if there are none."""
        absent = {entrant.id: Bye.ZERO for entrant in table.entrants if entrant.withdrawn}
        trf = write_trf(replace(table, rounds=(*table.rounds, Round((), absent | byes))))
        # Those who are to be paired must have nothing in the new round's columns.
        lines, entrants = trf.splitlines(), table.seeded()
        for index, entrant in enumerate(entrants, len(lines) - len(entrants)):
            if entrant.id not in absent | byes:
                lines[index] = lines[index].removesuffix("  0000 - Z")
        done = self._run("\r\n".join([*lines, ""]), "-p")
        if done.returncode == NO_VALID_PAIRING:
            return None
        done.check_returncode()
        return [tuple(map(int, line.split())) for line in done.stdout.splitlines()[1:]]

    def complaints(self, table):
        """Whatever the checker prints besides the number of each round."""
        done = self._run(write_trf(table), "-c")
        done.check_returncode()
        return [line for line in done.stdout.splitlines() if line and ": Round #" not in line]

    def _run(self, trf, action):
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "event.trf")
            path.write_bytes(trf.encode())
            command = [self._program, "--dutch", path, action]
            return subprocess.run(command, capture_output=True, text=True)


def boards(table, round_):
    numbers = {entrant.id: number for number, entrant in enumerate(table.seeded(), 1)}
    games = [(numbers[game.white], numbers[game.black]) for game in round_.pairings]
    return games + [(numbers[e], 0) for e, bye in round_.byes.items() if bye is Bye.ALLOCATED]


def compare(bbp, seed, max_players, trouble, tally):
    random = Random(seed)
    players = random.randint(4, random.choice([12, max_players]))
    event = Simulation(seed, players, random.randint(3, min(players - 1, 11)), trouble)
    for number in range(1, event.table.total_rounds + 1):
        byes = event.before_round()
        if sum(not e.withdrawn for e in event.table.entrants) - len(byes) < 2:
            break  # bbpPairings would make a round with no game in it.
        theirs = bbp.pair(event.table, byes)
        try:
            round_ = pair_swiss(event.table, byes)
        except NoLegalPairing:
            if theirs:
                tally["rounds that differ"] += 1
                print(f"seed {seed}, round {number}: only bbpPairings can pair it")
            else:
                tally["rounds that neither can pair"] += 1
            break
        if (ours := boards(event.table, round_)) == theirs:
            tally["rounds alike in pairs, colours and board order"] += 1
        else:
            tally["rounds that differ"] += 1
            print(f"seed {seed}, round {number}:\n  ours {ours}\n  theirs {theirs}")
        event.play(round_)
    if complaints := bbp.complaints(event.table):
        tally["files that the checker faults"] += 1
        print(f"seed {seed}:", *complaints, sep="\n")
    else:
        tally["files that the checker accepts"] += 1


def run(program, tournaments, max_players, trouble):
    """Whether all agreed."""
    tally = Counter({"rounds that differ": 0, "files that the checker faults": 0})
    for seed in range(tournaments):
        compare(Bbp(program), seed, max_players, trouble, tally)
    for what, count in tally.items():
        print(f"{count:6} {what}")
    return not (tally["rounds that differ"] or tally["files that the checker faults"])
