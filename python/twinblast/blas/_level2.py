"""Level 2: a matrix and vectors."""

from twinblast._operands import (
    Array,
    Number,
    Operand,
    Scalar,
    Trans,
    accumulated,
    band,
    band_triangle,
    matrix,
    packed,
    run,
    vector,
)


def _product(
    routine: str, a: Operand, x: Array, y: Array, alpha: Number, beta: Number, out: Array, stream: object
) -> Array:
    rows, columns = a.seen
    total = accumulated("y", y, beta, (rows,), out, is_partial=columns == 0)
    return run(routine, stream, Scalar("alpha", alpha), a, vector("x", x), Scalar("beta", beta), total)


def gemv(
    a: Array,
    x: Array,
    y: Array | None = None,
    *,
    alpha: Number = 1,
    beta: Number = 0,
    trans: Trans = "n",
    out: Array | None = None,
    stream: object = None,
) -> Array:
    """alpha * op(a) @ x + beta * y. As in BLAS, an empty a leaves y as it is."""
    return _product("Gemv", matrix("a", a, trans), x, y, alpha, beta, out, stream)


def gbmv(
    a: Array,
    x: Array,
    y: Array | None = None,
    *,
    kl: int,
    ku: int,
    m: int | None = None,
    alpha: Number = 1,
    beta: Number = 0,
    trans: Trans = "n",
    out: Array | None = None,
    stream: object = None,
) -> Array:
    """gemv for a band of m rows, with kl diagonals below the main one and ku above. By default it is square."""
    return _product("Gbmv", band(a, m, kl, ku, trans), x, y, alpha, beta, out, stream)


def symv(
    a: Array,
    x: Array,
    y: Array | None = None,
    *,
    alpha: Number = 1,
    beta: Number = 0,
    lower: bool = False,
    out: Array | None = None,
    stream: object = None,
) -> Array:
    """alpha * A @ x + beta * y, where one triangle of a stands for a real symmetric A."""
    return _product("Symv", matrix("a", a).lower_or_upper(lower), x, y, alpha, beta, out, stream)


def hemv(
    a: Array,
    x: Array,
    y: Array | None = None,
    *,
    alpha: Number = 1,
    beta: Number = 0,
    lower: bool = False,
    out: Array | None = None,
    stream: object = None,
) -> Array:
    """alpha * A @ x + beta * y, where one triangle of a stands for a Hermitian A."""
    return _product("Hemv", matrix("a", a).lower_or_upper(lower), x, y, alpha, beta, out, stream)


def sbmv(
    a: Array,
    x: Array,
    y: Array | None = None,
    *,
    alpha: Number = 1,
    beta: Number = 0,
    lower: bool = False,
    out: Array | None = None,
    stream: object = None,
) -> Array:
    """alpha * A @ x + beta * y, where the band a stands for a real symmetric A."""
    return _product("Sbmv", band_triangle(a, lower), x, y, alpha, beta, out, stream)


def hbmv(
    a: Array,
    x: Array,
    y: Array | None = None,
    *,
    alpha: Number = 1,
    beta: Number = 0,
    lower: bool = False,
    out: Array | None = None,
    stream: object = None,
) -> Array:
    """alpha * A @ x + beta * y, where the band a stands for a Hermitian A."""
    return _product("Hbmv", band_triangle(a, lower), x, y, alpha, beta, out, stream)


def spmv(
    a: Array,
    x: Array,
    y: Array | None = None,
    *,
    alpha: Number = 1,
    beta: Number = 0,
    lower: bool = False,
    out: Array | None = None,
    stream: object = None,
) -> Array:
    """alpha * A @ x + beta * y, where the packed triangle a stands for a real symmetric A."""
    return _product("Spmv", packed(a, lower), x, y, alpha, beta, out, stream)


def hpmv(
    a: Array,
    x: Array,
    y: Array | None = None,
    *,
    alpha: Number = 1,
    beta: Number = 0,
    lower: bool = False,
    out: Array | None = None,
    stream: object = None,
) -> Array:
    """alpha * A @ x + beta * y, where the packed triangle a stands for a Hermitian A."""
    return _product("Hpmv", packed(a, lower), x, y, alpha, beta, out, stream)


def trmv(
    a: Array,
    x: Array,
    *,
    lower: bool = False,
    trans: Trans = "n",
    unit_diagonal: bool = False,
    out: Array | None = None,
    stream: object = None,
) -> Array:
    """op(A) @ x, where A is one triangle of a."""
    return run("Trmv", stream, matrix("a", a, trans).lower_or_upper(lower, unit_diagonal), vector("x", x).written(out))


def tbmv(
    a: Array,
    x: Array,
    *,
    lower: bool = False,
    trans: Trans = "n",
    unit_diagonal: bool = False,
    out: Array | None = None,
    stream: object = None,
) -> Array:
    """op(A) @ x, where A is the band a."""
    return run("Tbmv", stream, band_triangle(a, lower, trans, unit_diagonal), vector("x", x).written(out))


def tpmv(
    a: Array,
    x: Array,
    *,
    lower: bool = False,
    trans: Trans = "n",
    unit_diagonal: bool = False,
    out: Array | None = None,
    stream: object = None,
) -> Array:
    """op(A) @ x, where A is the packed triangle a."""
    return run("Tpmv", stream, packed(a, lower, trans, unit_diagonal), vector("x", x).written(out))


def trsv(
    a: Array,
    x: Array,
    *,
    lower: bool = False,
    trans: Trans = "n",
    unit_diagonal: bool = False,
    out: Array | None = None,
    stream: object = None,
) -> Array:
    """The solution of op(A) @ solution = x, where A is one triangle of a."""
    return run("Trsv", stream, matrix("a", a, trans).lower_or_upper(lower, unit_diagonal), vector("x", x).written(out))


def tbsv(
    a: Array,
    x: Array,
    *,
    lower: bool = False,
    trans: Trans = "n",
    unit_diagonal: bool = False,
    out: Array | None = None,
    stream: object = None,
) -> Array:
    """The solution of op(A) @ solution = x, where A is the band a."""
    return run("Tbsv", stream, band_triangle(a, lower, trans, unit_diagonal), vector("x", x).written(out))


def tpsv(
    a: Array,
    x: Array,
    *,
    lower: bool = False,
    trans: Trans = "n",
    unit_diagonal: bool = False,
    out: Array | None = None,
    stream: object = None,
) -> Array:
    """The solution of op(A) @ solution = x, where A is the packed triangle a."""
    return run("Tpsv", stream, packed(a, lower, trans, unit_diagonal), vector("x", x).written(out))


def ger(x: Array, y: Array, a: Array, *, alpha: Number = 1, out: Array | None = None, stream: object = None) -> Array:
    """a + alpha * outer(x, y), for real arrays."""
    return run("Ger", stream, Scalar("alpha", alpha), vector("x", x), vector("y", y), matrix("a", a).written(out))


def geru(x: Array, y: Array, a: Array, *, alpha: Number = 1, out: Array | None = None, stream: object = None) -> Array:
    """a + alpha * outer(x, y), for complex arrays."""
    return run("Geru", stream, Scalar("alpha", alpha), vector("x", x), vector("y", y), matrix("a", a).written(out))


def gerc(x: Array, y: Array, a: Array, *, alpha: Number = 1, out: Array | None = None, stream: object = None) -> Array:
    """a + alpha * outer(x, conj(y)), for complex arrays."""
    return run("Gerc", stream, Scalar("alpha", alpha), vector("x", x), vector("y", y), matrix("a", a).written(out))


def syr(
    x: Array, a: Array, *, alpha: Number = 1, lower: bool = False, out: Array | None = None, stream: object = None
) -> Array:
    """Adds alpha * outer(x, x) to one triangle of a."""
    return run("Syr", stream, Scalar("alpha", alpha), vector("x", x), matrix("a", a).lower_or_upper(lower).written(out))


def her(
    x: Array, a: Array, *, alpha: Number = 1, lower: bool = False, out: Array | None = None, stream: object = None
) -> Array:
    """Adds alpha * outer(x, conj(x)) to one triangle of a."""
    return run("Her", stream, Scalar("alpha", alpha), vector("x", x), matrix("a", a).lower_or_upper(lower).written(out))


def syr2(
    x: Array,
    y: Array,
    a: Array,
    *,
    alpha: Number = 1,
    lower: bool = False,
    out: Array | None = None,
    stream: object = None,
) -> Array:
    """Adds alpha * outer(x, y) and its transpose to one triangle of a."""
    return run(
        "Syr2",
        stream,
        Scalar("alpha", alpha),
        vector("x", x),
        vector("y", y),
        matrix("a", a).lower_or_upper(lower).written(out),
    )


def her2(
    x: Array,
    y: Array,
    a: Array,
    *,
    alpha: Number = 1,
    lower: bool = False,
    out: Array | None = None,
    stream: object = None,
) -> Array:
    """Adds alpha * outer(x, conj(y)) and its adjoint to one triangle of a."""
    return run(
        "Her2",
        stream,
        Scalar("alpha", alpha),
        vector("x", x),
        vector("y", y),
        matrix("a", a).lower_or_upper(lower).written(out),
    )


def spr(
    x: Array, a: Array, *, alpha: Number = 1, lower: bool = False, out: Array | None = None, stream: object = None
) -> Array:
    """Adds alpha * outer(x, x) to the packed triangle a."""
    return run("Spr", stream, Scalar("alpha", alpha), vector("x", x), packed(a, lower).written(out))


def hpr(
    x: Array, a: Array, *, alpha: Number = 1, lower: bool = False, out: Array | None = None, stream: object = None
) -> Array:
    """Adds alpha * outer(x, conj(x)) to the packed triangle a."""
    return run("Hpr", stream, Scalar("alpha", alpha), vector("x", x), packed(a, lower).written(out))


def spr2(
    x: Array,
    y: Array,
    a: Array,
    *,
    alpha: Number = 1,
    lower: bool = False,
    out: Array | None = None,
    stream: object = None,
) -> Array:
    """Adds alpha * outer(x, y) and its transpose to the packed triangle a."""
    return run("Spr2", stream, Scalar("alpha", alpha), vector("x", x), vector("y", y), packed(a, lower).written(out))


def hpr2(
    x: Array,
    y: Array,
    a: Array,
    *,
    alpha: Number = 1,
    lower: bool = False,
    out: Array | None = None,
    stream: object = None,
) -> Array:
    """Adds alpha * outer(x, conj(y)) and its adjoint to the packed triangle a."""
    return run("Hpr2", stream, Scalar("alpha", alpha), vector("x", x), vector("y", y), packed(a, lower).written(out))
