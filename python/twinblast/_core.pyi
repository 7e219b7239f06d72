import enum
from typing import Any

from twinblast._places.base import Place

__version__: str
FORMATS: dict[str, tuple[int, int, int]]

class Form(enum.Enum):
    VECTOR = 0
    MATRIX = 2
    ADJACENT = 3

def matmul(
    place: Place,
    a: object,
    b: object,
    ends: object,
    alpha: object,
    beta: object,
    c: object,
    bias: object,
    activation: int,
    scale_a: object,
    scale_b: object,
    out: object,
    out_dtype: str | None,
    math: int,
) -> Any: ...
def run(place: Place, routine: str, arguments: tuple[object, ...], /) -> list[Any]: ...
def devices() -> list[tuple[str, str, int]]: ...
