"""On Hopper, float products that are cut into pieces are no less accurate than cuBLAS's."""

import pytest

import twinblast

torch = pytest.importorskip("torch")
if not torch.cuda.is_available() or torch.cuda.get_device_capability() != (9, 0):
    pytest.skip("PyTorch has no Hopper", allow_module_level=True)


def normal(m, k):
    return torch.randn(m, k, device="cuda")


def spread(m, k, binades):
    return normal(m, k) * torch.exp2(
        torch.randint(-binades, binades + 1, (m, k), device="cuda", dtype=torch.int8).float()
    )


def cancelling(m, k):
    half = normal(m, k // 2)
    return torch.cat([half, -half * (1 + 1e-5 * normal(m, k // 2))], 1), normal(m, k // 2).repeat(1, 2)


# A, and the transpose of B.
DATA = {
    "normal": lambda m, k: (normal(m, k), normal(m, k)),
    "positive": lambda m, k: (torch.rand(m, k, device="cuda"), torch.rand(m, k, device="cuda")),
    "log-normal": lambda m, k: (normal(m, k).mul(2).exp(), normal(m, k).mul(2).exp()),
    "cancelling": cancelling,
    "wide rows": lambda m, k: (spread(m, k, 18), spread(m, k, 18)),
    "all exponents": lambda m, k: (spread(m, k, 124), normal(m, k) / k / 64),
}


def error(got, a, b):
    """The greatest, relative to |A||B|."""
    exact = magnitudes = 0
    for x, y in zip(a.split(1 << 16, 1), b.split(1 << 16, 1), strict=True):
        exact += x.double() @ y.double().T
        magnitudes += x.double().abs() @ y.double().abs().T
    return ((got - exact).abs() / magnitudes).max().item()


@pytest.fixture(autouse=True)
def in_pieces(monkeypatch):
    monkeypatch.setenv("CLBLAST_TIER", "hopper")
    torch.backends.cuda.matmul.allow_tf32 = False
    torch.manual_seed(0)
    yield
    torch.cuda.empty_cache()


@pytest.mark.parametrize("kind", DATA)
@pytest.mark.parametrize("k", [64, 256, 512, 4096, 1 << 16, 1 << 20])
def test_the_error_is_no_greater_than_cublass(kind, k):
    a, b = DATA[kind](512 if k > 4096 else 1024, k)
    ours, theirs = error(twinblast.matmul(a, b.T), a, b), error(a @ b.T, a, b)
    print(f"{kind}, k = {k}: {ours:.1e} beside {theirs:.1e}")
    assert ours <= max(theirs, 2**-22)


@pytest.mark.parametrize("kind", DATA)
def test_the_fast_mode_keeps_about_22_bits(kind):
    a, b = DATA[kind](1024, 4096)
    a *= torch.exp2(torch.linspace(-20, 0, 1024, device="cuda").round())[:, None]
    fast = twinblast.matmul(a, b.T, math="fast")
    print(f"{kind}: {error(fast, a, b):.1e}")
    assert error(fast, a, b) <= 2**-19
    assert kind == "all exponents" or not torch.equal(fast, twinblast.matmul(a, b.T))
