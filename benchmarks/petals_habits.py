"""Each character's habits as seen in replays. No mood or style is consulted."""

import statistics
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from benchmarks.common import FRESH_SEED, heading, row
from playertwo.core.replay import Playback, Replay
from playertwo.games.petals import Petals, board
from playertwo.lab import play_match

NAMES = ("rosalia", "lilibri", "strelitz", "twins", "ore-kid", "daize", "yosoti")


@dataclass
class Turn:
    began: int
    #: From the board coming to rest until the move was made.
    frames: int
    #: As the turn began; an event is its growth since the previous turn.
    signals: dict[str, float]
    skipped: bool
    chain: int

    @property
    def was_hit(self) -> bool:
        return self.signals["garbage_dropped"] >= 4 or self.signals["lives_lost"] > 0

    @property
    def threatened(self) -> bool:
        """An attack is on its way, but has not arrived."""
        coming = self.signals["rival_chain"] >= 2 or self.signals["danger"] >= 0.75
        return coming and self.signals["queue"] < 4


def turns(replay: Replay, seat: int) -> Iterator[Turn]:
    game, totals = Playback(Petals, replay).game, {"garbage_dropped": 0.0, "lives_lost": 0.0}

    def play_while(resting: bool) -> None:
        while not game.outcome and (game.turn(seat) is not None) == resting:
            game.run([tape[game.frame : game.frame + 600] for tape in replay.tapes])

    while not game.outcome:
        began, signals = game.frame, dict(game.view(seat).signals())
        for name, before in totals.items():
            totals[name], signals[name] = signals[name], signals[name] - before
        play_while(resting=True)
        if not game.outcome:
            skipped, chain = game.players[seat].move == board.SKIP, game.afters[seat, board.CHAIN]
            yield Turn(began, game.frame - began, signals, skipped, int(chain))
        play_while(resting=False)


def habits(name: str, level: int) -> list[str]:
    log: list[Turn] = []
    play_match(
        "petals",
        [f"{name}@{level}", f"rosalia@{level}"],
        games=200,
        seed=FRESH_SEED,
        on_replay=lambda result, replay: log.extend(turns(replay, result.seats[0])),
    )

    def mean(value: Callable[[Turn], float], when: Callable[[Turn], bool] = bool) -> float:
        return statistics.mean(value(turn) for turn in log if when(turn))

    def seconds(when: Callable[[Turn], bool] = bool) -> float:
        return mean(lambda turn: turn.frames / 60, when)

    def extra_seconds(when: Callable[[Turn], bool]) -> str:
        return f"{round(seconds(when) - seconds(lambda turn: not when(turn)), 1) + 0:+.1f}"

    def clears(when: Callable[[Turn], bool]) -> str:
        return f"{mean(lambda turn: turn.chain > 0, when):.0%}"

    return [
        f"{seconds():.1f}",
        extra_seconds(lambda t: t.was_hit),
        extra_seconds(lambda t: t.began // 900 % 2 == 1),
        f"{mean(lambda t: t.signals['crowd']):.0f}",
        f"{clears(lambda t: t.threatened)} / {clears(lambda t: t.signals['queue'] >= 4)}",
        f"{mean(lambda t: t.chain >= 2, lambda t: t.chain > 0):.0%}",
    ]


def main() -> None:
    for level in (3, 9):
        heading(
            f"Level {level}, 200 matches",
            "Seconds a move",
            "More when hit",
            "More in every other 15 s",
            "Crowd",
            "Clears: threatened / garbage queued",
            "Clears that chain",
        )
        for name in NAMES:
            row(f"`{name}`", *habits(name, level))


if __name__ == "__main__":
    main()
