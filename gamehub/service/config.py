"""The config file."""

import os
import tomllib
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta, Struct, field
from msgspec.structs import replace
from platformdirs import user_data_dir

from gamehub.lobby import Access, Limits
from gamehub.service.bots import BotSettings
from gamehub.service.errors import StartupError
from gamehub.service.validation import convert

SYSTEM_CONFIG = Path("/etc/gamehub/gamehub.toml")
MAX_MOTD = 4000

Label = Annotated[str, Meta(min_length=1, max_length=64)]
Endpoints = str | list[str]


class RoomSettings(Struct, frozen=True, forbid_unknown_fields=True):
    name: Label
    description: Annotated[str, Meta(max_length=256)] = ""
    game: str | None = None
    version: Label | None = None
    engine: Label | None = None


class LogSettings(Struct, frozen=True, forbid_unknown_fields=True):
    level: Literal["debug", "info", "warn", "error"] = "info"
    format: Literal["text", "json"] = "text"


class BackupSettings(Struct, frozen=True, forbid_unknown_fields=True):
    keep: Annotated[int, Meta(ge=0)] = 5


class MetricsSettings(Struct, frozen=True, forbid_unknown_fields=True):
    listen: Endpoints = field(default_factory=list)


class TlsSettings(Struct, frozen=True, forbid_unknown_fields=True):
    certificate: str = ""
    key: str = ""


class Config(Struct, frozen=True, forbid_unknown_fields=True):
    name: Label = "gamehub"
    motd: Annotated[str, Meta(max_length=MAX_MOTD)] = "Send /help for the commands."
    motd_file: str = ""
    """Once the config is loaded, `motd` holds this file's text."""
    data_dir: str = field(default_factory=lambda: user_data_dir("gamehub"))
    listen: dict[str, Endpoints] | None = None
    """None without a ``[listen]`` table, which is not the same as an empty one."""
    tls: TlsSettings = TlsSettings()
    rooms: tuple[RoomSettings, ...] = ()
    access: Access = Access()
    limits: Limits = field(default_factory=Limits)
    bots: BotSettings = BotSettings()
    backups: BackupSettings = BackupSettings()
    log: LogSettings = LogSettings()
    metrics: MetricsSettings = field(default_factory=MetricsSettings)


def as_list(endpoints: Sequence[str]) -> list[str]:
    return [endpoints] if isinstance(endpoints, str) else list(endpoints)


def find_config(named: str | None) -> Path | None:
    if named is not None:
        return Path(named).absolute()
    try:
        return SYSTEM_CONFIG if SYSTEM_CONFIG.exists() else None
    except OSError as error:
        raise StartupError(f"cannot read {SYSTEM_CONFIG}: {error.strerror}") from None


def load_config(path: Path | None) -> Config:
    if path is None:
        return Config()
    try:
        config = convert(tomllib.loads(_read(path)), Config)
        config = replace(config, data_dir=str(beside(path, "data_dir", config.data_dir)))
        config = replace(config, tls=_locate_tls(path, config.tls))
        if config.motd_file:
            motd = _read_motd(beside(path, "motd_file", config.motd_file))
            config = replace(config, motd=motd)
    except tomllib.TOMLDecodeError as error:
        raise StartupError(f"{path} is not valid TOML: {error}") from None
    except _Unreadable as error:
        raise StartupError(str(error)) from None
    except ValueError as error:
        raise StartupError(f"{path}: {error}") from None
    return config


class _Unreadable(Exception):
    pass


def _read(path: Path) -> str:
    try:
        return path.read_text("utf-8-sig")
    except OSError as error:
        raise _Unreadable(f"cannot read {path}: {error.strerror}") from None
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise _Unreadable(f"{path} is not UTF-8, from line {line}: save it as UTF-8") from None


def _read_motd(path: Path) -> str:
    try:
        text = _read(path).strip()
    except _Unreadable as error:
        raise ValueError(f"motd_file: {error}") from None
    if len(text) > MAX_MOTD:
        raise ValueError(f"motd_file: {path} has more than {MAX_MOTD} characters")
    return text


def _locate_tls(config: Path, tls: TlsSettings) -> TlsSettings:
    if tls.key and not tls.certificate:
        raise ValueError("tls.key: it needs tls.certificate too")
    return TlsSettings(
        tls.certificate and str(beside(config, "tls.certificate", tls.certificate)),
        tls.key and str(beside(config, "tls.key", tls.key)),
    )


def beside(config: Path, key: str, name: str) -> Path:
    """Relative to the file, so that every command finds the same place from anywhere."""
    if "\0" in name:
        raise ValueError(f"{key}: a path cannot hold a NUL")
    return config.parent / os.path.expanduser(name)  # noqa: PTH111 (Path's fails on "~typo")
