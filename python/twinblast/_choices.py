"""Arguments that name one of a few choices."""

from collections.abc import Mapping
from typing import Any, TypeVar

_Value = TypeVar("_Value")


def choose(name: str, given: object, choices: Mapping[Any, _Value]) -> _Value:
    """What the choice stands for. Raises ValueError for any other."""
    try:
        return choices[given]
    except (KeyError, TypeError):
        raise ValueError(f"{name} is {given!r}; it must be one of {', '.join(map(repr, choices))}") from None
