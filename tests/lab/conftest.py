import shutil
from pathlib import Path

import pytest

from playertwo.lab import Runner


@pytest.fixture
def toy(tmp_path, monkeypatch):
    """A folder of its own with darts.py in it, as the current one."""
    shutil.copytree(Path(__file__).with_name("toy"), tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.dont_write_bytecode", True)
    return tmp_path


@pytest.fixture
def here():
    return Runner(1, timeout=0)
