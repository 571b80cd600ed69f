"""Pong, with a reflex opponent on the dial, and one that plans by roll-outs.

playertwo play pong.py --vs ace@4
playertwo watch pong.py edgy@6 planner@6 --mind
"""

from dataclasses import dataclass, field, replace

from playertwo import Buttons, Number, RealTimeRules

SIZE, EDGE, REACH, PADDLE_SPEED, TO_WIN = 720, 30, 50, 7, 5


@dataclass
class Table:
    x: float = SIZE / 2
    y: float = SIZE / 2
    dx: float = 5.0
    dy: float = 0.0
    paddles: list[float] = field(default_factory=lambda: [SIZE / 2, SIZE / 2])
    points: list[int] = field(default_factory=lambda: [0, 0])


def arrival(table, seat):
    """How far down the ball will be when it reaches this seat; the middle if it is leaving."""
    frames = ((SIZE - EDGE if seat else EDGE) - table.x) / table.dx
    return SIZE - abs((table.y + table.dy * frames) % (2 * SIZE) - SIZE) if frames > 0 else SIZE / 2


class Pong(RealTimeRules):
    """Up and Down move your paddle. First to five."""

    buttons = (Buttons.NONE, Buttons.UP, Buttons.DOWN)
    style = (
        Number("foresight", 0.7, 0, 1, "Reflex: 0 follows the ball, and 1 waits where it will be"),
        Number("slice", 0.0, 0, 0.9, "Reflex: how near the paddle's end it takes the ball"),
        Number("lead", 1000.0, help="Roll-outs: its lead in points"),
        Number("distance", -1.0, help="Roll-outs: how far it is from where the ball will be"),
    )

    def reflex(self, table, me):
        """The level delays what it sees, limits how often it presses, and sets the error."""
        target = table.y + me.style["foresight"] * (arrival(table, me.seat) - table.y)
        target += REACH * (me.aim_error + me.style["slice"] * (1 if table.dy < 0 else -1))
        gap = target - table.paddles[me.seat]
        if abs(gap) < PADDLE_SPEED * 2:
            return Buttons.NONE
        return Buttons.DOWN if gap > 0 else Buttons.UP

    def start(self):
        return Table()

    def tick(self, table, pads, luck):
        for seat, held in enumerate(pads):
            step = PADDLE_SPEED * ((held == Buttons.DOWN) - (held == Buttons.UP))
            table.paddles[seat] = min(max(table.paddles[seat] + step, REACH), SIZE - REACH)
        table.x += table.dx
        table.y += table.dy
        if not 0 <= table.y <= SIZE:
            table.y, table.dy = SIZE - abs(abs(table.y) - SIZE), -table.dy
        if EDGE <= table.x <= SIZE - EDGE:
            return
        seat = int(table.dx > 0)
        offset = (table.y - table.paddles[seat]) / REACH
        if abs(offset) <= 1.2:  # each return is faster, so every rally ends
            table.x, table.dx = (SIZE - EDGE if seat else EDGE), -1.06 * table.dx
            table.dy = abs(table.dx) * (0.7 * offset + 0.6 * (luck - 0.5))
        else:
            table.points[1 - seat] += 1
            table.x, table.y = SIZE / 2, SIZE / 2
            table.dx, table.dy = 5.0 if seat else -5.0, 6 * (luck - 0.5)

    def outcome(self, table):
        return table.points.index(TO_WIN) if TO_WIN in table.points else None

    def features(self, table, seat):
        return {
            "lead": table.points[seat] - table.points[1 - seat],
            "distance": abs(table.paddles[seat] - arrival(table, seat)),
        }

    def copy(self, table):
        return replace(table, paddles=table.paddles.copy(), points=table.points.copy())

    def draw(self, canvas, table):
        canvas.rect(0, 0, SIZE, SIZE, (12, 13, 32), 16)
        canvas.rect(SIZE / 2 - 2, 0, 4, SIZE, (40, 42, 80))
        for seat, colour in enumerate(((96, 204, 255), (255, 140, 196))):
            x = SIZE - EDGE + 8 if seat else EDGE - 22
            canvas.rect(x, table.paddles[seat] - REACH, 14, 2 * REACH, colour, 7)
            canvas.text(str(table.points[seat]), 280 + 160 * seat, 70, 72, colour, "centre")
        canvas.circle(table.x, table.y, 9, (255, 255, 255))
