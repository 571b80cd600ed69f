"""Probes of a character's own file: weights with the wrong sign or no use, and idle moods."""

from collections.abc import Collection, Iterator

from playertwo.core.rng import derive_seed
from playertwo.lab.auditing.claims import Claim, Played, Probe, Scores
from playertwo.lab.knobs import Knob, knobs_of, turned, without_mood
from playertwo.lab.running.dispatcher import Dispatcher
from playertwo.lab.running.entrants import Cpu
from playertwo.lab.running.fixture import Fixture
from playertwo.opponent.character import is_baseline

#: Something never matters if it is shown to leave more than this share of games untouched.
_UNTOUCHED = 0.97


class Duel(Probe):
    """Does the first beat the second? It waits while `unless` may yet show them to be the same."""

    def __init__(
        self,
        dispatcher: Dispatcher,
        table: tuple[Cpu, Cpu],
        seed: int,
        says: str,
        unless: "Sameness",
    ) -> None:
        super().__init__()
        self._dispatcher, self._table, self._unless = dispatcher, table, unless
        self._base, self._scores = derive_seed(seed, table[0].name), Scores()
        causes = (("better", table[1].name, unless.claims[0].says),)  # the same weight's
        self.claims.append(Claim("weights", table[1].name, says, self._scores, causes=causes))

    @property
    def open(self) -> bool:
        return super().open and self._unless.differs

    def fixtures(self, seed: int) -> list[Fixture]:
        return list(self._dispatcher.series(self._table, self._base, (2 * seed, 2 * seed + 1)))

    def take(self, played: Played) -> None:
        score, best, _ = self._scores.add(played)
        self.claims[0].observe(score, best)


class Sameness(Probe):
    """Does a changed character ever play a different game, against itself, from the original?"""

    def __init__(
        self, dispatcher: Dispatcher, changed: Cpu, cpu: Cpu, seed: int, kind: str, says: str
    ):
        super().__init__()
        self._dispatcher, self._players, self._base = (
            dispatcher,
            (changed, cpu),
            derive_seed(seed, "same"),
        )
        self.differs = False
        self.claims.append(
            Claim(kind, cpu.name, says, self._shows, _UNTOUCHED, 0.0, causes=(says,))
        )

    def fixtures(self, seed: int) -> list[Fixture]:
        series = (
            self._dispatcher.series((cpu, cpu), self._base, [2 * seed]) for cpu in self._players
        )
        return [next(each) for each in series]

    def take(self, played: Played) -> None:
        (_, changed), (fixture, usual) = played
        self.differs |= (changed.inputs, changed.frames) != (usual.inputs, usual.frames)
        self.claims[0].observe(1.0, fixture)
        self.claims[0].dropped |= self.differs

    def _shows(self) -> str:
        games = self.seeds - self.crashes
        return f"With it changed, all {games:,} games against itself went just the same"


def own_probes(
    dispatcher: Dispatcher, cpu: Cpu, seed: int, checks: Collection[str]
) -> Iterator[Probe]:
    cpu = (
        Cpu(cpu.name, cpu.player, cpu.level or cpu.character.without_level)
        if _hands_over(cpu)
        else cpu
    )
    if is_baseline(cpu.character):
        return
    if "weights" in checks:
        weights = [k for k in knobs_of(dispatcher.info, cpu.character) if k.is_weight and k.value]
        if cpu.character.mind == "reflex":  # it reads no feature, so only what it sets is at issue
            weights = [knob for knob in weights if knob.written]
        for knob in [knob for knob in weights if knob.written] or weights:
            yield from _weight_probes(dispatcher, cpu, knob, seed)
    for mood in cpu.character.moods if "moods" in checks else ():
        name = f"{cpu.name} without the mood {mood.name}"
        changed = cpu.but(name, without_mood(cpu.character, mood.name))
        yield Sameness(
            dispatcher, changed, cpu, seed, "moods", f"Its mood {mood.name} never matters"
        )


def _hands_over(cpu: Cpu) -> bool:
    return cpu.player is not cpu.character


def _weight_probes(dispatcher: Dispatcher, cpu: Cpu, knob: Knob, seed: int) -> Iterator[Probe]:
    def changed(value: float) -> Cpu:
        character = turned(dispatcher.info, cpu.character, {knob: value})
        return cpu.but(f"{cpu.name} with {knob.name} = {value:g}", character)

    low, high = knob.number.low, knob.number.high
    least = min(max(0.0, low), high)
    if least == knob.value:
        return
    ways = {"flipped": -knob.value, "zeroed": 0.0}
    ways = {way: value for way, value in ways.items() if low <= value <= high}
    furthest = changed(next(iter(ways.values()), least))
    same = Sameness(dispatcher, furthest, cpu, seed, "weights", f"{knob.name} never matters")
    yield same
    for way, value in ways.items():
        says = f"It plays better with {knob.name} {way}, from {knob.value:g} to {value:g}"
        yield Duel(dispatcher, (changed(value), cpu), seed, says, same)
