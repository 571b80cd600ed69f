"""The whole attachment of brawl_game.py."""

from benchmarks import brawl_game as game
from playertwo import ActionRules, Buttons, End, Number, OwnBot

PAD = {
    "left": Buttons.LEFT,
    "right": Buttons.RIGHT,
    "jump": Buttons.UP,
    "block": Buttons.DOWN,
    "jab": Buttons.A,
    "kick": Buttons.B,
}


class Brawl(ActionRules, OwnBot):
    controls = tuple({PAD[name]: key for name, key in keys.items()} for keys in game.KEYS)
    style = (Number("health", 1), Number("foe_health", -1), Number("gap", -0.01))

    def start(self, seed):
        return game.Game()

    def step(self, match, keys):
        match.update()

    def outcome(self, match):
        return None if not match.over else End.DRAW if match.winner is None else match.winner

    def board(self, match, seat):
        return match.fighters[seat]

    def features(self, me):
        return {
            "health": me.health,
            "foe_health": me.rival.health,
            "gap": abs(me.rect.x - me.rival.rect.x),
        }

    def bot(self, match, seat):
        me = match.fighters[seat]
        (action,) = game.rusher(me, me.rival)
        return PAD[action]

    size = (game.WIDTH, game.HEIGHT)

    def draw(self, surface, match):
        match.draw(surface)
