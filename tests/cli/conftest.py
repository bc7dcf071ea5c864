import json
from typing import NamedTuple

import pytest

from slotgame.cli import go, match, play, puzzles, replay, run, tour, watch


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out, parse_constant=pytest.fail)


@pytest.fixture
def slotgame(capsys, tmp_path, monkeypatch):
    """Runs a command line, in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def call(words, *more):
        status = run([*words.split(), *map(str, more)])
        return Ran(status, *capsys.readouterr())

    return call


@pytest.fixture
def opened(slotgame, monkeypatch):
    """What a full-screen command would show."""
    shown = []
    for module in go, match, play, puzzles, replay, tour, watch:
        monkeypatch.setattr(module, "show", lambda first, still: shown.append(first()))

    def call(*words):
        assert slotgame(*words) == (0, "", "")
        return shown.pop()

    return call
