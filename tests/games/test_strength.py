"""The benchmark's side of the protocol for outside engines."""

import shlex
import sys

import pytest

from benchmarks import outside_engine, strength
from gamehub.games.martian import MartianChess
from gamehub.lobby.play.state import GameState

FIRST_LEGAL = """
import sys
for line in sys.stdin:
    print(line, end="", file=sys.stderr)
    print(line.split(";")[2].split()[0], flush=True)
"""


def python(program):
    return shlex.join([sys.executable, "-c", program])


def test_an_engine_is_told_its_time_the_moves_and_its_choices(capfd):
    view = GameState(MartianChess(), 2, {}, ["d3d5", "a6a5"]).truth
    legal = view.position.legal_moves()
    with outside_engine.running(python(FIRST_LEGAL)) as engine:
        assert engine.choose(view, 0.25) == legal[0]
    assert capfd.readouterr().err == f"0.25; d3d5 a6a5; {' '.join(legal)}\n"


def test_a_weak_engine_is_beaten():
    assert strength.main(["martian-medium", "--games=2", "--engine", python(FIRST_LEGAL)]) == 0


@pytest.mark.parametrize(
    ("match", "command"),
    [
        ("martian-medium", python("input(); print('a1a1')")),
        ("martian-medium", python("pass")),
        ("martian-medium", "/no/such/engine"),
        ("martian-medium", "'unclosed"),
        ("hearts-medium", python(FIRST_LEGAL)),
        ("martian-deadlocks", python(FIRST_LEGAL)),
    ],
    ids=["illegal move", "exits", "missing", "bad quoting", "four seats", "no match"],
)
def test_an_engine_that_cannot_play_is_an_error_and_not_a_win(match, command):
    with pytest.raises(SystemExit) as stopped:
        strength.main([match, "--games=2", "--engine", command])
    assert stopped.value.code == 2


@pytest.mark.parametrize(("share", "interval"), [(0.5, (0.404, 0.596)), (1, (0.963, 1))])
def test_the_interval_of_a_share(share, interval):
    assert strength.wilson_interval(share, 100) == pytest.approx(interval, abs=0.001)
