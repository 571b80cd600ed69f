"""How often a classifier can name a character, from the statistics of one game."""

from collections.abc import Sequence

from benchmarks.common import FRESH_SEED, RUNNER
from playertwo.lab import GameResult, tournament
from playertwo.lab.stats.classifier import Classifier, traits
from playertwo.lab.stats.intervals import wilson


def named_rightly(game: str, opponents: Sequence[str], games: int) -> tuple[list[float], str]:
    """Each one's share, and their mean with its interval. It learns from one tournament of so many
    games a pairing, and is tried on another."""
    classifier = Classifier(_examples(game, opponents, games, FRESH_SEED))
    tried = _examples(game, opponents, games, FRESH_SEED + 1)
    shares = [
        sum(classifier.name(each) == truth for each in group) / len(group)
        for truth, group in enumerate(tried)
    ]
    mean = sum(shares) / len(shares)
    low, high = wilson(mean, sum(map(len, tried)))
    return shares, f"{mean:.1%} ({100 * low:.1f}-{100 * high:.1f})"


def _examples(
    game: str, opponents: Sequence[str], games: int, seed: int
) -> list[list[dict[str, float]]]:
    found: dict[str, list[dict[str, float]]] = {name: [] for name in opponents}

    def note(names: Sequence[str], result: GameResult) -> None:
        for who, name in enumerate(names):
            found[name].append(traits(result, who))

    tournament(game, list(found), games=games, seed=seed, runner=RUNNER, on_game=note)
    return list(found.values())
