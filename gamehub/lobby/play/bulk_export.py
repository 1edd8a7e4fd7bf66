"""Many finished games as one file, a chunk at a time and at most one game a tick."""

from dataclasses import dataclass, field
from math import inf

from twisted.internet.interfaces import IReactorTime
from twisted.internet.task import deferLater

from gamehub.lobby.errors import Cause, Refused
from gamehub.lobby.limits import Origin
from gamehub.lobby.play.archive import Archive
from gamehub.lobby.play.records import IGameStore
from gamehub.lobby.storage import StoreError, needs_storage

JSON_LINES = "jsonl"
CHUNK_CHARACTERS = 64 * 1024
MAX_GAMES_PER_CHUNK = 250


@dataclass(frozen=True, slots=True)
class Selection:
    """Private games are included, so this is for the operator or for the account's owner."""

    format: str
    """`JSON_LINES`, or an exporter's extension."""
    account: int | None = None
    since: float = -inf
    until: float = inf
    """The games that ended from `since` up to, but not at, this Unix time."""


@dataclass(slots=True)
class Chunk:
    after: int | None
    """Where the next one starts. None if this is the last."""
    text: str = ""
    written: int = 0
    other_format: int = 0
    """How many were left out, since their game has no such format."""
    unreadable: list[int] = field(default_factory=list)
    """The ids of those that are damaged, or that today's rules cannot replay."""


class BulkExport:
    def __init__(self, clock: IReactorTime, store: IGameStore, archive: Archive) -> None:
        self._clock = clock
        self._store = store
        self._archive = archive

    @property
    def formats(self) -> list[str]:
        return [*self._archive.extensions, JSON_LINES]

    async def chunk(self, selection: Selection, after: int, origin: Origin | None = None) -> Chunk:
        """The games with ids above `after`, in order. The operator has no origin, and no limit."""
        if selection.format not in self.formats:
            raise Refused(Cause.BAD_REQUEST, f"The formats are {', '.join(self.formats)}.")
        await deferLater(self._clock, 0)  # Even if every game in it is skipped.
        if origin is not None:
            self._archive.replays.check(origin)
        with needs_storage():
            endings = self._store.endings(selection.account, after, MAX_GAMES_PER_CHUNK)
        chunk = Chunk(endings[-1][0] if len(endings) == MAX_GAMES_PER_CHUNK else None)
        for game_id, ended in endings:
            if selection.since <= ended < selection.until:
                await deferLater(self._clock, 0)
                try:
                    await self._add(chunk, game_id, selection.format, origin)
                except (StoreError, Refused):
                    chunk.unreadable.append(game_id)
            if len(chunk.text) >= CHUNK_CHARACTERS:
                chunk.after = game_id
                break
        return chunk

    async def _add(self, chunk: Chunk, game_id: int, suffix: str, origin: Origin | None) -> None:
        archive, game = self._archive, self._store.finished_game(game_id)
        assert game is not None
        exporter = None if suffix == JSON_LINES else archive.exporter_of(game)
        if suffix != (JSON_LINES if exporter is None else exporter.extension):
            chunk.other_format += 1
            return
        if origin is not None:
            archive.replays.charge(origin, game.moves)
        if exporter is None:
            chunk.text += archive.as_json(game)
        else:
            text = await archive.replays.run(archive.write(exporter, game))
            chunk.text += f"{text}\n"
        chunk.written += 1
