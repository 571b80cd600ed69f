"""What an audit reports: one finding for each cause, with its evidence and a replay."""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from playertwo.core.replay import Replay
from playertwo.lab.auditing.claims import Claim
from playertwo.lab.results import CRASH, GameResult, counted
from playertwo.lab.running.crashes import describe_crash, save_crash, save_replay
from playertwo.lab.running.dispatcher import Dispatcher
from playertwo.lab.running.fixture import Fixture


@dataclass(frozen=True)
class Finding:
    """One balance bug, with the evidence for it."""

    #: One of the checks, "forfeits" or "crashes".
    kind: str
    subject: str
    says: str
    evidence: str
    #: A game that shows it; and its file, if the runner has a folder for replays. A game that
    #: crashed as it was being set up has none.
    replay: Replay | None = field(repr=False)
    path: Path | None
    #: The other things that were proved, and have the same cause.
    also: tuple[str, ...] = ()


class Faults:
    """The crashes and forfeits of an audit's games, by where in the code they happened."""

    def __init__(self) -> None:
        self._first: dict[str, tuple[Fixture, GameResult]] = {}
        self._counts = Counter[str]()

    def note(self, fixture: Fixture, result: GameResult) -> None:
        if result.tried_crash:
            self.note(fixture, result.tried_crash)
        if result.fault:
            place = result.fault.partition("\n" if result.reason == CRASH else ": ")[0]
            self._first.setdefault(place, (fixture, result))
            self._counts[place] += 1

    def findings(self, game: str, folder: Path | None) -> list[Finding]:
        found = []
        for place, (fixture, result) in self._first.items():
            names, games = fixture.names, counted(self._counts[place], "game")
            if result.forfeit is None:
                kind, subject, says = "crashes", game, f"Its own code failed in {games}"
                evidence, path = describe_crash(names, result), save_crash(folder, names, result)
            else:
                kind, subject, says = "forfeits", names[result.forfeit], "It forfeits"
                evidence, path = f"In {games}, it {result.fault}", save_replay(folder, result)
            found.append(Finding(kind, subject, says, evidence, result.replay, path))
        return found


def findings_of(dispatcher: Dispatcher, claims: Sequence[Claim]) -> list[Finding]:
    """Of the claims with one cause, the earliest is told in full."""
    found = []
    for first, *others in _by_cause([claim for claim in claims if claim.proved]):
        assert first.example
        result = dispatcher.replay_of(first.example)
        found.append(
            Finding(
                kind=first.kind,
                subject=first.subject,
                says=first.says,
                evidence=first.shows()
                + ("" if result.replay else f"\nSeed {result.seed} shows it"),
                replay=result.replay,
                path=save_replay(dispatcher.runner.replays, result),
                also=tuple(f"{claim.subject}: {claim.says}" for claim in others),
            )
        )
    return found


def _by_cause(claims: list[Claim]) -> list[list[Claim]]:
    proved = {cause for claim in claims for cause in claim.causes}
    groups: list[tuple[set[Hashable], list[Claim]]] = []
    for claim in claims:
        causes = {claim.explained_by} if claim.explained_by in proved else set(claim.causes)
        members = [claim]
        for group in [each for each in groups if each[0] & causes]:
            groups.remove(group)
            causes, members = causes | group[0], group[1] + members
        groups.append((causes, members))
    in_order = [sorted(members, key=claims.index) for _, members in groups]
    return sorted(in_order, key=lambda members: claims.index(members[0]))
