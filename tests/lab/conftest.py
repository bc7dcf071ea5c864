import pytest

from slotgame.lab import simulator, workers


@pytest.fixture
def small_blocks(monkeypatch):
    monkeypatch.setattr(simulator, "_BLOCK_CELLS", 40)


@pytest.fixture
def share_at_once(monkeypatch):
    """Even the smallest job goes to other cores, and reports after every pull."""
    monkeypatch.setattr(workers, "REPORT_SECONDS", 0)
    monkeypatch.setattr(simulator, "REPORT_SECONDS", 0)
    monkeypatch.setattr(workers, "_WORTH_SHARING", 0)
