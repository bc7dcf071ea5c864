"""Any hall as a Gymnasium environment. It needs the extra `gym`."""

from dataclasses import replace
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces

from slotgame.bandit.agents import Agent, Reason, Situation
from slotgame.bandit.arrays import Floats
from slotgame.bandit.batch import Batch
from slotgame.bandit.deal import RANDOM_SEEDS, SIMULATE
from slotgame.bandit.hashing import MAX_SEED
from slotgame.errors import InputError
from slotgame.text.deals import read_deal
from slotgame.text.parsing import read_whole

type Observation = dict[str, Floats]


class BanditEnv(gymnasium.Env[Observation, int]):
    """An episode is a game, an action is a machine from 0, and a reward is a pull's coins.

    The options are those of `slotgame.simulate`: hall, machines, pulls, means, preset, drift and
    change. `reset(seed=N)` deals the machines and payouts of `slotgame play --seed N`. An
    observation has each machine's `pulls` and the sums of its outcomes, such as its `coins`.
    The info has the game's `seed` and the `regret` so far, which are not for the agent's eyes.
    """

    def __init__(self, hall: str | None = None, **options: Any) -> None:
        if "seed" in options:
            raise InputError("give the seed to reset, as in env.reset(seed=1)")
        self.deal = deal = read_deal(SIMULATE, hall, **options)
        self._batch: Batch | None = None
        self._chosen = np.zeros((deal.machines, 1))
        sums = spaces.Box(-1e18, 1e18, (deal.machines,), np.float64)
        pulls = spaces.Box(0, deal.pulls + deal.hall.head_start, (deal.machines,), np.float64)
        self.action_space: spaces.Space[Any] = spaces.Discrete(deal.machines)
        self.observation_space = spaces.Dict(
            {"pulls": pulls} | dict.fromkeys(deal.hall.parts, sums)
        )

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        dealt = int(self.np_random.integers(RANDOM_SEEDS)) if seed is None else seed
        self.deal = replace(self.deal, seed=read_whole(dealt, "the seed", 0, MAX_SEED))
        agent = Agent("gym", self._scores, "", Reason.USERS_CODE, tries_each_first=False)
        self._batch = Batch(agent, self.deal.tape(), self.deal.pulls)
        return self._seen(self._batch)

    def step(self, action: int) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        deal, batch = self.deal, self._batch
        if batch is None or batch.made == deal.pulls:
            raise gymnasium.error.ResetNeeded("no game is in play: call reset first")
        machine = read_whole(action, "an action", 0, deal.machines - 1)
        self._chosen = np.eye(deal.machines, 1, -machine)
        before = batch.tally.coins[machine, 0]
        batch.step()
        reward = float(deal.hall.as_paid(batch.tally.coins[machine, 0] - before))
        observation, info = self._seen(batch)
        return observation, reward, batch.made == deal.pulls, False, info

    def _scores(self, now: Situation) -> Floats:
        return self._chosen

    def _seen(self, batch: Batch) -> tuple[Observation, dict[str, Any]]:
        sums = zip(self.deal.hall.parts, batch.tally.sums[:, :, 0].copy(), strict=False)
        info = {"seed": self.deal.seed, "regret": float(batch.regrets[0])}
        return {"pulls": batch.tally.pulls[:, 0].copy(), **dict(sums)}, info


gymnasium.register("slotgame/Bandit-v0", "slotgame.gym:BanditEnv")
