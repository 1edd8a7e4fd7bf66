"""The lines that begin a game, list its moves and end it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

from gamehub.doors.ics.wire.terms import GameType
from gamehub.games.chess import Ending
from gamehub.lobby import Reason, Result, Verdict

ADJOURNED = "Game adjourned"
ABORTED = "Game aborted on move 1"

_LOSSES: dict[str, str] = {
    Ending.CHECKMATE: "checkmated",
    Reason.RESIGNATION: "resigns",
    Reason.TIME: "forfeits on time",
    Reason.ABANDONED: "forfeits on time",
    Reason.NO_FIRST_MOVE: "forfeits on time",
}
_DRAWS: dict[str, str] = {
    Ending.STALEMATE: "Game drawn by stalemate",
    Ending.REPETITION: "Game drawn by repetition",
    Ending.FIFTY_MOVES: "Game drawn by the 50 move rule",
    Reason.AGREEMENT: "Game drawn by mutual agreement",
    Ending.INSUFFICIENT_MATERIAL: "Neither player has mating material",
}


@dataclass(frozen=True, slots=True)
class Person:
    handle: str
    registered: bool
    rating: int | None = None
    engine: bool = False

    @property
    def in_seeks(self) -> str:
        return f"{self.handle}(C)" if self.engine else self.handle

    @property
    def titled(self) -> str:
        return self.in_seeks if self.registered else f"{self.handle}(U)"

    @property
    def rating_text(self) -> str:
        if self.rating is None:
            return "----" if self.registered else "++++"
        return str(self.rating)

    def __str__(self) -> str:
        return f"{self.handle} ({self.rating_text})"


@dataclass(frozen=True, slots=True)
class Header:
    """What stays the same throughout a game."""

    number: int
    white: Person
    black: Person
    type: GameType
    started: float

    def creating(self, resumed: bool) -> list[str]:
        verb = "Continuing" if resumed else "Creating"
        return [
            f"Creating: {self.white} {self.black} {self.type}",
            self._news(f"{verb} {self.type.rating} {self.type.speed} match."),
        ]

    def observing(self) -> list[str]:
        return [
            f"You are now observing game {self.number}.",
            f"Game {self.number}: {self.white} {self.black} {self.type}",
        ]

    def unobserving(self) -> str:
        return f"Removing game {self.number} from observation list."

    def undecided(self, why: str) -> str:
        return f"{self._news(why)} *"

    def ending(self, result: Result) -> str:
        handles = self.white.handle, self.black.handle
        if result.verdict is Verdict.WON:
            (winner,) = result.winners
            how = _LOSSES.get(result.reason, "forfeits by disconnection")
            return f"{self._news(f'{handles[1 - winner]} {how}')} {('1-0', '0-1')[winner]}"
        if result.verdict is not Verdict.DRAWN:
            by_hub = result.reason in (Reason.STOPPED, Reason.NOT_RESUMED, Reason.ILLEGAL_MOVE)
            return self.undecided("Game aborted by adjudication" if by_hub else ABORTED)
        if (seat := result.at_fault) is None:
            why = _DRAWS.get(result.reason, "Game drawn by adjudication")
        else:
            why = f"{handles[seat]} ran out of time and {handles[1 - seat]} has no material to mate"
        return f"{self._news(why)} 1/2-1/2"

    def move_list(self, moves: Sequence[tuple[str, float]]) -> Iterator[str]:
        """Each move comes with the seconds that it took."""
        kind, started = self.type, datetime.fromtimestamp(self.started, UTC)
        yield f"Movelist for game {self.number}:"
        yield ""
        # xboard loses the list if a dash comes before the date's.
        white, black = (
            f"{each.handle} ({'UNR' if each.rating is None else each.rating})"
            for each in (self.white, self.black)
        )
        yield f"{white} vs. {black} --- {started:%a %b %e, %H:%M UTC %Y}"
        yield (
            f"{kind.rating.capitalize()} {kind.speed} match, "
            f"initial time: {kind.minutes} minutes, increment: {kind.increment} seconds."
        )
        yield ""
        # xboard takes "Move" and two spaces for the start of a list, even at the end of a name.
        width = 0 if self.white.handle.endswith("Move") else 18
        yield f"Move  {self.white.handle:<{width}} {self.black.handle}"
        yield "----  ----------------   ----------------"
        for ply in range(0, len(moves), 2):
            pair = (f"{san:<7} {f'({clock(took)})':<10}" for san, took in moves[ply : ply + 2])
            yield f"{ply // 2 + 1:>3}.  {' '.join(pair)}".rstrip()
        yield "      {Still in progress} *"

    def _news(self, text: str) -> str:
        return f"{{Game {self.number} ({self.white.handle} vs. {self.black.handle}) {text}}}"


def clock(seconds: float) -> str:
    minutes, rest = divmod(int(seconds), 60)
    return (
        f"{minutes // 60}:{minutes % 60:02}:{rest:02}" if minutes >= 60 else f"{minutes}:{rest:02}"
    )
