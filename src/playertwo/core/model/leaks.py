"""The leak test of a card game: two games that a seat cannot tell apart must give it the same view.

It goes by induction. Twin first deals differ only in face-down cards. So do twin positions, on
which the same move is then made. If the seat sees the same piles afterwards, any other difference
between its views has been worked out from a card that it has not seen.
"""

import contextlib
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple
from weakref import WeakKeyDictionary

from playertwo.core.cards.guesses import Arrangement, Guesses, kinds_in
from playertwo.core.cards.layout import layout_of
from playertwo.core.cards.paths import Path
from playertwo.core.cards.sight import LIST_IT, Sight
from playertwo.core.errors import LeakError, RulesError, player_name
from playertwo.core.model.with_variables import Whole
from playertwo.core.rng import Rng
from playertwo.core.sandbox.difference import first_difference
from playertwo.core.sandbox.luck import Roll, present_luck
from playertwo.core.sandbox.present import present
from playertwo.core.sandbox.sandbox import Sandbox
from playertwo.core.sandbox.scope import Kind

if TYPE_CHECKING:
    from playertwo.core.model.base import Model

#: Before any opponent plays. That takes some tens of milliseconds for a small game.
_QUICK_MOVES = 60
_TWIN_DEALS, _MOST_COUNTERPARTS = 3, 30

_tested: WeakKeyDictionary[Sandbox, bool] = WeakKeyDictionary()


def refuse_leaks(model: "Model") -> None:
    """The quick test, once for each rules."""
    if model.sandbox not in _tested and not (present.world and present.world.is_thinking):
        LeakTest(model, 0).run(_QUICK_MOVES)
        _tested[model.sandbox] = True


def cards_part(model: "Model", state: Any) -> Any:
    """The game's own state, to which the paths of `piles` lead."""
    state = model.to_game(state)
    return state.state if type(state) is Whole else state


class _RiggedShuffle(Random):
    """Its first draws are given. A shuffle makes one for each card of the deck, and sorts by it."""

    def __init__(self, draws: Sequence[float]) -> None:
        super().__init__(0)
        self._draws = iter(draws)

    def random(self) -> float:
        return next(self._draws, None) or super().random()


class _Seen(NamedTuple):
    """A position, as one seat has it."""

    state: Any
    view: Any
    guesses: Guesses


class LeakTest:
    """It raises LeakError."""

    def __init__(self, model: "Model", seed: int) -> None:
        self._model, self._rng = model, Rng(seed, "leaks")
        self._layout = layout_of(model.author)
        self._sights = [Sight(self._layout, seat) for seat in range(model.traits.seats)]
        self._luck = 0
        #: How many twins it has compared after a move, and why it could not go on, if it could not.
        self.compared, self.obstacle = 0, ""

    def run(self, moves: int) -> None:
        """Over so many moves of random games. A crash in those is for `check` to report."""
        sandbox = self._model.sandbox
        _ = self._layout.catalogue_paths  # which finds a path that leads nowhere
        with sandbox.undoing_everything((Kind.OWN, Kind.PRIVATE)), sandbox.new_thinking(False):
            try:
                while moves > 0:
                    moves -= self._play_a_game(moves)
            except RulesError:
                raise
            except Exception as error:
                self.obstacle = f"the game raised {type(error).__name__}"

    def _play_a_game(self, most_moves: int) -> int:
        model, state, made = self._model, self._try_first_deals(), 1
        while made < most_moves and model.traits.is_simulated and model.outcome(state) is None:
            self._luck += 1
            names = self._random_line(state)
            after = self._after(state, names)
            if model.outcome(after) is None:
                others = [x for x in self._sights if x.seat != model.mover(state)]
                is_own = not others or self._rng.below(len(self._sights) + 1) == 0
                sight = self._rng.choice(self._sights if is_own else others)
                self._try_twins(sight, state, names, after)
            state, made = after, made + 1
        return made

    def _try_first_deals(self) -> Any:
        deck, self._luck = self._layout.deck, self._luck + 1
        draws = [self._rng.random() for _ in deck.cards]
        first = self._first_deal(draws)
        for sight in self._sights:
            real = self._seen(sight, first)
            in_sight, everywhere = sight.in_sight(real.view), range(len(draws))
            unseen = [x for x in everywhere if deck.kind_of(deck.cards[x]) not in in_sight]
            for _ in range(_TWIN_DEALS):
                moved = unseen if len(unseen) > 1 else self._rng.shuffled(list(everywhere))[:2]
                twin_draws = list(draws)
                for index, other in zip(moved, self._rng.shuffled(moved), strict=True):
                    twin_draws[index] = draws[other]
                twin = self._seen(sight, self._first_deal(twin_draws))
                if self._look_alike(sight, real, twin) and (leak := _difference(real, twin)):
                    self._confirm(sight, leak, real, self._first_deal(draws))
        return first

    def _try_twins(self, sight: Sight, state: Any, names: list[str], after: Any) -> None:
        before, real = self._seen(sight, state), self._seen(sight, after)
        if sight.in_sight(before.view) - sight.in_sight(real.view) - self._own_cards(real):
            return  # the table has been cleared, so the move may have shown cards that are gone
        true = before.guesses.arrangement_in(cards_part(self._model, state))
        if sight.derived:  # what is worked out again may not be all that the game had there
            real = self._seen(sight, self._after(self._state_with(before, true), names))
        for arrangement in self._rearrangements(sight, before, true, real):
            # A twin may be unlike any state that the game expects, as with an unsorted hand.
            twins: list[_Seen] = []
            with contextlib.suppress(Exception):
                twins = self._twins_after(sight, before, arrangement, names, real)
            self.compared += bool(twins)
            leaks = [_difference(real, twin) for twin in twins]
            if leaks and all(leaks):
                again = self._after(self._state_with(before, true), names)
                self._confirm(sight, leaks[0], real, again)

    def _rearrangements(
        self, sight: Sight, before: _Seen, true: Arrangement, after: _Seen
    ) -> Iterator[Arrangement]:
        """All the cards that stay unseen shuffled; and a card that the move has taken exchanged."""
        kind_of, rng = self._layout.deck.kind_of, self._rng
        shown = sight.in_sight(after.view) - sight.in_sight(before.view)
        now = kinds_in(sight, after.guesses.arrangement_in(cards_part(self._model, after.state)))
        gone = {path: kinds - now.get(path, kinds) for path, kinds in kinds_in(sight, true).items()}
        groups = [
            [
                (place.path, index)
                for place in places
                for index, card in enumerate(true[place.path])
                if kind_of(card) not in shown
            ]
            for places in before.guesses.groups
        ]
        yield _moved(
            true, [x for spots in groups for x in zip(spots, rng.shuffled(spots), strict=True)]
        )
        for spots in groups:
            taken = [
                (path, index) for path, index in spots if kind_of(true[path][index]) in gone[path]
            ]
            if spots:
                one = rng.choice(taken or spots)
                other = rng.choice([spot for spot in spots if spot[0] != one[0]] or spots)
                yield _moved(true, [(one, other), (other, one)])

    def _twins_after(
        self, sight: Sight, before: _Seen, arrangement: Arrangement, names: list[str], real: _Seen
    ) -> list[_Seen]:
        """Those that look alike after the same move. If that has taken a card which is exchanged
        here, they are after any move that does the same with the card in its place."""
        model, kind_of = self._model, self._layout.deck.kind_of
        if any(before.guesses.misfits(arrangement)):
            return []
        state = self._state_with(before, arrangement)
        if model.mover(state) != model.mover(before.state):
            return []

        def alike_after(first_moves: list[str]) -> list[_Seen]:
            twins = [self._seen(sight, self._after(state, [x, *names[1:]])) for x in first_moves]
            return [twin for twin in twins if self._look_alike(sight, real, twin)]

        legal = list(map(model.rules.move_name, model.moves(state)))
        same = alike_after([names[0]] if names[0] in legal else [])
        true = before.guesses.arrangement_in(cards_part(model, before.state))
        changes = [
            (kind_of(old), kind_of(new))
            for path in true
            for old, new in zip(true[path], arrangement[path], strict=True)
            if kind_of(old) != kind_of(new)
        ]
        taken, exchanged = self._taken(sight, true, real), dict(changes)
        wanted = {
            path: Counter(exchanged.get(x, x) for x in taken[path].elements()) for path in taken
        }
        if wanted == taken or len(changes) > 2 or any(_difference(real, x) for x in same):
            return same
        others = alike_after(legal[:_MOST_COUNTERPARTS])
        return [x for x in others if self._taken(sight, arrangement, x) == wanted] or same

    def _taken(self, sight: Sight, earlier: Arrangement, after: _Seen) -> dict[Path, Counter[Any]]:
        """The kinds of the cards that have left each face-down pile."""
        now = kinds_in(sight, after.guesses.arrangement_in(cards_part(self._model, after.state)))
        return {
            path: kinds - now.get(path, Counter())
            for path, kinds in kinds_in(sight, earlier).items()
        }

    def _look_alike(self, sight: Sight, real: _Seen, twin: _Seen) -> bool:
        """Whether the seat sees the same piles, and knows nothing that rules the twin out."""
        model, faces = self._model, []
        for state, view, guesses in (real, twin):
            blanks = [(path, [*x], x.gaps, x.known) for path, x in guesses.blanks.items()]
            piles = [self._layout.part(view, place) for place in sight.seen]
            faces.append((model.outcome(state), model.mover(state), blanks, piles))
        if first_difference(*faces):
            return False
        pairs = ((real, twin), (twin, real))
        return not any(
            any(one.guesses.misfits(one.guesses.arrangement_in(cards_part(model, other.state))))
            for one, other in pairs
        )

    def _confirm(self, sight: Sight, place: str, real: _Seen, again: Any) -> None:
        if changing := _difference(real, self._seen(sight, again)):
            self.obstacle = f"{changing} differs each time, even with the same cards and moves"
            return
        culprit, who = f"{self._layout.name}.view()", player_name(sight.seat)
        name = re.sub(r"(\[\d+\])+$", "", place)
        if any(each.pile.own and str(each) == place for each in sight.face_down):
            problem = f"tells {who} which cards are in {place}, which has drawn from unseen ones"
            raise LeakError(
                culprit, problem, "use own=True only if all see each card that it gains"
            )
        raise LeakError(
            culprit, f"shows `{name}` to {who}, though it follows from unseen cards", LIST_IT
        )

    def _own_cards(self, seen: _Seen) -> Any:
        return self._layout.deck.count(
            x for blank in seen.guesses.blanks.values() for x in blank.pool
        )

    def _seen(self, sight: Sight, state: Any) -> _Seen:
        view = sight.view(cards_part(self._model, state))
        return _Seen(state, view, Guesses(sight, view))

    def _state_with(self, seen: _Seen, arrangement: Arrangement) -> Any:
        state = seen.guesses.state_with(arrangement)
        if type(seen.state) is Whole:
            state = Whole(state, list(seen.state.variables))
        return self._model.from_game(state, 0)

    def _first_deal(self, draws: Sequence[float]) -> Any:
        present_luck().begin(Roll(self._luck))
        return self._model.particular.first_deal(_RiggedShuffle(draws))

    def _random_line(self, state: Any) -> list[str]:
        """The name of one move; or of each in a round of simultaneous ones."""
        model, names = self._model, list[str]()
        while True:
            moves, odds = model.moves(state), model.odds(state)
            move = moves[self._rng.weighted(odds)] if odds else self._rng.choice(moves)
            names.append(model.rules.move_name(move))
            if not (model.traits.simultaneous and model.pending(state := model.play(state, move))):
                return names

    def _after(self, state: Any, names: list[str]) -> Any:
        model = self._model
        for name in names:
            move = next(x for x in model.moves(state) if model.rules.move_name(x) == name)
            present_luck().begin(Roll(self._luck))
            state = model.play(state, move)
        return state


def _difference(real: _Seen, twin: _Seen) -> str:
    """A place at which their views differ; or else empty."""
    for place in real.guesses.places:
        if first_difference(real.guesses.blanks[place.path], twin.guesses.blanks[place.path]):
            return str(place)
    path = first_difference(real.view, twin.view)
    return path.replace("['", ".").replace("']", "").removeprefix("state.")


def _moved(
    cards: Arrangement, moves: list[tuple[tuple[Path, int], tuple[Path, int]]]
) -> Arrangement:
    moved = {path: list(pile) for path, pile in cards.items()}
    for (path, index), (other_path, other_index) in moves:
        moved[path][index] = cards[other_path][other_index]
    return moved
