"""Figures in words that need no statistics."""

from collections.abc import Sequence

from playertwo.lab.stats.intervals import score_of, widening

TOO_FEW_GAMES = "too few games"
ELO = "Elo measures a lead: 100 wins about two games in three, and 400 nine in ten."
MARGIN = "A figure after ± says how far off the one before it may be, 19 times in 20."
SCORE = "A score is the share of games won, with a draw as half."

_MOST_NAMED = 5
_ODDS = {
    1 / 2: "just over half the time",
    3 / 5: "three times in five",
    2 / 3: "two times in three",
    3 / 4: "three times in four",
    5 / 6: "five times in six",
    9 / 10: "nine times in ten",
    19 / 20: "nineteen times in twenty",
    1.0: "nearly always",
}


def how_often(score: float) -> str:
    """For a score over one half."""
    return _ODDS[min(_ODDS, key=lambda odds: abs(odds - score))]


def percent_of(elo: float) -> str:
    """The score that a lead in Elo stands for."""
    return f"{score_of(elo):.0%}"


def signed(number: float) -> str:
    return f"{round(number):+}" if round(number) else "0"


def side_of(lead: float, margin: float, cells: int) -> str:
    """Empty unless the lead is beyond chance, among so many cells."""
    if abs(lead) <= margin * widening(cells):
        return ""
    return "ahead" if lead > 0 else "behind"


def some_of(items: Sequence[str], between: str = "; ") -> str:
    more = f"{between}and {len(items) - _MOST_NAMED:,} more" if len(items) > _MOST_NAMED else ""
    return between.join(items[:_MOST_NAMED]) + more


def bot_alert(is_sure: bool, evidence: str) -> str:
    verb = "does not" if is_sure else "is not shown to"
    return (
        f"Level 10 {verb} beat the game's own bot: {evidence}. "
        'See "If level 10 does not win" in docs/own-bot.md.'
    )
