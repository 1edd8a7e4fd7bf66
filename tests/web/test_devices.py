"""Everyone here has one address, as behind a tunnel."""

import pytest

from tests.support.web import WebClient


@pytest.fixture
def hub(make_hub):
    return make_hub(limits={"failed_logins_per_address": {"burst": 5, "per_minute": 1}})


@pytest.fixture
def device(hub):
    return WebClient.register(hub, "ada").device


def guess(hub, devices=()):
    return WebClient.turned_away(hub, name="ada", password="guess", devices=devices)


def lock_out(hub, devices=()):
    assert [guess(hub, devices) for _ in range(6)] == ["wrong_password"] * 5 + ["too_fast"]


def test_a_known_device_is_not_locked_out_even_after_a_restart(hub, device):
    hub.restart()
    lock_out(hub)
    assert WebClient.turned_away(hub, name="ada", password="secret") == "too_fast"
    again = WebClient.hello(hub, name="ada", password="secret", devices=["junk", "é", device])
    assert again.device == device
    again.ask("say", text="/password secret other")
    guest = WebClient.hello(hub, name="gus", devices=[again.device])
    guest.ask("say", text="/login ada other")


def test_a_token_helps_only_with_its_own_account(hub, device):
    other = WebClient.register(hub, "eve").device
    lock_out(hub)
    assert guess(hub, [other, device[:-1]]) == "too_fast"


def test_a_known_device_has_a_limit_of_its_own(hub, device):
    lock_out(hub, [device])
    assert WebClient.enter(hub, "ada", "secret").session


def test_more_tokens_do_not_buy_unlimited_guesses(hub, device):
    second = WebClient.enter(hub, "ada", "secret").device
    lock_out(hub, [device])
    assert guess(hub, [second]) == "too_fast"


def test_a_new_password_ends_the_tokens_so_far(hub, device):
    owner = WebClient.enter(hub, "ada", "secret")
    owner.ask("say", text="/password secret other")
    lock_out(hub, [device])
    assert WebClient.hello(hub, name="ada", password="other", devices=[owner.device]).session
