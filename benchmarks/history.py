"""How the store copes with a long history and a full hub: python -m benchmarks.history"""

import argparse
import random
import statistics
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path

from gamehub.lobby import (
    Account,
    FinishedGame,
    GameRecord,
    Result,
    SeatRecord,
    StoreBusy,
    TimeControl,
    Verdict,
)
from gamehub.store import SqliteStore
from gamehub.store.files import log_of

ACCOUNTS = 10_000
LIVE_GAMES = 2_500
PLIES = 80
SQUARES = [file + rank for file in "abcdefgh" for rank in "12345678"]


class Writer:
    """Writes games as the lobby would. The first account plays in a tenth of them."""

    def __init__(self, store: SqliteStore, rng: random.Random) -> None:
        self.store = store
        self.rng = rng
        self.accounts = [store.create_account(f"p{n:x}", "hash") for n in range(ACCOUNTS)]
        self.moves = [rng.choice(SQUARES) + rng.choice(SQUARES) for _ in range(PLIES)]
        self.playing: list[tuple[GameRecord, list[str]]] = []

    def record(self) -> GameRecord:
        players: Sequence[Account] = self.rng.sample(self.accounts, 2)
        if self.rng.random() < 0.1 and self.accounts[0] not in players:
            players = (self.accounts[0], players[1])
        seats = tuple(SeatRecord(account.name, account.id) for account in players)
        private = self.rng.random() < 0.1
        number, clock = self.store.new_game_id(), TimeControl(300, 3)
        return GameRecord(number, "chess", 1, "Chess", private, True, {}, clock, seats, time.time())

    def finish(self, record: GameRecord, moves: Sequence[str]) -> None:
        result = Result(Verdict.WON, "checkmate", (self.rng.randrange(2),))
        clocks = [250.5] * len(moves)
        self.store.finish_game(FinishedGame(record, moves, result, time.time(), clocks))

    def start(self) -> tuple[GameRecord, list[str]]:
        self.store.save_game(record := self.record())
        return record, []

    def move(self) -> None:
        """In any game. One that ends makes way for another."""
        record, moves = self.playing[table := self.rng.randrange(LIVE_GAMES)]
        moves.append(move := self.moves[len(moves)])
        self.store.add_move(record.id, move, 250.5)
        if len(moves) == PLIES:
            self.finish(record, moves)
            self.playing[table] = self.start()

    def commit(self) -> None:
        while True:
            try:
                return self.store.commit(wait=False)
            except StoreBusy:
                time.sleep(0.001)


def report(what: str, figure: str) -> None:
    print(f"| {what} | {figure} |", flush=True)


def time_calls(what: str, call: Callable[[], object], times: int = 200) -> None:
    seconds = []
    for _ in range(times):
        began = time.perf_counter()
        call()
        seconds.append(time.perf_counter() - began)
    ms = statistics.median(seconds) * 1e3
    report(what, f"{ms:.2g} ms" if ms < 10 else f"{ms:,.0f} ms")


def fill(writer: Writer, games: int) -> None:
    for number in range(games):
        writer.finish(writer.record(), writer.moves)
        if number % 1000 == 0:
            writer.commit()
    writer.playing = [writer.start() for _ in range(LIVE_GAMES)]
    for record, moves in writer.playing:  # So that they do not all end together.
        moves += writer.moves[: writer.rng.randrange(PLIES)]
        for move in moves:
            writer.store.add_move(record.id, move, 250.5)
    for _ in range(2 * PLIES):
        for _ in range(LIVE_GAMES):
            writer.move()
        writer.commit()


def time_reads(writer: Writer, games: int) -> None:
    store, rng, regular = writer.store, writer.rng, writer.accounts[0].id
    time_calls(f"Read {LIVE_GAMES:,} live games", store.live_games, 5)
    time_calls("One finished game", lambda: store.finished_game(rng.randint(1, games)))
    time_calls(
        "A page of 20 from the busiest account, at any depth",
        lambda: store.history(regular, rng.randint(1, games), 20, rng.random() < 0.5),
    )
    time_calls("An account's standings", lambda: store.standings(rng.choice(writer.accounts).id))
    time_calls("The top 20", lambda: store.leaders("chess", 20))
    time_calls("Find an account", lambda: store.find_account(rng.choice(writer.accounts).name))


def time_writes(writer: Writer) -> None:
    """All threads' CPU, with the starts, ends and ratings that the moves bring."""
    for batch in (1, 100):
        began = time.process_time()
        for _ in range(100_000 // batch):
            for _ in range(batch):
                writer.move()
            writer.commit()
        report(f"CPU per move, {batch} to a commit", f"{(time.process_time() - began) * 10:.1f} µs")
    began = time.process_time()
    for _ in range(1_000_000):
        writer.store.commit()
    report("CPU per empty commit", f"{time.process_time() - began:.2f} µs")


def time_steady_play(writer: Writer, seconds: int = 30) -> None:
    """Every live game moves once a second. A wait counts from when the move was due."""
    waits: list[float] = []
    largest_log = 0
    began = time.perf_counter()
    while len(waits) < seconds * LIVE_GAMES:
        time.sleep(1 / LIVE_GAMES)
        due = range(len(waits), int((time.perf_counter() - began) * LIVE_GAMES))
        for _ in due:
            writer.move()
        writer.commit()
        now = time.perf_counter() - began
        waits += [now - (number + 1) / LIVE_GAMES for number in due]
        largest_log = max(largest_log, log_of(writer.store.path).stat().st_size)
    p99 = statistics.quantiles(waits, n=100)[-1]
    report(
        f"Wait for a commit at {LIVE_GAMES:,} moves a second: p99, worst",
        f"{p99 * 1e3:.1f} ms, {max(waits) * 1e3:.1f} ms",
    )
    report("Largest log at that rate", f"{largest_log >> 20} MiB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1_000_000)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as directory:
        store = SqliteStore(Path(directory))
        store.open()
        writer = Writer(store, random.Random(arguments.seed))
        fill(writer, arguments.games)
        store.close()
        print("| Work | Figure |\n|---|---|")
        report(f"Size of {arguments.games:,} games", f"{store.path.stat().st_size >> 20:,} MiB")
        time_calls("Open the store", store.open, 1)
        time_reads(writer, arguments.games)
        time_steady_play(writer)
        time_writes(writer)
        time_calls("Back up", lambda: store.backup(Path(directory, "copy")), 1)
        store.close()


if __name__ == "__main__":
    main()
