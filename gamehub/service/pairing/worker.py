"""The program that a pairing worker runs. It answers one question."""

import gc
import os
import signal

import msgspec

from gamehub.service.pairing.messages import Answer, Question
from gamehub.service.workers.child import listen, reply
from gamehub.tournaments.pairing import NoLegalPairing, pair_swiss

NICENESS = 5
"""Behind the hub, and ahead of the bots: a whole tournament is waiting."""


def _give_up(*_: object) -> None:
    print("out of CPU time", flush=True)
    os._exit(1)


def main() -> None:
    # Gacrux keeps a dict for every two players, which the collector would scan again and again.
    gc.disable()
    question = msgspec.json.decode(listen().get(), type=Question)
    os.nice(NICENESS)
    signal.signal(signal.SIGPROF, _give_up)
    signal.setitimer(signal.ITIMER_PROF, question.cpu_seconds)
    try:
        reply(Answer(pair_swiss(question.table, question.byes, question.rules)))
    except NoLegalPairing:
        reply(Answer(None))
    # A normal exit would abort on the standard input, which the listening thread has locked.
    os._exit(0)


if __name__ == "__main__":
    main()
