"""PyTorch's tensors."""

from typing import Any

import torch
from torch.autograd.graph import increment_version
from torch.utils.dlpack import to_dlpack

from twinblast._places.base import HOST, Place, Shape, cuda_stream_of


class ArrayPlace(Place):
    library = "PyTorch"
    array_type = torch.Tensor

    # The caller's, where that is not the current one.
    _side_stream: Any = None

    def locate(self, first: Any, stream: object) -> None:
        if not first.is_cuda:
            return
        self.device = first.get_device()
        # torch.cuda.current_stream() takes longer than the launch of a kernel.
        self.stream = torch._C._cuda_getCurrentRawStream(self.device)
        if stream is not None and (address := cuda_stream_of(stream)) != self.stream:
            self.stream = address
            self._side_stream = (
                torch.cuda.ExternalStream(address, self.device) if address else torch.cuda.default_stream(self.device)
            )
            self._side_stream.wait_stream(torch.cuda.current_stream(self.device))
            self.scope = torch.cuda.stream(self._side_stream)

    def export(self, array: Any, name: str) -> object:
        if array.requires_grad and torch.is_grad_enabled():
            raise ValueError(f"{name} requires a gradient, which would be lost; use torch.no_grad() or detach()")
        if self._side_stream and array.is_cuda:
            array.record_stream(self._side_stream)
        if array.is_conj() or array.is_neg():
            array = array.resolve_conj().resolve_neg()
        try:
            return to_dlpack(array)
        except (BufferError, RuntimeError) as error:
            raise TypeError(f"{name} is no dense tensor in memory: {error}") from None

    def claim(self, array: Any, name: str) -> None:
        if array.is_conj() or array.is_neg():
            raise ValueError(f"{name} is a conjugated or negated view, which cannot be written")
        # Autograd then notices if it had saved the old contents.
        increment_version(array)

    def new(self, shape: Shape, dtype: str, zeroed: bool) -> Any:
        device = "cpu" if self.device == HOST else torch.device("cuda", self.device)
        return (torch.zeros if zeroed else torch.empty)(shape, dtype=getattr(torch, dtype), device=device)

    def copy(self, array: Any, shape: Shape) -> Any:
        return array.new_empty(shape).copy_(array)
