"""What a program tells compare.py about each of its parts."""

import json
import statistics
import time
from collections.abc import Callable
from typing import Any, NamedTuple


class Report(NamedTuple):
    name: str
    seconds: float
    # Some elements of the result, and how far two right ones may differ, relative to their norm.
    sample: list[float]
    tolerance: float


def report(name: str, work: Callable[[], Any], finish: Callable[[], object], tolerance: float) -> None:
    """Prints the median time of `work` once it is warm. `finish` waits for the device."""
    work()
    times: list[float] = []
    while len(times) < 3 or sum(times) < 0.3:
        finish()
        start = time.perf_counter()
        result = work()
        finish()
        times.append(time.perf_counter() - start)
    flat = result.reshape(-1)
    print(json.dumps(Report(name, statistics.median(times), flat[:: len(flat) // 1000 + 1].tolist(), tolerance)))
