"""The errors that a user can cause. Each message is one line that names the cause."""


class InputError(ValueError):
    """Something that the user typed, wrote or saved cannot be used."""


class AgentError(InputError):
    """A user's own agent raised, gave an answer that cannot be used, or mixed up its games."""

    def __init__(self, agent: str, cause: str, pull: int, seed: int) -> None:
        super().__init__(agent, cause, pull, seed)
        self.agent, self.cause, self.pull, self.seed = agent, cause, pull, seed

    def __str__(self) -> str:
        return f"agent {self.agent} failed at pull {self.pull} of seed {self.seed}: {self.cause}"


class ScoreError(Exception):
    """An agent failed in one game of a batch. The batch turns this into an `AgentError`."""

    def __init__(self, game: int, cause: str) -> None:
        super().__init__(game, cause)
        self.game, self.cause = game, cause
