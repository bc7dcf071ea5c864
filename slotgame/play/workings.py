"""The advisor's sums for one machine, written out so that a calculator gives the same.

Each step starts from the rounded figures that the steps before it show.
"""

import math

import numpy as np

from slotgame.bandit.advisor import HALF_CHI2_95, Advice
from slotgame.text.formatting import chance, coins_paid, per_pull, score
from slotgame.text.readouts import readout
from slotgame.text.readouts.coins import Working

_EXTRA_DECIMALS = 3  # beyond the table's, so that rounding does not reach the table's digits
_DIGITS = 5  # of a figure that is not on the scale of the means

_POOLED = "This allows for the leader's luck too, which the tour leaves out."


def _written(number: float) -> str:
    """Write a rounded figure in full, with no trailing zeros."""
    return np.format_float_positional(number + 0.0, trim="-")


def _rounded_mean(advice: Advice, mean: float) -> float:
    return round(float(mean), advice.decimals + _EXTRA_DECIMALS)


def _rounded(number: float) -> float:
    return float(f"{number:.{_DIGITS}g}")


def _weight(advice: Advice, machine: int) -> float:
    """Return n_i, which is a fraction where evidence fades."""
    weight = float(advice.weight[machine])
    return weight if weight.is_integer() else _rounded(weight)


def _coins(advice: Advice, machine: int) -> str:
    """Write what a machine has paid, or n_i × m_i where evidence fades."""
    if advice.hall.walk:
        mean = _written(_rounded_mean(advice, advice.mean[machine]))
        return f"{_weight(advice, machine):g} × {mean}"
    return score(advice.hall, advice.tally.coins[machine, 0])


def _ucb_steps(advice: Advice, machine: int) -> list[Working]:
    hall, pulls, total = advice.hall, _weight(advice, machine), advice.total
    mean, v = _rounded_mean(advice, advice.mean[machine]), _rounded(advice.v[machine])
    bonus = _rounded_mean(advice, math.sqrt(v / pulls * math.log(total)))
    m_i, v_i, n_i, n = _written(mean), _written(v), f"{pulls:,.12g}", f"{total:,}"
    rule = hall.display.variance_formula.format(m=m_i, n=n, n_i=n_i)
    if advice.variance is not None:
        rule = "the constant that you set"
    paid = coins_paid(hall, advice.tally.coins[machine, 0])
    ucb = _written(_rounded_mean(advice, mean + bonus))
    return [
        Working("m_i", m_i if hall.walk else f"{paid} / {n_i} = {m_i}"),
        Working(
            "V_i", v_i if rule == v_i else f"{rule} = {v_i}", "A safe guess at a payout's variance."
        ),
        Working(
            "bonus", f"sqrt(V_i / n_i × ln n) = sqrt({v_i} / {n_i} × ln {n}) = {_written(bonus)}"
        ),
        Working(
            "ucb",
            f"m_i + bonus = {m_i} + {_written(bonus)} = {ucb}",
            "The benefit of the doubt. It is not a chance or a prediction.",
        ),
    ]


def _interval_steps(advice: Advice, machine: int) -> list[Working]:
    hall = advice.hall
    low, high = (per_pull(hall, end[machine], advice.decimals) for end in (advice.low, advice.high))
    rule = f"every b with n_i × kl(m_i, b) ≤ {HALF_CHI2_95:.2f}"
    if hall.half_coin:
        rule = f"the b with n_i × kl(m_i ± {hall.half_coin:g} / n_i, b) = {HALF_CHI2_95:.2f}"
    return [
        Working(
            "kl(a, b)",
            hall.display.kl_formula,
            f"How strongly each {hall.display.pull_word} says that the mean is a, and not b.",
        ),
        Working("95%", f"{low} to {high}: {rule}"),
    ]


def _kl_bound_steps(advice: Advice, machine: int, leader: int) -> list[Working]:
    if machine == leader:
        return [Working("KL bound", "1", "It leads, so there is no bad luck to explain.")]
    hall, pair = advice.hall, [machine, leader]
    pulls = np.array([_weight(advice, each) for each in pair])
    means = np.array([_rounded_mean(advice, mean) for mean in advice.mean[pair]])
    coins = pulls * means if hall.walk else advice.tally.coins[pair, 0]
    pooled = _rounded_mean(advice, float(coins.sum() / pulls.sum()))
    kls = [_rounded(max(kl, 0)) for kl in hall.kl(means, np.array(pooled)).tolist()]
    bound = math.exp(-(pulls @ kls))
    n_i, n_l = (f"{n:,.12g}" for n in pulls)
    both = f"({_coins(advice, machine)} + {_coins(advice, leader)}) / ({n_i} + {n_l})"
    sign, verdict = "≤", "leave it for now"
    if advice.in_doubt(machine):
        sign, verdict = ">", "in a long game, try it again"
    return [
        Working("x", f"{both} = {_written(pooled)}, pooled with the leader L", _POOLED),
        Working(
            "KL bound",
            f"exp(−n_i × kl(m_i, x) − n_L × kl(m_L, x)), with m_L = {_written(means[1])}",
        ),
        Working(
            "",
            f"= exp(−{n_i} × {kls[0]:g} − {n_l} × {kls[1]:g}) = {bound:.2g}",
            f"How easily luck alone explains why it trails L, machine {leader + 1}.",
        ),
        Working("1/n rule", f"{bound:.2g} {sign} 1/n = {1 / advice.total:.2g}, so {verdict}"),
    ]


def workings(advice: Advice, machine: int) -> list[Working]:
    """Return each of a machine's figures, with its working and what it means."""
    steps = readout(advice.hall).first_workings(advice, machine)
    if advice.leader is None or not advice.pulls[machine]:
        steps += [
            Working("ucb", "none yet", "A machine is played once before it has a mean or a ucb.")
        ]
    else:
        steps += _ucb_steps(advice, machine)
        steps += _interval_steps(advice, machine)
        steps += _kl_bound_steps(advice, machine, advice.leader)
    best = f"{chance(advice.p_best[machine])}: the chance that its true mean is the highest"
    return [*steps, Working("P(best)", best)]
