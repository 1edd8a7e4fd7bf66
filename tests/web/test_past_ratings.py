from gamehub.lobby.play import archive
from tests.web.test_records import fools_mate, members


def ratings(viewer, name):
    return [(point["game"], point["rating"]) for point in viewer.ask("ratings", name=name)]


def rating_now(viewer, name):
    return "chess", viewer.ask("history", name=name)["standings"][0]["rating"]


def test_each_rated_game_gives_the_rating_with_which_it_began(hub):
    ada, bob, eve = members(hub)
    fools_mate(ada, bob)
    after_one = rating_now(eve, "ada")
    fools_mate(ada, bob, casual=True)
    fools_mate(bob, ada)
    assert ratings(eve, "ADA") == [("chess", 1500), after_one]
    assert after_one[1] < 1500
    assert ratings(eve, "eve") == []
    assert eve.refused("ratings", name="nobody") == "no_account"


def test_private_games_give_points_to_their_owner_alone(hub):
    ada, bob, eve = members(hub)
    fools_mate(ada, bob, private=True)
    assert ratings(ada, "ada") == [("chess", 1500)]
    assert ratings(eve, "ada") == []


def test_only_the_latest_games_are_read(hub, monkeypatch):
    monkeypatch.setattr(archive, "MAX_RATING_HISTORY", 1)
    ada, bob, eve = members(hub)
    fools_mate(ada, bob)
    after_one = rating_now(eve, "ada")
    fools_mate(ada, bob)
    assert ratings(eve, "ada") == [after_one]
