"""A real file system of 8 MiB, in a mount namespace of its own."""

import shutil
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

DISK_BYTES = 8 << 20


class SmallDisk:
    """A command that starts with `enter` finds it at `path`. This process finds it at `outside`."""

    def __init__(self, path, pid):
        self.path = path
        self.outside = Path(f"/proc/{pid}/root{path}")
        self.enter = ("nsenter", f"--target={pid}", "--user", "--mount", "--preserve-credentials")

    def fill(self):
        with suppress(OSError):
            (self.outside / "filler").write_bytes(bytes(DISK_BYTES))
        assert not shutil.disk_usage(self.outside).free

    def free(self):
        (self.outside / "filler").unlink()


@contextmanager
def small_disk(path):
    """It vanishes with the last process that uses it, however the test ends."""
    if not (shutil.which("unshare") and shutil.which("nsenter")):
        pytest.skip("needs unshare and nsenter")
    path.mkdir(parents=True)
    script = f'mount -t tmpfs -o size={DISK_BYTES} small "$0" && echo && exec cat'
    with subprocess.Popen(
        ["unshare", "--map-root-user", "--mount", "sh", "-c", script, path],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    ) as holder:
        if not holder.stdout.readline():
            pytest.skip(f"cannot mount a file system: {holder.stderr.read().strip()}")
        yield SmallDisk(path, holder.pid)
