"""A Game made from ActionRules, so that they work with every command."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from types import ModuleType
from typing import Any, ClassVar

from playertwo.core.action.hands import (
    ActionView,
    RoutedHands,
    SeatTracker,
    position_to_search,
    signals_for,
)
from playertwo.core.action.placements import PlacementRules
from playertwo.core.action.rules import ActionRules, has, is_steered, match_world
from playertwo.core.buttons import Buttons, Combo
from playertwo.core.errors import RulesError, quote
from playertwo.core.game import Game, Outcome, title_of
from playertwo.core.game_adapter import GameAdapter
from playertwo.core.model import contracts
from playertwo.core.own_bot import OwnBot
from playertwo.core.rules import End
from playertwo.core.sources import source_of


class ActionGame(Game):
    """Runs an attached game's own frames inside a World."""

    attached: ClassVar[ActionRules]
    _adapter = GameAdapter("playertwo.lab.checking.checkers:AttachedChecker")

    def __init__(
        self, seed: int, seats: int | None = None, settings: Mapping[str, object] | None = None
    ) -> None:
        rules = self.attached
        super().__init__(seed, rules.seats if seats is None else seats, settings)
        self.frame_limit = round(self.fps * rules.seconds_limit)
        self.world = match_world(rules, seed)
        self._trackers = [SeatTracker(rules, seat) for seat in range(self.seats)]
        with self.world:
            #: The game's own object.
            self.match = rules.start(seed)
            self._look()

    @classmethod
    def sources(cls) -> list[Path]:
        return list(source_of(type(cls.attached)))

    @classmethod
    def read_position(cls, text: str, settings: Mapping[str, Any]) -> Any:
        return position_to_search(PlacementRules(cls.attached).parse_position(text))

    def ticks(self, tapes: Sequence[bytes], frames: int) -> int:
        with self.world:
            return super().ticks(tapes, frames)

    def tick(self, pads: Sequence[int]) -> None:
        keys = [tracker.press(held) for tracker, held in zip(self._trackers, pads, strict=True)]
        self.world.moment.begin_frame(keys)
        self.attached.step(self.match, keys)
        self._look()

    def turn(self, seat: int) -> int | None:
        return self._trackers[seat].turn

    def view(self, seat: int) -> ActionView:
        with self.world:
            return self._trackers[seat].view(self.match, self.frame).detached()

    def draw(self, surface: Any) -> None:
        with self.world.for_drawing(self.frame):
            self.attached.draw(surface, self.match)

    def stats(self, seat: int) -> dict[str, float]:
        with self.world.for_drawing(self.frame):
            features = self.attached.features(self.attached.board(self.match, seat))
        return {"moves": self._trackers[seat].count, **features}

    def _look(self) -> None:
        result = self.attached.outcome(self.match)
        if result in (End.DRAW, End.LOSS):
            self.outcome = Outcome(None, "draw" if result == End.DRAW else "lost")
        elif result is not None:
            if isinstance(result, bool) or result not in range(self.seats):
                raise RulesError(
                    f"{type(self.attached).__name__}.outcome() returned {quote(result)}; return "
                    "None while the match goes on, and then the winner's seat or End.DRAW"
                )
            self.outcome = Outcome(int(result), "won")
        for tracker in self._trackers:
            tracker.look(self.match, result is not None)


def action_game(rules: ActionRules) -> type[Game]:
    kind: type = type(rules)
    details = {
        "__module__": __name__,
        "title": title_of(kind.__name__),
        "about": (kind.__doc__ or "").strip().partition("\n")[0],
        "fps": rules.fps,
        "seat_counts": (rules.seats,),
        "attached": rules,
        "rules": rules.model or PlacementRules(rules),
        "hands": RoutedHands(rules),
        "signals": signals_for(rules),
        "default_opponent": "ace",
        "scene": "playertwo.draw.action_scene:ActionScene" if has(rules, "draw") else "",
    }
    return type(kind.__name__, (ActionGame,), details)


def check_attachment(rules: ActionRules) -> None:
    contracts.check_signatures(type(rules), (ActionRules,))
    name, given = type(rules).__name__, getattr(rules, "controls", None)
    tables = [given] * rules.seats if isinstance(given, Mapping) else list(given or ())
    if len(tables) != rules.seats or not all(
        isinstance(table, Mapping) and table and all(isinstance(key, Buttons) for key in table)
        for table in tables
    ):
        raise RulesError(
            f'{name}.controls must be a dict such as {{Buttons.LEFT: "left"}}, or a list with one '
            f"for each seat, not {quote(given)}"
        )
    for button in filter(None, (rules.drop, *rules.steering)):
        if not all(button in table for table in tables):
            raise RulesError(f"{name}.controls lacks {button!r}, which it drops or steers with")
    if not all(isinstance(each, type | ModuleType) for each in rules.shared):
        raise RulesError(f"{name}.shared must list classes or modules, not {quote(rules.shared)}")
    if is_steered(rules):
        _check_steering(rules, tables)
    elif not (has(rules, "decision") and has(rules, "pose")):
        raise RulesError(
            f"{name} needs both decision() and pose(); or neither, to be steered all the time"
        )
    elif isinstance(rules, OwnBot):
        raise RulesError(
            f"{name} places pieces, and so cannot use a bot's buttons; remove OwnBot, and give "
            "what your bot measures as features()"
        )
    elif rules.model is None and not has(rules, "features"):
        raise RulesError(f"{name} needs features(self, board), by which to choose a placement")


def _check_steering(rules: ActionRules, tables: Sequence[Mapping[Buttons, Any]]) -> None:
    name = type(rules).__name__
    if not (has(rules, "features") or isinstance(rules, OwnBot)):
        raise RulesError(f"{name} needs features(self, board), to tell who is doing well")
    for each in rules.buttons:
        for step in each.steps if isinstance(each, Combo) else [each]:
            if not isinstance(step, Buttons) or any(step & ~sum(table) for table in tables):
                raise RulesError(f"{name}.buttons has {quote(each)}, which `controls` cannot press")
