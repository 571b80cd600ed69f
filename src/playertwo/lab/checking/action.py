"""Trying the functions that attach an action game."""

import itertools
import sys
import types
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, NoReturn

from playertwo.core import tried_crashes
from playertwo.core.action.game import ActionGame
from playertwo.core.action.hands import position_to_search
from playertwo.core.action.routes import Router
from playertwo.core.action.rules import controls_of, has
from playertwo.core.action.trial import Position, Trial, TryCrashedError, capture
from playertwo.core.errors import quote
from playertwo.core.model import model_of
from playertwo.core.rng import Rng
from playertwo.core.sandbox.sandbox import sandbox_of
from playertwo.core.sandbox.scope import Kind
from playertwo.core.sandbox.snapshot import Snapshot
from playertwo.lab.checking.faults import Fault, Faults, Unsound, raised
from playertwo.lab.checking.surroundings import check_timers, watching_tries

_SECONDS_A_GAME, _FRAMES_A_PRESS, _DECISIONS_A_GAME, _GAMES_CLOSELY = 20, 6, 2, 4
_BY_FRAMES = "count frames, or pass in the time; time.time() and pygame.time.get_ticks() will do"
_FROM_THE_SEED = "seed it from start()'s seed, or use the random module's own functions"
#: Built-in functions that no seed can make repeat, by their qualified names.
_UNREPEATABLE = {
    **dict.fromkeys(("datetime.now", "datetime.utcnow", "process_time"), _BY_FRAMES),
    "urandom": _FROM_THE_SEED,
}


class ActionChecker:
    """Plays an attached game, and reports what would break its opponent."""

    def __init__(self, kind: type[ActionGame], faults: Faults, seed: int) -> None:
        self._kind, self._rules, self._faults, self._seed = kind, kind.attached, faults, seed
        self._name = type(self._rules).__name__
        self._where = ""

    def play(self, games: int) -> None:
        for index in self._faults.games("Playing at random", games):
            seed = self._kind.nth_seed(self._seed, index)
            self._where = f"seed {seed}"
            with self._faults.catching(self._name):
                with self._watching_calls(index == 0):
                    first = self._play_a_game(seed, closely=False)
                if self._play_a_game(seed, closely=index < _GAMES_CLOSELY) != first:
                    remedy = "list as `shared` each class or module whose variables a match changes"
                    self._stop(
                        "random", "step", "plays two different matches from one seed", remedy
                    )
            if self._faults.found:
                return

    def _play_a_game(self, seed: int, closely: bool) -> list[Any]:
        """With random buttons. Returns what was seen on the way."""
        game, rng, seen = self._kind(seed), Rng(seed, "buttons"), []
        buttons = [*controls_of(self._rules, 0).steering, int(self._rules.drop)]
        turns = set()
        check_timers(game.world, self._faults)
        while not game.outcome and game.frame < _SECONDS_A_GAME * game.fps:
            if game.turn(0) is not None and game.turn(0) not in turns:
                turns.add(game.turn(0))
                if closely and len(turns) % 3 == 1 and len(turns) < 3 * _DECISIONS_A_GAME:
                    self._where = f"seed {seed}, frame {game.frame}"
                    self._try_decision(game)
            presses = [bytes([rng.choice(buttons)] * 2) for _ in range(game.seats)]
            game.run([press.ljust(_FRAMES_A_PRESS, b"\0") for press in presses])
            seen.append([game.frame, *map(game.stats, range(game.seats))])
        if len(turns) < 2 and game.frame > game.fps:
            problem = f"never changed in {game.frame / game.fps:.0f} s of pressing buttons"
            remedy = "return a count of the pieces, or the piece itself if each is a new object"
            self._stop("contract", "decision", problem, remedy)
        if closely and has(self._rules, "draw"):
            self._try_drawing(game)
        return seen

    def _try_drawing(self, game: ActionGame) -> None:
        from playertwo.draw.library import pygame

        pygame.font.init()
        game.draw(pygame.Surface(self._rules.size))

    def _try_decision(self, game: ActionGame) -> None:
        position = game.view(0).frozen
        assert position
        before = Snapshot(game.match).key
        watching = watching_tries(game.world.sandbox, game.match, self._name, self._faults)
        with watching, tried_crashes.collected() as crashes:
            with suppress(TryCrashedError):
                self._check_pose(position)
            landings = self._landings(position)
        if Snapshot(game.match).key != before:
            remedy = "use only the match or board that it is given"
            self._stop("changes-state", "step", "on a copy changes the live match", remedy)
        for crash in crashes:
            where = f"{self._where}. {tried_crashes.tried_before(crash)}"
            self._faults.add(raised(f"{self._name}.step()", crash, where))
            raise Unsound
        if len(landings) < 2 and game.frame < game.fps:
            remedy = "see that controls names the keys that step() reads, and pose() what they move"
            self._stop("contract", "pose", "is changed by no button", remedy)
        if has(self._rules, "step_board"):
            with game.world:
                whole = capture(self._rules, game.match, 0, position.saved.held, whole=True)
            if self._landings(whole).keys() != landings.keys():
                remedy = "call all that step() calls for this board, or leave step_board() out"
                self._stop("contract", "step_board", "reaches other poses than step()", remedy)
        if self._rules.model:
            self._check_model(position, landings)

    def _check_pose(self, position: Position) -> None:
        trial = Trial(position)
        with trial.world:
            copy = trial.copy()
            first = copy.pose
            if type(first).__hash__ in (None, object.__hash__) and first is not None:
                self._stop("contract", "pose", f"gives {quote(first)}", "return a tuple of numbers")
            for _ in range(round(2 * self._rules.fps)):
                if not copy.step(0):
                    return
                if copy.pose != first and not position.saved.held:
                    problem = f"goes from {quote(first)} to {quote(copy.pose)} with no button down"
                    self._stop("contract", "pose", problem, "leave out how far it has fallen")

    def _landings(self, position: Position) -> dict[Any, Any]:
        """By pose: the features of the board that results, as the search would measure them."""
        trial, rules, found = Trial(position), self._rules, {}
        with trial.world:
            router = Router(trial, position.tap_frames)
            for placement, copy in filter(None, router.placements(router.start(), tucks=False)):
                own = rules.model and rules.model.features(rules.position(copy.board), 0)
                found[placement.pose] = dict(own or rules.features(copy.board))
        return found

    def _check_model(self, position: Position, landings: dict[Any, Any]) -> None:
        """That the move which is chosen is the move that lands."""
        model, state = model_of(self._kind.rules), position_to_search(position)
        moves = [move for move in model.moves(state) if move in landings]
        if not moves:
            problem = f"lists no pose that the buttons reach, such as {quote(next(iter(landings)))}"
            self._stop("landing", "model.moves", problem, "make each move what pose() gives there")
        for move in moves:
            expected = model.rules.features(model.play(state, move), 0)
            for name, value in expected.items():
                if abs(value - landings[move].get(name, 0)) > 1e-6:
                    problem = (
                        f"expects {name} to be {value:g} after {quote(move)}, but the game "
                        f"makes it {landings[move].get(name, 0):g}"
                    )
                    self._stop("landing", "model.play", problem, "have it follow the game's rules")

    @contextmanager
    def _watching_calls(self, is_on: bool) -> Iterator[None]:
        """Note each line of the game's that calls something which cannot be made to repeat."""
        own = [key for key, x in sandbox_of(self._rules).scope.spaces.items() if x.kind is Kind.OWN]

        def watch(frame: types.FrameType, event: str, called: Any) -> None:
            name = getattr(called, "__qualname__", "") if event == "c_call" else ""
            remedy = _UNREPEATABLE.get(name)
            callers = itertools.islice(_frames_from(frame), 4) if remedy else ()
            for caller in [each for each in callers if id(each.f_globals) in own][:1]:
                line = f"{caller.f_code.co_filename}, line {caller.f_lineno}"
                problem = f"calls {name}(), so its matches cannot be repeated"
                self._faults.add(Fault("random", line, problem, remedy or ""))

        usual = sys.getprofile()
        sys.setprofile(watch if is_on else usual)
        try:
            yield
        finally:
            sys.setprofile(usual)
        if self._faults.found:
            raise Unsound

    def _stop(self, kind: str, method: str, problem: str, remedy: str) -> NoReturn:
        self._faults.add(Fault(kind, f"{self._name}.{method}()", problem, remedy, self._where))
        raise Unsound


def _frames_from(frame: types.FrameType | None) -> Iterator[types.FrameType]:
    while frame:
        yield frame
        frame = frame.f_back
