"""A figure of one opponent's game, as a formula that the user has given."""

from collections import defaultdict

from playertwo.lab.results import GameResult
from playertwo.opponent.formula import parse_formula


class Figure:
    """`formula` is over the opponent's statistics, its rival's as `rival_NAME`, `seconds`, `frames`
    and `result`. `sample` is any game, which shows what statistics there are."""

    def __init__(self, formula: str, fps: float, sample: GameResult) -> None:
        self._fps = fps
        self._formula = parse_formula(formula, self._values(sample, 0), ())

    def of(self, game: GameResult, opponent: int = 0) -> float:
        return float(self._formula.evaluate(self._values(game, opponent)))

    def margin(self, game: GameResult) -> float:
        """The first opponent's, less the second's."""
        return self.of(game, 0) - self.of(game, 1)

    def _values(self, game: GameResult, opponent: int) -> dict[str, float]:
        values = defaultdict(
            float, seconds=game.frames / self._fps, frames=game.frames, result=game.share(opponent)
        )
        for rival, stats in enumerate(game.stats):
            if rival != opponent:
                values.update({f"rival_{name}": number for name, number in stats.items()})
        values.update(game.stats[opponent])
        return values
