"""Weights in GGUF's block formats."""

import copy
import math
import operator
from collections.abc import Sequence
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from twinblast import _core
from twinblast._choices import choose
from twinblast._places import kind_of

_Array = TypeVar("_Array")


class Operand(NamedTuple):
    """What `_core.matmul` takes in place of an array."""

    blocks: Any
    type: int
    k: int
    is_transposed: bool


class Quantized(Generic[_Array]):
    """Weights that `matmul` reads where they lie: `matmul(x, w.T)`.

    Args:
        blocks: An array of uint8 with the bytes of a GGUF tensor, as the package gguf gives them.
        format: GGUF's name for their layout, in any letter case.
        shape: (n, k), or a batch of those. Each row is whole blocks.
    """

    def __init__(
        self, blocks: _Array, format: Literal["q4_0", "q8_0", "q4_k", "q6_k", "mxfp4"] | str, shape: Sequence[int]
    ) -> None:
        kind_of(blocks, "blocks")
        array: Any = blocks
        if str(array.dtype).removeprefix("torch.") != "uint8":
            raise TypeError(f"blocks has the dtype {array.dtype}; it must have uint8")
        self.format = str(format).lower()
        type_number, weights, size = choose("format", self.format, _core.FORMATS)
        self.shape = tuple(map(operator.index, shape))
        if len(self.shape) < 2 or min(self.shape) < 0 or self.shape[-1] % weights:
            raise ValueError(f"shape is {self.shape}; it must be (n, k), where k is a multiple of {weights}")
        stored = (*self.shape[:-1], self.shape[-1] // weights * size)
        if math.prod(array.shape) != math.prod(stored):
            raise ValueError(
                f"blocks has {math.prod(array.shape)} bytes; "
                f"{self.format} of the shape {self.shape} has {math.prod(stored)}"
            )
        self.blocks: _Array = array if tuple(array.shape) == stored else array.reshape(stored)
        self._operand = Operand(self.blocks, type_number, self.shape[-1], False)

    @property
    def T(self) -> "Quantized[_Array]":
        """The same weights with their last two axes swapped."""
        transposed = copy.copy(self)
        transposed.shape = (*self.shape[:-2], self.shape[-1], self.shape[-2])
        transposed._operand = self._operand._replace(is_transposed=not self._operand.is_transposed)
        return transposed


def operand_of(factor: object) -> object:
    """An array stays as it is."""
    return factor._operand if isinstance(factor, Quantized) else factor
