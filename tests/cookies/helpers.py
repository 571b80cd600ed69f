from playertwo import Buttons
from playertwo.games.cookies import Cookies
from playertwo.games.cookies.rules import rows_of

B0 = "HFGKO/FGKOH/GKOHF/KOHFG/OHFGK"
B1 = "FGKOF/GKOFH/HHHHG/KOFGK/OFGKO"
B2 = "FGKOF/GKOFY/YYYYG/KOFGK/OFGKO"
A, UP, RIGHT, DOWN, LEFT = Buttons.A, Buttons.UP, Buttons.RIGHT, Buttons.DOWN, Buttons.LEFT

table = Cookies.rules.parse_position


def game_at(position, **settings):
    return Cookies.from_position(table(position), settings)


def hold(game, *pads, frames=1):
    for _ in range(frames):
        game.step([*map(Buttons, pads), *[None] * (2 - len(pads))])


def rows(game, seat=0):
    """What is left of a board, during a chain too."""
    me = game.players[seat]
    return rows_of(game.side(seat), me.width, me.height)
