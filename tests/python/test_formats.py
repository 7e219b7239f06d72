"""Quantised weights against the package gguf, FP8 against ml_dtypes, and groups against a loop."""

import gguf
import numpy as np
import pytest
from libraries import scrambled, whole_numbers
from ml_dtypes import bfloat16, float8_e4m3fn, float8_e5m2

import twinblast

FORMATS = ["Q4_0", "Q8_0", "Q4_K", "Q6_K", "MXFP4"]
# Decoded in the main loop with one column and with several, and unpacked.
COUNTS = [1, 3, 70]


@pytest.fixture(params=["", "portable"])
def tier(request, monkeypatch):
    monkeypatch.setenv("CLBLAST_TIER", request.param)


def unpacked(blocks, name):
    with np.errstate(all="ignore"):
        return gguf.dequantize(blocks, gguf.GGMLQuantizationType[name]).astype(np.float64)


def random_blocks(random, name, shape, largest=1e30):
    """Random bytes. Blocks with a weight beyond `largest` are drawn again."""
    weights, size = gguf.GGML_QUANT_SIZES[gguf.GGMLQuantizationType[name]]
    blocks = random.integers(256, size=(np.prod(shape) // weights, size), dtype=np.uint8)
    while largest and (bad := ~(abs(unpacked(blocks, name)) <= largest).all(axis=1)).any():
        blocks[bad] = random.integers(256, size=(bad.sum(), size), dtype=np.uint8)
    return blocks.reshape(*shape[:-1], -1)


def check_product(got, a, b, roundoff=1e-6):
    a, b = a.astype(np.float64), b.astype(np.float64)
    assert got.shape == (a @ b).shape
    assert (abs(got - a @ b) <= roundoff * (abs(a) @ abs(b)) + 1e-30).all()


@pytest.mark.parametrize("name", FORMATS)
def test_random_bytes_are_ggufs_weights(tier, random, name):
    blocks = random_blocks(random, name, (37, 768))
    weights = twinblast.Quantized(blocks, name, (37, 768))
    expected = unpacked(blocks, name)
    scale = abs(expected).reshape(37, -1, 32).max(axis=2).repeat(32, axis=1)
    identity = np.eye(768, dtype=np.float32)
    for rows in (identity, *np.split(identity, 192)):
        got = twinblast.matmul(rows, weights.T)
        assert (abs(got - rows @ expected.T) <= 2e-7 * rows @ scale.T + 2e-38).all()


@pytest.mark.parametrize(("name", "dtype"), list(zip(FORMATS, [np.float16, bfloat16] * 3, strict=False)))
def test_narrow_activations_keep_the_weights_range(tier, random, name, dtype):
    blocks = random_blocks(random, name, (50, 2304))
    weights = twinblast.Quantized(blocks.ravel(), name, (50, 2304))
    for count in COUNTS:
        x = random.standard_normal((count, 2304)).astype(dtype)
        got = twinblast.matmul(x, weights.T, out_dtype=np.float32)
        roundoff = 2e-6 if count < 16 else 2**-8 if dtype is bfloat16 else 2**-11
        check_product(got, x, unpacked(blocks, name).T, roundoff)


def test_a_block_that_is_no_number_spoils_only_its_own_row(random):
    blocks = random_blocks(random, "Q4_0", (400, 64), largest=None)
    is_spoilt = ~np.isfinite(unpacked(blocks, "Q4_0")).all(axis=1)
    assert is_spoilt.any()
    for count in COUNTS:
        x = np.ones((count, 64), np.float16)
        got = twinblast.matmul(x, twinblast.Quantized(blocks, "q4_0", (400, 64)).T, out_dtype=np.float32)
        assert (np.isfinite(got) != is_spoilt).all()


def test_quantised_weights_have_batches_and_the_epilogue(library, random):
    for count in [0, *COUNTS]:
        blocks = random_blocks(random, "Q8_0", (2, 9, 96), largest=1)
        weights = twinblast.Quantized(library.put(blocks), "q8_0", (2, 9, 96))
        dense = unpacked(blocks, "Q8_0")
        x = scrambled(random, (3, 1, count, 96), np.float32)
        bias = whole_numbers(random, (2, 1, 9), np.float32)
        got = twinblast.matmul(library.put(x), weights.T, bias=library.put(bias), activation="relu")
        np.testing.assert_allclose(library.get(got), np.maximum(x @ dense.mT + bias, 0), atol=1e-4)
        check_product(library.get(twinblast.matmul(weights, library.put(x.mT))), dense, x.mT)
    check_product(library.get(twinblast.matmul(weights, library.put(x[0, 0, 0]))), dense, x[0, 0, 0])


def test_wrong_weights_are_refused_by_name():
    blocks, x = np.zeros((4, 36), np.uint8), np.zeros((2, 64), np.float32)
    weights = twinblast.Quantized(blocks, "q4_0", (4, 64))
    for error, message, call in [
        (ValueError, "multiple of 32", lambda: twinblast.Quantized(blocks, "q4_0", (4, 48))),
        (ValueError, "blocks has 144 bytes", lambda: twinblast.Quantized(blocks, "q8_0", (4, 64))),
        (ValueError, "format", lambda: twinblast.Quantized(blocks, "q5_k", (4, 64))),
        (TypeError, "blocks has the dtype", lambda: twinblast.Quantized(x, "q4_0", (4, 64))),
        (TypeError, "blocks is a bytes", lambda: twinblast.Quantized(bytes(144), "q4_0", (4, 64))),
        (ValueError, "b is quantised.*T", lambda: twinblast.matmul(x[:, :4], weights)),
        (ValueError, "shapes do not agree", lambda: twinblast.matmul(x[:, :32], weights.T)),
        (TypeError, "b holds q4_0", lambda: twinblast.matmul(x.astype(np.float64), weights.T)),
        (TypeError, "b holds q4_0", lambda: twinblast.matmul(weights, weights.T)),
        (TypeError, "a has the dtype uint8", lambda: twinblast.matmul(blocks, blocks.T)),
    ]:
        with pytest.raises(error, match=message):
            call()


@pytest.mark.parametrize("dtype", [float8_e4m3fn, float8_e5m2])
def test_fp8_converts_as_ml_dtypes_does(tier, dtype):
    codes = np.arange(256, dtype=np.uint8).view(dtype)
    exact = codes.astype(np.float32)
    np.testing.assert_array_equal(twinblast.blas.copy(codes, out=np.empty(256, np.float32)), exact)
    assert twinblast.blas.copy(codes).tobytes() == codes.tobytes()
    for count in (1, 70):
        got = twinblast.matmul(np.ones((count, 1), np.float32), codes[None])
        np.testing.assert_array_equal(got[-1], exact)

    # Every tie and its neighbours, also beyond the range.
    steps = np.arange(1 << 16, dtype=np.uint32) << 16
    floats = np.concatenate([steps, steps + 1, steps - 1]).view(np.float32)
    with np.errstate(all="ignore"):
        expected = floats.astype(dtype).astype(np.float32)
    got = twinblast.blas.copy(floats, out=np.empty(floats.shape, dtype))
    np.testing.assert_array_equal(got.astype(np.float32), expected)


def spread(scales, shape):
    """Scales of blocks, for each element."""
    for axis in (-1, -2):
        if scales.shape[axis] not in (1, shape[axis]):
            scales = scales.repeat(128, axis).take(range(shape[axis]), axis)
    return scales


@pytest.mark.parametrize("m", [3, 140])
def test_fp8_has_scales_for_tensors_lines_and_blocks(tier, random, m):
    n, k = 150, 300
    for a_shape, b_shape in [((1, 1), (1, 1)), ((m, 1), (1, n)), ((m, 3), (3, 2)), ((-(-m // 128), 3), (2, 3, n))]:
        a, b = scrambled(random, (m, k), float8_e4m3fn), scrambled(random, (2, k, n), float8_e5m2)
        scale_a, scale_b = (random.lognormal(0, 3, shape).astype(np.float32) for shape in (a_shape, b_shape))
        got = twinblast.matmul(a, b, scale_a=scale_a, scale_b=scale_b)
        left, right = a.astype(np.float64) * spread(scale_a, a.shape), b.astype(np.float64) * spread(scale_b, b.shape)
        check_product(got, left, right, 2**-10 if m > 16 and 3 in b_shape else 1e-6)
    with pytest.raises(ValueError, match="scale_a is 5 x 3"):
        twinblast.matmul(a, b, scale_a=np.ones((5, 3), np.float32))


def by_groups(a, b, ends, bias, result):
    begin = 0
    for group, given in enumerate(ends):
        end = min(max(begin, given), len(a))
        result[begin:end] = a[begin:end].astype(np.float64) @ b[group].astype(np.float64) + bias[group]
        begin = end
    return result


def any_ends(random, groups, rows):
    ends = np.sort(random.choice(random.integers(rows + 1, size=4), groups))
    if groups and random.random() < 0.3:
        ends[random.integers(groups)] = random.choice([-(2**31), -1, 0, rows + 1, 2**31 - 1])
    return ends.astype(random.choice([np.int32, np.int64]))


def test_groups_are_any_ranges_of_rows(library, random):
    for _ in range(60):
        groups, rows, n, k = random.choice([0, 1, 2, 7, 7, 20]), *random.choice([0, 1, 5, 33, 70, 300], 3)
        a, b = scrambled(random, (rows, k), np.float32), scrambled(random, (groups, k, n), np.float32)
        bias, out = whole_numbers(random, (groups, 1, n), np.float32), scrambled(random, (rows, n), np.float32, False)
        ends = any_ends(random, groups, rows)
        options = {"out": library.put(out)} if library.is_mutable and random.random() < 0.5 else {}
        got = twinblast.grouped_matmul(*map(library.put, (a, b, ends)), bias=library.put(bias), **options)
        expected = by_groups(a, b, ends, bias, out.copy() if options else np.zeros_like(out))
        np.testing.assert_array_equal(library.get(got), expected, str(ends))


@pytest.mark.parametrize("rows", [9, 400])
def test_groups_have_encoded_weights(tier, random, rows):
    blocks = random_blocks(random, "MXFP4", (5, 40, 160), largest=1e4)
    eights = whole_numbers(random, (5, 160, 40), float8_e4m3fn)
    scales = random.choice([0.5, 2, 4], (5, 2, 1)).astype(np.float32)
    no_bias = np.zeros(5)
    for _ in range(5):
        a, ends = whole_numbers(random, (rows, 160), np.float32), any_ends(random, 5, rows)
        got = twinblast.grouped_matmul(a, twinblast.Quantized(blocks, "mxfp4", (5, 40, 160)).T, ends)
        np.testing.assert_allclose(got, by_groups(a, unpacked(blocks, "MXFP4").mT, ends, no_bias, 0 * got), 1e-5, 0.1)
        got = twinblast.grouped_matmul(a.astype(float8_e4m3fn), eights, ends, scale_b=scales)
        scaled = eights.astype(np.float32) * spread(scales, eights.shape)
        np.testing.assert_array_equal(got, by_groups(a, scaled, ends, no_bias, 0 * got))


def test_wrong_groups_are_refused_by_name():
    a, b, ends = np.zeros((4, 3), np.float32), np.zeros((2, 3, 5), np.float32), np.array([1, 4])
    for error, message, arguments in [
        (ValueError, "a, b and ends have the shapes", (a, b, ends[:1])),
        (ValueError, "a, b and ends have the shapes", (a, b[0], ends)),
        (TypeError, "ends has the dtype float32", (a, b, ends.astype(np.float32))),
        (TypeError, "ends is a list", (a, b, [1, 4])),
        (TypeError, "ends is None", (a, b, None)),
        (TypeError, "ends does not apply", (a.astype(np.complex64), b.astype(np.complex64), ends)),
    ]:
        with pytest.raises(error, match=message):
            twinblast.grouped_matmul(*arguments)
