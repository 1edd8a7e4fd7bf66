"""The lobby's objects as the browser sees them."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from ipaddress import ip_address
from itertools import islice

from twisted.internet.address import IPv4Address, IPv6Address

from gamehub.doors.interface import DoorContext
from gamehub.doors.web.protocol import messages
from gamehub.games.interface import IGame, IRules, ITutorial
from gamehub.lobby import (
    MAX_TEXT_BYTES,
    Bot,
    Challenge,
    FinishedGame,
    Lobby,
    Match,
    Open,
    Player,
    Presence,
    Reserved,
    Result,
    Room,
    Said,
    Seat,
    Table,
    Taken,
    TimeControl,
    is_engine,
    rating_of,
)

MAX_PEOPLE = 60

_SEAT_KINDS = {Open: "open", Reserved: "reserved", Bot: "bot", Taken: "taken"}


def hub(context: DoorContext, needs_tls: bool, proxied: bool) -> messages.Hub:
    lobby = context.lobby
    return messages.Hub(
        lobby.name,
        lobby.motd,
        lobby.logins.access.guests,
        lobby.logins.access.registration,
        needs_tls,
        proxied,
        list(context.commands.by_name) if needs_tls else (),
        [
            messages.GameKind(
                game.key,
                game.title,
                game.description,
                game.seat_counts,
                game.options,
                IRules.providedBy(game),
                ITutorial.providedBy(game),
            )
            for game in lobby.rooms.games.values()
        ],
        [
            messages.RoomRow(room.name, room.description, room.game.key if room.game else None)
            for room in lobby.rooms
        ],
        [
            messages.DoorRow(
                each.door, address.port, each.tls, ip_address(address.host).is_loopback
            )
            for each in context.listening
            if isinstance(address := each.address, IPv4Address | IPv6Address)
        ],
        MAX_TEXT_BYTES,
    )


def people(lobby: Lobby, online: Iterable[Player]) -> messages.People:
    players = iter(online)
    rows = [_player(lobby, player) for player in islice(players, MAX_PEOPLE)]
    return messages.People(rows, more=next(players, None) is not None)


def table(table: Table) -> messages.TableRow:
    return messages.TableRow(
        table.number,
        table.game.key,
        table.state,
        [_seat(table, index, seat) for index, seat in enumerate(table.seats)],
        _time_control(table.terms.time_control),
        table.terms.options,
        table.description,
        table.locked,
        table.private,
        table.terms.casual,
        table.rated,
        table.unanswered,
        bool(table.arranged),
    )


def games(lobby: Lobby, player: Player) -> messages.Games:
    return messages.Games([_own_game(each, player) for each in lobby.tables.games_of(player)])


def challenges(lobby: Lobby, player: Player) -> messages.Challenges:
    pending = lobby.pending_challenges
    return messages.Challenges(
        [_challenge(*each) for each in pending.received(player)],
        [_challenge(*each) for each in pending.sent(player)],
    )


def link(table: Table) -> messages.LinkRow:
    return messages.LinkRow(
        table.game.key,
        table.state,
        [seat.name for seat in table.taken()],
        _time_control(table.terms.time_control),
        table.match is None and table.open_seat() is not None,
    )


def chat_line(said: Said) -> messages.ChatRow:
    return messages.ChatRow(said.serial, said.speaker, said.action or said.text, bool(said.action))


def recent(room: Room, lines: Sequence[Said]) -> messages.Recent:
    return messages.Recent(room.id, [chat_line(said) for said in lines])


def clocks(match: Match) -> messages.Clocks | None:
    if (clocks := match.clocks) is None:
        return None
    left = [round(clocks.left(seat), 2) for seat in range(len(clocks.banked))]
    return messages.Clocks(left, match.on_the_clock)


def result(result: Result, names: Sequence[str], rules: IGame | None) -> messages.ResultRow:
    text = replace(result, scores=()).describe(names, rules)  # They are beside the board.
    return messages.ResultRow(result.verdict, result.winners, text)


def finished_game(game: FinishedGame, rules: IGame | None) -> messages.GameRow:
    record = game.record
    names = record.names
    return messages.GameRow(
        record.id,
        record.game,
        names,
        [seat.account for seat in record.seats],
        game.result.dropouts,
        result(game.result, names, rules),
        game.ended,
        record.rated and game.result.decided,
        record.private,
    )


def _own_game(at: Table, player: Player) -> messages.OwnGame:
    live_clocks = clocks(at.match) if at.live and at.match is not None else None
    return messages.OwnGame(table(at), at.awaits(player), _seconds_left(at), live_clocks)


def _challenge(at: Table, challenge: Challenge) -> messages.ChallengeRow:
    seat = at.seat_held_by(challenge)
    return messages.ChallengeRow(
        challenge.kind, challenge.sender, challenge.recipient, table(at), seat
    )


def _player(lobby: Lobby, player: Player) -> messages.PlayerRow:
    tables = filter(None, map(lobby.tables.current, player.sessions))
    return messages.PlayerRow(
        player.name,
        player.doors[0],
        player.account is not None,
        next((table.number for table in tables if not (table.private or table.unanswered)), None),
        player.full_name,
        player.engine,
    )


def _seat(table: Table, index: int, seat: Seat) -> messages.SeatRow:
    away = isinstance(seat, Taken) and seat.presence is Presence.AWAY
    kind = Reserved if away and table.in_play else type(seat)
    full_name = seat.player.full_name if isinstance(seat, Taken) else ""
    return messages.SeatRow(
        _SEAT_KINDS[kind], seat.name, away, full_name, _rating(table, index), is_engine(seat)
    )


def _rating(table: Table, index: int) -> messages.RatingRow | None:
    seat = table.seats[index]
    present = rating_of(seat.player, table.game.key) if isinstance(seat, Taken) else None
    rating, change = table.rating_changes.get(index, (present, None))
    return None if rating is None else messages.RatingRow(rating.points, rating.provisional, change)


def _time_control(control: TimeControl | None) -> messages.TimeControl | None:
    if control is None:
        return None
    return messages.TimeControl(control.seconds, control.increment, control.correspondence)


def _seconds_left(table: Table) -> int | None:
    match = table.match
    if table.live or match is None or match.clocks is None or match.turn is None:
        return None
    return round(match.clocks.left(match.turn))
