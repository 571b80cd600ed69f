"""Playing a plan on a copy, and then playing on for every seat by a quick policy.

The policy is the game's own bot. With none, it is greedy by the features.
"""

import math
from collections.abc import Generator
from typing import Any, NamedTuple

from playertwo.core.model.bot import bot_move
from playertwo.search.turns.labels import Label, TurnPlan, label_of, place_of
from playertwo.search.turns.simulator import Dice, Glance, Simulator

#: In place of a number of rounds.
TO_THE_END = 1 << 30
#: With no more moves than this, the greedy policy looks at all of them afresh for each action.
_FEW_MOVES = 10
_UNSEEN = (math.inf,)

_Appeal = tuple[float, ...]


class Action(NamedTuple):
    """One move of the planned turn."""

    move: Any
    label: Label
    #: What was left of the plan before it, and the moves that were legal; if those were asked for.
    plan: TurnPlan
    options: list[Label]


class Ending(NamedTuple):
    """Where a play-out stopped, for the searching seat."""

    state: Any
    is_over: bool
    #: 1 for a win, -1 for a loss, and otherwise 0.
    result: int
    moves: int
    turn: list[Action]


def play_out(
    simulator: Simulator, plan: TurnPlan, sample: int, rounds: int, lists_options: bool = False
) -> Generator[None, None, Ending]:
    """It stops when the seat's turn has come round `rounds` times; with 0, when this one ends."""
    model, seat = simulator.model, simulator.request.seat
    rules, is_solo = model.rules, model.traits.seats == 1
    state, dice = simulator.root(sample), simulator.dice(sample)
    turn: list[Action] = []
    appeals: dict[Label, _Appeal] = {}
    mover, is_planned_turn, made, outcome = seat, True, 0, None
    while made < rules.move_limit:
        if is_planned_turn:
            moves = simulator.moves(state) if plan or lists_options else []
            place, plan = first_legal(simulator, plan, moves)
            if place is None:
                move = yield from policy_move(simulator, state, mover, dice, appeals)
            else:
                move = moves[place]
            options = [label_of(model, each) for each in moves] if lists_options else []
            turn.append(Action(move, label_of(model, move), plan, options))
            plan = plan[1:]
        else:
            move = yield from policy_move(simulator, state, mover, dice, appeals)
        state = yield from simulator.step(state, move, dice)
        made += 1
        if (outcome := model.outcome(state)) is not None:
            break
        following = rules.turn(state)
        if following != mover or is_solo:
            mover, is_planned_turn, appeals = following, False, {}
            rounds -= mover == seat
            if rounds <= 0:
                break
            dice.next_turn()
    return Ending(state, outcome is not None, simulator.result(state, outcome, seat), made, turn)


def first_legal(
    simulator: Simulator, plan: TurnPlan, moves: list[Any]
) -> tuple[int | None, TurnPlan]:
    """The place of the plan's first legal move, and the plan from that move on."""
    for index, label in enumerate(plan):
        if (place := place_of(simulator.model, label, moves)) is not None:
            return place, plan[index:]
    return None, ()


def policy_move(
    simulator: Simulator, state: Any, seat: int, dice: Dice, appeals: dict[Label, _Appeal]
) -> Generator[None, None, Any]:
    """`appeals` holds what the greedy policy has learned so far in this turn."""
    model = simulator.model
    if model.has("bot"):
        move = bot_move(model, state, seat)
        dice.after_a_call()
        return move
    moves = simulator.moves(state)
    if len(moves) == 1:
        return moves[0]
    if len(moves) <= _FEW_MOVES:
        appeals.clear()
    # Lazy greedy (Minoux, 1978): a move seldom gains by the turn's other moves, so only the new
    # ones and the leader need another look.
    labels, value = [label_of(model, move) for move in moves], simulator.value(state, seat)
    known = [appeals.get(label, _UNSEEN) for label in labels]
    order = sorted(range(len(moves)), key=known.__getitem__, reverse=True)
    best = order[0]
    top: _Appeal = (-math.inf, 0.0, 0.0)
    for index in order:
        if known[index] <= top:
            break
        glance = yield from simulator.glance(state, moves[index], seat)
        found = appeals[labels[index]] = appeal(glance, value)
        if found > top:
            best, top = index, found
    dice.resume()
    return moves[best]


def appeal(glance: Glance, value_before: float) -> _Appeal:
    """The greedy order: a win; then gains that keep the turn; then the best way to end it."""
    gain = glance.value - value_before
    if not glance.keeps_turn:
        return glance.result, 1, gain
    return 0, 2 if is_gain(glance.value, value_before) else 0, gain


def is_gain(value: float, before: float) -> bool:
    """By more than rounding could make it."""
    return value - before > max(1e-9 * max(abs(value), abs(before)), 1e-12)
