"""Saying yes or no to a challenge, a draw or a takeback; and taking back one's own challenge."""

from typing import NamedTuple

from gamehub.lobby.errors import Cause, NothingAsked, Refused
from gamehub.lobby.events import Topic
from gamehub.lobby.identity.players import Session
from gamehub.lobby.play import requests
from gamehub.lobby.tables.directory import Tables
from gamehub.lobby.tables.pending import PendingChallenges
from gamehub.lobby.tables.seating import Seating
from gamehub.lobby.tables.table import Challenge, Table


class Question(NamedTuple):
    table: Table
    topic: Topic
    askers: list[str]
    challenge: Challenge | None = None


class Answers:
    """A request may name a table, the other player, or both. With neither it means the latest."""

    def __init__(self, tables: Tables, seating: Seating, pending: PendingChallenges) -> None:
        self._tables = tables
        self._seating = seating
        self._pending = pending

    def accept(self, session: Session, number: int | None = None, name: str | None = None) -> None:
        table, topic, _, challenge = self._question(session, number, name)
        if challenge is None:
            requests.accept(*self._tables.require_match(session, table.number), topic)
        else:
            self._seating.take_place(session, table)

    def decline(
        self, session: Session, number: int | None = None, name: str | None = None
    ) -> Challenge | None:
        """Returns the challenge, if it was one."""
        table, topic, _, challenge = self._question(session, number, name)
        if challenge is None:
            requests.decline(*self._tables.require_match(session, table.number), topic)
        else:
            self._pending.decline(table, challenge)
        return challenge

    def withdraw(
        self, session: Session, number: int | None = None, name: str | None = None
    ) -> list[Challenge]:
        """With no name, all the player's challenges at that table."""
        sent = [
            (table, each)
            for table, each in self._pending.sent(session.player)
            if number in (None, table.number) and _is_among(name, [each.recipient])
        ]
        if not sent:
            raise Refused(Cause.BAD_REQUEST, "You have no such challenge to withdraw.")
        current = self._tables.current(session)
        table = max((t for t, _ in sent), key=lambda t: (t is current, t.number))
        withdrawn = [challenge for at, challenge in sent if at is table]
        for challenge in withdrawn:
            self._pending.withdraw(table, challenge)
        if table is current:
            session.left_table_at = None  # It has not been taken by surprise.
        return withdrawn

    def _question(self, session: Session, number: int | None, name: str | None) -> Question:
        asked, current = session.player.asked, self._tables.current(session)

        def recency(question: Question) -> int:
            entry = question.table.number, question.topic
            return asked.index(entry) if entry in asked else -1

        def meant(question: Question) -> bool:
            if number is not None or name is not None:
                return number in (None, question.table.number) and _is_among(name, question.askers)
            # An answer that is sent twice, or too late, must not draw a game that is out of sight.
            latest = asked[-1:] == ((question.table.number, question.topic),)
            return latest or question.challenge is not None or question.table is current

        if not (questions := list(filter(meant, self._questions(session)))):
            raise NothingAsked
        # Of the two that can stand at one table, the takeback is last here: it ends no game.
        return questions[-1] if number is not None else max(reversed(questions), key=recency)

    def _questions(self, session: Session) -> list[Question]:
        player = session.player
        questions = [
            Question(table, Topic.INVITED, [challenge.sender], challenge)
            for table, challenge in self._pending.received(player)
        ]
        for table in self._tables.of(player):
            match, seat = table.match, table.seat_of(player)
            if match is not None and seat is not None and table.in_play:
                for topic, seats in requests.asked_of(match, seat).items():
                    questions.append(Question(table, topic, [match.names[n] for n in seats]))
        return questions


def _is_among(name: str | None, names: list[str]) -> bool:
    return name is None or name.lower() in map(str.lower, names)
