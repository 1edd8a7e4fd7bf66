"""The key that each hub had last time, as ssh keeps them: a line of HOST:PORT and fingerprint."""

from pathlib import Path

from platformdirs import user_config_path

from gamehub.client.address import Address, ClientError


def known_hubs_path() -> Path:
    return user_config_path("gamehub") / "known_hubs"


def recall(address: Address) -> str | None:
    path = known_hubs_path()
    try:
        lines = path.read_text("utf-8-sig", "replace").splitlines()
    except FileNotFoundError:
        return None
    except OSError as error:
        raise ClientError(f"Cannot read {path}: {error.strerror}.") from None
    # The last line for a hub counts, so that two clients at once need only append.
    known = {words[0]: words[1] for words in map(str.split, lines) if len(words) > 1}
    return known.get(str(address))


def remember(address: Address, fingerprint: str) -> None:
    """Raises `OSError` if the file cannot be written."""
    path = known_hubs_path()
    path.parent.mkdir(0o700, parents=True, exist_ok=True)
    with path.open("a+b") as file:
        file.seek(0)
        start = "" if file.read()[-1:] in (b"", b"\n") else "\n"
        file.write(f"{start}{address} {fingerprint}\n".encode())
