"""Level 1: vectors."""

from dataclasses import replace
from typing import Any

from twinblast._core import Form
from twinblast._operands import Array, Number, Operand, Scalar, element, result, run, run_all, vector


def _pair(x: Array, y: Array, out: Any) -> tuple[Operand, Operand]:
    if out is not None and not (isinstance(out, tuple) and len(out) == 2):
        raise TypeError("out must be a tuple of two arrays")
    first, second = out or (None, None)
    return vector("x", x).written(first), vector("y", y).written(second)


def swap(x: Array, y: Array, *, stream: object = None) -> None:
    """Exchanges the contents of x and y."""
    run_all("Swap", stream, *_pair(x, y, (x, y)))


def scal(alpha: Number, x: Array, *, out: Array | None = None, stream: object = None) -> Array:
    """alpha * x."""
    return run("Scal", stream, Scalar("alpha", alpha), vector("x", x).written(out))


def copy(x: Array, *, out: Array | None = None, stream: object = None) -> Array:
    """A copy of x. Into an `out` of another dtype it rounds to the nearest."""
    source = vector("x", x)
    return run("Copy", stream, source, replace(result(source.shape, out), holds="any"))


def axpy(x: Array, y: Array, *, alpha: Number = 1, out: Array | None = None, stream: object = None) -> Array:
    """alpha * x + y."""
    return run("Axpy", stream, Scalar("alpha", alpha), vector("x", x), vector("y", y).written(out))


def axpby(
    x: Array, y: Array, *, alpha: Number = 1, beta: Number = 1, out: Array | None = None, stream: object = None
) -> Array:
    """alpha * x + beta * y."""
    return run(
        "Axpby", stream, Scalar("alpha", alpha), vector("x", x), Scalar("beta", beta), vector("y", y).written(out)
    )


def dot(x: Array, y: Array, *, out: Array | None = None, stream: object = None) -> Array:
    """The sum of x * y, for real vectors."""
    return run("Dot", stream, vector("x", x), vector("y", y), result((), out))


def dotu(x: Array, y: Array, *, out: Array | None = None, stream: object = None) -> Array:
    """The sum of x * y, for complex vectors."""
    return run("Dotu", stream, vector("x", x), vector("y", y), result((), out))


def dotc(x: Array, y: Array, *, out: Array | None = None, stream: object = None) -> Array:
    """The sum of conj(x) * y, for complex vectors."""
    return run("Dotc", stream, vector("x", x), vector("y", y), result((), out))


def nrm2(x: Array, *, out: Array | None = None, stream: object = None) -> Array:
    """The Euclidean norm."""
    return run("Nrm2", stream, vector("x", x), result((), out, "real"))


def asum(x: Array, *, out: Array | None = None, stream: object = None) -> Array:
    """The sum of |re| + |im|."""
    return run("Asum", stream, vector("x", x), result((), out, "real"))


def iamax(x: Array, *, out: Array | None = None, stream: object = None) -> Array:
    """The index, from 0 and as int64, of the first element with the largest |re| + |im|."""
    return run("Amax", stream, vector("x", x), result((), out, "index"))


def iamin(x: Array, *, out: Array | None = None, stream: object = None) -> Array:
    """The index, from 0 and as int64, of the first element with the smallest |re| + |im|."""
    return run("Amin", stream, vector("x", x), result((), out, "index"))


def rot(
    x: Array, y: Array, c: Number, s: Number, *, out: tuple[Array, Array] | None = None, stream: object = None
) -> tuple[Array, ...]:
    """c * x + s * y and c * y - s * x."""
    return tuple(run_all("Rot", stream, *_pair(x, y, out), Scalar("c", c), Scalar("s", s)))


def rotm(
    x: Array, y: Array, parameters: Array, *, out: tuple[Array, Array] | None = None, stream: object = None
) -> tuple[Array, ...]:
    """x and y after the modified rotation that rotmg has made."""
    return tuple(run_all("Rotm", stream, *_pair(x, y, out), vector("parameters", parameters, Form.ADJACENT)))


def rotg(a: Array, b: Array, *, stream: object = None) -> tuple[Array, ...]:
    """r, z, c and s of the rotation that zeroes b. All are arrays with no axes."""
    given = element("a", a).written(None), element("b", b).written(None)
    return tuple(run_all("Rotg", stream, *given, result(()), result(())))


def rotmg(d1: Array, d2: Array, x1: Array, y1: Array, *, stream: object = None) -> tuple[Array, ...]:
    """The new d1, d2 and x1, and the five parameters of the modified rotation that zeroes y1."""
    given = (element(name, array).written(None) for name, array in (("d1", d1), ("d2", d2), ("x1", x1)))
    parameters = Operand("parameters", None, (5,), is_written=True, is_partial=True)
    return tuple(run_all("Rotmg", stream, *given, element("y1", y1), parameters))
