"""Portable Game Notation, with clock times as in its proposed supplement."""

from collections.abc import Generator, Iterator, Sequence
from datetime import UTC, datetime
from itertools import zip_longest

from gamehub.games.chess.board import MOVES
from gamehub.games.interface import Details, Outcome, Timing

SIDES = ("White", "Black")
RESULTS: dict[tuple[int, ...], str] = {(0,): "1-0", (1,): "0-1", (): "1/2-1/2"}


def write(
    names: Sequence[str],
    moves: Sequence[str],
    outcome: Outcome | None,
    site: str,
    started: float,
    details: Details | None = None,
) -> Generator[None, None, str]:
    # This brings in asyncio, which would slow the start of every bot worker.
    import chess.pgn

    headers = chess.pgn.Headers(
        Site=" ".join(site.split()),
        Date=f"{datetime.fromtimestamp(started, UTC):%Y.%m.%d}",
        Round="-",
        White=names[0],
        Black=names[1],
        Result=RESULTS[outcome.winners] if outcome else "*",
        Event="?",
    )
    if details:
        headers.update(_tags(details))
        for side, name, full_name in zip(SIDES, names, details.full_names, strict=False):
            if full_name:
                headers.update({side: full_name, f"{side}Account": name})
    writer, board = chess.pgn.StringExporter(), chess.Board()
    for name, value in headers.items():
        writer.visit_header(name, value)
    writer.end_headers()
    clocks = details.timing.seconds_left if details and details.timing else ()
    for move, seconds_left in zip_longest(moves, clocks[: len(moves)]):
        writer.visit_move(board, MOVES[move])
        if seconds_left is not None:
            writer.visit_comment(f"[%clk {_clock(seconds_left)}]")
        board.push(MOVES[move])
        board.clear_stack()
        yield
    if details:
        writer.visit_comment(details.summary)
    elif outcome:
        writer.visit_comment(outcome.reason)
    writer.visit_result(headers["Result"])
    return writer.result() + "\n"


def _tags(details: Details) -> Iterator[tuple[str, str]]:
    yield "Event", details.event or ("Rated game" if details.rated else "Casual game")
    yield "Round", details.round or "-"
    for tag, rating in zip(("WhiteElo", "BlackElo"), details.ratings, strict=True):
        if rating is not None:
            yield tag, str(rating)
    for side, engine in zip(SIDES, details.engines, strict=False):
        if engine:
            yield f"{side}Type", "program"
    yield "TimeControl", _time_control(details.timing)
    yield "Termination", details.termination.value


def _time_control(timing: Timing | None) -> str:
    if timing is None:
        return "-"
    if timing.per_move:
        return f"1/{timing.seconds}"
    return f"{timing.seconds}+{timing.increment}" if timing.increment else str(timing.seconds)


def _clock(seconds: float) -> str:
    """Such as "0:04:58" and "0:00:07.3"."""
    minutes, tenths = divmod(max(0, round(seconds * 10)), 600)
    return f"{minutes // 60}:{minutes % 60:02}:{tenths / 10:04.1f}".removesuffix(".0")
