"""Test vectors: what the toolkit decides in small games that are given as data.

docs/formats.md describes the file.
"""

from array import array
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from playertwo.core.learned.evaluation import RESULT, Learned, Proof, Reading
from playertwo.core.learned.layers import Bits, Cells, Pieces, Rows
from playertwo.core.learned.parts import (
    Bag,
    Board,
    Category,
    Part,
    Quantity,
    Sight,
    Tally,
    sizes_of,
)
from playertwo.core.learned.paths import Path, Step
from playertwo.core.learned.tables import indexing_of
from playertwo.core.rng import Rng, derive_seed
from playertwo.lab.exporting.learned import exported_learned
from playertwo.lab.exporting.rows import row_of
from playertwo.lab.exporting.table_games import TableGame, table_game
from playertwo.opponent.character import BOT, IDLE, RANDOM, Character, Mood
from playertwo.opponent.dial import Level
from playertwo.opponent.formula import Formula, parse_formula
from playertwo.opponent.game_info import info_of
from playertwo.opponent.opponent import Opponent

FORMAT = 3
KIND = "playertwo vectors"

_SIGNALS = ("ground", "risk", "seconds", "decisions", "level")
_MOODS = ("rattled", "showy", "tired")
_LEVELS: tuple[Level, ...] = (1.0, 2.7, 5.0, 7.3, 10.0, "max")


def make_vectors() -> dict[str, Any]:
    games, learned = _games(), _learned()
    for position in games["learned"].table["positions"]:
        position["observation"] = _observation(Rng("observation", str(position)))
    matches = [
        case
        for name, rules in games.items()
        for case in _matches(name, rules, learned if name == "learned" else None)
    ]
    return {
        "kind": KIND,
        "format": FORMAT,
        "style": [{"name": each.name, "default": each.default} for each in TableGame.style],
        "max_positions": TableGame.max_positions,
        "learned": exported_learned(learned),
        "games": {name: rules.table for name, rules in games.items()},
        "matches": matches,
    }


def _games() -> dict[str, TableGame]:
    recipes: dict[str, tuple[str, str, dict[str, Any]]] = {
        "short duel": ("features", "alpha-beta", {"layers": 9, "endings": 0.2}),
        "long duel": ("features bot", "alpha-beta", {"layers": 26, "endings": 0.04}),
        "won duel": ("features", "alpha-beta", {"layers": 44, "endings": 0.0, "lead": 40}),
        "multiplied": ("features score", "alpha-beta", {"lead": 5, "dial": "multiplied"}),
        "dice": ("features odds", "alpha-beta", {}),
        "long turns": ("features", "alpha-beta", {"actions": 2}),
        "learned": ("features", "alpha-beta", {}),
        "solo": ("features reward", "look-ahead", {"seats": 1}),
        "no features": ("", "tree-search", {}),
        "three with dice": ("features odds", "tree-search", {"seats": 3}),
        "points": ("features points", "tree-search", {"seats": 3}),
        "solo for points": ("features points", "tree-search", {"seats": 1}),
        "secrets": ("features odds view", "information-sets", {}),
        "plans": ("features", "turn-plans", {"actions": 3, "layers": 18}),
        "plans with dice": ("features odds bot", "turn-plans", {"actions": 3, "layers": 18}),
        "plans with secrets": ("view score", "turn-plans", {"actions": 2}),
    }
    return {
        name: table_game(name, methods, search, **options)
        for name, (methods, search, options) in recipes.items()
    }


def _formula(text: str) -> Formula:
    return parse_formula(text, _SIGNALS, _MOODS)


def _characters(rules: TableGame) -> list[Character]:
    methods = rules.table["methods"]
    cast = [Character("plain", pace={"misses_threats": 2, "misses_wins": 3}), RANDOM, IDLE]
    if "bot" in methods or "score" in methods:
        cast.append(BOT)
    if "features" not in methods:
        return cast
    # Between them, the formulas have every operation.
    moods = (
        Mood(
            "rattled",
            when=_formula("risk >= 2 and not ground == 3"),
            until=_formula("risk < 1 or streak(rattled) > 2"),
            style={"ground": 0.25},
            pace={"delay": 0.3},
            stall=_formula("abs(ground // -2) + min(risk, 1, 3) - max(-ground % 3, 1 / risk) + 4"),
        ),
        Mood(
            "showy",
            when=_formula("1 < ground <= 4"),
            lasts=3,
            once=True,
            stall=_formula("level * 4.5"),
        ),
        Mood("tired", when=_formula("seconds > 4 and decisions % 3 != 1"), style={"risk": 1}),
    )
    cast.append(Character("moody", style={"risk": -1.25}, pace={"delay": 1.5}, moods=moods))
    if rules.search in ("alpha-beta", "look-ahead"):
        own = {"depth_weight": 0.75} if rules.seats == 1 else {"draw": -2}
        cast.append(
            Character("stretched", style={"depth": 2, "risk": 0, **own}, handicaps=(1.4, -1.7))
        )
    return cast


def _matches(name: str, rules: TableGame, learned: Learned | None) -> Iterator[dict[str, Any]]:
    info = info_of(rules)
    characters = [
        replace(x, learned=learned) if x.mind == "usual" else x for x in _characters(rules)
    ]
    for place, character in enumerate(characters):
        for step in range(len(_LEVELS) if character.mind in ("usual", "bot") else 1):
            seed = derive_seed(name, place, step)
            cast = [
                (
                    characters[(place + step * seat) % len(characters)],
                    _LEVELS[(step + 3 * seat) % len(_LEVELS)],
                )
                for seat in range(rules.seats)
            ]
            opponents = [
                Opponent(rules, *each, seat=seat, seed=seed // 2**22 + seat, slice_ms=None)
                for seat, each in enumerate(cast)
            ]
            rows = [
                {**row_of(info, *each), "seed": seed // 2**22 + x} for x, each in enumerate(cast)
            ]
            yield {"game": name, "players": rows, "decisions": list(_decisions(rules, opponents))}


def _decisions(rules: TableGame, opponents: list[Opponent]) -> Iterator[dict[str, Any]]:
    """Every opponent is updated on every frame, and a move takes effect on the next."""
    state, frame = rules.start(), 0
    while rules.outcome(state) is None:
        moves = [opponent.update(state) for opponent in opponents]
        seat = rules.turn(state)
        decision = opponents[seat].decision
        if odds := rules.odds(state):
            state = rules.play(state, state % len(odds))
        elif decision and moves[seat] is not None:
            yield {
                "state": state,
                "frame": frame,
                "move": moves[seat],
                "mood": decision.mood,
                "nodes": decision.nodes,
                "values": decision.ranking.values,
            }
            state = rules.play(state, moves[seat])
        frame += 1


def _observation(rng: Rng) -> dict[str, Any]:
    """With one of each kind of thing that a runtime can read."""
    return {
        "line": "".join(rng.choice("XO.") for _ in range(4)),
        "rows": [[rng.below(3) for _ in range(1 + rng.below(2))] for _ in range(2)],
        "bits": rng.below(16),
        "units": [{"x": rng.below(5), "hp": 1 + rng.below(2)} for _ in range(3)],
        "heights": [rng.below(9) for _ in range(2)],
        "hands": [[rng.choice("AKQ") for _ in range(1 + rng.below(3))] for _ in range(2)],
        "phase": rng.choice(["draw", "play", "odd"]),
    }


def _of_sight(field: str) -> Step:
    return Step("item", Sight._fields.index(field))


def _learned() -> Learned:
    def at(*keys: str) -> Path:
        return (_of_sight("observation"), *(Step("key", key) for key in keys))

    def board(labels: str, *layers: Any) -> Board:
        return Board(layers, 4, tuple(labels.split()), tallies=(Tally(0, (1, 2)),))

    hand, hp = (*at("hands"), Step("seat", 1)), ((Step("key", "hp"),),)
    parts: tuple[Part, ...] = (
        board("('X','1') ('O','0') ('.','1') other", Cells(at("line")), Bits(at("bits"))),
        board("0 1 2 None", Rows(at("rows"), 2)),
        board("(1) (2) None", Pieces(at("units"), ((Step("key", "x"),),), (0,), (4,), hp)),
        Board((Cells(at("heights")),), 2, edges=(2, 5)),
        Bag(hand, ("'A'", "'K'"), 2),
        Quantity(hand, (2,), is_length=True),
        Quantity((_of_sight("features"), Step("key", "risk")), (1, 2)),
        Category(at("phase"), ("'draw'", "'play'", "other")),
        Category((_of_sight("mover"),), ("0", "1", "2")),
    )
    sizes, rng = sizes_of(parts), Rng("learned")
    patterns = tuple((slot, (slot + 7) % len(sizes)) for slot in range(len(sizes)))
    weights = array(
        "h", [rng.below(65) - 32 for _ in range(indexing_of(patterns, sizes).starts[-1])]
    )
    reading = Reading(parts, RESULT, is_zero_sum=False, reads_features=True)
    return Learned("learned", reading, patterns, weights, 1 / 64, 2.0, Proof(0, 0, 0))
