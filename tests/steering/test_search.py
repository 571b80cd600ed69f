"""Steering: a rival who moves, a way round a wall, calm plans, and a person's reactions."""

import itertools
import math
import pickle

import pytest

from playertwo import Buttons, Character, Combo, Number, Opponent, RealTimeRules, RulesError
from playertwo.lab import check

NONE, LEFT, RIGHT, UP, DOWN = Buttons.NONE, Buttons.LEFT, Buttons.RIGHT, Buttons.UP, Buttons.DOWN
A, B = Buttons.A, Buttons.B
#: Wind-up frames, and reach.
BLOWS = {A: (4, 30), B: (16, 90)}


def way(pad):
    return (pad == RIGHT) - (pad == LEFT)


class Ring(RealTimeRules):
    """A long kick beats a rival who walks in, but only if it is begun while he is out of reach."""

    buttons = (NONE, LEFT, RIGHT, A, B)
    style = (Number("lead", 10), Number("gap", -0.01))

    def start(self):
        return {"x": [0, 400], "hits": [0, 0], "blow": [None, None], "age": [0, 0]}

    def tick(self, ring, pads, luck):
        for me in (0, 1):
            if ring["blow"][me] is None:
                ring["x"][me] += 5 * way(pads[me])
                ring["blow"][me], ring["age"][me] = BLOWS.get(pads[me]), 0
                continue
            wind_up, reach = ring["blow"][me]
            ring["age"][me] += 1
            if ring["age"][me] == wind_up and abs(ring["x"][0] - ring["x"][1]) <= reach:
                ring["hits"][me] += 1
                ring.update(x=[0, 300 + int(200 * luck)], blow=[None, None])
            elif ring["age"][me] >= wind_up + 10:
                ring["blow"][me] = None

    def outcome(self, ring):
        return ring["hits"].index(5) if 5 in ring["hits"] else None

    def features(self, ring, seat):
        lead = ring["hits"][seat] - ring["hits"][1 - seat]
        return {"lead": lead, "gap": abs(ring["x"][0] - ring["x"][1])}


class Yard(RealTimeRules):
    buttons = (NONE, LEFT, RIGHT, UP, DOWN)
    style = (Number("gap", -1),)
    has_wall = True

    def start(self):
        return [(0, 0), (300, 0)]

    def tick(self, spots, pads, luck):
        for seat, pad in enumerate(pads):
            x, y = spots[seat]
            x, y = x + 2 * way(pad), y + 2 * ((pad == DOWN) - (pad == UP))
            if not (self.has_wall and 140 <= x <= 160 and abs(y) <= 100):
                spots[seat] = x, y

    def outcome(self, spots):
        return 1 if math.dist(*spots) < 20 else None

    def features(self, spots, seat):
        return {"gap": math.dist(*spots)}


class OpenYard(Yard):
    has_wall = False


def rusher(ring):
    gap = ring["x"][1] - ring["x"][0]
    return A if abs(gap) <= 30 else RIGHT if gap > 0 else LEFT


def play(rules, cpu, rival=lambda state: NONE, frames=3600, state=None):
    """Returns the last state, and the opponent's buttons on each frame."""
    state, held = state or rules.start(), []
    while len(held) < frames and rules.outcome(state) is None:
        held.append(cpu.update(state))
        rules.tick(state, [rival(state), held[-1]], len(held) * 0.618 % 1)
    return state, held


def opponent(rules, level=10, seed=0):
    return Opponent(rules, level=level, seed=seed, slice_ms=None)


def test_the_top_level_times_a_blow_at_a_rival_who_is_walking_in():
    def hits(level):
        rings = [play(Ring(), opponent(Ring(), level, seed), rusher)[0] for seed in range(3)]
        return [sum(ring["hits"][seat] for ring in rings) for seat in (0, 1)]

    taken, landed = hits(10)
    assert landed >= 14 and taken <= landed / 2
    taken, landed = hits(1)
    assert taken > landed


@pytest.mark.parametrize("seed", range(3))
def test_it_finds_its_way_round_a_wall(seed):
    spots, _ = play(Yard(), opponent(Yard(), seed=seed))
    assert Yard().outcome(spots) == 1


def test_it_keeps_to_a_good_plan():
    spots, held = play(OpenYard(), opponent(OpenYard()))
    assert OpenYard().outcome(spots) == 1
    assert [pad for pad, _ in itertools.groupby(held)] == [NONE, LEFT]


@pytest.mark.parametrize("level", [1, 5, 10])
def test_its_hands_and_its_reactions_are_no_quicker_than_the_levels(level):
    def held_if_he_turns_back_on(frame):
        clock = itertools.count()
        cpu = opponent(Ring(), level)
        return cpu, play(Ring(), cpu, lambda x: rusher(x) if next(clock) < frame else LEFT, 200)[1]

    (cpu, one), (_, other) = held_if_he_turns_back_on(30), held_if_he_turns_back_on(999)
    limits = cpu.decision.limits
    unaware = 30 + limits.delay_frames + 6
    assert one[:unaware] == other[:unaware]
    holds = [len(list(frames)) for _, frames in itertools.groupby(other)]
    assert len(holds) > 2 and min(holds[1:-1]) >= limits.tap_frames


def test_it_plays_on_alike_after_being_pickled():
    cpu = opponent(Ring())
    ring, _ = play(Ring(), cpu, rusher, 100)
    twin, same_ring = pickle.loads(pickle.dumps((cpu, ring)))
    assert play(Ring(), twin, rusher, 200, same_ring) == play(Ring(), cpu, rusher, 200, ring)


def test_it_uses_a_combo():
    class Safe(RealTimeRules):
        code = (UP, DOWN, LEFT, A)
        buttons = (NONE, Combo("open", *code))
        style = (Number("opened", 1),)

        def start(self):
            return {"pressed": (NONE,), "opened": 0}

        def tick(self, safe, pads, luck):
            if pads[1] != safe["pressed"][-1]:
                safe["pressed"] = (*safe["pressed"][-3:], pads[1])
                safe["opened"] += safe["pressed"] == self.code

        def features(self, safe, seat):
            return {"opened": safe["opened"]}

        def outcome(self, safe):
            return 1 if safe["opened"] >= 3 else None

    assert play(Safe(), opponent(Safe()), frames=300)[0]["opened"] == 3


@pytest.mark.parametrize("given", [(A, B), ("fireball",), ("fireball", "down")])
def test_a_combo_needs_a_name_and_buttons(given):
    with pytest.raises(RulesError, match="a name and then Buttons"):
        Combo(*given)


def test_a_decision_is_explained_by_terms_that_add_up():
    cpu = opponent(Ring())
    play(Ring(), cpu, rusher, 40)
    best = cpu.decision.ranking.candidates()[0]
    assert "gap" in best.terms and sum(best.terms.values()) == pytest.approx(best.value)


def test_the_former_search_can_still_be_chosen():
    class Held(OpenYard):
        search = "roll-outs"

    cpu = Opponent(Held(), Character("plain"), level=10, slice_ms=None)
    assert Held().outcome(play(Held(), cpu)[0]) == 1


def test_check_reports_a_game_in_which_no_button_does_anything():
    class Deaf(OpenYard):
        seconds_limit = 1

        def tick(self, spots, pads, luck):
            spots[0] = spots[0][0] + 1, 0

    assert any("whichever buttons" in str(fault) for fault in check(Deaf, games=1))
