"""NumPy's arrays, which are copied to the default device and back."""

from typing import Any

import numpy

from twinblast._places.base import HOST, Layout, Place, Shape


def numpy_dtype(name: str) -> Any:
    """NumPy knows bfloat16 only once ml_dtypes has been imported."""
    try:
        return numpy.dtype(name)
    except TypeError:
        raise TypeError(f"out_dtype is {name}, which needs the package ml_dtypes to be imported") from None


class ArrayPlace(Place):
    library = "NumPy"
    array_type = numpy.ndarray

    def locate(self, first: Any, stream: object) -> None:
        pass

    def export(self, array: Any, name: str) -> Layout:
        if isinstance(array, numpy.ma.MaskedArray):
            raise TypeError(f"{name} is a masked array, whose mask would be ignored")
        return Layout(array.dtype.name, array.ctypes.data, 0, array.shape, array.strides, HOST, array.dtype.isnative)

    def claim(self, array: Any, name: str) -> None:
        if not array.flags.writeable:
            raise ValueError(f"{name} is read-only")

    def new(self, shape: Shape, dtype: str, zeroed: bool) -> Any:
        return (numpy.zeros if zeroed else numpy.empty)(shape, numpy_dtype(dtype))

    def copy(self, array: Any, shape: Shape) -> Any:
        return numpy.broadcast_to(array, shape).astype(array.dtype.name, order="C")

    def deliver(self, array: Any) -> Any:
        return array[()] if array.ndim == 0 else array
