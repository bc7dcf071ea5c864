"""Says why UCB pulls as it does, and how to read its table."""

from slotgame.bandit.advisor import Advice
from slotgame.bandit.halls import Hall
from slotgame.text.formatting import per_pull

HOW_TO_BEAT_UCB = "UCB plays as if the game never ended, so you can beat it."


def advisor_name(hall: Hall) -> str:
    return "UCB" if hall.advised_by == "ucb" else hall.advised_by


def why_advised(advice: Advice) -> str:
    pick, leader = advice.pick, advice.leader
    if leader is None or not advice.pulls[pick]:
        return f"UCB would pull {pick + 1}: it tries every machine once."
    if advice.mean[pick] < advice.mean[leader]:
        return f"UCB would explore {pick + 1}: it trails {leader + 1}, but has the top ucb."
    return f"UCB would pull {pick + 1}: it is top by mean, and by ucb too."


def footnotes(advice: Advice, machine: int) -> list[str]:
    """Return what a newcomer needs in order to read the advisor's table."""
    hall, display = advice.hall, advice.hall.display
    if advice.pulls[machine]:
        mean, ucb = (per_pull(hall, x[machine], advice.decimals) for x in (advice.mean, advice.ucb))
        v, pulls = advice.v[machine], advice.pulls[machine]
        variance = f"{v:.3g}" if v < 100 else f"{v:,.0f}"
        note = f"ucb = {mean} + sqrt({variance} / {pulls:,.0f} × ln {advice.total:,}) = {ucb}"
    elif advice.total == 1:  # where ln n is 0
        note = "ucb is the mean, plus a bonus from the second pull on."
    else:
        note = "ucb is the mean so far, plus a bonus for doubt."
    if display.scale_holds_every_mean and (advice.ucb > display.scale[1]).any():
        note = f"{note.removesuffix('.')}. It can pass {display.scale[1]:g}."
    if any(map(advice.in_doubt, range(len(advice.pulls)))):
        return [note, "* marks a gap that luck may explain: KL bound over 1/n."]
    return [note]
