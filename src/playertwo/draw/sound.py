"""Short sounds, made from numbers."""

from __future__ import annotations

import contextlib
import functools
from dataclasses import dataclass

import numpy as np

from playertwo.draw.library import pygame

_RATE = 44_100


@dataclass(frozen=True)
class Tune:
    """Notes in semitones above middle C, played one after another."""

    notes: tuple[float, ...]
    seconds_each: float = 0.05
    volume: float = 0.2

    def up(self, semitones: float) -> Tune:
        return Tune(tuple(note + semitones for note in self.notes), self.seconds_each, self.volume)


class Speaker:
    """Plays tunes, or nothing on a machine that has no sound."""

    def __init__(self) -> None:
        self.muted = False
        with contextlib.suppress(pygame.error):
            pygame.mixer.init(_RATE, -16, 1, 512, allowedchanges=0)
        self._sound = functools.lru_cache(maxsize=128)(_synthesise)

    def play(self, tune: Tune) -> None:
        if not self.muted and pygame.mixer.get_init():
            self._sound(tune).play()


def _synthesise(tune: Tune) -> pygame.mixer.Sound:
    time = np.arange(round(_RATE * tune.seconds_each)) / _RATE
    envelope = np.minimum(time / 0.003, 1) * (
        1 - time / tune.seconds_each
    )  # no click at either end
    phases = [2 * np.pi * 261.63 * 2 ** (note / 12) * time for note in tune.notes]
    wave = np.concatenate([(np.sin(p) + np.sin(3 * p) / 4) * envelope for p in phases])
    return pygame.mixer.Sound(buffer=(wave * tune.volume * 26_000).astype(np.int16).tobytes())
