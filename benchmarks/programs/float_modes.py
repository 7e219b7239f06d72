"""Prints the error of float products in each math mode, and cuBLAS's through PyTorch."""

from collections.abc import Callable
from functools import partial

import torch

import twinblast

SIDE = 8192
Product = Callable[[torch.Tensor, torch.Tensor], torch.Tensor]


def cublas(a: torch.Tensor, b: torch.Tensor, tf32: bool) -> torch.Tensor:
    torch.backends.cuda.matmul.allow_tf32 = tf32
    return a @ b


def error(product: Product, a: torch.Tensor, b: torch.Tensor) -> float:
    """The greatest, relative to |A||B|."""
    x, y = a.double(), b.double()
    return float(((product(a, b) - x @ y).abs() / (x.abs() @ y.abs())).max())


PRODUCTS: dict[str, Product] = {
    "cuBLAS float": partial(cublas, tf32=False),
    "cuBLAS TF32": partial(cublas, tf32=True),
    "Twinblast": twinblast.matmul,
    "Twinblast fast": partial(twinblast.matmul, math="fast"),
    "Twinblast TF32": partial(twinblast.matmul, math="tf32"),
}

if __name__ == "__main__":
    torch.manual_seed(0)
    normal, positive = (draw(2, SIDE, SIDE, device="cuda") for draw in (torch.randn, torch.rand))
    print("product,normal,positive")
    for name, product in PRODUCTS.items():
        errors = [f"{error(product, data[0], data[1]):.2e}" for data in (normal, positive)]
        print(name, *errors, sep=",")
