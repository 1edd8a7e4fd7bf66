"""The lobby, while the checkpointer keeps the store to itself."""

from contextlib import contextmanager

import pytest

from gamehub.lobby import StoreBusy
from tests.support.games import FOOLS_MATE, chess_table, play_lines


@contextmanager
def busy(store):
    """Gives the list of commits that waited."""
    commit, waited = store.commit, []

    def busy_commit(wait=True):
        if not wait:
            raise StoreBusy("a checkpoint is ending")
        waited.append(commit())

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(store, "commit", busy_commit)
        yield waited


@pytest.fixture
def players(hub):
    clients = chess_table(hub)
    play_lines(*clients, FOOLS_MATE[:2])
    for client in clients:
        client.take()
    return clients


@pytest.mark.parametrize(("request_", "news"), [("g2g4", "g2g4"), ("/resign", "ended")])
def test_news_waits_a_moment_and_the_reactor_does_not(hub, players, request_, news):
    white, black = players
    with busy(hub.store) as waited:
        white.send(request_)
        hub.advance(0.1)
        assert black.take() == waited == []
    hub.advance(0.002)
    assert news in black.take()
    assert not any("disk" in info for info in black.infos)


def test_a_store_that_stays_busy_does_not_silence_the_hub(hub, players):
    white, black = players
    with busy(hub.store) as waited:
        white.move("g2g4")
        black.expect_info("cannot write to its disk")
        hub.advance(5)
        assert "g2g4" not in black.take()
        assert waited == []
    black.line("g2g4")


def test_nor_does_a_commit_that_fails_by_a_bug(hub, players, logged):
    white, black = players
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(hub.store, "commit", lambda wait=True: 1 / 0)
        white.move("g2g4")
        assert hub.lobby.commit.failing
        white.say("still here")
        assert "still here" in "".join(taken := black.take())
        assert "g2g4" not in taken
    black.line("g2g4")
    (fault,) = [event for event in logged if "log_failure" in event]
    assert fault["log_failure"].check(ZeroDivisionError)
    logged.remove(fault)


def test_leaving_just_after_mating_is_still_a_win(hub, players):
    white, black = players
    play_lines(white, black, FOOLS_MATE[2:3], first=2)
    with busy(hub.store):
        black.move(FOOLS_MATE[3])
        black.command("/leave")
    white.expect_info("bea wins by checkmate")
