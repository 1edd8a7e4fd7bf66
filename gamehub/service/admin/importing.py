"""`gamehub admin import-accounts`. No account is made until its password has been written out."""

import os
import secrets
import sys
from argparse import Namespace
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from gamehub.lobby import clean_full_name
from gamehub.service.admin import client
from gamehub.service.admin.messages import ImportAccounts, Rows
from gamehub.service.errors import StartupError
from gamehub.store.files import sync_directory

PASSWORD_LENGTH = 16
# To be copied from paper, so no two look alike, and no spreadsheet takes one for a formula.
_PASSWORD_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"


def import_accounts(data_dir: Path, listed: ImportAccounts, arguments: Namespace) -> None:
    members = [replace(each, password=each.password or _new_password()) for each in listed.members]
    order = replace(listed, members=members)
    client.ask(data_dir, replace(order, check_only=True))
    passwords = Rows(
        [
            {
                "name": member.name,
                "password": None if given.password else member.password,
                "full_name": clean_full_name(member.full_name),
            }
            for given, member in zip(listed.members, members, strict=True)
        ]
    )
    if arguments.output is None:
        _print(client.render(passwords, arguments.json, arguments.csv))
    else:
        _save(Path(arguments.output), client.render(passwords, arguments.json, not arguments.json))
    # The file stays whatever follows: a hub that does not answer may have made the accounts.
    print(client.as_text(client.ask(data_dir, order)), file=sys.stderr)


def _print(data: bytes) -> None:
    try:
        sys.stdout.buffer.write(data)
        sys.stdout.buffer.flush()
    except OSError as error:
        with suppress(OSError):
            sys.stdout.close()  # Or Python would try again at exit.
        raise _unwritten("the passwords", error) from None


def _save(path: Path, data: bytes) -> None:
    try:
        descriptor = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
    except OSError as error:
        raise _unwritten(path, error) from None
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(descriptor)
        sync_directory(path.parent)
    except OSError as error:
        path.unlink()
        raise _unwritten(path, error) from None


def _unwritten(what: Path | str, error: OSError) -> StartupError:
    return StartupError(f"cannot write {what}: {error.strerror}; no account was made")


def _new_password() -> str:
    return "".join(secrets.choice(_PASSWORD_LETTERS) for _ in range(PASSWORD_LENGTH))
