"""Turning the browser's requests into calls on the lobby."""

from contextlib import suppress
from typing import Any

from twisted.internet.defer import Deferred

from gamehub.doors.interface import Hall
from gamehub.doors.web import messages, rows
from gamehub.doors.web.absences import Absences
from gamehub.doors.web.http.downloads import Downloads
from gamehub.doors.web.lists import Lists
from gamehub.doors.web.queries import Queries
from gamehub.doors.web.requests import Enter, Hello, Move, Open, Play, Quit, Request, Say
from gamehub.doors.web.table_feed import TableFeeds
from gamehub.doors.web.visit import AnyConnection, Foyer, Visit
from gamehub.doors.web.websocket import encode
from gamehub.games.interface import Level
from gamehub.lobby.errors import Cause, Refused
from gamehub.lobby.events import Said, Scope
from gamehub.lobby.names import is_guest_name
from gamehub.lobby.players import Player
from gamehub.lobby.tables import SeatPlan, TablePlan
from gamehub.lobby.text import clean, first_word
from gamehub.net.announcer import Announcer


def _encode_chat(said: Said) -> bytes:
    return encode(messages.Chat(said.scope, said.speaker, said.text))


class Desk:
    def __init__(self, hall: Hall, downloads: Downloads) -> None:
        self._hall = hall
        self.lobby = lobby = hall.lobby
        self._queries = Queries(lobby, downloads)
        self._foyer = Foyer(
            lobby,
            Announcer(hall.network.outbox, _encode_chat),
            Lists(lobby, hall.network),
            TableFeeds(hall.network, lobby.notices, lobby.archive.replays),
            Absences(hall.network, lobby.chat),
        )

    def greeting(self) -> messages.Hub:
        return rows.hub(self._hall)

    def visit_for(self, connection: AnyConnection, hello: Hello) -> Visit:
        """The visit that this browser was making, if it still lasts, or else one to `begin`."""
        visit = self._foyer.visits.get(hello.visit or "")
        if visit is None or not visit.player.online:
            return Visit(self._foyer, connection)
        visit.move_to(connection)
        return visit

    def begin(self, visit: Visit, hello: Hello) -> Deferred[Any] | None:
        sessions, name = self.lobby.sessions, hello.name
        if hello.password is not None:
            enter = sessions.register if hello.register else sessions.log_in
            return Deferred.fromCoroutine(enter(visit, name or "", hello.password))
        if hello.session is not None:
            sessions.log_in_again(visit, name or "", hello.session)
        elif token := hello.token or self._foyer.absences.token(hello.visit):
            self._resume(visit, name, token)
        else:
            # A name that the hub gave out is never given again.
            sessions.guest(visit, None if is_guest_name(name or "") else name)
        self._foyer.absences.welcome_back(hello.visit, visit.player)
        return None

    def serve(self, visit: Visit, request: Request) -> object:
        """Returns the result, which may be a Deferred."""
        lobby, player = self.lobby, visit.player
        match request:
            case Move(move):
                player.play(move)
            case Say(text, scope):
                if scope is None:
                    work = lobby.say_here(player, text)
                else:
                    work = lobby.say(player, Scope(scope), text)
                if work is not None and first_word(clean(text))[0].lower() == "/password":
                    work.addCallback(lambda _: visit.renew_session())  # The change has ended it.
                return work
            case Enter(room):
                lobby.rooms.enter(player, lobby.rooms.get(room))
                visit.show_lists()
            case Open():
                lobby.seating.open(player, self._plan(player, request))
            case Play(game):
                lobby.seating.play(player, lobby.rooms.find_game(game), untimed=True)
            case Quit():
                lobby.sessions.eject(player, "You have logged out.")
            case Hello():
                raise Refused(Cause.BAD_REQUEST, "You have said hello. Use /name or /login.")
            case _:
                return self._queries.answer(player, request)
        return None

    def _resume(self, visit: Visit, name: str | None, token: str) -> None:
        """The token wins back the name too. If its game has ended, they are a guest like any."""
        player = self.lobby.sessions.guest(visit)
        try:
            self.lobby.sessions.resume(player, token)
        except Refused:
            player.inform("Your game ended while you were away.")
            with suppress(Refused):  # The name has been taken, so they keep the one given.
                self.lobby.players.rename(player, name or player.name)
        else:
            visit.keep_token(token)

    def _plan(self, player: Player, request: Open) -> TablePlan:
        people: dict[str, SeatPlan] = {"me": player.name, "open": None}
        seats = [people[seat] if seat in people else Level(seat) for seat in request.seats]
        game = self.lobby.rooms.find_game(request.game)
        return TablePlan(game, seats, request.options, request.clock, private=request.private)
