"""pymab and OpenSpiel, which have no build for our Python, and so run in a process of their own.

`ask` starts this file under the Python in .venv-peers, which has none of slotgame.
"""

import json
import subprocess
import sys
import time
from functools import cache
from pathlib import Path

PYTHON = Path(__file__).parents[2] / ".venv-peers" / "bin" / "python"
UCT_C = 2.0  # as in OpenSpiel's own example


def pymab_seconds(agent, means, pulls, runs):
    """The CPU time of one simulation, with its Rust back end."""
    import numpy as np
    from pymab import BanditEnvironment, Experiment, ExperimentConfig, policies
    from pymab.distributions import BernoulliReward

    kind, options = {
        "kl-ucb": (policies.KLUCBPolicy, {"c": 1e-12}),  # it refuses our 0
        "thompson": (policies.BernoulliThompsonSamplingPolicy, {}),
        "greedy": (policies.GreedyPolicy, {}),
        "epsilon-greedy": (policies.EpsilonGreedyPolicy, {}),
        "random": (policies.RandomPolicy, {}),
        "gradient": (policies.GradientBanditPolicy, {}),
    }.get(agent, (policies.UCBPolicy, {}))  # UCB1 stands in for the agents that it lacks
    began = time.process_time()
    Experiment(
        environment=BanditEnvironment(means=np.array(means), reward_model=BernoulliReward()),
        policies={agent: kind(n_arms=len(means), **options)},
        config=ExperimentConfig(horizon=pulls, n_replicates=runs, seed=1, backend="rust"),
    ).run()
    return time.process_time() - began


def _spiel_state(rules, actions):
    import pyspiel

    state = pyspiel.load_game("go", rules).new_initial_state()
    for action in actions:
        state.apply_action(action)
    return state


def spiel_search(rules, actions, playouts, seed):
    """One search by OpenSpiel's C++ MCTS. `actions` has its choice, and then the most explored."""
    import pyspiel

    state, rollouts = _spiel_state(rules, actions), pyspiel.RandomRolloutEvaluator(1, seed)
    bot = pyspiel.MCTSBot(state.get_game(), rollouts, UCT_C, playouts, 1_000, True, seed, False)
    began = time.process_time()
    root = bot.mcts_search(state)
    seconds, best = time.process_time() - began, root.best_child()
    by_pulls = sorted(root.children, key=lambda child: -child.explore_count)
    return {
        "seconds": seconds,
        "playouts": root.explore_count,
        "win_rate": (1 + best.total_reward / best.explore_count) / 2,
        "actions": [child.action for child in (best, *by_pulls)],
    }


def spiel_referee(rules, actions):
    """Before each action: those allowed, and those that would end the game. After it: the board."""
    state, moments = _spiel_state(rules, []), []
    for action in actions:
        allowed = state.legal_actions()
        ending = [each for each in allowed if state.child(each).is_terminal()]
        state.apply_action(action)
        moments.append((allowed, ending, state.observation_tensor(0)))
    return moments


def spiel_result(rules, actions):
    """1 if Black has won, and -1 if White has."""
    return _spiel_state(rules, actions).returns()[0]


@cache
def _process():
    if not PYTHON.exists():
        sys.exit(f"there is no {PYTHON}: docs/performance.md says how to make it")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    return subprocess.Popen([PYTHON, "-P", __file__], **pipes)


def ask(function, *arguments):
    """Call one of this file's functions in the peers' process."""
    print(json.dumps([function.__name__, *arguments]), file=_process().stdin, flush=True)
    return json.loads(_process().stdout.readline())


if __name__ == "__main__":
    for line in sys.stdin:
        name, *arguments = json.loads(line)
        print(json.dumps(globals()[name](*arguments)), flush=True)
