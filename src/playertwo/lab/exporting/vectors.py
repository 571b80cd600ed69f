"""Test vectors: what the toolkit decides on small games that are given as data.

docs/javascript.md describes the file.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from playertwo.core.counter_rng import CounterRng, Stream, child_seed, draws
from playertwo.core.model.traits import Adapter, Traits
from playertwo.core.params import Number
from playertwo.core.rng import Rng, derive_seed
from playertwo.core.rules import End, Rules, Style
from playertwo.lab.exporting.rows import row_of
from playertwo.opponent.character import IDLE, RANDOM, Character, Mood
from playertwo.opponent.dial import Level
from playertwo.opponent.formula import parse_formula
from playertwo.opponent.game_info import info_of
from playertwo.opponent.noise import LAWS
from playertwo.opponent.opponent import Opponent

FORMAT = 2
KIND = "playertwo vectors"

_FEATURES = ("ground", "risk")
_SIGNALS = (*_FEATURES, "seconds", "decisions", "level")
_FORMULAS = (
    "ground + 2 * risk - 1",
    "-ground / risk",
    "ground // risk + ground % risk",
    "0 < ground <= risk or not risk",
    "ground >= 1 and risk != 2 and ground > risk == 0",
    "min(ground, risk, 1) + max(abs(ground), 2)",
)
_LEVELS: tuple[Level, ...] = (1.0, 2.7, 5.0, 7.3, 10.0, "max")


class _SoloTable(Rules[int, int], Adapter):
    """A state is an index into `positions`, and a move is an index into its `next`."""

    style = (Number("ground", 1.0), Number("risk", -0.5))

    def __init__(self, positions: Sequence[Mapping[str, Any]]) -> None:
        self.positions = positions

    def traits(self, usual: Traits) -> Traits:
        return replace(usual, plays_whole_turns=False)

    def start(self) -> int:
        return 0

    def moves(self, state: int) -> Sequence[int]:
        return range(len(self.positions[state]["next"]))

    def play(self, state: int, move: int) -> int:
        return int(self.positions[state]["next"][move])

    def outcome(self, state: int) -> int | None:
        outcome = self.positions[state]["outcome"]
        return outcome if outcome is None or outcome >= 0 else End(outcome)

    def features(self, state: int, seat: int) -> Mapping[str, float]:
        return dict(self.positions[state]["features"][seat])


class _RewardTable(_SoloTable):
    """A solo game, given as data, whose moves earn rewards."""

    def reward(self, state: int, move: int, after: int, style: Style) -> Mapping[str, float]:
        return {"reward": self.positions[after]["reward"]}


class _DuelTable(_SoloTable):
    """A game for two, given as data."""

    def turn(self, state: int) -> int:
        return int(self.positions[state]["turn"])


def make_vectors() -> dict[str, Any]:
    games = {
        "short duel": _DuelTable(_positions("short", 2, layers=9, endings=0.2)),
        "long duel": _DuelTable(_positions("long", 2, layers=30, endings=0.04)),
        "won duel": _DuelTable(_positions("won", 2, layers=44, endings=0.0, lead=40)),
        "solo": _RewardTable(_positions("solo", 1, layers=14, endings=0.1)),
    }
    return {
        "kind": KIND,
        "format": FORMAT,
        "seeds": [{"parts": parts, "seed": derive_seed(*parts)} for parts in _seed_parts()],
        "random": [_random_case(parts) for parts in _seed_parts()],
        "draws": list(_draw_cases()),
        "formulas": list(_formula_cases()),
        "noise": list(_noise_cases()),
        "games": {name: rules.positions for name, rules in games.items()},
        "matches": [case for name, rules in games.items() for case in _matches(name, rules)],
    }


def _seed_parts() -> list[list[Any]]:
    return [[0], [7, "order"], [2**53 - 1, "decision", 12], [derive_seed(1), "chooser"]]


def _random_case(parts: list[Any]) -> dict[str, Any]:
    """The last of them come after the generator has been through all of its words."""
    rng = Rng(*parts)
    numbers = [rng.random() for _ in range(700)]
    return {"parts": parts, "first": numbers[:3], "700th": numbers[-1]}


def _draw_cases() -> Iterator[dict[str, Any]]:
    for number, seed in enumerate([0, 1, 2**26, derive_seed(1), 2**53 - 1]):
        given = {"seed": seed, "stream": number, "first": 10**number - 1}
        yield {
            **given,
            "numbers": draws(**given, count=3),
            "child": child_seed(seed, given["first"]),
        }


def _formula_cases() -> Iterator[dict[str, Any]]:
    for text in _FORMULAS:
        formula = parse_formula(text, _SIGNALS, ())
        for pair in ((7, 2), (-7, 2), (7, -2.5), (1, 0), (0.5, 3)):
            signals = dict(zip(_FEATURES, pair, strict=True))
            yield {
                "formula": formula.tree,
                "signals": signals,
                "value": float(formula.evaluate(signals)),
            }


def _noise_cases() -> Iterator[dict[str, Any]]:
    lists: tuple[list[float], ...] = (
        [3, 1, 2, 8, 5],
        [4, 4, 4],
        [2, 2, 2, 2, 2, 3],
        [5, 4, 3, -900],
        [1e15 - 1, 0, 1],
        [6],
    )
    for seed, values in enumerate(lists):
        for name, law in LAWS.items():
            given = {"law": name, "values": values, "amount": 0.4, "usual": seed % 2, "seed": seed}
            seen, usual = law(values, 0.4, CounterRng(seed, Stream.ERRORS).take, seed % 2)
            yield {**given, "seen": seen, "new_usual": usual}


def _positions(
    name: str, seats: int, layers: int, endings: float, lead: int = 0
) -> list[dict[str, Any]]:
    """Layers of positions, each of which leads to some of the next layer's, so that lines meet."""
    rng, width = Rng("vectors", name), 7
    outcomes = (0, 1, End.DRAW) if seats == 2 else (0, End.LOSS, End.DRAW)
    positions = []
    for index in range(layers * width):
        layer = index // width
        is_over = layer == layers - 1 or (layer > 1 and rng.random() < endings)
        following = rng.shuffled(range((layer + 1) * width, (layer + 2) * width))
        ground, risks = lead + rng.below(9) - 4, [rng.below(6) / 2 for _ in range(seats)]
        positions.append(
            {
                "turn": (layer + (rng.random() < 0.1)) % seats,
                "outcome": int(rng.choice(outcomes)) if is_over else None,
                "next": [] if is_over else following[: 1 + rng.below(width - 1)],
                "features": [
                    {"ground": -ground if seat else ground, "risk": risk}
                    for seat, risk in enumerate(risks)
                ],
                "reward": rng.below(4),
            }
        )
    return positions


def _characters(is_duel: bool) -> list[Character]:
    names = ("rattled", "showy", "tired")

    def formula(text: str) -> Any:
        return parse_formula(text, _SIGNALS, names)

    moods = (
        Mood(
            "rattled",
            when=formula("risk >= 2"),
            until=formula("risk < 1 or streak(rattled) > 2"),
            style={"ground": 0.2},
            pace={"delay": 0.3},
        ),
        Mood("showy", when=formula("ground > 1"), lasts=3, once=True, stall=formula("level * 4.5")),
        Mood("tired", when=formula("seconds > 6 and decisions % 3 == 0"), style={"depth": 1}),
    )
    own = {"draw": -2} if is_duel else {"depth": 4, "depth_weight": 0.8}
    return [
        Character("plain"),
        Character("even", style={"risk": 0, **own}, pace={"misses_threats": 2, "misses_wins": 3}),
        Character("moody", style={"risk": -1.3}, pace={"delay": 1.5}, moods=moods),
        Character("stretched", style={"depth": 2}, handicaps=(1.4, -1.7)),
        RANDOM,
        IDLE,
    ]


def _matches(name: str, rules: _SoloTable) -> Iterator[dict[str, Any]]:
    info, characters = info_of(rules), _characters(rules.seats == 2)
    for place, character in enumerate(characters):
        for step, level in enumerate(_LEVELS if character.mind == "usual" else _LEVELS[:1]):
            seed = derive_seed(name, place, step)
            rival = characters[(place + step) % len(characters)]
            cast = [(character, level), (rival, _LEVELS[(step + 3) % len(_LEVELS)])][: rules.seats]
            opponents = [
                Opponent(rules, *each, seat=seat, seed=seed + seat, slice_ms=None)
                for seat, each in enumerate(cast)
            ]
            yield {
                "game": name,
                "players": [
                    {**row_of(info, *each), "seed": seed + s} for s, each in enumerate(cast)
                ],
                "decisions": list(_decisions(rules, opponents)),
            }


def _decisions(rules: _SoloTable, opponents: list[Opponent]) -> Iterator[dict[str, Any]]:
    """Every opponent is updated on every frame, and a move takes effect on the next."""
    state, frame = rules.start(), 0
    while rules.outcome(state) is None:
        moves = [opponent.update(state) for opponent in opponents]
        seat = rules.turn(state)
        decision = opponents[seat].decision
        if decision and moves[seat] is not None:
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
