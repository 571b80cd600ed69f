import itertools
import sys
import textwrap

import pytest

_numbers = itertools.count()


@pytest.fixture
def module(tmp_path, monkeypatch):
    """Imports a game's source as a module of its own, whose variables are the game's."""
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.chdir(tmp_path)
    names = []

    def load(*sources):
        names.append(f"their_game_{next(_numbers)}")
        text = "\n".join(map(textwrap.dedent, sources))
        (tmp_path / f"{names[-1]}.py").write_text(f"import sys\nfrom playertwo import *\n{text}")
        sys.path_importer_cache.clear()
        return __import__(names[-1])

    yield load
    for name in names:
        sys.modules.pop(name, None)
