"""PyOpenCL's arrays. A call waits for their events, and adds one of its own."""

import contextlib
import math
from collections.abc import Iterator
from typing import Any

import numpy
import pyopencl
import pyopencl.array
import pyopencl.tools

from twinblast._places.base import Layout, Place, Shape, describe_type
from twinblast._places.numpy_arrays import numpy_dtype

# PyOpenCL itself copies only contiguous arrays. `axes` has a size and two strides for each axis, from the last.
_COPY = """
kernel void Copy(global char* to, long to_offset, global const char* from, long from_offset,
                 global const long* axes, int count) {
  long rest = get_global_id(0);
  for (int axis = 0; axis < count; ++axis, axes += 3) {
    to_offset += rest % axes[0] * axes[1];
    from_offset += rest % axes[0] * axes[2];
    rest /= axes[0];
  }
  *(global UNIT*)(to + to_offset) = *(global const UNIT*)(from + from_offset);
}
"""
_UNITS = {1: "uchar", 2: "ushort", 4: "uint", 8: "uint2", 16: "uint4"}


def _build_copy(context: Any, unit: int) -> Any:
    return pyopencl.Program(context, _COPY).build([f"-DUNIT={_UNITS[unit]}"])


_copy_program = pyopencl.tools.first_arg_dependent_memoize(_build_copy)


class ArrayPlace(Place):
    library = "PyOpenCL"
    array_type = pyopencl.array.Array
    is_opencl = True

    def locate(self, first: Any, stream: object) -> None:
        queue = first.queue if stream is None else stream
        if queue is None:
            raise ValueError(f"{self.leader} has no queue; give one as stream")
        if not isinstance(queue, pyopencl.CommandQueue):
            raise TypeError(f"stream is {describe_type(stream)}; it must be a pyopencl.CommandQueue")
        if queue.context != first.context:
            raise ValueError(f"stream is not of the context of {self.leader}")
        self._queue: Any = queue
        self._allocator = first.allocator
        self._touched: list[Any] = []
        self.device = queue.context.int_ptr
        self.stream = queue.int_ptr
        self.scope = self._recording()

    @contextlib.contextmanager
    def _recording(self) -> Iterator[None]:
        yield
        done = pyopencl.enqueue_barrier(self._queue)
        self._queue.flush()
        for array in self._touched:
            array.add_event(done)

    def export(self, array: Any, name: str) -> Layout:
        memory = array.base_data
        if memory is not None and not isinstance(memory, pyopencl.MemoryObjectHolder):
            raise TypeError(f"{name} lies in shared virtual memory; it must lie in a buffer")
        if array.context == self._queue.context:
            events = list(array.events)
            if array.queue is not None and array.queue != self._queue:
                events.append(pyopencl.enqueue_marker(array.queue))
                array.queue.flush()
                self._touched.append(array)
            pyopencl.enqueue_barrier(self._queue, wait_for=events)
        address = 0 if memory is None else memory.int_ptr
        context = array.context.int_ptr
        return Layout(array.dtype.name, address, array.offset, array.shape, array.strides, context)

    def claim(self, array: Any, name: str) -> None:
        if array.size and array.base_data.flags & pyopencl.mem_flags.READ_ONLY:
            raise ValueError(f"{name} is read-only")
        self._touched.append(array)

    def new(self, shape: Shape, dtype: str, zeroed: bool) -> Any:
        array: Any = pyopencl.array.Array(self._queue, shape, numpy_dtype(dtype), allocator=self._allocator)
        if zeroed and array.size:
            pyopencl.enqueue_fill_buffer(self._queue, array.base_data, bytes(1), 0, array.nbytes)
        self._touched.append(array)
        return array

    def copy(self, array: Any, shape: Shape) -> Any:
        copy = self.new(shape, array.dtype.name, zeroed=False)
        self.assign(copy, array)
        return copy

    def assign(self, target: Any, source: Any) -> None:
        if not target.size:
            return
        missing = (0,) * (target.ndim - source.ndim)
        steps = missing + tuple(
            0 if size == 1 else step for size, step in zip(source.shape, source.strides, strict=True)
        )
        item = target.dtype.itemsize
        unit = math.gcd(item, target.offset, source.offset, *target.strides, *steps)
        axes = [*zip(target.shape, target.strides, steps, strict=True), (item // unit, unit, unit)]
        flags = pyopencl.mem_flags.READ_ONLY | pyopencl.mem_flags.COPY_HOST_PTR
        table = pyopencl.Buffer(self._queue.context, flags, hostbuf=numpy.array(axes[::-1], numpy.int64))
        kernel = pyopencl.Kernel(_copy_program(self._queue.context, unit), "Copy")
        offsets = numpy.int64(target.offset), numpy.int64(source.offset)
        kernel.set_args(target.base_data, offsets[0], source.base_data, offsets[1], table, numpy.int32(len(axes)))
        pyopencl.enqueue_barrier(self._queue)
        pyopencl.enqueue_nd_range_kernel(self._queue, kernel, (target.size * item // unit,), None)
