"""Cars as an opponent sees it: the game's own physics, for a reflex or for roll-outs."""

from playertwo import Array, Buttons, CompiledRealTimeRules, InputError, Kernel, Number, Player
from playertwo.games.cars import classic, evaluation, ticks
from playertwo.games.cars.state import BALL, CAR, COUNTDOWN, LIVE, PADS, SCORED, SIZE, WON

#: Up and Down do nothing, and Right beats Left, so there are twelve actions.
ACTIONS = tuple(
    int(way | jump | boost)
    for jump in (Buttons.NONE, Buttons.A)
    for boost in (Buttons.NONE, Buttons.B)
    for way in (Buttons.NONE, Buttons.RIGHT, Buttons.LEFT)
)
_AIM_PIXELS = 16
_BYTE, _SPEED = (0, 255), (-128, 127)
_CAR_PARTS = tuple(
    Number(name, 0, *span)
    for name, span in {"x": _BYTE, "y": _BYTE, "vx": _SPEED, "vy": _SPEED, "turn": _BYTE}.items()
)
_FROM_CONSOLE = tuple(map(ticks.from_console, range(256)))


def _actions(state: Array, out: Array) -> int:
    for index in range(len(ACTIONS)):
        out[index] = ACTIONS[index]
    return len(ACTIONS)


def _follow_ups(state: Array, last: bool, out: Array) -> int:
    """In a countdown, and after a goal, one is as good as another."""
    count = _actions(state, out)
    return count if state[LIVE] and not state[SCORED] else 1


def _outcome(state: Array) -> int | None:
    return state[WON] - 1 if state[WON] else None


class CarsRules(CompiledRealTimeRules):
    """The compiled physics, with the published reflex."""

    kernel = Kernel(
        _actions,
        outcome=_outcome,
        features=evaluation.features,
        follow_ups=_follow_ups,
        tick=ticks.tick,
    )
    state_size, max_moves = SIZE, len(ACTIONS)
    fps = 20.0
    nodes_per_frame = 3000
    style = (
        Number("look_ahead", 5, 0, 50, "Reflex: ticks that it predicts; the article says 2"),
        Number("jump_repaired", 0, 0, 1, "Reflex: 1 jumps when near the ball, as was meant"),
        Number("diagonals_repaired", 0, 0, 1, "Reflex: 1 boosts towards a ball on a diagonal"),
        Number("hold", 4, 1, 60, "Ticks in a hold"),
        *evaluation.WEIGHTS,
    )
    feature_names = tuple(number.name for number in evaluation.WEIGHTS)
    example_position = "50,140,4,0,0/120,140,0,0,0/80,136,0,0"
    notation = (
        "x,y,vx,vy,turn of each car, then x,y,vx,vy of the ball, with / between; y runs down."
    )

    def __init__(self) -> None:
        super().__init__()
        self._decide = self.compile(classic.decide)

    def start(self) -> Array:
        state = self.new_state()
        ticks.kick_off(state, 0.0)
        return state

    def reflex(self, state: Array, me: Player) -> Buttons:
        style, error = me.style, round(me.aim_error * _AIM_PIXELS)
        quirks = (style["look_ahead"], style["jump_repaired"], style["diagonals_repaired"])
        byte: int = self._decide(self.own(state), me.seat, quirks, error)
        return _FROM_CONSOLE[byte]

    def prepare(self) -> None:
        self._decide(self.start(), 1, (0, 0, 0), 0)
        super().prepare()

    def parse_position(self, text: str) -> Array:
        bodies = [body.split(",") for body in text[:200].split("/")]
        if list(map(len, bodies)) != [CAR, CAR, CAR - 1]:
            raise InputError(f"a position is {self.notation} For example: {self.example_position}")
        state = self.start()
        state[:PADS] = [
            part.parse(v) for body in bodies for part, v in zip(_CAR_PARTS, body, strict=False)
        ]
        state[LIVE], state[COUNTDOWN] = 1, 0
        return state

    def position_name(self, state: Array) -> str:
        bodies = (state[:CAR], state[CAR:BALL], state[BALL:PADS])
        return "/".join(",".join(map(str, body)) for body in bodies)
