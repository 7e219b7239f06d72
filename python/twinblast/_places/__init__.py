"""What differs between the array libraries. None is imported unless the program has done so."""

import importlib
import sys

from twinblast._places.base import Place, describe_type

# The module and the name of each library's array type, and its file here.
_LIBRARIES = (
    ("numpy", "ndarray", "numpy_arrays"),
    ("torch", "Tensor", "torch_tensors"),
    ("cupy", "ndarray", "cupy_arrays"),
    ("jax", "Array", "jax_arrays"),
    ("pyopencl.array", "Array", "pyopencl_arrays"),
)

_known: dict[type, type[Place]] = {}


def kind_of(array: object, name: str) -> type[Place]:
    """The kind of place for the argument `name`. Raises TypeError if it is no array."""
    if kind := _known.get(type(array)):
        return kind
    for module, type_name, file in _LIBRARIES:
        if isinstance(array, getattr(sys.modules.get(module), type_name, ())):
            _known[type(array)] = importlib.import_module(f"{__name__}.{file}").ArrayPlace
            return _known[type(array)]
    raise TypeError(f"{name} is {describe_type(array)}; it must be an array of NumPy, PyTorch, CuPy, JAX or PyOpenCL")


def place_of(array: object, name: str, stream: object) -> Place:
    """Where a call runs whose first array is the argument `name`."""
    return kind_of(array, name)(array, name, stream)
