"""How the figures of a hall are shown and explained, where its machines change."""

from collections.abc import Sequence

from slotgame.bandit.advisor import Advice
from slotgame.text.formatting import count
from slotgame.text.readouts.coins import Column, Readout, Working

_LATEST_SHOWN = 4  # payouts


def idle_for(advice: Advice, machine: int) -> int:
    assert advice.idle is not None, "advice in this hall comes from a game's pulls"
    return int(advice.idle[machine])


def may_have_changed(advice: Advice, machine: int) -> str:
    idle = idle_for(advice, machine)
    if not idle:
        return "just tried: its mean is still in doubt"
    return f"not tried for {count(idle, 'pull')}: it may have changed"


class DriftReadout(Readout):
    def _evidence(self, advice: Advice, compact: bool) -> dict[str, Column]:
        """How long ago a machine was tried says more here than how often."""
        idle = [str(idle_for(advice, n)) if pulls else "–" for n, pulls in enumerate(advice.pulls)]
        return super()._evidence(advice, compact) | {"pulls": Column("idle", idle)}

    def first_workings(self, advice: Advice, machine: int) -> list[Working]:
        walk, unit, weight = self.hall.walk, self.hall.variance_unit, advice.weight[machine]
        assert walk
        rule = f"μ → {walk.centre:g} + {walk.keep} × (μ − {walk.centre:g}) + N(0, {walk.sd}²)"
        variance = round(unit / weight, 4)
        return [
            Working("drift", f"{rule}, for every true mean after each pull"),
            Working(
                "n_i",
                f"{unit:g} / v_i = {unit:g} / {variance} = {unit / variance:.5g}",
                "A Kalman filter puts μ at N(m_i, v_i), which is worth n_i pulls.",
            ),
        ]

    def why_advised(self, advice: Advice) -> str:
        pick = advice.pick
        if pick == advice.leader or not advice.pulls[pick]:
            return super().why_advised(advice)
        return f"UCB would explore {pick + 1}, {may_have_changed(advice, pick)}."

    def latest(self, payouts: Sequence[float]) -> str:
        return " ".join(f"{coins:.0f}" for coins in payouts[-_LATEST_SHOWN:])

    def at_rest(self, record: tuple[str, ...], payouts: Sequence[float]) -> tuple[str, ...]:
        """The record so far is stale, so a cabinet shows its latest payout."""
        if not payouts:
            return record
        return f"last paid {payouts[-1]:.0f}", f"last {payouts[-1]:.0f}", f"{payouts[-1]:.0f}"

    def footnotes(self, advice: Advice, machine: int) -> list[str]:
        _, *starred = super().footnotes(advice, machine)
        columns = ["mean: the estimate for the next pull.", "idle: pulls since it was last tried."]
        return columns + starred
