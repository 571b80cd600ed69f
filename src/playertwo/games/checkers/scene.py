"""Checkers in the arcade."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from playertwo import Buttons, Choice, Decision, Game, Number, Text, count_bits, newly_pressed
from playertwo.draw import Canvas, Colour, Scene, Tune, mix, theme
from playertwo.games.checkers import board
from playertwo.games.checkers.board import BLACK, KINGS, SQUARE_AT, WHITE
from playertwo.games.checkers.game import OPENINGS, Checkers
from playertwo.games.checkers.picking import Picking

_CELL, _EDGE = 84, 24
_PANEL_X, _PANEL_WIDTH, _LOG_ROWS = 724, 226, 12
_HOP_FRAMES = 11
_DARK, _LIGHT = (74, 96, 118), (214, 206, 184)
_PIECES = ((42, 38, 56), (246, 240, 226))
_STEP, _JUMP = Tune((-3, 2), 0.035, 0.18), Tune((9, 2, -5), 0.04, 0.22)
_WAYS = {Buttons.UP: (0, -1), Buttons.RIGHT: (1, 0), Buttons.DOWN: (0, 1), Buttons.LEFT: (-1, 0)}


class CheckersScene(Scene):
    """Draws the board, and takes a person's moves."""

    game: Checkers
    how_to_play = (
        "Men step diagonally forwards, and take a piece by jumping over it. A man that reaches "
        "the far row is crowned, and can then go backwards too.",
        "If you can jump you must, and a jump goes on for as long as it can.",
        "You win when your rival has no move left.",
        "It is a draw when a position comes a third time, or after 40 moves each with no man "
        "moved and nothing taken.",
    )
    controls = (
        ("Up Left Down Right", "move the cursor"),
        ("A", "pick; or click"),
        ("B", "put the piece back"),
    )
    countdown = False
    settings: ClassVar = {"opening": "start"}
    demo_players = ("ace@6", "jim8@6")
    demo_settings: ClassVar = {"opening": "ballot"}

    def __init__(self, game: Checkers, names: Sequence[str]) -> None:
        super().__init__(game, names)
        self._held: dict[int, int] = {}  # by each person's seat
        self._turned = names[BLACK] == "You"  # so that a person's own side is nearest
        self._cursor, self._click = (2, 5), False
        self._legal, self._made = game.legal, len(game.history)
        self._picking = Picking(game.state, game.legal)
        self._moved_at = -1000.0

    @classmethod
    def menu_options(
        cls, game: type[Game], seats: int, settings: Mapping[str, Any]
    ) -> Sequence[Choice | Number | Text]:
        about = "Player 1 is Black, and moves first. A ballot deals three moves, and random six."
        referee = [option for option in game.options if option.name == "referee"]
        return [Choice("opening", "start", OPENINGS, about), *referee]

    def observe(self) -> None:
        game = self.game
        if game.legal is not self._legal:
            forward = len(game.history) > self._made
            self._legal, self._made = game.legal, len(game.history)
            self._picking = Picking(game.state, game.legal)
            self._moved_at = self.clock if forward else -1000.0
            if forward:
                self.tunes.append(_JUMP if board.jumps_in(game.history[-1][1]) else _STEP)

    def steer(self, seat: int, pad: Buttons) -> int | None:
        pressed = newly_pressed(pad, self._held.get(seat, 0))
        self._held[seat] = pad
        self.observe()
        if seat != self.game.mover:
            return None
        for button, (dx, dy) in _WAYS.items():
            if pressed & button:
                self._cursor = (self._cursor[0] + dx) % 8, (self._cursor[1] + dy) % 8
        clicked, self._click = self._click, False
        if pressed & (Buttons.A | Buttons.B) or clicked:
            square = SQUARE_AT.get(self._seen(*self._cursor))
            return self._picking.pick(None if pressed & Buttons.B else square)
        return None

    def point(self, x: float, y: float, clicked: bool) -> None:
        column, row = int((x - _EDGE) // _CELL), int((y - _EDGE) // _CELL)
        if 0 <= column < 8 and 0 <= row < 8:
            self._cursor = column, row
            self._click = self._click or (clicked and self.game.mover in self._held)

    def draw(self, canvas: Canvas) -> None:
        game = self.game
        canvas.rect(_EDGE - 12, _EDGE - 12, 8 * _CELL + 24, 8 * _CELL + 24, theme.EDGE, 16)
        canvas.rect(_EDGE, _EDGE, 8 * _CELL, 8 * _CELL, _LIGHT)
        latest = board.route_of(game.history[-1][1]) if game.history else ()
        for square in range(1, 33):
            x, y = self._centre(square)
            paint = mix(_DARK, theme.ACCENT, 0.3) if square in latest else _DARK
            canvas.rect(x - _CELL / 2, y - _CELL / 2, _CELL, _CELL, paint)
            canvas.text(str(square), x - 39, y - 34, 12, mix(paint, theme.WHITE, 0.6))
        self._draw_pieces(canvas, latest)
        if game.mover in self._held:
            self._draw_choices(canvas)
        self._draw_panel(canvas.moved(_PANEL_X, 0))

    def draw_mind(self, canvas: Canvas, seat: int, decision: Decision) -> None:
        for rank, index in reversed(list(enumerate(decision.order[:3]))):
            route = board.route_of(decision.ranking.moves[index])
            self._draw_route(
                canvas, route, theme.DIM if rank else theme.SEATS[seat], 4 if rank else 9
            )

    def result(self) -> str:
        reasons = {
            "no pieces": "Every piece was taken",
            "blocked": "No move was left",
            "repetition": "The same position came three times",
            "40 moves": "Forty moves each, with no man moved and nothing taken",
        }
        return (
            reasons.get(self.game.outcome.reason if self.game.outcome else "") or super().result()
        )

    def _seen(self, column: int, row: int) -> tuple[int, int]:
        return (7 - column, 7 - row) if self._turned else (column, row)

    def _centre(self, square: int) -> tuple[float, float]:
        column, row = self._seen(*board.place_of(square))
        return _EDGE + (column + 0.5) * _CELL, _EDGE + (row + 0.5) * _CELL

    def _draw_pieces(self, canvas: Canvas, route: tuple[int, ...]) -> None:
        hops = (self.clock - self._moved_at) / _HOP_FRAMES
        moving = hops < len(route) - 1
        state = self.game.earlier[-1] if moving else self.game.state
        kings = board.squares_of(int(state[KINGS]))
        for colour in (BLACK, WHITE):
            for square in board.squares_of(int(state[colour])):
                if not (moving and square == route[0]):
                    taken = moving and square not in board.squares_of(int(self.game.state[colour]))
                    opacity = 1 - 0.9 * hops / (len(route) - 1) if taken else 1
                    canvas.sprite(
                        _piece, (colour, square in kings), *self._centre(square), 74, opacity
                    )
        if moving:
            hop, share = int(hops), hops % 1
            (x, y), (u, v) = self._centre(route[hop]), self._centre(route[hop + 1])
            looks = (int(state[board.SIDE]), route[0] in kings)
            size = 74 + 50 * share * (1 - share)
            canvas.sprite(_piece, looks, x + (u - x) * share, y + (v - y) * share, size)

    def _draw_choices(self, canvas: Canvas) -> None:
        picking = self._picking
        if self.game.hint is not None:
            self._draw_route(canvas, board.route_of(self.game.hint), theme.GOOD, 9)
        for route in picking.open_routes:
            canvas.circle(*self._centre(route[0]), 39, theme.ACCENT, 5 if picking.path else 2.5)
            if picking.path:
                self._draw_route(canvas, route, theme.ACCENT, 3)
        x, y = (_EDGE + along * _CELL for along in self._cursor)
        canvas.rect(x, y, _CELL, _CELL, theme.SEATS[self.game.mover or 0], 8, 4)

    def _draw_route(
        self, canvas: Canvas, route: Sequence[int], colour: Colour, width: float
    ) -> None:
        points = list(map(self._centre, route))
        canvas.line(points, colour, width)
        for point in points[1:]:
            canvas.circle(*point, 13, colour)

    def _draw_panel(self, panel: Canvas) -> None:
        game = self.game
        panel.rect(0, 12, _PANEL_WIDTH, 696, theme.PANEL, 18)
        for seat, name in enumerate(self.names):
            y = 664 if (seat == BLACK) == self._turned else 56
            if seat == game.mover:
                panel.rect(8, y - 34, _PANEL_WIDTH - 16, 68, theme.EDGE, 14)
            panel.sprite(_piece, (seat, False), 40, y, 44)
            panel.text(name, 70, y - 10, 18, theme.SEATS[seat], width=_PANEL_WIDTH - 80)
            panel.text(f"Pieces: {count_bits(game.state[seat])}", 70, y + 14, 14, theme.DIM)
        first = max(0, len(game.history) - _LOG_ROWS)
        for row, made in enumerate(range(first, len(game.history))):
            (mover, move), y = game.history[made], 126 + 30 * row
            panel.text(str(made + 1), 44, y, 14, theme.DIM, "right")
            colour = theme.DIM if mover is None else theme.SEATS[mover]
            panel.text(board.move_name(move), 58, y, 18, colour, width=_PANEL_WIDTH - 70)
        panel.paragraph(self._advice(), 18, 520, _PANEL_WIDTH - 36, 16, theme.ACCENT)

    def _advice(self) -> str:
        game = self.game
        if game.history and game.history[-1][1] not in game.rules.moves(game.earlier[-1]):
            return self._picking.message or "That move was illegal, just as it was in BASIC"
        if game.mover not in self._held or self._picking.message:
            return self._picking.message
        if game.hint is not None:
            return f"Try {board.move_name(game.hint)}"
        return "You have to jump" if board.jumps_in(game.legal[0]) else "Your move"


def _piece(canvas: Canvas, colour: int, king: bool) -> None:
    body = _PIECES[colour]
    rim = mix(body, theme.WHITE if colour == BLACK else theme.NIGHT, 0.25)
    canvas.circle(0, 4, 45, mix(body, theme.NIGHT, 0.6))
    canvas.circle(0, -2, 45, rim)
    canvas.circle(0, -2, 42, body)
    canvas.circle(0, -2, 33, rim, 3)
    if king:
        crown = [(-20, 12), (-24, -16), (-11, -4), (0, -22), (11, -4), (24, -16), (20, 12)]
        canvas.polygon(crown, theme.ACCENT if colour == BLACK else (206, 140, 20))
