"""Moves NumPy's arrays into each library and back, with their strides where the library has strides."""

import functools

import ml_dtypes
import numpy as np
import pytest
from numpy.lib.array_utils import byte_bounds


def spanned(array):
    """The bytes that an array spans, and the offset of its first element in them."""
    root = array
    while isinstance(root.base, np.ndarray):
        root = root.base
    return root.ravel(order="K").view(np.uint8), array.ctypes.data - byte_bounds(root)[0]


class NumPy:
    is_mutable = True

    def put(self, array):
        memory, offset = spanned(array)
        return (
            np.ndarray(array.shape, array.dtype, memory.copy(), offset, array.strides) if array.size else array.copy()
        )

    def get(self, array):
        assert isinstance(array, np.ndarray | np.generic)
        return np.asarray(array)


class PyOpenCL:
    is_mutable = True

    def __init__(self):
        self.cl = pytest.importorskip("pyopencl")
        self.arrays = pytest.importorskip("pyopencl.array")
        devices = [device for platform in self.cl.get_platforms() for device in platform.get_devices()]
        self.device = max(devices, key=lambda device: bool(device.type & self.cl.device_type.GPU))
        # On Intel's runtime a queue does not keep its context valid.
        self.context = self.cl.Context([self.device])
        self.queue = self.cl.CommandQueue(self.context)

    def put(self, array):
        if not array.size:
            return self.arrays.empty(self.queue, array.shape, array.dtype)
        memory, offset = spanned(array)
        data = self.arrays.to_device(self.queue, memory).base_data
        return self.arrays.Array(self.queue, array.shape, array.dtype, data=data, offset=offset, strides=array.strides)

    def get(self, array):
        if not array.size:
            return np.empty(array.shape, array.dtype)
        memory = np.empty(array.base_data.size, np.uint8)
        self.cl.enqueue_copy(self.queue, memory, array.base_data, wait_for=array.events)
        return np.ndarray(array.shape, array.dtype, memory, array.offset, array.strides)


class PyTorch:
    is_mutable = True

    def __init__(self, device):
        self.torch = pytest.importorskip("torch")
        self.device = device
        if device == "cuda" and not self.torch.cuda.is_available():
            pytest.skip("PyTorch has no CUDA device")

    def put(self, array):
        dtype = getattr(self.torch, array.dtype.name)
        if not array.size:
            return self.torch.empty(array.shape, dtype=dtype, device=self.device)
        memory, offset = spanned(array := array.copy() if min(array.strides, default=0) < 0 else array)
        flat = self.torch.tensor(memory, device=self.device).view(dtype)
        return flat.as_strided(
            array.shape, [step // array.itemsize for step in array.strides], offset // array.itemsize
        )

    def get(self, array):
        assert array.device.type == self.device
        if array.dtype == self.torch.bfloat16:
            return array.float().cpu().numpy().astype(ml_dtypes.bfloat16)
        return array.cpu().numpy()


class CuPy:
    is_mutable = True

    def __init__(self):
        self.cupy = pytest.importorskip("cupy")

    def put(self, array):
        if not array.size:
            return self.cupy.empty(array.shape, array.dtype)
        memory, offset = spanned(array)
        return self.cupy.ndarray(array.shape, array.dtype, self.cupy.asarray(memory).data + offset, array.strides)

    def get(self, array):
        return array.get()


class Jax:
    is_mutable = False

    def __init__(self):
        self.jax = pytest.importorskip("jax")
        self.jax.config.update("jax_enable_x64", True)

    def put(self, array):
        return self.jax.numpy.array(array)

    def get(self, array):
        assert isinstance(array, self.jax.Array)
        return np.asarray(array)


MAKERS = {
    "numpy": NumPy,
    "pyopencl": PyOpenCL,
    "jax": Jax,
    "torch-cpu": lambda: PyTorch("cpu"),
    "torch-cuda": lambda: PyTorch("cuda"),
    "cupy": CuPy,
}


@functools.cache
def named(name):
    return MAKERS[name]()


def whole_numbers(random, shape, dtype):
    """Small ones, whose products and sums are exact."""
    values = random.integers(-3, 4, shape)
    return np.array(values + 1j * random.integers(-3, 4, shape) if np.dtype(dtype).kind == "c" else values).astype(
        dtype
    )


def scrambled(random, shape, dtype, may_repeat=True):
    """An array of whole numbers whose axes are permuted, reversed, spread out or repeated."""
    steps = random.choice([1, 1, 1, 1, 1, -1, 2, 0 if may_repeat else 1], len(shape))
    order = random.permutation(len(shape)) if random.random() < 0.5 else np.arange(len(shape))
    room = [
        size * abs(step) + random.integers(1, 3) // (1 + bool(step)) for size, step in zip(shape, steps, strict=True)
    ]
    array = whole_numbers(random, [room[axis] for axis in order], dtype).transpose(np.argsort(order))
    array = array[(*(slice(None, None, step or 1) for step in steps), ...)]
    array = array[(*(slice(size if step else 1) for size, step in zip(shape, steps, strict=True)), ...)]
    return array if array.shape == tuple(shape) else np.broadcast_to(array, shape)
