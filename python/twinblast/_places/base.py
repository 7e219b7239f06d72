"""What a call needs of an array library."""

import abc
import contextlib
from typing import Any, ClassVar, NamedTuple, NoReturn

HOST = -1
Shape = tuple[int, ...]


class Layout(NamedTuple):
    """Where an array lies, for a library whose arrays DLPack cannot always describe. Offset and strides count bytes."""

    dtype: str
    memory: int
    offset: int
    shape: Shape
    strides: Shape
    device: int
    # False where the bytes are swapped or misaligned.
    is_plain: bool = True


class Place(abc.ABC):
    """One call's library, device and stream. The call runs inside `with`."""

    library: ClassVar[str]
    array_type: ClassVar[type]
    is_opencl: ClassVar[bool] = False
    # The library knows nothing of streams, so the result must be complete on return.
    waits: ClassVar[bool] = False

    # A CUDA device's number, an OpenCL context's address, or HOST.
    device = HOST
    stream = 0
    # What makes `stream` the library's current one.
    scope: contextlib.AbstractContextManager[object] | None = None

    def __init__(self, first: Any, name: str, stream: object) -> None:
        self.leader = name
        self.locate(first, stream)
        if stream is not None and self.device == HOST:
            raise ValueError(f"stream is given, but {name} is on the host")

    def __enter__(self) -> "Place":  # noqa: PYI034 (Python 3.10 has no Self)
        if self.scope:
            self.scope.__enter__()
        return self

    def __exit__(self, *raised: object) -> None:
        if self.scope:
            self.scope.__exit__(None, None, None)

    def refuse(self, given: object, name: str) -> NoReturn:
        """For an argument that is no array of this library."""
        raise TypeError(f"{name} is {describe_type(given)}; it must be an array of {self.library}, as {self.leader} is")

    @abc.abstractmethod
    def locate(self, first: Any, stream: object) -> None:
        """Sets `device`, `stream` and `scope`."""

    @abc.abstractmethod
    def export(self, array: Any, name: str) -> object:
        """A DLPack capsule or a Layout. What the stream runs from now on sees the array's contents."""

    @abc.abstractmethod
    def claim(self, array: Any, name: str) -> None:
        """Prepares an array of the caller's for being written, or raises ValueError."""

    @abc.abstractmethod
    def new(self, shape: Shape, dtype: str, zeroed: bool) -> Any:
        """A new array in C's order."""

    @abc.abstractmethod
    def copy(self, array: Any, shape: Shape) -> Any:
        """A new array in C's order, into which `array` is broadcast."""

    def assign(self, target: Any, source: Any) -> None:
        """Copies into an array that has been claimed."""
        target[...] = source

    def deliver(self, array: Any) -> Any:
        """What the caller gets for a new result."""
        return array


def describe_type(given: object) -> str:
    """For messages."""
    return (
        "None" if given is None else f"a {type(given).__module__}.{type(given).__qualname__}".replace("builtins.", "")
    )


def cuda_stream_of(stream: Any) -> int:
    """The CUstream of any library's stream object, or of an integer."""
    if hasattr(stream, "__cuda_stream__"):
        return int(stream.__cuda_stream__()[1])
    address = getattr(stream, "cuda_stream", getattr(stream, "ptr", stream))
    if not isinstance(address, int) or isinstance(address, bool) or address < 0:
        raise TypeError(f"stream is {describe_type(stream)}; it must be a CUDA stream, or the address of one")
    return address
