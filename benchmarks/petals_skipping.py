"""How much `spawners=anywhere` rewards skipping, as the audit measures it."""

from benchmarks.common import FRESH_SEED, RUNNER, heading, row
from playertwo.lab import audit


def main() -> None:
    heading("Petals, by `spawners`", "`apart`", "`anywhere`", "Gain in Elo")
    options = {"checks": [], "compare": {"spawners": "anywhere"}, "games": 800, "minutes": 30}
    result = audit("petals", ["rosalia@5", "ore-kid@5"], seed=FRESH_SEED, runner=RUNNER, **options)
    for each in result.comparisons:
        gain = f"{each.gain.value:+.0f} ± {each.gain.margin:.0f}"
        row(f"{each.player} against {each.rivals[0]}", each.usual, each.changed, gain)


if __name__ == "__main__":
    main()
