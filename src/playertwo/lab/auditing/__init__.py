"""The audit: looking for balance bugs in a game and its characters."""

import math
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from playertwo.core.errors import InputError, quote, unknown
from playertwo.core.loading import GameSpec
from playertwo.lab.about import About, about
from playertwo.lab.arguments import check_count, check_seed
from playertwo.lab.auditing import balance, cheap, tricks, weights
from playertwo.lab.auditing.claims import Claim, Probe
from playertwo.lab.auditing.cost import affordable_level
from playertwo.lab.auditing.findings import Faults, Finding, findings_of
from playertwo.lab.auditing.own_bot import AgainstBot
from playertwo.lab.auditing.schedule import Schedule
from playertwo.lab.results import Record
from playertwo.lab.running.budget import Budget
from playertwo.lab.running.dispatcher import Dispatcher
from playertwo.lab.running.entrants import Cpu, OpponentSpec
from playertwo.lab.running.fixture import duel_seats
from playertwo.lab.running.runner import Runner, given_or_new
from playertwo.lab.stats.intervals import widening
from playertwo.opponent.calibration import Estimate, find_calibration
from playertwo.opponent.character import Character, is_baseline
from playertwo.opponent.dial_file import find_dial
from playertwo.opponent.roster import find_character, own_characters

__all__ = ["Audit", "Comparison", "Finding", "audit"]

CHECKS = ("bot", "weights", "moods", "cheap", "levels", "alike", "seats", "stalls")
_SELF_PLAY = {"weights", "moods", "cheap", "seats", "stalls"}
MAX_CHARACTERS = 32


@dataclass(frozen=True)
class Comparison:
    """One player's results as the options are, and with those to compare."""

    player: str
    rivals: tuple[str, ...]
    usual: Record
    changed: Record
    #: In Elo. All of an audit's intervals together hold with a chance of 95%.
    gain: Estimate


@dataclass(frozen=True)
class Check:
    """How many tests one of the checks has made, and how they went."""

    tests: int
    proved: int
    #: Those that are neither proved nor ruled out; and of them, those that leave room for even a
    #: large effect.
    unsettled: int
    untested: int
    games: int


@dataclass(frozen=True)
class Audit:
    """What an audit has found, and what it had too few games to settle."""

    game: str
    settings: dict[str, Any]
    findings: tuple[Finding, ...]
    comparisons: tuple[Comparison, ...]
    #: The chance of any false finding at all is at most this.
    alarm: float
    games: int
    #: How many things it tested, and those that the budget left unsettled.
    claims: int
    unsettled: tuple[str, ...]
    #: By check: how many of those had too few games to rule out even a large effect. And about
    #: how many more minutes that would take.
    untested: dict[str, int]
    minutes_to_test: float
    #: "findings" if it has any. Otherwise "inconclusive" if anything is untested, or "no findings".
    verdict: str
    #: Level 10's results against the game's own bot, if it has one.
    against_bot: Record | None = None
    #: The opponents' names, each check that applied to them, and the options that were compared.
    audited: tuple[str, ...] = ()
    checks: dict[str, Check] = field(default_factory=dict)
    compared: dict[str, object] = field(default_factory=dict)
    #: Whether `games`, and not the time, stopped a test.
    ran_out_of_games: bool = False
    #: On a slow game: the level at which those that were given none have played themselves.
    sparring_level: float | None = None
    about: About = field(default=About(), repr=False, compare=False)


def audit(
    game: GameSpec,
    opponents: Sequence[OpponentSpec] = (),
    *,
    checks: Collection[str] = CHECKS,
    levels: Sequence[float | str] = (3, 6, 9),
    compare: Mapping[str, object] | None = None,
    minutes: float = 5.0,
    games: int = 10_000,
    alarm: float = 0.05,
    seed: int = 0,
    settings: Mapping[str, object] | None = None,
    runner: Runner | None = None,
) -> Audit:
    """Audit `opponents`, or all of the game's characters, within about `minutes`.

    Those that have no level of their own are lined up at each of `levels`. A test stops once it
    has played `games`. With `compare`, it also measures what those options are worth to each
    character, and to a habit of making each common move.
    """
    check_seed(seed)
    check_count("games", games, 2)
    if not 0 < alarm < 1:
        raise InputError(f"the chance of a false alarm must be between 0 and 1, not {quote(alarm)}")
    checks = [checks] if isinstance(checks, str) else checks
    for check in checks:
        if check not in CHECKS:
            raise unknown("check", check, CHECKS)
    with given_or_new(runner) as active:
        dispatcher = Dispatcher(active, game, settings)
        dispatcher.yields_crashes, faults = True, Faults()
        budget, seats = Budget(dispatcher, minutes), duel_seats(dispatcher.kind)
        resolved = dispatcher.kind.resolve(dispatcher.settings, seats)
        dispatcher.kind.resolve({**dispatcher.settings, **(compare or {})}, seats)
        cast = dispatcher.enter(opponents or own_characters(dispatcher.info))
        check_count("the number of opponents", len(cast), 1, MAX_CHARACTERS)
        line_ups = _line_ups(dispatcher, cast, levels, bool(opponents))
        level = None
        if _SELF_PLAY.intersection(checks) and (slow := next(filter(_is_at_its_top, cast), None)):
            level = affordable_level(dispatcher, slow, seed, budget)
        sparring = [
            dispatcher.enter([(cpu.character, level)])[0] if level and _is_at_its_top(cpu) else cpu
            for cpu in cast
        ]
        moves = []
        if "cheap" in checks or compare:
            moves = tricks.common_moves(dispatcher, sparring[0], seed, budget, faults.note)
        contrasts = list(_contrasts(dispatcher, cast, moves, compare, seed)) if compare else []
        has_bot = "bot" in checks and dispatcher.info.model.has("bot")
        duels = [AgainstBot(dispatcher, cast[0], seed)] if has_bot else []
        own = _probes(dispatcher, cast, sparring, line_ups, moves, checks, seed)
        probes = [*duels, *own, *contrasts]
        schedule = Schedule(dispatcher, probes, alarm)
        schedule.run(budget, games, faults)
        findings = faults.findings(dispatcher.kind.name, active.replays)
        findings += findings_of(dispatcher, schedule.claims)
        seconds_to_test = schedule.seconds_to_test()
    unsettled = {claim: f"{claim.subject}: {claim.says}" for claim in schedule.unsettled()}
    untested = dict(Counter(claim.kind for claim in unsettled if claim.is_untested))
    compared = [each for each in contrasts if each.usual.games]
    return Audit(
        game=dispatcher.kind.name,
        settings=resolved,
        findings=tuple(findings),
        comparisons=tuple(_comparison(each, len(contrasts)) for each in compared),
        alarm=alarm,
        games=sum(probe.games for probe in probes),
        claims=len(schedule.claims),
        unsettled=tuple(unsettled.values()),
        untested=untested,
        minutes_to_test=seconds_to_test / 60,
        verdict="findings" if findings else "inconclusive" if untested else "no findings",
        against_bot=next((x.scores.tally.record() for x in duels if x.scores.tally.games), None),
        audited=tuple(cpu.name for cpu in cast),
        checks=_checks(probes, unsettled),
        compared=dict(compare or {}),
        ran_out_of_games=any(probe.open and probe.games >= games for probe in probes),
        sparring_level=level,
        about=about(dispatcher, cast[0]),
    )


def _checks(probes: Sequence[Probe], unsettled: Collection[Claim]) -> dict[str, Check]:
    checks = {}
    for kind in CHECKS:
        claims = {claim for probe in probes for claim in probe.claims if claim.kind == kind}
        games = sum(probe.games for probe in probes if claims.intersection(probe.claims))
        if claims:
            proved = sum(claim.proved for claim in claims)
            left = claims.intersection(unsettled)
            untested = sum(claim.is_untested for claim in left)
            checks[kind] = Check(len(claims), proved, len(left), untested, games)
    return checks


def _probes(
    dispatcher: Dispatcher,
    cast: list[Cpu],
    sparring: list[Cpu],
    line_ups: list[list[Cpu]],
    moves: list[str],
    checks: Collection[str],
    seed: int,
) -> Iterator[Probe]:
    """`sparring` is the cast at the level at which it plays itself."""
    seats = None
    if "seats" in checks and duel_seats(dispatcher.kind) == 2:
        seats = balance.Seats(dispatcher, sparring, seed)
        yield seats
    for cpu in sparring if "stalls" in checks else ():
        yield balance.Stalls(dispatcher, cpu, seed, seats)
    for index, line_up in enumerate(line_ups):
        # Styles are compared at the middle level alone.
        wanted = {*checks} if index == len(line_ups) // 2 else {*checks} - {"alike"}
        yield from balance.line_up_probes(dispatcher, line_up, seed, wanted)
    for cpu in sparring:
        yield from weights.own_probes(dispatcher, cpu, seed, checks)
    for cpu, partner in zip(cast, sparring, strict=True) if "cheap" in checks else ():
        yield from cheap.trick_probes(dispatcher, cpu, moves, seed)
        yield from cheap.habit_probes(dispatcher, partner, moves, seed)


def _is_at_its_top(cpu: Cpu) -> bool:
    has_dial = cpu.character.without_level in ("top", "max") and not is_baseline(cpu.character)
    return cpu.level is None and has_dial


def _line_ups(
    dispatcher: Dispatcher, cast: list[Cpu], levels: Sequence[float | str], named: bool
) -> list[list[Cpu]]:
    """Groups that should be equally strong.

    A game's own characters that its calibration leaves out are in none, unless several are named.
    One that is named alone meets the calibrated ones that reach its level.
    """
    calibration, info = find_calibration(dispatcher.info), dispatcher.info
    own = [find_character(info, key) for key in calibration.characters] if calibration else []
    left_out = set(own_characters(info)) - {each.key for each in own} if calibration else set()
    if len(cast) == 1 or not named:
        cast = [cpu for cpu in cast if cpu.character.key not in left_out]
    groups: dict[float | str, list[Character]] = {}
    for cpu in cast:
        for level in levels if cpu.level is None else [cpu.level]:
            groups.setdefault(find_dial(info).parse_level(level) or 0, []).append(cpu.character)
    if len(cast) == 1:
        for level, group in groups.items():
            others = [each for each in own if each.key != group[0].key]
            group += [each for each in others if balance.reaches(calibration, each, level)]
    return [
        dispatcher.enter([(character, level) for character in group])
        for level, group in groups.items()
        if len(group) > 1 and level != "max"
    ]


def _contrasts(
    dispatcher: Dispatcher,
    cast: list[Cpu],
    moves: list[str],
    changed: Mapping[str, object],
    seed: int,
) -> Iterator[cheap.Contrast]:
    for cpu in cast:
        if rivals := [other for other in cast if other is not cpu]:
            yield cheap.Contrast(dispatcher, cpu, rivals, changed, seed)
        for habit in cheap.habits(cpu, moves):
            yield cheap.Contrast(dispatcher, habit, [cpu], changed, seed)


def _comparison(probe: cheap.Contrast, count: int) -> Comparison:
    before, after = probe.usual.elo, probe.changed.elo
    margin = widening(count) * math.hypot(before.margin, after.margin)
    gain = Estimate(after.value - before.value, margin)
    rivals = tuple(rival.name for rival in probe.rivals)
    return Comparison(probe.player.name, rivals, probe.usual.record(), probe.changed.record(), gain)
