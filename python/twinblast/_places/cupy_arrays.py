"""CuPy's arrays."""

import contextlib
from collections.abc import Iterator
from typing import Any

import cupy

from twinblast._places.base import Layout, Place, Shape, cuda_stream_of
from twinblast._places.numpy_arrays import numpy_dtype


class ArrayPlace(Place):
    library = "CuPy"
    array_type = cupy.ndarray

    def locate(self, first: Any, stream: object) -> None:
        self.device = first.device.id
        current = cupy.cuda.get_current_stream(self.device)
        self.stream = current.ptr if stream is None else cuda_stream_of(stream)
        self.scope = first.device if self.stream == current.ptr else self._on_side_stream(first.device, current, stream)

    @contextlib.contextmanager
    def _on_side_stream(self, device: Any, current: Any, stream: Any) -> Iterator[None]:
        side = stream if isinstance(stream, cupy.cuda.Stream) else cupy.cuda.ExternalStream(self.stream, self.device)
        with device, side:
            side.wait_event(current.record())
            yield

    def export(self, array: Any, name: str) -> Layout:
        is_aligned = array.data.ptr % array.itemsize == 0
        return Layout(array.dtype.name, array.data.ptr, 0, array.shape, array.strides, array.device.id, is_aligned)

    def claim(self, array: Any, name: str) -> None:
        pass

    def new(self, shape: Shape, dtype: str, zeroed: bool) -> Any:
        return (cupy.zeros if zeroed else cupy.empty)(shape, numpy_dtype(dtype))

    def copy(self, array: Any, shape: Shape) -> Any:
        return cupy.broadcast_to(array, shape).copy(order="C")
