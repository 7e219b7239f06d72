"""A GPU BLAS for CUDA and OpenCL, on PyTorch, CuPy, JAX, PyOpenCL and NumPy arrays.

`matmul` is the fused product, and `blas` has the other routines.
"""

from typing import NamedTuple

from twinblast import _core, blas
from twinblast._matmul import grouped_matmul, matmul
from twinblast._quantized import Quantized

__all__ = ["Device", "Quantized", "__version__", "blas", "devices", "grouped_matmul", "matmul"]
__version__: str = _core.__version__


class Device(NamedTuple):
    """A device as one back end, "opencl" or "cuda", sees it."""

    backend: str
    name: str
    memory_bytes: int


def devices() -> list[Device]:
    """Lists the devices in the order of `clblast devices`: OpenCL's, then CUDA's."""
    return [Device(*facts) for facts in _core.devices()]
