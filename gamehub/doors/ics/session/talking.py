"""Commands that carry chat."""

from gamehub.doors.ics.session.client import IcsSession, Work
from gamehub.doors.ics.wire.handles import handle_of, name_of
from gamehub.doors.ics.wire.text import ROOM_CHANNEL
from gamehub.lobby import HUB, Cause, Refused, Scope, check_spelling, first_word


def tell(client: IcsSession, words: str) -> Work:
    word, text = first_word(words)
    if not text:
        raise Refused(Cause.BAD_REQUEST, "There is nothing to say.")
    if word == ".":
        if client.last_told is None:
            raise Refused(Cause.NO_PLAYER, "You have told nobody anything yet.")
        word = client.last_told
    if word == ROOM_CHANNEL:
        work = client.context.commands.say(client.session, Scope.ROOM, text)
    else:
        work = _whisper(client, name_of(word), text)
    client.last_told = word
    return work


def tell_again(client: IcsSession, text: str) -> Work:
    return tell(client, f". {text}")


def say(client: IcsSession, text: str) -> Work:
    return client.context.commands.say_here(client.session, text)


def kibitz(client: IcsSession, text: str) -> Work:
    return client.context.commands.say(client.session, Scope.TABLE, text)


def whisper(client: IcsSession, text: str) -> None:
    """Engines whisper their plans, which must not reach the opponent."""
    raise Refused(Cause.NOT_ALLOWED, 'The players hear all that is said at a table. Use "kibitz".')


def shout(client: IcsSession, text: str) -> Work:
    return client.context.commands.say(client.session, Scope.SHOUT, text)


def _whisper(client: IcsSession, name: str, text: str) -> Work:
    check_spelling(name)
    work = client.context.commands.whisper(client.session, name, text)
    if name.lower() != HUB and not text.startswith("/"):
        client.output.write(f"(told {handle_of(name)})")
    return work
