"""Finding the data directory, and so the hub, from a config that may have a mistake in it."""

import re
import sys
import tomllib
from contextlib import suppress
from difflib import get_close_matches
from pathlib import Path

from gamehub.service.admin.messages import SOCKET_NAME
from gamehub.service.config import SYSTEM_CONFIG, Config, beside, load_config
from gamehub.service.errors import StartupError

UNIT_DATA_DIR = Path("/var/lib/gamehub")


def find_running_hub(config: Path | None) -> Path:
    """A running hub keeps its last good config, so a bad file must not put it out of reach."""
    try:
        return Path(load_config(config).data_dir)
    except StartupError as error:
        if config is None or (data_dir := _salvage(config)) is None:
            raise StartupError(f"{error.message}; --data-dir needs no config") from None
        print(f"gamehub: warning: {error.message}", file=sys.stderr)
        return data_dir


def _salvage(config: Path) -> Path | None:
    with suppress(OSError, ValueError):
        return _read_data_dir(config)
    with suppress(OSError):
        if config == SYSTEM_CONFIG and (UNIT_DATA_DIR / SOCKET_NAME).exists():
            return UNIT_DATA_DIR
    return None


def _read_data_dir(config: Path) -> Path:
    """From its line alone, even if the key is misspelt."""
    text = config.read_text("utf-8-sig", errors="replace")
    top = re.split(r"(?m)^\s*\[", text)[0]
    values = dict(re.findall(r"""(?m)^\s*["']?([\w-]+)["']?(.*)""", top))
    for key in get_close_matches("data_dir", values, n=1):
        name = tomllib.loads(f"data_dir{values[key]}")["data_dir"]
        if not isinstance(name, str):
            raise ValueError("data_dir is not a string")
        return beside(config, "data_dir", name)
    if "\0" in text or "data_dir" in re.sub("#.*", "", text):  # UTF-16, or the line is astray.
        raise ValueError("data_dir may be set")
    return Path(Config().data_dir)
