"""Gives each commit a version of its own, such as 0.2.0+g1a2b3c4d5e6f.

Given a git URL, pip keeps what is installed if the version is the same.
"""

import runpy
import subprocess
from contextlib import suppress
from pathlib import Path
from typing import Any

from hatchling.metadata.plugin.interface import MetadataHookInterface


class CommitVersion(MetadataHookInterface):
    def update(self, metadata: dict[str, Any]) -> None:
        root = Path(self.root)
        version = runpy.run_path(str(root / "gamehub" / "__init__.py"))["__version__"]
        if (root / ".git").exists():
            with suppress(OSError, subprocess.CalledProcessError):
                commit = subprocess.check_output(["git", "rev-parse", "HEAD"], cwd=root, text=True)
                version += f"+g{commit[:12]}"
        metadata["version"] = version
