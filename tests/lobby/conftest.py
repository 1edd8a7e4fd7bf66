import pytest

from tests.support.lobby import guest, register


@pytest.fixture
def ada(hub):
    return register(hub, "ada")


@pytest.fixture
def bea(hub):
    return register(hub, "bea")


@pytest.fixture
def cy(hub):
    return guest(hub, "cy")


@pytest.fixture
def dee(hub):
    return guest(hub, "dee")


@pytest.fixture
def mod(hub):
    member = register(hub, "mod")
    hub.lobby.accounts.set_moderator("mod", True)
    return member
