"""What the audit finds in games that have known faults."""

import dataclasses
import time

from benchmarks.common import FRESH_SEED, RUNNER, heading, row
from playertwo.core.loading import find_game
from playertwo.lab import audit
from playertwo.opponent.roster import find_opponent


def too_strong():
    """Yosoti as he was before his caps, at the levels that were measured with them."""
    yosoti, _ = find_opponent(find_game("petals"), "yosoti")
    return dataclasses.replace(yosoti, style={**yosoti.style, "clears_cap": 64, "chain_cap": 32})


def main() -> None:
    heading("Audit", "Tests, games, seconds", "Findings")
    for label, game, opponent, options in (
        ("`micro-original`", "checkers", "micro-original", {"settings": {"opening": "random"}}),
        ("Cars' `classic`", "cars", "classic", {"settings": {"kickoff": "original"}}),
        ("`yosoti` without his caps", "petals", too_strong(), {"checks": ["levels"]}),
        ("`yosoti` as he is", "petals", "yosoti", {"checks": ["levels"]}),
    ):
        began = time.perf_counter()
        result = audit(game, [opponent], minutes=2, seed=FRESH_SEED, runner=RUNNER, **options)
        cost = f"{result.claims}, {result.games:,}, {time.perf_counter() - began:.0f}"
        said = [f"{x.subject}: {x.says}. {x.evidence}" for x in result.findings]
        more = [f"And {len(said) - 4} more"] * (len(said) > 4)
        row(label, cost, "<br>".join(said[:4] + more) or "None")

    heading("Petals, by `spawners`", "`apart`", "`anywhere`", "Gain in Elo")
    options = {"checks": [], "compare": {"spawners": "anywhere"}, "games": 800, "minutes": 30}
    result = audit("petals", ["rosalia@5", "ore-kid@5"], seed=FRESH_SEED, runner=RUNNER, **options)
    for each in result.comparisons:
        gain = f"{each.gain.value:+.0f} ± {each.gain.margin:.0f}"
        row(f"{each.player} against {each.rivals[0]}", each.usual, each.changed, gain)


if __name__ == "__main__":
    main()
