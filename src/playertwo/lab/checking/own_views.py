"""The leak test of a `view` and `deal` that were written by hand.

Nothing says what those mean to hide. But if a view shows something that follows from a secret, and
its deals take no notice of that, then they hold values that play never gives with such a view.
"""

import re
from collections import Counter
from collections.abc import Callable, Hashable
from typing import Any, TypeAlias
from weakref import WeakSet

from playertwo.core.cards.rules import CardRules
from playertwo.core.errors import LeakError, RulesError, player_name, quote
from playertwo.core.hidden import first_state
from playertwo.core.model import Model
from playertwo.core.rng import Rng
from playertwo.core.sandbox.difference import leaves
from playertwo.core.sandbox.luck import Roll
from playertwo.core.sandbox.sandbox import Sandbox
from playertwo.core.sandbox.snapshot import Snapshot
from playertwo.core.sources import is_core

_SAMPLES, _FEWEST_ALIKE, _DEALS = 240, 40, 40
#: A value is taken to be impossible if so large a share of the deals has one that play has never
#: given, while hardly any of the samples has had a value of its own (Good and Turing's estimate).
_STRAY_SHARE, _UNSEEN_SHARE = 0.25, 0.03
_QUICK_POSITIONS = 4

#: The plain values in a state, each with its path, less any indices.
_Values: TypeAlias = set[tuple[str, Hashable]]

_tested: WeakSet[Sandbox] = WeakSet()


def refuse_leaking_view(model: Model) -> None:
    """The quick test, for the lab. CardRules have their own, before any opponent plays."""
    is_own = model.traits.hidden_information and not isinstance(model.author, CardRules)
    if is_own and model.is_sandboxed and model.sandbox not in _tested:
        try:
            compare_deals_with_play(model, 0, _QUICK_POSITIONS)
        except RulesError:
            raise
        except Exception:
            return  # a crash is reported from the game in which it happens
        _tested.add(model.sandbox)


def compare_deals_with_play(model: Model, seed: int, positions: int) -> str:
    """Raises LeakError. Returns why it could not be run, if it could not."""
    if not model.is_sandboxed:
        return "the rules are compiled"
    if not model.has("view") or _is_a_bridge(type(model.author)):
        return ""
    with model.sandbox.new_thinking() as world:
        world.begin(Roll(seed), None)
        comparison = _Comparison(model, Rng(seed, "views"))
        while positions > 0:
            positions -= comparison.play_a_game(positions)
    return "" if comparison.count else "too few random games gave a seat the same view"


def _is_a_bridge(kind: type) -> bool:
    """One tests the sampler that it borrows."""
    return is_core(kind) or kind.__module__.startswith("playertwo.bridges")


class _Comparison:
    """Of the deals from a view with the states that play leads to under that same view."""

    def __init__(self, model: Model, rng: Rng) -> None:
        self._model, self._rng, self.count = model, rng, 0

    def play_a_game(self, most_positions: int) -> int:
        model, tried = self._model, 1
        firsts = [self._first() for _ in range(_SAMPLES)]
        self._compare(firsts, self._rng.below(model.traits.seats), lambda path: True)
        state = firsts[0]
        while tried < most_positions and (mover := model.mover(state)) is not None:
            seat = (mover + 1) % model.traits.seats
            self._try_a_move(state, seat)
            state, tried = self._after(state, self._rng.choice(model.moves(state))), tried + 1
        return tried

    def _try_a_move(self, state: Any, seat: int) -> None:
        """From each of many deals. If they differ in their legal moves, then a move may rightly
        tell of the cards that were held, and only a secret that it has made is tested."""
        model, name = self._model, self._model.rules.move_name
        deal = model.dealer(model.view(model.copy(state), seat), seat)
        deals = [deal(self._rng.below(2**31)) for _ in range(_SAMPLES)]
        deals = [each for each in deals if model.mover(each) is not None]
        options = [{name(move): move for move in model.moves(each)} for each in deals]
        common = sorted(set.intersection(*map(set, options))) if options else []
        is_alike = all(len(each) == len(common) for each in options)
        sampled = [_values_in(model, each) for each in deals[:_DEALS]]
        secret = {path for each in sampled for path, _ in each ^ sampled[0]}
        wanted = self._rng.choice(common) if common and is_alike and len(common) > 4 else None
        afters = [
            self._after(each, moves[wanted or self._rng.choice(list(moves))])
            for each, moves in zip(deals, options, strict=True)
        ]
        self._compare(afters, seat, lambda path: is_alike or path not in secret)

    def _compare(self, states: list[Any], seat: int, is_tested: Callable[[str], bool]) -> None:
        model, by_view = self._model, dict[Hashable, list[Any]]()
        for state in states:
            if model.mover(state) is not None:
                by_view.setdefault(Snapshot(model.view(state, seat)).key, []).append(state)
        alike = max(by_view.values(), key=len, default=[])
        if len(alike) < _FEWEST_ALIKE:
            return
        self.count += 1
        deal = model.dealer(model.view(model.copy(alike[0]), seat), seat)
        dealt = [_values_in(model, deal(self._rng.below(2**31))) for _ in range(_DEALS)]
        real = Counter(value for state in alike for value in _values_in(model, state))
        strays = [{path: x for path, x in each if (path, x) not in real} for each in dealt]
        rare = Counter(path for (path, _), count in real.items() if count == 1)
        agreed = {path for each in dealt for path, x in each if (path, x) in real}
        for path, count in Counter(path for each in strays for path in each).items():
            is_known = path in agreed and rare[path] <= _UNSEEN_SHARE * len(alike)
            if is_known and is_tested(path) and count >= _STRAY_SHARE * _DEALS:
                value = next(each[path] for each in strays if path in each)
                raise LeakError(
                    f"{model.traits.name}.view()",
                    f"tells {player_name(seat)} something of {path}: deal() puts {quote(value)} "
                    "there, which play never does with such a view",
                    "leave out of the view whatever follows from what is hidden; or, if the seat "
                    "is told it, have deal() agree with it",
                )

    def _first(self) -> Any:
        return self._settled(first_state(self._model.rules, self._rng.below(2**31)))

    def _after(self, state: Any, move: Any) -> Any:
        return self._settled(self._model.play(state, move))

    def _settled(self, state: Any) -> Any:
        """After any moves of chance."""
        model = self._model
        while model.outcome(state) is None and (odds := model.odds(state)):
            state = model.play(state, model.moves(state)[self._rng.weighted(odds)])
        return state


def _values_in(model: Model, state: Any) -> _Values:
    found = leaves(model.to_game(state))
    return {(re.sub(r"\[\d+\]", "", path), value) for path, value in found}
