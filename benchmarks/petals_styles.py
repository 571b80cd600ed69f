"""Whether Petals' seven keep their styles along the dial, and match the original at its top."""

from benchmarks.common import FRESH_SEED, RUNNER, heading, row, score
from benchmarks.petals_habits import NAMES
from playertwo.lab import play_match, tournament
from playertwo.lab.stats.classifier import Classifier, traits
from playertwo.lab.stats.intervals import wilson

GAMES = 20  # for each pairing, so 120 for each character
TOP_GAMES = 400


def examples(level: int, seed: int) -> list[list[dict[str, float]]]:
    found: dict[str, list[dict[str, float]]] = {f"{name}@{level}.0": [] for name in NAMES}

    def note(names, game):
        for who, name in enumerate(names):
            found[name].append(traits(game, who))

    tournament("petals", list(found), games=GAMES, seed=seed, runner=RUNNER, on_game=note)
    return list(found.values())


def naming() -> None:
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


def top_of_the_dial() -> None:
    heading("At level 10.0", f"Score against the published `rosalia`, in {TOP_GAMES} games")
    for name in NAMES:
        pair = (f"{name}@10", "rosalia")
        result = play_match("petals", pair, games=TOP_GAMES, seed=FRESH_SEED, runner=RUNNER)
        row(f"`{name}`", score(result))


def main() -> None:
    naming()
    top_of_the_dial()


if __name__ == "__main__":
    main()
