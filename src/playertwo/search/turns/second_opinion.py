"""Checking a search's move against the game's own bot, by play-outs to the end.

A search sees tactics that the bot does not, but its features may know less. So its move stands
unless the bot's, or one that it liked nearly as well, is shown to do better.
"""

from playertwo.core.model.bot import bot_scores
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
                    return
                yield from trials.sample(self._trial_of(trials, index), 1)
                if trials.lead(self._trial_of(trials, index), best) > _CLEAR_GAIN:
                    best, self._correction = (
                        self._trial_of(trials, index),
                        (index, "did better in a play-out"),
                    )
        elif bots in others:
            for count in range(2, _MOST_SAMPLES):
                yield from trials.sample(best, count)
                yield from trials.sample(other := self._trial_of(trials, bots), count)
                is_clear = trials.lead(other, best) > _CLEAR_GAIN
                is_better = is_clear and trials.is_better(other, best, [other], caution=1)
                self._correction = (bots, "did better in play-outs") if is_better else None

    def _trial_of(self, trials: Trials, index: int) -> Trial:
        return trials.of((label_of(self._model, self._moves[index]),))
