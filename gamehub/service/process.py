"""The process that twistd is about to make of this one.

A daemon has no terminal to complain on, so whatever could stop it is tried before it forks.
"""

import os
import pwd
import resource
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

from twisted.logger import Logger
from twisted.python.util import switchUID

from gamehub.service.errors import StartupError

_log = Logger()


def check_options(twistd: dict[str, Any]) -> None:
    if "nodaemon" not in twistd:
        raise StartupError(
            "twist would replace the hub's log with one that can hold what players type; "
            "run gamehub serve, or twistd gamehub"
        )
    if twistd["chroot"] is not None:
        raise StartupError("--chroot would hide Python from the bots; use the systemd unit")
    if not Path(twistd["rundir"]).is_dir():
        raise StartupError(f"--rundir: {twistd['rundir']} is not a directory")
    if (pidfile := twistd["pidfile"]) and not (
        os.access(Path(pidfile).parent, os.W_OK) or os.access(pidfile, os.W_OK)
    ):
        raise StartupError(f"cannot write the pidfile {pidfile}; name another with --pidfile")


def adopt_home(uid: int | None) -> None:
    """So that ~ and the default data directory are those of the user that the hub will be."""
    if uid is not None and uid != os.geteuid():
        os.environ["HOME"] = _user(uid).pw_dir
        os.environ.pop("XDG_DATA_HOME", None)


@contextmanager
def acting_as(uid: int | None, gid: int | None) -> Iterator[None]:
    with ExitStack() as undo:
        if uid not in (None, os.geteuid()) or gid not in (None, os.getegid()):
            if os.geteuid() != 0:
                raise StartupError("only root can use --uid or --gid")
            undo.callback(os.setgroups, os.getgroups())
            undo.callback(os.setegid, os.getegid())
            undo.callback(os.seteuid, 0)
            switchUID(uid or None, _user(uid or 0).pw_gid if gid is None else gid, euid=True)
        yield


def check_interpreter() -> None:
    """A Python that root keeps in its home is out of other users' reach."""
    if not os.access(sys.executable, os.X_OK, effective_ids=True):
        _log.warn(
            "The hub's user cannot run {python}, so bots will move at random", python=sys.executable
        )


def raise_descriptor_limit() -> None:
    _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError):  # macOS reports no hard limit, and then refuses that much.
        resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))


def _user(uid: int) -> pwd.struct_passwd:
    try:
        return pwd.getpwuid(uid)
    except KeyError:
        raise StartupError(f"--uid: there is no user {uid}") from None
