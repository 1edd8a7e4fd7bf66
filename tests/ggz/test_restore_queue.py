"""Correspondence games that come back while a GGZ client is in their room."""

from gamehub.lobby.tables import restoring
from gamehub.lobby.tables.restore_queue import RestoreQueue
from tests.support.lobby import register, start


def test_one_can_be_asked_for_before_it_is_listed(hub, ggz, monkeypatch):
    monkeypatch.setattr(restoring, "MAX_AT_START", 0)
    monkeypatch.setattr(RestoreQueue, "start", lambda self: None)
    start(register(hub, "eve"), register(hub, "fay"), "3d")
    register(hub, "ada")
    hub.restart()
    ada = ggz.enter(hub, "ada", "pw", room="Chess")
    answer = ada.try_join(1, "Chess")
    assert list(ada.tables()) == [1]
    assert answer == ada.try_join(1, "Chess") != ada.OK
