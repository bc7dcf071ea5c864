"""Why an agent pulls, in a sentence."""

import numpy as np

from slotgame.bandit.advisor import Advice
from slotgame.bandit.agents import Agent, Reason, uses_filter
from slotgame.bandit.arrays import Floats
from slotgame.game.pull_log import PullLog
from slotgame.text.formatting import bound, chance, count, per_pull
from slotgame.text.readouts import readout
from slotgame.text.readouts.drift import may_have_changed

_RANDOM_PULL = "this is one of its random pulls"
# These explain a pull of the leader too. The others matter only when it is passed over.
_ALWAYS_TOLD = (
    Reason.OPTIMISM,
    Reason.RECENT_UCB,
    Reason.USERS_CODE,
    Reason.ESTIMATE,
    Reason.PREFERENCE,
)


def why_pulled(player: PullLog, at: int, advice: Advice) -> str:
    """Give an agent's account of the pull that follows `at`, from the advice at that moment."""
    machine, agent, hall = int(player.machines[at]), player.agent, advice.hall
    opening = f"{player.name} pulls {machine + 1}"
    if agent is None:
        return f"{opening}. It was a player's own agent, so only its pulls are known."
    if not advice.pulls[machine]:
        return f"{opening}, a first try: it could be the best."
    reason = _reason(agent, player, at, advice, player.own_scores(at))
    if hall.walk:  # the table's means are the filter's, which most agents do not go by
        if machine != advice.leader and uses_filter(agent):
            return f"{opening}, {may_have_changed(advice, machine)}, and {reason}."
        return f"{opening}: {reason}."
    if evidence := readout(hall).evidence_of(agent):
        return f"{opening}, by {evidence}: {reason}."
    better = "has paid all customers better" if hall.head_start else "has paid better"
    if advice.leader is not None and advice.mean[machine] < advice.mean[advice.leader]:
        return f"{opening}, though {advice.leader + 1} {better}: {reason}."
    mean = per_pull(hall, advice.mean[machine], advice.decimals)
    also = f", and {reason}" if agent.reason in _ALWAYS_TOLD else ""
    return f"{opening}: none {better} ({mean} a {hall.display.pull_word}){also}."


def _reason(agent: Agent, player: PullLog, at: int, advice: Advice, scores: Floats | None) -> str:
    machine, hall = int(player.machines[at]), advice.hall
    match agent.reason:
        case Reason.RANDOM:
            return "it pulls at random"
        case Reason.SOMETIMES_RANDOM:
            return _RANDOM_PULL
        case Reason.OPTIMISM:
            ucb = agent.scores(player.situation(at))[machine, 0]
            return f"its ucb, {per_pull(hall, ucb, advice.decimals)}, is the highest"
        case Reason.RECENT_UCB if scores is not None and np.isinf(scores[machine]):
            return "it has forgotten this machine, which could now be the best"
        case Reason.RECENT_UCB:
            return "by recent pulls alone, its ucb is the highest"
        case Reason.DOUBT if hall.walk:
            return "it follows the 1/n rule, on all payouts so far"
        case Reason.DOUBT:
            kl_bound = bound(advice.kl_bound[machine])
            return f"bad luck could still explain why it trails (KL bound {kl_bound})"
        case Reason.POSTERIOR_DRAW:
            p_best = chance(advice.p_best[machine])
            return f"it drew highest, as a machine with a P(best) of {p_best} sometimes will"
        case Reason.TIE:
            return "none has a higher mean so far"
        case Reason.PLAN if advice.expected[machine] == advice.expected.max():
            return "none should pay more"
        case Reason.PLAN if hall.walk:
            return "its mean, plus a bonus for doubt that fades at the end, is the highest"
        case Reason.PLAN:
            left = count(advice.left, hall.display.pull_word)
            return f"with {left} left, what it may pay and teach is worth the most"
        case Reason.SCHEDULE:
            return "it tries them all equally, and then keeps to the one that led"
        case Reason.PREFERENCE:
            share = "" if scores is None else f", which give this one {chance(scores[machine])}"
            return f"it draws lots by its preferences{share}"
        case Reason.ESTIMATE:
            if scores is None:
                habit = ", and now and then at random" if agent.samples else ""
                return f"it goes by its own estimates{habit}"
            if scores[machine] < np.max(scores):
                return _RANDOM_PULL
            estimate = per_pull(hall, scores[machine], advice.decimals)
            return f"its own estimate, {estimate}, is the highest"
        case Reason.USERS_CODE:
            if scores is None:
                return "your agent chose it"
            return f"your agent's score for it, {scores[machine]:z.4g}, is the highest"
