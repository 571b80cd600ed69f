from playertwo import Buttons
from playertwo.core.rules import parse_move
from playertwo.games.petals import Petals, board, notation
from playertwo.games.petals.frames import WAY_BUTTONS
from playertwo.games.petals.push import resolve

RULES = Petals.rules
_resolve = RULES.compile(resolve)


def pushed(text, x, y, way):
    """(board, petals, chain, garbage, frames) after a push, before its growth step."""
    state = notation.parse(text)
    _resolve(state, parse_move(RULES, state, f"{x},{y} {way}"))
    return notation.write(state), *state[board.PETALS : board.FRAMES + 1].tolist()


def played(text, *moves):
    state = notation.parse(text)
    for name in moves:
        state = RULES.play(state, parse_move(RULES, state, name))
    return notation.write(state)


def arranged(*boards, **settings):
    game = Petals(1, len(boards), settings)
    for seat, text in enumerate(boards):
        game.boards[seat] = notation.parse(text)
    return game


def hold(game, *pads, frames=1):
    for _ in range(frames):
        game.step([*map(Buttons, pads), *[None] * (game.seats - len(pads))])


def aim(game, seat, x, y, way):
    """Put the cursor on a cell, and return the buttons that push it."""
    me = game.players.array[seat]
    me.x, me.y = x, y
    return Buttons.A | WAY_BUTTONS[board.WAYS.index(way)]


def finish(game, seat=0):
    while game.turn(seat) is None and not game.outcome:
        hold(game)
