"""Runs cuBLAS programs alone and under `clblast run`, checks that their results agree, and prints each one's gain."""

import argparse
import json
import subprocess
import sys
from pathlib import Path

import numpy as np
from workload import Report

PROGRAMS = ["transformers_gpt2.py", "cupy_solvers.py", "torch_float8.py"]


def run(command: list[str]) -> dict[str, Report]:
    lines = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout.splitlines()
    return {report.name: report for report in (Report(*json.loads(line)) for line in lines)}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", nargs="*", default=PROGRAMS, help="of this folder")
    parser.add_argument("--clblast", default="clblast", help="the command")
    parser.add_argument("--rounds", type=int, default=2, help="how often the two take turns")
    options = parser.parse_args()

    all_agree = True
    print("| Program | Alone, ms | Gain | Difference |\n|---|--:|--:|--:|")
    for program in options.programs:
        command = [sys.executable, str(Path(__file__).parent / program)]
        rounds = [(run(command), run([options.clblast, "run", "--", *command])) for _ in range(options.rounds)]
        for name, theirs in rounds[0][0].items():
            alone, preloaded = (min(pair[side][name].seconds for pair in rounds) for side in (0, 1))
            difference = np.linalg.norm(np.subtract(rounds[0][1][name].sample, theirs.sample)) / np.linalg.norm(
                theirs.sample
            )
            agrees = bool(difference <= theirs.tolerance)
            all_agree &= agrees
            verdict = "" if agrees else " WRONG"
            print(f"| {name} | {alone * 1e3:.3g} | {alone / preloaded:.2f} | {difference:.0e}{verdict} |")
    return 0 if all_agree else 1


if __name__ == "__main__":
    sys.exit(main())
