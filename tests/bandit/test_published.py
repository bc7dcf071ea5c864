"""The quicker comparisons of tests/benchmarks/published.py, most of them on fewer runs."""

from functools import partial

import pytest

from slotgame import simulate
from slotgame.bandit.deal import PRESETS
from tests.benchmarks import published


@pytest.mark.parametrize(
    "part",
    [
        partial(published.garivier_1, runs=100),
        partial(published.other_simulators, runs=100),
        partial(published.perfect_play),
        partial(published.dealt, runs=2_000),
        partial(published.dealt_long),
        partial(published.gittins),
        partial(published.sutton_and_barto, runs=2_000),
    ],
    ids=lambda part: part.func.__name__,
)
def test_published_figures_are_reproduced(part):
    figures = list(part())
    assert figures
    assert [figure for figure in figures if not figure.holds] == []


def test_gittins_beats_every_agent_in_jackpot_and_those_on_coin_totals_in_pachislot():
    figures = list(published.leads(runs=5_000))
    assert len(figures) == 8 + 7
    assert [figure for figure in figures if not figure.holds] == []


@pytest.mark.parametrize("preset", [name for name in PRESETS if name.startswith("auer")])
def test_ucb1_stays_under_auers_bound(preset):
    simulation = simulate("ucb1", preset=preset, pulls=10_000, seed=1, runs=20, cores=1)
    bound = published.auer_bound(PRESETS[preset], simulation.checkpoints)
    assert (simulation.best.curve < bound).all()
