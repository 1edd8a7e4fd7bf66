"""Commands with which a client sets itself up."""

from gamehub.doors.ics.session.client import IcsSession
from gamehub.doors.ics.wire.seeks import CLEAR
from gamehub.lobby import first_word


def set_variable(client: IcsSession, words: str) -> None:
    (name, value), variables = first_word(words.lower()), client.variables
    format_before, was_on = variables.format, variables.switches.get(name)
    if (answer := variables.set(name, value)) is None:
        return
    client.output.write(answer)
    client.subscribe()
    if variables.format != format_before:
        client.board.refresh()
    if name == "style":
        client.end_setup()
    elif name == "seekinfo" and variables.switches[name] and client.session.player.admitted:
        client.charge()
        client.output.write(CLEAR, *(seek.info() for seek in client.context.seeks.published))
    elif name == "pendinfo" and not was_on:
        for offer in client.offers.shown:
            client.offers.send_info(offer)


def style(client: IcsSession, number: str) -> None:
    set_variable(client, f"style {number}")


def variables(client: IcsSession, _: str) -> None:
    client.output.write(client.variables.describe())
