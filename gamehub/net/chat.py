"""Output that a slow reader can do without. Its type marks it, at no cost for each reader."""

from gamehub.lobby import Scope, Topic


class Chat(bytes):
    """A line for a room or for everyone. Other output may overtake it, and it may be dropped."""

    __slots__ = ()


class PersonalChat(Chat):
    """A line for a few, which goes ahead of the rest."""

    __slots__ = ()


class TableChat(PersonalChat):
    """Never sent after a `LeftTable` that came behind it."""

    __slots__ = ()


class LeftTable(bytes):
    """An empty marker in a connection's output."""

    __slots__ = ()


CHAT_TYPES: dict[Scope, type[Chat]] = {
    Scope.ROOM: Chat,
    Scope.SHOUT: Chat,
    Scope.TABLE: TableChat,
    Scope.PRIVATE: PersonalChat,
}

_CAUSED_BY_OTHERS = frozenset(
    {Topic.ROSTER, Topic.LOCK, Topic.AWAY, Topic.BACK, Topic.INVITED, Topic.SOMEONE_ELSE}
    | {Topic.CHALLENGE_WITHDRAWN, Topic.CHALLENGE_LAPSED, Topic.RECENT_CHAT}
)


def as_news(topic: Topic | None, data: bytes) -> bytes:
    """News that other players can cause at will counts as chat."""
    return PersonalChat(data) if topic in _CAUSED_BY_OTHERS else data
