"""What `learn` gains in its default two minutes on board games, at equal thinking time."""

from benchmarks.common import FRESH_SEED, RUNNER, heading, row
from benchmarks.featureless import Breakthrough, Gomoku, Hex
from benchmarks.othello import Othello
from examples.connect_four.connect_four import ConnectFour
from playertwo import lab
from playertwo.core.loading import GameSpec
from playertwo.lab.learning.trial import Trial
from playertwo.lab.running.dispatcher import Dispatcher

SEEDS = (FRESH_SEED, FRESH_SEED + 1, FRESH_SEED + 2)
#: Each game, what its rival judges by, and the games and the seconds of its match.
DUELS = (
    ("Connect Four", ConnectFour, "the tutorial's features", 400, 40),
    ("Othello", Othello, "corners, mobility, frontier and discs", 200, 40),
    ("Breakthrough, as two sets", Breakthrough, "tree search", 100, 15),
    ("Gomoku, as a NumPy array", Gomoku, "tree search", 100, 15),
    ("Hex, as two bitboards", Hex, "tree search", 100, 15),
)


def duel(game: GameSpec, seed: int, games: int, seconds: float) -> tuple[str, ...]:
    """The match has seeds of its own, since the command's trial decides what is installed."""
    learning = lab.learn(game, seed=seed, fresh=True, runner=RUNNER)
    dispatcher = Dispatcher(RUNNER, game, None)
    dispatcher.uses_store = False
    showing = Trial(dispatcher, FRESH_SEED + seed).play(learning.learned, games, seconds)
    times = " and ".join(f"{1000 * each:.1f}" for each in showing.seconds)
    return (
        f"{learning.games:,}",
        "yes" if learning.is_stronger else "no",
        str(showing.record),
        times,
    )


def main() -> None:
    heading("Game", "Against", "Games of self-play", "Installed", "Score", "Milliseconds a move")
    for name, game, rival, games, seconds in DUELS:
        for seed in SEEDS:
            labels = (name, rival) if seed == SEEDS[0] else ("", "")
            row(*labels, *duel(game, seed, games, seconds))


if __name__ == "__main__":
    main()
