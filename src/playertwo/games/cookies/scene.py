"""Cookies in the arcade."""

import math
from collections.abc import Sequence
from typing import ClassVar

from playertwo.draw import Canvas, Scene, Tune, mix, theme
from playertwo.games.cookies import art, values
from playertwo.games.cookies.cpu import ROW, NineSteps
from playertwo.games.cookies.frames import way_of
from playertwo.games.cookies.game import Cookies
from playertwo.games.cookies.seat import Phase, Seat
from playertwo.games.cookies.values import BLANK, SIDE

_CELL = 80
_WIDE = SIDE * _CELL
_LEFTS, _TOP = (36, 524), 230
_TRAY = (40, 30, 52)
_STATUSES = {"blind": theme.DIM, "panic": theme.BAD, "slave": theme.ACCENT}

_SLIDE = Tune((4, 9), 0.03, 0.1)
_LINE = Tune((7, 12, 16), 0.05)
_FIRE = Tune((12, 19, 24, 19, 24), 0.045, 0.25)


def _centre(x: float, y: float) -> tuple[float, float]:
    return (x + 0.5) * _CELL, _WIDE - (y + 0.5) * _CELL


def _line_cells(me: Seat) -> list[tuple[int, int]]:
    """Where the latest line was."""
    if me.line < SIDE:
        return [(x, me.line) for x in range(me.width)]
    return [(me.line - SIDE, y) for y in range(me.height)]


class CookiesScene(Scene):
    """Draws both boards, with their fuses and attacks."""

    game: Cookies
    how_to_play = (
        "Slide the cursor's row or column, which wraps round. Five of a kind in a line is a "
        "point, and relights your fuse.",
        "Once a line has gone, four across it make another: a double.",
        "Clears bring star cookies. A line of those fires whatever your window shows, so look "
        "first: it may be aimed at you.",
        "25 points win a round, as does your rival's fuse running out. Three rounds win the match.",
    )
    controls = (("Up Left Down Right", "move the cursor"), ("A + a direction", "slide its line"))
    demo_players: ClassVar = ("peach@hard", "bowser@hard")

    def __init__(self, game: Cookies, names: Sequence[str]) -> None:
        super().__init__(game, names)
        self._seen = [game.players[seat] for seat in (0, 1)]

    def observe(self) -> None:
        for seat, before in enumerate(self._seen):
            now = self._seen[seat] = self.game.players[seat]
            if now.lines > before.lines:
                self.tunes.append(_LINE.up(3 * now.chain))
                for cell in _line_cells(now):
                    self.effects.burst(*self._at(seat, *cell), art.COLOURS[now.line_kind], 6)
                if now.chain > 1:
                    self.effects.say(
                        "Double!" if now.chain == 2 else "Chain!", *self._at(seat, 2, 3)
                    )
            elif now.phase == Phase.SLIDE and now.phase_frames > before.phase_frames:
                self.tunes.append(_SLIDE)
            if now.effects > before.effects and before.window != BLANK:
                self.tunes.append(_FIRE)
                colour = theme.GOOD if before.window >> 1 == 0 else theme.BAD
                word = values.EFFECTS[before.window >> 1].title()
                self.effects.say(word, *self._at(seat ^ before.window & 1, 2, 2), colour)

    def draw(self, canvas: Canvas) -> None:
        for seat, me in enumerate(self._seen):
            self._draw_header(canvas.moved(_LEFTS[seat], 0), seat, me)
            tray = canvas.moved(_LEFTS[seat], _TOP)
            tray.rect(
                -12, -12, _WIDE + 24, _WIDE + 24, mix(theme.SEATS[seat], theme.NIGHT, 0.35), 20
            )
            tray.rect(-6, -6, _WIDE + 12, _WIDE + 12, _TRAY, 15)
            self._draw_cookies(tray, seat, me)
            self._draw_cursor(tray, seat, me)
            self._draw_fuse(tray, me)
            ended = self.game.last_round if self.game.break_frames else None
            if ended and ended.winner in (seat, None):
                tray.rect(40, 160, _WIDE - 80, 80, (*theme.NIGHT, 230), 16)
                word = "A draw" if ended.winner is None else "Round won!"
                tray.text(word, _WIDE / 2, 200, 38, theme.GOOD, "centre")
        self.effects.draw(canvas)

    def draw_script(self, canvas: Canvas, seat: int, script: NineSteps) -> None:
        if script.line is None:
            return
        worked = 1 - seat if script.reversing else seat
        tray, (way, index) = canvas.moved(_LEFTS[worked], _TOP), script.line
        box = (
            (0, _WIDE - (index + 1) * _CELL, _WIDE, _CELL)
            if way == ROW
            else (index * _CELL, 0, _CELL, _WIDE)
        )
        tray.rect(*box, theme.SEATS[seat], 14, 4)
        for at, kind in enumerate(self.game.side(worked).cells):
            if kind == script.target and self._seen[worked].phase == Phase.IDLE:
                x, y = _centre(at % SIDE, at // SIDE)
                tray.circle(x + 28, y - 28, 7, theme.SEATS[seat])

    def result(self) -> str:
        fuse = self.game.outcome and self.game.outcome.reason == "fuse"
        rounds = " to ".join(str(me.rounds) for me in self._seen)
        return f"{'A fuse ran out. ' if fuse else ''}Rounds: {rounds}"

    def _at(self, seat: int, x: float, y: float) -> tuple[float, float]:
        across, down = _centre(x, y)
        return _LEFTS[seat] + across, _TOP + down

    def _draw_cookies(self, tray: Canvas, seat: int, me: Seat) -> None:
        side, (dx, dy) = self.game.side(seat), way_of(me.sliding)
        for at, kind in enumerate(side.cells):
            y, x = divmod(at, SIDE)
            u, v, size = float(x), float(y), 1.0
            if x >= me.width or y >= me.height:
                if me.phase == Phase.CLEAR:
                    continue
                size = 1 - (me.phase_frames / values.REFILL_FRAMES) ** 2
            elif me.phase == Phase.CLEAR:  # it closes up in the second half
                gap = min(1, 2 * me.phase_frames / values.CLEAR_FRAMES) ** 2
                u += gap * (me.line >= SIDE and x >= me.line - SIDE)
                v += gap * (me.line < SIDE and y >= me.line)
            elif me.phase == Phase.SLIDE and (y == side.cursor[1] if dx else x == side.cursor[0]):
                share = 1 - me.phase_frames / values.SLIDE_FRAMES
                u, v = x + dx * share, y + dy * share
                if not (0 <= x + dx < SIDE and 0 <= y + dy < SIDE):  # out one end, in at the other
                    entry = _centre(
                        (x + dx) % SIDE - dx * (1 - share) / 2,
                        (y + dy) % SIDE - dy * (1 - share) / 2,
                    )
                    tray.sprite(art.cookie, (kind,), *entry, 74 * share)
                    u, v, size = x + dx * share / 2, y + dy * share / 2, 1 - share
            elif me.panic and me.phase == Phase.IDLE:
                kind = side.cells[(7 * at + int(self.clock / 6)) % len(side.cells)]
            tray.sprite(art.cookie, (kind,), *_centre(u, v), 74 * size)
        if me.phase == Phase.CLEAR and (fade := 2 * me.phase_frames / values.CLEAR_FRAMES - 1) > 0:
            for cell in _line_cells(me):
                tray.sprite(art.cookie, (me.line_kind,), *_centre(*cell), 96 - 22 * fade, fade)
        if me.blind:
            tray.rect(_CELL, _CELL, 3 * _CELL, 3 * _CELL, theme.EDGE, 14)
            tray.text("?", _WIDE / 2, _WIDE / 2, 130, theme.PANEL, "centre")

    def _draw_cursor(self, tray: Canvas, seat: int, me: Seat) -> None:
        x, y = _centre((me.x_byte - values.CURSOR_REST) / 16, (me.y_byte - values.CURSOR_REST) / 16)
        colour = theme.SEATS[1 - seat] if me.slave else theme.WHITE
        tray.rect(
            x - 41, y - 41, 82, 82, theme.ACCENT if me.phase == Phase.SLIDE else colour, 16, 5
        )

    def _draw_fuse(self, tray: Canvas, me: Seat) -> None:
        share, y = me.fuse / values.FULL_FUSE, _WIDE + 48
        tray.rect(36, y - 5, _WIDE - 36, 10, theme.PANEL, 5)
        tray.rect(
            36, y - 5, (_WIDE - 44) * share, 10, theme.BAD if share < 0.3 else (222, 190, 140), 5
        )
        tray.circle(20, y, 20, theme.BAD if share < 0.3 and int(self.clock / 8) % 2 else theme.EDGE)
        tray.circle(36 + (_WIDE - 44) * share, y, 8 + 2.5 * math.sin(self.clock), theme.ACCENT)

    def _draw_header(self, canvas: Canvas, seat: int, me: Seat) -> None:
        colour = theme.SEATS[seat]
        canvas.text(self.names[seat], 0, 36, 26, colour, width=250)
        for index in range(self.game.settings["rounds"]):
            won = index < me.rounds
            canvas.circle(
                _WIDE - 12 - 28 * index, 36, 10, colour if won else theme.EDGE, 0 if won else 3
            )
        for point in range(values.POINTS_TO_WIN):
            canvas.rect(13.6 * point, 68, 11, 26, colour if point < me.score else theme.PANEL, 3)
        canvas.text(str(me.score), _WIDE, 82, 34, anchor="right")
        good, blank = values.is_good(me.window), me.window == BLANK
        tint = theme.EDGE if blank else theme.GOOD if good else theme.BAD
        canvas.rect(0, 118, 270, 76, mix(tint, theme.NIGHT, 0.75), 14)
        canvas.rect(0, 118, 270, 76, tint, 14, 3)
        canvas.sprite(art.cookie, (values.YOSHI,), 38, 156, 50)
        canvas.text("A LINE OF STARS FIRES", 74, 139, 12, theme.DIM)
        aim = "on rival" if me.window & 1 else "on self"
        effect = "Nothing" if blank else f"{values.EFFECTS[me.window >> 1].title()} {aim}"
        canvas.text(effect, 74, 168, 24, theme.DIM if blank else tint)
        active = [(name, paint) for name, paint in _STATUSES.items() if getattr(me, name)]
        for row, (name, paint) in enumerate(active):
            text = f"{name.upper()} {math.ceil(getattr(me, name) / 60)}"
            canvas.text(text, _WIDE, 130 + 26 * row, 20, paint, "right")
