"""Self-play for a game of turns, straight on its rules."""

import math
from collections.abc import Callable
from random import Random
from typing import Any, NamedTuple

from playertwo.core.learned.evaluation import Learned
from playertwo.core.learned.judge import Judge
from playertwo.core.model import Model
from playertwo.core.model.bot import bot_move
from playertwo.core.model.contracts import no_moves
from playertwo.core.sandbox.luck import Roll, present_luck
from playertwo.lab.learning.journal import Journal, Trail, result_for

#: Of a long list of moves, so many are looked at.
_MOST_TRIED = 48
_A_WIN = 1e9


class Manner(NamedTuple):
    """How the moves of self-play are chosen."""

    #: The chance of a random move; and up to how many of a game's first moves are random.
    exploring: float
    opening: int
    #: The share of games in which the game's own bot makes the other moves. In the rest, the move
    #: with the best learned value is made; or a random one, if nothing has been learned.
    by_bot: float


class _Choice(NamedTuple):
    """A move, and its learned value for its maker."""

    move: Any
    value: float
    #: The state after it; None if that depends on dice.
    after: Any


class MovePlayer:
    """Plays games in which every seat looks one move ahead. Looking further gave better games but
    fewer, which taught no more at Connect Four and less at Othello."""

    def __init__(
        self, model: Model, manner: Manner, learned: Learned | None, alive: Callable[[], None]
    ) -> None:
        """`alive` is called after each move."""
        self._model, self._manner, self._alive = model, manner, alive
        self._judge = learned and Judge(model, learned)
        self._is_zero_sum = bool(learned and learned.reading.is_zero_sum)
        self._scale = learned.scale if learned else 1.0
        self._random = Random(0)

    def play(self, start: Any, seed: int, journal: Journal[Any]) -> list[Trail[Any]]:
        model, manner, random = self._model, self._manner, self._random
        random.seed(seed)
        state = model.private_copy(start)
        opening = random.randint(0, manner.opening)
        is_by_bot = model.has("bot") and random.random() < manner.by_bot
        seats, results = journal.seats, [math.nan] * model.traits.seats
        with model.thinking():
            for number in range(model.rules.move_limit):
                if (outcome := model.outcome(state)) is not None:
                    results = [result_for(model, state, outcome, x) for x in range(len(results))]
                    break
                for seat in seats:
                    journal.note(state, seat)
                explores = number < opening or random.random() < manner.exploring
                if self._judge and not is_by_bot and not model.odds(state):
                    state = self._after_choice(state, explores, journal)
                else:
                    state = self._after(state, self._quick_move(state, is_by_bot and not explores))
                self._alive()
            return journal.close(results, state)

    def _quick_move(self, state: Any, is_by_bot: bool) -> Any:
        """Chance's, the bot's, or a random one."""
        if odds := self._model.odds(state):
            return self._random.choices(self._moves(state), odds)[0]
        if is_by_bot:
            return bot_move(self._model, state, self._model.turn(state))
        return self._random.choice(self._moves(state))

    def _after_choice(self, state: Any, explores: bool, journal: Journal[Any]) -> Any:
        seat, moves = self._model.turn(state), self._moves(state)
        if len(moves) == 1:
            return self._after(state, moves[0])
        self._random.shuffle(moves)
        best = self._best(state, seat, moves[:_MOST_TRIED])
        if explores:
            if self._is_zero_sum:
                journal.note_forgone(0, -best.value if seat else best.value)
            return self._after(state, moves[0])
        return self._after(state, best.move) if best.after is None else best.after

    def _best(self, state: Any, seat: int, moves: list[Any]) -> _Choice:
        """Every move meets the same dice, which are not those that the chosen one will."""
        assert self._judge
        model, luck, value_of = self._model, present_luck(), self._judge.whole
        best = _Choice(moves[0], -math.inf, None)
        luck.begin(roll := Roll(self._random.getrandbits(30)))
        for move in moves:
            after = model.play(state, move)
            if (outcome := model.rules.outcome(after)) is None:
                value = value_of(after, seat) / self._scale
            elif model.traits.points and not self._is_zero_sum:
                value = model.lead(after, seat)
            else:
                value = _A_WIN * result_for(model, after, outcome, seat)
            if luck.has_drawn:
                luck.begin(roll)
                after = None
            if value > best.value:
                best = _Choice(move, value, after)
        return best

    def _moves(self, state: Any) -> list[Any]:
        moves = self._model.moves(state)
        if not moves:
            raise no_moves(self._model.traits, state)
        return moves

    def _after(self, state: Any, move: Any) -> Any:
        present_luck().begin(Roll(self._random.getrandbits(30)))
        return self._model.play(state, move)
