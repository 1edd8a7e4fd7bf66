import pytest

from tests.support.ics import IcsClient


@pytest.fixture
def ada(hub):
    return IcsClient.enter(hub, "ada")


@pytest.fixture
def bea(hub):
    return IcsClient.enter(hub, "bea")


@pytest.fixture
def start(ada, bea):
    """Ada is White."""

    def start(moves="", terms="5 3"):
        ada.send(f"seek {terms} white")
        bea.send("play ada")
        for ply, move in enumerate(moves.split()):
            (bea if ply % 2 else ada).move(move)
        assert len(ada.take()) > 1 < len(bea.take())

    return start
