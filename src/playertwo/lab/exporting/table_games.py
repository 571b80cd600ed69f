"""Small games that are given as data, so that any language can play them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import Any

from playertwo.core.counter_rng import CounterRng, Stream
from playertwo.core.hidden import HiddenRules
from playertwo.core.model.traits import Adapter, Traits
from playertwo.core.own_bot import OwnBot
from playertwo.core.params import Number
from playertwo.core.points import Points
from playertwo.core.rng import Rng
from playertwo.core.rules import End, Rules, Style

_WIDTH = 8
_DIALS = Path(__file__).with_name("vector_dials")
_OPTIONAL = {"features", "odds", "reward", "bot"}


class _PortableRandom(Random):
    """Draws as a runtime does when it deals."""

    def seed(self, seed: Any = 0, version: int = 2) -> None:
        self.random = CounterRng(seed, Stream.DEALS).random  # type: ignore[method-assign]


class TableGame(Rules[int, int], OwnBot, Adapter):
    """A state is an index into `positions`, and a move is an index into that one's `next`."""

    style = (Number("ground", 1.0), Number("risk", -0.5))
    max_positions = 2000
    nodes_per_frame = 4

    def __init__(self, table: Mapping[str, Any], dial: str = "plain") -> None:
        self.table, self._positions, self._dial = table, table["positions"], dial
        self.seats, self.search = table["seats"], table["search"]
        if "features" not in table["methods"]:
            self.style = ()  # type: ignore[assignment]

    def traits(self, usual: Traits) -> Traits:
        methods = {"bot" if each == "score" else each for each in self.table["methods"]}
        hooks = usual.hooks - (_OPTIONAL - methods)
        return replace(usual, hooks=hooks, sources=(_DIALS / f"{self._dial}.py",))

    def new_generator(self) -> Random:
        return _PortableRandom()

    def start(self) -> int:
        return 0

    def turn(self, state: int) -> int:
        return int(self._positions[state]["turn"])

    def moves(self, state: int) -> Sequence[int]:
        return range(len(self._positions[state]["next"]))

    def move_name(self, move: int) -> str:
        return str(self.table["move_names"][move])

    def play(self, state: int, move: int) -> int:
        return int(self._positions[state]["next"][move])

    def outcome(self, state: int) -> int | None:
        outcome = self._positions[state]["outcome"]
        return outcome if outcome is None or outcome >= 0 else End(outcome)

    def odds(self, state: int) -> Sequence[float]:
        return list(self._positions[state]["odds"])

    def features(self, state: int, seat: int) -> Mapping[str, float]:
        has_any = "features" in self.table["methods"]
        return dict(self._positions[state]["features"][seat]) if has_any else {}

    def reward(self, state: int, move: int, after: int, style: Style) -> Mapping[str, float]:
        return {"reward": self._positions[after]["reward"]}

    def observation(self, state: int, seat: int) -> Any:
        return self._positions[state].get("observation")

    def bot(self, state: int, seat: int) -> Any:
        scores = {
            move: self._positions[self.play(state, move)]["reward"] for move in self.moves(state)
        }
        return scores if "score" in self.table["methods"] else max(scores, key=scores.__getitem__)


class SecretTableGame(TableGame, HiddenRules[int, int]):
    """No seat can tell an even position from the one after it."""

    def view(self, state: int, seat: int) -> int:
        return state - state % 2

    def deal(self, view: int, seat: int, random: Random) -> int:
        return view + int(2 * random.random())


class PointsTableGame(TableGame, Points):
    """It is played for the feature `ground`."""

    def points(self, state: int, seat: int) -> float:
        return float(self._positions[state]["features"][seat]["ground"])


def table_game(
    name: str,
    methods: str,
    search: str = "",
    *,
    seats: int = 2,
    layers: int = 12,
    endings: float = 0.1,
    lead: int = 0,
    actions: int = 1,
    dial: str = "plain",
) -> TableGame:
    """A turn has about so many `actions`; `endings` is the share of positions that end the game."""
    rng, words = Rng("vectors", name), methods.split()
    table = {
        "seats": seats,
        "methods": words,
        "search": search,
        "move_names": ["go 1 2", "go 1 3", "hit 2", "go 4 2", "hit 7", "end", "wait"],
        "positions": _positions(rng, words, seats, layers, endings, lead, actions),
    }
    kind = (
        SecretTableGame if "view" in words else PointsTableGame if "points" in words else TableGame
    )
    return kind(table, dial)


def _positions(
    rng: Rng, methods: list[str], seats: int, layers: int, endings: float, lead: int, actions: int
) -> list[dict[str, Any]]:
    """Layers of positions, each of which leads to some of the next layer's, so that lines meet."""
    outcomes = [*range(seats), End.DRAW, *[End.LOSS] * (seats == 1)]
    positions: list[dict[str, Any]] = []
    for index in range(layers * _WIDTH):
        layer = index // _WIDTH
        if not ("view" in methods and index % 2):  # or else it looks like the one before
            is_over = layer == layers - 1 or (layer > 1 and rng.random() < endings)
            turn = (layer + (actions > 1 and rng.random() < 0.3)) // actions % seats
            count = 0 if is_over else 1 + rng.below(_WIDTH - 1)
            is_a_roll = "odds" in methods and layer % 3 == 2
        ground = lead + rng.below(9) - 4
        outcome = End.DRAW if "points" in methods else rng.choice(outcomes)
        features = [
            {"ground": ground if seat == 0 else -ground // seat, "risk": rng.below(6) / 2}
            for seat in range(seats)
        ]
        positions.append(
            {
                "turn": turn,
                "outcome": int(outcome) if is_over else None,
                "next": rng.shuffled(range((layer + 1) * _WIDTH, (layer + 2) * _WIDTH))[:count],
                "odds": [1 + rng.below(4) for _ in range(count * is_a_roll)],
                "features": features,
                "reward": rng.below(4),
            }
        )
    return positions
