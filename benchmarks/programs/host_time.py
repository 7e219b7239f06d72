"""Prints what a warm matmul(a, b, out=c) on PyTorch's tensors costs the host, beside torch.matmul."""

import time
from collections.abc import Callable

import torch

import twinblast

# Few enough that the device's queue does not fill.
CALLS = 200


def microseconds(matmul: Callable[..., object]) -> float:
    a, b, c = torch.randn(3, 128, 128, device="cuda", dtype=torch.bfloat16)
    times = []
    for _ in range(50):
        torch.cuda.synchronize()
        start = time.perf_counter()
        for _ in range(CALLS):
            matmul(a, b, out=c)
        times.append(time.perf_counter() - start)
    return min(times) / CALLS * 1e6


if __name__ == "__main__":
    ours, theirs = microseconds(twinblast.matmul), microseconds(torch.matmul)
    print(f"twinblast.matmul: {ours:.1f} us; torch.matmul: {theirs:.1f} us; {ours / theirs:.2f} times as long")
