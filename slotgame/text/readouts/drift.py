"""How the figures of a hall are shown and explained, where its machines change."""

from slotgame.bandit.advisor import Advice
from slotgame.game.position import Position
from slotgame.text.formatting import count, per_pull
from slotgame.text.readouts.coins import Column, Readout, Working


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

    def why_advised(self, advice: Advice, position: Position | None = None) -> str:
        pick = advice.pick
        if advice.left == 1 or not advice.pulls[pick]:
            return super().why_advised(advice)
        if pick == advice.leader:
            return f"Pull {pick + 1} to exploit: it should pay the most now, and no ucb is higher."
        return f"Pull {pick + 1}, {may_have_changed(advice, pick)}, and its ucb is the highest."

    def footnotes(self, advice: Advice, machine: int) -> list[str]:
        notes = ["mean: for the next pull. idle: pulls since last tried, in which doubt grows."]
        if advice.pulls[machine]:
            mean, ucb = (per_pull(self.hall, x[machine]) for x in (advice.mean, advice.ucb))
            bonus = f"{advice.v[machine]:g} / {advice.weight[machine]:.3g} × ln {advice.total:,}"
            notes.insert(0, f"ucb = {mean} + sqrt({bonus}) = {ucb}")
        return notes + super().footnotes(advice, machine)[1:]
