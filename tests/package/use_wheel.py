"""Uses an installed wheel: the package, the command, the preload, and NVRTC's wheel if that came with it."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

import twinblast

package = Path(twinblast.__file__).parent
assert package.is_relative_to(sys.prefix), package
assert (package / "py.typed").exists() and (package / "include/clblast_handle_c.h").exists()

a = np.arange(6, dtype=np.float32).reshape(2, 3)
assert twinblast.matmul(a, a.T, bias=-a[1, :2] * 4, activation="relu").tolist() == [[0, 0], [2, 34]]


def clblast(*arguments, **variables):
    return subprocess.run(
        ["clblast", *arguments], env=os.environ | variables, capture_output=True, text=True, check=True
    )


assert twinblast.devices()[0].name in clblast("devices").stdout
assert f"{package}/libclblast_cublas.so" in clblast("run", "--", "cat", "/proc/self/maps").stdout

if (package.parent / "nvidia").exists():
    with tempfile.TemporaryDirectory() as folder:
        only = ["--types", "S", "--families", "rearrange"]
        loaded = clblast(
            "pack",
            "--architecture",
            "sm_90",
            "--output",
            folder,
            *only,
            CLBLAST_CACHE_DIR=folder,
            LD_DEBUG="libs",
            LD_LIBRARY_PATH="",
        )
        files = [line for line in loaded.stderr.splitlines() if "calling init" in line and "libnvrtc" in line]
        assert files and all("site-packages" in line for line in files), files
        assert any(Path(folder, "sm_90").iterdir())
