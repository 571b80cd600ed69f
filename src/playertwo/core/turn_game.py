"""A match of rules that are played in turns."""

import copy
from collections.abc import Collection, Mapping, Sequence
from statistics import fmean
from typing import Any, ClassVar

from playertwo.core.errors import IllegalMoveError, player_name, quote
from playertwo.core.game import Outcome
from playertwo.core.game_adapter import GameAdapter
from playertwo.core.model.contracts import no_moves
from playertwo.core.model.secrets import shows_move
from playertwo.core.params import Number, Option
from playertwo.core.rng import Rng, derive_seed
from playertwo.core.rules_game import RulesGame, RulesView

_A_DAY = 24 * 3600  # people take their time; it is the number of moves that ends a match


class TurnGame(RulesGame):
    """A match of turn-based Rules. Subclass it for openings, draw rules or a scene of your own."""

    _adapter = GameAdapter(
        "playertwo.lab.checking.checkers:TurnChecker", "playertwo.lab.running.table:TurnRunner"
    )
    options: ClassVar[Sequence[Option]] = (
        Number("random_moves", 0, 0, 100, "Opening moves made at random, for variety"),
    )

    def __init__(
        self, seed: int, seats: int | None = None, settings: Mapping[str, object] | None = None
    ) -> None:
        super().__init__(seed, seats, settings)
        self.frame_limit = round(self.fps * _A_DAY)
        #: (seat, move) of every move so far. Chance's seat is None.
        self.history: list[tuple[int | None, Any]] = []
        #: The state before each of them.
        self.earlier: list[Any] = []
        #: Chance's generator before each player's move, so that an undo does not roll again.
        self._luck: dict[int, Rng] = {}
        #: A move to suggest to a person. It is no part of the match.
        self.hint: Any = None
        self._turns = 0
        #: The seat that is to move, and its legal moves.
        self.mover: int | None = None
        self.legal: Sequence[Any] = ()
        self._chosen: Any = None
        #: In a game with secrets, what `position` gives on this turn.
        self._dealt: Any = None
        if self._world:  # each move is made on a copy, so from now on it must change nothing else
            self._world.is_guarded = True
        with self._playing():
            self._settle()

    def make_move(self, seat: int, move: Any) -> None:
        if seat != self.mover:
            raise IllegalMoveError(f"it is not {player_name(seat)}'s turn")
        index = self._model.index_of(move, self.legal, self.state)
        if index is not None:
            move = self.legal[index]
        elif not self.tolerates(move):
            raise IllegalMoveError(f"{quote(move)} is not a legal move here")
        self._chosen = move

    def take_back(self, seats: Collection[int]) -> bool:
        """Go back to the latest move by one of `seats`, if any."""
        made = [index for index, (seat, _) in enumerate(self.history) if seat in seats]
        if made:
            self.state, self._chosen = self.earlier[made[-1]], None
            self.rng = self._luck.pop(made[-1], self.rng)
            del self.history[made[-1] :], self.earlier[made[-1] :]
            with self._playing():
                self._settle()
        return bool(made)

    def opening_move(self) -> Any:
        """The next move of an opening that is dealt rather than chosen; None once it is over."""
        dealt = len(self.history) < self.settings.get("random_moves", 0)
        return self.rng.choice(self.legal) if dealt else None

    def tolerates(self, move: Any) -> bool:
        """Whether the referee lets a move pass that the rules do not list."""
        return False

    def refusal(self, text: str) -> str:
        """Why what a person has typed is no move here."""
        return f"{quote(text)} is not a legal move here"

    def position(self) -> Any:
        """The state that the mover's opponent is given. It shares nothing with the game."""
        model = self._model
        if not model.traits.has_secrets:
            return model.private_copy(self.state)
        if self._dealt is None:
            with model.thinking():
                self._dealt = model.position_for(self.state, self.mover or 0)
        return model.copy(self._dealt)

    def seen_by(self, seat: int) -> Any:
        """What the rules' `show`, `draw` and `spot` are given, for a person in `seat`."""
        model = self._model
        return model.view(model.copy(self.state), seat) if model.traits.has_secrets else self.state

    @property
    def revealed(self) -> int:
        """How many of the moves in `history` have taken effect. The rest are of an open round."""
        return len(self.history) - self._model.pending(self.state)

    def name_for(self, seat: int, index: int) -> str:
        """What a person in `seat` may be told of one of the moves in `history`."""
        mover, move = self.history[index]
        model, first = self._model, index - self._model.pending(self.earlier[index])
        is_round = model.traits.simultaneous and not model.odds(self.earlier[index])
        at_once = self.seats if is_round else 1
        # A move that was dealt, by chance or as an opening, has no seat in `history`.
        movers = [model.mover(state) for state in self.earlier[first : first + at_once]]
        moves = {who: self.history[first + place][1] for place, who in enumerate(movers)}
        with model.thinking():
            is_open = mover == seat or (
                index < self.revealed
                and shows_move(model, self.earlier[first], moves, movers[index - first], seat)
            )
        return self.rules.move_name(move) if is_open else "(hidden)"

    def tick(self, pads: Sequence[int]) -> None:
        move, self._chosen = self._chosen, None
        if move is not None:
            if self._model.traits.chance:
                self._luck[len(self.history)] = copy.copy(self.rng)
            if self._world:  # so that an undo does not roll again
                self._world.generators.reseed(derive_seed(self.seed, "move", len(self.history)))
            with self._playing():
                self._play(self.mover, move)
                self._settle()

    def ticks(self, tapes: Sequence[bytes], frames: int) -> int:
        if self._chosen is None:
            return frames
        self.tick(())
        return 1

    def turn(self, seat: int) -> int | None:
        return self._turns if seat == self.mover else None

    def view(self, seat: int) -> RulesView:
        turn = self.turn(seat)
        position = None if turn is None else self.position()
        return RulesView(self.frame, seat, turn, position, True, self.rules)

    def stats(self, seat: int) -> dict[str, float]:
        moves = sum(mover == seat for mover, _ in self.history)
        stats = {"moves": moves, **self.rules.features(self.state, seat)}
        if self._model.traits.has_secrets and moves:  # an empty hand says nothing of a style
            faced = [
                s for s, (mover, _) in zip(self.earlier, self.history, strict=True) if mover == seat
            ]
            seen = [self.rules.features(state, seat) for state in faced]
            for name in self._model.feature_names:
                if name in stats:
                    stats[f"mean_{name}"] = fmean([each.get(name, 0.0) for each in seen])
        return stats

    def _play(self, seat: int | None, move: Any) -> None:
        after = self._model.play(self.state, move)
        self.history.append((seat, move))
        self.earlier.append(self.state)
        self.state = after

    def _settle(self) -> None:
        """Play chance's moves, until a player is to move or the game is over."""
        model = self._model
        self._turns += 1
        self._dealt = None
        while True:
            self.mover, self.legal, self.hint = None, (), None
            self.outcome = self.judge()
            if not self.outcome and len(self.history) >= self.rules.move_limit:
                self.outcome = Outcome(None, "move limit")
            if self.outcome:
                return
            legal = self.legal = model.moves(self.state)
            if not legal:
                raise no_moves(model.traits, self.state)
            if odds := model.odds(self.state):
                self._play(None, legal[self.rng.weighted(odds)])
            elif (dealt := self.opening_move()) is not None:
                self._play(None, dealt)
            else:
                self.mover = model.turn(self.state)
                return


def viewer_after(viewer: int | None, mover: int | None, people: Sequence[int]) -> int:
    """The seat whose view a screen shows next: the mover's, unless that would be a CPU's secret."""
    if mover is not None and (mover in people or not people):
        return mover
    return next(iter(people), 0) if viewer is None else viewer
