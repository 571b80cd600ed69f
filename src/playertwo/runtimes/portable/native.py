"""What each runtime has by hand: its language's data, its clock, and the game's own rules."""

from abc import ABC, abstractmethod
from typing import Any, NewType

from playertwo.core.counter_rng import CounterRng
from playertwo.core.sandbox.luck import Luck

#: Null, a switch, a number, text, or a list or an object of these.
Data = NewType("Data", object)


def _by_hand() -> Any:
    raise NotImplementedError("each frame in runtimes/generator/frames has this")


def data_kind(data: Data) -> str:
    """One of null, switch, number, text, list and object."""
    return str(_by_hand())


def data_field(data: Data, name: str) -> Data:
    """Null if there is none."""
    return Data(_by_hand())


def data_item(data: Data, index: int) -> Data:
    """Null if there is none."""
    return Data(_by_hand())


def data_length(data: Data) -> int:
    """Of a list; otherwise 0."""
    return int(_by_hand())


def data_keys(data: Data) -> list[str]:
    """Of an object, in order of their names; otherwise none."""
    return list(_by_hand())


def data_number(data: Data) -> float:
    """A switch is 1 or 0, null is 0, and anything else that is no number is NaN."""
    return float(_by_hand())


def data_text(data: Data) -> str:
    """A whole number has no decimal point, and null is empty."""
    return str(_by_hand())


def data_put(data: Data, name: str, value: object) -> None:
    _by_hand()


def number_at(data: Data, name: str) -> float:
    """As `data_number` of `data_field`."""
    return float(_by_hand())


def codes_of(text: str) -> list[int]:
    return list(_by_hand())


def text_of(codes: list[int]) -> str:
    return str(_by_hand())


def seconds_now() -> float:
    return float(_by_hand())


class Host(ABC):
    """A game's rules, whichever way its language has them. Each list that it gives is a new one."""

    @abstractmethod
    def has(self, method: str) -> bool: ...

    @abstractmethod
    def details(self) -> Data:
        """Its `name`, `about`, `seats`, `fps`, `style`, `signals`, `search`, `move_limit` and
        `max_positions`, as far as it gives them."""

    @abstractmethod
    def start(self, random: CounterRng) -> Any: ...

    @abstractmethod
    def turn(self, state: Any) -> int: ...

    @abstractmethod
    def moves(self, state: Any) -> list[Any]: ...

    @abstractmethod
    def play(self, state: Any, move: Any) -> Any: ...

    @abstractmethod
    def outcome(self, state: Any) -> int | None: ...

    @abstractmethod
    def odds(self, state: Any) -> list[float]: ...

    @abstractmethod
    def features(self, state: Any, seat: int) -> Data: ...

    @abstractmethod
    def reward(self, state: Any, move: Any, after: Any, style: Data) -> Data: ...

    @abstractmethod
    def points(self, state: Any, seat: int) -> float: ...

    @abstractmethod
    def view(self, state: Any, seat: int) -> Any: ...

    @abstractmethod
    def deal(self, view: Any, seat: int, random: CounterRng) -> Any: ...

    @abstractmethod
    def bot(self, state: Any, seat: int, luck: Luck) -> Any: ...

    @abstractmethod
    def score(self, state: Any, move: Any) -> float: ...

    @abstractmethod
    def observation(self, state: Any, seat: int) -> Data: ...

    @abstractmethod
    def key(self, state: Any) -> str: ...

    @abstractmethod
    def move_name(self, move: Any) -> str: ...

    @abstractmethod
    def alike(self, move: Any, other: Any) -> bool: ...

    @abstractmethod
    def play_match(self, players: list[Any], random: CounterRng) -> int | None:
        """A game's own loop, given a Player for each seat. Returns the outcome."""
