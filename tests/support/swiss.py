"""Seeded Swiss tournaments in which everything happens that does at a club."""

from random import Random

from msgspec.structs import replace

from gamehub.tournaments.pairing import Bye, Crosstable, Entrant, Outcome, Round, System

FORFEITS = [outcome for outcome in Outcome if not outcome.played]


class Simulation:
    """`trouble` is the chance of each forfeit, bye, late entry and withdrawal."""

    def __init__(self, seed, players, rounds, trouble=0.04):
        self._random = Random(seed)
        self._trouble = trouble
        self.table = Crosstable(System.SWISS, (), rounds)
        for _ in range(players):
            self._enter()

    def before_round(self):
        """Let players come and go, and return the byes that they ask for."""
        if self.table.rounds:
            entrants = [
                replace(entrant, withdrawn=not entrant.withdrawn) if self._happens() else entrant
                for entrant in self.table.entrants
            ]
            self.table = replace(self.table, entrants=tuple(entrants))
            for _ in range(5):
                if self._happens():
                    self._enter()
        return {
            entrant.id: self._random.choice([Bye.HALF, Bye.ZERO])
            for entrant in self.table.entrants
            if not entrant.withdrawn and self._happens()
        }

    def play(self, round_):
        pairings = tuple(replace(game, outcome=self.outcome(game)) for game in round_.pairings)
        self.table = replace(self.table, rounds=(*self.table.rounds, Round(pairings, round_.byes)))

    def outcome(self, game):
        if self._happens():
            return self._random.choice(FORFEITS)
        if self._random.random() < 0.15:
            return Outcome.DRAW
        white, black = self.table.entrants[game.white], self.table.entrants[game.black]
        expected = 1 / (1 + 10 ** ((black.rating - white.rating) / 400))
        return Outcome.WHITE_WINS if self._random.random() < expected else Outcome.BLACK_WINS

    def _enter(self):
        number = len(self.table.entrants)
        entrant = Entrant(number, f"player{number}", self._random.randrange(1000, 2200, 10))
        self.table = replace(self.table, entrants=(*self.table.entrants, entrant))

    def _happens(self):
        return self._random.random() < self._trouble
