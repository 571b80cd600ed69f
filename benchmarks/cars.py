"""The published CPU and its repairs; `ace`'s strength; and the speed of roll-outs."""

import time
from collections import Counter

import numpy as np

from benchmarks.common import (
    FRESH_SEED,
    RUNNER,
    heading,
    milliseconds,
    row,
    score,
    side_by_side,
)
from playertwo import Array, Buttons, Opponent, RealTimeRules, compiled, random_below, rank_moves
from playertwo.games.cars import Cars, classic, evaluation, ticks
from playertwo.games.cars.rules import ACTIONS
from playertwo.games.cars.state import (
    CAR,
    CAR_FLOOR,
    COUNTDOWN,
    LIVE,
    PLAYED,
    SCORED,
    SCORES,
    SIZE,
    VARIED,
    X,
    Y,
)
from playertwo.games.cars.state import MIRROR as PITCH_WIDTH
from playertwo.lab import play_match

RULES = Cars.rules
POINTS, STALL_TICKS = 5000, 2400
HABIT_CAST, HABIT_MATCHES = ("keeper", "flyer"), 40
IDLE, TWITCHY, HELD, MIRROR = range(4)
PUBLISHED = (5, 0, 0)
#: Each variant's quirks, and what the original logic scored and conceded against the four rivals.
VARIANTS = {
    "Published": (PUBLISHED, (2203, 370, 3192, 1782, 3314, 1686, 2704, 2053)),
    "Look-ahead 2": ((2, 0, 0), (1590, 1249, 2772, 2195, 2616, 2384, 2467, 2533)),
    "Look-ahead 0": ((0, 0, 0), (2133, 508, 3253, 1610, 3479, 1517, 1449, 3533)),
    "Jump test repaired": ((5, 1, 0), (1301, 670, 2343, 2454, 2549, 2445, 2302, 2697)),
    "Diagonals repaired": ((5, 0, 1), (1745, 1586, 2337, 2604, 2533, 2466, 2435, 2483)),
    "Both repaired": ((5, 1, 1), (894, 1467, 2418, 2358, 2646, 2345, 2155, 2839)),
}


@compiled
def single_points(state: Array, rival: int, quirks: classic.Quirks, rng: int) -> tuple[int, int]:
    """Goals for and against the CPU in the second car, from varied starts at rest."""
    state[SCORES] = state[SCORES + 1] = scored = conceded = 0
    for _ in range(POINTS):
        luck, rng = random_below(rng, 1 << 30)
        state[VARIED] = 1
        ticks.kick_off(state, luck / (1 << 30))
        state[VARIED] = state[COUNTDOWN] = state[SCORES] = state[SCORES + 1] = held = left = 0
        state[LIVE], state[Y], state[CAR + Y] = 1, CAR_FLOOR, CAR_FLOOR
        for _ in range(STALL_TICKS):
            if rival == MIRROR:
                held = classic.decide(state, 0, PUBLISHED, 0)
            elif rival != IDLE and left == 0:
                action, rng = random_below(rng, len(ACTIONS))
                left, rng = random_below(rng, 10 if rival == HELD else 1)
                held, left = ticks.to_console(ACTIONS[action]), left + 1
            left -= 1
            ticks.console_tick(state, held, classic.decide(state, 1, quirks, 0), 0.0)
            if state[SCORED]:
                break
        scored, conceded = scored + state[SCORES + 1], conceded + state[SCORES]
    return scored, conceded


def published_cpu() -> None:
    heading(
        f"`classic`: scored / conceded, of {POINTS:,} points", "Idle", "Twitchy", "Held", "Mirror"
    )
    gaps = []
    for index, (name, (quirks, original)) in enumerate(VARIANTS.items()):
        state = np.zeros(SIZE, np.int64)
        found = [
            single_points(state, rival, quirks, FRESH_SEED * (4 * index + rival + 1))
            for rival in range(4)
        ]
        row(name, *(f"{scored:,} / {conceded:,}" for scored, conceded in found))
        ours, theirs = np.ravel(found) / POINTS, np.array(original) / POINTS
        gaps += list((ours - theirs) / np.sqrt(2 * theirs * (1 - theirs) / POINTS))
    usual, most = np.sqrt(np.mean(np.square(gaps))), np.max(np.abs(gaps))
    print(f"\nThese {len(gaps)} counts differ from the original's by {usual:.2f} standard errors")
    print(f"(root mean square), and by {most:.1f} at most.")


def against_constant(spec: str, held: int, seat: int, kickoff: str) -> Cars:
    game, cpu = (
        Cars(FRESH_SEED + held, 2, {"kickoff": kickoff}),
        Opponent(Cars, spec, slice_ms=None),
    )
    while not game.outcome:
        pad = cpu.update(game.view(seat))
        game.step([pad if each == seat else Buttons(held) for each in (0, 1)])
    return game


def strength() -> None:
    heading("Cars", "Measured")
    game = against_constant("classic", Buttons.RIGHT | Buttons.A, 1, "original")
    goals = [game.stats(seat)["goals"] for seat in (0, 1)]
    row(
        "Holding Right and A against `classic`, from the original kickoff", f"{goals[0]}-{goals[1]}"
    )
    games = [
        (against_constant("ace", held, seat, "varied"), seat) for held in ACTIONS for seat in (0, 1)
    ]
    wins = sum(game.outcome.winner == seat for game, seat in games)
    row("`ace` against the twelve constant inputs, in both seats", f"{wins} wins of {len(games)}")
    pair = ["keeper@9", "flyer@9"]
    result = play_match("cars", pair, games=200, seed=FRESH_SEED, runner=RUNNER)
    row("`keeper@9` against `flyer@9`, 200 matches", score(result))


def habits() -> None:
    """A point's first second is left out, since every character dashes for the ball then."""
    heading(
        f"`keeper` against `flyer`, {HABIT_MATCHES} matches",
        "Seconds a point",
        "After its first second, in the air: keeper, flyer",
        "In its own half",
    )
    for level in (5, 7, 9):
        count: Counter[str] = Counter()
        for seed in range(FRESH_SEED, FRESH_SEED + HABIT_MATCHES):
            count += count_habits(level, seed)
        shares = (
            ", ".join(f"{count[f'{name} {habit}'] / count['late']:.0%}" for name in HABIT_CAST)
            for habit in ("in the air", "at home")
        )
        row(f"Level {level}", f"{count['ticks'] / Cars.fps / count['goals']:.1f}", *shares)


def count_habits(level: int, seed: int) -> Counter[str]:
    game, count = Cars(seed), Counter[str]()
    names = HABIT_CAST if seed % 2 else HABIT_CAST[::-1]
    cpus = [Opponent(Cars, name, level, seed=seed) for name in names]
    while not game.outcome:
        game.step([cpu.update(game.view(seat)) for seat, cpu in enumerate(cpus)])
        state = game.state.tolist()
        if not state[LIVE] or state[SCORED]:
            continue
        count["ticks"] += 1
        if state[PLAYED] > Cars.fps:
            count["late"] += 1
            for seat, name in enumerate(names):
                count[f"{name} in the air"] += state[CAR * seat + Y] < CAR_FLOOR
                count[f"{name} at home"] += (state[CAR * seat + X] > PITCH_WIDTH // 2) == seat
    count["goals"] = sum(game.stats(seat)["goals"] for seat in (0, 1))
    return count


class PlainCars(RealTimeRules):
    """The same functions, run by Python on lists."""

    buttons, style, tick, copy = ACTIONS, RULES.style, staticmethod(ticks.tick), staticmethod(list)
    outcome = staticmethod(RULES.kernel.outcome)

    def features(self, state, seat):
        return dict(zip(RULES.feature_names, evaluation.features(state, seat), strict=True))


def speed() -> None:
    game, states, times = Cars(FRESH_SEED), [], []
    ace, rival = Opponent(Cars, "ace"), Opponent(Cars, "classic")
    while not game.outcome:
        view, began = game.view(0), time.perf_counter()
        pad = ace.update(view)
        times.append(time.perf_counter() - began)
        states += [view.position] * int(view.position[LIVE] and not view.position[SCORED])
        game.step([pad, rival.update(game.view(1))])
    states, style, plain = states[::20], {"depth": 3, "hold": 4}, PlainCars()
    played = sum(rank_moves(RULES, state, style).nodes for state in states) * style["hold"]
    taken = side_by_side(
        3,
        fast=lambda: [rank_moves(RULES, state, style) for state in states * 20],
        plain=lambda: [rank_moves(plain, state.tolist(), style) for state in states],
    )
    fast, slow = 20 * played / taken["fast"], played / taken["plain"]
    row("Physics ticks a second in roll-outs, scoring included", f"{fast / 1e6:.1f} M")
    row("The same in plain Python", f"{slow / 1e6:.2f} M ({fast / slow:.0f} times slower)")
    row(
        "`update` of `ace`: median, 99th percentile, worst",
        f"{milliseconds(times)}; {ace.late} decisions late",
    )


if __name__ == "__main__":
    published_cpu()
    strength()
    speed()
    habits()
