"""A property that is worked out once, for objects that several threads use side by side."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

Value = TypeVar("Value")


class lazy(Generic[Value]):  # noqa: N801
    """As `functools.cached_property`, which before Python 3.12 holds one lock for all objects of a class."""

    def __init__(self, work_out: Callable[[Any], Value]) -> None:
        self._work_out = work_out

    def __get__(self, owner: object, _: type | None = None) -> Value:
        value = owner.__dict__[self._work_out.__name__] = self._work_out(owner)
        return value
