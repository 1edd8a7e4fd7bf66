from tests.support.lobby import guest, start


def found(hub, start):
    return [player.name for player in hub.lobby.players.search(start)]


def test_names_are_found_by_their_start_in_any_case(hub):
    for name in ("bob", "Abe", "aaron", "ab", "ac"):
        guest(hub, name)
    assert found(hub, "aB") == ["ab", "Abe"]
    assert found(hub, "z") == []
    assert found(hub, "") == ["bob", "Abe", "aaron", "ab", "ac"]


def test_a_player_is_found_once_and_only_by_their_present_name(hub, cy, dee):
    cy.again()
    cy.say("/name dan")
    dee.say("/register dora pw")
    assert (found(hub, "c"), found(hub, "d")) == ([], ["dan", "dora"])


def test_one_whose_seat_is_held_is_found_only_once_they_are_back(hub, ada, bea):
    start(ada, bea)
    ada.drop()
    assert found(hub, "a") == []
    ada.again()
    assert found(hub, "a") == ["ada"]
