"""Times quantised, FP8 and grouped products beside PyTorch's, with cold weights and from CUDA graphs.

Few tokens come first and each part starts rested: large products leave the card at a lower clock for a while.
"""

import argparse
import statistics
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import product
from typing import NamedTuple

import torch

import twinblast
from twinblast._core import FORMATS

# As in the benchmark: see docs/benchmark.md.
COLD_BYTES = 1200 << 20
# With more, memory is not the bound, and a round of so many copies would be no burst. An eighth still passes the cache.
MOST_COLD_TOKENS = 256
BURST_SECONDS = 0.002
# Outputs x inputs, as in the suite `models`.
LAYERS = [(8192, 3584), (3584, 4096), (28672, 3584), (3584, 14336), (9216, 3072), (16384, 3072), (3072, 8192)]
LAYERS += [(2560, 2048), (11264, 2048), (2048, 5632), (3072, 1024), (1024, 4096)]

Call = Callable[[], object]


class Race(NamedTuple):
    """Each side has a call for each copy of its weights."""

    group: str
    name: str
    peer: Sequence[Call]
    ours: Sequence[Call]


def copies(weights: torch.Tensor, tokens: int) -> list[torch.Tensor]:
    cold_bytes = COLD_BYTES if tokens <= MOST_COLD_TOKENS else COLD_BYTES // 8
    return [weights.clone() for _ in range(-(-cold_bytes // weights.nbytes))]


def seconds(call: Call) -> float:
    start, end = (torch.Event("cuda", enable_timing=True) for _ in range(2))
    start.record()
    call()
    end.record()
    end.synchronize()
    return float(start.elapsed_time(end)) / 1000


def burst(calls: Sequence[Call], estimate: float) -> Callable[[], float]:
    """A function that returns the time of one call."""
    count = -(-max(int(BURST_SECONDS / estimate), 1) // len(calls)) * len(calls)
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.stream(torch.cuda.Stream()):  # type: ignore[no-untyped-call, unused-ignore]
        graph.capture_begin()
        for i in range(count):
            calls[i % len(calls)]()
        graph.capture_end()
    graph.replay()
    return lambda: seconds(graph.replay) / count


def times(race: Race) -> tuple[float, float]:
    for side in (race.peer, race.ours):
        side[0]()
    estimate = seconds(race.peer[0])
    bursts = [burst(side, estimate) for side in (race.peer, race.ours)]
    peer, ours = zip(*([timed() for timed in bursts] for _ in range(3)), strict=True)
    return statistics.median(peer), statistics.median(ours)


def normal(*shape: int, dtype: torch.dtype = torch.bfloat16) -> torch.Tensor:
    return torch.randn(shape, device="cuda", dtype=torch.bfloat16).to(dtype)


def blocks(name: str, n: int, k: int) -> torch.Tensor:
    """Random codes, with scales of ordinary size."""
    _, weights, size = FORMATS[name]
    data = torch.randint(256, (n * k // weights, size), device="cuda", dtype=torch.uint8)
    for at in {"q4_k": [1, 3], "q6_k": [209], "mxfp4": [0]}.get(name, [1]):
        data[:, at] = 120 if name == "mxfp4" else 20
    return data


def quantized(shapes: Sequence[tuple[int, int]], counts: Sequence[int]) -> Iterator[Race]:
    for count, (n, k), name in product(counts, shapes, FORMATS):
        x, y = normal(count, k), normal(count, n)
        packed = [twinblast.Quantized(each, name, (n, k)).T for each in copies(blocks(name, n, k), count)]
        peer = [partial(torch.matmul, x, w.T, out=y) for w in copies(normal(n, k), count)]
        yield Race(name, f"{n}x{count}x{k}", peer, [partial(twinblast.matmul, x, w, out=y) for w in packed])


def float8(group: str, n: int, count: int, k: int, scaling: str) -> Race:
    x, y = normal(count, k, dtype=torch.float8_e4m3fn), normal(count, n)
    weights = copies(normal(n, k, dtype=torch.float8_e4m3fn), count)
    shapes = {
        "tensor": [(1, 1), (1, 1)],
        "rows": [(1, count), (n, 1)],
        "blocks": [(k // 128, count), (n // 128, k // 128)],
    }
    a, b = (torch.rand(shape, device="cuda").T for shape in shapes[scaling])
    if scaling == "rows":
        a, b = a.reshape(count, 1), b.reshape(1, n)
    peer = [partial(torch._scaled_mm, x, w.T, a, b, out_dtype=y.dtype) for w in weights]
    ours = [partial(twinblast.matmul, x, w.T, scale_a=a, scale_b=b, out=y) for w in weights]
    return Race(group, f"{n}x{count}x{k} by {scaling}", peer, ours)


def float8s() -> Iterator[Race]:
    for count, (n, k) in product((1, 4, 16, 64, 128, 384, 777, 2048, 8192), LAYERS):
        yield float8("FP8 models", n, count, k, "tensor")
    for side, scaling in product((4096, 8192), ("tensor", "rows", "blocks")):
        yield float8("FP8", side, side, side, scaling)


def grouped() -> Iterator[Race]:
    rows = 8192
    for experts, n, k in [(8, 14336, 4096), (64, 1408, 2048)]:
        x, weights, y = normal(rows, k), normal(experts, n, k), normal(rows, n)
        ranks = torch.randperm(experts) + 1.0
        for routing, odds in [("even", ranks**0), ("skewed", 1 / ranks)]:
            ends = ((odds / odds.sum()).cumsum(0) * rows).round().int().cuda()
            peer = partial(torch._grouped_mm, x, weights.mT, ends)
            ours = partial(twinblast.grouped_matmul, x, weights.mT, ends, out=y)
            yield Race("groups", f"{experts} of {n}x{k}, {routing}", [peer], [ours])


PARTS: dict[str, Callable[[], Iterator[Race]]] = {
    "quantized": lambda: quantized([(16384, 4096), (28672, 4096)], [1, 16, 64, 256, 777, 2048, 8192]),
    "fp8": float8s,
    "groups": grouped,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(PARTS), help=", ".join(PARTS))
    torch.manual_seed(0)
    print("group,case,peer microseconds,our microseconds")
    for part in parser.parse_args().parts:
        time.sleep(1)
        for race in PARTS[part]():
            print(
                race.group,
                race.name.replace(",", ""),
                *(f"{each * 1e6:.2f}" for each in times(race)),
                sep=",",
                flush=True,
            )
