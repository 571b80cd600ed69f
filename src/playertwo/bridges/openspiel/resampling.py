"""Dealing a game again by OpenSpiel's `resample_from_infostate`, once that is seen to be fair."""

from collections.abc import Callable, Iterator
from random import Random
from typing import Any

from playertwo.core.errors import InputError
from playertwo.core.rng import Rng

_GAMES_TRIED, _POSITIONS_A_GAME, _TWINS_A_POSITION = 8, 4, 8
_LONGEST_GAME = 200
#: Those that it is not safe to look for.
_KNOWN_FAULTS = {"bridge": "can go on for ever"}


class Resampler:
    """Deals states with OpenSpiel's own sampler."""

    def __init__(self, game: Any) -> None:
        """Raises InputError if the game has no sampler, or one that would let an opponent cheat."""
        import pyspiel

        name = game.get_type().short_name
        try:
            fault = _KNOWN_FAULTS.get(name) or next(_faults(game), "")
        except pyspiel.SpielError:
            raise InputError(
                f"{name} has hidden information, and OpenSpiel cannot deal it again from one "
                "player's view (resample_from_infostate); write it as CardRules or HiddenRules"
            ) from None
        if fault:
            raise InputError(
                f"{name} has hidden information, and OpenSpiel's way of dealing it again {fault}; "
                "write it as CardRules or HiddenRules"
            )

    def keep(self, state: Any, seat: int) -> Any:
        """A deal with a fixed seed, since the sampler needs a whole state to start from."""
        return _resampled(state, seat, 0)

    def dealer(self, kept: Any, seat: int) -> Callable[[Random], Any]:
        return lambda random: kept.resample_from_infostate(seat, random.random)


def _resampled(state: Any, seat: int, seed: int) -> Any:
    return state.resample_from_infostate(seat, Random(seed).random)


def _faults(game: Any) -> Iterator[str]:
    """Two states that a seat cannot tell apart have to give the same deal from the same seed."""
    rng = Rng("twins")
    for _ in range(_GAMES_TRIED):
        states = [game.new_initial_state()]
        while not states[-1].is_terminal() and len(states) < _LONGEST_GAME:
            states.append(states[-1].child(rng.choice(states[-1].legal_actions())))
        decisions = [index for index, state in enumerate(states) if state.is_player_node()]
        for index in rng.shuffled(decisions)[:_POSITIONS_A_GAME]:
            state = states[index]
            seat = state.current_player()
            dealt = _resampled(state, seat, 1)
            if _known_to(dealt, seat) != _known_to(state, seat):
                yield "changes what that player can see"
            twins = (_twin(states[: index + 1], rng) for _ in range(_TWINS_A_POSITION))
            for twin in (dealt, *filter(None, twins)):
                is_alike = _known_to(twin, seat) == _known_to(state, seat)
                if is_alike and str(_resampled(twin, seat, 1)) != str(dealt):
                    yield "depends on what is hidden, so an opponent would cheat"


def _known_to(state: Any, seat: int) -> tuple[int, str]:
    has_memory = state.get_game().get_type().provides_information_state_string
    text = state.information_state_string(seat) if has_memory else state.observation_string(seat)
    return state.current_player(), text


def _twin(states: list[Any], rng: Rng) -> Any:
    """The last of these states, had one earlier move been another; None if that cannot be."""
    if len(states) < 2:
        return None
    actions, changed = states[-1].history(), rng.below(len(states) - 1)
    twin = states[changed].child(rng.choice(states[changed].legal_actions()))
    for action in actions[changed + 1 :]:
        if action not in twin.legal_actions():
            return None
        twin.apply_action(action)
    return twin
