"""Commands that list seeks, games and players."""

from collections.abc import Iterable
from datetime import UTC, datetime
from itertools import chain, islice

from gamehub.doors.ics.feeds.games import position_of
from gamehub.doors.ics.session.client import IcsSession, Work
from gamehub.doors.ics.wire.boards import material
from gamehub.doors.ics.wire.games import clock
from gamehub.doors.ics.wire.handles import name_of
from gamehub.doors.ics.wire.text import defuse, remark
from gamehub.games.chess import Chess
from gamehub.lobby import Match, Player, Table, describe_table

MAX_GAMES = 50
MAX_SEARCHED = 3000
"""For the start of a name. A whole name finds its games however many there are."""
MAX_PLAYERS = 200
PLAYERS_PER_LINE = 3
WHO_KEY = "Before a name: its rating (++++ a guest, ---- none yet), and ^ if playing."
WHO_TITLES = "After it: (U) unregistered, (C) a program."


def sought(client: IcsSession, _: str) -> None:
    rows = [seek.row() for seek in client.context.seeks.current().values()]
    client.output.write(*rows, f"{len(rows)} {'ad' if len(rows) == 1 else 'ads'} displayed.")


def games(client: IcsSession, word: str) -> None:
    """A word is a game's number, or the start of a name. FICS's ``/`` filters are ignored."""
    lobby, viewer = client.lobby, client.session.player
    start = "" if word.startswith("/") or word.isdecimal() else name_of(word).lower()
    rooms = [room for room in lobby.rooms if room.game is not None and room.game.key == Chess.key]
    if word.isdecimal():
        tables: Iterable[Table] = [lobby.tables.resolve(word, viewer)]
    else:
        tables = islice(lobby.tables.listing(viewer, rooms), MAX_SEARCHED)
        if (player := lobby.players.find(start)) is not None:
            own = (table for table in lobby.tables.games_of(player) if table.visible_to(viewer))
            tables = dict.fromkeys(chain(tables, own))
    matches = (
        table.match
        for table in tables
        if table.match is not None and table.in_play and table.game.key == Chess.key
        if any(name.lower().startswith(start) for name in table.match.names)
    )
    rows = [_game_row(client, match) for match in islice(matches, MAX_GAMES)]
    client.output.write(*rows, "", f"  {len(rows)} games displayed.")


def who(client: IcsSession, flags: str) -> None:
    """Of FICS's flags only ``v`` counts, for the table that Scid reads."""
    online = client.lobby.players.online
    listed = list(islice(online, MAX_PLAYERS))
    if "v" in flags:
        heading = f" |{'':7}{'User':<22}Standard    Blitz Lightning  On for  Idle |"
        rows = [heading, *(_player_row(client, player) for player in listed)]
    else:
        cells = [f"{_player_cell(client, player):<24}" for player in listed]
        starts = range(0, len(cells), PLAYERS_PER_LINE)
        rows = ["  ".join(cells[first : first + PLAYERS_PER_LINE]).rstrip() for first in starts]
    client.output.write(*rows, "", f" {len(listed)} Players Displayed (of {len(online)}).")
    if not (flags or client.variables.format.style12):  # A program might read it as players.
        client.output.write(remark(WHO_KEY), remark(WHO_TITLES))


def finger(client: IcsSession, words: str) -> None:
    lobby, viewer = client.lobby, client.session.player
    word = next((word for word in words.split() if not word.startswith("/")), None)
    player = viewer if word is None else lobby.private.recipient(name_of(word))
    lines = [defuse(f"Finger of {client.context.people.person(player).titled}:"), ""]
    if player.account and (standing := client.context.people.standing(player.account)):
        record = (standing.rating, standing.wins, standing.losses, standing.ties)
        lines.append("          rating     win    loss    draw")
        lines += ("Standard" + "".join(f"{number:>8}" for number in record), "")
    name = f"{player.name} ({player.full_name})" if player.full_name else player.name
    where = f"online by {' and '.join(player.doors)}" if player.sessions else "offline"
    lines.append(remark(f"{name} is {where}."))
    live = (table for table in lobby.tables.of(player) if table.live and table.visible_to(viewer))
    client.output.write(*lines, *(remark(f"At {describe_table(table)}") for table in live))


def history(client: IcsSession, word: str) -> Work:
    return client.hub_command("/history", name_of(word))


def pending(client: IcsSession, _: str) -> None:
    # Not in the words of the offer itself, at which a client would ask its player again.
    rows = [f" {number}: {offer}" for offer, number in client.offers.shown.items()]
    client.output.write(*rows or ["There are no offers pending to you."])


def date(client: IcsSession, _: str) -> None:
    now = datetime.fromtimestamp(client.lobby.matches.wall_time(), UTC)
    client.output.write(f"Server time    - {now:%a %b %e, %H:%M UTC %Y}")


def _game_row(client: IcsSession, match: Match) -> str:
    header, position = client.context.games.header(match), position_of(match)
    kind, clocks = header.type, match.clocks
    white, black = (f"{p.rating_text:>4} {p.handle:<11}" for p in (header.white, header.black))
    flags = f"{'p' if match.record.private else ' '}{kind.speed[0]}{kind.rating[0]}"
    times = (f"{clock(0 if clocks is None else clocks.left(seat)):>6}" for seat in (0, 1))
    strengths = (f"{strength:>2}" for strength in material(position.referee))
    return (
        f"{header.number:>3} {white} {black} [{flags}{kind.minutes:>3} {kind.increment:>3}] "
        f"{' - '.join(times)} ({'-'.join(strengths)}) "
        f"{'WB'[position.turn]}: {position.referee.fullmove_number:>2}"
    )


def _player_cell(client: IcsSession, player: Player) -> str:
    person = client.context.people.person(player)
    return f"{person.rating_text:>4}{'^' if _game_of(client, player) else ' '}{person.titled}"


def _player_row(client: IcsSession, player: Player) -> str:
    """The hub has one rating for chess, at any speed."""
    person, game = client.context.people.person(player), _game_of(client, player)
    state = f"{'' if game is None else game % 1000:>3}  {' ' if person.registered else 'U'} "
    return f" |{state}{person.titled:<21}{f' {person.rating_text:>8}' * 3}        -       |"


def _game_of(client: IcsSession, player: Player) -> int | None:
    tables, viewer = client.lobby.tables.of(player), client.session.player
    return next((t.number for t in tables if t.live and t.in_play and t.visible_to(viewer)), None)
