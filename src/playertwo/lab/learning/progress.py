"""How far learning has got, kept in the user's cache so that another run can go on from there."""

import ast
import contextlib
import io
import json
import zipfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from playertwo.core.commands import variant_name
from playertwo.core.errors import InputError
from playertwo.core.files import cache_folder, write_atomically
from playertwo.core.game import Game
from playertwo.core.learned.file import learned_text, parse_learned
from playertwo.core.model import model_of
from playertwo.lab.learning.by_moves import Manner
from playertwo.lab.learning.planning import Plan
from playertwo.lab.learning.student import Student
from playertwo.lab.learning.terms import Term
from playertwo.lab.learning.trainer import Aim
from playertwo.lab.running.origins import toolkit_digest
from playertwo.opponent.calibration import digest
from playertwo.opponent.learned_file import still_fits


class Progress:
    """For one game and seed. It is dropped when the game's code or the toolkit changes."""

    def __init__(self, kind: type[Game], settings: Mapping[str, object], seed: int) -> None:
        sources = [source.resolve() for source in kind.sources()]
        name = digest(
            [
                list(map(str, sources)),
                kind.name,
                [variant_name(source, model_of(kind.rules).author) for source in sources[:1]],
                kind.resolve(settings, max(kind.seat_counts)),
                seed,
            ]
        )
        self.path = cache_folder() / "learning" / f"{name}.npz"
        self._kind, self._version = kind, digest([toolkit_digest(), *map(_code_of, sources)])

    def save(self, student: Student) -> None:
        plan, trainer = student.plan, student.trainer
        facts = {
            "version": self._version,
            "learned": learned_text(student.learned()),
            "plan": plan._replace(reading=None, proof=None, numbers=None),  # type: ignore[arg-type]
            "positions": trainer.positions,
        }
        text, data = np.frombuffer(json.dumps(facts).encode(), np.uint8), io.BytesIO()
        weights, visits = trainer.learner.weights, trainer.learner.visits
        np.savez(data, facts=text, numbers=plan.numbers, weights=weights, visits=visits)
        write_atomically(self.path, data.getvalue())

    def load(self) -> Student | None:
        """None if there is nothing to go on from, which is so of a damaged file too."""
        faults = (OSError, EOFError, ValueError, KeyError, zipfile.BadZipFile, InputError)
        with contextlib.suppress(*faults), np.load(io.BytesIO(self.path.read_bytes())) as arrays:
            facts = json.loads(arrays["facts"].tobytes())
            if facts["version"] != self._version:
                return None
            learned, plan = parse_learned(facts["learned"]), Plan(*facts["plan"])
            if not still_fits(model_of(self._kind.rules), learned):
                return None
            plan = plan._replace(
                reading=learned.reading,
                proof=learned.proof,
                terms=list(map(_term, plan.terms)),
                numbers=arrays["numbers"],
                aim=Aim(*plan.aim),
                manner=Manner(*plan.manner),
            )
            student = Student(plan, learned.games, learned.minutes, learned.scale)
            student.trainer.positions, learner = facts["positions"], student.trainer.learner
            learner.weights[:], learner.visits[:] = arrays["weights"], arrays["visits"]
            return student
        return None


def _term(stored: Any) -> Term:
    return Term._make(tuple(each) if isinstance(each, list) else each for each in stored)


def _code_of(source: Path) -> str:
    """Comments and layout do not count."""
    try:
        return ast.dump(ast.parse(source.read_bytes()))
    except (OSError, SyntaxError, ValueError):
        return ""
