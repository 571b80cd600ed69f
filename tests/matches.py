from playertwo import Opponent
from playertwo.core.replay import Recorder
from playertwo.opponent.seating import play_out, seated_settings


def seat_all(kind, specs, slice_ms=None):
    return [Opponent(kind, spec, seed=seat, slice_ms=slice_ms) for seat, spec in enumerate(specs)]


def headless(kind, seed, specs, settings=None, until=None):
    opponents = seat_all(kind, specs)
    recorder = Recorder(
        kind(seed, len(specs), seated_settings(kind, settings or {}, opponents)), specs
    )
    play_out(recorder, opponents, until)
    return recorder


def frame_by_frame(kind, seed, opponents, settings=None, until=10**9):
    settings = seated_settings(kind, settings or {}, opponents)
    recorder = Recorder(kind(seed, len(opponents), settings), [""] * len(opponents))
    game = recorder.game
    while game.outcome is None and game.frame < until:
        recorder.step([cpu.update(game.view(seat)) for seat, cpu in enumerate(opponents)])
    return recorder


def inputs_of(recorder):
    replay = recorder.replay()
    return replay.tapes, replay.moves, replay.outcome
