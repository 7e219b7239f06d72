"""Times one token through quantised weights, beside our Gemv on the same weights in float.

PYOPENCL_CTX names the device.
"""

import time
from collections.abc import Callable
from functools import partial

import numpy as np
import pyopencl
import pyopencl.array

import twinblast
from twinblast._core import FORMATS

N, K = 16384, 4096
ROUNDS = 100


def main() -> None:
    context = pyopencl.create_some_context(interactive=False)
    queue = pyopencl.CommandQueue(context)
    put = partial(pyopencl.array.to_device, queue)
    random = np.random.default_rng(0)
    x, y = put(np.ones(K, np.float32)), put(np.zeros(N, np.float32))
    calls: dict[str, Callable[[], object]] = {
        "float": partial(twinblast.blas.gemv, put(np.ones((N, K), np.float32)), x, out=y)
    }
    for name, (_, weights, size) in FORMATS.items():
        # As scales, these bytes are ordinary numbers.
        blocks = put(random.integers(48, 64, N * K // weights * size, np.uint8))
        calls[name] = partial(twinblast.matmul, x, twinblast.Quantized(blocks, name, (N, K)).T, out=y)

    # They take turns, so none finds its weights in the cache.
    best = dict.fromkeys(calls, float("inf"))
    for _ in range(ROUNDS):
        for name, call in calls.items():
            start = time.perf_counter()
            call()
            queue.finish()
            best[name] = min(best[name], time.perf_counter() - start)
    print(queue.device.name)
    for name, seconds in best.items():
        print(f"| {name} | {seconds * 1e6:.0f} | {best['float'] / seconds:.1f} |")


if __name__ == "__main__":
    main()
