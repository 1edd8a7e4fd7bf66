"""The hub dies just before, or just after, each commit of a whole tournament in turn."""

import random

import pytest

from gamehub.lobby import Topic
from gamehub.tournaments.notices import TournamentNotice
from gamehub.tournaments.pairing import Outcome
from gamehub.tournaments.records import Stage, Status
from tests.support.lobby import OPENING, log_in, play
from tests.support.tournaments import Club

MAX_STEPS = 2000


class Crash(BaseException):
    """Nothing in the hub catches it."""


class Witness:
    """Plays at random, and remembers whatever a door could have shown."""

    def __init__(self, hub, settings, seed):
        self.hub, self.random = hub, random.Random(seed)
        self.club = Club(hub, 5, settings).order("bot easy")
        self.pairings, self.outcomes, self.byes = {}, {}, {}
        self.commits, self.crashes = 0, 0
        self.rulings = set()
        self.watch()

    def watch(self):
        """Each life of the hub lasts a few commits, and ends before or after the last."""
        store, commit = self.hub.store, self.hub.store.commit
        fatal, after = self.commits + self.random.randint(1, 16), self.random.random() < 0.5

        def mortal_commit(wait=True):
            self.commits += 1
            if self.commits == fatal and not after:
                raise Crash
            commit(wait)
            if self.commits == fatal:
                raise Crash

        store.commit = mortal_commit
        self.hub.lobby.events.subscribe(self.look)

    def look(self, notice):
        if isinstance(notice, TournamentNotice):
            self.compare(notice.tournament)

    def compare(self, event):
        for label, board in event.boards.items():
            self.pairings.setdefault(label, set()).add((board.white.name, board.black.name))
            if board.outcome is not None:
                self.outcomes.setdefault(label, set()).add(board.outcome)
        for number, paired in enumerate(event.rounds):
            if paired.boards:
                self.byes.setdefault(number, set()).add(frozenset(paired.byes.items()))

    def recover(self):
        hub, club = self.hub, self.club
        self.crashes += 1
        del hub.store.commit
        hub.crash(downtime=1)
        event = hub.context.tournaments.directory.find(club.number)
        if event is not None:
            assert self.pairings.keys() <= event.boards.keys()
            assert all(event.boards[label].outcome for label in self.outcomes)
        club.people = {name: log_in(hub, name) for name in club.people}
        club.org = log_in(hub, "org")
        tags = [table.arranged for table in hub.lobby.tables if table.live]
        assert len(tags) == len(set(tags))
        self.watch()

    def ruled_on(self):
        """The rated games that go on after a ruling."""
        counted = {board.table for board in self.club.event.undecided()}
        return [table for table in self.hub.lobby.tables if table.in_play and table not in counted]

    def step(self):
        club, roll = self.club, self.random.random()
        event = club.event
        if event.stage is Stage.OPEN:
            club.order("start")
        elif ruled := [t for t in self.ruled_on() if t.match.mover is not None]:
            club[ruled[0].match.mover.name].say("/resign")
        elif absent := [e for e in event.field() if e.status is Status.ABSENT]:
            club[absent[0].name].say(club.line("back"))
        elif not (boards := [b for b in event.undecided() if b.table and b.table.in_play]):
            self.hub.advance(1)
        elif (mover := (board := self.random.choice(boards)).table.match.mover) is None:
            self.hub.advance(0.02)
        elif roll < 0.05:
            self.rulings.add(board.table.arranged)
            club.order(f"result {board.label} 1/2")
        elif roll < 0.12:
            club[mover.name].say("/leave")
        elif roll < 0.6 and board.table.match.begun:
            club[mover.name].say("/resign")
        else:
            club[mover.name].move(self.random.choice(board.table.match.position.legal_moves()))

    def run(self):
        for _ in range(MAX_STEPS):
            try:
                if self.club.event.over and not self.ruled_on():
                    break
                event = self.club.event
                if event.arena is not None and len(self.outcomes) >= 8 and not event.over:
                    self.club.order("end")
                self.step()
            except Crash:
                self.recover()
        del self.hub.store.commit
        self.hub.crash()
        self.club.org = log_in(self.hub, "org")
        self.compare(self.club.event)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("system", ["swiss", "round-robin", "arena"])
def test_no_pairing_changes_and_no_result_is_lost_or_doubled(hub, system, seed):
    witness = Witness(hub, f"{system} tictactoe 5+0 pause=1", seed)
    witness.run()
    event = witness.club.event
    assert (event.stage, witness.crashes > 3) == (Stage.FINISHED, True)
    assert witness.pairings.keys() == witness.outcomes.keys() == event.boards.keys()
    for shown in (witness.pairings, witness.outcomes, witness.byes):
        assert all(len(versions) == 1 for versions in shown.values())

    games = [hub.store.finished_game(number) for number, _ in hub.store.endings(None, 0, 1000)]
    decided = [game for game in games if game.result.decided]
    assert len({game.record.arranged for game in decided}) == len(decided)
    counted = {board.record.game for board in event.boards.values()}
    decided = [
        game
        for game in decided
        if game.record.id in counted or game.record.arranged not in witness.rulings
    ]
    by_winners = {(0,): Outcome.WHITE_WINS, (1,): Outcome.BLACK_WINS, (): Outcome.DRAW}
    assert {game.record.id: by_winners[game.result.winners] for game in decided} == {
        board.record.game: board.outcome for board in event.boards.values() if board.record.game
    }
    if event.arena is None:
        byes = sum(bye.points for each in event.rounds for bye in each.byes.values())
        games = sum(sum(board.outcome.points) for board in event.boards.values())
        assert sum(witness.club.points().values()) == games + byes
    assert not any(table.live for table in hub.lobby.tables)


def test_nothing_is_shown_while_the_disk_fails(hub):
    club = Club(hub, 2, "round-robin chess 5+3 cycles=2 pause=1").order("start")
    [board] = club.event.undecided()
    white, black = club.players_of(board)
    white.move(OPENING[0])
    black.move(OPENING[1])
    hub.store.broken = True
    black.say("/resign")
    assert (board.outcome, Topic.SCORED in black.topics()) == (None, False)
    hub.store.broken = False
    hub.advance(1)
    assert board.outcome is Outcome.WHITE_WINS
    hub.store.broken = True
    hub.advance(5)
    assert (len(club.event.rounds), Topic.PAIRED in black.topics()) == (1, False)
    hub.store.broken = False
    hub.advance(1)
    assert white.table.in_play


@pytest.mark.parametrize(("moves", "seconds"), [(OPENING, 5), ([], 120)])
def test_one_who_does_not_return_after_a_crash_loses_by_forfeit(make_hub, moves, seconds):
    hub = make_hub(limits={"resume_seconds": 5})
    club = Club(hub, 2, "swiss chess 5+3").order("start")
    play(club["ada"], club["bob"], moves)
    hub.crash()
    club.org = log_in(hub, "bob")
    hub.advance(seconds - 1)
    assert club.points() == {"bob": 0, "ada": 0}
    hub.advance(1)
    assert club.points() == {"bob": 1, "ada": 0}


@pytest.mark.parametrize("commits", [1, 2])
@pytest.mark.parametrize("small_field", [0, 64])
def test_the_placings_follow_a_correction_through_a_crash(hub, monkeypatch, small_field, commits):
    monkeypatch.setattr("gamehub.tournaments.context.SMALL_FIELD", small_field)
    club = Club(hub, 2, "swiss chess 5+3").order("start")
    club.play_round()
    key, commit, left = club["bob"].player.key, hub.store.commit, [commits]

    def mortal_commit(wait=True):
        commit(wait)
        left[0] -= 1
        if not left[0]:
            raise Crash

    def correct():
        club.order("result 1.1 0-1")
        hub.advance(0.1)

    hub.store.commit = mortal_commit
    with pytest.raises(Crash):
        correct()
    del hub.store.commit
    hub.crash()
    hub.advance(1)
    directory = hub.context.tournaments.directory
    [past] = directory.past(key)
    assert (past.winners, past.placing.place, len(directory)) == (["bob"], 1, 0)
