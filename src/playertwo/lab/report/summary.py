"""A result in plain words. The terminal and the HTML report both say all of this."""

import statistics
from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from playertwo.lab.auditing import Audit
from playertwo.lab.calibrating import Calibrated, evenness
from playertwo.lab.rating import Tournament
from playertwo.lab.results import counted
from playertwo.lab.stats.intervals import score_of
from playertwo.opponent.calibration import THIRD
from playertwo.opponent.dial import HIGHEST, LOWEST

Result: TypeAlias = Tournament | Calibrated | Audit

_MOST_NAMED = 5
_WHY_LEVELS_FALL = (
    "More games will not mend that. A higher level follows its style more closely, so the usual "
    "cause is a weight or a knob that points the wrong way. `playertwo audit --only weights` and "
    "`playertwo explain` can find it."
)
_WHY_STEPS_ARE_SMALL = (
    "More games will not change that. If one game is mostly luck, as a hand of cards is, ship the "
    "dial as it is: skill tells over a match of several. Otherwise, raise the easiest `noise` or "
    "the hardest `nodes` in a dial file (see docs/difficulty.md)."
)
_QUICKER_GAMES = (
    "If the games are slow, name one character, lower the hardest `nodes` in a dial file (see "
    "docs/difficulty.md), or make the rules quicker."
)
_LONG_AUDIT_MINUTES = 30
_TO_BEAT_THE_BOT = 'See "If level 10 does not win" in docs/own-bot.md.'
_TOPICS = {
    "bot": "a top level that is no better than the own bot",
    "seats": "a seat's advantage",
    "stalls": "games that stall",
    "levels": "characters out of line",
    "alike": "characters that are alike",
    "weights": "wrong or idle weights",
    "moods": "idle moods",
    "cheap": "cheap tricks",
}


class Summary(NamedTuple):
    """A result's verdict, advice and cautions, as sentences."""

    verdict: str
    #: What to do next.
    advice: str
    cautions: list[str]
    #: What has to be said before anything else, figures included; or nothing.
    alert: str = ""


def summarise(result: Result) -> Summary:
    return _findings(result)._replace(alert=_bot_alert(result))


def _bot_alert(result: Result) -> str:
    if isinstance(result, Audit) and (record := result.against_bot):
        is_found = any(finding.kind == "bot" for finding in result.findings)
        if record.score > 0.5 and not is_found:
            return ""
        is_sure, evidence = is_found, f"it scores {record}"
    elif isinstance(result, Calibrated) and (level := result.calibration.landmarks.get("bot")):
        if level.value + level.margin < HIGHEST or level.value < LOWEST:
            return ""
        is_sure, evidence = level.value >= HIGHEST, f"`bot` is {evenness.place(level)}"
    else:
        return ""
    verb = "does not" if is_sure else "is not shown to"
    return f"Level 10 {verb} beat the game's own bot: {evidence}. {_TO_BEAT_THE_BOT}"


def _findings(result: Result) -> Summary:
    if isinstance(result, Tournament):
        return Summary(*_tournament_verdict(result), _tournament_cautions(result))
    if isinstance(result, Calibrated):
        if falls := evenness.falls(result.calibration):
            return Summary(f"A higher level is weaker: {some_of(falls)}.", _WHY_LEVELS_FALL, [])
        return Summary(*_dial_verdict(result), _dial_cautions(result))
    return Summary(*_audit_verdict(result), _audit_cautions(result))


def percent_of(elo: float) -> str:
    """The score that a lead in Elo stands for."""
    return f"{score_of(elo):.0%}"


def some_of(items: Sequence[str]) -> str:
    more = f"; and {len(items) - _MOST_NAMED:,} more" if len(items) > _MOST_NAMED else ""
    return "; ".join(items[:_MOST_NAMED]) + more


def _tournament_verdict(result: Tournament) -> tuple[str, str]:
    more = "Run it again with four times the --games, which halves each margin."
    if result.margin:
        first, second = result.cross
        verdicts = {
            True: f"Yes: {first} is stronger than {second}.",
            False: f"No: {first} is not {result.margin:g} Elo stronger than {second}.",
            None: "Undecided: the games ran out.",
        }
        verdict = f"{verdicts[result.stronger]} It scores {result.cross[first][second]}."
        return verdict, "Add more with --games." if result.stronger is None else ""
    best, *others = result.standings
    close = [
        x.name for x in others if best.elo.value - x.elo.value <= best.elo.margin + x.elo.margin
    ]
    if len(close) == len(others):
        return "These games show no clear difference in strength.", more
    if close:
        return f"{best.name} leads, but not clearly ahead of {' or '.join(close)}.", more
    return (
        f"{best.name} is the strongest, and scores {best.score:.0%} over all its games.",
        "If they are meant to be equal at a level, run `playertwo calibrate`.",
    )


def _tournament_cautions(result: Tournament) -> list[str]:
    games = sum(each.games for each in result.standings) // 2
    cautions = [
        f"{count:,} of {games:,} games were drawn only because they reached the {limit}."
        for limit, count in result.cut_short.items()
    ]
    cautions += [
        f"{each.name} forfeited {counted(each.forfeits, 'game')}, which count as losses."
        for each in result.standings
        if each.forfeits
    ]
    if result.repeated:
        pairs = some_of([" against ".join(pair) for pair in result.repeated])
        cautions.append(
            f"These played the same few games over and over, so their intervals are too narrow: "
            f"{pairs}. Give them a level, or vary the opening, as by --set random_moves=2."
        )
    return cautions


def _dial_verdict(result: Calibrated) -> tuple[str, str]:
    ladders = [x for x in result.calibration.characters.values() if x.steps or x.thirds]
    means = evenness.mean_steps(ladders)
    is_vague = _is_too_vague(result)
    if is_vague or not means:  # the fit had far more games
        step = result.calibration.step_elo
    else:
        step = statistics.fmean(mean.value for mean in means)
    size = f"A level scores about {percent_of(step)} against the one below ({step:.0f} Elo)."
    again = "Run it again with --force and more --minutes; the games so far are kept."
    if not ladders:
        again += f" {_QUICKER_GAMES}"
    if ladders and all(map(evenness.is_shallow, ladders)):
        return f"The levels differ too little for evenness to matter. {size}", _WHY_STEPS_ARE_SMALL
    if result.doubt:
        return f"This fit is not shown to be better than the default dial: {result.doubt}.", again
    if result.shortcomings:
        return f"The dial is not yet even. {size}", again
    if is_vague:
        return f"The levels rise, but may not be even. {size}", again
    return f"The dial is even, as far as these games can tell. {size}", "Run `playertwo audit`."


def _dial_cautions(result: Calibrated) -> list[str]:
    cautions = [f"In this fit, {line}." for line in result.shortcomings]
    if _is_too_vague(result) and not cautions:
        cautions.append("These are too few games to tell whether the steps are even.")
    if not result.doubt:
        cautions += evenness.remarks(result.calibration)
    if result.unmeasured and not result.doubt:
        names = ", ".join(result.unmeasured)
        cautions.append(f"Not measured: {names}. They get a typical dial, until you use --add.")
    return cautions


def _is_too_vague(result: Calibrated) -> bool:
    ladders = result.calibration.characters.values()
    margins = [step.margin for ladder in ladders for step in ladder.steps]
    margins += [third.margin / THIRD for ladder in ladders for third in ladder.thirds]
    return not margins or min(margins) > result.calibration.step_elo / 2


def _audit_verdict(result: Audit) -> tuple[str, str]:
    work = f"{counted(result.claims, 'test')} on {counted(result.games, 'game')}"
    if result.findings:
        return (
            f"{counted(len(result.findings), 'finding')} from {work}. "
            f"The chance that any is false is at most {100 * result.alarm:g}%.",
            "Watch each replay with `playertwo replay`, mend the cause, and audit again."
            if any(finding.replay for finding in result.findings)
            else "Mend each cause, and audit again.",
        )
    if result.untested:
        advice = "Run it again with more --minutes or --games, which goes on from here."
        if result.minutes_to_test > _LONG_AUDIT_MINUTES:
            advice += (
                " Or ask for less: one character, a few checks by --only, or a low level, as in "
                "NAME@4. With no level, an opponent thinks as long as at level 10."
            )
        return (
            f"The audit is inconclusive: of {work}, some could have missed a large fault.",
            advice,
        )
    return f"No findings from {work}." if result.claims else "Only options were compared.", ""


def _audit_cautions(result: Audit) -> list[str]:
    cautions, untested = [], sum(result.untested.values())
    if untested:
        minutes = counted(max(1, round(result.minutes_to_test)), "more minute")
        topics = [f"{_TOPICS[kind]} ({count:,})" for kind, count in result.untested.items()]
        cautions.append(
            f"Too few games to see even a large effect left {counted(untested, 'test')} unsettled, "
            f"for: {'; '.join(topics)}. That would take about {minutes}."
        )
    if small := len(result.unsettled) - untested:
        cautions.append(
            f"A small effect is still unsettled in {counted(small, 'test')}, though a large one is "
            "ruled out. More --minutes or --games goes on from here."
        )
    return cautions
