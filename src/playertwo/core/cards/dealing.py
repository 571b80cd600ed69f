"""Dealing cards at random into piles, where some cards cannot be in some piles."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Generic, TypeVar

Card = TypeVar("Card")


class NoDealError(Exception):
    """No deal meets all the constraints."""


class Dealer(Generic[Card]):
    """It deals `cards` into piles of these sizes, which have to add up to their number.

    The cards with the fewest piles to go to are dealt first. Every deal that fits can come up. All
    are equally likely if, of any two cards' sets of piles, one lies within the other or apart.
    """

    def __init__(
        self, cards: Sequence[Card], sizes: Sequence[int], may_go: Callable[[Card, int], bool]
    ) -> None:
        self._sizes = list(sizes)
        piles = [pile for pile, size in enumerate(sizes) if size]
        choices = [(card, [pile for pile in piles if may_go(card, pile)]) for card in cards]
        self._free = [card for card, allowed in choices if len(allowed) == len(piles)]
        self._bound = [(card, allowed) for card, allowed in choices if len(allowed) < len(piles)]
        self._bound.sort(key=lambda choice: len(choice[1]))

    def deal(self, random: Random) -> list[list[Card]]:
        """Each pile's cards, in a random order. Raises NoDealError if no deal fits."""
        room = self._sizes.copy()
        #: For each pile, its cards that are bound, each with the piles that it may go to.
        placed: list[list[tuple[Card, list[int]]]] = [[] for _ in room]
        for card, allowed in self._bound:
            weights = [room[pile] for pile in allowed]
            if any(weights):
                pile: int | None = random.choices(allowed, weights)[0]
            else:
                pile = _make_room(allowed, placed, room, set())
            if pile is None:
                raise NoDealError
            placed[pile].append((card, allowed))
            room[pile] -= 1
        free = shuffled(self._free, random)
        piles = []
        for bound, count in zip(placed, room, strict=True):
            cards, free = free[:count], free[count:]
            piles.append(shuffled(cards + [card for card, _ in bound], random) if bound else cards)
        return piles


def shuffled(cards: list[Card], random: Random) -> list[Card]:
    """Twice as quick as `Random.shuffle`, and the same in every version of Python."""
    draw = random.random
    return sorted(cards, key=lambda _: draw())


def _make_room(
    piles: list[int], placed: list[list[tuple[Card, list[int]]]], room: list[int], tried: set[int]
) -> int | None:
    """One of `piles` that has room, after moving cards along an augmenting path if need be."""
    for pile in piles:
        if room[pile]:
            return pile
    for pile in piles:
        if pile in tried:
            continue
        tried.add(pile)
        for index, (_, allowed) in enumerate(placed[pile]):
            other = _make_room(allowed, placed, room, tried)
            if other is not None:
                placed[other].append(placed[pile].pop(index))
                room[other] -= 1
                room[pile] += 1
                return pile
    return None
