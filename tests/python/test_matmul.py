"""twinblast.matmul against numpy.matmul."""

import math

import numpy as np
import pytest
from libraries import scrambled, whole_numbers
from ml_dtypes import bfloat16

import twinblast

ACTIVATIONS = {
    "relu": lambda x: np.maximum(x, 0),
    "gelu": lambda x: x * (1 + np.vectorize(math.erf)(x / math.sqrt(2))) / 2,
    "gelu_tanh": lambda x: x * (1 + np.tanh(math.sqrt(2 / math.pi) * (x + 0.044715 * x**3))) / 2,
    "silu": lambda x: x / (1 + np.exp(-x)),
}


def thinned(random, shape):
    """A shape that broadcasts to this one."""
    kept = shape[random.integers(len(shape) + 1) if random.random() < 0.4 else 0 :]
    return [1 if random.random() < 0.25 else size for size in kept]


def factors(random, dtype):
    m, n, k = random.choice([0, 1, 1, 1, 2, 3, 3, 5, 8, 8, 17, 33], 3)
    batch = list(random.choice([0, *[1] * 3, *[2, 3] * 8], random.choice([0, 0, 1, 1, 2, 3])))
    a_shape = [k] if random.random() < 0.15 else [*thinned(random, batch), m, k]
    b_shape = [k] if random.random() < 0.15 else [*thinned(random, batch), k, n]
    return scrambled(random, a_shape, dtype), scrambled(random, b_shape, dtype)


def layouts(**arrays):
    return {name: (array.shape, array.strides) for name, array in arrays.items()}


@pytest.mark.parametrize("dtype", [np.float32, np.complex64])
def test_shapes_and_strides_are_numpys(library, random, dtype):
    for _ in range(300):
        a, b = factors(random, dtype)
        product = np.asarray(a @ b)
        c = scrambled(random, thinned(random, product.shape), dtype)
        out = scrambled(random, product.shape, dtype, may_repeat=False)
        options = {"c": library.put(c), "beta": -2} if random.random() < 0.5 else {}
        expected = 3 * product - 2 * c if options else 3 * product
        if library.is_mutable and random.random() < 0.5:
            options["out"] = library.put(out)
        result = twinblast.matmul(library.put(a), library.put(b), alpha=3, **options)
        assert result is options.get("out", result)
        np.testing.assert_array_equal(library.get(result), expected, str(layouts(a=a, b=b, c=c, out=out)), strict=True)


def test_bias_and_scales_broadcast(library, random):
    for _ in range(200):
        a, b = factors(random, np.float32)
        product = np.asarray(a @ b)
        batch = list(product.shape[: product.ndim - (a.ndim > 1) - (b.ndim > 1)])
        by_row = batch + [a.shape[-2]] * (a.ndim > 1) if a.ndim > 1 else batch
        by_row = by_row + [1] * (b.ndim > 1)
        by_column = batch + [1] * (a.ndim > 1) + [b.shape[-1]] * (b.ndim > 1)
        terms = {
            name: scrambled(random, thinned(random, shape), np.float32)
            for name, shape in [
                ("bias", by_row if random.random() < 0.5 else by_column),
                ("scale_a", by_row),
                ("scale_b", by_column),
            ]
        }
        expected = np.maximum(terms["scale_a"] * terms["scale_b"] * product + terms["bias"], 0)
        result = twinblast.matmul(
            library.put(a), library.put(b), activation="relu", **{name: library.put(x) for name, x in terms.items()}
        )
        np.testing.assert_array_equal(library.get(result), expected, str(layouts(a=a, b=b, **terms)), strict=True)


@pytest.mark.parametrize(
    ("factor", "out_dtype", "expected"),
    [
        (np.float16, None, np.float16),
        (np.float16, np.float32, np.float32),
        (bfloat16, None, bfloat16),
        (np.float32, "bfloat16", bfloat16),
        (np.float64, None, np.float64),
        (np.complex128, None, np.complex128),
        (np.int8, None, np.int32),
        (np.int8, "float16", np.float16),
    ],
)
def test_types(library, random, factor, out_dtype, expected):
    a, b = whole_numbers(random, (9, 7), factor), whole_numbers(random, (7, 5), factor)
    result = library.get(twinblast.matmul(library.put(a), library.put(b), out_dtype=out_dtype))
    assert result.dtype == expected
    np.testing.assert_array_equal(result.astype(complex), a.astype(complex) @ b.astype(complex))


@pytest.mark.parametrize("activation", ACTIVATIONS)
def test_activations(random, activation):
    x, w, bias = (random.normal(size=shape).astype(np.float32) for shape in [(2, 6, 16), (10, 16), 10])
    result = twinblast.matmul(x, w.T, bias=bias, activation=activation, scale_b=0.5)
    np.testing.assert_allclose(result, ACTIVATIONS[activation](x @ w.T / 2 + bias), atol=1e-5)


def test_a_line_of_scales_follows_the_rows_of_a(library, random):
    a, b = whole_numbers(random, (4, 6), np.int8), whole_numbers(random, (6, 4), np.int8)
    rows, columns = np.float32([1, 2, 4, 8]), np.float32([1, -1, 0.5, 3])
    result = twinblast.matmul(*map(library.put, (a, b)), scale_a=library.put(rows), scale_b=library.put(columns))
    np.testing.assert_array_equal(library.get(result), np.outer(rows, columns) * (a @ b), strict=True)


def test_scalars_may_be_arrays(library):
    a, alpha, beta = (library.put(np.array(x, np.float32)) for x in ([[1, 2], [3, 4]], 2, [-1]))
    np.testing.assert_array_equal(
        library.get(twinblast.matmul(a, a, alpha=alpha, beta=beta, c=a)), [[13, 18], [27, 40]]
    )


@pytest.mark.parametrize("dtype", [np.float32, np.complex64])
def test_out_may_be_an_input(library, random, dtype):
    if not library.is_mutable:
        pytest.skip("the arrays are immutable")
    a, c = whole_numbers(random, (2, 40, 40), dtype)
    square, addend = library.put(a), library.put(c)
    twinblast.matmul(square, square, c=addend, beta=1, out=square)
    np.testing.assert_array_equal(library.get(square), a @ a + c)
    twinblast.matmul(library.put(a), addend, c=addend, beta=1, out=addend)
    np.testing.assert_array_equal(library.get(addend), a @ c + c)


def test_the_gaps_in_out_are_not_written():
    whole = np.full((4, 6), 7, np.float32)
    twinblast.matmul(np.ones((4, 2), np.float32), np.ones((2, 3), np.float32), out=whole[:, 1:4])
    np.testing.assert_array_equal(whole, [[7, 2, 2, 2, 7, 7]] * 4)


def test_out_may_add_a_batch_and_c_is_not_read_without_beta():
    ones = np.ones((2, 2), np.float32)
    result = twinblast.matmul(ones, ones, c=ones * np.nan, out=np.zeros((3, 2, 2), np.float32))
    np.testing.assert_array_equal(result, np.full((3, 2, 2), 2))


def test_swapped_and_misaligned_bytes():
    a = np.arange(6, dtype=">f4").reshape(2, 3)
    records = np.zeros((3, 2), [("flag", "u1"), ("value", "<f4")])
    records["value"] = a.T
    out = np.zeros((2, 2), ">f4")
    assert twinblast.matmul(a, records["value"], out=out) is out
    np.testing.assert_array_equal(out, a @ a.T)


def ones(*shape, dtype=np.float32):
    return np.ones(shape, dtype)


def read_only(array):
    array.flags.writeable = False
    return array


@pytest.mark.parametrize(
    ("changed", "error", "message"),
    [
        ({"a": [[1.0]]}, TypeError, "a is a list"),
        ({"b": None}, TypeError, "b is None"),
        ({"a": ones()}, ValueError, "a has no axes"),
        ({"b": ones(4, 4)}, ValueError, r"a has \(2, 3\) and b has \(4, 4\)"),
        ({"a": ones(2, 2, 3), "b": ones(5, 3, 4)}, ValueError, "b has the shape"),
        ({"b": ones(3, 4, dtype=float)}, TypeError, "b has the dtype float64; it must have float32"),
        ({"a": ones(2, 3, dtype=bool)}, TypeError, "a has the dtype bool"),
        ({"a": ones(2, 3, dtype=np.int64)}, TypeError, "a has the dtype int64"),
        ({"a": np.ma.ones((2, 3), np.float32)}, TypeError, "a is a masked array"),
        ({"out": ones(4, 2)}, ValueError, r"out has the shape \(4, 2\); it must have \(2, 4\)"),
        ({"out": ones(2, 4, dtype=float)}, TypeError, "out has the dtype float64"),
        ({"out": ones(2, 4), "out_dtype": np.float16}, TypeError, "out has the dtype float32"),
        ({"out": read_only(ones(2, 4))}, ValueError, "out is read-only"),
        ({"out": np.lib.stride_tricks.as_strided(ones(4), (2, 4), (0, 4))}, ValueError, "out repeats"),
        ({"out_dtype": "int32"}, TypeError, "out_dtype is int32"),
        ({"out_dtype": "wide"}, TypeError, "out_dtype is 'wide'"),
        ({"beta": 1}, ValueError, "there is no c"),
        ({"c": ones(3, 4)}, ValueError, "c has the shape"),
        ({"c": ones(2, 4, dtype=float), "beta": 1}, TypeError, "c has the dtype"),
        ({"alpha": "2"}, TypeError, "alpha must be a number"),
        ({"alpha": ones(2)}, ValueError, "alpha has the shape"),
        ({"alpha": 1j}, ValueError, "alpha has the imaginary part"),
        ({"alpha": 1e60}, ValueError, "alpha has the magnitude"),
        ({"bias": ones(2)}, ValueError, "bias has the shape"),
        ({"bias": ones(2, 4)}, ValueError, "bias .* one row or one column"),
        ({"bias": ones(4, dtype=float)}, TypeError, "bias has the dtype float64"),
        ({"bias": 1}, TypeError, "bias is a"),
        ({"scale_a": ones(1, 4)}, ValueError, "scale_a .* rows of a"),
        ({"scale_b": ones(4, dtype=np.float16)}, TypeError, "scale_b has the dtype float16"),
        ({"activation": "tanh"}, ValueError, "activation is 'tanh'"),
        ({"math": ["tf32"]}, ValueError, "math is"),
        ({"stream": 0}, ValueError, "stream is given"),
        (
            {"a": ones(2, 3, dtype=complex), "b": ones(3, 4, dtype=complex), "activation": "relu"},
            TypeError,
            "activation",
        ),
        ({"a": ones(2, 3, dtype=np.int8), "b": ones(3, 4, dtype=np.int8), "alpha": 0.5}, ValueError, "alpha is 0.5"),
    ],
)
def test_refusals_name_the_argument(changed, error, message):
    out = np.full((2, 4), 7, np.float32)
    arguments = {"a": ones(2, 3), "b": ones(3, 4)} | changed
    if not {"a", "out_dtype"} & set(changed):
        arguments.setdefault("out", out)
    with pytest.raises(error, match=message):
        twinblast.matmul(arguments.pop("a"), arguments.pop("b"), **arguments)
    assert (out == 7).all()
