import json
from pathlib import Path

import pytest

from gamehub.service.admin import locating
from gamehub.service.admin.locating import find_running_hub
from gamehub.service.config import Config
from gamehub.service.errors import StartupError


@pytest.fixture
def config(tmp_path):
    return tmp_path / "gamehub.toml"


def test_a_typo_does_not_put_a_running_hub_out_of_reach(gamehub, real_hub, tmp_path):
    real_hub.config.write_text(f"{real_hub.config.read_text()}\n[limits\n")
    assert json.loads(gamehub("admin", "--config", real_hub.config, "--json", "who")) == []
    with pytest.raises(StartupError, match="TOML"):
        gamehub("admin", "--config", real_hub.config, "restore", tmp_path / "backup")


@pytest.mark.parametrize(
    "text",
    [
        b'data_dir = "data"\n[limits]\nconections = 1',
        b'name = "unclosed\r\n  "data_dir"="data"  # Here.\r\n',
        b'motd_file = "nowhere"\ndata_dir = "data"',
        b'motd = "caf\xe9"\ndata_dir = "data"',
        b'# data_dir = "old"\ndata_dri = "data"',
    ],
)
def test_the_directory_is_read_from_a_bad_file_with_a_warning(config, capsys, text):
    config.write_bytes(text)
    assert find_running_hub(config) == config.parent / "data"
    assert str(config) in capsys.readouterr().err


def test_a_bad_file_that_names_no_directory_means_the_default(config):
    config.write_text('# data_dir = "old"\nnmae = "Club"')
    assert find_running_hub(config) == Path(Config().data_dir)


@pytest.mark.parametrize(
    "text", [b'data_dir = "data', b"data_dir = 1", 'data_dir = "data"'.encode("utf-16")]
)
def test_only_the_systems_config_falls_back_on_the_units_directory(config, monkeypatch, text):
    config.write_bytes(text)
    monkeypatch.setattr(locating, "UNIT_DATA_DIR", config.parent)
    config.with_name("admin.sock").touch()
    with pytest.raises(StartupError, match="--data-dir"):
        find_running_hub(config)
    monkeypatch.setattr(locating, "SYSTEM_CONFIG", config)
    assert find_running_hub(config) == config.parent
