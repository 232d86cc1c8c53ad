from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def in_repository(monkeypatch):
    """Tests and the manual name files as a reader at the repository's root would."""
    monkeypatch.chdir(Path(__file__).parents[2])
