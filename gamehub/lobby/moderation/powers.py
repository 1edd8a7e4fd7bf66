"""Powers over players, shared by the operator and the moderators."""

import re
from collections.abc import Callable, Iterable
from ipaddress import ip_network

from twisted.internet.interfaces import IReactorTime
from twisted.logger import Logger

from gamehub.lobby.errors import Cause, Refused
from gamehub.lobby.events import Topic
from gamehub.lobby.identity.names import check_spelling
from gamehub.lobby.identity.players import Player, Session
from gamehub.lobby.identity.records import Penalty, Sanction
from gamehub.lobby.identity.registry import Registry
from gamehub.lobby.identity.sanctions import Network, Sanctions, covers, explain, subject_of
from gamehub.lobby.identity.sessions import Sessions
from gamehub.lobby.rooms.chat import Chat
from gamehub.lobby.text import clean

SESSIONS_PER_TICK = 100

_DURATION = re.compile(r"([0-9]{1,4})([smhdw])")
_UNIT_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86_400, "w": 604_800}
_LOOPBACKS = (ip_network("127.0.0.0/8"), ip_network("::1/128"))


def parse_duration(text: str) -> int | None:
    """Seconds for text such as ``30m`` or ``7d``; None for anything else."""
    found = _DURATION.fullmatch(text)
    return found and int(found[1]) * _UNIT_SECONDS[found[2]]


def require_moderator(player: Player) -> None:
    if not player.moderator:
        raise Refused(Cause.NOT_ALLOWED, "Only a moderator can do that.")


class Moderation:
    """In each method `by` is the moderator who asks, or None for the operator."""

    _log = Logger()

    def __init__(
        self,
        clock: IReactorTime,
        wall_time: Callable[[], float],
        players: Registry,
        sessions: Sessions,
        sanctions: Sanctions,
        chat: Chat,
    ) -> None:
        self._clock = clock
        self._wall_time = wall_time
        self._players = players
        self._sessions = sessions
        self._sanctions = sanctions
        self._chat = chat

    def announce(self, text: str) -> None:
        if not (text := clean(text)):
            raise Refused(Cause.BAD_REQUEST, "There is nothing to say.")
        self._chat.shout_as_hub(text)

    def kick(self, by: Player | None, name: str, reason: str = "") -> None:
        actor = _actor(by)
        player, reason = self._players.get(name), clean(reason)
        self._log.info("{actor} kicked {name}", actor=actor, name=player.name)
        text = f"You were kicked: {reason}" if reason else "You were kicked."
        self._sessions.dismiss(player.sessions + player.held, Refused(Cause.KICKED, text))

    def impose(
        self,
        by: Player | None,
        penalty: Penalty,
        target: str,
        seconds: float | None = None,
        reason: str = "",
        force: bool = False,
    ) -> list[str]:
        """Ban or mute a name, address or network. Returns the players online whom it strikes."""
        actor = _actor(by)
        subject = subject_of(target)
        if isinstance(subject, str):
            check_spelling(target)
        else:
            target = str(subject)
            loopback = next(net for net in _LOOPBACKS if net.version == subject.version)
            if not force and subject.overlaps(loopback):
                raise Refused(
                    Cause.NOT_ALLOWED,
                    "That covers loopback, where every tunnelled player arrives. "
                    "The operator can do it with --force.",
                )
        until = None if seconds is None else self._wall_time() + seconds
        named = self._players.find(target)
        guest = named.key if named is not None and named.account is None else None
        sanction = Sanction(penalty, target, until, clean(reason), guest)
        self._sanctions.impose(sanction)
        self._log.info("{actor} set a {penalty} on {on}", actor=actor, penalty=penalty, on=target)
        sessions = (s for p in self._candidates(subject, target) for s in p.held + p.sessions)
        struck = [session for session in sessions if covers(subject, session)]
        names = list(dict.fromkeys(each.player.name for each in struck if not each.closed))
        self._enforce(struck, sanction)
        return names

    def lift(self, by: Player | None, penalty: Penalty, target: str) -> None:
        actor, named = _actor(by), self._players.find(target)
        self._sanctions.lift(penalty, target, () if named is None else named.known_as)
        self._log.info(
            "{actor} lifted the {penalty} on {on}", actor=actor, penalty=penalty, on=target
        )

    def _candidates(self, subject: Network | str, target: str) -> Iterable[Player]:
        """Everyone, unless the target is a name that has no look-alike online."""
        named = self._players.find(target)
        if isinstance(subject, str) and not self._players.look_alikes(target, besides=named):
            return [] if named is None else [named]
        return self._players

    def _enforce(self, sessions: list[Session], sanction: Sanction) -> None:
        text, now = explain(sanction), sessions[:SESSIONS_PER_TICK]
        if sanction.penalty is Penalty.BAN:
            self._sessions.dismiss(now, Refused(Cause.BANNED, text))
        else:
            for session in now:
                session.inform(Topic.MUTED, text)
        if rest := sessions[SESSIONS_PER_TICK:]:
            self._clock.callLater(0, self._enforce, rest, sanction)


def _actor(by: Player | None) -> str:
    if by is None:
        return "The operator"
    require_moderator(by)
    return by.name
