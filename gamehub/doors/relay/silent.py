"""A client that only ever sends moves: chess-tui itself, or a program written from its page."""

from __future__ import annotations

from functools import partial
from typing import cast

from zope.interface import implementer

from gamehub.doors.relay import chess_tui
from gamehub.doors.relay.bare import COLOURS, Leftover, Message, Move, Quit
from gamehub.doors.relay.pacing import GAP_SECONDS, Pacer
from gamehub.games.chess import Chess, ChessPosition
from gamehub.games.interface import IGame
from gamehub.lobby import (
    OPEN,
    Capabilities,
    Cause,
    Ended,
    Event,
    Exit,
    IAnnouncer,
    IClient,
    Lobby,
    Match,
    Moved,
    Refused,
    Seated,
    Session,
    Started,
    Summoned,
    TablePlan,
    Terms,
    Unseated,
    Welcomed,
    match_requests,
)
from gamehub.net.connection import Connection

CAPABILITIES = Capabilities("relay", shows_text=False, needs_ready=True, casual_only=True)


def seek(lobby: Lobby, session: Session) -> None:
    """A game that still holds their seat comes first. These boards cannot show a clock."""
    chess = lobby.rooms.find_game(Chess.key)
    for table in lobby.tables.of(session.player):
        if table.game is chess and table.live and table.in_play:
            lobby.seating.go(session, table)
            return
    lobby.seating.play(session, TablePlan(Terms(chess), [OPEN, OPEN]))


@implementer(IClient)
class Side:
    """A guest in the lobby, played by a board. Two boards can change sides without the lobby."""

    capabilities = CAPABILITIES

    def __init__(self, lobby: Lobby, announcer: IAnnouncer, board: SilentClient) -> None:
        self.announcer = announcer
        self.take(board)
        self.session = lobby.logins.guest(self)

    def take(self, board: SilentClient) -> None:
        self.board, self.origin, self.round_trip = board, board.origin, 0.0
        board.side = self

    def can_show(self, game: IGame, watching: bool) -> bool:
        return game.key == Chess.key and not watching

    def notify(self, event: Event) -> None:
        self.board.notify(event)

    def dismiss(self, reason: Refused) -> None:
        self.board.dismiss()


class SilentClient:
    side: Side

    def __init__(
        self,
        lobby: Lobby,
        connection: Connection[Message],
        announcer: IAnnouncer,
        follows_page: bool,
    ) -> None:
        self.origin = connection.origin
        self.started = False
        self._lobby = lobby
        self._connection = connection
        self._follows_page = follows_page
        self._pacer = Pacer(lobby.clock, connection.wire.send, connection.close)
        self._first_move: str | None = None
        """Played at the start, if it was made while waiting or in a game that was annulled."""
        self._unrefereed_peer: SilentClient | None = None
        self.side = Side(lobby, announcer, self)

    @property
    def has_played(self) -> bool:
        return self.started and self._first_move is not None

    def sit(self) -> None:
        seek(self._lobby, self.side.session)

    def promotes(self, squares: str) -> bool | None:
        table = self._lobby.tables.current(self.side.session)
        if table is None or self._unrefereed_peer is not None:
            return None
        return table.match is not None and cast(ChessPosition, table.match.position).promotes(
            squares
        )

    def handle(self, message: Move | Leftover | Quit) -> None:
        match message:
            case Quit():
                self._pacer.end()
                self._leave()
            case Move(text) | Leftover(text) if self._unrefereed_peer is not None:
                self._pacer.board_moved(first_of_game=False)
                self._unrefereed_peer._pacer.move(text)
            case Move(text):
                self._first_move = self._first_move or text
                if self.started:
                    self._play(text)

    def withdraw(self) -> None:
        """It was no board, but a person who was slow to say hello. Its opponent waits on."""
        table = self._lobby.tables.current(self.side.session)
        if table is not None and table.match is not None:
            table.match.annul()
        self.closed()

    def closed(self) -> None:
        self._pacer.stop()
        self._leave()
        del self.side

    def notify(self, event: Event) -> None:
        session = self.side.session
        if not self._follows_page:
            chess_tui.allow_for_lost_moves(
                event, self._lobby.tables.current(session), session.player
            )
        match event:
            case Moved(match, seat, move) if match.players[seat] is not session.player:
                self._pacer.move(
                    move if self._follows_page else chess_tui.spell(move, match.position)
                )
            case Seated(seat=int(seat)):
                self._pacer.colour(
                    COLOURS[seat] if self._follows_page else chess_tui.colour_for(seat)
                )
                # Until the s is due the game has not begun, and a leaver costs nobody their seat.
                self._connection.set_deadline(GAP_SECONDS, self._ready)
            case Welcomed():
                self._connection.welcomed(session)
            case Started():
                self.started = True
                self._pacer.start()
                if self._first_move is not None:
                    self._connection.set_deadline(0, partial(self._play, self._first_move))
            case Unseated(_, Exit.ANNULLED):
                self.started = False
            case Summoned(table):
                self._lobby.seating.follow(session, table)
            case Ended() | Unseated() if self._unrefereed_peer is None:
                self._connection.clear_deadline()
                self._pacer.end()

    def dismiss(self) -> None:
        if self.started:
            self._pacer.end()
        else:
            self._connection.close()

    def _ready(self) -> None:
        self._lobby.seating.ready(self.side.session)

    def _play(self, move: str) -> None:
        if self._lobby.tables.current(self.side.session) is None:
            return
        match, seat = self._lobby.tables.require_match(self.side.session)
        peer = _silent_opponent(match, seat)
        self._pacer.board_moved(first_of_game=not match.moves)
        try:
            if peer is not None and seat == 1 and not match.moves:
                seat = self._take_white(match, peer)
            match.play(seat, move)
        except Refused as refusal:
            # Against anyone else the move is dropped: there is no way to say that it was wrong.
            if peer is not None and refusal.cause in (Cause.ILLEGAL_MOVE, Cause.NOT_YOUR_TURN):
                self._unrefereed_peer, peer._unrefereed_peer = peer, self
                match_requests.report_illegal_move(match, seat)
                peer._pacer.move(move)

    def _take_white(self, match: Match, peer: SilentClient) -> int:
        """Black is moving first. If it got a w, then both read their colour as the page does."""
        if self._follows_page or peer._follows_page:
            return 1
        match.require_turn(0)
        black, white = self.side, peer.side
        white.take(self)
        black.take(peer)
        self._follows_page = peer._follows_page = True
        return 0

    def _leave(self) -> None:
        self._lobby.sessions.quit(self.side.session)
        if (peer := self._unrefereed_peer) is not None:
            self._unrefereed_peer = peer._unrefereed_peer = None
            peer._pacer.end()


def _silent_opponent(match: Match, seat: int) -> SilentClient | None:
    opponent = match.players[1 - seat]
    clients = (session.client for session in (() if opponent is None else opponent.sessions))
    return next((client.board for client in clients if isinstance(client, Side)), None)
