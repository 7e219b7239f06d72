import os
import zlib

import libraries
import numpy as np
import pytest

# JAX would take most of a GPU's memory from the other tests.
os.environ.setdefault("XLA_PYTHON_CLIENT_PREALLOCATE", "false")


@pytest.fixture(params=libraries.MAKERS)
def library(request):
    return libraries.named(request.param)


@pytest.fixture
def random(request):
    return np.random.default_rng([zlib.crc32(request.node.name.encode()), int(os.getenv("TWINBLAST_TEST_SEED", "0"))])
