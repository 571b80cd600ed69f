"""Pills in the arcade."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import ClassVar

from playertwo import Decision
from playertwo.draw import Canvas, Scene, Tune, theme
from playertwo.games.pills import art, position
from playertwo.games.pills.bottle_picture import (
    CELL,
    NEXT_Y,
    TALL,
    WIDE,
    BottlePicture,
    cells_of,
    centre,
    draw_capsule,
)
from playertwo.games.pills.capsule import SPAWN_X, unpack
from playertwo.games.pills.frames import JUST_CLEARED, THROW_TICKS, is_steering
from playertwo.games.pills.game import BEFORE_BOTTLE, ROUNDS_TO_WIN, Pills
from playertwo.games.pills.levels import TABLE_SIZE
from playertwo.games.pills.seat import SPEEDS, Phase, Seat

_TOP = 140
_LEFTS = {1: (344,), 2: (62, 626)}
_RUNNERS_UP = 4

_MOVE = Tune((12,), 0.025, 0.07)
_TURN = Tune((16, 21), 0.025, 0.09)
_LAND = Tune((-12, -17), 0.04, 0.25)
_CLEAR = Tune((7, 12, 16))
_VIRUS = Tune((12, 16, 19, 24), 0.045)
_GARBAGE = Tune((3, -1, -5, -9), 0.06, 0.25)
_BOTTLE = Tune((0, 4, 7, 12, 7, 12, 16), 0.08)


class PillsScene(Scene):
    """Draws one bottle or two."""

    game: Pills
    how_to_play = (
        "Steer each capsule into the bottle. Four of one colour in a row or a column vanish, "
        "and whatever they held up falls.",
        "Clear every virus to win the bottle. Viruses never fall.",
        "You lose if the bottle's mouth is blocked when a capsule arrives.",
        "Against a rival, two or more lines from one capsule drop garbage into their bottle. "
        "Three bottles win the match.",
    )
    controls = (("Left Right", "move"), ("Down", "drop"), ("A B", "rotate"))
    settings: ClassVar = {"bottles": 999}
    demo_players = ("classic",)
    demo_settings: ClassVar = {"level": 20, "speed": "hi"}

    def __init__(self, game: Pills, names: Sequence[str]) -> None:
        super().__init__(game, names)
        self._lefts = _LEFTS[game.seats]
        self._pictures = [BottlePicture(game, seat) for seat in range(game.seats)]
        self._seen = [game.players[seat] for seat in range(game.seats)]
        self._popped: list[set[tuple[int, int]]] = [set() for _ in self._seen]
        self.observe()

    def observe(self) -> None:
        for seat, picture in enumerate(self._pictures):
            picture.observe()
            before, now = self._seen[seat], self.game.players[seat]
            self._seen[seat] = now
            self._announce(seat, before, now)
            flashes = self.game.flashes[seat]
            popped = set(zip(*(flashes >= JUST_CLEARED).nonzero(), strict=True))
            for y, x in sorted(popped - self._popped[seat]):
                self.effects.burst(*self._at(seat, x, y), art.COLOURS[flashes[y, x] & 3], 5)
            self._popped[seat] = popped

    def draw(self, canvas: Canvas) -> None:
        game = self.game
        arriving = 0 < game.break_frames <= BEFORE_BOTTLE
        shown = min(1, (BEFORE_BOTTLE - game.break_frames) / 70) if arriving else 1
        for seat, picture in enumerate(self._pictures):
            bottle = canvas.moved(self._lefts[seat], _TOP)
            picture.draw(bottle, self.clock, shown)
            self._draw_capsules(bottle, self._seen[seat])
            _draw_banner(bottle, self._seen[seat], arriving)
        if game.seats == 1:
            self._draw_solo_panels(canvas, self._seen[0])
        else:
            self._draw_versus_panel(canvas)
        self.effects.draw(canvas)

    def draw_mind(self, canvas: Canvas, seat: int, decision: Decision) -> None:
        bottle = canvas.moved(self._lefts[seat], _TOP)
        moves = [decision.ranking.moves[index] for index in decision.order]
        outlines = dict.fromkeys(map(cells_of, moves[: _RUNNERS_UP + 1]), theme.DIM)
        outlines.pop(cells_of(decision.move), None)
        outlines[cells_of(decision.move)] = theme.WHITE
        draw_capsule(bottle, decision.position[position.CURRENT], *unpack(decision.move), 0.55)
        for ((x, y), (other_x, other_y)), colour in outlines.items():
            box = (x * CELL, other_y * CELL, (other_x - x + 1) * CELL, (y - other_y + 1) * CELL)
            bottle.rect(*box, colour, 15, 3 if colour == theme.WHITE else 1.5)

    def result(self) -> str:
        if self.game.seats == 2:
            return "Rounds: " + " to ".join(str(me.wins) for me in self._seen)
        return f"Level {self._seen[0].level}, score {self._seen[0].score:,}"

    def _at(self, seat: int, x: float, y: float) -> tuple[float, float]:
        across, down = centre(x, y)
        return self._lefts[seat] + across, _TOP + down

    def _announce(self, seat: int, before: Seat, now: Seat) -> None:
        if now.wins > before.wins:
            self.tunes.append(_BOTTLE)
            for x in range(8):
                self.effects.burst(*self._at(seat, x, 5 + x % 2 * 4), art.COLOURS[x % 3], 12)
        elif now.lines_cleared > before.lines_cleared:
            tune = _VIRUS if now.viruses < before.viruses else _CLEAR
            self.tunes.append(tune.up(2 * min(now.lines, 6)))
            if now.lines >= 2:
                self.effects.say(f"Combo x{now.lines}", *self._at(seat, 3.5, max(now.y - 1, 1)))
        elif now.garbage_received > before.garbage_received:
            self.tunes.append(_GARBAGE)
        elif now.locked > before.locked:
            self.tunes.append(_LAND)
        elif now.spawned == before.spawned and (now.x, now.o) != (before.x, before.o):
            self.tunes.append(_MOVE if now.o == before.o else _TURN)

    def _draw_capsules(self, bottle: Canvas, me: Seat) -> None:
        capsules = self.game.capsules
        if is_steering(me):
            draw_capsule(bottle, capsules[me.number % TABLE_SIZE], me.x, me.y, me.o)
        if me.phase < Phase.CLEARED:
            waiting = NEXT_Y / CELL - 0.5
            y = waiting * (1 - (me.throw_ticks / THROW_TICKS) ** 3)
            draw_capsule(bottle, capsules[(me.number + 1) % TABLE_SIZE], SPAWN_X, y, 0)

    def _draw_solo_panels(self, canvas: Canvas, me: Seat) -> None:
        canvas.rect(50, _TOP - 14, 230, 420, theme.PANEL, 18)
        canvas.text(self.names[0], 165, _TOP + 20, 22, theme.SEATS[0], "centre", 206)
        seconds = int(self.game.frame / self.game.fps)
        figures = {
            "SCORE": f"{me.score:,}",
            "LEVEL": f"{me.level}  {SPEEDS[me.speed].upper()}",
            "CAPSULES": str(me.number),
            "TIME": f"{seconds // 60}:{seconds % 60:02}",
        }
        for row, (label, figure) in enumerate(figures.items()):
            canvas.text(label, 165, _TOP + 76 + 82 * row, 14, theme.DIM, "centre")
            canvas.text(figure, 165, _TOP + 106 + 82 * row, 32, anchor="centre", width=210)

        canvas.rect(680, _TOP - 14, 230, 420, theme.PANEL, 18)
        canvas.text("VIRUSES", 795, _TOP + 16, 14, theme.DIM, "centre")
        canvas.text(str(me.viruses), 795, _TOP + 56, 48, theme.ACCENT, "centre")
        left = Counter(tile[2] for tile in self._pictures[0].tiles if tile[3] is None)
        for colour in range(3):
            count, y = left[colour] if me.viruses else 0, _TOP + 146 + 98 * colour
            bounce = 4 * math.sin(self.clock / 9 + 2 * colour) if count else 0
            pose = int(self.clock / 24) & 1 if count else 0
            canvas.sprite(art.virus, (colour, pose), 760, y + bounce, 80, 1 if count else 0.15)
            canvas.text(str(count), 850, y, 30, theme.TEXT if count else theme.EDGE, "centre")

    def _draw_versus_panel(self, canvas: Canvas) -> None:
        canvas.rect(372, _TOP + 40, 216, 400, theme.PANEL, 18)
        for y, label in ((70, "ROUNDS"), (240, "VIRUSES"), (340, "LEVEL")):
            canvas.text(label, 480, _TOP + y, 14, theme.DIM, "centre")
        for seat, me in enumerate(self._seen):
            x, colour = 430 + 100 * seat, theme.SEATS[seat]
            side = ("right", "left")[seat]
            canvas.text(self.names[seat], 460 + 40 * seat, 70, 24, colour, side, 176)
            for win in range(ROUNDS_TO_WIN):
                won = win < me.wins
                canvas.circle(
                    x, _TOP + 110 + 40 * win, 14, colour if won else theme.EDGE, 0 if won else 3
                )
            canvas.text(str(me.viruses), x, _TOP + 282, 44, colour, "centre")
            canvas.text(str(me.level), x, _TOP + 374, 28, anchor="centre")
            canvas.text(SPEEDS[me.speed].upper(), x, _TOP + 406, 15, theme.DIM, "centre")
            if me.attack >= 2:
                target = self._lefts[1 - seat] + (WIDE - 34 if seat == 0 else 34)
                canvas.text(f"+{min(me.attack, 4)} !", target, _TOP - 36, 24, theme.BAD, "centre")
        canvas.text("vs", 480, 72, 16, theme.DIM, "centre")


def _draw_banner(bottle: Canvas, me: Seat, arriving: bool) -> None:
    words = {Phase.CLEARED: ("Clear!", theme.GOOD), Phase.TOPPED_OUT: ("Topped out", theme.BAD)}
    if arriving or me.phase in words:
        word, colour = (f"Level {me.level}", theme.ACCENT) if arriving else words[Phase(me.phase)]
        y = 50 if arriving else TALL * 0.2
        bottle.rect(16, y - 32, WIDE - 32, 64, (*theme.NIGHT, 225), 14)
        bottle.text(word, WIDE / 2, y, 34, colour, "centre")
