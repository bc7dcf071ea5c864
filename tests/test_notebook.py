"""A simulation in a notebook, and a hall in Gymnasium."""

import shlex

import gymnasium
import pandas as pd
import pytest
from click.testing import CliRunner
from gymnasium.utils.env_checker import check_env

import slotgame
from slotgame.bandit.deal import WATCH
from slotgame.cli.results import watch_command
from slotgame.cli.simulate import simulate as command
from slotgame.features.watch.command import watch
from slotgame.gym import BanditEnv
from slotgame.text.deals import read_deal
from tests.support import every_hall, played


def simulate(**options):
    return slotgame.simulate(["ucb", "greedy"], **{"seed": 1, "runs": 20, "cores": 1} | options)


def test_a_simulation_shows_the_table_of_the_command():
    printed = CliRunner().invoke(command, "--agent ucb,greedy --seed 1 --runs 20 --cores 1").stdout
    simulation = simulate()
    assert isinstance(simulation, slotgame.Simulation)
    assert printed.startswith(f"{simulation!r}\n")
    assert len(repr(simulation).splitlines()) == 5
    assert len(repr(simulation["ucb"])) < 80


def test_records_go_into_pandas_and_a_games_seed_deals_it_again():
    simulation = simulate(hall="drift")
    agents, games = pd.DataFrame(simulation.by_agent()), pd.DataFrame(simulation.by_game())
    means = games.groupby("agent", sort=False).regret.mean()
    assert means.tolist() == pytest.approx(agents.regret.tolist())
    game = games.iloc[7]
    again = played("ucb", hall="drift", seed=int(game.seed))
    assert again.you.regret(100) == pytest.approx(game.regret)


def test_an_agent_that_did_not_play_is_named_beside_those_that_did():
    with pytest.raises(KeyError, match="ucb, greedy"):
        simulate()["thompson"]


@pytest.mark.parametrize("other", [{"seed": 2}, {"runs": 1}, {"pulls": 99}, {"hall": "jackpot"}])
def test_only_the_same_games_are_paired(other):
    ucb = simulate()["ucb"]
    assert ucb.minus(simulate()["ucb"]).mean == 0
    with pytest.raises(slotgame.InputError, match="same games"):
        ucb.minus(simulate(**other)["ucb"])


def test_the_command_for_a_worst_game_deals_the_same_moving_means():
    deal = simulate(hall="normal", means="-1,0.1", drift=0.01, change="5:1,-2", pulls=9).deal
    given = watch.make_context("watch", shlex.split(watch_command(deal, "ucb"))[2:]).params
    names = "hall", "pulls", "seed", "means", "drift", "change"
    assert read_deal(WATCH, **{name: given[name] for name in names}) == deal


@every_hall
@pytest.mark.filterwarnings("error")
def test_the_environment_passes_gymnasiums_check(hall):
    check_env(gymnasium.make("slotgame/Bandit-v0", hall=hall).unwrapped)


@every_hall
def test_a_seed_pays_in_the_environment_as_it_does_in_play(hall):
    you, env = played("thompson", hall=hall, seed=42, pulls=30).you, BanditEnv(hall, pulls=30)
    env.reset(seed=42)
    seen, rewards, ends, _, infos = zip(*map(env.step, you.machines), strict=True)
    assert list(rewards) == you.outcomes(30)[0].tolist()
    assert ends == (False,) * 29 + (True,)
    assert (seen[-1]["pulls"] == you.counts(30)[0]).all()
    assert infos[-1]["regret"] == pytest.approx(you.regret(30))
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)
