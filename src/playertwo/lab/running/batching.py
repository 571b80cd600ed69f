"""Sharing games out in batches, and handing their results back in order, in flat memory."""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass

from playertwo.lab.results import GameResult
from playertwo.lab.running.child import Batch
from playertwo.lab.running.fixture import Fixture

_BATCH_SECONDS = 0.15  # enough to hide a batch's overhead
_MOST_PER_BATCH = 200
_MOST_WAITING = 2000  # for each worker: results held back behind a slow game
_KEPT_COSTS = 4096
#: On Windows, Ctrl-C cannot interrupt a wait, so none is long.
_LONGEST_WAIT = 0.25


@dataclass(slots=True)
class Slot:
    """A fixture's place in the order, which waits for its result."""

    fixture: Fixture
    #: None until it is found in the store, or played.
    result: GameResult | None


class Batcher:
    """Sizes the batches, and keeps the workers supplied with them."""

    def __init__(
        self,
        submit: Callable[[list[Fixture]], Future[Batch]],
        finish: Callable[[list[Fixture], Future[Batch]], list[GameResult]],
        on_wait: Callable[[], None],
    ) -> None:
        self._submit, self._finish, self._on_wait = submit, finish, on_wait
        #: The usual seconds of a game between these opponents.
        self._costs: dict[tuple[str, ...], float] = {}

    def in_order(self, slots: Iterator[Slot], workers: int) -> Iterator[Slot]:
        """Each slot, once it has a result."""
        waiting: deque[Slot] = deque()
        running: dict[Future[Batch], list[Slot]] = {}
        more = True
        try:
            while more or waiting:
                while (
                    more and len(running) < 2 * workers and len(waiting) < _MOST_WAITING * workers
                ):
                    batch, more = self._next_batch(slots, waiting)
                    if batch:
                        running[self._submit([slot.fixture for slot in batch])] = batch
                if waiting and waiting[0].result is None:
                    for future in wait(running, _LONGEST_WAIT, FIRST_COMPLETED).done:
                        self._fill(running.pop(future), future)
                    self._on_wait()
                while waiting and waiting[0].result:
                    yield waiting.popleft()
        finally:
            for future in running:
                future.cancel()

    def _next_batch(self, slots: Iterator[Slot], waiting: deque[Slot]) -> tuple[list[Slot], bool]:
        """The games to play among the next few, and whether there may be more."""
        batch, cost = [], 0.0
        for count, slot in enumerate(slots, 1):
            waiting.append(slot)
            if slot.result is None:
                batch.append(slot)
                cost += self._costs.get(slot.fixture.names, _BATCH_SECONDS)
            if cost >= _BATCH_SECONDS or count == _MOST_PER_BATCH:
                return batch, True
        return batch, False

    def _fill(self, batch: list[Slot], future: Future[Batch]) -> None:
        if len(self._costs) > _KEPT_COSTS:
            self._costs.clear()
        results = self._finish([slot.fixture for slot in batch], future)
        for slot, result in zip(batch, results, strict=True):
            slot.result, names = result, slot.fixture.names
            usual = self._costs.get(names, result.seconds)
            self._costs[names] = usual + (result.seconds - usual) / 4
