"""Multiplies in a process and in its forked workers, and times an eigenproblem, which is many small calls."""

import multiprocessing
import time

import numpy


def corner(side: int) -> float:
    ones = numpy.ones((side, side))
    return float((ones @ (ones + 1))[-1, -1])


assert corner(300) == 600
with multiprocessing.get_context("fork").Pool(2) as pool:
    assert pool.map(corner, [300, 400, 500]) == [600, 800, 1000]

a = numpy.random.default_rng(1).standard_normal((200, 200))
start = time.perf_counter()
values, vectors = numpy.linalg.eig(a)
print(f"eig of 200 x 200 took {time.perf_counter() - start:.3f} s")
numpy.testing.assert_allclose(a @ vectors, vectors * values, rtol=0, atol=1e-10)
