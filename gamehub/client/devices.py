"""This machine's device tokens, with which a stranger's wrong passwords cannot lock it out.

The file has a line of HOST:PORT and token for each. A login works without it, so its faults pass.
"""

import os
from contextlib import suppress
from pathlib import Path

from platformdirs import user_config_path

from gamehub.client.address import Address, Security
from gamehub.lobby import MAX_DEVICE_TOKENS


def device_tokens(address: Address) -> list[str] | None:
    """None if none may be shown or asked for, since the link is not encrypted."""
    if address.security is Security.PLAIN:
        return None
    try:
        lines = _path().read_text("utf-8", "replace").splitlines()
    except OSError:
        return []
    entries = (line.partition(" ") for line in lines)
    return [token for hub, _, token in entries if hub == str(address)][-MAX_DEVICE_TOKENS:]


def keep_device_token(address: Address, token: str) -> None:
    if (known := device_tokens(address)) is None or token in known:
        return
    with suppress(OSError):
        _path().parent.mkdir(0o700, parents=True, exist_ok=True)
        descriptor = os.open(_path(), os.O_WRONLY | os.O_APPEND | os.O_CREAT, 0o600)
        with os.fdopen(descriptor, "w", encoding="utf-8") as file:
            file.write(f"{address} {token}\n")


def _path() -> Path:
    return user_config_path("gamehub") / "device_tokens"
