"""An action game's placements as Rules, so that everything else can treat them as moves."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from playertwo.core.action.routes import Placement, Router
from playertwo.core.action.rules import ActionRules, match_world
from playertwo.core.action.trial import Position, Trial, capture
from playertwo.core.errors import IllegalMoveError, InputError, RulesError, quote
from playertwo.core.model.traits import Adapter, Timing, Traits
from playertwo.core.rules import Rules
from playertwo.core.sandbox.keys import Keys
from playertwo.core.sandbox.sandbox import sandbox_of
from playertwo.core.sources import source_of

_LONGEST_COUNTDOWN = 30  # seconds


class PlacementRules(Rules[Position, Placement], Adapter):
    """Its own search tries the placements a few at a time. These methods find them all at once."""

    search = "placements"
    example_position = "0"
    notation = "A seed, for the first player's first decision. For any other, give a replay."

    def __init__(self, attached: ActionRules) -> None:
        self.attached = attached
        self.style = attached.style

    def traits(self, usual: Traits) -> Traits:
        kind: type = type(self.attached)
        return replace(
            usual,
            name=kind.__name__,
            about=(kind.__doc__ or "").strip().partition("\n")[0],
            timing=Timing.STEERED,
            hooks=usual.hooks | {"features", "observation", "parse_position", "show"},
            sources=source_of(kind),
        )

    def prepare(self) -> None:
        sandbox_of(self.attached).refresh()

    def moves(self, state: Position) -> Sequence[Placement]:
        trial = Trial(state)
        with trial.world:
            router = Router(trial, state.tap_frames)
            found = router.placements(router.start(state.delay_frames), tucks=False)
            return [each[0] for each in found if each]

    def play(self, state: Position, move: Placement) -> Position:
        trial = Trial(state)
        with trial.world:
            router = Router(trial, state.tap_frames)
            found = router.placements(router.start(state.delay_frames), move.row is not None)
            for placement, copy in filter(None, found):
                if placement == move:
                    return replace(state, saved=copy.save())
        raise IllegalMoveError(f"the pose {move} cannot be reached")

    def features(self, state: Any, seat: int) -> Mapping[str, float]:
        """A search gives it the board of a copy, in place of a Position."""
        if not isinstance(state, Position):
            return self.attached.features(state)
        trial = Trial(state)
        with trial.world:
            return self.attached.features(trial.copy().board)

    def observation(self, state: Any, seat: int) -> Any:
        """A learned evaluation gives it a board, as a search does, and reads all of that."""
        return dict(self.features(state, seat)) if isinstance(state, Position) else state

    def parse_position(self, text: str) -> Position:
        word = "0" if text.strip().lower() == "start" else text.strip()
        if not (word.isdecimal() and len(word) < 19):
            raise InputError(f"{quote(text)} is not a position. {self.notation}")
        return first_position(self.attached, int(word))

    def show(self, state: Position) -> str:
        return ", ".join(f"{name} {value:g}" for name, value in self.features(state, 0).items())


def first_position(rules: ActionRules, seed: int) -> Position:
    """The first player's, once any countdown is over."""
    world = match_world(rules, seed)
    with world:
        match = rules.start(seed)
        while rules.decision(rules.board(match, 0)) is None:
            if world.moment.seconds > _LONGEST_COUNTDOWN:
                raise RulesError(
                    f"{type(rules).__name__}.decision() is still None after "
                    f"{_LONGEST_COUNTDOWN} s; have start() skip any menu"
                )
            world.moment.begin_frame(())
            rules.step(match, [Keys()] * rules.seats)
        return capture(rules, match, 0, 0)
