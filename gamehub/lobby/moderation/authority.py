"""Who may moderate. Every power asks here."""

from gamehub.lobby.errors import Cause, Refused
from gamehub.lobby.identity.players import Session


def require_moderator(session: Session) -> None:
    if not session.player.moderator:
        raise Refused(Cause.NOT_ALLOWED, "Only a moderator can do that.")
    session.require_unrestricted()


def authorize(by: Session | None) -> str:
    """`by` is the moderator who asks, or None for the operator. Returns their name for the log."""
    if by is None:
        return "The operator"
    require_moderator(by)
    return by.player.name
