import itertools

import pytest
from hypothesis import settings
from twisted.logger import LogLevel, eventAsText, globalLogPublisher

pytest.register_assert_rewrite("tests.support")

from tests.support.memory import MemoryHub  # noqa: E402
from tests.support.process import ProcessHub  # noqa: E402

settings.register_profile("seeded", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture
def logged():
    """The log's events. A test that expects a failure there removes it."""
    events = []
    globalLogPublisher.addObserver(events.append)
    yield events
    globalLogPublisher.removeObserver(events.append)
    failures = [e for e in events if "log_failure" in e and e["log_level"] >= LogLevel.error]
    assert not failures, "\n".join(map(eventAsText, failures))


@pytest.fixture
def known_hubs(tmp_path, monkeypatch):
    """Where the terminal clients keep hubs' keys during this test."""
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    return tmp_path / "config" / "gamehub" / "known_hubs"


@pytest.fixture
def make_hub(tmp_path, logged):
    """Takes the config's keys, such as ``limits={"connections": 2}``."""
    hubs = []

    def make(**config):
        hubs.append(MemoryHub(tmp_path / f"data{len(hubs)}", **config))
        return hubs[-1]

    yield make
    for hub in hubs:
        hub.stop()


@pytest.fixture
def hub(make_hub):
    return make_hub()


@pytest.fixture
def make_real_hub(tmp_path):
    hubs = []
    numbers = itertools.count()

    def make(**arguments):
        folder = tmp_path / f"hub{next(numbers)}"
        folder.mkdir()
        hubs.append(ProcessHub(folder, **arguments))
        return hubs[-1]

    yield make
    for hub in hubs:
        hub.finish()


@pytest.fixture
def real_hub(make_real_hub):
    return make_real_hub()
