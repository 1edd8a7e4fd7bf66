"""The servers under test, and what they cost."""

import os
import re
import shutil
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

import psutil

from tests.support.process import BIN, DOORS

RATES = ("new_connections", "messages", "commands", "chat", "shouts", "shouts_per_address")
RATES += ("registrations", "failed_logins_per_address", "new_tables", "new_tables_per_address")
RATES += ("messages_per_address", "commands_per_address", "chat_per_address", "stored_kib")
RATES += ("challenges", "challenges_per_address", "replayed_moves")

# Raised, and not lifted by `exempt`, so that every check is still paid for.
HUB_CONFIG = "\n".join(
    [
        'data_dir = "data"\n[listen]',
        *(f'{door} = "tcp:0:interface=127.0.0.1"' for door in DOORS),
        "[limits]\nconnections_per_address = 1_000_000",
        "queued_bytes_per_address = 4_000_000_000",
        *(f"{rate} = {{ burst = 1_000_000, per_minute = 1e6 }}" for rate in RATES),
    ]
)

INSPIRCD_CONFIG = """
<server name="irc.invalid" description="benchmark" network="benchmark">
<admin name="none" nick="none" email="none@irc.invalid">
<bind address="127.0.0.1" port="{port}" type="clients">
<connect allow="*" localmax="100000" globalmax="100000" limit="100000" maxconnwarn="no"
         resolvehostnames="no" threshold="100000" commandrate="100000000" fakelag="no"
         hardsendq="2M" softsendq="2M" recvq="64K" pingfreq="1h">
<dns server="127.0.0.1">
<performance somaxconn="4096" softlimit="10000">
<path datadir="{folder}" logdir="{folder}" runtimedir="{folder}">
"""


@dataclass
class Server:
    name: str
    pid: int
    ports: dict[str, int]
    folder: Path = field(default_factory=Path)
    tls: bool = False
    """Whether clients are to use it, on the doors that take it."""

    def cpu_seconds(self, children: bool = True) -> float:
        """User and system time of all its threads and children, living or not."""
        total = 0.0
        for process in self._family(children):
            with suppress(OSError, psutil.Error):
                times = process.cpu_times()
                # What clock_getcpuclockid returns on Linux. It counts nanoseconds, not ticks.
                own = time.clock_gettime(~process.pid << 3 | 2)
                total += own + times.children_user + times.children_system
        return total

    def memory_mib(self, children: bool = True) -> float:
        """Proportional set size, so that pages shared with children count once."""
        return sum(process.memory_full_info().pss for process in self._family(children)) / 2**20

    def _family(self, children: bool) -> list[psutil.Process]:
        process = psutil.Process(self.pid)
        return [process, *process.children(recursive=True)] if children else [process]


@contextmanager
def running(
    command: Sequence[str | Path], folder: Path, environment: dict[str, str] | None = None
) -> Iterator[subprocess.Popen[bytes]]:
    with (folder / "log").open("w") as log:
        process = subprocess.Popen(command, cwd=folder, env=environment, stdout=log, stderr=log)
    try:
        yield process
    finally:
        process.terminate()
        process.wait()


def await_log(process: subprocess.Popen[bytes], folder: Path, pattern: str) -> str:
    while not re.search(pattern, log := (folder / "log").read_text(), re.DOTALL):
        if process.poll() is not None:
            raise SystemExit(log)
        time.sleep(0.01)
    return log


@contextmanager
def gamehub(
    folder: Path | None = None,
    tls: bool = False,
    program: Sequence[str | Path] = (BIN / "gamehub",),
) -> Iterator[Server]:
    """Given a folder, it keeps its data there."""
    with tempfile.TemporaryDirectory() as temporary:
        folder = folder or Path(temporary)
        (folder / "gamehub.toml").write_text(HUB_CONFIG)
        with running([*program, "serve", "--config", "gamehub.toml"], folder) as process:
            everywhere = "".join(rf"(?=.*\b{door} listens on \S+\s)" for door in DOORS)
            log = await_log(process, folder, "^" + everywhere)
            ports = re.findall(r"(\w+) listens on 127\.0\.0\.1:(\d+)", log)
            doors = {door: int(port) for door, port in ports}
            yield Server("gamehub", process.pid, doors, folder, tls)
        if "Traceback" in (log := (folder / "log").read_text()):
            raise SystemExit(log)


def find_inspircd() -> str | None:
    return shutil.which("inspircd", path=f"{os.environ['PATH']}:/usr/sbin")


@contextmanager
def inspircd(program: str) -> Iterator[Server]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with tempfile.TemporaryDirectory() as name:
        config = Path(name) / "inspircd.conf"
        config.write_text(INSPIRCD_CONFIG.format(port=port, folder=name))
        command = [program, "--nofork", "--nopid", "--runasroot", f"--config={config}"]
        with running(command, config.parent) as process:
            await_log(process, config.parent, "is now running")
            yield Server("InspIRCd", process.pid, {"irc": port})
