"""Named whole numbers that compiled code can change, for the state of a running game."""

import dataclasses
from typing import Any, Generic, TypeVar

T = TypeVar("T")


class Records(Generic[T]):
    """`count` records, all zero, with the fields of a dataclass whose fields are all ints.

    Pass `array` to compiled code, where `array[i].field` can be read and assigned.
    """

    def __init__(self, kind: type[T], count: int) -> None:
        import numpy as np

        fields = [(field.name, np.int64) for field in dataclasses.fields(kind)]  # type: ignore[arg-type]
        self.array: Any = np.zeros(count, dtype=(np.record, fields))
        self._kind = kind

    def __getitem__(self, index: int) -> T:
        """A copy of one record, as the dataclass."""
        return self._kind(*self.array.item(index))
