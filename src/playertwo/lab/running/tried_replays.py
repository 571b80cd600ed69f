"""Making a replay of what an opponent only tried, up to the crash that it met."""

from dataclasses import replace

from playertwo.core.game import Game
from playertwo.core.replay import Playback, Replay
from playertwo.core.tried_crashes import Tried
from playertwo.core.turn_game import TurnGame
from playertwo.lab.tracebacks import describe_error


def verdict_on(kind: type[Game], replay: Replay, error: BaseException) -> str:
    """A sentence on whether a replay that ends in a try reaches the crash."""
    try:
        game = replay.play(kind)
        for seat in range(game.seats):  # which measures the features
            game.stats(seat)
    except (Exception, SystemExit) as again:
        if _place(again) == _place(error):
            return "The replay makes that try, and ends in the same crash."
    return "The replay makes that try, but with the match's own luck it does not crash."


def with_tape(played: Replay, tried: Tried) -> Replay:
    added = [bytes(len(tried.tape))] * len(played.tapes)
    added[tried.seat] = tried.tape
    return replace(played, tapes=tuple(map(bytes.__add__, played.tapes, added)))


def with_moves(kind: type[Game], played: Replay, tried: Tried) -> Replay:
    """As far as the match's own chance and deal let it follow them."""
    playback = Playback(kind, played)
    playback.advance(played.frames)
    game, moves = playback.game, list(played.moves)
    assert isinstance(game, TurnGame)
    frames, first = played.frames, len(game.history)
    try:
        while game.mover is not None and len(game.history) - first < len(tried.moves):
            name = tried.moves[len(game.history) - first]
            move = game.read_move(game.mover, name)
            moves.append((frames, game.mover, name))
            frames += 1
            game.make_move(game.mover, move)
            game.run([bytes(1)] * game.seats)
    except (Exception, SystemExit):
        pass  # the crash itself, or a move that is not legal here
    tapes = tuple(tape.ljust(frames, b"\0") for tape in played.tapes)
    return replace(played, tapes=tapes, moves=tuple(moves))


def _place(error: BaseException) -> str:
    return describe_error(error).partition("\n")[0]
