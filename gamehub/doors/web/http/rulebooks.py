"""Each game's rules as a file, so that they cost the hub nothing and need no login."""

from collections.abc import Iterable

from msgspec import json
from twisted.logger import Logger

from gamehub.doors.web.http.routing import Handler
from gamehub.doors.web.http.static_files import StaticFile
from gamehub.doors.web.views.rulebook import rulebook
from gamehub.games.interface import IGame, IRules, ITutorial

_log = Logger()


def rulebook_routes(games: Iterable[IGame]) -> dict[str, Handler]:
    routes: dict[str, Handler] = {}
    for game in games:
        if IRules.providedBy(game) or ITutorial.providedBy(game):
            try:
                data = json.encode(rulebook(game))
            except Exception:  # A plugin's bad diagram must not keep the hub from starting.
                _log.failure("The rules of {game} cannot be shown", game=game.key)
            else:
                routes[f"/rules/{game.key}.json"] = StaticFile(data, "application/json").serve
    return routes
