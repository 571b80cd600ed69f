from playertwo.games.checkers import Checkers, fen
from playertwo.games.checkers.rules import RULES


def legal(text):
    return sorted(map(RULES.move_name, RULES.moves(fen.parse(text))))


def game_at(opening, *moves, **settings):
    game = Checkers(0, 2, {"opening": opening, **settings})
    for name in moves:
        play(game, name)
    return game


def play(game, name):
    move = game.read_move(game.mover, name)
    game.step([move if seat == game.mover else None for seat in (0, 1)])
