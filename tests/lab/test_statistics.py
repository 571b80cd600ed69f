import math
from collections import Counter
from random import Random

import numpy as np
import pytest

from playertwo.lab.stats.classifier import Classifier
from playertwo.lab.stats.ratings import Ratings
from playertwo.lab.stats.sequential import evidence, is_ahead
from playertwo.lab.stats.tally import Tally
from tests.lab.simulated import round_robin, simulate

ELOS = (150, 40, -60, -130)


def tally_of(*scores):
    tally = Tally()
    for score in scores:
        tally.add(score)
    return tally


@pytest.mark.parametrize(("luck", "draws"), [(0, 0), (0.8, 0), (0.5, 0.6)])
def test_the_intervals_of_ratings_cover_the_truth_95_times_in_100(luck, draws):
    random, covered = Random(1), []
    for _ in range(250):
        ratings = Ratings(len(ELOS), round_robin(random, ELOS, 100, luck, draws))
        found = map(ratings.of, range(len(ELOS)))
        covered += [abs(x.value - elo) <= x.margin for x, elo in zip(found, ELOS, strict=True)]
    assert 0.93 < np.mean(covered) < 0.98


def test_a_seed_that_decides_the_game_narrows_the_interval_and_one_that_repeats_widens_it():
    def width(*pair):
        low, high = tally_of(*pair * 50).interval
        return high - low

    assert width(1, 0, 0, 1) < width(1, 0, 0, 1, 1, 1, 0, 0) * 2**0.5 < width(1, 1, 0, 0)


def test_two_players_ratings_are_their_score_in_elo():
    ratings = Ratings(2, {(0, 1): tally_of(*[1, 1, 1, 0] * 500)})
    assert ratings.contrast([1, -1]).value == pytest.approx(400 * math.log10(3), abs=0.5)


def test_winning_everything_gives_a_finite_rating_above_the_rest():
    ratings = Ratings(3, {(0, 1): tally_of(*[1] * 20), (1, 2): tally_of(*[1, 0] * 10)})
    best = ratings.of(0)
    assert 0 < best.value - best.margin < best.value < 1000


@pytest.mark.parametrize(("lead", "answer"), [(0, False), (-80, False), (60, True), (200, True)])
def test_the_sequential_test_is_seldom_wrong(lead, answer):
    random, answers = Random(2), []
    for _ in range(100):
        tally = Tally()
        while not tally.games or (found := is_ahead(tally, 60)) is None:
            (points, _), *_ = simulate(random, lead, 2, 0.5, 0.3).seeds
            tally.add(min(points, 1))
            tally.add(points - min(points, 1))
        answers.append(found)
    assert answers.count(answer) >= 91


def test_evidence_against_a_true_claim_is_rare_however_often_it_is_looked_at():
    random, alarms = Random(3), 0
    for _ in range(150):
        counts = Counter()
        for _ in range(200):
            counts[random.choice([0, 0.5, 1])] += 1
            if evidence(counts, 0.5) >= math.log(1 / 0.2):
                alarms += 1
                break
    assert 0 < alarms <= 0.2 * 150
    assert evidence({1.0: 30, 0.5: 60, 0.0: 10}, 0.5) > 2


def test_the_classifier_learns_a_ratio():
    random = Random(4)

    def example(share):
        turns = random.uniform(20, 400)
        return {"turns": turns, "chains": turns * share * random.uniform(0.9, 1.1), "lives": 3}

    classifier = Classifier([[example(share) for _ in range(30)] for share in (0.3, 0.45)])
    assert [classifier.name(example(share)) for share in (0.3, 0.45) * 20] == [0, 1] * 20
