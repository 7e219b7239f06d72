"""What is particular to each array library, and what the package must not do to the process."""

import subprocess
import sys
import textwrap
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import libraries
import numpy as np
import pytest

import twinblast

SQUARE = np.float32([[1, 2], [3, 4]])


def run_program(text):
    return subprocess.run(
        [sys.executable, "-c", textwrap.dedent(text)], capture_output=True, text=True, timeout=120, check=False
    )


def test_devices_are_listed():
    devices = twinblast.devices()
    assert devices
    assert all(device.backend in ("opencl", "cuda") and device.name and device.memory_bytes > 0 for device in devices)


def test_two_libraries_do_not_mix():
    with pytest.raises(TypeError, match="b is a numpy.ndarray; it must be an array of PyOpenCL, as a is"):
        twinblast.matmul(libraries.named("pyopencl").put(SQUARE), SQUARE)


def test_vectors_of_numpy_give_a_scalar():
    assert type(twinblast.matmul(SQUARE[0], SQUARE[1])) is np.float32


def test_threads_share_the_device():
    with ThreadPoolExecutor(4) as pool:
        products = list(pool.map(lambda i: twinblast.matmul(SQUARE * i, SQUARE), range(100)))
    np.testing.assert_array_equal(products, [i * SQUARE @ SQUARE for i in range(100)])


def test_other_threads_run_during_a_call():
    a = np.ones((1500, 1500), np.float32)
    twinblast.matmul(a, a)
    ticks, done = [], threading.Event()

    def tick():
        while not done.wait(0.0002):
            ticks.append(None)

    # The ticker then runs only while the call has let go of the interpreter's lock.
    interval = sys.getswitchinterval()
    sys.setswitchinterval(100)
    ticker = threading.Thread(target=tick)
    ticker.start()
    out = np.empty_like(a)
    before = len(ticks)
    twinblast.matmul(a, a, out=out)
    during = len(ticks) - before
    done.set()
    ticker.join()
    sys.setswitchinterval(interval)
    assert during > 0


def test_the_process_keeps_its_signals_and_imports_no_other_library():
    ran = run_program("""
        import os, signal, sys, time
        import numpy, twinblast
        signal.signal(signal.SIGUSR1, lambda *_: print("handled"))
        twinblast.matmul(numpy.ones((2, 2)), numpy.ones((2, 2)))
        print(sorted({"torch", "jax", "cupy", "pyopencl"} & set(sys.modules)))
        for _ in range(2):
            os.kill(os.getpid(), signal.SIGUSR1)
            try:
                os.kill(os.getpid(), signal.SIGINT)
                time.sleep(5)
            except KeyboardInterrupt:
                print("interrupted")
    """)
    assert (ran.stdout.split(), ran.stderr, ran.returncode) == (["[]", *["handled", "interrupted"] * 2], "", 0)


def test_a_forked_child_gets_an_error_and_does_not_hang():
    ran = run_program("""
        import os, numpy, twinblast
        a = numpy.ones((2, 2))
        twinblast.matmul(a, a)
        if os.fork() == 0:
            try:
                twinblast.matmul(a, a)
            except RuntimeError as error:
                print(error, flush=True)
            os._exit(0)
        os.wait()
    """)
    assert "forked" in ran.stdout


@pytest.mark.parametrize("way", ["event", "queue", "stream"])
def test_pyopencl_work_is_ordered(way):
    library = libraries.named("pyopencl")
    cl, context = library.cl, library.queue.context
    a = library.put(SQUARE)
    twinblast.matmul(a, a).get()
    other, gate = cl.CommandQueue(context), cl.UserEvent(context)
    late = library.put(SQUARE * 0).with_queue(a.queue if way == "event" else other)
    copied = cl.enqueue_copy(other, late.data, a.data, wait_for=[gate])
    other.flush()
    if way == "event":
        late.add_event(copied)
    try:
        result = twinblast.matmul(a, late, stream=cl.CommandQueue(context) if way == "stream" else None)
        time.sleep(0.05)
        assert result.events[-1].command_execution_status != cl.command_execution_status.COMPLETE
    finally:
        gate.set_status(cl.command_execution_status.COMPLETE)
    np.testing.assert_array_equal(library.get(result), SQUARE @ SQUARE)


def test_pyopencl_contexts_do_not_mix():
    library = libraries.named("pyopencl")
    foreign = libraries.PyOpenCL()
    a = library.put(SQUARE)
    with pytest.raises(ValueError, match="b is not on the device of a"):
        twinblast.matmul(a, foreign.put(SQUARE))
    with pytest.raises(ValueError, match="stream is not of the context of a"):
        twinblast.matmul(a, a, stream=foreign.queue)
    with pytest.raises(ValueError, match="a has no queue"):
        twinblast.matmul(a.with_queue(None), a)


def test_jax_arrays_are_never_written():
    library = libraries.named("jax")
    a = library.put(SQUARE)
    with pytest.raises(ValueError, match="out is an array of JAX, which is immutable"):
        twinblast.matmul(a, a, out=a)
    with pytest.raises(TypeError, match="a is being traced"):
        library.jax.jit(twinblast.matmul)(a, a)
    results = [twinblast.matmul(a[row], a[row]) for row in range(2)]
    assert [float(x) for x in (*results, library.jax.numpy.zeros((), "float32"))] == [5, 25, 0]


@pytest.mark.parametrize("name", ["torch-cpu", "torch-cuda"])
def test_pytorch_loses_no_gradient_and_no_conjugation(name):
    library = libraries.named(name)
    torch = library.torch
    weights = library.put(SQUARE).requires_grad_()
    with pytest.raises(ValueError, match="b requires a gradient"):
        twinblast.matmul(weights.detach(), weights)
    saved = library.put(SQUARE)
    loss = (saved * weights).sum()
    with torch.no_grad():
        twinblast.matmul(weights, weights, out=saved)
    with pytest.raises(RuntimeError, match="modified by an inplace operation"):
        loss.backward()

    z = library.put(SQUARE * np.complex64(1 + 2j))
    torch.testing.assert_close(twinblast.matmul(z, z.mH), z @ z.mH)
    torch.testing.assert_close(twinblast.matmul(z.conj().imag, saved), z.conj().imag @ saved)
    with pytest.raises(ValueError, match="out is a conjugated"):
        twinblast.matmul(z, z, out=z.conj())
    with pytest.raises(TypeError, match="b is no dense tensor"):
        twinblast.matmul(saved, saved.to_sparse())
    with pytest.raises(TypeError, match="b is no dense tensor"):
        twinblast.matmul(saved, saved.to("meta"))


def test_pytorch_streams_and_graphs():
    library = libraries.named("torch-cuda")
    torch = library.torch
    a, side = library.put(SQUARE), torch.cuda.Stream()
    twinblast.matmul(a, a)
    torch.cuda.synchronize()
    for given in (None, torch.cuda.Stream()):
        with torch.cuda.stream(side):
            late = torch.zeros_like(a)
            torch.cuda._sleep(10**8)
            result = twinblast.matmul(a, late.copy_(a), stream=given)
        torch.cuda.synchronize()
        np.testing.assert_array_equal(library.get(result), SQUARE @ SQUARE)

    # Few tiles and a long sum, so that the product takes scratch.
    x, graph = torch.zeros((16, 1 << 16), device="cuda"), torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        result = twinblast.matmul(x, x.T, activation="relu")
    for value in (1, 2):
        x.fill_(value)
        graph.replay()
        assert (result == value**2 << 16).all()


def test_cupy_streams():
    library = libraries.named("cupy")
    cupy = library.cupy
    a, large = library.put(SQUARE), cupy.ones((4096, 4096))
    twinblast.matmul(a, a)
    cupy.cuda.Device().synchronize()
    for given in (None, cupy.cuda.Stream(non_blocking=True)):
        with cupy.cuda.Stream(non_blocking=True):
            late = a * ((large @ large)[0, 0] / 4096).astype("float32")
            result = twinblast.matmul(a, late, stream=given)
        cupy.cuda.Device().synchronize()
        np.testing.assert_array_equal(result.get(), SQUARE @ SQUARE)
