"""Fuzz one parser. A finding is printed and saved, and the run goes on to look for others.

The last line is a row of a table: the name, the CPU seconds, the inputs and the findings.
"""

import argparse
import os
import sys
import time
import traceback
from pathlib import Path

import atheris
from twisted.plugin import getPlugins

with atheris.instrument_imports(include=["gamehub"]):
    from benchmarks.fuzz.catalogue import PARSERS
    from benchmarks.fuzz.script import Harness
    from gamehub.doors.interface import IDoor
    from gamehub.games.interface import IGame
    from gamehub.streams.interface import IStreamType

    # The parsers are in plugins, which would otherwise be imported too late to be instrumented.
    for seam in (IDoor, IGame, IStreamType):
        list(getPlugins(seam))


class Campaign:
    def __init__(self, harnesses: list[Harness], folder: Path, seconds: float) -> None:
        self._harnesses = harnesses
        self._folder = folder
        self._seconds = seconds
        self._started = time.monotonic()
        self._runs = 0
        self._findings: set[str] = set()

    def attempt(self, data: bytes) -> None:
        self._runs += 1
        try:
            self._harnesses[sum(data[:1]) % len(self._harnesses)].play(data[1:])
        except Exception as error:
            self._record(error, data)
        if time.monotonic() - self._started > self._seconds:
            for harness in self._harnesses:
                harness.close()
            print(
                f"| `{self._folder.name}` | {time.process_time():.0f} "
                f"| {self._runs:,} | {len(self._findings)} |",
                flush=True,
            )
            os._exit(bool(self._findings))  # libFuzzer never returns, and would exit with 0.

    def _record(self, error: Exception, data: bytes) -> None:
        where = traceback.extract_tb(error.__traceback__)[-1]
        name = f"finding-{type(error).__name__}-{Path(where.filename).stem}-{where.lineno}"
        if name not in self._findings:
            self._findings.add(name)
            (self._folder / name).write_bytes(data)
            print(name, *traceback.format_exception(error), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.fuzz", description=__doc__)
    parser.add_argument("name", choices=PARSERS)
    parser.add_argument("folder", type=Path, help="for the corpus and the findings")
    parser.add_argument("--seconds", type=float, default=600)
    arguments = parser.parse_args()
    targets, folder = PARSERS[arguments.name], arguments.folder / arguments.name

    corpus, words = folder / "corpus", folder / "words"
    corpus.mkdir(parents=True, exist_ok=True)
    for index, target in enumerate(targets):
        for number, seed in enumerate(target.seeds):
            (corpus / f"seed-{index}-{number}").write_bytes(bytes([index]) + seed)
    vocabulary = {word for target in targets for word in target.words}
    escaped = ("".join(f"\\x{byte:02x}" for byte in word) for word in sorted(vocabulary))
    words.write_text("".join(f'"{word}"\n' for word in escaped))

    options = [f"-dict={words}", f"-artifact_prefix={folder}/", "-timeout=60"]
    options += ["-max_len=4096", "-len_control=10"]
    campaign = Campaign([*map(Harness, targets)], folder, arguments.seconds)
    atheris.Setup([sys.argv[0], *options, str(corpus)], campaign.attempt)
    atheris.Fuzz()


main()
