"""Finding a table, and making it ready."""

from itertools import islice

from gamehub.commands import terms
from gamehub.commands.command import Command, answer, table_number
from gamehub.lobby import DEFAULT_LEVEL, Lobby, Session, Topic, describe_table

MAX_LISTED = 50


def tables(lobby: Lobby, session: Session, game: str | None = None) -> None:
    wanted = None if game is None else lobby.rooms.find_game(game)
    rooms = [room for room in lobby.rooms if wanted in (None, room.game)]
    visible = lobby.tables.listing(session.player, rooms)
    lines = [describe_table(table) for table in islice(visible, MAX_LISTED)]
    if next(visible, None) is not None:
        lines.append("There are more, but those still waiting for players come first.")
    none = f"There are no tables. The games are: {', '.join(lobby.rooms.games)}."
    answer(session, lines or [none])


def play(lobby: Lobby, session: Session, game: str, words: str = "") -> None:
    drawn = session.capabilities.draws_side
    plan = terms.parse_plan(lobby.rooms.find_game(game), words, session.player, drawn)
    if lobby.seating.play(session, plan).private:
        invite(lobby, session)


def new(lobby: Lobby, session: Session, game: str, words: str = "") -> None:
    plan = terms.parse_plan(lobby.rooms.find_game(game), words, session.player)
    if lobby.seating.open(session, plan).private:
        invite(lobby, session)


def join(lobby: Lobby, session: Session, table: str) -> None:
    lobby.seating.join(session, lobby.tables.resolve(table, session.player))


def watch(lobby: Lobby, session: Session, table: str) -> None:
    lobby.seating.watch(session, lobby.tables.resolve(table, session.player))


def invite(lobby: Lobby, session: Session, name: str | None = None) -> None:
    if name is None:
        table, _ = lobby.tables.require_seat(session)
        text = f"Anyone can come to this table with: /join {table.token}"
        session.inform(Topic.TABLE_TOKEN, text)
    else:
        invitee = lobby.challenges.invite(session, name)
        session.inform(Topic.DONE, f"You have invited {invitee.name}.")


def lock(lobby: Lobby, session: Session) -> None:
    lobby.hosting.lock(session, locked=True)


def unlock(lobby: Lobby, session: Session) -> None:
    lobby.hosting.lock(session, locked=False)


def bot(lobby: Lobby, session: Session, level: str = DEFAULT_LEVEL) -> None:
    lobby.hosting.add_bot(session, terms.parse_level(level))


def start(lobby: Lobby, session: Session) -> None:
    lobby.hosting.start(session)


def leave(lobby: Lobby, session: Session, table: str | None = None) -> None:
    left = lobby.tables.require(session, table_number(table))
    lobby.seating.leave(session, left.number)
    if left.number in session.player.tables:
        number = left.number
        text = f"Your seat is kept. Return with /go {number}, or give up with /resign {number}."
        session.inform(Topic.DONE, text)


COMMANDS = (
    Command("tables [GAME]", "List the tables.", tables),
    Command("play GAME [TERMS...]", "Take an open seat on terms that fit, or open a table.", play),
    Command("new GAME [TERMS...]", f"Open a table. Terms: {terms.HELP}.", new),
    Command("join TABLE", "Sit at a table, by its number or token.", join),
    Command("watch TABLE", "Watch a table, by its number or token.", watch),
    Command("invite [NAME]", "Hold a seat for a player, or show the table's token.", invite),
    Command("lock", "Let nobody in without an invitation.", lock),
    Command("unlock", "Let anyone in again.", unlock),
    Command("bot [LEVEL]", "Give an open seat to a bot: easy, medium or hard.", bot),
    Command("start", "Start with those who are seated.", start),
    Command("leave [TABLE]", "Leave the table. This forfeits a live game.", leave),
)
