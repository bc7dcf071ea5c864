"""The maths screen is checked as a reader would check it: by typing it into a calculator."""

import math
import re

import pytest

from slotgame import advise
from slotgame.play.workings import workings
from slotgame.text.width import wrap
from tests.support import every_hall, played


def calculate(text, **names):
    text = re.sub(r"(?<=\d),(?=\d{3})| coins?|, with 0 ln 0 = 0", "", text)
    text = re.sub(r"ln (\d+)", r"ln(\1)", text).translate(str.maketrans("×−", "*-"))
    text = re.sub(r"(?<=[\da)]) ln", " * ln", text).replace("²", "**2")
    functions = {"ln": lambda x: math.log(x) if x else 0, "sqrt": math.sqrt, "exp": math.exp}
    return eval(text, functions | names)


def assert_shows(shown, number):
    """The number must round to what is shown."""
    digits, _, power = shown.partition("e")
    last_place = 10.0 ** (int(power or 0) - len(digits.partition(".")[2]))
    assert abs(float(shown) - number) <= 0.51 * last_place, (shown, number)


def assert_adds_up(advice, machine):
    steps = {name: working for name, working, _ in workings(advice, machine)}
    results = {}
    for name in {"m_i", "V_i", "bonus", "ucb", "x", "", "expected"} & set(steps):
        *before, shown = steps[name].split(", pooled")[0].split("= ")
        results[name] = float(shown)
        if before:
            assert_shows(shown, calculate(before[-1]))
    assert results["ucb"] == pytest.approx(advice.ucb[machine], abs=0.1 * 10**-advice.decimals)
    if machine != advice.leader:
        assert results[""] == pytest.approx(advice.kl_bound[machine], rel=0.06)
        means = results["m_i"], float(steps["KL bound"].split("= ")[-1])
        for mean, kl in zip(means, re.findall(r"× ([\d.e-]+)", steps[""]), strict=True):
            assert_shows(kl, calculate(steps["kl(a, b)"], a=mean, b=results["x"]))


@every_hall
def test_every_step_adds_up_and_fits_the_smallest_screen(hall):
    you = played("thompson", hall=hall, pulls=40).you
    for at in range(1, 41, 3):
        advice = you.advice(at)
        for machine in advice.pulls.nonzero()[0]:
            assert_adds_up(advice, machine)
            texts = [text for step in workings(advice, machine) for text in step[1:]]
            assert sum(len(wrap(text, 69)) for text in texts) <= 21


@pytest.mark.parametrize("records", ["1/2 3/3", "0/1 1/1", "12/40000 25/41000", "4/10 6e8/1e9"])
def test_it_adds_up_beside_a_perfect_leader_and_at_large_counts(records):
    assert_adds_up(advise(records), 0)


def test_the_live_numbers_are_put_in():
    steps = {name: working for name, working, _ in workings(advise("2/5 5/8 15/19 0/2 1/3"), 0)}
    assert steps["bonus"].endswith("sqrt(0.25 / 5 × ln 37) = 0.42491")
    assert steps["1/n rule"] == "0.26 > 1/n = 0.027, so in a long game, try it again"
