"""Every scenario, by name."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from multiprocessing.synchronize import Event

from benchmarks.stress import abuse, lan_party, one_address, probes
from benchmarks.stress.links import RemoteHub


@dataclass(frozen=True)
class Scenario:
    """Its abuse and its probe each have a process of their own."""

    abuse: Callable[[RemoteHub], None]
    probe: Callable[[RemoteHub, float], str] | None = None
    slow_link: bool = False


def _from_many_addresses(name: str, hub: RemoteHub) -> None:
    async def main() -> None:
        await abuse.SCENARIOS[name](hub.ports)

    asyncio.run(main())


SCENARIOS = {name: Scenario(partial(_from_many_addresses, name)) for name in abuse.SCENARIOS}
SCENARIOS |= {
    "chat-flood": Scenario(one_address.chat_flood, slow_link=True),
    "empty-games": Scenario(one_address.empty_games, probes.data_growth),
    "non-readers": Scenario(one_address.non_readers, probes.kernel_memory),
    "repeated-logins": Scenario(one_address.repeated_logins, probes.login_time),
    "bot-games": Scenario(one_address.bot_games, probes.bot_time),
    "seat-updates": Scenario(one_address.seat_updates, probes.neighbour_ping),
    "lists": Scenario(one_address.lists, probes.neighbour_ping),
    "silence": Scenario(one_address.silence, probes.newcomer_time),
    "lan-party": Scenario(SCENARIOS["nothing"].abuse, lan_party.party),
}


def run_abuse(name: str, hub: RemoteHub, running: Event) -> None:
    """Says when it begins: on a busy machine, starting a process can outlast a short scenario."""
    running.set()
    SCENARIOS[name].abuse(hub)
