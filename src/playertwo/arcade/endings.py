"""Telling a person how a match has ended."""

from collections.abc import Sequence

from playertwo.core.game import Outcome


def announcement(outcome: Outcome, names: Sequence[str]) -> str:
    if outcome.points and not outcome.placings:
        return f"{outcome.points[0]:g} points"
    if len(names) == 1:
        return "Game over" if outcome.winner is None else "Finished!"
    winners = [name for seat, name in enumerate(names) if outcome.share(seat, len(names)) == 1]
    if "You" in winners:
        return "You win!"
    return f"{' and '.join(winners)} {'win' if winners[1:] else 'wins'}" if winners else "A draw"
