"""Frame rates, thinking speeds, and machines that cannot keep up."""

import itertools

import pytest

from playertwo import Game, Number, Opponent, Rules
from playertwo.core.game_classes import game_of
from playertwo.core.loading import find_game
from playertwo.games.pills import Pills
from playertwo.opponent.slicer import Slicer
from tests.action.coins import Coins
from tests.commands import playertwo


class Sums(Rules):
    style = (Number("total", 1),)

    def start(self):
        return 0, 0

    def moves(self, state):
        return range(40)

    def play(self, state, move):
        return (state[0] * 7 + move) % 1001, state[1] + 1

    def features(self, state, seat):
        return {"total": state[0]}


@pytest.mark.parametrize("fps", [25, 60, 144])
def test_the_default_delays_last_as_long_at_any_frame_rate(fps):
    rules = type("Paced", (Coins,), {"fps": fps})()
    limits = Opponent(rules, level=1).decide(rules.start(0)).limits
    assert (limits.delay_frames, limits.tap_frames) == (fps, pytest.approx(fps / 5, abs=1))


def test_the_level_limits_a_look_ahead():
    low, high = (Opponent(Sums(), level=level).decide((0, 0)) for level in (1, 10))
    assert low.ranking.depth < high.ranking.depth and 10 * low.nodes < high.nodes


@pytest.mark.parametrize(("speed", "nodes"), [(1, 10_000), (100, 24_000), (10_000, 100_000)])
def test_a_stretched_character_gains_no_nodes_that_would_keep_a_player_waiting(
    tmp_path, speed, nodes
):
    (tmp_path / "sums.py").write_text(
        "from tests.opponent.test_timing import Sums\n"
        f"class Mine(Sums):\n    nodes_per_frame = {speed}\n"
    )
    (tmp_path / "dial.toml").write_text("max = { nodes = 129155 }\nhandicaps = { ace = [1, -1] }")
    cpu = Opponent(find_game(str(tmp_path / "sums.py")), "ace", 10)
    assert cpu.decide((0, 0)).limits.nodes == pytest.approx(nodes, rel=0.2)


def test_a_game_is_named_after_its_class():
    assert type("PuyoDuel", (Game,), {}).name == "puyo_duel"


def first_press(kind, character, slice_ms):
    cpu, game = Opponent(kind, character, slice_ms=slice_ms), kind(0x8988, min(kind.seat_counts))
    while not (pad := cpu.update(game.view(0))):
        game.step([pad, None][: game.seats])
    return game.frame, cpu


def crawl(monkeypatch, nodes):
    works = itertools.cycle([True, False, False, False])
    monkeypatch.setattr(Slicer, "run", lambda self, search: next(works) and search.run(nodes))


def test_a_slow_machine_plays_its_best_move_so_far_on_time(monkeypatch):
    on_time, quick = first_press(Pills, "ace@8", None)
    crawl(monkeypatch, 20)
    frame, slow = first_press(Pills, "ace@8", 2)
    assert abs(frame - on_time) <= 2 and (quick.late, slow.late) == (0, 1)
    assert slow.decision.nodes < quick.decision.nodes


def test_a_search_with_no_budget_is_cut_short_once_its_usual_size_is_known(monkeypatch):
    crawl(monkeypatch, 1)
    kind, tried = game_of(Coins), []
    game, cpu = kind(0), Opponent(kind, "ace@8")
    while len(tried) < 2:
        game.step([cpu.update(game.view(0)), None])
        tried += [len(cpu.decision.order)] if cpu.late > len(tried) else []
    assert tried[0] == 5 > tried[1]


def test_a_measured_speed_sets_when_a_move_falls_due(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    playertwo("new duel --kind action")
    for speed in (1000, 0.5):
        (tmp_path / "duel_speed.toml").write_text(f"nodes_per_frame = {speed}")
        frame, cpu = first_press(find_game("duel.py"), "ace@10", None)
        assert frame == max(10, cpu.decision.nodes / speed)
        assert first_press(find_game("duel.py"), "ace@1", None)[0] >= frame + 50
