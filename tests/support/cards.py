"""Tricks: a small game of hidden cards for two partnerships, to prove the game interface.

Chance deals two cards to each seat, as one move. The highest card takes each trick, its winner
leads, and the side with the most points on the cards that it takes wins.
"""

from zope.interface import implementer

from gamehub.games.base import Game, Position
from gamehub.games.interface import CHANCE, Board, IChance, IHidden, ITakebacks, ITeams, Outcome

DECK = "ABCDEFGHJKLM"
HAND, SEATS, UNKNOWN = 2, 4, "?"
TEAMS = ((0, 2), (1, 3))


@implementer(IChance, IHidden, ITakebacks)
class Deal(Position):
    def __init__(self):
        self.turn, self.scores = CHANCE, [0] * SEATS
        self.hands, self.trick, self.played = [[] for _ in range(SEATS)], {}, []

    def draw(self, random):
        return "".join(random.sample(DECK, HAND * SEATS))

    def observe(self, move, seat):
        if self.turn != CHANCE:
            return move
        return "".join(card if n // HAND == seat else UNKNOWN for n, card in enumerate(move))

    def sample(self, random):
        world = self.copy()
        seen = {*self.played, *(card for hand in self.hands for card in hand)}
        unseen = [card for card in DECK if card not in seen]
        random.shuffle(unseen)
        world.hands = [[unseen.pop() if c == UNKNOWN else c for c in hand] for hand in self.hands]
        return world

    def can_take_back(self, move):
        """A lead shows nothing that the next seat has acted on. Any other card does."""
        return self.turn != CHANCE and not self.trick

    def legal_moves(self):
        return [] if self.outcome or self.turn == CHANCE else list(self.hands[self.turn])

    def play(self, move):
        if self.turn == CHANCE:
            self.hands = [list(move[n : n + HAND]) for n in range(0, len(move), HAND)]
            self.turn = 0
            return
        hand = self.hands[self.turn]
        hand.remove(move if move in hand else UNKNOWN)
        self.played.append(move)
        self.trick[self.turn] = move
        self.turn = (self.turn + 1) % SEATS
        if len(self.trick) == SEATS:
            self.turn = max(self.trick, key=self.trick.get)
            self.scores[self.turn] += sum(DECK.index(card) for card in self.trick.values())
            self.trick = {}
        if len(self.played) == HAND * SEATS:
            totals = {team: sum(self.scores[seat] for seat in team) for team in TEAMS}
            best = [team for team in TEAMS if totals[team] == max(totals.values())]
            self.outcome = Outcome(best[0] if len(best) == 1 else (), "points")

    def board(self):
        cells = [card for hand in self.hands for card in [*hand, *[""] * HAND][:HAND]]
        return Board(HAND, SEATS, cells)


@implementer(ITeams)
class Tricks(Game):
    key = "tricks"
    title = "Tricks"
    description = "Take the tricks with your partner."
    seat_counts = (SEATS,)

    def start(self, seats, options):
        return Deal()

    def teams(self, seats):
        return TEAMS
