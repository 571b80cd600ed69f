"""The scenes of a game that is only Rules with a `draw` method."""

import math
from collections.abc import Sequence
from typing import Any

from playertwo.core.buttons import Buttons, newly_pressed
from playertwo.core.model import model_of
from playertwo.core.real_time_game import RealTimeGame
from playertwo.core.turn_game import TurnGame, viewer_after
from playertwo.draw import theme
from playertwo.draw.canvas import Canvas
from playertwo.draw.scene import Scene
from playertwo.draw.sound import Tune
from playertwo.opponent.decision import Decision

_BOARD = 720
_PANEL_X, _PANEL_WIDTH = 730, 220
_LIST_Y, _ROW, _ROWS = 440, 36, 7
_LOG_ROWS = 6
_MOVE = Tune((5, 12), 0.04, 0.15)
_WAYS = {Buttons.UP: (0, -1), Buttons.RIGHT: (1, 0), Buttons.DOWN: (0, 1), Buttons.LEFT: (-1, 0)}


class RealTimeScene(Scene):
    """Draws real-time rules by their own `draw`."""

    game: RealTimeGame
    size = (_BOARD, _BOARD + 40)
    controls = (("Up Left Down Right", "directions"), ("A B", "buttons A and B"))

    def draw(self, canvas: Canvas) -> None:
        for seat, name in enumerate(self.names):
            x = _BOARD * (seat + 0.5) / len(self.names)
            canvas.text(name, x, 24, 22, theme.SEATS[seat % 4], "centre", _BOARD / len(self.names))
        self.game.rules.draw(canvas.moved(0, 40), self.game.state)


class TurnScene(Scene):
    """A person picks a move by its spot on the board, or from a list beside it.

    In a game with secrets it shows one seat's view: that of the latest person to have a turn, or
    with no person, of the seat to move. Between two people's turns it draws a curtain.
    """

    game: TurnGame
    controls = (("Up Left Down Right", "choose a move"), ("A", "make it; or click"))
    countdown = False

    def __init__(self, game: TurnGame, names: Sequence[str]) -> None:
        super().__init__(game, names)
        self._people: dict[int, int] = {}  # the buttons that each last held
        self._seen: Sequence[Any] | None = None
        self._cursor = self._first_row = 0
        self._clicked = False
        self._spots: list[tuple[float, float] | None] = []
        self._rest: tuple[float, float] = (_BOARD / 2, _BOARD / 2)
        self._has_secrets = model_of(game.rules).traits.has_secrets
        self._viewer: int | None = None
        self._is_curtained = False
        #: What the viewer sees: the board, and the mover and name of each of the latest moves.
        self._view: Any = None
        self._log: list[tuple[int | None, str]] = []

    def observe(self) -> None:
        game = self.game
        if game.legal is self._seen and self._viewer is not None:
            return
        self.tunes += [_MOVE] * (self._seen is not None)
        self._seen, self._first_row, self._clicked = game.legal, 0, False
        before = self._viewer
        viewer = self._viewer = viewer_after(before, game.mover, self.people)
        self._is_curtained |= self._has_secrets and len(self.people) > 1 and viewer != before
        self._view = game.seen_by(viewer)
        latest = range(len(game.history))[: -_LOG_ROWS - 1 : -1]
        self._log = [(game.history[index][0], game.name_for(viewer, index)) for index in latest]
        has_spots = viewer == game.mover or not self._has_secrets
        self._spots = [game.rules.spot(self._view, move) for move in game.legal if has_spots]
        self._cursor = self._nearest(*self._rest)

    def steer(self, seat: int, pad: Buttons) -> Any:
        pressed = newly_pressed(pad, self._people.get(seat, 0))
        self._people[seat] = pad
        self.observe()
        if seat != self.game.mover:
            return None
        if self._is_curtained:
            self._is_curtained, self._clicked = not (pressed & Buttons.A or self._clicked), False
            return None
        for button, way in _WAYS.items():
            if pressed & button:
                self._step(*way)
        if pressed & Buttons.A or self._clicked:
            self._rest = self._places()[self._cursor]
            return self.game.legal[self._cursor]
        return None

    def point(self, x: float, y: float, clicked: bool) -> None:
        self.observe()
        if self._is_curtained:
            self._clicked |= clicked
        elif self.game.mover in self._people:
            index = self._nearest(x, y)
            on_board = self._spots[index] is not None and 0 <= x < _BOARD
            listed = x > _PANEL_X and abs(self._places()[index][1] - y) < _ROW / 2
            if on_board or listed:
                self._cursor, self._clicked = index, clicked or self._clicked

    def draw(self, canvas: Canvas) -> None:
        game = self.game
        self.observe()
        if self._is_curtained:
            self._draw_curtain(canvas)
            return
        game.rules.draw(canvas, self._view)
        panel = canvas.moved(_PANEL_X, 0)
        panel.rect(0, 10, _PANEL_WIDTH, _BOARD - 20, theme.PANEL, 18)
        pitch = min(40, 130 / len(self.names))
        for seat, name in enumerate(self.names):
            y, colour = 46 + pitch * seat, theme.SEATS[seat % 4]
            panel.circle(26, y, 8 + math.sin(self.clock / 8) if seat == game.mover else 3, colour)
            panel.text(name, 44, y, 20, colour, width=_PANEL_WIDTH - 54)
        panel.text("LATEST", 18, 210, 12, theme.DIM)
        for row, (mover, move) in enumerate(self._log):
            colour = theme.DIM if mover is None else theme.SEATS[mover % 4]
            text = ("(dealt) " if mover is None else "") + move
            panel.text(text, 18, 238 + 26 * row, 17, colour, width=_PANEL_WIDTH - 36)
        if game.mover in self._people:
            self._draw_choices(canvas)

    def draw_mind(self, canvas: Canvas, seat: int, decision: Decision) -> None:
        for rank, index in enumerate(decision.order[:3]):
            if spot := self.game.rules.spot(self._view, decision.ranking.moves[index]):
                canvas.circle(*spot, 20 - 4 * rank, theme.DIM if rank else theme.WHITE)
                canvas.text(str(rank + 1), *spot, 22 - 4 * rank, theme.NIGHT, "centre")

    def result(self) -> str:
        return f"After {len(self.game.history)} moves"

    def _draw_curtain(self, canvas: Canvas) -> None:
        x, name = self.size[0] / 2, self.names[self._viewer or 0]
        canvas.text(f"Pass to {name}", x, 330, 44, theme.ACCENT, "centre")
        canvas.text(
            "Click or press Enter when no one else can see", x, 390, 20, theme.DIM, "centre"
        )

    def _draw_choices(self, canvas: Canvas) -> None:
        canvas.text("YOUR MOVE: CLICK, OR ENTER", _PANEL_X + 18, _LIST_Y - 34, 12, theme.ACCENT)
        if self.game.hint is not None:
            hint = f"Hint: {self.game.rules.move_name(self.game.hint)}"
            canvas.text(hint, _PANEL_X + 18, 180, 17, theme.GOOD, width=_PANEL_WIDTH - 36)
        for index, (x, y) in enumerate(self._places()):
            chosen = index == self._cursor
            if self._spots[index] is not None:
                radius, colour, outline = (30, theme.ACCENT, 5) if chosen else (6, theme.DIM, 0)
                canvas.circle(x, y, radius, colour, outline)
            elif _LIST_Y <= y < _LIST_Y + _ROWS * _ROW:
                paint, ink = (theme.ACCENT, theme.NIGHT) if chosen else (theme.EDGE, theme.TEXT)
                canvas.rect(x - 96, y - 15, 192, 30, paint, 15)
                name = self.game.rules.move_name(self.game.legal[index])
                canvas.text(name, x, y, 18, ink, "centre", 176)

    def _places(self) -> list[tuple[float, float]]:
        """Where each legal move is. One with no spot, or a taken one, gets a row of the list."""
        places: list[tuple[float, float]] = []
        row = -self._first_row
        for index, spot in enumerate(self._spots):
            if spot is None or spot in places:
                self._spots[index], spot = None, (_PANEL_X + _PANEL_WIDTH / 2, _LIST_Y + _ROW * row)
                row += 1
            places.append(spot)
        return places

    def _nearest(self, x: float, y: float) -> int:
        distances = [math.dist(place, (x, y)) for place in self._places()]
        return distances.index(min(distances)) if distances else 0

    def _step(self, dx: int, dy: int) -> None:
        """Go to the nearest move that lies that way, favouring one in a straight line."""
        places = self._places()
        x, y = places[self._cursor]
        costs = {
            index: ahead + 3 * abs((u - x) * dy + (v - y) * dx)
            for index, (u, v) in enumerate(places)
            if (ahead := (u - x) * dx + (v - y) * dy) > 0
        }
        self._cursor = min(costs, key=costs.__getitem__, default=self._cursor)
        if self._spots[self._cursor] is None:
            row = round((places[self._cursor][1] - _LIST_Y) / _ROW)
            self._first_row += row - min(max(row, 0), _ROWS - 1)
