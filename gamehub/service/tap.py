"""What twistd calls."""

from typing import Any, cast

from twisted.application.service import IService
from twisted.python import usage

from gamehub.service import process
from gamehub.service.config import SYSTEM_CONFIG, find_config
from gamehub.service.errors import StartupError
from gamehub.service.hub import HubService
from gamehub.service.listeners import describe
from gamehub.service.logs import logs_to_stdout, open_log
from gamehub.service.reloading import load_checked
from gamehub.service.systemd import reporting_failure


class Options(usage.Options):
    optParameters = (("config", "c", None, f"The config file; {SYSTEM_CONFIG} if it exists."),)


def makeService(options: Options) -> IService:
    with reporting_failure():
        return _make_hub(cast(dict[str, Any], options.parent), options)


def _make_hub(twistd: dict[str, Any], options: Options) -> HubService:
    from twisted.internet import reactor  # Importing it installs it, which twistd does first.

    process.check_options(twistd)
    process.adopt_home(twistd["uid"])
    process.raise_descriptor_limit()
    try:
        path = find_config(options["config"])
        config = load_checked(path)
    except StartupError as error:
        raise StartupError(error.message, permanent=True) from None
    hub = HubService(reactor, path, config, open_log(twistd, config.log, reactor))
    with process.acting_as(twistd["uid"], twistd["gid"]):
        hub.try_store()
        process.check_interpreter()
    listening = hub.listen()
    if not logs_to_stdout(twistd):
        print(*map(describe, listening), sep="\n", flush=True)
    return hub
