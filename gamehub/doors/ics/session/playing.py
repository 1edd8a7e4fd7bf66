"""Commands that find a game, play it and watch it. Most are the hub's own, in other words."""

import re
from functools import partial

from gamehub.doors.ics.feeds.games import position_of
from gamehub.doors.ics.session.client import IcsSession, Work
from gamehub.doors.ics.wire.handles import name_of
from gamehub.doors.ics.wire.moves import to_uci
from gamehub.doors.ics.wire.terms import to_hub_terms
from gamehub.games.chess import Chess
from gamehub.lobby import Cause, Match, Refused, Table, Topic, first_word, match_requests


def move(client: IcsSession, typed: re.Match[str]) -> None:
    """The answer is the next board. xboard takes its move back at either of these refusals."""
    match, seat = client.lobby.tables.require_match(client.session)
    try:
        match.require_turn(seat)
        match.play(seat, to_uci(typed, position_of(match), client.variables.promote))
    except Refused as refusal:
        if refusal.cause is Cause.NOT_YOUR_TURN:
            client.output.write("It is not your move.")
        else:
            client.output.write(f"Illegal move ({typed[0]}). {refusal.message}")


def promote(client: IcsSession, piece: str) -> None:
    letter = "n" if piece.lower().startswith("kn") else piece[:1].lower()
    if letter not in tuple("qrbn"):
        raise Refused(Cause.BAD_REQUEST, "A pawn promotes to q, r, b or n.")
    client.variables.promote = letter
    client.output.write(f"Promotion piece set to {letter.upper()}.")


def seek(client: IcsSession, words: str) -> Work:
    return client.hub_command("/play", Chess.key, _terms(client, words))


def unseek(client: IcsSession, _: str) -> None:
    """It is sent as a matter of course, so it must not cost a game that has just begun."""
    table = client.lobby.tables.current(client.session)
    if table is None or table.match is not None or table.challenges:
        client.output.write("You have no active seeks.")
    else:
        client.lobby.seating.leave(client.session)


def play(client: IcsSession, word: str) -> Work:
    return client.hub_command("/join", find_table(client, word).number)


def match(client: IcsSession, words: str) -> Work:
    handle, terms = first_word(words)
    return client.hub_command("/challenge", name_of(handle), Chess.key, _terms(client, terms))


def _answer(command: str, client: IcsSession, words: str) -> Work:
    if not words:
        return client.hub_command(command)
    offer = client.offers.find(words)
    if offer.topic is Topic.INVITED:
        return client.hub_command(command, offer.table)
    game, seat = client.lobby.tables.require_match(client.session, offer.table)
    answer = match_requests.accept if command == "/accept" else match_requests.decline
    answer(game, seat, offer.topic)
    return None


accept = partial(_answer, "/accept")
decline = partial(_answer, "/decline")


def withdraw(client: IcsSession, words: str) -> Work:
    kind = words.lower().split()
    if kind[:1] == ["t"] and kind[1:] in (["draw"], ["takeback"]):
        raise Refused(Cause.NOT_ALLOWED, "That offer stands until it is answered.")
    return client.hub_command("/withdraw", "" if kind == ["t", "match"] else name_of(words))


def flag(client: IcsSession, _: str) -> Work:
    game, _seat = client.lobby.tables.require_match(client.session)
    if game.clocks is None:
        return client.hub_command("/claim")
    client.output.write("Opponent is not out of time, wait for server autoflag.")
    return None


def observe(client: IcsSession, word: str) -> Work:
    return client.hub_command("/watch", find_table(client, word).number)


def unobserve(client: IcsSession, word: str) -> None:
    table = client.lobby.tables.current(client.session)
    watching = table is not None and table.number not in client.session.player.tables
    if not watching or (word and find_table(client, word) is not table):
        client.output.write("You are not observing that game.")
    else:
        client.lobby.seating.leave(client.session)


def refresh(client: IcsSession, word: str) -> None:
    _shown_match(client, word)
    client.board.refresh()


def moves(client: IcsSession, word: str) -> Work:
    game = _shown_match(client, word)
    feed, replays = client.context.games.of(game), client.lobby.archive.replays
    listed = replays.request(client.session.origin, feed.unlisted(game), feed.move_list(game))
    return listed.addCallback(client.output.send)


def find_table(client: IcsSession, word: str) -> Table:
    """By its number or token, or by who sits at it."""
    tables, viewer = client.lobby.tables, client.session.player
    if not word.isdecimal() and (player := client.lobby.players.find(name_of(word))) is not None:
        visible = [t for t in tables.of(player) if t.game.key == Chess.key and t.visible_to(viewer)]
        if visible:
            return max(visible, key=lambda table: (table.live, table.in_play))
    return tables.resolve(word, viewer)


def _shown_match(client: IcsSession, word: str) -> Match:
    shown = client.board.match
    if shown is None or (word and find_table(client, word).match is not shown):
        raise Refused(Cause.NOT_IN_PLAY, "You are neither playing nor observing that game.")
    return shown


def _terms(client: IcsSession, words: str) -> str:
    return to_hub_terms(words, client.variables.time, client.variables.inc)
