"""Checkers: `ace` against samuel

samuel 0.1.9 has its opening book and its endgame tables. It is set to a fixed depth, and the
processor time that each side used is given. Every ballot is played with both colours, and our rules
are the referee. samuel is given each position without its history.
"""

import os
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from benchmarks.common import FRESH_SEED, JOBS, heading, row
from playertwo import Opponent
from playertwo.games.checkers import Checkers, fen
from playertwo.lab.stats.tally import Tally

DEPTH = int(os.environ.get("SAMUEL_DEPTH", "14"))
GAMES = int(os.environ.get("SAMUEL_GAMES", "314"))
ACE = os.environ.get("SAMUEL_RIVAL", "ace")
_CUSTOM_LEVEL, _AMPLE_SECONDS = 3, 600


def start_samuel() -> None:
    from samuel import engine

    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # it chatters
    data = Path(sys.prefix, "share/samuel/data")
    engine.init(*(str(data / name) for name in ("opening.gbk", "2pc.cdb", "3pc.cdb", "4pc.cdb")))
    engine.setlevel(_CUSTOM_LEVEL, DEPTH, _AMPLE_SECONDS)


def samuel_move(game: Checkers) -> int:
    from samuel import engine

    colour = game.mover + 1
    engine.setposfromFEN(fen.write(game.state) + ".")
    engine.setcomputercolour(colour)
    engine.cmove(str(colour))
    after = fen.parse(engine.getFEN().rstrip("."))[:3].tolist()
    made = [move for move in game.legal if game.rules.play(game.state, move)[:3].tolist() == after]
    return made[0] if made else max(game.legal)  # it cannot finish a ring jump, the longest


def play(index: int) -> tuple[float, float, float]:
    """Ace's score, its time, and samuel's."""
    game, seat = Checkers(Checkers.nth_seed(FRESH_SEED, index // 2)), index % 2
    ace, clocks = Opponent(Checkers, ACE, seed=index, slice_ms=None), [0.0, 0.0]
    while not game.outcome:
        began, ours = time.process_time(), game.mover == seat
        if len(game.legal) == 1:
            move = game.legal[0]
        elif ours:
            move = ace.act(game.view(seat)).move or ace.decision.move
        else:
            move = samuel_move(game)
        clocks[not ours] += time.process_time() - began
        game.step([move if each == game.mover else None for each in (0, 1)])
    return 0.5 if game.outcome.winner is None else float(game.outcome.winner == seat), *clocks


def main() -> None:
    Opponent(Checkers, ACE)
    with ProcessPoolExecutor(JOBS, initializer=start_samuel) as pool:
        scores, ours, theirs = zip(*pool.map(play, range(GAMES)), strict=True)
    tally = Tally()
    for score in scores:
        tally.add(score)
    heading("samuel's depth", "Its time", "Ace's time", "Won-drawn-lost", "Ace's score")
    times = (f"{sum(each):.0f} s" for each in (theirs, ours))
    row(DEPTH, *times, f"{tally.wins}-{tally.draws}-{tally.losses}", tally.record())


if __name__ == "__main__":
    main()
