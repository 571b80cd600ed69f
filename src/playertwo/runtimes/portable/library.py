"""What Python has built in."""

import math
from typing import TypeVar

T = TypeVar("T")


def filled(count: int, item: T) -> list[T]:
    items = []
    for _ in range(count):
        items.append(item)
    return items


def numbers_between(start: int, stop: int) -> list[int]:
    return [number for number in range(start, stop)]


def sliced(items: list[T], start: int, stop: int) -> list[T]:
    return [items[index] for index in range(start, min(stop, len(items)))]


def copied(items: list[T]) -> list[T]:
    return sliced(items, 0, len(items))


def extend(items: list[T], more: list[T]) -> None:
    for item in more:
        items.append(item)


def concatenated(first: list[T], second: list[T]) -> list[T]:
    both = copied(first)
    extend(both, second)
    return both


def write_into(items: list[T], start: int, values: list[T]) -> None:
    for index, value in enumerate(values):
        items[start + index] = value


def reverse(items: list[T]) -> None:
    write_into(items, 0, [items[len(items) - 1 - index] for index in range(len(items))])


def index_of(items: list[T], wanted: T) -> int:
    """Or -1."""
    for index, item in enumerate(items):
        if item == wanted:
            return index
    return -1


def distinct(items: list[T]) -> list[T]:
    return [item for index, item in enumerate(items) if index_of(items, item) == index]


def joined(parts: list[str], separator: str) -> str:
    whole = ""
    for index, part in enumerate(parts):
        whole = whole + separator + part if index else part
    return whole


def as_floats(numbers: list[int]) -> list[float]:
    return [number for number in numbers]


def as_counts(switches: list[bool]) -> list[float]:
    return [1.0 if switch else 0.0 for switch in switches]


def sum_of(numbers: list[float]) -> float:
    whole = 0.0
    for number in numbers:
        whole += number
    return whole


def smallest(numbers: list[float]) -> float:
    least = numbers[0]
    for number in numbers:
        least = min(least, number)
    return least


def place_of_largest(numbers: list[float]) -> int:
    """The first, if several are equal."""
    place = 0
    for index, number in enumerate(numbers):
        if number > numbers[place]:
            place = index
    return place


def largest(numbers: list[float]) -> float:
    return numbers[place_of_largest(numbers)]


def compare_rows(first: list[float], second: list[float]) -> int:
    """Below 0 if the first is less, as words are ordered; 0 if they are equal."""
    for one, other in zip(first, second, strict=False):
        if one != other:
            return -1 if one < other else 1
    return len(first) - len(second)


def place_of_largest_row(rows: list[list[float]]) -> int:
    place = 0
    for index, row in enumerate(rows):
        if compare_rows(row, rows[place]) > 0:
            place = index
    return place


def truncate(items: list[T], length: int) -> None:
    while len(items) > length:
        items.pop()


def sorted_by(items: list[T], keys: list[float], is_descending: bool) -> list[T]:
    return sorted_by_rows(items, [[key] for key in keys], is_descending)


def sorted_by_rows(items: list[T], keys: list[list[float]], is_descending: bool) -> list[T]:
    """By binary insertion. Items with equal keys keep their order."""
    order: list[int] = []
    sign = -1 if is_descending else 1
    for index, key in enumerate(keys):
        low, high = 0, index
        while low < high:
            middle = (low + high) // 2
            if sign * compare_rows(key, keys[order[middle]]) < 0:
                high = middle
            else:
                low = middle + 1
        order.insert(low, index)
    return [items[index] for index in order]


def rounded(number: float) -> int:
    """A half goes to the even neighbour."""
    below = math.floor(number)
    is_up = number - below > 0.5 or (number - below == 0.5 and abs(below) % 2 == 1)
    return below + 1 if is_up else below


def modulo(number: float, divisor: float) -> float:
    """It has the divisor's sign."""
    return number - divisor * math.floor(number / divisor)


def floor_divided(number: float, divisor: float) -> float:
    return math.floor(number / divisor)


def with_sign_of(size: float, signed: float) -> float:
    return -abs(size) if signed < 0 else abs(size)


def is_finite(number: float) -> bool:
    return abs(number) < math.inf


def highest_bit(word: int) -> int:
    place = -1
    while word > 0:
        word, place = word // 2, place + 1
    return place
