"""Turning the browser's requests into calls on the lobby."""

from gamehub.doors.interface import DoorContext
from gamehub.doors.web.http.downloads import Downloads
from gamehub.doors.web.objections import Objections
from gamehub.doors.web.protocol import messages
from gamehub.doors.web.protocol.requests import (
    Challenge,
    Download,
    Enter,
    Follow,
    Go,
    Hello,
    Link,
    Move,
    Open,
    Organise,
    Ping,
    Placing,
    Play,
    Preview,
    Proposal,
    Quit,
    Request,
    Say,
    Tournaments,
    Unfollow,
    Why,
)
from gamehub.doors.web.queries import Queries
from gamehub.doors.web.receipts import ReceiptRegistry
from gamehub.doors.web.session import WebContext, WebSession
from gamehub.doors.web.tournaments.handler import TournamentHandler
from gamehub.doors.web.views import rows
from gamehub.games.interface import Level
from gamehub.lobby import OPEN, Bot, Cause, Player, Refused, Reserved, Scope, Seat, TablePlan, Terms


class RequestHandler:
    def __init__(self, context: DoorContext, downloads: Downloads) -> None:
        self.web = WebContext(context)
        self.receipts = ReceiptRegistry()
        self._context = context
        self._lobby = context.lobby
        self._objections = Objections(context.lobby)
        self._queries = Queries(context.lobby, downloads)
        self.tournaments = TournamentHandler(context, self.web.tournament_pages)

    def greeting(self, needs_tls: bool, proxied: bool) -> messages.Hub:
        return rows.hub(self._context, needs_tls, proxied)

    def describe_link(self, request: Link) -> messages.LinkRow:
        return rows.link(self._lobby.tables.by_token(request.token))

    def serve(self, client: WebSession, request: Request) -> object:
        """Returns the result, which may be a Deferred."""
        lobby, session = self._lobby, client.session
        match request:
            case Move(move, number, ply):
                lobby.move(session, move, number, ply)
            case Ping():
                pass
            case Say(text, scope):
                commands = self._context.commands
                if scope is None:
                    return commands.say_here(session, text)
                return commands.say(session, Scope(scope), text)
            case Enter(room):
                session.require_admitted()
                lobby.rooms.enter(session, lobby.rooms.get(room))
                client.show_lists()
            case Open():
                lobby.seating.open(session, self._plan(session.player, request))
            case Play():
                lobby.seating.play(session, self._proposed(session.player, request))
            case Challenge(name=name, private=private):
                plan = self._proposed(session.player, request, private)
                lobby.challenges.challenge(session, name, plan)
            case Link():
                return self.describe_link(request)
            case Preview(event):
                return self.tournaments.preview(event)
            case Tournaments() | Follow() | Unfollow() | Placing() | Download() | Organise():
                return self.tournaments.serve(client, request)
            case Why(path):
                return self._objections.answer(session, path)
            case Go(number):
                table = None if number is None else lobby.tables.get(number, session.player)
                lobby.seating.go(session, table)
            case Quit():
                lobby.logins.log_out(session)
            case Hello():
                raise Refused(Cause.BAD_REQUEST, "You have said hello. Use /name or /login.")
            case _:
                return self._queries.answer(session, request)
        return None

    def _plan(self, player: Player, request: Open) -> TablePlan:
        people: dict[str, Seat] = {"me": Reserved.for_player(player), "open": OPEN}
        if request.any_seat:
            people["me"] = OPEN
        seats = [people.get(seat) or Bot(Level(seat)) for seat in request.seats]
        game = self._lobby.rooms.find_game(request.game)
        terms = Terms(game, request.options, request.clock, request.casual, request.private)
        return TablePlan(terms, seats, any_seat=request.any_seat)

    def _proposed(self, player: Player, request: Proposal, private: bool = False) -> TablePlan:
        game = self._lobby.rooms.find_game(request.game)
        terms = Terms(game, request.options, request.clock, request.casual, private)
        return TablePlan.for_people(terms, player, request.seats, request.seat, any_seat=True)
