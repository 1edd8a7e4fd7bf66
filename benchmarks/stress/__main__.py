"""Start a hub for each scenario, and print how its well-behaved players fared. Needs Linux."""

import argparse
import multiprocessing
import re
import resource
import statistics
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

from benchmarks.stress import abuse
from benchmarks.stress.links import RemoteHub
from benchmarks.stress.scenarios import SCENARIOS, run_abuse
from benchmarks.stress.witnesses import Witnesses
from gamehub.service.admin.client import ask
from gamehub.service.admin.messages import Show
from gamehub.service.process import raise_descriptor_limit
from tests.support.people import PEOPLE
from tests.support.process import ProcessHub
from tests.support.waiting import eventually

MEMORY_BYTES = 256 << 20
DESCRIPTORS = 1024
HEADING = "| Scenario | Move median, ms | Move p99 | Chat worst | Reactor CPU | Peak MiB | Notes |"


def confine() -> None:
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_BYTES, MEMORY_BYTES))
    resource.setrlimit(resource.RLIMIT_NOFILE, (DESCRIPTORS, DESCRIPTORS))


def status_of(hub: ProcessHub) -> Any:
    return ask(hub.folder / "data", Show("status")).facts


def reactor_seconds(proc: Path) -> float:
    """The CPU time of the main thread alone."""
    return int((proc / "schedstat").read_text().split()[0]) / 1e9


def log_lines(hub: ProcessHub) -> int:
    return len(hub.log.read_text().splitlines())


def run_scenario(hub: ProcessHub, name: str, seconds: float) -> str:
    scenario, remote = SCENARIOS[name], RemoteHub(hub.ports, hub.folder)
    witnesses, pid = Witnesses(hub, scenario.slow_link), hub.process.pid
    proc, at_rest = Path(f"/proc/{pid}"), status_of(hub)["connections"]
    lines_at_rest = log_lines(hub)
    if name == "no-descriptors":
        in_use = len(list((proc / "fd").iterdir()))
        resource.prlimit(pid, resource.RLIMIT_NOFILE, (in_use - 1, DESCRIPTORS))
    spawn = multiprocessing.get_context("spawn")
    running = spawn.Event()
    abuser = spawn.Process(target=run_abuse, args=(name, remote, running))
    abuser.start()
    assert running.wait(60), "the abuse did not start"
    started, cpu_before = time.monotonic(), reactor_seconds(proc)
    try:
        if scenario.probe is None:
            witnesses.carry_on(lambda: time.monotonic() < started + seconds)
            lines = f"Lines on the slow link: {witnesses.lines_at_table:,}"
            also = lines if scenario.slow_link else ""
        else:
            with ProcessPoolExecutor(1, spawn) as pool:
                probe = pool.submit(scenario.probe, remote, seconds)
                witnesses.carry_on(lambda: not probe.done())
            also = probe.result()
        assert abuser.is_alive(), "the abuse ended early"
    finally:
        abuser.kill()
        abuser.join()
    load = (reactor_seconds(proc) - cpu_before) / (time.monotonic() - started)
    resource.prlimit(pid, resource.RLIMIT_NOFILE, (DESCRIPTORS, DESCRIPTORS))

    eventually(lambda: status_of(hub)["connections"] == at_rest)
    for door, kind in PEOPLE.items():
        kind.enter(hub, f"late-{door}")
    drops = status_of(hub)["drops"]
    assert not drops["internal_error"], hub.log.read_text()
    peak = int(re.findall(r"VmHWM:\s+(\d+)", (proc / "status").read_text())[0]) / 1024
    moves = witnesses.move_delays
    delays = (
        statistics.median(moves),
        statistics.quantiles(moves, n=100, method="inclusive")[-1],
        max(witnesses.chat_delays),
    )
    counts = {f"dropped as `{why}`": count for why, count in drops.items()}
    counts["log lines"] = log_lines(hub) - lines_at_rest
    notes = [also, *(f"{count:,} {what}" for what, count in counts.items() if count)]
    cells = (
        f"`{name}`",
        *(f"{delay * 1000:.1f}" for delay in delays),
        f"{load:.0%}",
        f"{peak:.0f}",
        "; ".join(filter(None, notes)),
    )
    return f"| {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.stress", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=SCENARIOS, default=SCENARIOS)
    parser.add_argument("--seconds", type=float, default=8, help="for each scenario")
    arguments = parser.parse_args()
    raise_descriptor_limit()
    print(HEADING, "|---" * (HEADING.count("|") - 1) + "|", sep="\n")
    for name in arguments.only:
        with tempfile.TemporaryDirectory() as folder:
            exempt = f'[limits]\nexempt = ["{abuse.EXEMPT}"]'
            hub = ProcessHub(Path(folder), tables=exempt, preexec_fn=confine)
            try:
                print(run_scenario(hub, name, arguments.seconds), flush=True)
            finally:
                hub.finish()


if __name__ == "__main__":
    main()
