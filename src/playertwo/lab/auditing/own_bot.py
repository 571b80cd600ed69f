"""The audit's first question: is the top level any better than the bot that the game has?"""

from playertwo.core.rng import derive_seed
from playertwo.lab.auditing.claims import Claim, Played, Probe, Scores
from playertwo.lab.running.dispatcher import Dispatcher
from playertwo.lab.running.entrants import Cpu
from playertwo.lab.running.fixture import Fixture
from playertwo.opponent.dial import HIGHEST

#: That two players are exactly equal can never be shown, so the claim is that the lead is small.
_CLEAR_WIN = 0.6
_LEAST_SEEDS = 10  # before the answer is yes, since its score is reported


class AgainstBot(Probe):
    """A character at level 10, against `bot`."""

    goes_first = True

    def __init__(self, dispatcher: Dispatcher, cpu: Cpu, seed: int) -> None:
        super().__init__()
        self._dispatcher, self._base = dispatcher, derive_seed(seed, "bot")
        self._table = dispatcher.enter([(cpu.character, HIGHEST), "bot"])
        self.scores = Scores()
        says = "It does not clearly beat the game's own bot"
        claim = Claim("bot", self._table[0].name, says, self.scores, 1 - _CLEAR_WIN)
        claim.least_seeds = _LEAST_SEEDS
        self.claims.append(claim)

    def fixtures(self, seed: int) -> list[Fixture]:
        return list(self._dispatcher.series(self._table, self._base, (2 * seed, 2 * seed + 1)))

    def take(self, played: Played) -> None:
        score, _, worst = self.scores.add(played)
        self.claims[0].observe(1 - score, worst)
