"""Whether a classifier can name a Petals character from one match's statistics."""

from benchmarks.common import FRESH_SEED, RUNNER, heading, row
from benchmarks.petals_habits import NAMES
from playertwo.lab import tournament
from playertwo.lab.stats.classifier import Classifier, traits
from playertwo.lab.stats.intervals import wilson

GAMES = 20  # for each pairing, so 120 for each character


def examples(level: int, seed: int) -> list[list[dict[str, float]]]:
    found: dict[str, list[dict[str, float]]] = {f"{name}@{level}.0": [] for name in NAMES}

    def note(names, game):
        for who, name in enumerate(names):
            found[name].append(traits(game, who))

    tournament("petals", list(found), games=GAMES, seed=seed, runner=RUNNER, on_game=note)
    return list(found.values())


def main() -> None:
    heading("Level", "Named rightly (95% interval)", "The hardest to name")
    for level in (3, 6, 9):
        classifier = Classifier(examples(level, FRESH_SEED))
        tried = examples(level, FRESH_SEED + 1)
        shares = [
            sum(classifier.name(each) == truth for each in group) / len(group)
            for truth, group in enumerate(tried)
        ]
        mean = sum(shares) / len(shares)
        low, high = wilson(mean, sum(map(len, tried)))
        hardest = f"`{NAMES[shares.index(min(shares))]}`, {min(shares):.0%}"
        row(level, f"{mean:.1%} ({100 * low:.1f}-{100 * high:.1f})", hardest)


if __name__ == "__main__":
    main()
