"""twinblast.blas against NumPy's arithmetic, and against SciPy for the layouts of bands and packed triangles."""

import inspect

import numpy as np
import pytest
import scipy.linalg.blas
from libraries import scrambled, whole_numbers

from twinblast import blas

REAL, COMPLEX = np.float32, np.complex64
OPS = {"n": lambda a: a, "t": lambda a: a.T, "c": lambda a: a.conj().T}


@pytest.fixture
def check(library):
    """check(expected, routine, ...) runs the routine on the library's arrays, which it must leave as they are."""

    def run(expected, routine, *arguments, **options):
        placed = [library.put(x) if isinstance(x, np.ndarray) else x for x in arguments]
        results = routine(*placed, **options)
        several = isinstance(expected, tuple)
        for result, wanted in zip(results, expected, strict=True) if several else [(results, expected)]:
            assert library.get(result).shape == np.shape(wanted)
            np.testing.assert_allclose(library.get(result), wanted, 1e-4, 1e-4, err_msg=f"{routine.__name__} {options}")
        for given, array in zip(arguments, placed, strict=True):
            if isinstance(given, np.ndarray):
                np.testing.assert_array_equal(library.get(array), given)

    return run


def triangle(a, lower, unit=False):
    part = np.tril(a) if lower else np.triu(a)
    return part - np.diag(part.diagonal() - 1) if unit else part


def mirrored(a, lower):
    part = triangle(a, lower) - np.diag(a.diagonal())
    return part + part.conj().T + np.diag(a.diagonal().real)


def banded(a, below, above):
    rows, columns = a.shape
    storage = np.full((below + above + 1, columns), 9, a.dtype)
    for i, j in np.ndindex(rows, columns):
        if -above <= i - j <= below:
            storage[above + i - j, j] = a[i, j]
    return storage


def packed(a, lower):
    return a.T[np.triu_indices(len(a)) if lower else np.tril_indices(len(a))]


def test_the_layouts_are_scipys(random):
    a, x = whole_numbers(random, (5, 5), REAL), whole_numbers(random, 5, REAL)
    np.testing.assert_array_equal(
        blas.gbmv(banded(a, 1, 2), x, kl=1, ku=2), scipy.linalg.blas.sgbmv(5, 5, 1, 2, 1, banded(a, 1, 2), x)
    )
    np.testing.assert_array_equal(
        blas.spmv(packed(a, True), x, lower=True), scipy.linalg.blas.sspmv(5, 1, packed(a, True), x, lower=1)
    )


@pytest.mark.parametrize("size", [0, 1, 7, 30])
def test_level_1(check, random, size):
    x, y = (scrambled(random, [size], REAL) for _ in range(2))
    z, w = (scrambled(random, [size], COMPLEX) for _ in range(2))
    check(2 * x, blas.scal, 2, x)
    check(x, blas.copy, x)
    check(2 * x + y, blas.axpy, x, y, alpha=2)
    check(2 * x - y, blas.axpby, x, y, alpha=2, beta=-1)
    check(x @ y, blas.dot, x, y)
    check(z @ w, blas.dotu, z, w)
    check(z.conj() @ w, blas.dotc, z, w)
    check(np.linalg.norm(z), blas.nrm2, z)
    check(abs(x).sum(), blas.asum, x)
    check(abs(x).argmax() if size else 0, blas.iamax, x)
    check(abs(x).argmin() if size else 0, blas.iamin, x)
    check((0.6 * x + 0.8 * y, 0.6 * y - 0.8 * x), blas.rot, x, y, 0.6, 0.8)
    check((2 * x + 4 * y, 3 * x + 5 * y), blas.rotm, x, y, REAL([-1, 2, 3, 4, 5]))


def test_rotations_are_made(check):
    check((5, 1 / 0.6, 0.6, 0.8), blas.rotg, np.array(3, REAL), np.array(4, REAL))
    check((0.8, 0.8, 2.5, [0, 0, -0.5, 0.5, 0]), blas.rotmg, *(np.array(value, REAL) for value in (1, 1, 2, 1)))


@pytest.mark.parametrize(("rows", "columns"), [(0, 3), (3, 0), (1, 1), (6, 9)])
def test_general_matrices(check, random, rows, columns):
    a = scrambled(random, [rows, columns], COMPLEX)
    band = np.tril(np.triu(a, -1), 2)
    for trans, op in OPS.items():
        y, x = (scrambled(random, [size], COMPLEX) for size in op(a).shape)
        check(2j * op(a) @ x, blas.gemv, a, x, alpha=2j, trans=trans)
        check(op(band) @ x + y, blas.gbmv, banded(a, 1, 2), x, y, beta=1, kl=1, ku=2, m=rows, trans=trans)
        b, c = scrambled(random, [4, len(x)], COMPLEX), scrambled(random, [len(y), 4], COMPLEX)
        check(op(a) @ b.conj().T - c, blas.gemm, a, b, c, beta=-1, trans_a=trans, trans_b="c")
    x, y = (scrambled(random, [size], COMPLEX) for size in a.shape)
    check(a + 2 * np.outer(x, y), blas.geru, x, y, a, alpha=2)
    check(a + np.outer(x, y.conj()), blas.gerc, x, y, a)
    check(a.real + np.outer(x.real, y.real), blas.ger, x.real.copy(), y.real.copy(), a.real.copy())


@pytest.mark.parametrize("lower", [False, True])
@pytest.mark.parametrize("dtype", [REAL, COMPLEX])
def test_symmetric_and_hermitian_matrices(check, random, dtype, lower):
    def named(real, other):
        return getattr(blas, real if dtype == REAL else other)

    a = whole_numbers(random, (6, 6), dtype)
    np.fill_diagonal(a, a.diagonal().real)
    x, y, b, c = (scrambled(random, shape, dtype) for shape in ([6], [6], [6, 4], [6, 4]))
    whole, sides = mirrored(a, lower), (2, 0) if lower else (0, 2)
    check(whole @ x + 2 * y, named("symv", "hemv"), a, x, y, beta=2, lower=lower)
    check(np.tril(np.triu(whole, -2), 2) @ x, named("sbmv", "hbmv"), banded(a, *sides), x, lower=lower)
    check(whole @ x, named("spmv", "hpmv"), packed(a, lower), x, lower=lower)
    once, twice = np.outer(x, x.conj()), np.outer(x, y.conj()) + np.outer(y, x.conj())
    check(a + triangle(once, lower), named("syr", "her"), x, a, lower=lower)
    check(a + triangle(twice, lower), named("syr2", "her2"), x, y, a, lower=lower)
    check(packed(a + once, lower), named("spr", "hpr"), x, packed(a, lower), lower=lower)
    check(packed(a + twice, lower), named("spr2", "hpr2"), x, y, packed(a, lower), lower=lower)
    check(whole @ b - c, named("symm", "hemm"), a, b, c, beta=-1, lower=lower)
    check(b.T @ whole, named("symm", "hemm"), a, b.T, side="right", lower=lower)
    check(triangle(b.conj().T @ b, lower), named("syrk", "herk"), b, trans="c", lower=lower)
    update = b @ c.conj().T + c @ b.conj().T
    check(a + triangle(update, lower), named("syr2k", "her2k"), b, c, a, beta=1, lower=lower)


@pytest.mark.parametrize("lower", [False, True])
@pytest.mark.parametrize("trans", OPS)
def test_triangles(check, random, trans, lower):
    a = (whole_numbers(random, (6, 6), COMPLEX) / 4 + 3 * np.eye(6)).astype(COMPLEX)
    x, b = scrambled(random, [6], COMPLEX), scrambled(random, [6, 4], COMPLEX)
    options = {"lower": lower, "trans": trans, "unit_diagonal": trans == "t"}
    whole = OPS[trans](triangle(a, lower, options["unit_diagonal"]))
    band = np.tril(np.triu(whole, -2), 2)
    for prefix, stored, seen in [
        ("tr", a, whole),
        ("tb", banded(a, *((2, 0) if lower else (0, 2))), band),
        ("tp", packed(a, lower), whole),
    ]:
        check(seen @ x, getattr(blas, prefix + "mv"), stored, x, **options)
        check(np.linalg.solve(seen, x), getattr(blas, prefix + "sv"), stored, x, **options)
    check(2 * whole @ b, blas.trmm, a, b, alpha=2, **options)
    check(np.linalg.solve(whole, b), blas.trsm, a, b, **options)
    check(b.T @ np.linalg.inv(whole), blas.trsm, a, b.T, side="right", **options)


def test_solves_broadcast(check, random):
    a = (whole_numbers(random, (3, 1, 5, 5), REAL) / 4 + 3 * np.eye(5)).astype(REAL)
    b = scrambled(random, [2, 5, 4], REAL)
    check(np.linalg.solve(np.triu(a), b), blas.trsm, a, b)


def test_out_works_in_place(library):
    if not library.is_mutable:
        pytest.skip("the arrays are immutable")
    x, y, other = (library.put(REAL(values)) for values in ([1, 2], [10, 20], [0, 0]))
    assert blas.axpy(x, y, out=y) is y
    assert blas.scal(2, y, out=other) is other
    blas.swap(x, y)
    assert [list(library.get(array)) for array in (x, y, other)] == [[11, 22], [1, 2], [22, 44]]


V, M = np.ones(3, REAL), np.ones((3, 3), REAL)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: blas.dot(V, [1, 2, 3]), TypeError, "y is a list"),
        (lambda: blas.dot(V, V[:2]), ValueError, "x has 3 elements and y has 2"),
        (lambda: blas.dot(V, V.astype(float)), TypeError, "y has the dtype float64; it must have float32, like x"),
        (lambda: blas.dotc(V, V), TypeError, "x has the dtype float32, which the routine does not take"),
        (lambda: blas.nrm2(M), ValueError, "x has the shape"),
        (lambda: blas.iamax(V, out=np.array(0, REAL)), TypeError, "out has the dtype float32; it must have int64"),
        (lambda: blas.gemv(M, V, beta=1), ValueError, "there is no y"),
        (lambda: blas.gemv(M, V, trans="x"), ValueError, "trans is 'x'"),
        (lambda: blas.gemm(M, M, trans_b=True), ValueError, "trans_b is True"),
        (lambda: blas.gbmv(M, V, kl=-1, ku=3), ValueError, "kl is -1"),
        (lambda: blas.gbmv(M, V, kl=2, ku=2), ValueError, "a has 3 rows"),
        (lambda: blas.spmv(V[:2], V), ValueError, "a has 2 elements"),
        (lambda: blas.trsm(M, M, side="up"), ValueError, "side is 'up'"),
        (lambda: blas.trsm(M[:2], M), ValueError, "a is 2 x 3"),
        (lambda: blas.trsm(np.stack([M] * 2), np.stack([M] * 3)), ValueError, "batches do not agree"),
        (lambda: blas.rot(V, V, 1, 0, out=V), TypeError, "out must be a tuple"),
    ],
)
def test_refusals_name_the_argument(call, error, message):
    with pytest.raises(error, match=message):
        call()


def test_every_routine_is_documented():
    assert all(inspect.getdoc(getattr(blas, name)) for name in blas.__all__)
