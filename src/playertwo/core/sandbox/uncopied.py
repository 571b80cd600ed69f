"""What copies of a state have in common with it, and what they have in place of the rest."""

from typing import NoReturn, Self

from playertwo.core.errors import RulesError


class Immutable:
    """Nothing changes an instance, so deep copies of what holds it can share it."""

    __slots__ = ()

    def __deepcopy__(self, memo: dict[int, object]) -> Self:
        return self


class Uncopied(Immutable):
    """Takes the place of a generator, a socket or the like, so that no search can use it up."""

    kind: str

    def __init__(self, kind: str) -> None:
        vars(self)["kind"] = kind

    def __getattr__(self, name: str) -> NoReturn:
        if name.startswith("__"):  # asked for by `copy` and `pickle`
            raise AttributeError(name)
        self._refuse()

    def _refuse(self, *arguments: object, **options: object) -> NoReturn:
        raise RulesError(
            f"the rules use a {self.kind} in the state, which cannot be copied for a search; keep "
            "what they need from it in a list or another plain object, or give it __deepcopy__"
        )

    __iter__ = __next__ = __call__ = __enter__ = __exit__ = __len__ = __contains__ = _refuse
    __getitem__ = __setitem__ = __delitem__ = __setattr__ = _refuse
