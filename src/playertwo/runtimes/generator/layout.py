"""Breaking long lines. A line is broken only inside brackets, which every language allows."""

from collections.abc import Iterator
from itertools import pairwise

WIDTH = 100
_TAB = 4


def wrapped(line: str, indent: str, remark: str) -> list[str]:
    text = line.lstrip()
    margin = line[: len(line) - len(text)]
    pairs = [] if text.startswith((remark, "/*", "*")) else list(_outer_brackets(text))
    if len(line.expandtabs(_TAB)) <= WIDTH or not pairs:
        return [line]
    start, end = max(pairs, key=lambda pair: pair[1] - pair[0])
    inside = text[start + 1 : end].strip()
    if len(inside) < WIDTH // 4:
        return [line]
    parts = [inside]
    if len((margin + indent + inside).expandtabs(_TAB)) > WIDTH:
        for separator in (", ", " || ", " or ", " && ", " and ", " ? ", " + "):
            if len(parts := _split(inside, separator)) > 1:
                break
    inner = [each for part in parts for each in wrapped(margin + indent + part, indent, remark)]
    return [margin + text[: start + 1], *inner, *wrapped(margin + text[end:], indent, remark)]


def _depths(text: str) -> Iterator[tuple[int, int]]:
    """Each place outside any string, with how many brackets are open after it."""
    depth, is_quoted = 0, False
    for place, letter in enumerate(text):
        if letter == '"' and text[place - 1 : place] != "\\":
            is_quoted = not is_quoted
        if not is_quoted:
            depth = max(depth + (letter in "([{") - (letter in ")]}"), 0)
            yield place, depth


def _outer_brackets(text: str) -> Iterator[tuple[int, int]]:
    """Less those of an index, which Godot 3 cannot break."""
    start = None
    for place, depth in _depths(text):
        if depth and start is None:
            start = place
        elif not depth and start is not None:
            is_an_index = text[start] == "[" and text[start - 1 : start] not in " ("
            yield from [] if is_an_index else [(start, place)]
            start = None


def _split(text: str, separator: str) -> list[str]:
    """A comma ends its line, and an operator begins the next."""
    places = [at for at, depth in _depths(text) if not depth and text.startswith(separator, at)]
    cuts = [0, *(place + (separator == ", ") for place in places), len(text)]
    return [text[start:end].strip() for start, end in pairwise(cuts)]
