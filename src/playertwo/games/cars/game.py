"""A match of Cars."""

from collections import Counter
from collections.abc import Mapping, Sequence

from playertwo import Array, Choice, Outcome, RealTimeGame, Signal
from playertwo.games.cars import ticks
from playertwo.games.cars.rules import CarsRules
from playertwo.games.cars.state import (
    CAR,
    CAR_FLOOR,
    LIVE,
    MIRROR,
    RESTART,
    SCORED,
    SCORES,
    TOUCH,
    VARIED,
    WON,
    X,
    Y,
)


class Cars(RealTimeGame):
    """Car football for two, after Pocket League."""

    name = "cars"
    title = "Cars"
    about = "Drive, jump and boost the ball into the goal. After Pocket League."
    fps = CarsRules.fps
    options = (
        Choice(
            "kickoff", "varied", ("varied", "original"), "original: always alike, and no stall rule"
        ),
    )
    rules = CarsRules()
    signals = (
        Signal("lead", "Its goals, less its rival's"),
        Signal("upfield", "Where the ball is going: 0 is the middle"),
    )
    default_opponent = "ace"  # a level hardly changes the strength of `classic`
    scene = "playertwo.games.cars.scene:CarsScene"

    def __init__(
        self, seed: int, seats: int = 2, settings: Mapping[str, object] | None = None
    ) -> None:
        super().__init__(seed, seats, settings)
        self._counts: list[Counter[str]] = [Counter(), Counter()]

    def first_state(self) -> Array:
        state = self.rules.start()
        state[VARIED] = self.settings["kickoff"] == "varied"
        ticks.kick_off(state, self.rng.random())
        return state

    def tick(self, pads: Sequence[int]) -> None:
        goals = self.state[SCORES : SCORES + 2].tolist()
        super().tick(pads)
        state = self.state.tolist()
        for seat, counts in enumerate(self._counts):
            if state[SCORES + 1 - seat] > goals[1 - seat] and state[TOUCH] == 1 << seat:
                counts["own_goals"] += 1
            if state[LIVE] and not state[SCORED]:
                counts["ticks"] += 1
                counts["stalls"] += state[RESTART]
                counts["in_air"] += state[CAR * seat + Y] < CAR_FLOOR
                counts["in_own_half"] += (state[CAR * seat + X] > MIRROR // 2) == seat

    def judge(self) -> Outcome | None:
        return Outcome(int(self.state[WON]) - 1, "five goals") if self.state[WON] else None

    def stats(self, seat: int) -> dict[str, float]:
        counts = self._counts[seat]
        shares = {
            name: round(counts[name] / max(counts["ticks"], 1), 3)
            for name in ("in_air", "in_own_half")
        }
        goals = int(self.state[SCORES + seat])
        return {
            "goals": goals,
            "own_goals": counts["own_goals"],
            "stalls": counts["stalls"],
            **shares,
        }
