"""The challenges, draws and takebacks that await a player's answer, each under a number."""

from dataclasses import dataclass, field
from itertools import count

from gamehub.doors.ics.context import IcsContext
from gamehub.doors.ics.session.board import Board
from gamehub.doors.ics.session.output import Output
from gamehub.doors.ics.session.variables import Variables
from gamehub.doors.ics.wire.handles import handle_of, name_of
from gamehub.doors.ics.wire.terms import GameType
from gamehub.games.chess import Chess
from gamehub.lobby import Cause, Refused, Session, Topic, match_requests

KINDS = {Topic.INVITED: "match", Topic.DRAW_OFFERED: "draw", Topic.TAKEBACK_ASKED: "takeback"}


@dataclass(frozen=True, slots=True)
class Offer:
    table: int
    topic: Topic
    handle: str = field(compare=False)
    text: str = field(compare=False)
    parameters: str = field(compare=False)
    """For ``pendinfo``."""

    def __str__(self) -> str:
        return f"{KINDS[self.topic]}, from {self.handle}, in game {self.table}"


class Offers:
    """A number is never used again, so a late answer cannot fall on another offer."""

    def __init__(
        self,
        context: IcsContext,
        session: Session,
        output: Output,
        variables: Variables,
        board: Board,
    ) -> None:
        self.shown: dict[Offer, int] = {}
        self._lobby = context.lobby
        self._people = context.people
        self._session = session
        self._output = output
        self._variables = variables
        self._board = board
        self._numbers = count(1)

    def review(self) -> None:
        """Tell the client of those that have come or gone."""
        standing = dict.fromkeys((*self._challenges(), *self._in_game()))
        for offer in [each for each in self.shown if each not in standing]:
            number = self.shown.pop(offer)
            if self._variables.switches["pendinfo"]:
                self._output.write(f"<pr> {number}")
        for offer in standing:
            if offer not in self.shown:
                self.shown[offer] = next(self._numbers)
                self._output.write(offer.text, 'You can "accept" or "decline".')
                self.send_info(offer)

    def send_info(self, offer: Offer) -> None:
        if self._variables.switches["pendinfo"]:
            number, kind = self.shown[offer], KINDS[offer.topic]
            self._output.write(f"<pf> {number} w={offer.handle} t={kind} p={offer.parameters}")

    def find(self, words: str) -> Offer:
        """By its number, its sender, or its kind as in ``t draw``. The latest that fits."""
        name, wanted = name_of(words), words.lower().split()
        for offer, number in reversed(self.shown.items()):
            by_kind = wanted == ["t", KINDS[offer.topic]]
            if by_kind or words == str(number) or name.lower() == name_of(offer.handle).lower():
                return offer
        raise Refused(Cause.BAD_REQUEST, 'There is no such offer. "pending" lists them.')

    def _challenges(self) -> list[Offer]:
        offers, player = [], self._session.player
        for table, challenge in self._lobby.pending_challenges.received(player):
            sender = self._lobby.players.by_key(challenge.sender_key)
            seat = table.seat_held_by(challenge)
            if table.game.key == Chess.key and sender is not None and seat is not None:
                theirs, own = self._people.person(sender), self._people.person(player)
                terms = f"{own} {GameType.of(table.terms.time_control, table.rated)}"
                text = f"Challenge: {theirs} [{('black', 'white')[seat]}] {terms}."
                if theirs.engine:
                    text += f"\r\n--** {theirs.handle} is a computer **--"
                # Knights cannot read a colour in the parameters.
                parameters = f"{theirs} {terms}"
                offers.append(Offer(table.number, Topic.INVITED, theirs.handle, text, parameters))
        return offers

    def _in_game(self) -> list[Offer]:
        match, seat = self._board.match, self._board.seat
        if match is None or seat is None:
            return []
        offers, handle = [], handle_of(match.names[1 - seat])
        for topic in match_requests.asked_of(match, seat):
            text, parameters = f"{handle} offers you a draw.", "#"
            if topic is Topic.TAKEBACK_ASKED and match.takeback is not None:
                parameters = str(len(match.moves) - match.takeback[0])
                text = f"{handle} would like to take back {parameters} half move(s)."
            offers.append(Offer(match.record.table, topic, handle, text, parameters))
        return offers
