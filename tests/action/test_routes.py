import copy
import pickle
import random

import pytest

from playertwo import (
    ActionRules,
    Buttons,
    Character,
    InputError,
    Number,
    Opponent,
    Rules,
    stack_features,
)
from playertwo.core.game_classes import game_of
from playertwo.lab import check
from tests.action.coins import HEIGHT, WIDTH, Coins, Jar
from tests.matches import frame_by_frame, headless, inputs_of, seat_all


def walled(*cells, **methods):
    def start(self, seed):
        jars = [Jar(), Jar()]
        jars[0].filled, jars[0].coin.wanted = set(cells), 0
        return jars

    return game_of(type("Walled", (Coins,), {"start": start, "__module__": __name__, **methods})())


def first_decision(kind, character="ace", level="max"):
    """And where the coin then lands."""
    cpu, game = Opponent(kind, character, level, slice_ms=None), kind(0)
    while not game.match[0].landed:
        game.step([cpu.update(game.view(0)), None])
    return cpu.decision, game.match[0].landed[0]


def test_each_pose_is_found_once_and_a_wall_hides_those_behind_it():
    decision, landed = first_decision(walled())
    assert sorted(move.pose for move in decision.ranking.moves) == list(range(WIDTH))
    assert landed == (0, HEIGHT - 1)
    decision, _ = first_decision(walled(*[(1, y) for y in range(HEIGHT)]))
    assert sorted(move.pose for move in decision.ranking.moves) == [2, 3, 4]


def test_slow_hands_know_that_gravity_closes_a_gap_before_they_get_there():
    kind = walled(*[(1, y) for y in range(1, HEIGHT)])
    assert first_decision(kind, level=10)[1] == (0, HEIGHT - 1)
    decision, landed = first_decision(kind, level=1)
    assert min(move.pose for move in decision.ranking.moves) == 2
    assert landed[0] == decision.move.pose


def test_a_tuck_goes_under_an_overhang():
    kind = walled(*[(1, y) for y in range(5)], row=lambda self, jar: jar.coin and jar.coin.y)
    assert first_decision(kind)[1][0] == 2
    assert first_decision(kind, Character("tucker", style={"tucks": 1}))[1] == (0, HEIGHT - 1)


def test_with_no_drop_button_it_waits_for_the_piece_to_land():
    kind = walled(drop=Buttons.NONE, steering=(Buttons.LEFT, Buttons.RIGHT))
    assert first_decision(kind)[1] == (0, HEIGHT - 1)


def test_a_headless_match_equals_one_that_is_stepped():
    kind, specs = game_of(Coins), ["ace@7", "ace@2"]
    match = headless(kind, 3, specs)
    assert match.game.outcome.winner == 0
    assert inputs_of(match) == inputs_of(frame_by_frame(kind, 3, seat_all(kind, specs)))
    frames = [game.match[0].score for game in match.replay().each_frame(Coins())]
    assert (len(frames), frames[0], frames[-1]) == (match.game.frame, 0, 5)


class Weeds:
    def __init__(self):
        self.cells = {(x, y): x + y for x in range(6) for y in range(4) if (x + y) % 2}
        self.x = self.y = self.pulled = self.score = 0

    def press(self, key):
        right, down = {"h": (-1, 0), "l": (1, 0), "k": (0, -1), "j": (0, 1), " ": (0, 0)}[key]
        self.x, self.y = (self.x + right) % 6, (self.y + down) % 4
        if key == " " and (self.x, self.y) in self.cells:
            self.score += self.cells.pop((self.x, self.y))
            self.pulled += 1


class Weeding(ActionRules):
    ways = (Buttons.LEFT, Buttons.RIGHT, Buttons.UP, Buttons.DOWN, Buttons.A)
    controls = dict(zip(ways, "hlkj ", strict=True))
    drop, seats, style = Buttons.A, 1, (Number("score", 1),)

    def start(self, seed):
        return Weeds()

    def step(self, weeds, keys):
        for key in keys[0].pressed:
            weeds.press(key)

    def outcome(self, weeds):
        return None if weeds.cells else 0

    def board(self, weeds, seat):
        return weeds

    def decision(self, weeds):
        return weeds.pulled

    def pose(self, weeds):
        return weeds.x, weeds.y

    def features(self, weeds):
        return {"score": weeds.score}


def test_a_cursor_wraps_by_the_quickest_route_and_a_refused_press_is_no_move():
    rules, weeds = Weeding(), Weeds()
    routes = {move.pose: len(move.route) for move in Opponent(rules).decide(weeds).ranking.moves}
    assert routes == {(x, y): min(x, 6 - x) + min(y, 4 - y) for x, y in weeds.cells}
    cpu = Opponent(rules, level=8)
    for _ in range(2000):
        rules.step(weeds, [cpu.update(weeds)])
    assert not weeds.cells


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda pair: pickle.loads(pickle.dumps(pair))])
def test_an_opponent_can_be_saved_with_its_match(clone):
    def play(weeds, cpu, frames):
        for _ in range(frames):
            Weeding().step(weeds, [cpu.update(weeds)])
        return vars(weeds)

    pair = Weeds(), Opponent(Weeding(), level=4, slice_ms=None)
    play(*pair, 100)
    assert play(*clone(pair), 300) == play(*pair, 300)


def test_mistakes_in_the_loop_are_named():
    with pytest.raises(InputError, match=r"Weeding\(\), not Weeding"):
        Opponent(Weeding)
    with pytest.raises(InputError, match="leave `turn` out"):
        Opponent(Weeding()).update(Weeds(), turn=1)


class Quick(Rules):
    style = (Number("score", 1),)
    slip = 0

    def moves(self, state):
        return range(WIDTH) if state[1] is not None else ()

    def play(self, state, x):
        return state[0] + (x + self.slip == state[1]), None

    def features(self, state, seat):
        return {"score": state[0]}


class Modelled(Coins):
    def __init__(self, slip=0):
        self.model = Quick()
        self.model.slip = slip

    def position(self, jar):
        return jar.score, jar.coin.wanted if jar.coin else None


def test_a_model_chooses_and_the_found_route_carries_its_move_out():
    game = headless(game_of(Modelled()), 1, ["ace@max", "idle"]).game
    assert game.match[0].score == len(game.match[0].landed) == 5
    assert check(Modelled(), games=2) == []


def test_check_finds_a_model_whose_move_is_not_the_one_that_lands():
    (fault,) = check(Modelled(slip=1), games=2)
    assert fault.kind == "landing" and "expects score to be" in fault.problem


def test_a_fidget_never_drops_the_piece(tmp_path):
    nervous = tmp_path / "nervous.toml"
    nervous.write_text('[moods.always]\nwhen = "score >= 0"\nstall = 60\nfidget = 2')
    random.seed(0)
    tape = headless(game_of(Coins), 0, [str(nervous), "idle"], until=55).replay().tapes[0]
    assert set(tape) == {0, Buttons.LEFT, Buttons.RIGHT}


def test_a_mood_can_read_what_a_feature_has_just_gained(tmp_path):
    path = tmp_path / "proud.toml"
    path.write_text('[moods.proud]\nwhen = "new_score > 0"')
    rules, weeds, moods = Weeding(), Weeds(), []
    cpu = Opponent(rules, path, slice_ms=None)
    for pulled, score in enumerate((0, 5, 5)):
        weeds.pulled, weeds.score = pulled, score
        for _ in range(100):
            cpu.update(weeds)
        moods.append(cpu.decision.mood)
    assert moods == ["", "proud", ""]
    path.write_text('[moods.proud]\nwhen = "score > 0 and new_score == 0"')
    assert Opponent(rules, path).decide(weeds).mood == "proud"


def test_the_measures_of_a_stack():
    rows = [[0, 0, 0], [1, 0, 0], [0, 0, "red"], [0, 1, None]]
    assert stack_features(rows) == {"holes": 3, "bumps": 3, "height": 3}
