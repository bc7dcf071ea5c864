"""Says why the advisor advises as it does, and how to read its table."""

from slotgame.bandit.advisor import Advice
from slotgame.game.position import Position
from slotgame.text.formatting import chance, count, per_pull
from slotgame.text.prices import cost_in_coins


def why_advised(advice: Advice, position: Position | None = None) -> str:
    """Give the advice and its reason, and own up if another machine is likelier best.

    With the position's prices, also own up if it is too late for the advice.
    """
    pick, hall = advice.pick, advice.hall
    name, pulls = pick + 1, count(advice.pulls[pick], hall.display.pull_word)
    if advice.left == 1:
        return _why_at_last(advice)
    if position and position.explores_too_late(pick):
        left = count(advice.left, hall.display.pull_word)
        return (
            f"UCB would explore {name}, but it ignores the clock: with {left} left, that "
            f"gives up {cost_in_coins(position, pick)}."
        )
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


def _why_at_last(advice: Advice) -> str:
    pick, safest = advice.pick, int(advice.expected.argmax())
    mine, theirs = (
        per_pull(advice.hall, advice.expected[m], advice.decimals) for m in (pick, safest)
    )
    if mine == theirs:
        return f"Pull {pick + 1}: on the last pull only pay counts, and none should pay more."
    return (
        f"UCB would pull {pick + 1}, but it ignores the clock: this is the last pull, and "
        f"{safest + 1} should pay more ({theirs} against {mine})."
    )


def footnotes(advice: Advice, machine: int) -> list[str]:
    """Return what a newcomer needs in order to read the advisor's table."""
    hall, display = advice.hall, advice.hall.display
    if advice.pulls[machine]:
        mean, ucb = (per_pull(hall, x[machine], advice.decimals) for x in (advice.mean, advice.ucb))
        v, pulls = advice.v[machine], advice.pulls[machine]
        variance = f"{v:.3g}" if v < 100 else f"{v:,.0f}"
        note = f"ucb = {mean} + sqrt({variance} / {pulls:,.0f} × ln {advice.total:,}) = {ucb}"
    else:
        note = "ucb is the mean so far, plus a bonus for doubt."
    if display.scale_holds_every_mean and (advice.ucb > display.scale[1]).any():
        note = f"{note.removesuffix('.')}: a score, so it can pass {display.scale[1]:g}."
    if any(map(advice.in_doubt, range(len(advice.pulls)))):
        return [note, "* KL bound over 1/n: in the long run, too soon to give up on it."]
    return [note]
