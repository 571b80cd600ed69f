"""Planning a turn: start from what the policy would do, and change it while play-outs show a gain.

This is a roll-out algorithm (Bertsekas, Tsitsiklis and Wu, 1997), taken over a whole turn as in
Churchill and Buro's portfolio greedy search (2013). A *change* puts one other move into the turn,
and leaves the rest to the plan and the policy. Each round races some changes by successive halving
(Karnin, Koren and Somekh, 2013), and the winner is kept if the evidence supports it.
"""

import math
from collections.abc import Hashable
from typing import Any, NamedTuple

from playertwo.core.counter_rng import Stream, draws
from playertwo.core.model.bot import bot_scores
from playertwo.core.model.traits import Timing, Traits
from playertwo.core.params import Number
from playertwo.core.score import lost_in, won_in
from playertwo.core.scorer import Candidate
from playertwo.search.base import adding_up_to
from playertwo.search.ranking import Ranking, ranking_of
from playertwo.search.stepwise import Stepwise, Work
from playertwo.search.turns.labels import Label, TurnPlan, label_of, likenesses, place_of, without
from playertwo.search.turns.play_out import TO_THE_END, Action, appeal, first_legal, play_out
from playertwo.search.turns.simulator import BLOCK, TYPICAL, Glance
from playertwo.search.turns.slips import is_excusable, nearest
from playertwo.search.turns.trials import Trial, Trials

# These were chosen on tactics games with and without dice. Halving or doubling any one of them
# cost under five points in a hundred.
_ROUND_SHARE = 0.4  # of the nodes that are left
_STAGES, _SURVIVORS = 3, 1 / 3
_FIRST_STAGE_SHARE = 0.5
_MOST_FAILED_ROUNDS = 4
_MOST_SAMPLES = 32  # by features; results get as many as there is time for
_USUAL_HORIZON = 8
#: With no luck, play-outs go as far as leaves time for so many of each legal move.
_PLAY_OUTS_A_MOVE = 6
_LEAST_GAP = 1e-6
_DEALS_TO_BE_SURE = 12


class _Change(NamedTuple):
    """A move to make before the turn's action number `place`."""

    place: int
    label: Label
    #: What its past showing is kept under.
    key: Hashable
    #: What it is ordered by.
    promise: tuple[float, ...]


class _Runner(NamedTuple):
    """A changed plan in a race."""

    trial: Trial
    key: Hashable


class TurnPlanner(Stepwise):
    """With a budget of 1, it only goes on with the request's plan, or else with the policy."""

    name = "turn-plans"
    numbers = (
        Number("horizon", 0, 0, 100_000, "Least moves before features judge; 0 for the usual"),
        Number("caution", 1.0, 0, 100, "Times the evidence that it needs to change a plan"),
    )
    plain_nodes_per_frame = 40
    keeps_secrets = None

    @staticmethod
    def accepts(traits: Traits) -> bool:
        return traits.timing is Timing.TURNS

    def ranking(self) -> Ranking:
        if self._first is None:
            return Ranking(self._moves, [], 0, self.nodes, [].__getitem__)
        ranking = ranking_of(self._candidates(self._first))
        ranking.nodes, ranking.depth = self.nodes, max(len(self._turn()), 1)
        ranking.plan, ranking.margin_of_error = self._plan, math.inf
        others = [index for index in range(len(self._moves)) if index != self._first]
        ranking.tie_order = [self._first, *others]  # as between several wins
        ranking.passing = self._first if self._is_passing(self._first) else None
        ranking.slips = self._slips(self._first, ranking.values) if self._request.exact else ()
        return ranking

    def _begin(self) -> None:
        self._moves = self._model.moves(self._request.state)
        self._labels = [label_of(self._model, move) for move in self._moves]
        #: The plan so far, and the index of the move that it begins with.
        self._first, self._plan = first_legal(self._simulator, self._request.plan, self._moves)
        #: The index of the policy's move, and the plan that stands for leaving the turn to it.
        self._policy_move: int | None = None
        self._no_plan: TurnPlan = ()
        self._glances: list[Glance] = []
        self._bot_scores: dict[int, float] = {}
        self._trials: Trials | None = None
        self._best: Trial | None = None
        #: By a change's key: how much it gained when it was last tried.
        self._showings: dict[Hashable, float] = {}

    def _search(self) -> Work[None]:
        request, simulator = self._request, self._simulator
        if len(self._moves) < 2:
            self._first = 0 if self._moves else None
            return
        self._budget = math.inf
        try:
            yield from self._look_at_each_move()
            self._budget = max(request.budget, self.nodes)
            can_judge = simulator.has_values or self._model.has("bot")
            if can_judge and not any(glance.result > 0 for glance in self._glances):
                yield from self._improve()
        except Exception as error:
            simulator.say_where(error)
            raise

    def _look_at_each_move(self) -> Work[None]:
        request, simulator, model = self._request, self._simulator, self._model
        state, seat = request.state, request.seat
        self._value_now = simulator.value(state, seat)
        if self._first is not None and request.budget == 1 and not request.exact:
            return
        if model.has("bot"):
            dice = simulator.dice(0)
            self._bot_scores = bot_scores(model, state, seat, self._moves)
            self._policy_move = max(self._bot_scores, key=self._bot_scores.__getitem__)
            dice.after_a_call()
            # A bot that tosses a coin is judged on the choice that it has made.
            self._no_plan = (self._labels[self._policy_move],) if dice.has_rolled else ()
            self._follow(self._plan)
            if request.budget == 1 and not request.exact:
                return
        glances = []
        for move, label in zip(self._moves, self._labels, strict=True):
            glance = yield from simulator.glance(state, move, seat)
            if glance.result and not (yield from self._holds_in_other_deals(label, glance.result)):
                glance = glance._replace(result=0)
            glances.append(glance)
        self._glances = glances
        appeals = [appeal(glance, self._value_now) for glance in glances]
        greedy = max(range(len(appeals)), key=appeals.__getitem__)
        if not model.has("bot"):
            self._policy_move, self._no_plan = greedy, (self._labels[greedy],)
            self._follow(self._plan)
        assert self._first is not None
        if glances[greedy].result > glances[self._first].result:
            self._follow((self._labels[greedy],))

    def _holds_in_other_deals(self, label: Label, result: int) -> Work[bool]:
        """With hidden cards, the position is one guess, and a win in that may be a gamble."""
        simulator, seat = self._simulator, self._request.seat
        for sample in range(_DEALS_TO_BE_SURE if self._model.traits.hidden_information else 0):
            state = simulator.root(sample)
            moves = simulator.moves(state)
            place = place_of(self._model, label, moves)
            if place is None:
                return False
            glance = yield from simulator.glance(state, moves[place], seat)
            if glance.result != result:
                return False
        return True

    def _improve(self) -> Work[None]:
        plan = self._plan or self._no_plan
        own = yield from play_out(self._simulator, plan, TYPICAL, 0, lists_options=True)
        if not self._model.has("bot"):  # a greedy turn is slow to find again
            plan = tuple(action.label for action in own.turn[:-1]) or plan
        rounds, cost = yield from self._find_horizon(plan)
        trials = self._trials = Trials(self._simulator, rounds)
        best, turn, failures = trials.of(plan), own.turn, 0
        yield from trials.sample(best, 1)
        self._keep(best)
        if self._request.plan and self._model.has("bot"):  # the dice may have outdated it
            afresh = trials.of(self._no_plan)
            for trial in (best, afresh):
                yield from trials.sample(trial, 1 + BLOCK)
            if trials.lead(afresh, best) > 0:
                best, turn = afresh, (yield from self._adopt(afresh))
        while failures < _MOST_FAILED_ROUNDS:
            share = _ROUND_SHARE if len(turn) > 1 else 1.0
            play_outs = max(share * (self._budget - self.nodes) / cost, 2 * _STAGES)
            field = self._field(turn, play_outs)
            if not field:
                return
            winner = yield from self._race(field, best, play_outs)
            entrants = [runner.trial for runner in field.values()]
            if trials.is_better(winner, best, entrants, self._request.style["caution"]):
                best, turn, failures = winner, (yield from self._adopt(winner)), 0
            else:
                failures += self._simulator.is_random

    def _adopt(self, trial: Trial) -> Work[list[Action]]:
        self._keep(trial)
        return (yield from play_out(self._simulator, trial.plan, TYPICAL, 0, True)).turn

    def _find_horizon(self, plan: TurnPlan) -> Work[tuple[int, int]]:
        """The rounds that a play-out is to last, and about how many nodes that takes."""
        simulator, least = self._simulator, self._request.style["horizon"]
        rounds = 1 if simulator.has_values else TO_THE_END
        while True:
            before = self.nodes
            ending = yield from play_out(simulator, plan, 0, rounds)
            cost = max(self.nodes - before, 1)
            if rounds == TO_THE_END or ending.moves >= self._model.rules.move_limit:
                return rounds, cost
            if least or simulator.is_random:
                is_enough = ending.is_over or ending.moves >= (least or _USUAL_HORIZON)
            else:
                is_enough = 2 * cost * _PLAY_OUTS_A_MOVE * len(self._moves) > self._budget
                if ending.is_over and not is_enough:
                    return TO_THE_END, cost
            if is_enough:
                return rounds, cost
            rounds *= 2

    def _field(self, turn: list[Action], play_outs: float) -> dict[TurnPlan, _Runner]:
        """The most promising changes that there is time to try."""
        assert self._trials
        is_random = self._simulator.is_random
        field: dict[TurnPlan, _Runner] = {}
        room = max(2, play_outs * (_FIRST_STAGE_SHARE if is_random else 1))
        for change in self._changes(turn):
            made = tuple(action.label for action in turn[: change.place])
            rest = turn[change.place].plan if len(turn) > 1 else ()
            plan = (*made, change.label, *without(rest, change.label))
            if is_random or plan not in self._trials.tried:
                field[plan] = _Runner(self._trials.of(plan), change.key)
            if len(field) >= room:
                break
        return field

    def _changes(self, turn: list[Action]) -> list[_Change]:
        """Best first. The order of a turn's actions seldom matters, so a move is first tried only
        where it first becomes legal; but the turn's last move, which may end it, everywhere."""
        glances = {self._labels[index]: glance for index, glance in enumerate(self._glances)}
        scores = {self._labels[index]: score for index, score in self._bot_scores.items()}
        is_greedy, seen, changes = not self._model.has("bot"), set(), []
        for place, action in enumerate(turn):
            luck = draws(self._request.seed + place, Stream.ORDER, 0, len(action.options))
            for label, tie_break in zip(action.options, luck, strict=True):
                glance, is_last = glances.get(label), label == turn[-1].label
                if label == action.label or (place == 0 and glance and glance.result < 0):
                    continue
                is_new = is_last or label not in seen
                key: Hashable = (label, place * is_last)
                gain = glance.value - self._value_now if glance and is_greedy else 0.0
                score = scores.get(label, -math.inf)
                showing = self._showings.get(key, _LEAST_GAP)
                changes.append(
                    _Change(place, label, key, (is_new, showing, is_last, score, gain, tie_break))
                )
            seen.update(action.options)
        return sorted(changes, key=lambda change: change.promise, reverse=True)

    def _race(self, field: dict[TurnPlan, _Runner], best: Trial, play_outs: float) -> Work[Trial]:
        trials, runners, samples = self._trials, [each.trial for each in field.values()], 0
        assert trials
        most = math.inf if trials.by_results else _MOST_SAMPLES
        for stage in range(_STAGES):
            if stage:  # those that an earlier round has sampled go on from there
                samples = max(samples, min(len(trial.values) for trial in runners))
            samples = int(min(samples + max(1, play_outs / _STAGES / (len(runners) + 1)), most))
            yield from trials.sample(best, samples)
            for trial in runners:
                yield from trials.sample(trial, samples)
                self._showings[field[trial.plan].key] = trials.lead(trial, best)
                if not self._simulator.is_random and trials.lead(trial, self._best or best) > 1e-9:
                    self._keep(trial)  # in case the budget ends here
            runners.sort(key=lambda trial: trials.lead(trial, best), reverse=True)
            count = math.ceil(len(runners) * _SURVIVORS)
            runners = _distinct(runners, best)[:count] or runners[:1]
        return runners[0]

    def _keep(self, trial: Trial) -> None:
        self._best = trial
        self._follow(trial.plan)

    def _follow(self, plan: TurnPlan) -> None:
        place, self._plan = first_legal(self._simulator, plan, self._moves)
        self._first = self._policy_move if place is None else place

    def _turn(self) -> list[Action]:
        return self._best.first.turn if self._best and self._best.first else []

    def _candidates(self, first: int) -> list[Candidate[Any]]:
        """A move is worth the best plan that begins with it, measured against the chosen one."""
        found = self._tried_candidates()
        if first not in found:
            note = "as planned" if self._plan else "the bot's" if self._bot_scores else ""
            value = self._glances[first].value if self._glances else 0.0
            found[first] = Candidate(self._moves[first], value, (), {"now": value}, note)
        lowest = min(each.value or 0.0 for each in found.values())
        untried = lowest - max(1.0, abs(lowest) * _LEAST_GAP)
        candidates = []
        for index, move in enumerate(self._moves):
            result = self._glances[index].result if self._glances else 0
            if result:
                candidates.append(Candidate(move, won_in(1) if result > 0 else lost_in(1), (), {}))
            else:
                not_tried = Candidate(move, untried, (), {"unknown": untried}, "not tried")
                candidates.append(found.get(index, not_tried))
        return candidates

    def _tried_candidates(self) -> dict[int, Candidate[Any]]:
        trials, best = self._trials, self._best
        if not (trials and best):
            return {}
        top, places = trials.mean(best), {label: index for index, label in enumerate(self._labels)}
        leaders: dict[int, tuple[float, Trial]] = {}
        for trial in trials.tried.values():
            index = places.get(trial.plan[0]) if trial.plan else self._policy_move
            if trial.first and index is not None:
                gap = max(-trials.lead(trial, best), _LEAST_GAP * max(1.0, abs(top)))
                value = top if trial is best else top - gap
                if index not in leaders or value > leaders[index][0]:
                    leaders[index] = value, trial
        found = {}
        for index, (value, trial) in leaders.items():
            assert trial.first
            line = tuple(action.move for action in trial.first.turn)
            terms = {"result": value} if trials.by_results else adding_up_to(value, trial.terms)
            note = f"{len(trial.values)} play-out{'s' * (len(trial.values) > 1)}"
            found[index] = Candidate(self._moves[index], value, line, terms, note)
        return found

    def _is_passing(self, first: int) -> bool:
        if not self._glances or self._policy_move is None:
            return False
        chosen, usual = self._glances[first], self._glances[self._policy_move]
        return usual.keeps_turn and not chosen.keeps_turn and chosen.value == self._value_now

    def _slips(self, first: int, values: list[float]) -> list[int]:
        if not self._glances:
            return []
        right, names = self._glances[first], list(map(self._model.rules.move_name, self._moves))
        alike = likenesses(names, names[first])
        others = [
            index
            for index, glance in enumerate(self._glances)
            if index != first and is_excusable(glance, right, self._value_now)
        ]
        if right.keeps_turn:  # then most other moves only put the right one off
            others = [index for index in others if alike[index]] or others
        scores = [self._bot_scores.get(index, -math.inf) for index in range(len(names))]
        worth = [0.0] * len(names) if right.keeps_turn else values
        closeness = [[scores[index], worth[index], alike[index]] for index in range(len(names))]
        return nearest(others, closeness, self._request.seed)


def _distinct(trials: list[Trial], best: Trial) -> list[Trial]:
    """Plans that make the same moves in another order, to the same effect, are one plan."""
    seen = [best]
    for trial in trials:
        if not any(_has_same_effect(trial, other) for other in seen):
            seen.append(trial)
    return seen[1:]


def _has_same_effect(trial: Trial, other: Trial) -> bool:
    assert trial.first and other.first
    if trial.values[0] != other.values[0] or trial.results[0] != other.results[0]:
        return False
    unmatched: TurnPlan = tuple(action.label for action in other.first.turn)
    for action in trial.first.turn:
        unmatched = without(unmatched, action.label)
    return not unmatched and len(trial.first.turn) == len(other.first.turn)
