"""The fused products."""

from typing import Any, Literal, TypeVar

import numpy

from twinblast import _core
from twinblast._choices import choose
from twinblast._places import place_of
from twinblast._quantized import Quantized, operand_of

_Array = TypeVar("_Array")

# The values of clblast_handle_c.h.
_ACTIVATIONS = {None: 0, "relu": 1, "gelu": 2, "gelu_tanh": 3, "silu": 4}
_MATH_MODES = {None: 0, "tf32": 1, "fast": 2}


def _dtype_name(dtype: Any) -> str:
    if str(dtype).startswith("torch.") or str(dtype) == "bfloat16":
        return str(dtype).removeprefix("torch.")
    try:
        return str(numpy.dtype(dtype).name)
    except TypeError:
        raise TypeError(f"out_dtype is {dtype!r}, which is no dtype") from None


# fmt: off
def _run(
    a: object, b: object, ends: object, alpha: object, beta: object, c: object, bias: object, activation: str | None,
    scale_a: object, scale_b: object, out: object, out_dtype: object, math: str | None, stream: object,
) -> Any:
    with place_of(a.blocks if isinstance(a, Quantized) else a, "a", stream) as place:
        return _core.matmul(
            place, operand_of(a), operand_of(b), ends, alpha, beta, c, bias,
            choose("activation", activation, _ACTIVATIONS), scale_a, scale_b, out,
            None if out_dtype is None else _dtype_name(out_dtype), choose("math", math, _MATH_MODES),
        )
# fmt: on


def matmul(
    a: _Array | Quantized[_Array],
    b: _Array | Quantized[_Array],
    *,
    alpha: complex | _Array = 1,
    beta: complex | _Array = 0,
    c: _Array | None = None,
    bias: _Array | None = None,
    activation: Literal["relu", "gelu", "gelu_tanh", "silu"] | None = None,
    scale_a: float | _Array | None = None,
    scale_b: float | _Array | None = None,
    out: _Array | None = None,
    out_dtype: object = None,
    math: Literal["tf32", "fast"] | None = None,
    stream: object = None,
) -> _Array:
    """Computes activation(alpha * scale_a * scale_b * (a @ b) + beta * c + bias), and rounds once.

    Shapes, broadcasting and strides are those of numpy.matmul. All arrays are of one library and on one device.

    Args:
        a, b: The factors, of one dtype: float16, bfloat16, float32, float64, complex64, complex128 or int8. With one of
            the first three, the other may be Quantized, float8_e4m3fn or float8_e5m2. Both may be FP8.
        alpha, beta: Numbers, or arrays of one element that are read on the device.
        c: Broadcasts to the result, and has its dtype. It is read only if beta is not 0, and may be `out`.
        bias: Broadcasts to the result, as one row (n,) or one column (m, 1) for each matrix. It has the result's dtype
            or float32.
        activation: What is applied to each element last.
        scale_a, scale_b: Numbers, or arrays with an element for each row of a, or for each column of b. Those hold
            float32, or float64 for factors of float64. For FP8 they may be matrices with a scale for each 128 of k, and
            for each one or each 128 of the other side.
        out: Receives the result. It may overlap the inputs.
        out_dtype: By default that of `out`, or else of a factor that is not encoded, or else float32. Real factors of
            up to 32 bits give float16, bfloat16 or float32. Int8 gives int32 as well, which is its default unless there
            is a bias, an activation or a scale. Complex and int32 results take none of those.
        math: Where that is faster, "tf32" lets float32 factors be rounded to 11 significant bits, and "fast" lets
            float32 and complex64 ones be rounded to about 22.
        stream: A CUDA stream or an OpenCL queue to run on, after the work on the library's current one.

    Returns:
        `out`, or a new array of the same library.

    Raises:
        TypeError, ValueError: For an argument that cannot be used, which the message names.
    """
    result: _Array = _run(a, b, None, alpha, beta, c, bias, activation, scale_a, scale_b, out, out_dtype, math, stream)
    return result


def grouped_matmul(
    a: _Array,
    b: _Array | Quantized[_Array],
    ends: _Array,
    *,
    alpha: float | _Array = 1,
    beta: float | _Array = 0,
    c: _Array | None = None,
    bias: _Array | None = None,
    activation: Literal["relu", "gelu", "gelu_tanh", "silu"] | None = None,
    scale_a: float | _Array | None = None,
    scale_b: float | _Array | None = None,
    out: _Array | None = None,
    out_dtype: object = None,
    math: Literal["tf32", "fast"] | None = None,
    stream: object = None,
) -> _Array:
    """Multiplies each group of a's rows by its own matrix of b, as a mixture of experts does.

    Args:
        a: (rows, k).
        b: (groups, k, n).
        ends: (groups,), of int32 or int64: each group's last row plus one. It is read on the device. An end counts as
            at least the one before it, and at most `rows`.

    The others are those of `matmul`, for real results. The bias and the scales broadcast to (groups, rows, n), so each
    group may have its own.

    Returns:
        (rows, n). Rows after the last group are zeros, or in `out` stay as they were.
    """
    if ends is None:
        raise TypeError("ends is None; it must be an array")
    result: _Array = _run(a, b, ends, alpha, beta, c, bias, activation, scale_a, scale_b, out, out_dtype, math, stream)
    return result
