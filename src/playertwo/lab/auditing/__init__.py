"""The audit: looking for balance bugs in a game and its characters."""

import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from playertwo.core.errors import InputError, quote, unknown
from playertwo.core.loading import GameSpec
from playertwo.core.replay import Replay
from playertwo.lab.auditing import balance, cheap, tricks, weights
from playertwo.lab.auditing.claims import Claim, Probe
from playertwo.lab.auditing.schedule import run_probes
from playertwo.lab.results import Record
from playertwo.lab.running.budget import Budget
from playertwo.lab.running.dispatcher import Dispatcher, check_count, check_seed
from playertwo.lab.running.entrants import Cpu, OpponentSpec
from playertwo.lab.running.runner import Runner, activate
from playertwo.lab.running.table import duel_seats
from playertwo.opponent.calibration import Estimate, find_calibration
from playertwo.opponent.character import Character
from playertwo.opponent.dial_file import find_dial
from playertwo.opponent.roster import find_character, own_characters

CHECKS = ("weights", "moods", "cheap", "levels", "alike", "seats", "stalls")
MAX_CHARACTERS = 32


@dataclass(frozen=True)
class Finding:
    #: One of the checks, or "forfeits".
    kind: str
    subject: str
    says: str
    evidence: str
    #: A game that shows it; and its file, if the runner has a folder for replays.
    replay: Replay = field(repr=False)
    path: Path | None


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
class Audit:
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
    """Audit `opponents`, or all of the game's characters, for at most `minutes`.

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
    with activate(runner) as active:
        dispatcher = Dispatcher(active, game, settings)
        budget, seats = Budget(dispatcher, minutes), duel_seats(dispatcher.kind)
        resolved = dispatcher.kind.resolve(dispatcher.settings, seats)
        dispatcher.kind.resolve({**dispatcher.settings, **(compare or {})}, seats)
        cast = dispatcher.enter(opponents or own_characters(dispatcher.info))
        check_count("the number of opponents", len(cast), 1, MAX_CHARACTERS)
        line_ups = _line_ups(dispatcher, cast, levels, bool(opponents))
        moves = (
            tricks.common_moves(dispatcher, cast[0], seed) if "cheap" in checks or compare else []
        )
        contrasts = list(_contrasts(dispatcher, cast, moves, compare, seed)) if compare else []
        probes = [*_probes(dispatcher, cast, line_ups, moves, checks, seed), *contrasts]
        claims = run_probes(dispatcher, probes, budget, games, alarm)
        findings = [_finding(dispatcher, claim) for claim in claims if claim.proved]
    waiting = {claim for probe in probes if probe.open for claim in probe.claims if claim.open}
    return Audit(
        dispatcher.kind.name,
        resolved,
        tuple(findings),
        tuple(_comparison(each, len(contrasts)) for each in contrasts if each.seeds),
        alarm,
        sum(probe.games for probe in probes),
        len(claims),
        tuple(f"{claim.subject}: {claim.says}" for claim in claims if claim in waiting),
    )


def _probes(
    dispatcher: Dispatcher,
    cast: list[Cpu],
    line_ups: list[list[Cpu]],
    moves: list[str],
    checks: Collection[str],
    seed: int,
) -> Iterator[Probe]:
    for index, line_up in enumerate(line_ups):
        # Styles are compared at the middle level alone.
        wanted = {*checks} if index == len(line_ups) // 2 else {*checks} - {"alike"}
        yield from balance.line_up_probes(dispatcher, line_up, seed, wanted)
    if "seats" in checks and duel_seats(dispatcher.kind) == 2:
        yield balance.Seats(dispatcher, cast, seed)
    for cpu in cast:
        yield from weights.own_probes(dispatcher, cpu, seed, checks)
        if "stalls" in checks:
            yield balance.Stalls(dispatcher, cpu, seed)
    for cpu in cast if "cheap" in checks else ():
        yield from cheap.trick_probes(dispatcher, cpu, moves, seed)


def _line_ups(
    dispatcher: Dispatcher, cast: list[Cpu], levels: Sequence[float | str], named: bool
) -> list[list[Cpu]]:
    """Groups that should be equally strong.

    A game's own characters that its calibration leaves out are in none, unless several are named.
    One that is named alone meets the calibrated ones.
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
        for group in groups.values():
            group += [each for each in own if each.key != group[0].key]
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


def _finding(dispatcher: Dispatcher, claim: Claim) -> Finding:
    assert claim.example
    result = dispatcher.replay_of(claim.example)
    assert result.replay
    path = dispatcher.runner.save(result, result.replay)
    return Finding(claim.kind, claim.subject, claim.says, claim.shows(), result.replay, path)


def _comparison(probe: cheap.Contrast, count: int) -> Comparison:
    from scipy.special import ndtri

    before, after = probe.usual.elo, probe.changed.elo
    widening = float(ndtri(1 - 0.025 / count) / ndtri(0.975))
    gain = Estimate(after.value - before.value, widening * math.hypot(before.margin, after.margin))
    rivals = tuple(rival.name for rival in probe.rivals)
    return Comparison(probe.player.name, rivals, probe.usual.record(), probe.changed.record(), gain)
