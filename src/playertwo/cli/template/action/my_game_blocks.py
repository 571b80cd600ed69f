"""Falling blocks for two. Lines that you clear rise under your rival. Run it to play a friend."""

import random
from collections.abc import Callable, Iterable

import pygame

WIDTH, HEIGHT, CELL = 8, 16, 36
SIZE = (2 * WIDTH * CELL + 3 * 64, HEIGHT * CELL + 64)
SHAPES = [
    [(-1, 0), (0, 0), (1, 0), (2, 0)],
    [(0, 0), (1, 0), (0, 1), (1, 1)],
    [(-1, 0), (0, 0), (1, 0), (0, 1)],
    [(-1, 0), (0, 0), (1, 0), (-1, 1)],
    [(-1, 0), (0, 0), (1, 0), (1, 1)],
    [(0, 0), (1, 0), (-1, 1), (0, 1)],
    [(-1, 0), (0, 0), (0, 1), (1, 1)],
]
TURNS = [2, 1, 4, 4, 4, 2, 2]
COLOURS = ["#1c2038", "#5fd3f3", "#f5d553", "#b98af5", "#f5a15c", "#6b93f7", "#74dd8b", "#f2708a"]
GARBAGE_COLOUR = "#707894"
GARBAGE = len(COLOURS)
KEYS = [
    {pygame.K_a: "left", pygame.K_d: "right", pygame.K_w: "turn", pygame.K_s: "drop"},
    {pygame.K_LEFT: "left", pygame.K_RIGHT: "right", pygame.K_UP: "turn", pygame.K_DOWN: "drop"},
]


class Piece:
    """The falling piece."""

    def __init__(self) -> None:
        self.kind = random.randrange(len(SHAPES))
        self.x, self.y, self.turns = WIDTH // 2 - 1, 1, 0

    def cells(self) -> list[tuple[int, int]]:
        cells = SHAPES[self.kind]
        for _ in range(self.turns):
            cells = [(-y, x) for x, y in cells]
        return [(self.x + x, self.y + y) for x, y in cells]


class Well:
    """One player's board."""

    def __init__(self) -> None:
        self.rows = [[0] * WIDTH for _ in range(HEIGHT)]
        self.piece = Piece()
        self.timer = self.lines = self.outgoing = self.incoming = 0
        self.is_full = False

    def update(self, actions: Iterable[str]) -> None:
        for action in actions:
            if action == "turn":
                self.move(0, 0, 1) or self.move(1, 0, 1) or self.move(-1, 0, 1)
            elif action == "drop":
                while self.move(0, 1):
                    pass
                self.lock()
            else:
                self.move(1 if action == "right" else -1, 0)
        self.timer += 1
        if self.timer >= 40:
            self.timer = 0
            if not self.move(0, 1):
                self.lock()

    def move(self, right: int, down: int, turns: int = 0) -> bool:
        piece = self.piece
        before = piece.x, piece.y, piece.turns
        piece.x, piece.y = piece.x + right, piece.y + down
        piece.turns = (piece.turns + turns) % TURNS[piece.kind]
        if self.fits():
            return True
        piece.x, piece.y, piece.turns = before
        return False

    def fits(self) -> bool:
        for x, y in self.piece.cells():
            if not (0 <= x < WIDTH and 0 <= y < HEIGHT) or self.rows[y][x]:
                return False
        return True

    def lock(self) -> None:
        for x, y in self.piece.cells():
            self.rows[y][x] = self.piece.kind + 1
        kept = [row for row in self.rows if not all(row)]
        cleared = HEIGHT - len(kept)
        self.rows = [[0] * WIDTH for _ in range(cleared)] + kept
        self.lines += cleared
        blocked = min(cleared, self.incoming)
        self.incoming -= blocked
        self.outgoing += cleared - blocked
        if self.incoming and not cleared:
            self.add_garbage()
        self.piece, self.timer = Piece(), 0
        self.is_full = self.is_full or not self.fits()

    def add_garbage(self) -> None:
        gap = random.randrange(WIDTH)
        for _ in range(self.incoming):
            self.is_full = any(self.rows.pop(0)) or self.is_full
            self.rows.append([0 if x == gap else GARBAGE for x in range(WIDTH)])
        self.incoming = 0


class Match:
    """Two wells, which send each other garbage."""

    def __init__(self) -> None:
        self.wells = [Well(), Well()]
        self.frame = 0
        self.winner: int | None = None

    def update(self, actions: list[Iterable[str]]) -> None:
        self.frame += 1
        for player, well in enumerate(self.wells):
            well.update(actions[player])
            self.wells[1 - player].incoming += well.outgoing
            well.outgoing = 0
            if self.frame % 300 == 0:  # the floor rises, ever faster
                well.incoming += self.frame // 1200
            if well.is_full and self.winner is None:
                self.winner = 1 - player


def draw(screen: pygame.Surface, match: Match) -> None:
    screen.fill("#0e1022")
    for player, well in enumerate(match.wells):
        left, top = 64 + player * (WIDTH * CELL + 64), 32
        cells = {(x, y): well.rows[y][x] for x in range(WIDTH) for y in range(HEIGHT)}
        cells.update(dict.fromkeys(well.piece.cells(), well.piece.kind + 1))
        for (x, y), cell in cells.items():
            colour = GARBAGE_COLOUR if cell == GARBAGE else COLOURS[cell]
            box = (left + x * CELL, top + y * CELL, CELL - 2, CELL - 2)
            pygame.draw.rect(screen, colour, box, border_radius=5)
        warning = min(well.incoming, HEIGHT) * CELL
        pygame.draw.rect(screen, "#f2708a", (left - 14, top + HEIGHT * CELL - warning, 8, warning))


def main(second_player: Callable[[Match], Iterable[str]] | None = None) -> None:
    pygame.init()
    screen, clock, match = pygame.display.set_mode(SIZE), pygame.time.Clock(), Match()
    while True:
        events = pygame.event.get()
        if any(event.type == pygame.QUIT for event in events):
            return
        pressed = [event.key for event in events if event.type == pygame.KEYDOWN]
        actions: list[Iterable[str]] = [[keys[k] for k in pressed if k in keys] for keys in KEYS]
        if second_player:
            actions[1] = second_player(match)
        if match.winner is None:
            match.update(actions)
        elif pygame.K_SPACE in pressed:
            match = Match()
        result = "" if match.winner is None else f": player {match.winner + 1} wins. Press Space"
        pygame.display.set_caption(f"Blocks{result}")
        draw(screen, match)
        pygame.display.flip()
        clock.tick(60)


if __name__ == "__main__":
    main()
