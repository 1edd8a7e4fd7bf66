"""What a player may ask of a game besides a move: to end it, to hurry it, or to undo a move."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from gamehub.lobby.errors import Cause, Refused
from gamehub.lobby.events import Event, Info, Topic
from gamehub.lobby.identity.players import Session
from gamehub.lobby.play.match import Match, MatchContext, MatchListener
from gamehub.lobby.play.results import Reason, Result, Verdict


@dataclass(slots=True)
class DrawOffered(Event):
    match: Match
    seat: int


@dataclass(slots=True)
class TakebackAsked(Event):
    match: Match
    seat: int


@dataclass(slots=True)
class Declined(Event):
    """The draw offers, or the request for a takeback, no longer stand."""

    news: Info


def resign(match: Match, seat: int) -> None:
    match.require_under_way()
    match.lose(seat, Reason.RESIGNATION)


def abort(match: Match, seat: int) -> None:
    match.require_idle()
    _check_may_call_off(match)
    if match.begun:
        raise Refused(Cause.IN_PLAY, "Everyone has moved, so it is too late. You can /resign.")
    match.lose(seat, Reason.ABORTED)


def report_illegal_move(match: Match, seat: int) -> None:
    """The move stands on the players' own boards, so the hub can no longer referee."""
    match.end(Result(Verdict.VOID, Reason.ILLEGAL_MOVE, at_fault=seat))


def claim(match: Match, seat: int) -> None:
    """In a game without a clock, give the player to move as long as one who has lost their link."""
    match.require_idle()
    if match.clocks is not None:
        raise Refused(Cause.NOT_ALLOWED, "This game has a clock, which decides by itself.")
    if match.paused:
        raise Refused(Cause.NOT_IN_PLAY, "The game is paused.")
    if match.mover is None or match.turn is None or match.turn == seat:
        raise Refused(Cause.NOT_ALLOWED, "You can claim only while another person is to move.")
    if match.countdown is not None:
        raise Refused(Cause.NOT_ALLOWED, "The countdown is running already.")
    match.count_down(match.turn, match.context.limits.grace_seconds, Reason.ABANDONED)


def offer_draw(match: Match, seat: int) -> None:
    """It stands until another player declines or moves. The game is drawn once all have offered."""
    match.require_under_way()
    if not match.begun:
        _check_may_call_off(match)
    if not match.draw_offers:
        _ask_once(match, (Topic.DRAW_OFFERED, seat))
    match.when_idle(_offer_draw, match, seat)


def ask_takeback(match: Match, seat: int) -> None:
    """Ask to undo one's last move, or agree to another's asking. Bots always agree."""
    match.require_idle()
    if match.record.rated:
        raise Refused(Cause.NOT_ALLOWED, "A move in a rated game cannot be taken back.")
    if match.record.arranged:
        raise Refused(Cause.NOT_ALLOWED, "The hub arranged this game, so every move stands.")
    for session in match.viewers:
        if match.seat_of(session.player) is not None and not session.capabilities.shows_takebacks:
            whose = "Your" if session.player is match.players[seat] else f"{session.player.name}'s"
            raise Refused(Cause.CANNOT_FOLLOW, f"{whose} client cannot show a takeback.")
    if match.takeback is None:
        ply = _last_ply_of(match, seat)
        _ask_once(match, (Topic.TAKEBACK_ASKED, seat))
        match.takeback = ply, set()
    ply, agreed = match.takeback
    if seat not in agreed:
        agreed.add(seat)
        if agreed >= set(_people(match)):
            _withdraw_draw(match)
            match.take_back(ply)
        else:
            _note_asked(match, Topic.TAKEBACK_ASKED, agreed)
            match.tell(TakebackAsked(match, seat))


def asked_of(match: Match, seat: int) -> dict[Topic, Collection[int]]:
    """What this seat has yet to answer, with the seats that are for it. A takeback comes last."""
    agreed = () if match.takeback is None else match.takeback[1]
    standing = {Topic.DRAW_OFFERED: match.draw_offers, Topic.TAKEBACK_ASKED: agreed}
    return {topic: seats for topic, seats in standing.items() if seats and seat not in seats}


def accept(match: Match, seat: int, topic: Topic) -> None:
    """One of those that are `asked_of` the seat."""
    (ask_takeback if topic is Topic.TAKEBACK_ASKED else offer_draw)(match, seat)


def decline(match: Match, seat: int, topic: Topic) -> None:
    match.require_under_way()
    if topic is Topic.TAKEBACK_ASKED:
        match.takeback = None
        text = f"{match.names[seat]} declines the takeback."
        match.tell(Declined(Info(Topic.TAKEBACK_DECLINED, text)))
    else:
        _decline_draw(match, seat)


def remind_of_draw(match: Match, session: Session) -> None:
    """For a session that was not at the table when the offer was made."""
    if match.draw_offers and match.seat_of(session.player) not in (None, *match.draw_offers):
        name, table = match.names[match.draw_offers[0]], match.record.table
        text = f"{name} offers a draw at table {table}: /accept {table} or /decline {table}"
        session.inform(Topic.DRAW_OFFERED, text)


class LapsingOffers(MatchListener):
    def __init__(self, matches: MatchContext) -> None:
        matches.listeners.append(self)
        matches.on_move.append(self.moved)

    def moved(self, match: Match) -> None:
        if offers := match.record.draw_offers:
            seat = match.state.movers[-1]
            if seat not in offers and seat in _people(match) and match.turn is not None:
                _decline_draw(match, seat)

    def dropped_out(self, match: Match, seat: int, reason: Reason) -> None:
        _withdraw_draw(match)


def _check_may_call_off(match: Match) -> None:
    if match.record.arranged:
        raise Refused(Cause.NOT_ALLOWED, "The hub arranged this game. Play it, or /resign.")


def _people(match: Match) -> list[int]:
    return [seat for side in match.sides for seat in side if match.bot_at(seat) is None]


def _ask_once(match: Match, request: tuple[Topic, int]) -> None:
    if request in match.asked:
        raise Refused(Cause.TOO_FAST, "That was declined. You can ask again after the next move.")
    match.asked.add(request)


def _note_asked(match: Match, topic: Topic, agreed: Collection[int]) -> None:
    for seat, player in enumerate(match.players):
        if player is not None and seat not in agreed:
            player.note_asked(match.record.table, topic)


def _offer_draw(match: Match, seat: int) -> None:
    if seat in match.draw_offers:
        return
    match.revise(replace(match.record, draw_offers=(*match.draw_offers, seat)))
    if not set(match.draw_offers) >= set(_people(match)):
        _note_asked(match, Topic.DRAW_OFFERED, match.draw_offers)
        match.tell(DrawOffered(match, seat))
        for player in match.players:
            for session in match.sessions_elsewhere(player):
                remind_of_draw(match, session)
        return
    bots, plies = match.context.bots, len(match.moves)
    for bot in (each for side in match.sides for each in side if each not in match.draw_offers):
        if not bots.accepts_draw(match.game, match.view(bot).position, bot, plies):
            _decline_draw(match, bot)
            return
    agreed = Result(Verdict.DRAWN, Reason.AGREEMENT)
    match.end(agreed if match.begun else Result(Verdict.VOID, Reason.ABORTED))


def _decline_draw(match: Match, seat: int) -> None:
    _withdraw_draw(match, f"{match.names[seat]} declines the draw.")


def _withdraw_draw(match: Match, why: str = "The offer of a draw has lapsed.") -> None:
    if match.draw_offers:
        match.revise(replace(match.record, draw_offers=()))
        match.tell(Declined(Info(Topic.DRAW_DECLINED, why)))


def _last_ply_of(match: Match, seat: int) -> int:
    state = match.state
    for ply in reversed(range(state.takebacks_from, len(state.movers))):
        if state.movers[ply] == seat:
            return ply
    raise Refused(Cause.NOT_ALLOWED, "You have no move that can be taken back.")
