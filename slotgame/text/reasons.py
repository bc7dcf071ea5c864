"""Why the advisor advises, and why an agent pulls, in a sentence."""

from slotgame.bandit.advisor import Advice
from slotgame.text.formatting import bound, chance, count, per_pull


def why_advised(advice: Advice) -> str:
    pick, hall = advice.pick, advice.hall
    if advice.chances is not None:
        return _why_by_setting(advice)
    name, pulls = pick + 1, count(advice.pulls[pick], hall.display.pull_word)
    if not advice.pulls[pick]:
        return f"Pull {name}, a first try: it has not been played, so it could be the best."
    likeliest = int(advice.p_best.argmax())
    mine, theirs = chance(advice.p_best[pick]), chance(advice.p_best[likeliest])
    if advice.leader is not None and advice.mean[pick] < advice.mean[advice.leader]:
        why = f"Pull {name} to explore: it trails {advice.leader + 1}, "
        why += f"but after {pulls} its upside (ucb) is the highest."
        if mine == theirs:
            return f"{why} Its chance of being best is {mine}."
        return (
            f"{why} {likeliest + 1} is likelier best, {theirs} to {mine}: {name} is still in doubt."
        )
    why = f"Pull {name} to exploit: it pays best so far, and no upside (ucb) is higher."
    if mine == theirs:
        return why
    return (
        f"{why} {likeliest + 1} is likelier best, {theirs} to {mine}: {name} has had only {pulls}."
    )


def _why_by_setting(advice: Advice) -> str:
    pick, safest = advice.pick, int(advice.expected.argmax())
    word = advice.hall.display.pull_word
    mine, theirs = (per_pull(advice.hall, advice.expected[m]) for m in (pick, safest))
    if mine == theirs:
        return f"Play {pick + 1}: by its counter, none is expected to pay more ({mine} a {word})."
    return (
        f"Play {pick + 1} to explore: {safest + 1} is expected to pay more ({theirs} to {mine}), "
        f"but {pick + 1}'s setting is more in doubt, with {count(advice.left, word)} left."
    )


def _variance(advice: Advice, machine: int) -> str:
    v = advice.v[machine]
    return f"{v:.3g}" if v < 100 else f"{v:,.0f}"


def _bonus(advice: Advice, machine: int) -> str:
    return (
        f"sqrt({_variance(advice, machine)} / {advice.pulls[machine]:,.0f} × ln {advice.total:,})"
    )


def kl_cell(advice: Advice, machine: int, leader: str = "leader") -> str:
    if machine == advice.leader:
        return leader
    return bound(advice.kl_bound[machine]) + ("*" if advice.in_doubt(machine) else " ")


def footnotes(advice: Advice, machine: int) -> list[str]:
    """What a newcomer needs, to read the advisor's table."""
    hall = advice.hall
    if advice.chances is not None:
        word = hall.display.pull_word
        note = f"By the counters: a {word}'s expected coins, and each setting's chance (%)."
    elif not advice.pulls[machine]:
        note = "ucb is the mean so far, plus a bonus for doubt."
    else:
        mean, index = (per_pull(hall, x[machine]) for x in (advice.mean, advice.ucb))
        note = f"ucb = {mean} + {_bonus(advice, machine)} = {index}"
    if hall.mean_limits and (advice.ucb > hall.mean_limits[1]).any():
        note = f"{note.removesuffix('.')}: a score, so it can pass {hall.mean_limits[1]:,}."
    doubted = any(map(advice.in_doubt, range(len(advice.pulls))))
    return [note, "* KL bound over 1/n: too soon to give up on it."] if doubted else [note]


def workings(advice: Advice, machine: int) -> list[tuple[str, str, str]]:
    """The advisor's sums for one machine: each figure's name, its working, and what it means."""
    hall, leader, pulls, n = advice.hall, advice.leader, advice.pulls[machine], advice.total
    best = (
        "P(best)",
        f"{chance(advice.p_best[machine])}: the chance that its true mean is the highest",
        "",
    )
    if leader is None or not pulls:
        return [
            ("ucb", "none yet", "A machine is played once before it has a mean or a ucb."),
            best,
        ]

    mean, index, low, high, ahead = (
        per_pull(hall, value)
        for value in (
            *(x[machine] for x in (advice.mean, advice.ucb, advice.low, advice.high)),
            advice.mean[leader],
        )
    )
    rule = hall.display.variance_formula.format(m=mean, n=f"{n:,}", n_i=f"{pulls:,.0f}")
    rule = rule if advice.variance is None else "the constant that you set"
    bonus = per_pull(hall, advice.ucb[machine] - advice.mean[machine])
    rows = [
        ("m_i", f"{count(advice.tally.coins[machine, 0], 'coin')} / {pulls:,.0f} = {mean}", ""),
        (
            "V_i",
            f"{rule} = {_variance(advice, machine)}",
            "An overestimate of the variance of a payout.",
        ),
        ("bonus", f"sqrt(V_i / n_i × ln n) = {_bonus(advice, machine)} = {bonus}", ""),
        (
            "ucb",
            f"m_i + bonus = {mean} + {bonus} = {index}",
            "The benefit of the doubt: a score, not a chance or a prediction.",
        ),
        ("95%", f"{low} to {high}: every x with n_i × kl(m_i, x) ≤ 1.92", ""),
    ]
    if machine == leader:
        return [
            *rows,
            ("D", "0", ""),
            ("KL bound", "1", "It leads, so there is no bad luck to explain."),
            best,
        ]
    doubt, gap = advice.in_doubt(machine), advice.divergence[machine]
    sign, so = (">", "keep trying it") if doubt else ("≤", "leave it until n has grown")
    return [
        *rows,
        (
            "D",
            f"kl(m_i, m_L) = kl({mean}, {ahead}) = {f'{gap:.3g}'.replace('inf', '∞')}",
            f"The evidence, a {hall.display.pull_word}, that it differs from the leader L, "
            f"{leader + 1}.",
        ),
        (
            "KL bound",
            f"{advice.kl_bound[machine]:.2g} {sign} 1/n = {1 / n:.2g}, so the 1/n rule says {so}",
            "How easily luck explains the gap: exp(−n_i × D), allowing for L's luck too.",
        ),
        best,
    ]
