"""Learning the pattern tables by temporal differences, from bottles that they play themselves.

The player takes the placement with the fewest frames now and to come; later on it also looks at the
next capsule. After each bottle, every position's estimate moves towards what followed it, under all
twelve renamings of the colours and mirrorings. As many bottles always give the same tables.
"""

from typing import Any

import numpy as np

from playertwo import Array, Episodes, Learner, compiled, derive_seed, random_below
from playertwo.games.learned import Report, as_tables, entry_numbers, note
from playertwo.games.pills import levels, locks
from playertwo.games.pills.bottle import HEIGHT, VIRUSES, WIDTH
from playertwo.games.pills.capsule import spawn_blocked
from playertwo.games.pills.metrics import metrics
from playertwo.games.pills.planner import moves
from playertwo.games.pills.planner.moves import FRAMES
from playertwo.games.pills.planner.patterns import (
    A_VIRUS,
    SIZES,
    Tables,
    build_sum,
    lateness,
    read_sum,
)
from playertwo.games.pills.seat import frames_per_row

_LONGEST = 400  # capsules; past it, a bottle is left to its estimate
_TOP_OUT, _A_LOST_VIRUS = 3000.0, 200.0  # frames that a loss counts for, and each virus left
# Frames on top for each capsule, which trades a little time for fewer. They come in over this
# stretch of the training: any sooner, and losing would look cheaper than playing.
_A_CAPSULE, _CHARGING = 40.0, (0.2, 0.4)
_LARGEST_ERROR = 5000.0  # frames; an unbounded one can make the tables diverge
_TRACE = 0.5  # the lambda of TD(lambda)
_FIRST_RATE, _LAST_RATE = 1.2e-3, 1e-4
_LATE_RATE = 3  # times those, for each pattern's second number
_SYMMETRIES = 12
#: In a full bottle: the count; each column's neck, top, 14 depths, 11 talls and 14 blocks; and
#: five fours in each row.
_MOST_PATTERNS = 1 + WIDTH * (2 + 14 + 11 + 14) + 5 * HEIGHT
_SETTLING = 1000.0  # visits after which a pattern begins to learn more slowly
# Empty tables would only learn to top out quickly. So the published measures lead the first
# bottles, fading as they go, and the level climbs as bottles are cleared.
_TUTORED, _TUTOR = 3000, 3e4
_CLIMB, _TOP_LEVEL = 0.05, 20
_BATCH = 2500
_HI, _TAP_FRAMES = 2, 2
_NEVER = 1e9
# From this share of the bottles on, it looks at the next capsule after so many of its best moves.
_LOOKING_FROM, _TRIES = 0.6, 4

#: The capsule, its number, and how much the published measures count.
_Turn = tuple[int, int, float]
#: The random generator, how much the published measures count, a capsule's cost, and the tries.
_Lesson = tuple[int, float, float, int]

_note_all = build_sum(note)


def _to_come(state: Array, tables: Tables) -> float:
    if state[VIRUSES] == 0:
        return 0.0
    if spawn_blocked(state):
        return float(_TOP_OUT + _A_LOST_VIRUS * state[VIRUSES])
    return float(A_VIRUS * state[VIRUSES] + read_sum(state, tables, 0, 0))


def _copy(target: Array, source: Array) -> None:
    for word in range(moves.SIZE):
        target[word] = source[word]


def _deal(bottle: Array, level: int, rng: int) -> int:
    """As the console would, but reseeded for each virus, so that no real seed's bottle is met."""
    left = levels.virus_count(level)
    while left:
        seed, rng = random_below(rng, levels.CYCLE)
        _, left = levels.attempt(2 * seed + 2, level, left, bottle)
    return rng


def _try_all(
    tables: Tables, state: Array, trial: Array, out: Array, costs: Array, turn: _Turn
) -> int:
    """List the placements in `out`, and what each costs in `costs`. Returns how many."""
    capsule, number, tutoring = turn
    row_frames = frames_per_row(_HI, min(number, 120))
    count = locks.by_flooding(state, capsule % 4 == 0, 0, _TAP_FRAMES, row_frames, out)
    for index in range(count):
        _copy(trial, state)
        moves.place(trial, out[index], capsule)
        costs[index] = trial[FRAMES] + _to_come(trial, tables) + _NEVER * spawn_blocked(trial)
        if tutoring > 0:
            viruses, runs, _, tiles, heights = metrics(trial)
            costs[index] -= tutoring * (3 * viruses + 5 * runs + tiles + heights)
    return count


def _cheapest(costs: Array, count: int) -> int:
    best = 0
    for index in range(count):
        best = index if costs[index] < costs[best] else best
    return best


def _choose(tables: Tables, state: Array, space: Any, turn: _Turn, coming: int, tries: int) -> int:
    """With `tries` above 1, so many of the cheapest are each followed by the `coming` capsule."""
    trials, outs, costs = space
    count = _try_all(tables, state, trials[0], outs[0], costs[0], turn)
    chosen, least = outs[0, _cheapest(costs[0], count)], np.inf
    for _ in range(min(tries, count) * (tries > 1)):
        index = _cheapest(costs[0], count)
        cost, costs[0, index] = costs[0, index], np.inf
        _copy(trials[0], state)
        moves.place(trials[0], outs[0, index], turn[0])
        if trials[0, VIRUSES] and not spawn_blocked(trials[0]):
            after = (coming, turn[1] + 1, turn[2])
            replies = _try_all(tables, trials[0], trials[1], outs[1], costs[1], after)
            cost = trials[0, FRAMES] + _A_CAPSULE + costs[1, _cheapest(costs[1], replies)]
        if cost < least:
            chosen, least = outs[0, index], cost
    return int(chosen)


def _note_bottle(numbers: Tables, state: Array, episodes: Episodes, row: int) -> None:
    episodes.bases[row], episodes.counts[row] = A_VIRUS * state[VIRUSES], 0
    for symmetry in range(_SYMMETRIES):
        _note_all(state, numbers, symmetry, (episodes, row, 1.0, lateness(state[VIRUSES])))
        if symmetry == 0:
            episodes.reads[row] = episodes.counts[row]


def _play_bottle(
    tables: Tables, numbers: Tables, state: Array, space: Any, episodes: Episodes, lesson: _Lesson
) -> tuple[int, int]:
    """Play it out, and put its positions into the episodes. Returns its capsules and frames."""
    rng, tutoring, a_capsule, tries = lesson
    count = frames = 0
    coming, rng = random_below(rng, 9)
    while count < _LONGEST and state[VIRUSES] and not spawn_blocked(state):
        _note_bottle(numbers, state, episodes, count)
        capsule, (coming, rng) = coming, random_below(rng, 9)
        move = _choose(tables, state, space, (capsule, count + 1, tutoring), coming, tries)
        moves.place(state, move, capsule)
        episodes.gains[count], episodes.endings[count] = state[FRAMES] + a_capsule, np.nan
        count, frames = count + 1, frames + state[FRAMES]
    episodes.endings[count - 1] = _to_come(state, tables)
    return count, frames


def train(bottles: int, report: Report) -> Tables:
    play, deal = compiled(_play_bottle, checked=False), compiled(_deal, checked=False)
    learner = Learner(
        2 * sum(SIZES), trace=_TRACE, settling=_SETTLING, largest_error=_LARGEST_ERROR
    )
    tables, numbers = Tables(*as_tables(learner.weights, SIZES)), Tables(*entry_numbers(SIZES))
    episodes = Learner.room(_LONGEST, 2 * _MOST_PATTERNS * _SYMMETRIES)
    rates = np.tile([1, _LATE_RATE], _MOST_PATTERNS * _SYMMETRIES)
    state, room = np.zeros(moves.SIZE, np.int64), (2, locks.ROOM)
    space = (np.zeros((2, moves.SIZE), np.int64), np.zeros(room, np.int64), np.zeros(room))
    results, hardest = [], 0.0
    for number in range(bottles):
        rate = _FIRST_RATE * (_LAST_RATE / _FIRST_RATE) ** (number / bottles) ** 2
        rate *= min(number / _TUTORED, 1)
        level = int(hardest) if number % 3 else number // 3 % (int(hardest) + 1)
        state[:] = 0
        rng = deal(state, level, derive_seed(number, "training"))
        tutoring = _TUTOR * max(1 - number / _TUTORED, 0.0)
        tries = _TRIES if number >= _LOOKING_FROM * bottles else 1
        a_capsule = float(np.interp(number / bottles, _CHARGING, (0, _A_CAPSULE)))
        lesson = (rng, tutoring, a_capsule, tries)
        count, frames = play(tables, numbers, state, space, episodes, lesson)
        learner.learn(episodes, count, rate * rates)
        if number % 3:
            cleared = state[VIRUSES] == 0
            hardest = min(max(hardest + _CLIMB * (1 if cleared else -1), 0), _TOP_LEVEL + 0.99)
            results.append((cleared, count, frames))
        if (number + 1) % _BATCH == 0:
            share, (_, capsules, length) = np.mean(results, axis=0)[0], np.median(results, axis=0)
            report(
                f"{number + 1:,} of {bottles:,} bottles: {share:.1%} cleared, "
                f"in a median of {capsules:.0f} capsules and {length:.0f} frames"
            )
            results.clear()
    return tables
