"""A calibration's summary."""

import math
import statistics
from collections.abc import Iterator
from typing import NamedTuple

from playertwo.lab.about import About
from playertwo.lab.calibrating import Calibrated, evenness
from playertwo.lab.calibrating.blame import Reversal
from playertwo.lab.calibrating.scale import BEGINNER_LEAD
from playertwo.lab.report import dial_figures, wording
from playertwo.lab.report.invocation import Invocation
from playertwo.lab.report.summary import Remark, Summary
from playertwo.lab.stats.intervals import score_of
from playertwo.opponent.calibration import RUNGS, Calibration
from playertwo.opponent.dial import HIGHEST, LOWEST

_DECISIVE_ADVANTAGE = 0.25
_USUAL_MINUTES, _USUAL_FRESH_GAMES = 2, 200
_DIAL_PAGE = 'see "The dial file" in docs/difficulty.md'
_CAUSES = {
    "noise": "The more it heeds its own judgement, the worse it plays.",
    "nodes": "The further it searches, the worse it plays.",
    "": "The games did not single out one limit.",
}


class _Verdict(NamedTuple):
    """As in a Summary."""

    word: str
    headline: str
    advice: list[Remark]


def summarise_dial(result: Calibrated, invocation: Invocation) -> Summary:
    verdict, is_kept = _verdict(result, invocation), not result.doubt
    has_ends = is_kept and not result.reversals
    can_go_on = verdict.word in ("even", "shallow") or (has_ends and verdict.word != "backwards")
    return Summary(
        game=result.calibration.game,
        verdict=verdict.word,
        headline=f"{verdict.headline} {_fate(result)}".strip(),
        answers=list(_answers(result)),
        cautions=[*(_cautions(result) if is_kept else ()), *_unfair_seat(result.calibration)],
        advice=[
            *verdict.advice,
            *(_advice_on_the_ends(result) if has_ends else ()),
            *([_next_step(result.about)] if can_go_on else ()),
        ],
        sections=list(dial_figures.sections(result)),
        alert=_alert(result.calibration),
    )


def _verdict(result: Calibrated, invocation: Invocation) -> _Verdict:
    calibration, about = result.calibration, result.about
    ladders = [each for each in calibration.characters.values() if each.steps or each.thirds]
    if result.reversals:
        said = wording.some_of(list(map(_reversal_in_words, result.reversals)))
        advice = [_advice_on_a_reversal(about, result.reversals[0])]
        return _Verdict(
            "backwards", f"With no calibration, a higher level is weaker: {said}.", advice
        )
    if drops := evenness.falls(calibration.characters):
        falls = [f"{x.key}@{x.high} is {-x.elo:.0f} Elo below {x.key}@{x.low}" for x in drops]
        text = "Fit it again. That keeps the levels out of there, and looks for the cause."
        advice = [Remark(text, command=about.command("calibrate", "--force"))]
        return _Verdict("backwards", f"A higher level is weaker: {wording.some_of(falls)}.", advice)
    ladders = ladders or list(dial_figures.fitted_ladders(result).values())
    if ladders and result.doubt != evenness.ENDS_CROSS and all(map(evenness.is_shallow, ladders)):
        headline = "Neighbouring levels differ too little to feel."
        return _Verdict("shallow", headline, [_advice_on_a_shallow_dial(result)])
    if result.doubt == evenness.ENDS_CROSS:
        text = "Give --top an opponent that is stronger than level 1.0."
        return _Verdict("backwards", f"{result.doubt.capitalize()}.", [Remark(text)])
    longer = [_longer_run(result, invocation)]
    if result.shortcomings and not result.doubt:
        return _Verdict("uneven", "The slider is not yet even.", longer)
    looks_even = _looks_even(dial_figures.widest_spans(result))
    if result.doubt == evenness.ALREADY_EVEN and looks_even and not result.shortcomings:
        return _Verdict("even", "The default slider is even already.", [])
    if result.doubt:
        return _Verdict(wording.TOO_FEW_GAMES, "Too few games to tell.", longer + _quicker(result))
    if not looks_even:
        headline = "Too few games to prove that the steps are even, though the levels rise."
        return _Verdict(wording.TOO_FEW_GAMES, headline, longer)
    has_steps = _looks_even(dial_figures.fresh_spans(calibration, 1))
    headline = "The slider is even." if has_steps else "The slider's three thirds are even."
    return _Verdict("even", headline, [])


def _looks_even(spans: dial_figures.Spans) -> bool:
    """Whether each span is within the tolerance of its character's mean, and known as closely."""
    for gains in spans.gains.values():
        usual = statistics.fmean(gain.value for gain in gains.values())
        errors = [max(abs(gain.value - usual), gain.margin) for gain in gains.values()]
        if max(errors) > evenness.STEP_TOLERANCE * usual:
            return False
    return bool(spans.gains)


def _fate(result: Calibrated) -> str:
    if not result.fitted:
        return ""
    if result.is_installed:
        return "The new levels are installed."
    return "Nothing was installed."


def _answers(result: Calibrated) -> Iterator[str]:
    calibration = result.calibration
    spans = dial_figures.widest_spans(result)
    for low in range(1, RUNGS, 3):
        gains = [each[low] for each in spans.gains.values() if low in each]
        total, margin = sum(x.value for x in gains), math.hypot(*(x.margin for x in gains))
        if total > margin:
            often = wording.how_often(score_of(total / len(gains)))
            opening = "Level" if spans.games else "The fit expects that level"
            yield f"{opening} {low + spans.levels} beats level {low} {often}."
    if spreads := evenness.level_spreads(calibration):
        yield f"Characters at one level are at most {max(spreads):.0f} Elo apart, by these games."
    for name, level in calibration.landmarks.items():
        if (place := evenness.place(level)) != evenness.UNPLACED or name == "bot":
            yield f"{name} is {place}."


def _cautions(result: Calibrated) -> Iterator[str]:
    for line in result.shortcomings:
        yield f"In this fit, {line}."
    for key, ladder in result.calibration.characters.items():
        if ladder.is_flat:
            yield f"{key} plays the same at every level."
            continue
        if any(each.character == key for each in result.reversals):
            yield f"{key}'s new levels keep to the part of its range that rises."
        if ladder.highest < HIGHEST:
            yield f"{key} stops short at level {ladder.highest}, and plays the same above it."
        if ladder.lowest > LOWEST:
            yield f"{key} cannot be made weaker than level {ladder.lowest}."
    if _is_hard_for_beginners(result.calibration):
        yield "Level 1.0 nearly always beats random moves, so beginners may find it hard."
    if result.unmeasured:
        yield f"Not measured: {', '.join(result.unmeasured)}. They get typical levels."


def _least_seat_advantage(calibration: Calibration) -> float:
    return abs(calibration.first_seat.value - 0.5) - calibration.first_seat.margin


def _unfair_seat(calibration: Calibration) -> Iterator[str]:
    if _least_seat_advantage(calibration) > evenness.NOTABLE_ADVANTAGE:
        yield (
            f"The first seat scores {calibration.first_seat.as_share()} between equals. "
            "Every figure here is from both seats in turn, so a person who keeps one seat will "
            "find the whole slider easier or harder."
        )


def _is_hard_for_beginners(calibration: Calibration) -> bool:
    random = calibration.landmarks.get("random")
    lead = (LOWEST - random.value - random.margin) * calibration.step_elo if random else 0
    return lead > BEGINNER_LEAD + 100


def _alert(calibration: Calibration) -> str:
    level = calibration.landmarks.get("bot")
    if not level or level.value + level.margin < HIGHEST or level.value < LOWEST:
        return ""
    return wording.bot_alert(level.value >= HIGHEST, f"bot is {evenness.place(level)}")


# What to do next.


def _longer_run(result: Calibrated, invocation: Invocation) -> Remark:
    if invocation.values.get("verify") and result.shortcomings:
        return Remark("Fit it again.", command=result.about.command("calibrate", "--force"))
    if invocation.values.get("verify"):
        return Remark("Play more games.", command=invocation.longer("games", _USUAL_FRESH_GAMES))
    text = "Four times as long tells twice as precisely. The games so far are kept."
    # Once they are in the file, --add alone would find nobody left to fit.
    is_unnamed = invocation.values.get("add") and not invocation.values.get("characters")
    names = result.fitted if is_unnamed else ()
    return Remark(text, command=invocation.longer("minutes", _USUAL_MINUTES, *names))


def _quicker(result: Calibrated) -> list[Remark]:
    """For a game so slow that no time was left for fresh games."""
    about, ladders = result.about, result.calibration.characters
    if any(each.steps or each.thirds for each in ladders.values()):
        return []
    ways = ["name one character"] * (len(ladders) > 1)
    if "nodes" in about.limits:
        ways.append(f"give level 10 fewer nodes in {about.dial_file} ({_DIAL_PAGE})")
    return [Remark(f"If the games are slow, {', or '.join([*ways, 'make the game quicker'])}.")]


def _next_step(about: About) -> Remark:
    return Remark("Next, look for balance bugs.", command=about.command("audit"))


def _reversal_in_words(found: Reversal) -> str:
    rival = f"{found.character}@{found.lower}" if found.lower < found.higher else "an easier self"
    cause = f", because of {found.limit}" * bool(found.limit)
    score = f"{found.score:.0%} in {found.games:,} games"
    return f"{found.character}@{found.higher} scores {score} against {rival}{cause}"


def _advice_on_a_reversal(about: About, found: Reversal) -> Remark:
    if about.knobs:
        return Remark(f"See that hardest is the stronger end of {', '.join(about.knobs)}.")
    if about.has_weights and found.limit in _CAUSES:
        text = f"{_CAUSES[found.limit]} The usual cause is a weight that points the wrong way."
        return Remark(text, command=about.command("audit", found.character, "--only", "weights"))
    limit = found.limit or " and then ".join(about.limits)
    return Remark(
        f"For a wider slider, give {limit} the same hardest and easiest in {about.dial_file}, "
        "and calibrate again."
    )


def _advice_on_a_shallow_dial(result: Calibrated) -> Remark:
    if _least_seat_advantage(result.calibration) > _DECISIVE_ADVANTAGE:
        return Remark(
            "The seat decides most games, which hides skill. Balance the start, or vary it at "
            "random, and calibrate again."
        )
    return Remark(
        "A longer run would not make the steps larger. If one game is mostly luck, as a hand of "
        "cards is, ship the slider as it is: skill tells over a match of several. Otherwise, "
        f"{_how_to_widen(result.about)}."
    )


def _how_to_widen(about: About) -> str:
    if about.knobs:
        return (
            f"move easiest and hardest further apart, for {' or '.join(about.knobs)} in its hello"
        )
    limits = " or ".join(about.limits) or "the limits"
    return f"widen the range of {limits} in {about.dial_file} ({_DIAL_PAGE})"


def _advice_on_the_ends(result: Calibrated) -> Iterator[Remark]:
    about, ladders = result.about, result.calibration.characters
    for key in [key for key, ladder in ladders.items() if ladder.highest < HIGHEST][:1]:
        text = f"{key}'s style holds it back. Give it milder numbers, or have them tuned."
        yield Remark(text, command=about.command("tune", f"{key}@5"))
    if any(x.lowest > LOWEST for x in ladders.values()) or _is_hard_for_beginners(
        result.calibration
    ):
        yield Remark(f"For an easier level 1.0, {_how_to_widen(about)}.")
    if result.unmeasured:
        yield Remark("Fit the others too.", command=about.command("calibrate", "--add"))
