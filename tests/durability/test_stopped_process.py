"""A real hub is stopped by SIGSTOP for longer than a player has left."""

import os
import re
import signal
import time

from tests.support.games import FOOLS_MATE, chess_table, play_lines
from tests.support.web import WebClient

CLOCK, CLOCK_SECONDS = "0.05+0", 3
STALL_SECONDS = CLOCK_SECONDS + 1


def test_a_mate_that_was_sent_to_a_stopped_hub_counts(real_hub):
    spectator = WebClient.enter(real_hub, "cy")
    white, black = chess_table(real_hub, CLOCK)
    spectator.watch(1)
    play_lines(white, black, FOOLS_MATE[:3])

    real_hub.process.send_signal(signal.SIGSTOP)
    try:
        os.waitpid(real_hub.process.pid, os.WUNTRACED)
        black.move(FOOLS_MATE[3])
        time.sleep(STALL_SECONDS)
    finally:
        real_hub.process.send_signal(signal.SIGCONT)

    white.line(FOOLS_MATE[3])
    assert spectator.await_result()["winners"] == [1]
    stalls = re.findall(r"did not run for ([\d.]+) s", real_hub.log.read_text())
    assert any(float(seconds) >= STALL_SECONDS for seconds in stalls)
