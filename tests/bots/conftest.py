import shutil
import sys
from pathlib import Path

import pytest

from gamehub.service.bots import BotPool, BotSettings
from tests.support.workers import log, reactor

__all__ = ["log", "reactor"]

HERE = Path(__file__).parent


@pytest.fixture
def puppet_plugin(tmp_path, monkeypatch):
    plugins = tmp_path / "twisted" / "plugins"
    plugins.mkdir(parents=True)
    shutil.copy(HERE / "puppet.py", plugins)
    monkeypatch.syspath_prepend(tmp_path)


@pytest.fixture
def engine(tmp_path):
    program = tmp_path / "engine"
    program.write_text(f"#!{sys.executable} -S\n" + (HERE / "fake_engine.py").read_text())
    program.chmod(0o755)
    (tmp_path / "heard").touch()
    return program


@pytest.fixture
def make_pool(reactor, puppet_plugin):
    pools = []

    def make(start=True, **settings):
        pools.append(BotPool(reactor, BotSettings(**{"workers": 1} | settings)))
        if start:
            pools[-1].startService()
        return pools[-1]

    yield make
    for pool in pools:
        reactor.result_of(pool.stopService(), tick=0.01)
