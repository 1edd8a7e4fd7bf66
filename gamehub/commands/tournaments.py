"""``/tournament``, whose first word is an action."""

from collections.abc import Callable, Coroutine, Sequence
from functools import partial
from inspect import isawaitable
from typing import Any

from twisted.internet.task import deferLater

from gamehub.commands import tournament_listings as listings
from gamehub.commands import tournament_settings
from gamehub.commands.command import Command, answer
from gamehub.commands.terms import parse_level
from gamehub.lobby import (
    DEFAULT_LEVEL,
    Cause,
    Lobby,
    Refused,
    Session,
    Topic,
    account_key,
    first_word,
)
from gamehub.tournaments.core import Tournaments
from gamehub.tournaments.pairing import Outcome
from gamehub.tournaments.tournament import Board, Tournament
from gamehub.tournaments.wording import describe_board, describe_tournament

LINES_PER_TICK = 100
MAX_LISTED = 50

_OUTCOMES = {**{str(each): each for each in Outcome}, "1/2": Outcome.DRAW, "draw": Outcome.DRAW}

Answer = str | Sequence[str] | None
"""What was done, or the lines that were asked for."""
Action = Callable[..., Answer | Coroutine[Any, Any, Answer]]


class TournamentCommand:
    def __init__(self, lobby: Lobby, tournaments: Tournaments) -> None:
        self._lobby = lobby
        self._tournaments = tournaments
        self._directory = tournaments.directory
        self._entering = tournaments.entering
        self._organising = tournaments.organising
        self._results = tournaments.results
        new = f"Organise a swiss, round-robin or arena. Settings: {tournament_settings.HELP}."
        actions: tuple[tuple[str, str, Action], ...] = (
            ("help", "List these actions.", self._help),
            ("list", "List the unfinished tournaments.", self._list),
            ("past [NAME] [BEFORE]", "List finished ones: all, or an account's.", self._past),
            ("show [N]", "Show how it stands.", lambda _, t: [describe_tournament(t)]),
            ("standings [N]", "Names and points, best first.", self._standings),
            ("crosstable [N]", "Places, tie-breaks and games.", self._crosstable),
            ("pairings [N] [ROUND]", "List a round's boards.", self._pairings),
            ("export N FORMAT", "Show it as pgn, csv or trf.", self._export),
            ("say N TEXT...", "Talk in its chat.", tournaments.chat.say),
            ("join N", "Enter it, even late.", self._join),
            ("leave [N]", "Withdraw. Your results stay.", self._leave),
            ("back [N]", "Be paired again after missing a game.", self._join),
            ("bye [N] [ROUND]", "Sit out a Swiss round for half a point.", self._bye),
            ("unbye [N]", "Take back the byes that you have asked for.", self._unbye),
            ("agree N BOARD RESULT", "Accept a result that the organiser proposes.", self._agree),
            ("decline N BOARD", "Refuse a proposed result, or withdraw yours.", self._decline),
            ("new SYSTEM GAME CLOCK [SETTINGS...]", new, self._new),
            ("title N [TEXT...]", "Give it a name.", self._title),
            ("rounds N COUNT", "Change the number of rounds.", self._rounds),
            ("invite N NAME", "Invite a player.", self._invite),
            ("bot N [LEVEL] [COUNT]", "Enter bots: easy, medium or hard.", self._bot),
            ("start [N]", "Start it now.", self._start),
            ("next [N]", "Start the next round now.", self._next),
            ("pause [N]", "Pair nobody for now.", partial(self._set_paused, True)),
            ("resume [N]", "Go on after a pause.", partial(self._set_paused, False)),
            ("offline N BOARD", "Have a game played on a real board.", self._offline),
            ("result N BOARD RESULT", f"Enter or correct: {' '.join(Outcome)}", self._result),
            ("remove N NAME", "Take a player out.", self._remove),
            ("end N", "Finish it when the games in play are over.", self._end),
            ("cancel N", "Call it off.", self._cancel),
        )
        self._actions = {
            usage.split()[0]: Command(usage, summary, partial(self._act, usage, action))
            for usage, summary, action in actions
        }
        summary = "Enter, follow or organise a tournament. /tournament help lists the actions."
        self.command = Command("tournament [ACTION...]", summary, self._run)

    def _run(
        self, lobby: Lobby, session: Session, line: str = "help"
    ) -> Coroutine[Any, Any, None] | None:
        name, rest = first_word(line)
        if (action := self._actions.get(name.lower())) is None:
            raise Refused(Cause.BAD_REQUEST, "There is no such action. Try /tournament help.")
        try:
            words = action.arguments(rest)
        except Refused:
            raise Refused(Cause.BAD_REQUEST, f"Usage: /tournament {action.usage}") from None
        return action.run(session, *words)

    async def _act(self, usage: str, action: Action, session: Session, *words: str) -> None:
        """An action whose first argument is N is given that tournament."""
        arguments: list[object] = list(words)
        if usage.split()[1:2] in (["N"], ["[N]"]):
            number = _number(words[0]) if words else self._own(session)
            arguments[:1] = [await self._directory.get(number, session.origin)]
        result = action(session, *arguments)
        lines = await result if isawaitable(result) else result
        if isinstance(lines, str):
            session.inform(Topic.DONE, lines)
        elif lines is not None:
            await self._answer(session, lines)

    async def _answer(self, session: Session, lines: Sequence[str]) -> None:
        if len(lines) > LINES_PER_TICK:
            self._directory.charge(session.origin, len(lines))
        for start in range(0, len(lines), LINES_PER_TICK):
            if start:
                await deferLater(self._lobby.clock, 0)
            answer(session, lines[start : start + LINES_PER_TICK])

    def _own(self, session: Session) -> int:
        player = session.player
        own = {t.number for t, entry in self._directory.entries_of(player) if entry.in_field}
        own.update(t.number for t in self._directory.organised_by(player))
        if not own and (last := self._directory.last_finished(player)) is not None:
            return last.number
        if len(own) != 1:
            text = "Give the tournament's number, from /tournament list or /tournament past."
            raise Refused(Cause.NO_EVENT, text)
        return own.pop()

    def _help(self, session: Session) -> Answer:
        return [f"/tournament {each.usage} - {each.summary}" for each in self._actions.values()]

    def _list(self, session: Session) -> Answer:
        """The player's own, and then the newest."""
        player = session.player
        own = [tournament for tournament, _ in self._directory.entries_of(player)]
        ordered = dict.fromkeys(
            (*own, *self._directory.organised_by(player), *reversed(list(self._directory)))
        )
        lines = [describe_tournament(each) for each in list(ordered)[:MAX_LISTED]]
        return lines or ["No tournament is open. /tournament past lists the finished ones."]

    def _past(self, session: Session, name: str = "*", before: str | None = None) -> Answer:
        key = None if name == "*" else account_key(self._lobby.accounts.get(name).id)
        page = self._directory.past(key, None if before is None else _number(before))
        return listings.past(page, name)

    async def _standings(self, session: Session, tournament: Tournament) -> Answer:
        if len(tournament.entries) > LINES_PER_TICK:
            self._directory.charge(session.origin, 0)
        return await self._tournaments.run(listings.standings(self._directory, tournament))

    async def _crosstable(self, session: Session, tournament: Tournament) -> Answer:
        self._directory.charge(session.origin, 0)  # One who is over the limit causes no work.
        return await self._tournaments.run(listings.crosstable(self._directory, tournament))

    def _pairings(self, session: Session, tournament: Tournament, round_: str = "") -> Answer:
        return listings.pairings(tournament, _number(round_) if round_ else None)

    async def _export(self, session: Session, tournament: Tournament, extension: str) -> Answer:
        file = await self._tournaments.files.export(session.origin, tournament, extension.lower())
        return listings.file_lines(file.text)

    def _join(self, session: Session, tournament: Tournament) -> Answer:
        self._entering.join(session, tournament)
        return f"You are in tournament {tournament.number}, and will be called to each game."

    def _leave(self, session: Session, tournament: Tournament) -> Answer:
        self._entering.leave(session, tournament)
        return f"You have left tournament {tournament.number}."

    def _bye(self, session: Session, tournament: Tournament, round_: str = "") -> Answer:
        asked = _number(round_) if round_ else None
        number = self._entering.request_bye(session, tournament, asked)
        return f"You sit out round {number}, for half a point."

    def _unbye(self, session: Session, tournament: Tournament) -> Answer:
        self._entering.cancel_byes(session, tournament)
        return "You will be paired in every round to come."

    def _new(self, session: Session, system: str, game: str, clock: str, words: str = "") -> Answer:
        lobby = self._lobby
        settings = tournament_settings.parse_settings(
            system, lobby.rooms.find_game(game), clock, words, lobby.matches.wall_time()
        )
        tournament = self._organising.create(session, settings)
        text = describe_tournament(tournament)
        return f"{text} Players enter with: /tournament join {tournament.number}"

    def _title(self, session: Session, tournament: Tournament, text: str = "") -> Answer:
        self._organising.set_title(session, tournament, text)
        return describe_tournament(tournament)

    def _rounds(self, session: Session, tournament: Tournament, count: str) -> Answer:
        self._organising.set_rounds(session, tournament, _number(count))
        return describe_tournament(tournament)

    def _invite(self, session: Session, tournament: Tournament, name: str) -> Answer:
        return f"You have invited {self._organising.invite(session, tournament, name).name}."

    def _bot(self, session: Session, tournament: Tournament, *words: str) -> Answer:
        level = parse_level(" ".join(w for w in words if not w.isdecimal()) or DEFAULT_LEVEL)
        count = next((_number(word) for word in words if word.isdecimal()), 1)
        self._organising.add_bots(session, tournament, level, count)
        return describe_tournament(tournament)

    def _start(self, session: Session, tournament: Tournament) -> Answer:
        self._organising.start(session, tournament)
        return describe_tournament(tournament)

    def _next(self, session: Session, tournament: Tournament) -> Answer:
        self._organising.next_round(session, tournament)
        return describe_tournament(tournament)

    def _set_paused(self, paused: bool, session: Session, tournament: Tournament) -> Answer:
        self._organising.set_paused(session, tournament, paused)
        return describe_tournament(tournament)

    def _offline(self, session: Session, tournament: Tournament, label: str) -> Answer:
        board = tournament.get_board(label)
        self._organising.play_offline(session, tournament, board)
        return f"{describe_board(board)}."

    def _result(self, session: Session, tournament: Tournament, label: str, word: str) -> Answer:
        outcome, board = _outcome(word), tournament.get_board(label)
        if opponent := self._results.set_result(session, tournament, board, outcome):
            return f"You play on that board, so it counts once {opponent.name} agrees."
        return _decided(board, outcome)

    def _agree(self, session: Session, tournament: Tournament, label: str, word: str) -> Answer:
        outcome, board = _outcome(word), tournament.get_board(label)
        self._results.agree(session, tournament, board, outcome)
        return _decided(board, outcome)

    def _decline(self, session: Session, tournament: Tournament, label: str) -> Answer:
        self._results.decline(session, tournament, tournament.get_board(label))
        return f"No result is now proposed for board {label}."

    def _remove(self, session: Session, tournament: Tournament, name: str) -> Answer:
        return f"You have removed {self._organising.remove(session, tournament, name).name}."

    def _end(self, session: Session, tournament: Tournament) -> Answer:
        self._organising.end(session, tournament)
        return describe_tournament(tournament)

    def _cancel(self, session: Session, tournament: Tournament) -> Answer:
        self._organising.cancel(session, tournament)
        return describe_tournament(tournament)


def _outcome(word: str) -> Outcome:
    if (outcome := _OUTCOMES.get(word.lower())) is None:
        raise Refused(Cause.BAD_REQUEST, f"The results are: {' '.join(Outcome)}")
    return outcome


def _decided(board: Board, outcome: Outcome) -> str:
    return f"{board.label} {board.white.name} v {board.black.name} is {outcome}."


def _number(word: str) -> int:
    if not word.isdecimal() or len(word) > 12:
        raise Refused(Cause.BAD_REQUEST, "Tournaments, rounds and counts are given as numbers.")
    return int(word)
