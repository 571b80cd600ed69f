"""Learning by a count of games, in this process, so that a test always learns the same."""

import functools
import math
import random
from unittest import mock

from playertwo.lab import Runner
from playertwo.lab.learning import planning
from playertwo.lab.learning.lessons import Lesson
from playertwo.lab.learning.student import Student
from playertwo.lab.running.dispatcher import Dispatcher


def plan_for(game, positions=1500):
    with mock.patch.multiple(planning, _MOST_POSITIONS=positions, _PROOF_GAMES=3):
        return planning.make_plan(Dispatcher(Runner(1, timeout=0), game, None), 0, math.inf)


def student_of(game, games):
    kind, student = Dispatcher(Runner(1, timeout=0), game, None).kind, Student(plan_for(game))
    for first in range(0, games, 25):
        lesson = Lesson({}, range(first, first + 25), student.plan.manner, student.learned())
        student.learn(lesson(kind, lambda: None))
    return student


@functools.cache
def learned_for(game, games):
    return student_of(game, games).learned()


def positions_of(rules, games, start=None):
    """Those of seeded random games, but for their last."""
    found = []
    for seed in range(games):
        chooser, state = random.Random(seed), start or rules.start()
        while rules.outcome(state) is None:
            found.append(state)
            state = rules.play(state, chooser.choice(rules.moves(state)))
    return found
