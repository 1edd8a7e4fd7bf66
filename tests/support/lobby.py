"""A client with no wire, for tests of what the lobby decides. It keeps events, not words."""

from dataclasses import replace
from inspect import iscoroutine

import pytest
from twisted.internet.defer import Deferred
from zope.interface import implementer

from gamehub.lobby import (
    Capabilities,
    Ended,
    EndedElsewhere,
    IClient,
    Info,
    Refused,
    RosterChanged,
    Summoned,
)

BROWSER = Capabilities(
    "browser",
    shows_takebacks=True,
    shows_recent_chat=True,
    changes_seat=True,
    hears_room_at_table=True,
    lingers=True,
    reconnects=True,
    keeps_secret=True,
    concurrent=True,
)
TERMINAL = Capabilities("terminal", reconnects=True)
OLD_CLIENT = Capabilities("old")
OPENING = ["e2e4", "e7e5"]


class Listener:
    def announce(self, said, clients):
        for client in clients:
            client.heard.append((said.speaker, said.text))
            client.last_serial = said.serial


@implementer(IClient)
class Member:
    announcer = Listener()
    round_trip = 0

    def __init__(self, hub, capabilities=BROWSER, host="127.0.0.1", games=None, **changes):
        self.hub = hub
        self.lobby = hub.lobby
        self.capabilities = replace(capabilities, **changes)
        self.origin = hub.lobby.limits.origin(host)
        self.games = games
        self.session = self.dismissed = None
        self.events, self.heard = [], []

    def can_show(self, game, watching):
        return self.games is None or game.key in self.games

    def notify(self, event):
        self.events.append(event)
        if isinstance(event, Summoned):
            self.hub.lobby.seating.follow(self.session, event.table)

    def dismiss(self, reason):
        self.dismissed = reason.cause

    @property
    def player(self):
        return self.session.player

    @property
    def table(self):
        return self.hub.lobby.tables.current(self.session)

    @property
    def at(self):
        return None if self.table is None else self.table.number

    def run(self, action):
        """One request, seen through to its end. Returns its result, or raises its refusal."""
        try:
            result = action()
        finally:
            self.hub.settle()
        if isinstance(result, Deferred) or iscoroutine(result):
            outcome = []
            (result if isinstance(result, Deferred) else Deferred.fromCoroutine(result)).addBoth(
                outcome.append
            )
            while not outcome:
                self.hub.advance(0.005)
            self.hub.settle()
            if hasattr(outcome[0], "raiseException"):
                outcome[0].raiseException()
            return outcome[0]
        return result

    def enter(self, way, *proof):
        async def by_password():
            self.session = await getattr(self.hub.lobby.logins, way)(self, *proof)

        def at_once():
            self.session = getattr(self.hub.lobby.logins, way)(self, *proof)

        self.run(by_password if way in ("log_in", "register") else at_once)
        return self

    def say(self, text):
        self.run(lambda: self.hub.context.commands.say_here(self.session, text))

    def move(self, move, table=None):
        self.run(lambda: self.hub.lobby.move(self.session, move, table))

    def refused(self, line):
        """The cause for which a line of chat, a command or a move is refused."""
        return refusal(self.say if " " in line or "/" in line else self.move, line)

    def drop(self):
        self.run(lambda: self.hub.lobby.sessions.drop(self.session))

    def quit(self):
        self.run(lambda: self.hub.lobby.sessions.quit(self.session))

    def log_out(self):
        self.run(lambda: self.hub.lobby.logins.log_out(self.session))

    def again(self, **traits):
        """Another session of the same player: a new tab, device or connection."""
        traits.setdefault("capabilities", self.capabilities)
        if self.player.account is not None:
            return log_in(self.hub, self.player.name, **traits)
        return guest(self.hub, self.player.name, self.player.secret, **traits)

    def reload(self, heard=None):
        return Member(self.hub).enter("take_up", self.session.key, heard)

    def take(self, kind):
        """Remove and return the events of one kind."""
        taken = [event for event in self.events if isinstance(event, kind)]
        self.events = [event for event in self.events if not isinstance(event, kind)]
        return taken

    def topics(self):
        news = [event.news for event in self.take(RosterChanged)]
        return [info.topic for info in self.take(Info) + news]

    def answer(self, line):
        self.take(Info)
        self.say(line)
        return [info.text for info in self.take(Info)]

    def result(self):
        """That of the one game that has ended since it was last asked; None if none has."""
        results = [e.result for e in self.take(Ended)]
        results += [e.game.result for e in self.take(EndedElsewhere)]
        assert len(set(results)) <= 1
        return results[0] if results else None


def refusal(action, *arguments, **keywords):
    with pytest.raises(Refused) as caught:
        action(*arguments, **keywords)
    return caught.value.cause


def guest(hub, name, secret=None, **traits):
    return Member(hub, **traits).enter("guest", name, secret)


def register(hub, name, **traits):
    return Member(hub, **traits).enter("register", name, "pw")


def log_in(hub, name, password="pw", **traits):
    return Member(hub, **traits).enter("log_in", name, password)


def start(white, black, terms="", moves=OPENING, game="chess"):
    """Returns the table's number."""
    white.say(f"/new {game} {terms}")
    black.say(f"/join {white.table.token}")
    number = white.at
    play(white, black, moves)
    return number


def play(first, second, moves):
    for ply, move in enumerate(moves):
        (second if ply % 2 else first).move(move)
