"""How a game came out, and why: two separate facts."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from gamehub.games.interface import IEndings, IGame, IPenalties, IPosition, Teams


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
    ABORTED = "aborted"
    NO_FIRST_MOVE = "no_first_move"
    ILLEGAL_MOVE = "illegal_move"
    NOT_RESUMED = "absence"
    STOPPED = "stopped"
    ADJUDICATED = "adjudicated"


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

    def counts_for(self, seats: int) -> Sequence[int]:
        """A dropout has lost, though the others never finish."""
        if self.decided:
            return range(seats)
        return self.dropouts if self.verdict is Verdict.UNFINISHED else ()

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

    def describe(self, names: Sequence[str], game: IGame | None = None) -> str:
        """In words for a newcomer. The game can explain its own endings."""
        endings = IEndings(game, None)
        why = {**_CAUSES, **({} if endings is None else endings.endings)}.get(self.reason, "")
        if self.at_fault is not None and self.reason in _FAULTS:
            why = f"{names[self.at_fault]} {_FAULTS[self.reason]}"
        if self.verdict is Verdict.WON:
            winners = " and ".join(names[seat] for seat in self.winners)
            how = _MANNERS.get(self.reason, f"by {self.reason}")
            text = f"{winners} {'wins' if len(self.winners) == 1 else 'win'} {how}"
            if len(names) == 2 and self.reason in (Reason.RESIGNATION, Reason.TIME):
                why = ""
        elif self.verdict is Verdict.VOID and self.reason == Reason.ADJUDICATED:
            text = "The game is stopped"  # The ruling may well count for someone.
        elif self.verdict is not Verdict.DRAWN:
            whom = "only for those who left it" if self.counts_for(len(names)) else "for nobody"
            text = f"The game is {self.verdict}, and counts {whom}"
            if self.reason in (Reason.RESIGNATION, Reason.FORFEIT, Reason.TIME):
                why += " before everyone had moved"
            elif self.reason == Reason.NO_FIRST_MOVE and why:
                why += ", so it was aborted"
        elif self.at_fault is None:
            text = f"Drawn by {self.reason}"
        else:
            text, why = "Drawn", f"{why}, but no opponent could have won by any legal moves"
        sentences = [f"{text}: {why}" if why else text]
        if self.dropouts:
            sentences.append(f"A bot played on for {' and '.join(names[s] for s in self.dropouts)}")
        if self.scores and self.verdict is not Verdict.VOID:
            shown = map(abs, self.scores) if IPenalties.providedBy(game) else self.scores
            scores = zip(names, shown, strict=True)
            sentences.append("Scores: " + ", ".join(f"{name} {score}" for name, score in scores))
        return ". ".join(sentences) + "."


UNFINISHED = Result(Verdict.UNFINISHED, Reason.NOT_RESUMED)

_MANNERS: dict[str, str] = {Reason.TIME: "on time", Reason.NO_FIRST_MOVE: "by forfeit"}
_CAUSES: dict[str, str] = {
    Reason.NOT_RESUMED: "a player did not come back in time",
    Reason.ABORTED: "it was called off before everyone had moved",
    Reason.STOPPED: "the hub's operator stopped it",
    Reason.ADJUDICATED: "its organiser has ruled on it",
}
_FAULTS: dict[str, str] = {
    Reason.RESIGNATION: "resigned",
    Reason.FORFEIT: "left or lost their connection",
    Reason.TIME: "ran out of time",
    Reason.ABANDONED: "stopped moving",
    Reason.ABORTED: "aborted it before everyone had moved",
    Reason.NO_FIRST_MOVE: "made no first move",
    Reason.ILLEGAL_MOVE: "made an illegal move, which their board allowed",
}


def describe_fault(name: str, reason: Reason) -> str:
    return f"{name} {_FAULTS[reason]}"


def without(sides: Teams, seats: Sequence[int]) -> Teams:
    """The sides that are left once these seats have gone."""
    return tuple(filter(None, (tuple(s for s in side if s not in seats) for side in sides)))


def by_the_rules(position: IPosition, sides: Teams) -> Result:
    """`sides` are those still in the game. If only dropouts have won, the best of the rest do."""
    outcome = position.outcome
    assert outcome is not None
    if not outcome.winners:
        return Result(Verdict.DRAWN, outcome.reason)
    winners = tuple(seat for seat in outcome.winners if any(seat in side for side in sides))
    return Result(Verdict.WON, outcome.reason, winners or _best(position, sides))


def loss(position: IPosition, sides: Teams, seat: int, reason: Reason) -> Result:
    """The seat's side loses. But no flag or absence gives a win that play could not have."""
    rivals = tuple(side for side in sides if seat not in side)
    if reason is not Reason.RESIGNATION:
        rivals = tuple(side for side in rivals if any(map(position.can_win, side)))
    verdict = Verdict.WON if rivals else Verdict.DRAWN
    return Result(verdict, reason, _best(position, rivals), at_fault=seat)


def _best(position: IPosition, sides: Teams) -> tuple[int, ...]:
    scores = position.scores
    totals = {side: sum(scores[seat] for seat in side) if scores else 0 for side in sides}
    best = max(totals.values(), default=0)
    return tuple(sorted(seat for side, total in totals.items() if total == best for seat in side))
