"""The arguments of twinblast.blas, in the form that python/native/routines.cpp reads."""

import math
import operator
from dataclasses import dataclass, replace
from typing import Any, Literal, TypeAlias

from twinblast import _core
from twinblast._choices import choose
from twinblast._core import Form
from twinblast._places import kind_of, place_of
from twinblast._places.base import Shape

# The libraries have no array type in common.
Array: TypeAlias = Any
Number: TypeAlias = "complex | Array"
Trans = Literal["n", "t", "c"]
Side = Literal["left", "right"]

# The values of clblast_handle_c.h.
_SIDES = {"left": 141, "right": 142}
_UPPER, _LOWER = 121, 122
_DENSE, _BAND, _PACKED = range(3)


@dataclass(frozen=True)
class Scalar:
    name: str
    value: object


@dataclass(frozen=True)
class Operand:
    name: str
    # An input, or what an output holds at first.
    array: Any
    shape: Shape
    form: Form = Form.VECTOR

    is_written: bool = False
    out: Any = None
    # "any" is the type of `out`, if there is one.
    holds: Literal["data", "real", "index", "any"] = "data"
    # The routine does not write all of it.
    is_partial: bool = False

    storage: int = _DENSE
    # In band and packed storage: the rows, the columns, and the diagonals below and above the main one.
    sides: tuple[int, int, int, int] = (0, 0, 0, 0)
    triangle: int = 0
    unit_diagonal: bool = False
    trans: str = "n"

    @property
    def seen(self) -> Shape:
        """The rows and columns of the matrix that the routine sees."""
        stored = self.shape[-2:] if self.storage == _DENSE else self.sides[:2]
        return stored if self.trans == "n" else stored[::-1]

    def written(self, out: Any) -> "Operand":
        """The operand as a routine's input and output."""
        return replace(self, is_written=True, out=out)

    def lower_or_upper(self, lower: bool, unit_diagonal: bool = False) -> "Operand":
        """One triangle of the matrix."""
        return replace(self, triangle=_LOWER if lower else _UPPER, unit_diagonal=bool(unit_diagonal))


def _shape(name: str, array: Any, axes: int, may_be_batch: bool = False) -> Shape:
    kind_of(array, name)
    shape = tuple(array.shape)
    if len(shape) < axes or (len(shape) > axes and not may_be_batch):
        raise ValueError(f"{name} has the shape {shape}; it must have {axes} {'axis' if axes == 1 else 'axes'}")
    return shape


def _trans(trans: object, name: str = "trans") -> str:
    return choose(name, trans, {"n": "n", "t": "t", "c": "c"})


def _count(name: str, value: Any) -> int:
    if not hasattr(value, "__index__") or not 0 <= value < 2**62:
        raise ValueError(f"{name} is {value!r}; it must be a whole number from 0 up")
    return operator.index(value)


def side_of(side: object) -> int:
    """The CLBlastSide."""
    return choose("side", side, _SIDES)


def element(name: str, array: Any) -> Operand:
    """An array with no axes."""
    return Operand(name, array, _shape(name, array, 0))


def vector(name: str, array: Any, form: Form = Form.VECTOR) -> Operand:
    """An array with one axis."""
    return Operand(name, array, _shape(name, array, 1), form)


def matrix(name: str, array: Any, trans: object = "n", *, may_be_batch: bool = False, flag: str = "trans") -> Operand:
    """An array with two axes, or with more before those."""
    return Operand(name, array, _shape(name, array, 2, may_be_batch), Form.MATRIX, trans=_trans(trans, flag))


def band(array: Any, rows: object, below: object, above: object, trans: object = "n") -> Operand:
    """The matrix `a` whose element (i, j) is array[above + i - j, j]. Unless it has `rows`, it is square."""
    diagonals, columns = _shape("a", array, 2)
    sides = (columns if rows is None else _count("m", rows), columns, _count("kl", below), _count("ku", above))
    if diagonals != sides[2] + sides[3] + 1:
        raise ValueError(f"a has {diagonals} rows; it must have one for each of {sides[2] + sides[3] + 1} diagonals")
    return Operand("a", array.T, (columns, diagonals), Form.ADJACENT, storage=_BAND, sides=sides, trans=_trans(trans))


def band_triangle(array: Any, lower: bool, trans: object = "n", unit_diagonal: bool = False) -> Operand:
    """The same with all diagonals on one side of the main one."""
    others = max(_shape("a", array, 2)[0] - 1, 0)
    whole = band(array, None, others, 0, trans) if lower else band(array, None, 0, others, trans)
    return replace(whole, unit_diagonal=bool(unit_diagonal))


def packed(array: Any, lower: bool, trans: object = "n", unit_diagonal: bool = False) -> Operand:
    """The triangle `a`, whose columns lie one after another."""
    (size,) = _shape("a", array, 1)
    side = math.isqrt(2 * size)
    if side * (side + 1) != 2 * size:
        raise ValueError(f"a has {size} elements, which is the size of no triangle")
    whole = Operand("a", array, (size,), Form.ADJACENT, storage=_PACKED, sides=(side, side, 0, 0), trans=_trans(trans))
    return whole.lower_or_upper(lower, unit_diagonal)


def result(shape: Shape, out: Any = None, holds: Literal["data", "real", "index"] = "data") -> Operand:
    """An output that is not read."""
    return Operand("out", None, shape, Form.MATRIX if len(shape) > 1 else Form.VECTOR, True, out, holds)


def accumulated(name: str, array: Any, beta: object, shape: Shape, out: Any, is_partial: bool = False) -> Operand:
    """An output to which beta times `array` is added, if that is given."""
    if array is None and not (isinstance(beta, int | float | complex) and beta == 0):
        raise ValueError(f"beta is not 0, but there is no {name}")
    return replace(result(shape, out), name=name, array=array, is_partial=is_partial)


def run_all(routine: str, stream: object, *arguments: object) -> list[Any]:
    """Calls an entry point of the handle, and returns its outputs."""
    first = next(argument for argument in arguments if isinstance(argument, Operand))
    with place_of(first.array, first.name, stream) as place:
        return _core.run(place, routine, arguments)


def run(routine: str, stream: object, *arguments: object) -> Any:
    """The same for one with a single output."""
    return run_all(routine, stream, *arguments)[0]
