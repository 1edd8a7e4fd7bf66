"""A client that has logged in, and how the lobby's events are put to it."""

from twisted.internet.defer import Deferred

from gamehub.doors.ics.context import IcsContext
from gamehub.doors.ics.feeds.seeks import SeekNews
from gamehub.doors.ics.session.board import Board
from gamehub.doors.ics.session.offers import Offers
from gamehub.doors.ics.session.output import Output
from gamehub.doors.ics.session.variables import Variables
from gamehub.doors.ics.wire import text
from gamehub.doors.ics.wire.handles import handle_of
from gamehub.doors.ics.wire.telnet import Message
from gamehub.lobby import (
    ChallengeEnded,
    ChallengesChanged,
    Declined,
    DrawOffered,
    Ended,
    EndedElsewhere,
    Event,
    Info,
    Invited,
    Moved,
    Refused,
    Scope,
    Seated,
    Session,
    Started,
    State,
    Summoned,
    Table,
    TakebackAsked,
    TakenBack,
    Topic,
    Unseated,
    Welcomed,
    narrate,
)
from gamehub.net.chat import PersonalChat, as_news
from gamehub.net.connection import Connection

Work = Deferred[None] | None
"""What a command returns. The client's next line waits for it."""

SETUP_SECONDS = 1
"""How long a game waits after a login for the client to ask for style 12."""

_DECLINES = {Topic.DRAW_DECLINED: "draw", Topic.TAKEBACK_DECLINED: "takeback"}
_AFFECT_OFFERS = (
    *(Welcomed, Invited, ChallengesChanged, Seated, Unseated),
    *(DrawOffered, TakebackAsked, Declined, TakenBack, Ended),
)


class IcsSession:
    def __init__(
        self, context: IcsContext, connection: Connection[Message], session: Session
    ) -> None:
        self.context = context
        self.lobby = context.lobby
        self.connection = connection
        self.session = session
        self.output = output = Output(context.network, connection.wire)
        self.variables = variables = Variables()
        self.board = board = Board(context.games, output, variables)
        self.offers = Offers(context, session, output, variables, board)
        self.last_told: str | None = None
        self._name = session.player.name
        self._setup_ends = self.lobby.clock.seconds() + SETUP_SECONDS
        self._summoned_to: list[Table] = []

    def closed(self) -> None:
        self.context.seeks.remove(self.connection)
        self.context.chat.remove(self.connection)
        self.lobby.sessions.drop(self.session)

    def hub_command(self, *words: object) -> Work:
        return self.context.commands.say_here(self.session, " ".join(map(str, words)))

    def charge(self) -> None:
        """For a query that is not one of the hub's commands, which have their own allowance."""
        session, limits = self.session, self.lobby.limits
        session.require_admitted()
        rates = limits.commands, limits.commands_per_address
        self.context.queries.take(session.player.key, session.origin, *rates)

    def refuse(self, refusal: Refused) -> None:
        self.output.write(text.refusal(refusal))

    def subscribe(self) -> None:
        """Bring what it is sent into line with its variables."""
        on, admitted = self.variables.switches, self.session.player.admitted
        if not self.connection.closing:
            for news in SeekNews:
                wanted = admitted and on[news.name.lower()]
                self.context.seeks.subscribe(self.connection, news, wanted)
            self.context.chat.subscribe(self.connection, Scope.SHOUT, on["shout"])
            self.context.chat.subscribe(self.connection, Scope.ROOM, not on["chanoff"])

    def end_setup(self) -> None:
        self._setup_ends = 0
        tables, self._summoned_to = self._summoned_to, []
        for table in tables:
            self.lobby.seating.follow(self.session, table)

    def notify(self, event: Event) -> None:
        if isinstance(event, Moved):
            self.board.moved(event.match)
            if self.offers.shown:
                self.offers.review()
            return
        if not self._translate(event) and (info := narrate(event)) is not None:
            self._inform(info)
        self.board.review_clocks()
        if isinstance(event, _AFFECT_OFFERS):
            self.offers.review()

    def _translate(self, event: Event) -> bool:
        """Returns whether the protocol's own lines have said it all."""
        board, player, write = self.board, self.session.player, self.output.write
        match event:
            case Welcomed():
                self.subscribe()
                if player.name != self._name and not player.name.isalpha():
                    write(f"Chess programs show you as {handle_of(player.name)}.")
                self._name = player.name
            case Summoned(table):
                self._follow(table)
            case Seated(table, snapshot, seat):
                if table.match is not None and snapshot.state is not State.WAITING:
                    board.begin(table.match, seat)
                    return True
            case Started(match):
                board.begin(match, match.seat_of(player))
            case TakenBack():
                board.refresh()
            case Ended(_, result):
                board.end(result)
                return True
            case Unseated(_, why):
                board.leave(player, why)
            case EndedElsewhere(game):
                board.ended_elsewhere(game)
            case DrawOffered(_, seat):
                return self._asked(seat, "draw")
            case TakebackAsked(_, seat):
                return self._asked(seat, "takeback")
            case Declined(news):
                return self._declined(_DECLINES[news.topic])
            case ChallengeEnded(_, challenge, news) if news.topic is Topic.CHALLENGE_DECLINED:
                write(f"{handle_of(challenge.recipient)} declines the match offer.")
        return False

    def _asked(self, seat: int, kind: str) -> bool:
        """The other player is told by `Offers`."""
        self.board.askers[kind] = seat
        if seat == self.board.seat:
            self.output.write(f"{kind.capitalize()} request sent.")
        return self.board.seat is not None

    def _declined(self, kind: str) -> bool:
        match, asker = self.board.match, self.board.askers.pop(kind, None)
        if match is None or asker is None or asker != self.board.seat:
            return False
        self.output.write(f"{handle_of(match.names[1 - asker])} declines the {kind} request.")
        return True

    def _follow(self, table: Table) -> None:
        """In the lobby's order, or a table that waits would get ahead of a game in play."""
        self._summoned_to.append(table)
        wait = self._setup_ends - self.lobby.clock.seconds()
        if wait > 0 and self._summoned_to[0].in_play:
            self.connection.set_deadline(wait, self.end_setup)
        else:
            self.end_setup()

    def _inform(self, info: Info) -> None:
        line = text.remark(info.text)
        # A slow reader may be sent news out of turn, so it must be a whole frame.
        if isinstance(news := as_news(info.topic, text.frame(line)), PersonalChat):
            self.connection.wire.send(news)
        else:
            self.output.write(line)
