"""An attached game that is steered all the time, as RealTimeRules."""

import functools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from playertwo.core.action.rules import ActionRules, controls_of, has
from playertwo.core.buttons import Buttons
from playertwo.core.copying import Copying
from playertwo.core.errors import InputError, quote
from playertwo.core.model.traits import Adapter, Traits
from playertwo.core.own_bot import OwnBot
from playertwo.core.real_time import RealTimeRules
from playertwo.core.sandbox.keys import Keys
from playertwo.core.sandbox.present import present
from playertwo.core.sandbox.sandbox import WrappedState, Wrapper, sandbox_of
from playertwo.core.sources import source_of


@dataclass(slots=True)
class Steered(WrappedState):
    """The state: a match, with each seat's buttons on its latest frame."""

    match: Any
    held: bytes


class SteeredRules(RealTimeRules[Steered], Adapter, Wrapper):
    """Each method is the attached game's own."""

    example_position = "0"
    notation = "A seed, for the first frame of that match. For any other, give a replay."

    def __init__(self, attached: ActionRules) -> None:
        self.wrapped = attached
        self.style, self.shared, self.seats = attached.style, attached.shared, attached.seats
        self.fps, self.seconds_limit = attached.fps, attached.seconds_limit
        self.buttons = attached.buttons or [
            Buttons.NONE,
            *map(Buttons, controls_of(attached, 0).steering),
        ]
        has_copy = isinstance(attached, Copying) and type(attached).copy is not Copying.copy
        self._has_own_copy = has_copy and not attached.shared
        self._keys = functools.lru_cache(maxsize=4096)(self._keys_for)

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.wrapped,)

    def traits(self, usual: Traits) -> Traits:
        attached = self.wrapped
        kind: type = type(attached)
        own = {"features": has(attached, "features"), "bot": isinstance(attached, OwnBot)}
        own["copy"] = self._has_own_copy
        return replace(
            usual,
            name=kind.__name__,
            about=(kind.__doc__ or "").strip().partition("\n")[0],
            hooks=frozenset({"start", "tick", "outcome", "parse_position", *filter(own.get, own)}),
            sources=source_of(kind),
            survives_crashes=True,
        )

    def start(self) -> Steered:
        return Steered(
            self.wrapped.start(present.world.seed if present.world else 0), bytes(self.seats)
        )

    def tick(self, state: Steered, pads: Sequence[int], luck: float) -> None:
        before, state.held = state.held, bytes(pads)
        keys = self._keys(state.held, before)
        if world := present.world:
            world.moment.keys = keys
        self.wrapped.step(state.match, keys)

    def outcome(self, state: Steered) -> int | None:
        return self.wrapped.outcome(state.match)  # type: ignore[no-any-return]

    def features(self, state: Steered, seat: int) -> Mapping[str, float]:
        return self.wrapped.features(self.wrapped.board(state.match, seat))  # type: ignore[no-any-return]

    def bot(self, state: Steered, seat: int) -> Any:
        return self.wrapped.bot(state.match, seat)

    def copy(self, state: Steered) -> Steered:
        if self._has_own_copy:
            return Steered(self.wrapped.copy(state.match), state.held)
        return sandbox_of(self).copy(state)

    def move_name(self, move: Buttons) -> str:
        return super().move_name(move).replace("start", "x").replace("select", "y")

    def parse_position(self, text: str) -> Steered:
        word = "0" if text.strip().lower() == "start" else text.strip()
        if not (word.isdecimal() and len(word) < 19):
            raise InputError(f"{quote(text)} is not a position. {self.notation}")
        with sandbox_of(self).match(int(word), self.fps):
            return self.start()

    def show(self, state: Steered) -> str:
        return ", ".join(f"{name} {value:g}" for name, value in self.features(state, 0).items())

    def _resume(self, state: Steered, pads: Sequence[int]) -> None:
        state.held = bytes(pads)

    def _keys_for(self, held: bytes, before: bytes) -> tuple[Keys, ...]:
        seats = range(self.seats)
        return tuple(controls_of(self.wrapped, x).keys(held[x], before[x]) for x in seats)
