"""What became of the requests that a tab had in flight when its link failed.

Both ends count answers. A tab that comes back says how many it has had. Its old connection is
closed, so that nothing more can arrive by it, and it is given the answers that it missed.
"""

import secrets
from collections import deque
from collections.abc import Callable
from weakref import WeakKeyDictionary, WeakValueDictionary

from gamehub.doors.web.protocol.messages import Done, Refusal, Resumed
from gamehub.doors.web.protocol.requests import Resume
from gamehub.lobby import Cause, Refused, Session

MAX_ANSWERS = 32


class Receipts:
    """One tab's latest answers, over all its connections."""

    def __init__(self) -> None:
        self.key = secrets.token_urlsafe(16)
        self.attempt = 0
        self.player = ""
        """The key of the player that its last connection ended as."""
        self.hang_up: Callable[[], None] | None = None
        self.next_visit: dict[str | None, str | None] = {}
        """The `visit` of its last `Hello`, to that of the `Welcome`, which may have been lost."""
        self._count = 0
        self._answers: deque[Done | Refusal | None] = deque(maxlen=MAX_ANSWERS)

    def add(self, answer: Done | Refusal | None) -> None:
        """None stands for a result, which may be large, and can be asked for again."""
        self._count += 1
        self._answers.append(answer)

    def after(self, answered: int) -> list[Done | Refusal | None] | None:
        """None if they are not all kept."""
        start = len(self._answers) - (self._count - answered)
        return list(self._answers)[start:] if 0 <= start <= len(self._answers) else None

    def detach(self, session: Session) -> None:
        self.player, self.hang_up = session.player.key, None


class ReceiptRegistry:
    """Receipts last as long as their session, open or held, and so come under its limits."""

    def __init__(self) -> None:
        self._by_key: WeakValueDictionary[str, Receipts] = WeakValueDictionary()
        self._by_session: WeakKeyDictionary[Session, Receipts] = WeakKeyDictionary()

    def claim(self, resume: Resume) -> Receipts | None:
        """Close the connection that had them, if the hub still takes it to be open."""
        if (receipts := self._by_key.get(resume.key or "")) is None:
            return None
        if resume.attempt <= receipts.attempt:
            raise Refused(Cause.REPLACED, "This tab has made a newer connection.")
        receipts.attempt = resume.attempt
        if receipts.hang_up is not None:
            receipts.hang_up()
        return receipts

    def attach(
        self,
        session: Session,
        resume: Resume,
        claimed: Receipts | None,
        hang_up: Callable[[], None],
    ) -> tuple[Receipts, Resumed]:
        """They start afresh, under a new key, unless they can say what the tab has missed."""
        missed = None
        # A password takes a while, in which a later attempt may have claimed them.
        if claimed and (claimed.player, claimed.attempt) == (session.player.key, resume.attempt):
            missed = claimed.after(resume.answered)
        receipts = Receipts() if claimed is None or missed is None else claimed
        receipts.attempt, receipts.hang_up = resume.attempt, hang_up
        self._by_key[receipts.key] = self._by_session[session] = receipts
        return receipts, Resumed(receipts.key, missed)
