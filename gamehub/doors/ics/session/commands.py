"""Telling a move from a command, and running it."""

from collections.abc import Callable
from dataclasses import dataclass

from gamehub.doors.ics.session import listings, playing, settings, talking
from gamehub.doors.ics.session.client import IcsSession, Work
from gamehub.doors.ics.wire.moves import MOVE
from gamehub.doors.ics.wire.text import lines
from gamehub.lobby import Cause, Refused, first_word, one_line

IGNORED = (
    "+channel -channel alias allob allobservers assess follow gameend inchannel journal news "
    "primary showlist stored"
)
"""Clients send these unasked, and need no answer."""

TERMS_HELP = (
    "TERMS are any of these, as in: seek 5 3 unrated white",
    "  MINUTES [INCREMENT]  The clock, and the seconds added for each move. Or: untimed",
    "  white, black         Your colour.",
    "  unrated              The game changes no rating.",
    "  private              The table is not listed.",
)

Handler = Callable[[IcsSession, str], Work]


@dataclass(frozen=True, slots=True)
class Command:
    usage: str
    """Its name, and its arguments. Brackets mark those that may be left out."""
    summary: str
    """Empty for one that is only there for programs."""
    run: Handler
    query: bool = False
    """It shows something of the hub, and so is charged for."""

    @property
    def needs_argument(self) -> bool:
        return first_word(self.usage)[1][:1] not in ("", "[")


def run(client: IcsSession, line: str) -> Work:
    line = one_line(line)
    if client.variables.switches["block"] and (numbered := first_word(line))[0].isdecimal():
        line = numbered[1]
    line = line.lstrip("$")  # It tells FICS to expand no alias.
    if typed := MOVE.fullmatch(line):
        playing.move(client, typed)
        return None
    client.output.prompt()
    if not line:
        return None
    if line.startswith("/"):
        return client.hub_command(line)
    word, rest = (
        (line[0], line[1:].lstrip()) if line[0] in ALIASES_WITHOUT_SPACE else first_word(line)
    )
    command = _find(word.lower())
    if command.needs_argument and not rest:
        raise Refused(Cause.BAD_REQUEST, f"Usage: {command.usage}")
    if command.query:
        client.charge()
    return command.run(client, rest)


def _find(word: str) -> Command:
    if (command := BY_NAME.get(ALIASES.get(word, word))) is not None:
        return command
    names = [name for name in BY_NAME if name.startswith(word) and BY_NAME[name].summary]
    if len(names) == 1 and (names[0] not in NOT_ABBREVIATED or len(word) >= 3):
        return BY_NAME[names[0]]
    # The word is not repeated, since it may be a password.
    guess = f" Did you mean {' or '.join(names)}?" if names else ""
    advice = 'To talk, type "say TEXT". "help" lists the commands.'
    raise Refused(Cause.BAD_REQUEST, f"There is no such command.{guess} {advice}")


def _hub(command: str) -> Handler:
    return lambda client, _: client.hub_command(command)


def _ignore(client: IcsSession, _: str) -> None:
    pass


def _help(client: IcsSession, word: str) -> Work:
    try:
        listed = [_find(word.lower())] if word else COMMANDS
    except Refused:
        return client.hub_command("/help", word.removeprefix("/"))
    client.output.write(*(f"{each.usage:<22} {each.summary}" for each in listed if each.summary))
    if any("TERMS" in each.usage for each in listed):
        client.output.write("", *TERMS_HELP)
    if not word:
        client.output.write(
            "",
            "Move by typing e4, Nf3, e2e4 or o-o.",
            "/help lists the hub's own commands, such as /register and /bot.",
        )
    return None


def _quit(client: IcsSession, _: str) -> None:
    client.connection.wire.send(lines("Logging you out.", ""))
    client.connection.close()
    client.lobby.sessions.quit(client.session)


COMMANDS = (
    Command("seek [TERMS]", "Take an open seat that fits, or wait for an opponent.", playing.seek),
    Command("unseek", "Stop waiting.", playing.unseek),
    Command("sought", "List the open seats.", listings.sought, query=True),
    Command("play NUMBER|NAME", "Take one of them.", playing.play),
    Command("match NAME [TERMS]", "Challenge a player.", playing.match),
    Command("rematch", "Challenge your last opponent.", _hub("/rematch")),
    Command("accept [NUMBER|NAME]", "Agree to a challenge, a draw or a takeback.", playing.accept),
    Command("decline [NUMBER|NAME]", "Refuse it.", playing.decline),
    Command("withdraw [NAME]", "Take back a challenge.", playing.withdraw),
    Command("pending", "List the offers to you.", listings.pending, query=True),
    Command("draw", "Offer a draw, or accept one.", _hub("/draw")),
    Command("resign", "Give the game up.", _hub("/resign")),
    Command("abort", "Call the game off, until both have moved.", _hub("/abort")),
    Command("takeback", "Ask to undo your last move, in an unrated game.", _hub("/takeback")),
    Command("flag", "With no clock, start a countdown for your opponent.", playing.flag),
    Command("promote PIECE", "Choose the piece for a promotion that names none.", playing.promote),
    Command("games [NUMBER|NAME]", "List the games in play.", listings.games, query=True),
    Command("observe NUMBER|NAME", "Watch one.", playing.observe),
    Command("unobserve", "Stop watching.", playing.unobserve),
    Command("moves", "List the moves so far.", playing.moves, query=True),
    Command("refresh", "Show the board again.", playing.refresh, query=True),
    Command("who", "List who is online.", listings.who, query=True),
    Command("finger [NAME]", "Show a player's name and record.", listings.finger, query=True),
    Command("history [NAME]", "List an account's games.", listings.history),
    Command("tell NAME|1 TEXT", "Talk to a player, or to the room.", talking.tell),
    Command("say TEXT", "Talk to your opponent.", talking.say),
    Command("kibitz TEXT", "Talk to the table.", talking.kibitz),
    Command("shout TEXT", "Talk to everyone.", talking.shout),
    Command("set NAME [VALUE]", "Set a variable.", settings.set_variable),
    Command("variables", "List them.", settings.variables),
    Command("style NUMBER", "Show boards in text (1), or for a program (12).", settings.style),
    Command("date", "Show the time.", listings.date),
    Command("help [COMMAND]", "Show this.", _help),
    Command("quit", "Leave. This forfeits a game.", _quit),
    Command(". TEXT", "", talking.tell_again),
    Command("whisper", "", talking.whisper),
    *(Command(name, "", _ignore) for name in IGNORED.split()),
)
BY_NAME = {first_word(command.usage)[0]: command for command in COMMANDS}
ALIASES = {
    alias: name
    for name, aliases in {
        "accept": "a",
        "finger": "f",
        "games": "g",
        "help": "h",
        "kibitz": "*",
        "match": "m",
        "observe": "o",
        "quit": "exit bye logout",
        "refresh": "re board",
        "set": "iset",
        "shout": "! sh",
        "tell": "t xtell",
        "variables": "v vars",
        "who": "w p players",
    }.items()
    for alias in aliases.split()
}
"""Besides these, any start of a name will do if no other name has it."""
ALIASES_WITHOUT_SPACE = ".!*"
NOT_ABBREVIATED = ("resign", "abort", "quit", "history")
"""To fewer than three letters, which may be a slip in typing a move, or "hi"."""
