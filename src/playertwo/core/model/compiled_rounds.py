"""As `rounds`, for a kernel. A state is the game's own, followed by a move for each seat, the seat
that chooses first, and how many have chosen."""

from typing import Any

from playertwo.core.model.rounds import InTurns
from playertwo.core.native.rules import Array, CompiledRules, Kernel
from playertwo.core.native.simultaneous import CompiledSimultaneousRules


class CompiledInTurns(InTurns, CompiledRules):
    """Compiled simultaneous rules, played one seat at a time."""

    def __init__(self, game: CompiledSimultaneousRules) -> None:
        InTurns.__init__(self, game)
        self.max_moves, self.checked = game.max_moves, game.checked
        self.feature_names = game.feature_names
        self.state_size = game.state_size + game.seats + 2
        self.kernel = _kernel_in_turns(game.kernel, game.state_size, game.seats)
        CompiledRules.__init__(self)

    def __reduce__(self) -> tuple[Any, ...]:
        return CompiledInTurns, (self.game,)

    def compile(self, function: Any) -> Any:
        self.label = self.game.label
        return super().compile(function)

    def round_of(self, state: Array, first: int = 0) -> Array:
        now = self.new_state()
        now[: self.game.state_size], now[-2] = self.game.own(state), first
        return now

    def state_of(self, now: Array) -> Array:
        return now[: self.game.state_size]

    def pending(self, now: Array) -> int:
        return int(now[-1])

    def move_name(self, move: int) -> str:
        """Chance's moves count down from -1."""
        return str(-1 - move if move < 0 else self.game.move_name(move))


def _kernel_in_turns(own: Any, size: int, seats: int) -> Kernel:
    first, pending = size + seats, size + seats + 1
    own_moves, own_play, own_odds, own_roll = own.moves, own.play, own.odds, own.roll
    own_outcome, own_features, own_points = own.outcome, own.features, own.points
    own_view, own_deal, own_first_deal = own.view, own.deal, own.first_deal

    def turn(now: Array) -> int:
        return int(now[first] + now[pending]) % seats

    def odds(now: Array, out: Array) -> int:
        return 0 if now[pending] else own_odds(now[:size], out)

    def moves(now: Array, out: Array) -> int:
        events = odds(now, out)  # only their number matters
        for event in range(events):
            out[event] = -1 - event
        return events or own_moves(now[:size], turn(now), out)

    def play(now: Array, move: int) -> None:
        if move < 0:
            own_roll(now[:size], -1 - move)
            return
        now[size + turn(now)] = move
        now[pending] += 1
        if now[pending] == seats:
            own_play(now[:size], now[size:first])
            for index in range(size, pending + 1):
                now[index] = 0

    def outcome(now: Array) -> Any:
        return own_outcome(now[:size])

    def features(now: Array, seat: int) -> Any:
        return own_features(now[:size], seat)

    def points(now: Array, seat: int) -> Any:
        return own_points(now[:size], seat)

    def view(now: Array, seat: int) -> None:
        own_view(now[:size], seat)
        for index in range(size, pending + 1):
            now[index] = 0

    def deal(now: Array, seat: int, seed: int) -> None:
        own_deal(now[:size], seat, seed)
        now[first] = seat

    def first_deal(now: Array, seed: int) -> None:
        own_first_deal(now[:size], seed)

    optional: dict[str, Any] = {"odds": odds, "points": points}
    return Kernel(
        moves=moves,
        play=play,
        outcome=outcome,
        features=features,
        turn=turn,
        view=view,
        deal=deal,
        first_deal=first_deal,
        **{name: function for name, function in optional.items() if name in own.own()},
    )
