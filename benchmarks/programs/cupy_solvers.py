"""CuPy's products and solvers."""

import cupy
from cupyx.scipy.linalg import solve_triangular
from workload import report

SIDE = 4096


def measure(dtype: str, tolerance: float) -> None:
    random = cupy.random.default_rng(0)
    a, b = random.standard_normal((2, SIDE, SIDE), dtype=dtype)
    small = random.standard_normal((20000, 12, 12), dtype=dtype)
    # Positive definite, and well conditioned.
    definite = (a + a.T) / 8 + SIDE**0.5 * cupy.eye(SIDE, dtype=dtype)
    parts = {
        "matmul": lambda: a @ b,
        "batched matmul": lambda: small @ small,
        "solve": lambda: cupy.linalg.solve(definite, b),
        "cholesky": lambda: cupy.linalg.cholesky(definite),
        "solve_triangular": lambda: solve_triangular(definite, b),
    }
    for name, work in parts.items():
        report(f"CuPy's {name} in {dtype}", work, cupy.cuda.Device().synchronize, tolerance)


if __name__ == "__main__":
    measure("float32", 1e-4)
    measure("float64", 1e-12)
