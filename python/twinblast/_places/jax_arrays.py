"""JAX's arrays. They are immutable, so only a new one is written, before anyone else has seen it."""

from typing import Any

import jax
import jax.numpy as jnp

from twinblast._places.base import Place, Shape, cuda_stream_of


def _device_of(array: Any, name: str) -> Any:
    if isinstance(array, jax.core.Tracer):
        raise TypeError(f"{name} is being traced; twinblast cannot be called under jit, grad or vmap")
    if array.is_deleted() or len(array.devices()) != 1:
        raise ValueError(f"{name} must lie on one device, and is deleted or sharded")
    return next(iter(array.devices()))


class ArrayPlace(Place):
    library = "JAX"
    array_type = jax.Array
    waits = True

    def locate(self, first: Any, stream: object) -> None:
        self._device = _device_of(first, self.leader)
        if self._device.platform != "cpu":
            self.device = self._device.local_hardware_id
            self.stream = 0 if stream is None else cuda_stream_of(stream)

    def export(self, array: Any, name: str) -> object:
        _device_of(array, name)
        try:
            return array.block_until_ready().__dlpack__()
        except (BufferError, RuntimeError) as error:
            raise TypeError(f"{name} cannot be shared: {error}") from None

    def claim(self, array: Any, name: str) -> None:
        raise ValueError(f"{name} is an array of JAX, which is immutable; use the result instead")

    def new(self, shape: Shape, dtype: str, zeroed: bool) -> Any:
        zeros = jnp.zeros(shape, jax.dtypes.canonicalize_dtype(dtype), device=self._device)
        # JAX may share the memory of a scalar constant.
        return zeros if shape else zeros.copy()

    def copy(self, array: Any, shape: Shape) -> Any:
        return jnp.broadcast_to(array, shape).copy()
