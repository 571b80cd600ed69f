"""One headless match, and who forfeits it when an opponent goes wrong."""

import traceback
import zlib
from collections.abc import Callable, Sequence
from dataclasses import replace
from statistics import fmean
from time import perf_counter
from typing import Any, NamedTuple

from playertwo.core import tried_crashes
from playertwo.core.errors import IllegalMoveError, InputError, RulesError
from playertwo.core.game import Game, Outcome
from playertwo.core.replay import Recorder, Replay
from playertwo.core.tried_crashes import Tried, tried_before
from playertwo.core.turn_game import TurnGame
from playertwo.core.view import View
from playertwo.lab.results import CRASH, FORFEIT, GameResult
from playertwo.lab.running.entrants import Entrant
from playertwo.lab.running.fixture import Fixture
from playertwo.lab.running.luck import LUCK, luck_of
from playertwo.lab.running.tried_replays import verdict_on
from playertwo.lab.tracebacks import describe_error
from playertwo.opponent.driver import Act
from playertwo.opponent.seating import opponent_seed, play_out, seated_settings

#: Called with its number as each call to an opponent begins, from 1, and with 0 when it returns.
Watch = Callable[[int], None]

_LONGEST_FAULT = 300


class FatalCall(NamedTuple):
    """A call to an opponent that is known to hang or end the process. It forfeits instead."""

    number: int
    fault: str
    #: Set if the call returns, and the game itself is what then fails.
    is_the_games: bool = False


def hang_fault(timeout: float) -> str:
    return f"hung: no answer within {timeout:g} s"


class _ForfeitError(Exception):
    """Ends a game that one seat has lost by a fault."""

    def __init__(self, seat: int, fault: str) -> None:
        self.seat, self.fault = seat, fault


class _FatalGameError(Exception):
    """The game itself is about to hang, or to end the process."""


class WatchedMatch:
    """One headless match, in which every call to an opponent is watched."""

    def __init__(
        self,
        kind: type[Game],
        fixture: Fixture,
        watch: Watch | None,
        fatal: FatalCall | None,
        with_try: Callable[[Replay, Tried], Replay],
    ) -> None:
        """`with_try` adds an opponent's try to the replay up to its decision."""
        self._with_try = with_try
        self.kind, self._fixture = kind, fixture
        self.calls, self.watch = 0, watch
        self.fatal = fatal
        self._tried_crash: GameResult | None = None
        #: The crashes that opponents' tries have met since the last `note_survived`.
        self.survived: list[BaseException] = []

    def play(self, owners: list[int]) -> GameResult:
        """`owners` is the entrant for each seat."""
        self._referee: _Referee | None = None
        self._owners, self._tried_crash = owners, None
        try:
            with tried_crashes.collected() as self.survived:
                return replace(self._play(owners), tried_crash=self._tried_crash)
        except _FatalGameError as error:
            return self._crash(owners, f"Outside any opponent's turn, the game's own code {error}")
        except (Exception, SystemExit) as error:
            if isinstance(error, InputError) and self._referee is None:
                raise
            return self._crash_by(error)

    def note_survived(self) -> None:
        """Just after an opponent's call, while the game is still in the position that it tried."""
        self._tried_crash = self._tried_crash or self._crash_by(self.survived[0])
        self.survived.clear()

    def _crash_by(self, error: BaseException) -> GameResult:
        crash, tried = self._crash(self._owners, describe_error(error)), tried_before(error)
        if tried is None or crash.replay is None:
            return crash
        replay = self._with_try(crash.replay, tried)
        says = verdict_on(self.kind, replay, error)
        return replace(crash, replay=replay, fault=f"{crash.fault}\n{tried} {says}")

    def _crash(self, owners: list[int], fault: str) -> GameResult:
        count, referee = len(set(owners)), self._referee
        replay = referee.replay_before_crash() if referee else None
        return GameResult(
            index=self._fixture.index,
            seed=self._fixture.seed,
            seats=self._fixture.seats(count),
            winner=None,
            reason=CRASH,
            frames=replay.frames if replay else 0,
            stats=tuple({} for _ in range(count)),
            fault=fault,
            replay=replay,
        )

    def _play(self, owners: list[int]) -> GameResult:
        kind, fixture = self.kind, self._fixture
        seed, index = fixture.seed, fixture.index
        entrants = [fixture.entrants[owner] for owner in owners]
        seated = [
            _Watched(entrant, opponent_seed(seed, index, seat), self)
            for seat, entrant in enumerate(entrants)
        ]
        game = kind(seed, len(seated), seated_settings(kind, fixture.settings, seated))
        referee = self._referee = _Referee(game, [entrant.name for entrant in entrants])
        forfeit, fault = None, ""
        try:
            play_out(referee, seated)
            assert game.outcome is not None
            winner, reason = _winner(game.outcome, owners), game.outcome.reason
        except _ForfeitError as error:
            forfeit, fault, reason = owners[error.seat], error.fault[:_LONGEST_FAULT], FORFEIT
            winner = 1 - forfeit if len(set(owners)) == 2 else None
        named, replay = sorted(set(owners)), referee.replay()
        stats = tuple(_stats(game, owners.index(owner)) for owner in named)
        if fixture.measures_luck and isinstance(game, TurnGame):
            luck = luck_of(game)
            for owner, each in zip(named, stats, strict=True):
                each[LUCK] = fmean(x for x, who in zip(luck, owners, strict=True) if who == owner)
        return GameResult(
            index=index,
            seed=seed,
            seats=fixture.seats(len(named)),
            winner=winner,
            reason=reason,
            frames=game.frame,
            stats=stats,
            inputs=_checksum(replay),
            forfeit=forfeit,
            fault=fault,
            thinking=tuple(seated[owners.index(owner)].seconds for owner in named),
            replay=replay if fixture.keep_replay or fault else None,
        )


def _winner(outcome: Outcome, owners: list[int]) -> int | None:
    """In a duel for points, it is the entrant whose seats are placed better on average."""
    if outcome.placings and len(set(owners)) == 2:
        placings = list(zip(outcome.placings, owners, strict=True))
        first, second = (fmean(p for p, owner in placings if owner == each) for each in (0, 1))
        return None if first == second else int(second > first)
    return None if outcome.winner is None else owners[outcome.winner]


def _stats(game: Game, seat: int) -> dict[str, float]:
    stats = {name: _plain(number) for name, number in game.stats(seat).items()}
    if game.outcome and game.outcome.points:
        stats["points"] = game.outcome.points[seat]
        if game.outcome.placings:
            stats["placing"] = game.outcome.placings[seat]
    return stats


class _Referee(Recorder):
    """Records a match, so that there is a replay even if the game crashes."""

    #: The tapes that the game is playing, until it has played them.
    _running: Sequence[bytes] = ()

    def run(self, tapes: Sequence[bytes]) -> int:
        self._running = tapes
        played = super().run(tapes)
        self._running = ()
        return played

    def replay_before_crash(self) -> Replay:
        """It stops at the last frame that was played in full, so it can be opened."""
        replay = self.replay()
        # A game that fails as it ends has counted that frame already.
        frames = self.game.frame if self._running else replay.frames - bool(replay.outcome)
        running = self._running or [b""] * len(replay.tapes)
        tapes = ((kept + more)[:frames] for kept, more in zip(replay.tapes, running, strict=True))
        moves = tuple(move for move in replay.moves if move[0] < frames)
        return replace(replay, tapes=tuple(tapes), moves=moves, outcome=None)

    def make_move(self, seat: int, move: Any) -> None:
        try:
            super().make_move(seat, move)
        except IllegalMoveError as error:
            raise _ForfeitError(seat, f"moved illegally: {error}") from None


class _Watched:
    """A seated opponent whose calls are reported to the watchdog."""

    def __init__(self, entrant: Entrant, seed: int, table: WatchedMatch) -> None:
        self._entrant, self._table = entrant, table
        self._opponent = entrant.sit(table.kind, seed)
        self.character = self._opponent.character
        #: How long its calls have taken.
        self.seconds = 0.0

    def cancel(self) -> None:
        self._opponent.cancel()

    def act(self, view: View) -> Act:
        table = self._table
        table.calls += 1
        if table.fatal and table.calls == table.fatal.number:
            if table.fatal.is_the_games:
                raise _FatalGameError(table.fatal.fault)
            raise _ForfeitError(view.seat, table.fatal.fault)
        if table.watch:
            table.watch(table.calls)
        began = perf_counter()
        try:
            act = self._opponent.act(view)
            self.seconds += perf_counter() - began
        except (Exception, SystemExit) as error:
            if isinstance(error, RulesError) or not self._entrant.runs_own_code(table.kind):
                raise  # the game's own fault
            raise _ForfeitError(view.seat, _describe(error)) from None
        finally:
            if table.watch:
                table.watch(0)
        if table.survived:
            table.note_survived()
        return act


def _checksum(replay: Replay) -> int:
    """Where there are moves, their timing is left out."""
    moves = "\n".join(f"{seat} {name}" for _, seat, name in replay.moves)
    return zlib.crc32(moves.encode(errors="replace") or b"".join(replay.tapes))


def _plain(number: Any) -> float:
    return number.item() if hasattr(number, "item") else number  # type: ignore[no-any-return]


def _describe(error: BaseException) -> str:
    place = traceback.extract_tb(error.__traceback__)[-1]
    file = place.filename.replace("\\", "/").rpartition("/")[2]
    return f"raised {type(error).__name__} at {file}:{place.lineno}: {error}".rstrip(": ")
