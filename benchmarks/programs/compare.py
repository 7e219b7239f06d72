"""Runs cuBLAS programs alone and under `clblast run`, checks that their results agree, and prints each one's gain.

The two run at once and take turns, since both the host and the card change their speed within seconds.
"""

import argparse
import json
import statistics
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

import numpy as np
from workload import AGAIN, Report

PROGRAMS = ["c_solvers", "transformers_gpt2.py", "cupy_solvers.py", "torch_float8.py"]
TURNS = 7


class Side:
    def __init__(self, command: list[str], stack: ExitStack) -> None:
        pipe = subprocess.PIPE
        self.process = stack.enter_context(subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True))

    def tell(self, line: str) -> None:
        print(line, end="", file=self.process.stdin, flush=True)

    def read(self) -> Report | None:
        """None once the program has ended."""
        assert self.process.stdout
        if line := self.process.stdout.readline():
            return Report(*json.loads(line))
        if self.process.wait():
            raise subprocess.CalledProcessError(self.process.returncode, self.process.args)
        return None

    def again(self) -> Report:
        self.tell(AGAIN)
        report = self.read()
        assert report
        return report


def turns(command: list[str], clblast: str) -> Iterator[tuple[Report, Report]]:
    with ExitStack() as stack:
        alone, preloaded = Side(command, stack), Side([clblast, "run", "--", *command], stack)
        # A part's first bursts may overlap, and only warm it.
        while any([alone.read(), preloaded.read()]):
            for _ in range(TURNS):
                yield alone.again(), preloaded.again()
            for side in (alone, preloaded):
                side.tell("\n")


def command_of(program: str, build: Path) -> list[str]:
    if program.endswith(".py"):
        return [sys.executable, str(Path(__file__).parent / program)]
    return [str(build / "benchmark" / program)]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", nargs="*", default=PROGRAMS, help="of this folder")
    parser.add_argument("--build", type=Path, default="build/release", help="has the command and the C programs")
    parser.add_argument("--rounds", type=int, default=3, help="how often the two are started")
    options = parser.parse_args()

    all_agree = True
    print("| Program | Alone, ms | Gain | Difference |\n|---|--:|--:|--:|")
    for program in options.programs:
        parts: dict[str, list[tuple[Report, Report]]] = defaultdict(list)
        for _ in range(options.rounds):
            for pair in turns(command_of(program, options.build), str(options.build / "tools/clblast")):
                parts[pair[0].name].append(pair)
        for name, pairs in parts.items():
            seconds = statistics.median(alone.seconds for alone, _ in pairs)
            gain = statistics.median(alone.seconds / preloaded.seconds for alone, preloaded in pairs)
            theirs, ours = pairs[0]
            difference = np.linalg.norm(np.subtract(ours.sample, theirs.sample)) / np.linalg.norm(theirs.sample)
            agrees = bool(difference <= theirs.tolerance)
            all_agree &= agrees
            verdict = "" if agrees else " WRONG"
            print(f"| {name} | {seconds * 1e3:.3g} | {gain:.2f} | {difference:.0e}{verdict} |", flush=True)
    return 0 if all_agree else 1


if __name__ == "__main__":
    sys.exit(main())
