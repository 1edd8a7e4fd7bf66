"""What `gamehub check-config` says of the certificates that a config names."""

import os
import stat
import sys
from collections.abc import Iterator
from pathlib import Path

from gamehub.service.assembly import plan_doors
from gamehub.service.certificates import Certificate, configured_files
from gamehub.service.config import Config, as_list
from gamehub.service.errors import StartupError
from gamehub.service.listeners import endpoint_files
from gamehub.service.pem import Unusable


def report(config: Config) -> Iterator[str]:
    """Raises `StartupError` for a certificate that is unusable, or that clients would refuse."""
    endpoints = [endpoint for _, where in plan_doors(config) for endpoint in where]
    endpoints += as_list(config.metrics.listen)
    named = [configured_files(config.tls), *map(endpoint_files, endpoints)]
    for files in dict.fromkeys(filter(None, named)):
        try:
            certificate = Certificate(files)
            if fault := certificate.credentials.date_fault():
                raise Unusable(fault)
        except Unusable as error:
            raise StartupError(f"cannot use {files.chain[0]}: {error}") from None
        yield str(certificate)
        leaf, *intermediates = certificate.credentials.chain
        if not intermediates and leaf.issuer != leaf.subject:
            yield "Warning: it comes with no intermediates. From certbot, use fullchain.pem."
        for path in dict.fromkeys((files.key, *files.chain)):
            if barrier := _only_for_root(path):
                yield (
                    f"Warning: only root can read {barrier}. Under the systemd unit the hub will"
                    " not start, and with twistd --uid it will miss renewals."
                )
                break


def _only_for_root(path: Path) -> Path | None:
    """The file, or a directory on the way to it, that is closed to every other user."""
    target = path.resolve()
    for each in (*reversed(path.parents), *reversed(target.parents), target):
        status = each.stat()
        for_others = stat.S_IXOTH if each.is_dir() else stat.S_IROTH
        for_group = for_others << 3
        # With an ACL, the group's bits are its mask, and say nothing of the group itself.
        shared = status.st_mode & for_group and (status.st_gid != 0 or _has_acl(each))
        if status.st_uid == 0 and not (shared or status.st_mode & for_others):
            return each
    return None


def _has_acl(path: Path) -> bool:
    return sys.platform == "linux" and "system.posix_acl_access" in os.listxattr(path)
