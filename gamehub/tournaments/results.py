"""Results that an organiser or a moderator gives.

An organiser who plays cannot decide their own board in their favour. A moderator can, in public.
"""

from gamehub.lobby import Cause, Refused, Session, Throttle, Topic
from gamehub.tournaments.boards import Boards
from gamehub.tournaments.context import TournamentContext
from gamehub.tournaments.directory import Directory
from gamehub.tournaments.endings import Endings
from gamehub.tournaments.pairing import Outcome
from gamehub.tournaments.records import Entry, Stage, Status
from gamehub.tournaments.rulings import concedes
from gamehub.tournaments.tournament import Board, Proposal, Tournament
from gamehub.tournaments.wording import describe_agreement, describe_outcome, describe_proposal


class Results:
    def __init__(
        self, context: TournamentContext, directory: Directory, boards: Boards, endings: Endings
    ) -> None:
        self._context = context
        self._lobby = context.lobby
        self._directory = directory
        self._boards = boards
        self._endings = endings
        self._proposals = Throttle(self._lobby.clock, "You have proposed too many results.")

    def set_result(
        self, session: Session, tournament: Tournament, board: Board, outcome: Outcome
    ) -> Entry | None:
        """Enter or correct it, even after the end. Pairings and ratings stay as they are.

        If it is only proposed, returns the opponent who has to agree.
        """
        self._context.check_order(
            session, tournament, even_if_over=tournament.stage is Stage.FINISHED
        )
        session.require_unrestricted()
        seat, before = board.seat_of(session.player), board.record.outcome
        if outcome is before:
            self._end_proposal(session, tournament, board)
            return None
        if seat is None or concedes(seat, before, outcome):
            self._decide(session, tournament, board, outcome)
        elif session.moderator:
            self._decide(session, tournament, board, outcome)
            self._context.disclose(session, tournament, board, describe_outcome(outcome))
        else:
            self._propose(session, tournament, Proposal(board, outcome, 1 - seat, board.moves))
            return board.entries[1 - seat]
        return None

    def agree(
        self, session: Session, tournament: Tournament, board: Board, outcome: Outcome
    ) -> None:
        """It names the outcome, since the organiser may have proposed another meanwhile.

        A restricted session may agree, as it may resign.
        """
        seat, proposal = board.seat_of(session.player), tournament.proposal_on(board)
        if seat is not None and outcome is board.record.outcome:
            return
        if proposal is None or (proposal.seat, proposal.outcome) != (seat, outcome):
            text = "That result is not proposed to you, or the proposal has ended."
            raise Refused(Cause.NOT_ALLOWED, text)
        self._context.require_storage()
        by = describe_agreement(tournament, session.player.name)
        self._decide(session, tournament, board, outcome, by)

    def decline(self, session: Session, tournament: Tournament, board: Board) -> None:
        """The organiser withdraws their proposal in the same way."""
        if board.seat_of(session.player) is None:
            raise Refused(Cause.NOT_ALLOWED, "You do not play on that board.")
        self._end_proposal(session, tournament, board)

    def _decide(
        self, session: Session, tournament: Tournament, board: Board, outcome: Outcome, by: str = ""
    ) -> None:
        before = board.record.outcome
        if before is not None and (tournament.arena is not None or tournament.over):
            self._directory.charge(session.origin, len(tournament.boards))  # It is all recounted.
        self._context.log_order(session, tournament, f"set board {board.label} to {outcome}")
        if tournament.over:
            self._endings.unplace(tournament)
        self._boards.decide(tournament, board, outcome, by or session.player.name)
        if before is not None and not before.played:
            # A corrected forfeit shows that they were present, as on a real board.
            for entry, points in zip(board.entries, outcome.points, strict=True):
                if entry.status is Status.ABSENT and (outcome.played or points):
                    entry.status = Status.ACTIVE
                    self._context.save_entry(tournament, entry)

    def _propose(self, session: Session, tournament: Tournament, proposal: Proposal) -> None:
        opponent = proposal.board.entries[proposal.seat]
        if opponent.bot is not None:
            text = "You play on that board, so you can only concede it. Ask a moderator."
            raise Refused(Cause.NOT_ALLOWED, text)
        if proposal == tournament.proposal_on(proposal.board):
            return
        pair = session.player.key, opponent.key
        self._proposals.take(pair, self._lobby.limits.challenges, session.origin)
        self._context.put_proposal(tournament, proposal)
        text = describe_proposal(tournament, proposal)
        tournament.inform(self._lobby.players.by_key(opponent.key), Topic.WARNING, text)

    def _end_proposal(self, session: Session, tournament: Tournament, board: Board) -> None:
        if (proposal := tournament.proposal_on(board)) is None:
            return
        self._context.drop_proposal(tournament, board)
        player, seat = session.player, board.seat_of(session.player)
        verb = "withdrawn" if seat == 1 - proposal.seat else "declined"
        text = f"{player.name} has {verb} the result proposed for board {board.label}."
        for entry in board.entries:
            if entry.key not in player.keys:
                tournament.inform(self._lobby.players.by_key(entry.key), Topic.WARNING, text)
