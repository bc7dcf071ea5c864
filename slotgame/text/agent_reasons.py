"""Why an agent pulls, in a sentence."""

from collections import defaultdict

from slotgame.bandit.advisor import Advice
from slotgame.game.pull_log import PullLog
from slotgame.text.formatting import bound, chance, count, per_pull


def why_pulled(player: PullLog, at: int, advice: Advice) -> str:
    """An agent's account of the pull that follows `at`, given the advice at that moment."""
    machine, agent, hall = int(player.machines[at]), player.agent, advice.hall
    opening = f"{player.name} pulls {machine + 1}"
    if agent is None:
        return f"{opening}. It was a player's own agent, so only its pulls are known."
    if not advice.pulls[machine]:
        return f"{opening}, a first try: it could be the best."
    figures: dict[str, str] = defaultdict(
        str,
        machine=str(machine + 1),
        p_best=chance(advice.p_best[machine]),
        kl_bound=bound(advice.kl_bound[machine]),
        left=count(advice.left, hall.display.pull_word),
    )
    if "{score}" in agent.reason:
        figures["score"] = per_pull(hall, agent.scores(player.situation(at))[machine, 0])
    reason = agent.reason.format_map(figures)
    if advice.leader is not None and advice.mean[machine] < advice.mean[advice.leader]:
        return f"{opening}, though {advice.leader + 1} has paid better: {reason}."
    mean = per_pull(hall, advice.mean[machine])
    also = f", and {reason}" if "score" in figures else ""
    return f"{opening}: none has paid better ({mean} a {hall.display.pull_word}){also}."
