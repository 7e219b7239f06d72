"""What a program tells compare.py about each of its parts."""

import json
import statistics
import sys
import time
from collections.abc import Callable
from typing import Any, NamedTuple

AGAIN = "again\n"
BURST_SECONDS = 0.05


class Report(NamedTuple):
    name: str
    seconds: float
    # Some elements of the result, and how far two right ones may differ, relative to their norm.
    sample: list[float]
    tolerance: float


def report(name: str, work: Callable[[], Any], finish: Callable[[], object], tolerance: float) -> None:
    """Prints the median time of `work` in a burst, and waits for a line: AGAIN asks for another burst.

    `finish` waits for the device.
    """
    while True:
        times: list[float] = []
        while sum(times) < BURST_SECONDS:
            finish()
            start = time.perf_counter()
            result = work()
            finish()
            times.append(time.perf_counter() - start)
        flat = result.reshape(-1)
        sample = flat[:: len(flat) // 1000 + 1].tolist()
        print(json.dumps(Report(name, statistics.median(times), sample, tolerance)), flush=True)
        if sys.stdin.readline() != AGAIN:
            return
