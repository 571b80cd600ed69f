"""What the default two minutes of `learn` gain at level 10, where the state is not just a board."""

import dataclasses
import statistics

from benchmarks.common import FRESH_SEED, RUNNER, heading, new_project, row, score
from benchmarks.skirmish import Skirmish
from playertwo import lab
from playertwo.core.loading import GameSpec
from playertwo.opponent.character import ACE


def duel(name: str, game: GameSpec, games: int) -> None:
    learning = lab.learn(game, seed=FRESH_SEED, fresh=True, runner=RUNNER)
    pair = [(dataclasses.replace(ACE, learned=learning.learned), 10), "ace@10"]
    result = lab.play_match(game, pair, games=games, seed=FRESH_SEED, runner=RUNNER)
    own, rivals = (statistics.fmean(x.thinking[side] for x in result.games) for side in (0, 1))
    verdict = f"{learning.trial.record}: {'installed' if learning.is_stronger else 'not installed'}"
    row(name, f"{learning.games:,}", verdict, f"{score(result)} in {games}", f"{own / rivals:.2f}")


def main() -> None:
    heading(
        "Game", "Games of self-play", "Its own trial", "At level 10", "Thinking time, as a ratio"
    )
    duel("Skirmish", Skirmish, 100)
    with new_project("blocks", "action") as game:
        duel("The action template", game, 60)
    with new_project("tricks", "cards") as game:
        duel("The card template", game, 100)


if __name__ == "__main__":
    main()
