"""Learning the pattern tables by temporal differences, from games that they play themselves.

Each game opens at random and is played by a shallow search. Every quiet position's value then moves
towards what the later searches found, as does that of the same position with the colours changed.
The same number of games always gives the same tables.
"""

import math
from typing import Any

import numpy as np

from playertwo import Array, Episodes, Learner, compiled, count_bits, derive_seed, random_below
from playertwo.games.checkers import board, fen, moves
from playertwo.games.checkers.board import BLACK, KINGS, QUIET, SIDE, WHITE
from playertwo.games.checkers.evaluation import SIMPLE_WEIGHTS, simple_features
from playertwo.games.checkers.patterns import SIZES, Tables, build_sum, fullness, value_in
from playertwo.games.learned import Report, as_tables, entry_numbers, note

_DEPTH, _PLIES, _ROOM = 3, 40, 1000
_LONGEST, _LONGEST_QUIET = 200, 20  # moves; a game that is cut short is left to its value
_A_LEAD = 200.0  # a value that wins about three games in four more than it loses
_TRACE = 0.7  # the lambda of TD(lambda)
_FIRST_RATE, _LAST_RATE = 6.0, 1.0
_SETTLING = 300.0  # visits after which a pattern begins to learn more slowly
_OPENING, _EXPLORING = 10, 40  # up to so many first moves are random, and then one in so many
_WIN = 10_000.0
_BATCH = 10_000
_WEIGHTS = tuple(float(number.default) for number in SIMPLE_WEIGHTS)
#: Two numbers for the material, nine regions and up to 24 kings; and as many for the mirror image.
_MOST_ENTRIES = 2 * 2 * (1 + 9 + 24)

_note_all = build_sum(note)


def _simple_value(state: Array) -> float:
    """For Black."""
    features, value = simple_features(state, 0), 0.0
    for index in range(len(_WEIGHTS)):
        value += _WEIGHTS[index] * features[index]
    return value


def _copy(target: Array, source: Array) -> None:
    for word in range(board.SIZE):
        target[word] = source[word]


def _search(space: Any, tables: Tables, ply: int, left: int, low: float, high: float) -> float:
    """Plain negamax. It leaves the best move first in its ply's list."""
    states, lists = space
    state, listed = states[ply], lists[ply]
    count = moves.list_moves(state, listed)
    if count == 0:
        return ply - _WIN
    jumping = board.jumps_in(listed[0]) > 0
    if (left <= 0 and not jumping) or ply == _PLIES - 1:
        return float((_simple_value(state) + value_in(state, tables)) * (1 - 2 * state[SIDE]))
    for index in range(count):
        _copy(states[ply + 1], state)
        moves.play(states[ply + 1], listed[index])
        score = -_search(space, tables, ply + 1, left - (count > 1), -high, -low)
        if score > low:
            low, listed[0], listed[index] = score, listed[index], listed[0]
            if low >= high:
                break
    return low


def _turned(mask: int) -> int:
    turned = 0
    for bit in range(35):
        turned |= (mask >> bit & 1) << 34 - bit
    return turned


def _note_position(
    numbers: Tables, state: Array, is_quiet: bool, episodes: Episodes, row: int
) -> None:
    black, white, kings, side = state[BLACK], state[WHITE], state[KINGS], state[SIDE]
    full = fullness(black | white)
    episodes.bases[row], episodes.reads[row], episodes.counts[row] = _simple_value(state), 0, 0
    if is_quiet:
        _note_all(black, white, kings, side, numbers, (episodes, row, full, 1 - full))
        episodes.reads[row] = episodes.counts[row]
        opposite = (episodes, row, -full, full - 1)
        _note_all(_turned(white), _turned(black), _turned(kings), 1 - side, numbers, opposite)


def _play_game(tables: Tables, numbers: Tables, space: Any, episodes: Episodes, rng: int) -> int:
    """From `space`'s first state. Returns how many positions it has put into the episodes."""
    state, listed = space[0][0], space[1][0]
    opening, rng = random_below(rng, _OPENING + 1)
    count = 0
    while count < _LONGEST and state[QUIET] < _LONGEST_QUIET and not moves.is_stuck(state):
        _note_position(numbers, state, moves.list_jumps(state, listed) == 0, episodes, count)
        score = _search(space, tables, 0, _DEPTH, -2 * _WIN, 2 * _WIN) * (1 - 2 * state[SIDE])
        luck, rng = random_below(rng, _EXPLORING)
        move, random = listed[0], count < opening or luck == 0
        if random:
            index, rng = random_below(rng, moves.list_moves(state, listed))
            move = listed[index]
        episodes.searched[count], episodes.endings[count] = math.tanh(score / _A_LEAD), math.nan
        episodes.trust[count] = 1.0 if random else 1 - _TRACE
        moves.play(state, move)
        count += 1
    level = count_bits(state[BLACK]) == count_bits(state[WHITE]) and not moves.is_stuck(state)
    episodes.endings[count - 1] = 0.0 if level else episodes.searched[count - 1]
    return count


def train(games: int, report: Report) -> Tables:
    play, start = compiled(_play_game, checked=False), fen.parse(fen.START)
    # The searches' values take the place of the learner's own estimates, so its trace is 1.
    learner = Learner(2 * sum(SIZES), trace=1, settling=_SETTLING, squash=_A_LEAD)
    tables, numbers = Tables(*as_tables(learner.weights, SIZES)), Tables(*entry_numbers(SIZES))
    space = (np.zeros((_PLIES, board.SIZE), np.int64), np.zeros((_PLIES, _ROOM), np.int64))
    episodes, squares = Learner.room(_LONGEST, _MOST_ENTRIES), 0.0
    for number in range(games):
        space[0][0] = start
        rate = _FIRST_RATE * (_LAST_RATE / _FIRST_RATE) ** (number / games) ** 2
        count = play(tables, numbers, space, episodes, derive_seed(number, "training"))
        squares += learner.learn(episodes, count, rate)
        if (number + 1) % _BATCH == 0:
            report(
                f"{number + 1:,} of {games:,} games: an error of {math.sqrt(squares / _BATCH):.4f}"
            )
            squares = 0.0
    return tables
