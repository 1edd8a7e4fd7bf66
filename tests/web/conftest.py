import pytest

from tests.support.web import HttpClient, WebClient


@pytest.fixture
def http(hub):
    return HttpClient(hub)


@pytest.fixture
def ada(hub):
    return WebClient.enter(hub, "ada")


@pytest.fixture
def bob(hub):
    return WebClient.enter(hub, "bob")


@pytest.fixture(params=[WebClient.enter, WebClient.register], ids=["guests", "accounts"])
def pair(request, hub):
    return request.param(hub, "ada"), request.param(hub, "bob")


@pytest.fixture
def playing(pair):
    """It is ada's move. Between accounts the game is rated."""
    ada, bob = pair
    bob.join(ada.open("chess"))
    ada.move("e2e4")
    bob.move("e7e5")
    return ada, bob
