"""The BLAS's routines, without the type's letter: the arrays' dtype decides.

Each returns its result as a new array of the caller's library, and leaves its arguments as they are. With `out` the
result goes there, so `axpy(x, y, out=y)` works in place.

- `alpha` and `beta` are numbers, or arrays of one element that are read on the device.
- op(a) is a, its transpose or its adjoint, for a `trans` of "n", "t" or "c". `lower` names the triangle of a itself.
- Element (i, j) of a band with ku diagonals above the main one is a[ku + i - j, j], as in SciPy. A packed triangle is
  its columns, one after another.
- `stream` is a CUDA stream or an OpenCL queue to run on, after the work on the library's current one.
"""

from twinblast.blas._level1 import (
    asum,
    axpby,
    axpy,
    copy,
    dot,
    dotc,
    dotu,
    iamax,
    iamin,
    nrm2,
    rot,
    rotg,
    rotm,
    rotmg,
    scal,
    swap,
)
from twinblast.blas._level2 import (
    gbmv,
    gemv,
    ger,
    gerc,
    geru,
    hbmv,
    hemv,
    her,
    her2,
    hpmv,
    hpr,
    hpr2,
    sbmv,
    spmv,
    spr,
    spr2,
    symv,
    syr,
    syr2,
    tbmv,
    tbsv,
    tpmv,
    tpsv,
    trmv,
    trsv,
)
from twinblast.blas._level3 import gemm, hemm, her2k, herk, symm, syr2k, syrk, trmm, trsm

# fmt: off
__all__ = [
    "asum", "axpby", "axpy", "copy", "dot", "dotc", "dotu", "gbmv", "gemm", "gemv", "ger", "gerc",
    "geru", "hbmv", "hemm", "hemv", "her", "her2", "her2k", "herk", "hpmv", "hpr", "hpr2", "iamax",
    "iamin", "nrm2", "rot", "rotg", "rotm", "rotmg", "sbmv", "scal", "spmv", "spr", "spr2", "swap",
    "symm", "symv", "syr", "syr2", "syr2k", "syrk", "tbmv", "tbsv", "tpmv", "tpsv", "trmm", "trmv",
    "trsm", "trsv",
]
# fmt: on
