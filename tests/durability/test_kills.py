"""A real hub is killed again and again while it plays. GAMEHUB_KILLS says how often."""

import os
import random
import shutil
import sys
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from gamehub.games.chess import Chess
from gamehub.games.martian import MartianChess
from gamehub.games.reversi import Reversi
from gamehub.lobby import FinishedGame
from tests.durability.chairs import Ggz6, Ggz10, Ics, Mchess, NamedRelay, SilentRelay, Web
from tests.store.samples import opened, wait_until

KILLS = int(os.environ.get("GAMEHUB_KILLS", 3))
SEED = int(os.environ.get("GAMEHUB_SEED", 1))

PAIRINGS = [
    (Chess(), NamedRelay, Web),
    (Chess(), NamedRelay, Ggz6),
    (Chess(), Web, Ggz10),
    (Chess(), Web, Ics),
    (Chess(), SilentRelay, SilentRelay),
    (MartianChess(), Mchess, Mchess),
    (MartianChess(), Web, Mchess),
    (Reversi(), Web, Web),
]

# With a small log, kills land in checkpoints too.
EAGER_TWISTD = """
from gamehub.store import checkpointer
from twisted.scripts.twistd import run
checkpointer.SYNC_SECONDS, checkpointer.LOG_BYTES = 0.02, 128 << 10
run()
"""


class ScriptedGame:
    def __init__(self, rng, name, rules, *kinds):
        self.rules = rules
        self.silent = kinds[0] is SilentRelay
        self.clock = rng.choice(["", "60+1"])
        self.chairs = [
            kind(self, seat, f"{name}{'ab'[seat]}", member=not self.silent and rng.random() < 0.5)
            for seat, kind in enumerate(kinds)
        ]
        self.script, self.movers = [], []
        position, length = self.position_after([]), rng.randrange(4, 150)
        while position.outcome is None and len(self.script) < length:
            self.movers.append(self.chairs[position.turn])
            self.script.append(rng.choice(self._plain(position)))
            position.play(self.script[-1])
        self.played_out = position.outcome is not None
        self.created = time.time()
        self.started = self.resumed = False

    def _plain(self, position):
        """Silent clients are sent castling in a spelling of their own."""
        moves = position.legal_moves()
        return [move for move in moves if not self.silent or position.describe(move)[0] != "O"]

    def position_after(self, moves):
        position = self.rules.start(2, {})
        for move in moves:
            position.play(move)
        return position

    @property
    def shown(self):
        return max(chair.shown for chair in self.chairs)

    def begin(self, hub):
        host, other = self.chairs
        for chair in self.chairs:
            chair.arrive(hub)
        host.host(other)
        other.accept()
        for chair in self.chairs:
            chair.await_game([])
            chair.keep_token()
        self.started = True

    def resume(self, hub, moves):
        self.resumed = True
        for chair in self.chairs:
            chair.come_back(hub)
        for chair in self.chairs:
            chair.await_game(moves)

    def play(self, ply):
        mover = self.movers[ply]
        mover.move(self.script[ply])
        other = self.chairs[1 - mover.seat]
        other.wait(lambda: other.shown > ply)

    def end(self):
        if not self.played_out:
            self.chairs[0].resign()
        for chair in self.chairs:
            chair.wait(lambda chair=chair: chair.over)
        for chair in self.chairs:
            chair.client.drop()


class Table:
    """Plays game after game, and picks up where the last hub left off."""

    def __init__(self, number, pairing):
        self._name = f"t{number}g"
        self._pairing = pairing
        self._rng = random.Random(f"{SEED} {number}")
        self.games = []
        self.unfinished = None
        """The stored moves of the last game, if it is to be resumed."""
        self.moved = False
        self.resumptions = 0

    def run(self, hub, killed):
        try:
            if self.unfinished is not None:
                self.games[-1].resume(hub, self.unfinished)
                self.resumptions += 1
                self._play_on(len(self.unfinished))
            while True:
                name = f"{self._name}{len(self.games)}"
                self.games.append(ScriptedGame(self._rng, name, *self._pairing))
                self.games[-1].begin(hub)
                self._play_on(0)
        except (AssertionError, OSError):
            if not killed.is_set():
                raise

    def _play_on(self, first):
        game = self.games[-1]
        for ply in range(first, len(game.script)):
            game.play(ply)
            self.moved = True
            time.sleep(0.002)
        game.end()

    def tally(self):
        tally = Counter(resumptions=self.resumptions)
        for game in self.games:
            accounts = sum(chair.registered for chair in game.chairs)
            tally.update(games=int(game.started), moves=game.shown, accounts=accounts)
        return tally

    def read_last_words(self):
        """What the hub sent before it died counts as shown."""
        for chair in self.games[-1].chairs if self.games and self.games[-1].started else ():
            with suppress(OSError):
                chair.pump()


def audit(store, tables):
    live = store.live_games()
    stored = [*live, *filter(None, map(store.finished_game, range(1, store.new_game_id())))]
    stored.sort(key=lambda kept: kept.record.id)
    by_host = {kept.record.seats[0].name: kept for kept in stored}
    nameless = [kept for name, kept in by_host.items() if name.startswith("guest-")]
    assert len(by_host) == len(stored), "a guest's number was used twice"

    for table in tables:
        for game in table.games:
            if game.silent:
                kept = next((k for k in nameless if k.record.started > game.created), None)
            else:
                kept = by_host.get(game.chairs[0].name)
            audit_accounts(store, game, kept)
            table.unfinished = None
            if game.started:
                assert kept is not None
                assert game.shown <= len(kept.moves)
                assert kept.moves == game.script[: len(kept.moves)]
                finished = isinstance(kept, FinishedGame)
                assert finished or not any(chair.over for chair in game.chairs)
                decided = game.played_out and kept.moves == game.script
                if not (finished or decided or game.silent):
                    table.unfinished = kept.moves


def audit_accounts(store, game, kept):
    rated = isinstance(kept, FinishedGame) and all(chair.member for chair in game.chairs)
    for chair in game.chairs:
        if chair.registered:
            account = store.find_account(chair.name)
            assert account is not None
            assert sum(s.wins + s.losses + s.ties for s in store.standings(account.id)) == rated


def play_until_killed(hub, tables, rng, under_way):
    killed = threading.Event()
    with ThreadPoolExecutor(len(tables)) as pool:
        for table in tables:
            table.moved = False
        runs = [pool.submit(table.run, hub, killed) for table in tables]
        try:
            if under_way:
                wait_until(lambda: all(t.moved for t in tables) or any(r.done() for r in runs))
            time.sleep(rng.uniform(0, 0.5))
            assert hub.process.poll() is None, hub.log.read_text()
        finally:
            killed.set()
            hub.kill()
    assert "Traceback" not in hub.log.read_text(), hub.log.read_text()
    for table, run in zip(tables, runs, strict=True):
        run.result()
        table.read_last_words()
    while hub.links:
        hub.links.pop().close()


@pytest.mark.timeout(60 + 20 * KILLS)
def test_nothing_that_was_shown_is_lost_to_a_kill(make_real_hub, tmp_path):
    hub = make_real_hub(
        tables='[limits]\nexempt = ["127.0.0.1"]',
        command=(sys.executable, "-c", EAGER_TWISTD, "--nodaemon", "--pidfile=", "gamehub"),
    )
    rng = random.Random(SEED)
    tables = [Table(number, pairing) for number, pairing in enumerate(PAIRINGS)]
    for kill in range(KILLS):
        if kill:
            hub.start()
        # Every other kill comes while the hub is starting, or its players are coming back.
        play_until_killed(hub, tables, rng, under_way=kill % 2 == 0)
        # A copy, so that the next hub has to recover the files by itself.
        sockets = shutil.ignore_patterns("*.sock")
        copy = shutil.copytree(hub.folder / "data", tmp_path / "copy", ignore=sockets)
        with opened(copy) as store:
            audit(store, tables)
        shutil.rmtree(copy)

    totals = Counter()
    for table, (rules, *kinds) in zip(tables, PAIRINGS, strict=True):
        print(rules.key, *(kind.__name__ for kind in kinds), dict(table.tally()))
        totals += table.tally()
    print(KILLS, "kills:", dict(totals))
    assert totals.keys() == {"games", "moves", "accounts", "resumptions"}
