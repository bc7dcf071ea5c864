from itertools import combinations

import numpy as np
import pytest

from slotgame.bandit.agents import AGENTS
from slotgame.cli.curves import COLOURS, colours_of

# What each kind of sight makes of linear RGB (Machado, Oliveira and Fernandes 2009).
SIGHTS = {
    "normal": np.eye(3),
    "protanopia": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deuteranopia": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritanopia": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}
TO_XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])


def cielab(colour, sight):
    rgb = np.array(list(bytes.fromhex(colour[1:]))) / 255
    linear = np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)
    x, y, z = np.cbrt(TO_XYZ @ (sight @ linear).clip(0, 1) / TO_XYZ.sum(axis=1))
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


@pytest.mark.parametrize("sight", SIGHTS.values(), ids=SIGHTS)
def test_the_colours_stay_apart(sight):
    seen = [cielab(colour, sight) for colour in COLOURS]
    assert min(np.linalg.norm(a - b) for a, b in combinations(seen, 2)) > 25


def test_an_agent_keeps_its_colour_and_shares_it_with_no_other():
    everyone = colours_of([*AGENTS, "my.py:choose"])
    assert all(colours_of([name, "ucb:2", "a"])[name] == everyone[name] for name in AGENTS)
    sweep = [f"ucb:{v}" for v in range(len(COLOURS))]
    assert colours_of(sweep) == colours_of(sweep[::-1])
    assert set(colours_of(sweep).values()) == set(COLOURS)


def test_the_agent_in_two_of_the_textbooks_figures_has_one_colour():
    name = "epsilon-greedy:0.1:start=0"
    figures = [name, "greedy:start=0", "epsilon-greedy:0.01:start=0"], [name, "ucb:4"]
    assert len({colours_of(names)[name] for names in figures}) == 1
