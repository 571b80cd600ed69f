import shutil
from pathlib import Path

import pytest

from playertwo.lab.learning import progress


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """A user's project, with a copy of the small games, and a cache of its own for `learn`."""
    monkeypatch.setattr(progress, "cache_folder", lambda: tmp_path / "cache")
    project = tmp_path / "project"
    project.mkdir()
    shutil.copy(Path(__file__).with_name("games.py"), project / "small.py")
    monkeypatch.chdir(project)
    return project
