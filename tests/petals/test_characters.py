from types import SimpleNamespace

import pytest

from playertwo import Buttons, Opponent
from playertwo.games.petals import Petals, board, notation
from playertwo.opponent.dial_file import find_dial
from playertwo.opponent.game_info import info_of
from playertwo.opponent.noise import multiply
from playertwo.opponent.roster import find_opponent
from tests.matches import frame_by_frame, headless, inputs_of, seat_all
from tests.petals.helpers import RULES, arranged
from tests.search.requests import style_for

SEVEN = ["rosalia", "lilibri", "strelitz", "twins", "ore-kid", "daize", "yosoti"]


def true_values(name, text, mood=None):
    ranking = Opponent(Petals, name).decide(notation.parse(text), mood).ranking
    return {RULES.move_name(each.move): each.value for each in ranking.candidates()}


@pytest.mark.parametrize(
    ("name", "scores"),
    [("rosalia", [2, 20, 112]), ("strelitz", [2, 8.5, 10]), ("yosoti", [1, 73.57, 499.13])],
)
def test_what_a_clear_is_worth(name, scores):
    style = style_for(RULES, find_opponent(Petals, name)[0].style)
    found = []
    for clear in ((2, 1, 0), (6, 3, 2), (16, 7, 0)):
        after = RULES.new_state()
        after[board.PETALS : board.SWEPT + 1] = clear
        found.append(sum(RULES.reward(RULES.new_state(), 0, after, style).values()))
    assert found == pytest.approx(scores, abs=0.005)


@pytest.mark.parametrize(
    ("name", "mood", "text", "move", "value"),
    [
        ("rosalia", None, "r.rb/./.....b", "5,2 up", 4.8),
        ("strelitz", None, "r.rb/./.....b", "0,0 right", 2),
        ("ore-kid", "fill", "r.rb/./.....b", "skip", 93.75),
        ("rosalia", None, "r.rb..b/././g", "0,0 right", 8),
        ("daize", "hold", "r.rb..b/././g", "6,0 right", 30),
        ("daize", "counter", "r.rb..b/././g", "0,0 right", 12),
        ("strelitz", None, "r.r/././b.bx", "0,3 right", 2.5),
    ],
)
def test_each_style_s_best_move(name, mood, text, move, value):
    assert next(iter(true_values(name, text, mood).items())) == (move, pytest.approx(value))


def test_the_other_moves_of_the_first_example():
    values = true_values("rosalia", "r.rb/./.....b")
    assert (len(values), values["skip"], values["0,0 right"]) == (11, pytest.approx(3.075), 2)


def test_the_noise_law():
    rng = SimpleNamespace(take=lambda count: [0, 0.5, 0.1, 0.75])
    assert multiply([3, 3, -1, 3], 0.5, rng) == [2.125, 4, -1, 10]


@pytest.mark.parametrize(
    ("spec", "limits"),
    [
        (1, (1.0, 150, 10, 0)),
        (4, (0.456, 107, 8, 0)),
        (7, (0.129, 63, 5, 0)),
        (10, (0.02, 20, 3, 0)),
        ("rosalia", (0.02, 20, 3, 0)),
        ("strelitz", (0.02, 15, 3, 0)),
        ("rosalia@skull", (0, 6, 2, 0.5)),
        ("strelitz@max", (0, 6, 2, 0.5)),
    ],
)
def test_what_a_level_sets(spec, limits):
    if isinstance(spec, int):  # the original's own dial, before any calibration
        found = find_dial(info_of(Petals)).limits((10 - spec) / 9)
    else:
        found = Opponent(Petals, spec).decide(notation.parse("rr")).limits
    assert (
        round(found.noise, 3),
        found.delay_frames,
        found.tap_frames,
        found.look_deeper,
    ) == limits


def test_skull_is_rosalia_and_looks_deeper_half_the_time_that_it_is_worth_it():
    def depths(text):
        cpu = Opponent(Petals, "ore-kid@skull")
        return [cpu.decide(notation.parse(text)).ranking.depth for _ in range(100)]

    assert set(depths("r.rb/./.....b")) == {2}
    assert 35 < depths("r.rb..b/././g").count(3) < 65  # it would fire a chain
    assert 35 < depths("r.b").count(3) < 65  # nothing is worth much


def test_a_move_is_a_wait_then_taps_across_and_down_then_a_push():
    game, cpu, pads = arranged("././././.....rr/......x"), Opponent(Petals, "strelitz"), []
    while game.turn(0) is not None:
        pads.append(cpu.update(game.view(0)))
        game.step(pads[-1:])
    pressed = {frame: pad for frame, pad in enumerate(pads) if pad}
    right, down = Buttons.RIGHT, Buttons.DOWN
    assert list(pressed.items())[:2] == [(15, right), (18, right)]
    assert list(pressed.values())[-2:] in (
        [down, Buttons.A | right],
        [down, Buttons.A | Buttons.LEFT],
    )


def moods(name, *situations, frame=0):
    """The mood in each of a series of decisions, which have these signals."""
    cpu, found = Opponent(Petals, name, slice_ms=None), []
    for turn, signals in enumerate(situations):
        view = arranged("r.r", ".").view(0)
        view.turn, view.readings = turn, tuple({**view.signals(), **signals}.values())
        for _ in range(2):  # it thinks and waits; then the decision counts
            view.frame = frame
            frame += len(cpu.act(view).buttons)
        found.append(cpu.decision.mood)
    return found


def test_the_twins_swap_every_fifteen_seconds():
    found = [moods("twins", {}, frame=frame)[0] for frame in (0, 899, 900, 1799, 1800)]
    assert found == ["penny", "penny", "deony", "deony", "penny"]


def test_ore_kid_fills_then_mines():
    found = moods("ore-kid", *[{"crowd": crowd} for crowd in (30, 39, 40, 21, 20, 39)])
    assert found == ["fill", "fill", "mine", "mine", "fill", "fill"]


def test_daize_holds_then_counters():
    threats = [{}, {"rival_chain": 2}, {"rival_chain": 2, "queue": 4}, {"danger": 0.75}]
    found = moods("daize", *threats, {"lives_lost": 1})
    assert found == ["", "hold", "counter", "hold", "counter"]
    assert moods("daize", *[{"danger": 0.8}] * 8) == ["hold"] * 6 + ["counter", "hold"]


@pytest.mark.parametrize(
    ("counter", "amount", "panic"),
    [
        ("garbage_dropped", 3, 0),
        ("garbage_dropped", 4, 100),
        ("garbage_dropped", 30, 180),
        ("lives_lost", 1, 120),
    ],
)
def test_lilibri_thrashes_once_when_hit(counter, amount, panic):
    game, cpu = arranged("rr", "."), Opponent(Petals, "lilibri", slice_ms=None)
    game.players.array[counter][0] = amount
    pads = []
    while game.turn(0) is not None:
        pads.append(cpu.update(game.view(0)))
        game.step([pads[-1], None])
    assert [frame for frame in range(22 + panic) if pads[frame]] == list(range(22, 22 + panic, 4))
    assert not any(pad & Buttons.A for pad in pads[: 22 + panic])
    assert game.players[0].move == cpu.decision.move
    while cpu.decision.turn == 0:
        game.step([cpu.update(game.view(0)), None])
    assert cpu.decision.mood == ""


@pytest.mark.parametrize("name", [*SEVEN, "ace", "random"])
def test_a_headless_match_equals_one_played_frame_by_frame(name):
    specs = [f"{name}@6", "rosalia@skull"]
    live = frame_by_frame(Petals, 3, seat_all(Petals, specs))
    assert inputs_of(live) == inputs_of(headless(Petals, 3, specs))
    assert live.game.outcome.reason != "time limit"


def test_the_search_cannot_see_or_disturb_the_game_s_random_numbers():
    game, other = Petals(7), Petals(7)
    other.players.array["wave_rng"] += 12345
    other.players.array["garbage_rng"] += 12345
    before = game.players.array.tobytes(), game.boards.tobytes()
    first, second = Opponent(Petals, "ace", slice_ms=None), Opponent(Petals, "ace", slice_ms=None)
    view = game.view(0)
    assert repr(view) == repr(other.view(0))
    first.update(view)
    second.update(other.view(0))
    assert first.decision.ranking.values == second.decision.ranking.values
    view.position[:] = 0
    assert (game.players.array.tobytes(), game.boards.tobytes()) == before
