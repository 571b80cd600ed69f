from playertwo import Buttons
from playertwo.games.pills import Pills, bottle, notation, position
from playertwo.games.pills.seat import Phase

RULES = Pills.rules
LETTERS = "yrb"


def from_board(board, current="yy", following="yy"):
    """A state from the reference data's `colors` and `shapes`."""
    state = RULES.new_state()
    for y, (colours, shapes) in enumerate(zip(board["colors"], board["shapes"], strict=True)):
        for x, (letter, shape) in enumerate(zip(colours, shapes, strict=True)):
            if letter != ".":
                place = bottle.put_virus if letter.isupper() else bottle.put
                place(state, x, y, LETTERS.index(letter.lower()))
            if shape in "<^":
                bottle.join(state, *((y, x) if shape == "<" else (bottle.COLUMN + x, y)))
    state[position.CURRENT], state[position.NEXT] = capsule(current), capsule(following)
    return state


def capsule(letters):
    return 3 * LETTERS.index(letters[0]) + LETTERS.index(letters[1])


def board_of(state):
    """The bottle of a state in the game's notation."""
    padded = RULES.new_state()
    padded[: bottle.SIZE] = state[: bottle.SIZE]
    return notation.write(padded).partition(":")[0]


def ram(game, seat=0):
    """The 128 bytes that the console would hold for a bottle."""
    words = game.bottles[seat].tolist()
    flashes = game.flashes[seat].tolist()
    return [flashes[y][x] or _byte(words, x, y) for y in range(16) for x in range(8)]


def _byte(words, x, y):
    colour = bottle.colour_at(words, x, y)
    if colour == bottle.EMPTY:
        return 0xFF
    across, down = bottle.joins_in(words, y) << 1, bottle.joins_in(words, bottle.COLUMN + x) << 1
    kinds = {
        0xD0: bottle.is_virus(words, x, y),
        0x60: across >> x + 1 & 1,
        0x70: across >> x & 1,
        0x40: down >> y + 1 & 1,
        0x50: down >> y & 1,
    }
    return next((kind for kind, found in kinds.items() if found), 0x80) + colour


def arrange(game, text, seat=0):
    """Replace a seat's bottle, and the capsules that come next."""
    state = notation.parse(text) if isinstance(text, str) else text
    game.bottles[seat] = state[: bottle.SIZE]
    me = game.players.array[seat]
    me.viruses = state[bottle.VIRUSES]
    game.capsules[me.number + 1 : me.number + 3] = state[position.CURRENT : position.NEXT + 1]


def hold(game, buttons=Buttons.NONE, frames=1):
    """Hold buttons in the first seat, and nothing in any other."""
    for _ in range(frames):
        game.step([Buttons(buttons), *[None] * (game.seats - 1)])


def wait_for(game, phase, seat=0, buttons=Buttons.NONE):
    while game.players[seat].phase != phase:
        assert game.outcome is None
        hold(game, buttons)


def steering(text, seats=1, **settings):
    """A game on this position, just before the first frame on which the capsule can be steered."""
    game = Pills(0x8988, seats, settings)
    arrange(game, text)
    wait_for(game, Phase.FALLING)
    return game


def place(game, seat=0):
    me = game.players[seat]
    return me.x, me.y, me.o
