"""From a first few games, to a plan of what to read, what to predict and how to play."""

import dataclasses
import itertools
import math
import statistics
import time
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from playertwo.core.errors import InputError, RulesError
from playertwo.core.learned import native
from playertwo.core.learned.evaluation import FEATURES, LEARNED, POINTS, RESULT, Proof, Reading
from playertwo.core.learned.judge import sighter, usual_value
from playertwo.core.learned.parts import Board, Category, Part, Quantity, Sight, sizes_of
from playertwo.core.learned.paths import Step
from playertwo.core.learned.proof import checksum_of_play
from playertwo.core.model import Model
from playertwo.core.model.traits import States
from playertwo.core.rng import derive_seed
from playertwo.lab.learning.by_moves import Manner
from playertwo.lab.learning.finding import Findings, find_parts
from playertwo.lab.learning.journal import Journal, Trail
from playertwo.lab.learning.layouts import Layout, codes_of, lay_out
from playertwo.lab.learning.samples import labels_of
from playertwo.lab.learning.self_play import plays_by_moves, self_play
from playertwo.lab.learning.terms import Term, Terms
from playertwo.lab.learning.trainer import Aim
from playertwo.lab.learning.wording import in_words
from playertwo.lab.running.dispatcher import Dispatcher
from playertwo.lab.running.fixture import duel_seats
from playertwo.lab.tracebacks import describe_error
from playertwo.opponent.game_info import GameInfo
from playertwo.search.catalogue import can_search
from playertwo.search.turns.survey import survey_of

#: Of the first games: the least, the most positions, and how many of those are looked into.
_LEAST_GAMES, _MOST_POSITIONS, _MOST_SIGHTS = 2, 12_000, 2000
_AT_FIRST = Manner(exploring=0.2, opening=0, by_bot=0.5)
#: With no luck to vary its games; with luck; and where turns are too wide to look through.
_EXPLORING, _GREEDY, _AS_THE_BOT = Manner(0.1, 12, 0.0), Manner(0.0, 0, 0.0), Manner(0.1, 0, 1.0)
#: A board with more codes is also read for which of its cells are empty.
_FEW_CODES = 4
#: Every program that loads the file plays the proof's games, so they are kept short.
_PROOF_SECONDS, _PROOF_GAMES, _PROOF_LENGTH = 0.05, 12, 300
#: For comparing what is read of states and of their views.
_VIEW_SECONDS = 0.3


class Plan(NamedTuple):
    """All that stays the same while a game is learned."""

    game: str
    reading: Reading
    proof: Proof
    terms: list[Term]
    #: For each slot, the number that each code stands for; see Network.
    numbers: Any
    aim: Aim
    manner: Manner
    #: How much the features' value changes from one position to the next, if the learned value is
    #: to be scaled to that. Otherwise 0.
    usual_change: float
    in_words: list[str]


def check_learnable(info: GameInfo) -> None:
    model, name = info.model.unlearned, info.model.traits.name
    if model.traits.is_external:
        raise InputError(
            f"{name} runs in another program, whose states cannot be read from here; "
            f"go on to: {info.command('calibrate')}"
        )
    if not can_search(model):
        needed = "tick" if model.traits.real_time else "play"
        raise InputError(f"only a search can use what is learned, and {name} has no {needed}()")
    if model.has("reflex"):
        raise InputError(f"only a search can use what is learned, and {name} plays by reflex()")
    if any(number.name == LEARNED.name for number in model.rules.style):
        raise InputError(f"{name}.style already has a number named {LEARNED.name!r}; rename it")


def make_plan(dispatcher: Dispatcher, seed: int, seconds: float) -> Plan:
    """It plays for about so many seconds."""
    try:
        return _plan(dispatcher, _first_games(dispatcher, seed, seconds))
    except (InputError, RulesError):
        raise
    except (Exception, SystemExit) as error:
        lines = describe_error(error).splitlines()
        raise RulesError("the game's own code failed.\n  " + "\n  ".join(lines)) from None


def _plan(dispatcher: Dispatcher, trails: list[Trail[Sight]]) -> Plan:
    model, by_moves = dispatcher.info.model.unlearned, plays_by_moves(dispatcher.kind)
    traits, has_features = model.traits, model.has("features")
    if not trails:
        raise InputError(
            f"{traits.name} is over before any move is made, so there is nothing to learn"
        )
    is_duel = by_moves and traits.seats == 2 and traits.has_rivals and not traits.has_secrets
    follows_bot = model.has("bot") and survey_of(model).is_wide
    is_one_sided = is_duel and not (follows_bot and has_features)
    own = [trail for trail in trails if trail.seat == 0] if is_one_sided else trails
    found = _find(model, _some_sights(own), "observation")
    if traits.points and not is_duel:
        predicts = POINTS
    elif has_features and (follows_bot or not (found.boards and by_moves)):
        predicts = FEATURES
    else:
        predicts = RESULT
    is_zero_sum = is_duel and predicts == RESULT
    trails = own if is_zero_sum else trails
    sights = _some_sights(trails)
    reads_features = has_features and (predicts == FEATURES or not found.boards)
    others = [*(_find(model, sights, "features").others if reads_features else ()), *found.others]
    if not (found.boards or others):
        raise InputError(
            f"nothing that can be read changes in {traits.name}'s states; write "
            "observation(self, state, seat), and return what matters as lists, numbers and text"
        )
    is_lean = predicts == FEATURES
    layouts = [lay_out(model, each, trails, is_zero_sum) for each in found.boards]
    plainer = [layout.occupancy() for layout in layouts if layout.board.codes > _FEW_CODES]
    kept = [x for x in layouts if x.board.codes <= _FEW_CODES or not is_lean] + plainer
    contexts = _contexts(sights, is_zero_sum)
    parts = (*contexts, *(layout.board for layout in kept), *others)
    reading = Reading(parts, predicts, is_zero_sum, reads_features)
    reading = _without_needless_view(model, reading)
    has_luck = traits.has_secrets or survey_of(model).has_dice
    is_scaled = predicts == RESULT or (predicts == POINTS and traits.has_rivals)
    return Plan(
        game=dispatcher.kind.name,
        reading=reading,
        proof=_proof(model, reading),
        terms=_terms(parts, len(contexts), kept, has_stages=is_zero_sum, is_lean=is_lean),
        numbers=_numbers(parts, codes_of(parts, sights, traits.seats)),
        aim=_aim(model, predicts, sights),
        manner=_AS_THE_BOT if follows_bot else _GREEDY if has_luck else _EXPLORING,
        usual_change=_usual_change(model, trails) if is_scaled else 0.0,
        in_words=in_words(layouts, others),
    )


def _first_games(dispatcher: Dispatcher, seed: int, seconds: float) -> list[Trail[Sight]]:
    kind, until = dispatcher.kind, time.monotonic() + seconds

    def new_journal(model: Model) -> Journal[Sight]:
        sight, features = sighter(model), model.rules.features
        seats = range(duel_seats(kind))
        return Journal(model, RESULT, seats, lambda x, seat, _: sight(x, seat, features(x, seat)))

    seeds = (kind.nth_seed(derive_seed(seed, "first"), number) for number in itertools.count())
    games = self_play(kind, dispatcher.settings, seeds, _AT_FIRST, None, new_journal)
    trails: list[Trail[Sight]] = []
    positions = 0
    for count, game in enumerate(games, 1):
        trails += game
        positions += len(game[0].positions) if game else _MOST_POSITIONS // 100
        if count >= _LEAST_GAMES and (positions >= _MOST_POSITIONS or time.monotonic() > until):
            break
    return trails


def _some_sights(trails: Sequence[Trail[Sight]]) -> list[Sight]:
    """Of whole games, spread over all of them."""
    every = math.ceil(sum(len(trail.positions) for trail in trails) / _MOST_SIGHTS)
    seats = 1 + max(trail.seat for trail in trails)
    chosen = [trail for place, trail in enumerate(trails) if place // seats % every == 0]
    return [sight for trail in chosen for sight in trail.positions]


def _find(model: Model, sights: Sequence[Sight], field: str) -> Findings:
    boards, others = find_parts(sights, model.traits.seats, field)
    if model.traits.states is States.COMPILED:
        boards = [each for each in boards if native.can_read(each.board)]
        others = list(filter(native.can_read, others))
    return Findings(boards, others)


def _contexts(sights: Sequence[Sight], is_zero_sum: bool) -> list[Part]:
    """What may change the worth of anything else."""
    parts: list[Part] = []
    for field in ("mover",) if is_zero_sum else ("mover", "seat"):
        labels = labels_of(getattr(sight, field) for sight in sights)
        if len(labels) > 1 or field == "mover":  # which gives every value a constant term too
            parts.append(Category((Step("item", Sight._fields.index(field)),), labels))
    return parts


def _terms(
    parts: Sequence[Part], contexts: int, layouts: Sequence[Layout], has_stages: bool, is_lean: bool
) -> list[Term]:
    """The parts begin with so many contexts, and then the layouts' boards."""
    sizes = sizes_of(parts)
    context_slots = [slot for slot in range(contexts) if sizes[slot] > 1]
    if layouts and has_stages:
        context_slots.append(contexts + layouts[0].board.size)
    terms, boards, first = Terms(sizes), iter(layouts), 0
    for part in parts:
        slots = range(first, first + len(part.sizes))
        if isinstance(part, Board):
            _, grid, symmetries, reversal = next(boards)
            if is_lean:
                terms.add_neighbours(first, grid)
            else:
                terms.add_board(first, grid, symmetries, reversal, context_slots)
            slots = slots[part.size :]
        for slot in slots:
            terms.add_single(slot, context_slots, is_number=not isinstance(part, Category))
        first += len(part.sizes)
    return list(terms)


def _numbers(parts: Sequence[Part], codes: Any) -> Any:
    """For each slot, what each code stands for, scaled to a deviation of 1 over these rows."""
    sizes, slot = sizes_of(parts), 0
    numbers = np.tile(np.arange(max(sizes), dtype=float), (len(sizes), 1))
    for part in parts:
        if isinstance(part, Quantity) and len(part.edges) > 1:
            edges = np.pad(part.edges, 1, mode="reflect", reflect_type="odd")
            middles = (edges[1:] + edges[:-1]) / 2
            numbers[slot, : len(middles) + 1] = [middles[0], *middles]
        slot += len(part.sizes)
    seen = np.take_along_axis(numbers, codes.T.astype(int), axis=1)
    deviations = np.maximum(seen.std(axis=1, keepdims=True), 1e-9)
    return np.clip((numbers - seen.mean(axis=1, keepdims=True)) / deviations, -4, 4)


def _aim(model: Model, predicts: str, sights: Sequence[Sight]) -> Aim:
    has_rivals = model.traits.has_rivals
    if predicts == FEATURES:
        # About ten moves ahead. Such games are slow, so each is gone over many times.
        value = usual_value(model)
        values = [value(sight.features) for sight in sights]
        spread = statistics.pstdev([each for each in values if math.isfinite(each)] or [0.0])
        return Aim(FEATURES, discount=0.9, win_worth=spread, repeats=10)
    if predicts == POINTS:
        return Aim(POINTS, discount=0.95 if has_rivals else 1.0, win_worth=0.0, repeats=1)
    # Alone, a quick win and a late loss are the better ones.
    return Aim(RESULT, discount=1.0 if has_rivals else 0.99, win_worth=1.0, repeats=1)


def _usual_change(model: Model, trails: Sequence[Trail[Sight]]) -> float:
    value = usual_value(model)
    values = ([value(sight.features) for sight in trail.positions] for trail in trails)
    changes = [abs(b - a) for each in values for a, b in itertools.pairwise(each)]
    return statistics.fmean([each for each in changes if math.isfinite(each)] or [0.0])


def _without_needless_view(model: Model, reading: Reading) -> Reading:
    """A search judges only states that it has dealt itself, so a rare exception leaks nothing."""
    traits = model.traits
    is_plain = traits.states is not States.COMPILED and not model.has("observation")
    if not (traits.has_secrets and traits.takes_turns and is_plain):
        return reading
    games, length, checksum = dataclasses.astuple(_proof(model, reading, _VIEW_SECONDS))
    direct = dataclasses.replace(reading, needs_view=False)
    return direct if checksum_of_play(model, direct, games, length) == checksum else reading


def _proof(model: Model, reading: Reading, most_seconds: float = _PROOF_SECONDS) -> Proof:
    checksum_of_play(model, reading, 1, 1)  # which does what has to be done only once
    length, seconds = 1, 0.0
    while length < _PROOF_LENGTH and seconds < most_seconds:
        length, began = min(4 * length, _PROOF_LENGTH), time.perf_counter()
        checksum_of_play(model, reading, 1, length)
        seconds = time.perf_counter() - began
    games = min(max(int(most_seconds / seconds), 1), _PROOF_GAMES)
    return Proof(games, length, checksum_of_play(model, reading, games, length))
