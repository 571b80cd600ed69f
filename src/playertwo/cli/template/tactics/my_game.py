"""A small tactics game with a bot of its own. Replace it with yours; see docs/own-bot.md.

    playertwo match my_game.py ace@10 bot

Its characters are in my_game_characters/. `playertwo list my_game.py` shows what they can set.
"""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from playertwo import End, MutableRules, Number, OwnBot

if TYPE_CHECKING:
    from playertwo.draw import Canvas

# The game itself. Nothing in this part knows of playertwo.

MAP = (
    "........",
    "..t..#..",
    ".#..t...",
    "...t....",
    "....t...",
    "...t..#.",
    "..#..t..",
    "........",
)  # rocks block the way, and trees give cover
SIZE, ROUNDS = len(MAP), 20
HIT_CHANCE, HIT_CHANCE_IN_COVER = 0.9, 0.55

Square = tuple[int, int]
#: "walk" or "attack"; the unit's number; and a square. To attack its own square is to hold fire.
Action = tuple[str, int, int, int]


@dataclass
class Unit:
    side: int
    square: Square
    health: int
    speed: int
    reach: int
    damage: int


def gap(one: Square, other: Square) -> int:
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


def is_in_cover(square: Square) -> bool:
    return MAP[square[1]][square[0]] == "t"


class Battle:
    """On a side's turn, each of its units walks and then attacks."""

    def __init__(self) -> None:
        self.units: list[Unit] = []
        for side, row in enumerate((SIZE - 1, 0)):
            knights, archers = ((3, 4), (1, 6)) if side == 0 else ((4, 3), (6, 1))
            self.units += [Unit(side, (x, row), 6, speed=2, reach=1, damage=3) for x in knights]
            self.units += [Unit(side, (x, row), 4, speed=2, reach=3, damage=2) for x in archers]
        self.active, self.has_walked, self.round = 0, False, 1
        self.last_attack: tuple[Square, Square, bool] | None = None

    def army(self, side: int) -> list[Unit]:
        return [unit for unit in self.units if unit.side == side and unit.health > 0]

    def targets(self) -> list[Unit]:
        unit = self.units[self.active]
        foes = self.army(1 - unit.side)
        return [foe for foe in foes if gap(unit.square, foe.square) <= unit.reach]

    def squares_in_range(self) -> list[Square]:
        unit = self.units[self.active]
        taken = {other.square for other in self.units if other.health > 0}
        found = edge = [unit.square]
        for _ in range(unit.speed):
            steps = (step for square in edge for step in NEIGHBOURS[square])
            edge = [step for step in dict.fromkeys(steps) if step not in taken]
            found, taken = found + edge, taken | set(edge)
        return found

    def actions(self) -> list[Action]:
        if not self.has_walked:
            return [("walk", self.active, *square) for square in self.squares_in_range()]
        squares = [unit.square for unit in (*self.targets(), self.units[self.active])]
        return [("attack", self.active, *square) for square in squares]

    def carry_out(self, action: Action) -> None:
        unit, square = self.units[self.active], action[2:]
        if action[0] == "walk":
            unit.square, self.has_walked, self.last_attack = square, True, None
            if self.targets():
                return
        elif square != unit.square:
            foe = next(foe for foe in self.targets() if foe.square == square)
            hits = random.random() < (HIT_CHANCE_IN_COVER if is_in_cover(square) else HIT_CHANCE)
            foe.health -= unit.damage if hits else 0
            self.last_attack = unit.square, square, hits
        self.call_next_unit()

    def call_next_unit(self) -> None:
        self.has_walked = False
        while True:
            self.active = (self.active + 1) % len(self.units)
            self.round += self.active == 0
            if self.units[self.active].health > 0:
                return


def open_neighbours(x: int, y: int) -> Iterator[Square]:
    for u, v in ((x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)):
        if 0 <= u < SIZE and 0 <= v < SIZE and MAP[v][u] != "#":
            yield u, v


NEIGHBOURS = {(x, y): tuple(open_neighbours(x, y)) for x in range(SIZE) for y in range(SIZE)}


def simple_bot(battle: Battle) -> Action:
    """Walk to just within reach of a foe, and attack the weakest."""
    unit = battle.units[battle.active]
    if battle.has_walked:
        weakest = min(battle.targets(), key=lambda foe: foe.health)
        return "attack", battle.active, *weakest.square
    foes = battle.army(1 - unit.side)

    def how_far_off(square: Square) -> int:
        return min(abs(gap(square, foe.square) - unit.reach) for foe in foes)

    return "walk", battle.active, *min(battle.squares_in_range(), key=how_far_off)


# What playertwo needs to know.

CELL, MARGIN = 84, 24
COLOURS = ((96, 204, 255), (255, 140, 196))


class MyGame(MutableRules[Battle, Action], OwnBot):
    """Defeat the other army. Knights hit hard, archers hit far, and trees give cover."""

    def start(self) -> Battle:
        return Battle()

    def turn(self, battle: Battle) -> int:
        return battle.units[battle.active].side  # the same seat, until all its units have acted

    def moves(self, battle: Battle) -> list[Action]:
        return battle.actions()

    def make(self, battle: Battle, action: Action) -> None:
        battle.carry_out(action)

    def outcome(self, battle: Battle) -> int | None:
        for side in (0, 1):
            if not battle.army(1 - side):
                return side
        return End.DRAW if battle.round > ROUNDS else None

    def bot(self, battle: Battle, seat: int) -> Action:
        return simple_bot(battle)

    # Optional: features let it score a turn without playing to the end, and give characters styles.

    style = (
        Number("health", 1.0, -100, 100, "Its army's health, and 3 for each unit"),
        Number("foe_health", -1.0, -100, 100, "The same, for its rival"),
        Number("cover", 0.3, -100, 100, "Its units among trees"),
        Number("distance", -0.1, -100, 100, "The squares by which its units are out of reach"),
    )

    def features(self, battle: Battle, seat: int) -> dict[str, float]:
        mine, foes = battle.army(seat), battle.army(1 - seat)
        nearest = [min((gap(u.square, foe.square) for foe in foes), default=0) for u in mine]
        return {
            "health": sum(unit.health + 3 for unit in mine),
            "foe_health": sum(foe.health + 3 for foe in foes),
            "cover": sum(is_in_cover(unit.square) for unit in mine),
            "distance": sum(max(far - u.reach, 0) for far, u in zip(nearest, mine, strict=True)),
        }

    # Optional: names for the log, and drawing for the arcade, where a move is made at its spot.

    def move_name(self, action: Action) -> str:
        verb, number, x, y = action
        return f"{verb}-{number}-{x}-{y}"

    def spot(self, battle: Battle, action: Action) -> tuple[float, float]:
        return centre_of(action[2:])

    def draw(self, canvas: "Canvas", battle: Battle) -> None:
        for (x, y), ground in ((square, MAP[square[1]][square[0]]) for square in NEIGHBOURS):
            left, top = MARGIN + CELL * x, MARGIN + CELL * y
            grass = (44, 72, 66) if (x + y) % 2 else (38, 64, 60)
            canvas.rect(left + 1, top + 1, CELL - 2, CELL - 2, grass, 8)
            if ground == "#":
                canvas.rect(left + 12, top + 18, CELL - 24, CELL - 32, (116, 120, 140), 18)
            elif ground == "t":
                tree = [(left + 42, top + 4), (left + 80, top + 78), (left + 4, top + 78)]
                canvas.polygon(tree, (52, 132, 88))
        if battle.last_attack:
            start, end, hits = battle.last_attack
            colour = (255, 112, 124) if hits else (156, 158, 198)
            canvas.line([centre_of(start), centre_of(end)], colour, 7 if hits else 2)
        for unit in (*battle.army(0), *battle.army(1)):
            draw_unit(canvas, unit, is_active=unit is battle.units[battle.active])


def centre_of(square: Square) -> tuple[float, float]:
    return MARGIN + CELL * (square[0] + 0.5), MARGIN + CELL * (square[1] + 0.5)


def draw_unit(canvas: "Canvas", unit: Unit, is_active: bool) -> None:
    """A knight is a shield, and an archer a disc."""
    x, y = centre_of(unit.square)
    if is_active:
        canvas.rect(x - 40, y - 40, 80, 80, (255, 255, 255), 8, 3)
    if unit.reach == 1:
        corners = ((-23, -25), (23, -25), (23, 6), (0, 28), (-23, 6))
        canvas.polygon([(x + dx, y + dy) for dx, dy in corners], COLOURS[unit.side])
    else:
        canvas.circle(x, y, 22, COLOURS[unit.side])
    for pip in range(unit.health):
        canvas.rect(x - 5 * unit.health + 10 * pip + 1, y + 30, 8, 6, (110, 226, 160), 2)
