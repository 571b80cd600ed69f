"""Noticing that a game is no longer the one that was learned."""

import zlib
from typing import Any

from playertwo.core.action.trial import as_judged
from playertwo.core.hidden import first_state
from playertwo.core.learned.evaluation import Reading
from playertwo.core.learned.judge import coder
from playertwo.core.model import Model
from playertwo.core.rng import Rng
from playertwo.core.sandbox.luck import Roll
from playertwo.core.sandbox.moment import Moment
from playertwo.core.sandbox.present import present


def checksum_of_play(model: Model, reading: Reading, games: int, length: int) -> int:
    """Of seeded games of random moves: all that is read in them, how many moves there were to
    choose from, their odds, and how they ended. Each stops after `length` moves."""
    model.prepare()
    codes, start, checksum = coder(model, reading), start_of(model), 0
    with model.thinking():
        for number in range(games):
            rng, state = Rng(number, "proof"), start
            if model.is_sandboxed and present.world:
                fps = model.particular.fps if model.traits.real_time else 0
                present.world.begin(Roll(number), Moment({}, 1 / fps) if fps else None)
            for _ in range(length):
                outcome = model.outcome(state)
                moves = model.moves(state) if outcome is None else []
                if not moves:
                    points = model.points(state) if model.traits.points else []
                    checksum = zlib.crc32(_text(outcome, *points), checksum)
                    break
                odds = model.odds(state)
                with as_judged(state) as judged:
                    checksum = zlib.crc32(codes(judged, 0, None), checksum)
                checksum = zlib.crc32(_text(len(moves), *sorted(odds)), checksum)
                state = model.play(state, _random_move(model, moves, odds, rng))
    return checksum


def _random_move(model: Model, moves: list[Any], odds: list[float], rng: Rng) -> Any:
    """The order in which they are listed does not count."""
    names = list(map(model.rules.move_name, moves))
    order = sorted(range(len(moves)), key=names.__getitem__)
    return moves[order[rng.weighted([odds[x] for x in order])] if odds else rng.choice(order)]


def start_of(model: Model) -> Any:
    """The same state every time, before chance has moved."""
    rules = model.rules

    def start() -> Any:
        if model.has("start") or model.traits.hidden_information:
            return first_state(rules, 0)
        return rules.parse_position(rules.example_position)

    return model.sandbox.spare_start(start) if model.is_sandboxed else start()


def _text(*numbers: float | None) -> bytes:
    return " ".join("-" if each is None else f"{float(each):.6g}" for each in numbers).encode()
