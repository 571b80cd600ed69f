"""Checking a search's move against the game's own bot, by play-outs to the end.

A search sees tactics that the bot does not, but its features may know less. So its move stands
unless another is shown to do better. In those play-outs the bot plays for both sides, and so may
throw away a good position: one that is lost does not show that the search's move was bad.
"""

from typing import Any

from playertwo.core.model.bot import bot_move, bot_scores
from playertwo.core.score import is_decisive
from playertwo.search.stepwise import Work
from playertwo.search.turns.labels import label_of
from playertwo.search.turns.play_out import TO_THE_END
from playertwo.search.turns.reviews import Reviewer
from playertwo.search.turns.trials import Trial, Trials

_MOST_SAMPLES = 64
_CLEAR_GAIN = 0.01  # a quicker win, or a slower loss, is no reason to overrule a search


class SecondOpinion(Reviewer):
    """For games with no luck and no secrets."""

    name = "second opinion"

    def _review(self) -> Work[None]:
        simulator, values, request = self._simulator, self._given.values, self._request
        if is_decisive(values[self._order[0]]):
            return
        simulator.dice(0)
        scores = bot_scores(self._model, request.state, request.seat, self._moves)
        own, bots = self._order[0], max(scores, key=scores.__getitem__)
        trials = Trials(simulator, TO_THE_END)
        best = self._trial_of(trials, own)
        yield from trials.sample(best, 1)
        others = [i for i in dict.fromkeys([bots, *self._order]) if i != own]
        others = [index for index in others if not is_decisive(values[index])]
        if not simulator.is_random:  # one play-out says how each would end, against the bot
            for index in others:
                if best.results[0] > 0:
                    break
                yield from trials.sample(self._trial_of(trials, index), 1)
                if trials.lead(self._trial_of(trials, index), best) > _CLEAR_GAIN:
                    best, self._correction = (
                        self._trial_of(trials, index),
                        (index, "did better in a play-out"),
                    )
            assert best.first
            if self._correction and (yield from self._can_reach(best.first.result, own)):
                self._correction = None
        elif bots in others:
            for count in range(2, _MOST_SAMPLES):
                yield from trials.sample(best, count)
                yield from trials.sample(other := self._trial_of(trials, bots), count)
                is_clear = trials.lead(other, best) > _CLEAR_GAIN
                is_better = is_clear and trials.is_better(other, best, [other], caution=1)
                self._correction = (bots, "did better in play-outs") if is_better else None

    def _can_reach(self, result: int, index: int) -> Work[bool]:
        """Whether, after this move, any choice at the seat's next one leads to such a result."""
        simulator, model, seat = self._simulator, self._model, self._request.seat
        middle = yield from self._play_on(self._request.state, self._moves[index], seat)
        for move in simulator.moves(middle) if model.outcome(middle) is None else ():
            end = yield from self._play_on(middle, move, None)
            if simulator.result(end, model.outcome(end), seat) >= result:
                return True
        return False

    def _play_on(self, state: Any, move: Any, until: int | None) -> Work[Any]:
        """The move, and then the bot's, until that seat is to move or the game is over."""
        simulator, model = self._simulator, self._model
        dice, simulator.path = simulator.dice(0), []
        state, move = model.fork_with(state, move)
        for _ in range(model.rules.move_limit):
            state = yield from simulator.step(state, move, dice)
            mover = model.mover(state)
            if mover is None or mover == until:
                break
            move = bot_move(model, state, mover)
            dice.after_a_call()
        return state

    def _trial_of(self, trials: Trials, index: int) -> Trial:
        return trials.of((label_of(self._model, self._moves[index]),))
