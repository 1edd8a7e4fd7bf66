"""A terminal that has logged in before gets in while a stranger at its address is locked out."""

import asyncio
from types import SimpleNamespace

from gamehub.client import devices
from gamehub.client.address import Address, Security
from gamehub.lobby import Cause
from tests.support.lobby import log_in, refusal


def lock_out(hub):
    assert [refusal(log_in, hub, "ada", "guess") for _ in range(6)][-1] is Cause.TOO_FAST


def test_the_bridge(hub, make_bridge):
    first = make_bridge("ada")
    first.type("/register ada two words")
    first.expect("registered")
    lock_out(hub)
    second = make_bridge("ada")
    second.passwords.put("two words")
    second.expect("as ada")
    assert len(devices.device_tokens(second.address)) == 1


def test_gamehub_play(hub, open_screen, monkeypatch):
    monkeypatch.setattr(devices, "Security", SimpleNamespace(PLAIN=None))  # The rig has no TLS.

    async def play():
        async with open_screen("ada") as screen:
            await screen.enter("/register ada two words")
            await screen.see("registered")
            lock_out(hub)
            screen.links[0].close()
            await screen.see("logged in as ada")

    asyncio.run(play())


def test_a_token_goes_only_to_its_own_hub_and_never_in_clear():
    devices.keep_device_token(Address("one.test", 1), "token")
    assert devices.device_tokens(Address("one.test", 1)) == ["token"]
    assert devices.device_tokens(Address("two.test", 1)) == []
    assert devices.device_tokens(Address("one.test", 1, Security.PLAIN)) is None
