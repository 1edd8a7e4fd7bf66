"""`gamehub admin restore`, the one command that needs the hub to be stopped."""

from pathlib import Path

from gamehub.service.admin.messages import Done
from gamehub.service.errors import StartupError
from gamehub.store import CannotOpen, InUse, logs_beside, restore_backup


def restore(data_dir: Path, backup: Path) -> Done:
    # Nothing in a log says which database it belongs to, so the operator must judge.
    logs = "".join(
        f" {log} counts as part of the backup; if it is left from other data, move it away and"
        " restore again."
        for log in logs_beside(backup)
    )
    try:
        aside = restore_backup(data_dir, backup)
    except InUse:
        raise StartupError(
            f"a hub or another restore is using {data_dir}; stop the hub first, and under systemd "
            "its socket units too: systemctl stop gamehub 'gamehub-*.socket'"
        ) from None
    except CannotOpen as error:
        raise StartupError(f"{error}{logs}") from None
    before = f"The data that was there is in {aside}." if aside else "It had no data before."
    return Done(f"Restored {backup} to {data_dir}. {before}{logs}")
