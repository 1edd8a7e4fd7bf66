"""Tending the backlogs, and keeping their sum within the hub's budget and each address's."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Protocol

from twisted.internet.interfaces import IReactorTime

from gamehub.lobby import Limits, Origin
from gamehub.net.backlog import Backlog
from gamehub.net.outbox import Outbox, Wire
from gamehub.net.sockets import KERNEL_BUFFER_BYTES

SWEEP_SECONDS = 0.02
# A backlog takes about 5 µs to tend, so sweeps take at most a fortieth of the hub's time.
SWEEP_SECONDS_PER_BACKLOG = 0.0002
AUDIT_SECONDS = 0.25
SOCKETS_PER_AUDIT = 100


class Peer(Protocol):
    origin: Origin
    wire: Wire

    def missed_chat(self) -> None:
        """It has caught up, and some lines were dropped."""


class QueueBudget:
    """No timer runs while every peer keeps up, unless the kernel alone could exceed the budget."""

    def __init__(self, clock: IReactorTime, limits: Limits, outbox: Outbox) -> None:
        self._clock = clock
        self._limits = limits
        self._backlogs = outbox.backlogs
        self._peers: dict[Wire, Peer] = {}
        self._sweeping = self._auditing = False
        self._unaudited: list[Wire] = []
        outbox.on_backlog = self._schedule_sweep

    def add(self, peer: Peer) -> None:
        self._peers[peer.wire] = peer
        self._schedule_audit()

    def remove(self, peer: Peer) -> None:
        self._peers.pop(peer.wire, None)

    def _schedule_sweep(self) -> None:
        if self._backlogs and not self._sweeping:
            self._sweeping = True
            seconds = max(SWEEP_SECONDS, len(self._backlogs) * SWEEP_SECONDS_PER_BACKLOG)
            self._clock.callLater(seconds, self._sweep, seconds)

    def _sweep(self, seconds: float) -> None:
        try:
            self._advance(seconds)
            self._enforce()
        finally:
            self._sweeping = False
            self._schedule_sweep()

    def _advance(self, seconds: float) -> None:
        for wire, backlog in list(self._backlogs.items()):
            wire.advance(seconds)
            if backlog.missed_chat and wire.backlog is None and wire in self._peers:
                self._peers[wire].missed_chat()

    def _enforce(self) -> None:
        by_site: defaultdict[str, list[Wire]] = defaultdict(list)
        for wire in self._backlogs:
            if not (origin := self._peers[wire].origin).exempt:
                by_site[origin.site].append(wire)
        for wires in by_site.values():
            self._trim(wires, self._limits.queued_bytes_per_address)
        self._trim(self._backlogs, self._limits.queued_bytes)

    def _trim(self, wires: Iterable[Wire], budget: int) -> None:
        """Chat goes first, and then those who hold more than an equal share, the worst first."""
        backlogs = {wire: self._backlogs[wire] for wire in wires}
        if _total(backlogs.values()) <= budget:
            return
        share = budget / len(backlogs)
        for backlog in backlogs.values():
            if backlog.size > share:
                backlog.drop_chat()
        total = _total(backlogs.values())
        greedy = [wire for wire, backlog in backlogs.items() if backlog.size > share]
        greedy.sort(key=lambda wire: backlogs[wire].size * backlogs[wire].stalled_seconds)
        while total > budget:
            worst = greedy.pop()
            total -= backlogs[worst].size
            worst.overflow()

    def _schedule_audit(self) -> None:
        at_risk = len(self._peers) * KERNEL_BUFFER_BYTES > self._limits.queued_bytes
        if at_risk and not self._auditing:
            self._auditing = True
            self._clock.callLater(AUDIT_SECONDS, self._audit)
        elif not at_risk:
            self._unaudited.clear()

    def _audit(self) -> None:
        """Find the output that the kernel took without complaint, and still holds."""
        self._auditing = False
        self._unaudited = self._unaudited or list(self._peers)
        for wire in self._unaudited[-SOCKETS_PER_AUDIT:]:
            wire.audit()
        del self._unaudited[-SOCKETS_PER_AUDIT:]
        self._schedule_audit()


def _total(backlogs: Iterable[Backlog]) -> int:
    return sum(backlog.size for backlog in backlogs)
