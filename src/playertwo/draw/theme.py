"""The colours that the arcade and its games share."""

from typing import TypeAlias

#: Red, green and blue from 0 to 255, and optionally opacity.
Colour: TypeAlias = tuple[int, ...]

NIGHT = (14, 15, 34)
DUSK = (38, 28, 72)
PANEL = (28, 29, 60)
EDGE = (66, 68, 118)
TEXT = (240, 240, 252)
DIM = (156, 158, 198)
ACCENT = (255, 206, 84)
GOOD = (110, 226, 160)
BAD = (255, 112, 124)
WHITE = (255, 255, 255)
SEATS = ((96, 204, 255), (255, 140, 196), (140, 230, 140), (255, 180, 100))


def mix(colour: Colour, other: Colour, share: float) -> Colour:
    """`colour`, moved `share` of the way to `other`."""
    return tuple(round(a + (b - a) * share) for a, b in zip(colour[:3], other, strict=False))
