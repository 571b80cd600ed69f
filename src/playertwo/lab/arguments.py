"""Checks on the arguments that the lab's functions share."""

from playertwo.core.errors import InputError, quote

MAX_GAMES = 10_000_000


def check_count(name: str, count: int, least: int = 1, most: int = MAX_GAMES) -> None:
    if not (isinstance(count, int) and least <= count <= most):
        raise InputError(f"{name} must be from {least} to {most:,}, not {quote(count)}")


def check_seed(seed: int) -> None:
    if not isinstance(seed, int) or seed < 0:
        raise InputError(f"the seed must be a whole number, and not be negative: {quote(seed)}")
