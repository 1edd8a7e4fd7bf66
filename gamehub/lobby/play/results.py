"""How a game came out, and why: two separate facts."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from gamehub.games.interface import IPosition, Outcome, Teams


class Verdict(StrEnum):
    WON = "won"
    DRAWN = "drawn"
    VOID = "void"
    UNFINISHED = "unfinished"


class Reason(StrEnum):
    """The endings that belong to the hub. A game's rules add reasons of their own.

    These are stored, and programs read them, so a released value never changes.
    """

    RESIGNATION = "resignation"
    FORFEIT = "forfeit"
    TIME = "time"
    AGREEMENT = "agreement"
    ABANDONED = "abandonment"
    ILLEGAL_MOVE = "illegal_move"
    NOT_RESUMED = "absence"
    STOPPED = "stopped"


@dataclass(frozen=True, slots=True)
class Result:
    verdict: Verdict
    reason: str
    winners: tuple[int, ...] = ()
    scores: tuple[int, ...] = ()
    at_fault: int | None = None
    """The seat that resigned, left or ran out of time."""
    dropouts: tuple[int, ...] = ()
    """The seats that a bot took over, first to go first. They lose, whatever the verdict."""

    @property
    def decided(self) -> bool:
        return self.verdict in (Verdict.WON, Verdict.DRAWN)

    def ranks(self, seats: int) -> list[int]:
        """Each seat's place, from 0: winners, the rest by score, the seat at fault, dropouts."""

        def merit(seat: int) -> tuple[int, ...]:
            if seat in self.dropouts:
                return 0, self.dropouts.index(seat)
            if self.verdict is not Verdict.WON:
                return (1,)
            score = self.scores[seat] if self.scores else 0
            return 1, seat in self.winners, seat != self.at_fault, score

        merits = [merit(seat) for seat in range(seats)]
        return [sum(other > own for other in merits) for own in merits]

    def describe(self, names: Sequence[str]) -> str:
        winners = " and ".join(names[seat] for seat in self.winners)
        text = {
            Verdict.WON: f"{winners} {'wins' if len(self.winners) == 1 else 'win'} by",
            Verdict.DRAWN: "Drawn by",
            Verdict.VOID: "The game is void, by",
            Verdict.UNFINISHED: "The game is left unfinished, by",
        }[self.verdict] + f" {_WORDING.get(self.reason, self.reason)}"
        if self.at_fault is not None and self.reason in _FAULTS:
            text += f": {names[self.at_fault]} {_FAULTS[self.reason]}"
        if self.scores:
            scores = zip(names, self.scores, strict=True)
            text += ". Scores: " + ", ".join(f"{name} {score}" for name, score in scores)
        return text + "."


UNFINISHED = Result(Verdict.UNFINISHED, Reason.NOT_RESUMED)

_WORDING: dict[str, str] = {
    Reason.ILLEGAL_MOVE: "an illegal move",
    Reason.STOPPED: "the operator's decision",
}
_FAULTS: dict[str, str] = {
    Reason.RESIGNATION: "resigned",
    Reason.FORFEIT: "left",
    Reason.TIME: "ran out of time",
    Reason.ABANDONED: "stopped moving",
}


def by_the_rules(outcome: Outcome) -> Result:
    return Result(
        Verdict.WON if outcome.winners else Verdict.DRAWN, outcome.reason, outcome.winners
    )


def loss(position: IPosition, sides: Teams, seat: int, reason: Reason) -> Result:
    """The seat's side loses. Of the others, those with the best score win."""
    scores = position.scores
    totals = {side: sum(scores[s] for s in side) if scores else 0 for side in _rivals(sides, seat)}
    best = max(totals.values(), default=0)
    winners = sorted(each for side, total in totals.items() if total == best for each in side)
    return Result(Verdict.WON, reason, tuple(winners), at_fault=seat)


def out_of_time(position: IPosition, sides: Teams, seat: int) -> Result:
    if any(position.can_win(each) for side in _rivals(sides, seat) for each in side):
        return loss(position, sides, seat, Reason.TIME)
    return Result(Verdict.DRAWN, Reason.TIME, at_fault=seat)


def _rivals(sides: Teams, seat: int) -> Teams:
    return tuple(side for side in sides if seat not in side)
