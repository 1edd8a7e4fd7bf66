import pytest

from gamehub.doors.ggz.lists import rooms as room_lists
from tests.support.ggz import Ggz6Client, Ggz10Client


@pytest.fixture(params=[Ggz6Client, Ggz10Client], ids=["ggz6", "ggz10"])
def ggz(request):
    return request.param


@pytest.fixture
def bursting(monkeypatch):
    """A few updates to any two readers are a burst."""
    monkeypatch.setattr(room_lists, "CROWD", 1)
    monkeypatch.setattr(room_lists, "MAX_BURST_BYTES", 300)
    monkeypatch.setattr(room_lists, "MAX_CATCHING_UP", 1)


@pytest.fixture
def ada(hub, ggz):
    return ggz.enter(hub, "ada")


@pytest.fixture
def bea(hub, ggz):
    return ggz.enter(hub, "bea")
