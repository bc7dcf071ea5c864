"""Says why the advisor advises as it does, and how to read its table."""

from slotgame.bandit.advisor import Advice
from slotgame.text.formatting import chance, count, per_pull


def why_advised(advice: Advice) -> str:
    """Give the advice and its reason, and own up if another machine is likelier best."""
    pick, hall = advice.pick, advice.hall
    if hall.display.counter:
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


def footnotes(advice: Advice, machine: int) -> list[str]:
    """Return what a newcomer needs in order to read the advisor's table."""
    hall, display = advice.hall, advice.hall.display
    if display.counter:
        return [
            f"1/N: once in N spins. Settings {display.counter.first_high_setting}+ win over time. "
            f"expected: coins a {display.pull_word}."
        ]
    if advice.pulls[machine]:
        mean, ucb = (per_pull(hall, x[machine], advice.decimals) for x in (advice.mean, advice.ucb))
        v, pulls = advice.v[machine], advice.pulls[machine]
        variance = f"{v:.3g}" if v < 100 else f"{v:,.0f}"
        note = f"ucb = {mean} + sqrt({variance} / {pulls:,.0f} × ln {advice.total:,}) = {ucb}"
    else:
        note = "ucb is the mean so far, plus a bonus for doubt."
    if display.scale_holds_every_mean and (advice.ucb > display.scale[1]).any():
        note = f"{note.removesuffix('.')}: a score, so it can pass {display.scale[1]:g}."
    doubted = any(map(advice.in_doubt, range(len(advice.pulls))))
    return [note, "* KL bound over 1/n: too soon to give up on it."] if doubted else [note]
