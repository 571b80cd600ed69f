"""What the audit finds in games that have known faults."""

import dataclasses
import time

from benchmarks.common import FRESH_SEED, RUNNER, heading, row
from playertwo import read_character
from playertwo.lab import audit

SHOWN = 12


def too_strong():
    """Yosoti a little quicker, at the levels that were measured for him."""
    return dataclasses.replace(read_character("yosoti", "petals"), pace={"delay": 1.1})


def main() -> None:
    heading("Audit", "Tests, games, seconds", "Findings")
    for label, game, opponent, options in (
        ("`micro-original`", "checkers", "micro-original", {"settings": {"opening": "random"}}),
        ("Cars' `classic`", "cars", "classic", {"settings": {"kickoff": "original"}}),
        ("`yosoti` with a `delay` of 1.1, not 1.2", "petals", too_strong(), {"checks": ["levels"]}),
        ("`yosoti` as he is", "petals", "yosoti", {"checks": ["levels"]}),
    ):
        began = time.perf_counter()
        result = audit(game, [opponent], minutes=3, seed=FRESH_SEED, runner=RUNNER, **options)
        cost = f"{result.claims}, {result.games:,}, {time.perf_counter() - began:.0f}"
        said = [f"{each.subject}: {each.says}. {each.evidence}" for each in result.findings]
        more = [f"And {len(said) - SHOWN} more"] * (len(said) > SHOWN)
        row(label, cost, "<br>".join(said[:SHOWN] + more) or "None")


if __name__ == "__main__":
    main()
