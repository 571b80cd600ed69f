"""The generator refuses what it cannot translate, and names the line."""

import pytest

from playertwo.runtimes.generator import generate, manifest
from playertwo.runtimes.generator.types import UnportableError


def doubled_evens(numbers: list[int]) -> int:
    """Their sum."""
    return sum([2 * each for each in numbers if each % 2 == 0])


def deletes(numbers: list[int]) -> None:
    del numbers[0]


def prints(number: int) -> None:
    print(number)


def test_a_new_function_reaches_every_language_with_its_comment(monkeypatch):
    monkeypatch.setattr(manifest, "ENTRY_POINTS", (*manifest.ENTRY_POINTS, doubled_evens))
    monkeypatch.setattr(manifest, "ORDER", (*manifest.ORDER, ""))
    names = {
        ".js": "doubledEvens",
        ".cs": "DoubledEvens",
        ".gd": "doubled_evens",
        ".lua": "doubled_evens",
    }
    for path, text in generate().items():
        assert names[path.suffix] in text and "Their sum." in text


@pytest.mark.parametrize(("function", "line"), [(deletes, 15), (prints, 19)])
def test_what_cannot_be_translated_is_refused_at_its_line(monkeypatch, function, line):
    monkeypatch.setattr(manifest, "ENTRY_POINTS", (function,))
    with pytest.raises(UnportableError, match=rf"test_generator.*\b{line}\b"):
        generate()
