"""Games that are drawn from a seed, and played on a memory hub through its doors' clients.

What the players do, and how long they think, comes from the seed alone. They act only through the
doors. The script looks into the hub to read its clocks, and to see when a game is held or over.
"""

from dataclasses import dataclass, field
from random import Random

from gamehub.games.chess import Chess
from gamehub.games.martian import MartianChess
from gamehub.lobby import DAY, Reason
from tests.durability.actors import Actor
from tests.durability.chairs import Ggz6, Ggz10, Mchess, NamedRelay, Web
from tests.support.games import EVERY_SPECIAL_MOVE, FOOLS_MATE

FIRST_MOVE_SECONDS = 30
GRACE_SECONDS = 120
MATES = (FOOLS_MATE, ["e2e4", "e7e5", "f1c4", "b8c6", "d1h5", "g8f6", "h5f7"], EVERY_SPECIAL_MOVE)


@dataclass(frozen=True)
class Pace:
    terms: str
    seconds: int | None = None
    increment: int = 0
    correspondence: bool = False


UNTIMED = Pace("")
PACES = (Pace("1+0", 60), Pace("1+2", 60, 2), UNTIMED, Pace("1d", DAY, correspondence=True))


@dataclass
class Outcome:
    """All of a game that no fault may change."""

    result: object = None
    """None if the game was not stored as finished."""
    moves: list = field(default_factory=list)
    standings: list = field(default_factory=list)
    shown_the_end: list = field(default_factory=list)
    stored_times: list = field(default_factory=list)
    running_times: list = field(default_factory=list)
    """Every clock, each time that a player is about to act."""
    overruns: list = field(default_factory=list)
    """By how much the hub was late, each time that a player let a deadline pass."""


def bot_move(moves, choices):
    return Random(" ".join(moves)).choice(sorted(choices))


def draw_games(hub, seed):
    """Five games, with a player on every door. The first kind of each is its host's."""
    rng = Random(seed)
    chess_hosts, martians = [NamedRelay, Web], [Mchess, Web]
    tables = [
        (Chess(), rng.choice(chess_hosts), Ggz6),
        (Chess(), rng.choice(chess_hosts), Ggz10),
        (Chess(), NamedRelay, rng.choice(chess_hosts)),
        (MartianChess(), Mchess, rng.choice(martians)),
        (MartianChess(), Web, *rng.choices(martians, k=3)),
    ]
    return [Game(hub, Random(rng.random()), f"game{n}", *table) for n, table in enumerate(tables)]


class Game(Actor):
    def __init__(self, hub, rng, name, rules, *kinds):
        super().__init__(hub)
        self.rng, self.name, self.rules = rng, name, rules
        self.pace = rng.choice(PACES)
        accounts = self.pace.correspondence or rng.random() < 0.5
        seats = rng.sample(range(len(kinds)), len(kinds))
        chairs = [
            kind(self, seat, f"{name}{'abcd'[seat]}", accounts or rng.random() < 0.3)
            for kind, seat in zip(kinds, seats, strict=True)
        ]
        self.host = chairs[0]
        self.chairs = sorted(chairs, key=lambda chair: chair.seat)
        self.playing = list(self.chairs)
        self.online = []
        self.script, self.resumed = [], False
        self.position = self.position_after([])
        self.left = [self.pace.seconds] * len(kinds)
        self.ending = rng.choice(self._endings())
        self.outcome = Outcome()
        self.faults = []
        """Those that came while it was being played."""
        self.expected_reason = self.record = None
        self._plies_shown = 0

    def __str__(self):
        doors = ", ".join(type(chair).__name__ for chair in self.chairs)
        return f"{self.name}: {self.rules.key} {self.pace.terms} ({doors}) {self.ending.__name__}"

    def position_after(self, moves):
        position = self.rules.start(len(self.chairs), {})
        for move in moves:
            position.play(move)
        return position

    def run(self):
        yield self._seconds(20)
        self._begin()
        self.expected_reason = yield from self.ending()
        yield self._not_held
        self._note_outcome()
        self._hang_up(*self.online)

    def come_back(self, *chairs):
        """As their clients would: by password or token, and then to the table."""
        self.resumed = True
        for chair in chairs:
            if self.pace.correspondence:
                chair.visit(self.hub, self.record.table)
            else:
                chair.come_back(self.hub)
            chair.await_game(self.script[: self._plies_shown])
            self.online.append(chair)

    def answer_pings(self):
        """At once, for a late answer would be credited as lag."""
        for chair in self.online:
            if chair.client.link.value():
                chair.client.pump()

    # Endings. Each plays a whole game, and returns the reason that its result should have.

    def _endings(self):
        endings = [self.resignation, self.agreement]
        if self.pace is UNTIMED:
            endings += [self.claim, self.leaving]
        elif self.pace.correspondence:
            endings += [self.flag]
        else:
            endings += [self.flag, self.flag, self.leaving, self.no_first_move]
        return endings + [self.mate] * 2 * isinstance(self.rules, Chess)

    def mate(self):
        """The winner goes at once, without waiting to see the move stored."""
        *moves, last = self.rng.choices(MATES, weights=(3, 3, 1))[0]
        for move in moves:
            yield from self._turn(move)
        yield from self._think()
        winner = self._mover
        self._send(last)
        self._hang_up(winner)
        return "checkmate"

    def resignation(self):
        yield from self._opening()
        yield from self._knock_out(lambda: self._give_up("resign"))
        return Reason.RESIGNATION

    def leaving(self):
        yield from self._opening()
        yield from self._knock_out(lambda: self._give_up("leave"))
        return Reason.FORFEIT

    def flag(self):
        yield from self._opening()
        yield from self._knock_out(lambda: self._idle(self.left[self._mover.seat]))
        return Reason.TIME

    def claim(self):
        yield from self._opening()
        yield from self._knock_out(self._ignore_claim)
        return Reason.ABANDONED

    def agreement(self):
        yield from self._opening()
        first, *others = self.rng.sample(self.playing, len(self.playing))
        first.client.command("/draw")
        for chair in others:
            yield from self._think()
            chair.client.command("/accept")
        return Reason.AGREEMENT

    def no_first_move(self):
        for _ in range(self.rng.randrange(len(self.chairs))):
            yield from self._turn()
        yield from self._idle(FIRST_MOVE_SECONDS)
        return Reason.NO_FIRST_MOVE

    # Parts of a game.

    def _begin(self):
        host, others = self.host, [chair for chair in self.chairs if chair is not self.host]
        for chair in self.chairs:
            chair.arrive(self.hub)
        seats = f"seat={host.seat + 1} seats={len(self.chairs)}"
        host.client.command(f"/new {self.rules.key} private {seats} {self.pace.terms}")
        for chair in others:
            host.client.command(f"/invite {chair.name}")
            chair.accept()
        for chair in self.chairs:
            chair.await_game([])
            chair.keep_token()
        self.online += self.chairs
        names = [chair.name for chair in self.chairs]
        matches = filter(None, (table.match for table in self.hub.lobby.tables))
        (self.record,) = (match.record for match in matches if match.names == names)

    def _opening(self):
        for _ in range(len(self.chairs) + self.rng.randrange(6)):
            yield from self._turn()

    def _knock_out(self, lose):
        """Players lose one by one until one is left. Meanwhile bots play on in their seats."""
        while True:
            loser = yield from lose()
            if len(self.playing) == 2:
                return
            yield self._not_held
            self.playing.remove(loser)
            if self.online:
                self._hang_up(loser)
            else:
                self.come_back(*self.playing)
            yield from self._bots_move()
            for _ in range(self.rng.randrange(3)):
                yield from self._turn()

    def _turn(self, move=None):
        mover = self._mover
        asides = [self._think_long, self._refuse_draw, self._lose_link] * self._all_have_moved
        yield from self.rng.choice([self._think] * 5 + asides)()
        if self.pace.correspondence:
            self.left[mover.seat] = self.pace.seconds
        elif self._on_the_clock:
            self.left[mover.seat] += self.pace.increment
        self._send(move or self._quiet_move())
        yield from self._see_move(mover)
        yield from self._bots_move()

    def _bots_move(self):
        while self._mover not in self.playing:
            self._play(bot_move(self.script, self.position.legal_moves()))
            yield from self._see_move(None)

    def _see_move(self, mover):
        def shown():
            others = [chair for chair in self.online if chair is not mover]
            for chair in others:
                chair.pump()
            return others and all(chair.shown == len(self.script) for chair in others)

        yield shown
        self._plies_shown = len(self.script)

    def _think(self, seconds=None):
        seat = self._mover.seat
        if seconds is None:
            seconds = self._seconds(min(8, (self.left[seat] or 60) / 4))
        yield seconds
        if self._on_the_clock:
            self.left[seat] -= seconds
        self._note_clocks()

    def _think_long(self):
        """Offline for up to an hour, or else until a flag or a claim is two seconds away."""
        if self.pace.correspondence:
            self._hang_up(*self.online)
            yield from self._think(self._seconds(3600))
            self.come_back(*self.playing)
        elif self.pace is UNTIMED:
            self._opponent().client.command("/claim")
            yield from self._think(GRACE_SECONDS - 2)
        else:
            yield from self._think(max(0, self.left[self._mover.seat] - 2))

    def _refuse_draw(self):
        self._opponent().client.command("/draw")
        yield from self._think()
        if self.rng.random() < 0.5:  # Otherwise the move declines it.
            self._mover.client.command("/decline")

    def _lose_link(self):
        """Not with a live clock, which runs for an absent player but stops after a restart."""
        chair = self.rng.choice(self.playing)
        if self.pace is UNTIMED and (chair.member or isinstance(chair, NamedRelay | Web)):
            self._hang_up(chair)
            yield self._seconds(GRACE_SECONDS - 1)
            self.come_back(chair)
        yield from self._think()

    def _give_up(self, how):
        yield from self._think()
        loser = self.rng.choice(self.playing)
        getattr(loser, how)()
        return loser

    def _ignore_claim(self):
        yield from self._think()
        self._opponent().client.command("/claim")
        return (yield from self._idle(GRACE_SECONDS))

    def _idle(self, deadline):
        idler, due = self._mover, self.now + deadline

        def acted_on():
            match = self._match
            return not match or match.result or match.stalled or idler.seat in match.record.dropouts

        if self.pace.correspondence:
            self._hang_up(*self.online)
        yield deadline - min(deadline / 2, 600)
        self._note_clocks()
        yield acted_on
        self.outcome.overruns.append(self.now - due)
        return idler

    # Single steps.

    @property
    def _match(self):
        table = self.hub.lobby.tables.find(self.record.table)
        return table and table.match

    @property
    def _mover(self):
        return self.chairs[self.position.turn]

    @property
    def _all_have_moved(self):
        return len(self.script) >= len(self.chairs)

    @property
    def _on_the_clock(self):
        """In a live game, each player's first move is free."""
        return self.pace.correspondence or (self.pace is not UNTIMED and self._all_have_moved)

    def _not_held(self):
        return not (self._match and self._match.stalled)

    def _opponent(self):
        return self.rng.choice([chair for chair in self.playing if chair is not self._mover])

    def _seconds(self, limit):
        """In tenths, as a finished game's times are stored."""
        return self.rng.randint(0, int(10 * limit + 1e-6)) / 10

    def _quiet_move(self):
        """Any that does not end the game."""
        while True:
            move = self.rng.choice(self.position.legal_moves())
            if self.position_after([*self.script, move]).outcome is None:
                return move

    def _send(self, move):
        mover = self._mover
        self._play(move)
        mover.move(move)

    def _play(self, move):
        self.script.append(move)
        self.position.play(move)

    def _hang_up(self, *chairs):
        for chair in chairs:
            self.online.remove(chair)
            chair.client.drop()

    def _note_clocks(self):
        assert self._match, "the game is over too soon"
        if (clocks := self._match.clocks) is not None:
            self.outcome.running_times += [clocks.left(chair.seat) for chair in self.playing]

    def _note_outcome(self):
        store, outcome = self.hub.store, self.outcome
        if (game := store.finished_game(self.record.id)) is not None:
            outcome.result, outcome.moves = game.result, game.moves
            outcome.stored_times = game.seconds_left
        accounts = filter(None, (seat.account for seat in self.record.seats))
        outcome.standings = [store.standings(account) for account in accounts]
        for chair in self.online:
            chair.pump()
        outcome.shown_the_end = sorted(chair.name for chair in self.online if chair.over)
