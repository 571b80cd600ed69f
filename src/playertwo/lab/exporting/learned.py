"""A learned evaluation as an export holds it, ready for a runtime to use."""

import re
from collections.abc import Iterator
from typing import Any

from playertwo.core.errors import InputError
from playertwo.core.learned.evaluation import Learned
from playertwo.core.learned.file import plain_data
from playertwo.core.learned.layers import Bits, Pieces, Planes
from playertwo.core.learned.parts import Board, Part, Sight, sizes_of
from playertwo.core.learned.paths import Path, path_name
from playertwo.core.learned.tables import indexing_of

_MOST_BITS = 52  # which a double holds
#: In a label, and outside quotes. A runtime gives an enum's name as text.
_ENUM_NAME = re.compile(r"'[^']*'|(?P<name>\b(?!None\b)[A-Za-z_]\w*)")


def exported_learned(learned: Learned) -> dict[str, Any]:
    """Raises InputError if it reads what plain data in another language cannot have."""
    reading = learned.reading
    for part in reading.parts:
        for path, problem in _problems(part):
            raise InputError(
                f"the learned evaluation reads {path_name(path).lstrip('.')} {problem}, which no "
                "runtime can. Give the rules an observation of lists, text and dicts with names "
                "for keys, and learn again"
            )
    return {
        "predicts": reading.predicts,
        "is_zero_sum": reading.is_zero_sum,
        "unit": learned.unit,
        "scale": learned.scale,
        "parts": [_exported_part(part) for part in reading.parts],
        **indexing_of(learned.patterns, sizes_of(reading.parts))._asdict(),
        "weights": [*learned.weights],
    }


def _exported_part(part: Part) -> dict[str, Any]:
    """A path begins at an item of a Sight, which a runtime knows by its name."""
    data = plain_data(part)
    for holder in data.get("layers", [data]):
        (_, item), *rest = holder["path"]
        holder["path"] = [["field", Sight._fields[item]], *rest]
    if "labels" in data:
        data["labels"] = [_ENUM_NAME.sub(_as_text, label) for label in data["labels"]]
    return {**data, "slots": len(part.sizes)}


def _as_text(found: re.Match[str]) -> str:
    return repr(found["name"]) if found["name"] else found[0]


def _problems(part: Part) -> Iterator[tuple[Path, str]]:
    holders: Any = part.layers if isinstance(part, Board) else [part]
    for holder in holders:
        inner = (
            *getattr(holder, "what", ()),
            *(holder.where if isinstance(holder, Pieces) else ()),
        )
        for kind, key in (step for path in (holder.path, *inner) for step in path):
            if kind == "value" or (kind == "key" and not isinstance(key, str)):
                yield holder.path, "through a dict whose keys are not names"
        if isinstance(holder, Planes):
            yield holder.path, "as a NumPy array of planes"
        if isinstance(holder, Bits) and isinstance(part, Board) and part.size > _MOST_BITS:
            yield holder.path, f"as a number of over {_MOST_BITS} bits"
