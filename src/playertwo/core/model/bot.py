"""Asking a game's own bot, and checking what it answers."""

import math
from collections.abc import Sequence
from typing import Any, cast

from playertwo.core.errors import RulesError, quote
from playertwo.core.model.base import Model, are_equal
from playertwo.core.score import LARGEST_ESTIMATE
from playertwo.core.variables import Move, State


def bot_answer(model: Model[State, Move], state: State, seat: int) -> Any:
    """What the own bot returns, unchecked."""
    bot = model.author.bot  # type: ignore[attr-defined]
    if model.rules is model.author:
        return bot(state, seat)
    return model.call(lambda own: bot(model.to_game(own), seat), state)


def bot_move(model: Model[State, Move], state: State, seat: int) -> Move:
    """For a play-out. To see that it is legal would take half as long again."""
    answer = bot_answer(model, state, seat)
    if answer is None or isinstance(answer, dict):
        moves = model.moves(state)
        scores = checked_scores(model, answer, moves, state)
        return moves[max(scores, key=scores.__getitem__)]
    return cast(Move, answer)


def bot_buttons(model: Model[State, Move], state: State, seat: int) -> int:
    """In real time."""
    answer = bot_answer(model, state, seat)
    if isinstance(answer, dict) and answer:
        answer = max(answer, key=answer.__getitem__)
    if not (isinstance(answer, int) and 0 <= (held := int(answer)) < 256):
        raise RulesError(
            f"{model.traits.name}.bot() gave {quote(answer)}; return Buttons, such as "
            "Buttons.LEFT | Buttons.A, or Buttons.NONE"
        )
    return held


def bot_scores(
    model: Model[State, Move], state: State, seat: int, moves: Sequence[Move]
) -> dict[int, float]:
    """By the index of each move that the bot names, in its own order."""
    return checked_scores(model, bot_answer(model, model.copy(state), seat), moves, state)


def checked_scores(
    model: Model[State, Move], answer: Any, moves: Sequence[Move], state: State
) -> dict[int, float]:
    name = model.traits.name
    is_scores = isinstance(answer, dict) and not any(are_equal(answer, x) for x in moves)
    scores = {}
    for move, score in answer.items() if is_scores and answer else [(answer, 1.0)]:
        index = model.index_of(move, moves, state)
        if index is None:
            raise RulesError(
                f"{name}.bot() gave {quote(move)}, which is not among the moves, {quote(moves)}; "
                "return one of them, or a dict from some of them to scores"
            )
        if not hasattr(score, "__float__") or math.isnan(score):
            raise RulesError(f"{name}.bot() gave the score {quote(score)}; give a number")
        scores[index] = min(max(float(score), -LARGEST_ESTIMATE), LARGEST_ESTIMATE)
    return scores
