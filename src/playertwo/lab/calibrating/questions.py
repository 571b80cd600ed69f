"""The plain questions with which a calibration opens. Their games are the fit's first."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from statistics import fmean
from typing import TypeAlias

from playertwo.lab.calibrating.curves import Pair, Point
from playertwo.lab.calibrating.entering import Field
from playertwo.lab.calibrating.evenness import NOTABLE_ADVANTAGE
from playertwo.lab.calibrating.evidence import Evidence, Series
from playertwo.lab.calibrating.planning import Meeting
from playertwo.lab.results import GameResult
from playertwo.lab.stats import sequential
from playertwo.lab.stats.intervals import widening
from playertwo.lab.stats.tally import Tally
from playertwo.opponent.dial import HIGHEST, handicap_at

#: A question is looked at after so many seeds in all. The first two looks are always had; a later
#: one, only if its games would take under so many seconds. None depends on the budget, so a longer
#: run finds the same games stored.
_LOOKS, _SURE_LOOKS, _SECONDS_A_LOOK = (3, 6, 24, 96), 2, 4.0
#: Over all its looks, this leaves a wrong answer a chance of under 5%.
_AS_STRICT_AS = 2
_LEVELS = ((5, 2), (9, 5))
_USUAL_ROUNDS = 10  # the seats are looked at after each
_VAGUEST_SEAT = 0.25  # the widest margin with which the first seat's score says anything

Play: TypeAlias = Callable[[list[Meeting]], Iterator[list[GameResult]]]


@dataclass
class _Question:
    """Does a level of the default dial beat a lower one, or a landmark?"""

    level: float
    rival: str
    #: Its meeting for each character. A landmark comes first in one.
    pairs: list[Pair]
    is_reversed: bool = False
    tally: Tally = field(default_factory=Tally)
    seconds: float = 0.0

    @property
    def words(self) -> str:
        return f"Uncalibrated, does level {self.level:g} beat {self.rival}?"

    def answer(self) -> str:
        tally = self.tally.reversed() if self.is_reversed else self.tally
        word = ("No", "Too soon to say", "Yes")[1 + tally.side(_AS_STRICT_AS)]
        drawn = f", {tally.draws} drawn" * bool(tally.draws)
        record = f"{tally.wins} won{drawn}, {tally.losses} lost"
        return f"{self.words} {word}: {record}."


class Questions:
    """`tell` is given each answer as soon as it is known."""

    def __init__(self, field: Field, first_landmark: int, tell: Callable[[str], None]) -> None:
        self._characters, self._tell = len(field.cast), tell
        self._questions = _questions(field, first_landmark)
        self._is_seat_open, self._has_told_of_seats = field.has_seats, False

    def ask(self, play: Play) -> None:
        """The characters take turns, seed by seed."""
        waiting, seeds_before = self._questions, 0
        for look, seeds in enumerate(_LOOKS, 1):
            shares = Counter(seed % self._characters for seed in range(seeds_before, seeds))
            meetings = [
                Meeting(question.pairs[each], count, f"{question.rival} {look} {each}")
                for question in waiting
                for each, count in shares.items()
            ]
            played, still_open = play(meetings), []
            for question in waiting:
                for game in (game for _ in shares for game in next(played)):
                    question.tally.add(game.score)
                    question.seconds += game.seconds
                if _is_worth_another_look(question, look):
                    still_open.append(question)
                elif question.tally.games:
                    self._tell(question.answer())
            waiting, seeds_before = still_open, seeds
        self._questions = [
            question
            for question in self._questions
            if not (question.is_reversed or question.tally.side(_AS_STRICT_AS))
        ]

    def review(self, evidence: Evidence) -> None:
        """After each round: settle what is still open by all the games in that part of the dial."""
        for question in self._questions.copy():
            if answer := _answer_by_neighbours(question, evidence.series):
                self._questions.remove(question)
                self._tell(answer)
        seat = evidence.first_seat_score()
        by_chance = seat.margin * widening(_USUAL_ROUNDS)
        is_ahead = abs(seat.value - 0.5) > max(by_chance, NOTABLE_ADVANTAGE)
        is_worth_telling = seat.margin <= _VAGUEST_SEAT and not self._has_told_of_seats
        if self._is_seat_open and (is_ahead or is_worth_telling):
            self._has_told_of_seats = True
            self._is_seat_open, word = not is_ahead, "Yes" if is_ahead else "Not so far"
            figure = seat.as_share()
            self._tell(f"Is a seat ahead? {word}: between equals, the first scores {figure}.")


def _answer_by_neighbours(question: _Question, series: Sequence[Series]) -> str:
    harder, easier = (point.handicap for point in question.pairs[0])
    scores = [
        float(score)
        for (first, second), games, *_ in series
        if first.player == second.player
        and harder <= (first.handicap + second.handicap) / 2 <= easier
        for score in games.mean(axis=1)
    ]
    for word, values in (("Yes", scores), ("No", [1 - score for score in scores])):
        if scores and sequential.evidence(Counter(values), 0.5) > -math.log(sequential.ERROR):
            record = f"{fmean(scores):.0%} in {2 * len(scores):,} games"
            return f"{question.words} {word}: near those levels, the higher level scores {record}."
    return ""


def _is_worth_another_look(question: _Question, looks: int) -> bool:
    is_whole = question.tally.games == 2 * _LOOKS[looks - 1]
    if looks == len(_LOOKS) or not is_whole or question.tally.side(_AS_STRICT_AS):
        return False
    growth = _LOOKS[looks] / _LOOKS[looks - 1] - 1
    return looks < _SURE_LOOKS or growth * question.seconds < _SECONDS_A_LOOK


def _questions(field: Field, first_landmark: int) -> list[_Question]:
    """The cheapest first."""

    def at(level: float) -> Sequence[Point]:
        handicap = round(handicap_at(field.default_handicaps, level), 4)
        return [Point(each, handicap) for each in range(len(field.cast))]

    questions = [
        _Question(high, f"level {low}", list(zip(at(high), at(low), strict=True)))
        for high, low in _LEVELS
    ]
    for index, landmark in enumerate(field.landmarks):
        if landmark.name in ("random", "bot"):
            pairs = [(Point(first_landmark + index), top) for top in at(HIGHEST)]
            questions.append(_Question(HIGHEST, landmark.name, pairs, is_reversed=True))
    return questions
