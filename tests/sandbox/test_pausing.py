"""Large states, on a machine that has time for only a few of their objects in a frame."""

import copy
import gc
import itertools
import pickle
import weakref

import pytest

from benchmarks.large_games import Cell, Claiming, Dropping, Land, Racing, Walking
from playertwo import Buttons, Character, Opponent
from playertwo.core.sandbox import copying, snapshot
from playertwo.core.sandbox.pausing import Job
from playertwo.core.sandbox.sandbox import sandbox_of
from playertwo.opponent import slicer

SHALLOW = Character("c", style={"depth": 2})


@pytest.fixture
def work(monkeypatch):
    """The clock counts the objects that are copied or read: 200 fill the slice."""
    done = [0]

    def counted(function):
        def counting(*arguments):
            done[0] += 1
            return function(*arguments)

        return counting

    monkeypatch.setattr(copying.Copier, "copy", counted(copying.Copier.copy))
    monkeypatch.setattr(
        snapshot.Snapshot, "_checkpoint", by_64(done, snapshot.Snapshot._checkpoint)
    )
    monkeypatch.setattr(slicer, "perf_counter", lambda: next(ticks) * 1e-7 + done[0] * 1e-5)
    ticks = itertools.count()
    return done


def by_64(done, checkpoint):
    def counting(self):
        done[0] += 64
        checkpoint(self)

    return counting


def land_of(cells):
    return Land([Cell(number) for number in range(cells)])


def frames_until_a_move(cpu, land):
    return next((frame, move) for frame in range(5000) if (move := cpu.update(land)))


@pytest.mark.parametrize("kind", [Walking, Claiming, Racing, Dropping])
def test_no_frame_does_much_more_than_its_share_of_the_copying(work, kind):
    cpu, land, most = Opponent(kind(), level=10), land_of(1500), 0
    for _ in range(150):
        before = work[0]
        cpu.update(land)
        most = max(most, work[0] - before)
    assert work[0] > 5000 and most < 400


def test_the_frames_spent_on_copying_do_not_put_the_move_off(work):
    def first_move(slice_ms):
        cpu = Opponent(Walking(), level=1, slice_ms=slice_ms)
        return *frames_until_a_move(cpu, land_of(400)), cpu.late

    assert first_move(2) == first_move(None)


@pytest.mark.parametrize("kind", [Walking, Claiming])
def test_pausing_changes_no_decision(work, kind):
    sliced, whole = (Opponent(kind(), SHALLOW, slice_ms=ms) for ms in (2, None))
    for cpu in (sliced, whole):
        frames_until_a_move(cpu, land_of(700))
    assert sliced.decision.ranking.values == whole.decision.ranking.values


@pytest.mark.parametrize("frames", [1, 4, 9, 14, 30])
def test_a_change_at_any_point_gets_a_move_for_the_state_as_it_then_is(work, frames):
    cpu, land = Opponent(Walking(), level=1), land_of(2500)
    for _ in range(frames):
        assert cpu.update(land) is None
    land.cells[5].owner, land.cells[-1].owner = "early", "late"
    frames_until_a_move(cpu, land)
    cells = cpu.decision.position.cells
    assert (cells[5].owner, cells[-1].owner) == ("early", "late")


def test_a_copy_over_many_frames_is_of_just_one_of_them():
    land, job = land_of(600), Job(lambda is_large: True)
    sandbox, twin = sandbox_of(Walking()), None
    sandbox.private_copy(land)
    for frame in itertools.count():
        land.cells.insert(0, land.cells.pop())
        land.cells[3].owner, land.moves = [frame], frame
        if twin := job.run(sandbox.private_copy, land):
            break
    assert twin.moves > 5 and twin.cells[3].owner == [twin.moves]
    assert [cell.number for cell in twin.cells] == [(n - twin.moves - 1) % 600 for n in range(600)]


@pytest.mark.parametrize("frames", [1, 6, 20])
@pytest.mark.parametrize("clone", [copy.deepcopy, lambda cpu: pickle.loads(pickle.dumps(cpu))])
def test_a_paused_opponent_can_be_saved_cancelled_or_dropped(work, frames, clone):
    cpu, land = Opponent(Claiming(), SHALLOW), land_of(700)
    for _ in range(frames):
        cpu.update(land)
    assert frames_until_a_move(clone(cpu), land)[1] == 3
    cpu.cancel()
    assert cpu.decide(land).move == 3
    cpu.update(land)
    gone = weakref.ref(cpu._thinker)
    del cpu
    gc.collect()
    assert gone() is None and gc.isenabled()


def test_a_real_time_opponent_goes_on_holding_its_buttons_while_it_copies(work):
    cpu, land = Opponent(Racing(), level=10), land_of(300)
    held = [cpu.update(land) for _ in range(200)]
    assert set(held[100:]) == {Buttons.RIGHT}


def test_an_attached_game_is_steered_though_each_copy_takes_frames(work):
    rules, land = Dropping(), land_of(300)
    cpu = Opponent(rules, level="max")
    for _ in range(500):
        rules.step(land, [cpu.update(land)])
    assert land.places[1] >= 3 * land.moves > 0  # so slow a machine may not get to try the fourth
