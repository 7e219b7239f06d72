"""Level 3: matrices."""

from dataclasses import replace

import numpy

from twinblast._operands import Array, Number, Operand, Scalar, Side, Trans, accumulated, matrix, run, side_of


def _symmetric(
    routine: str,
    a: Array,
    b: Array,
    c: Array,
    alpha: Number,
    beta: Number,
    side: Side,
    lower: bool,
    out: Array,
    stream: object,
) -> Array:
    triangle, other = matrix("a", a).lower_or_upper(lower), matrix("b", b)
    total = accumulated("c", c, beta, other.shape, out)
    return run(routine, stream, side_of(side), Scalar("alpha", alpha), triangle, other, Scalar("beta", beta), total)


def _update(
    routine: str, factors: list[Operand], c: Array, alpha: Number, beta: Number, lower: bool, out: Array, stream: object
) -> Array:
    side = factors[0].seen[0]
    total = accumulated("c", c, beta, (side, side), out, is_partial=True).lower_or_upper(lower)
    return run(routine, stream, Scalar("alpha", alpha), *factors, Scalar("beta", beta), total)


def gemm(
    a: Array,
    b: Array,
    c: Array | None = None,
    *,
    alpha: Number = 1,
    beta: Number = 0,
    trans_a: Trans = "n",
    trans_b: Trans = "n",
    out: Array | None = None,
    stream: object = None,
) -> Array:
    """alpha * op(a) @ op(b) + beta * c, in one floating-point dtype. twinblast.matmul takes more."""
    first, second = matrix("a", a, trans_a, flag="trans_a"), matrix("b", b, trans_b, flag="trans_b")
    total = accumulated("c", c, beta, (first.seen[0], second.seen[1]), out)
    return run("Gemm", stream, Scalar("alpha", alpha), first, second, Scalar("beta", beta), total)


def symm(
    a: Array,
    b: Array,
    c: Array | None = None,
    *,
    alpha: Number = 1,
    beta: Number = 0,
    side: Side = "left",
    lower: bool = False,
    out: Array | None = None,
    stream: object = None,
) -> Array:
    """alpha * A @ b + beta * c, or with A on the right, where one triangle of a stands for a symmetric A."""
    return _symmetric("Symm", a, b, c, alpha, beta, side, lower, out, stream)


def hemm(
    a: Array,
    b: Array,
    c: Array | None = None,
    *,
    alpha: Number = 1,
    beta: Number = 0,
    side: Side = "left",
    lower: bool = False,
    out: Array | None = None,
    stream: object = None,
) -> Array:
    """alpha * A @ b + beta * c, or with A on the right, where one triangle of a stands for a Hermitian A."""
    return _symmetric("Hemm", a, b, c, alpha, beta, side, lower, out, stream)


def syrk(
    a: Array,
    c: Array | None = None,
    *,
    alpha: Number = 1,
    beta: Number = 0,
    lower: bool = False,
    trans: Trans = "n",
    out: Array | None = None,
    stream: object = None,
) -> Array:
    """alpha * op(a) @ op(a).T + beta * c in one triangle. The other is that of c, or zeros."""
    return _update("Syrk", [matrix("a", a, trans)], c, alpha, beta, lower, out, stream)


def herk(
    a: Array,
    c: Array | None = None,
    *,
    alpha: Number = 1,
    beta: Number = 0,
    lower: bool = False,
    trans: Trans = "n",
    out: Array | None = None,
    stream: object = None,
) -> Array:
    """alpha * op(a) @ op(a).H + beta * c in one triangle. The other is that of c, or zeros."""
    return _update("Herk", [matrix("a", a, trans)], c, alpha, beta, lower, out, stream)


def syr2k(
    a: Array,
    b: Array,
    c: Array | None = None,
    *,
    alpha: Number = 1,
    beta: Number = 0,
    lower: bool = False,
    trans: Trans = "n",
    out: Array | None = None,
    stream: object = None,
) -> Array:
    """alpha * op(a) @ op(b).T and its transpose, plus beta * c, in one triangle. The other is that of c, or zeros."""
    return _update("Syr2k", [matrix("a", a, trans), matrix("b", b, trans)], c, alpha, beta, lower, out, stream)


def her2k(
    a: Array,
    b: Array,
    c: Array | None = None,
    *,
    alpha: Number = 1,
    beta: Number = 0,
    lower: bool = False,
    trans: Trans = "n",
    out: Array | None = None,
    stream: object = None,
) -> Array:
    """alpha * op(a) @ op(b).H and its adjoint, plus beta * c, in one triangle. The other is that of c, or zeros."""
    return _update("Her2k", [matrix("a", a, trans), matrix("b", b, trans)], c, alpha, beta, lower, out, stream)


def trmm(
    a: Array,
    b: Array,
    *,
    alpha: Number = 1,
    side: Side = "left",
    lower: bool = False,
    trans: Trans = "n",
    unit_diagonal: bool = False,
    out: Array | None = None,
    stream: object = None,
) -> Array:
    """alpha * op(A) @ b, or with A on the right, where A is one triangle of a."""
    triangle = matrix("a", a, trans).lower_or_upper(lower, unit_diagonal)
    return run("Trmm", stream, side_of(side), Scalar("alpha", alpha), triangle, matrix("b", b).written(out))


def trsm(
    a: Array,
    b: Array,
    *,
    alpha: Number = 1,
    side: Side = "left",
    lower: bool = False,
    trans: Trans = "n",
    unit_diagonal: bool = False,
    out: Array | None = None,
    stream: object = None,
) -> Array:
    """The x for which op(A) @ x, or x @ op(A), is alpha * b, where A is one triangle of a.

    Axes before the last two are a batch, and broadcast.
    """
    triangle = matrix("a", a, trans, may_be_batch=True).lower_or_upper(lower, unit_diagonal)
    sides = matrix("b", b, may_be_batch=True).written(out)
    try:
        batch = numpy.broadcast_shapes(triangle.shape[:-2], sides.shape[:-2])
    except ValueError:
        raise ValueError(f"the batches do not agree: a has the shape {triangle.shape} and b {sides.shape}") from None
    triangle, sides = (replace(each, shape=batch + each.shape[-2:]) for each in (triangle, sides))
    return run("TrsmStridedBatched", stream, side_of(side), Scalar("alpha", alpha), triangle, sides)
