"""Attaches my_game_ring.py as it is. `python my_game.py` plays it against the CPU."""

from collections.abc import Sequence

import my_game_ring as ring
import pygame

from playertwo import ActionRules, Buttons, Combo, End, Keys, Number, Opponent, OwnBot

PAD = {
    "left": Buttons.LEFT,
    "right": Buttons.RIGHT,
    "jump": Buttons.UP,
    "down": Buttons.DOWN,
    "jab": Buttons.A,
    "kick": Buttons.B,
    "block": Buttons.X,
}
Corner = tuple[ring.Fighter, ring.Fighter]


class MyGame(ActionRules, OwnBot):
    """A jabs, B kicks and X blocks. Down and then A throws a fireball."""

    controls = tuple({PAD[action]: key for action, key in keys.items()} for keys in ring.KEYS)
    buttons = (
        Buttons.NONE,
        *(button for action, button in PAD.items() if action != "down"),
        Combo("fireball", Buttons.DOWN, Buttons.A),
    )
    size = (ring.WIDTH, ring.HEIGHT)
    style = (
        Number("health", 1.0),
        Number("foe_health", -1.0),
        Number("gap", -0.01, help="The distance between them"),
        Number("crowded", 0.0, help="By how much that is less than 380"),
        Number("attacking", 0.0, help="1 while it is open to a blow"),
        Number("airborne", -0.5),
    )

    def start(self, seed: int) -> ring.Bout:
        return ring.Bout()

    def step(self, bout: ring.Bout, keys: Sequence[Keys]) -> None:
        bout.update()  # it reads pygame's keyboard, which here shows the seats' keys

    def outcome(self, bout: ring.Bout) -> int | None:
        if not bout.is_over:
            return None
        one, two = bout.fighters
        return End.DRAW if one.health == two.health else int(two.health > one.health)

    def board(self, bout: ring.Bout, seat: int) -> Corner:
        return bout.fighters[seat], bout.fighters[1 - seat]

    def features(self, corner: Corner) -> dict[str, float]:
        me, rival = corner
        gap = abs(me.rect.x - rival.rect.x)
        return {
            "health": me.health,
            "foe_health": rival.health,
            "gap": gap,
            "crowded": max(380 - gap, 0),
            "attacking": me.attack is not None,
            "airborne": me.rect.bottom < ring.FLOOR,
        }

    def bot(self, bout: ring.Bout, seat: int) -> Buttons:
        return PAD[ring.simple_bot(*self.board(bout, seat))]

    def draw(self, surface: pygame.Surface, bout: ring.Bout) -> None:
        bout.draw(surface)


if __name__ == "__main__":
    cpu = Opponent(MyGame(), "bully", level=5)
    ring.main(lambda bout: cpu.update(bout).on_keyboard())
