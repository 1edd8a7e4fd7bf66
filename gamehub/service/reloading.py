"""Checking a config, and applying it to a hub that is running."""

from pathlib import Path

from twisted.logger import Logger

from gamehub.lobby import Lobby
from gamehub.service.assembly import build_rooms, plan_doors
from gamehub.service.certificates import Certificates
from gamehub.service.config import Config, as_list, load_config
from gamehub.service.errors import StartupError
from gamehub.service.listeners import check_endpoint
from gamehub.service.logs import Log
from gamehub.service.plain_text import plain_lines


def load_checked(path: Path | None, endpoints: bool = True) -> Config:
    """Also check what depends on the installed plugins, and with `endpoints` on TLS keys."""
    config = load_config(path)
    try:
        build_rooms(config)
        plan = [(f"listen.{door.name}", where) for door, where in plan_doors(config)]
        for key, where in [*plan, ("metrics.listen", as_list(config.metrics.listen))]:
            for endpoint in where if endpoints else ():
                check_endpoint(key, endpoint)
    except StartupError as error:
        raise StartupError(f"{path}: {error.message}") from None
    return config


class Reloader:
    _log = Logger()

    def __init__(
        self, path: Path | None, config: Config, lobby: Lobby, log: Log, certificates: Certificates
    ) -> None:
        self._certificates = certificates
        self._path = path
        self._started_with = config
        self._lobby = lobby
        self._observer = log

    def reload(self) -> str:
        """Returns what happened. Raises `StartupError`, having changed nothing, for a bad file."""
        try:
            if self._path is None:
                raise StartupError("the hub was started without a config file")
            # By now the hub may have given up the right to read its TLS keys.
            config = load_checked(self._path, endpoints=False)
        except StartupError as error:
            self._log.error("The config stays as it was: {why}", why=error.message)
            raise
        self._lobby.motd = plain_lines(config.motd)
        self._lobby.limits.adopt(config.limits)
        self._lobby.logins.access = config.access
        self._observer.settings = config.log
        news = " ".join([f"Reloaded {self._path}.", *self._certificates.reload(config.tls)])
        before, after = _fixed(self._started_with), _fixed(config)
        if stale := [key for key in before if before[key] != after[key]]:
            news += f" These need a restart: {', '.join(stale)}."
        self._observer.always.info("{news}", news=news)
        return news


def _fixed(config: Config) -> dict[str, object]:
    return {
        "name": config.name,
        "data_dir": config.data_dir,
        "listen": config.listen,
        "rooms": config.rooms,
        "bots": config.bots,
        "backups": config.backups,
        "metrics": config.metrics,
    }
