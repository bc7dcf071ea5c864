"""How a hall is shown and typed. It is declared, so that no screen guesses a hall's kind."""

from dataclasses import dataclass

from slotgame.bandit.halls.counter import DataCounter

UCB_GUIDE = (
    "The advisor's rule, UCB, is optimism: a machine's ucb is its mean so far plus a bonus "
    "that shrinks as it is played. The highest is either good or worth learning about."
)


@dataclass(frozen=True, kw_only=True)
class Display:
    blurb: str  # what a pull pays, in at most 44 characters
    pull_word: str = "pull"
    guide: str = UCB_GUIDE  # how its advisor chooses, for the help screen
    caveat: str = ""  # printed with any advice on typed records

    # Numbers
    coin_decimals: int = 0  # of a payout or a score
    mean_decimals: int = 2  # of a mean, unless it takes more to tell the machines apart
    total_decimals: int = 1  # of a sum of means, such as a regret
    scale: tuple[float, float]  # the span of true means that a chart usually shows
    scale_holds_every_mean: bool = False  # if not, a chart grows to hold its figures

    # Cabinets
    pay_table: tuple[float, ...] = ()  # the least coins of up to five sizes of win; () if all alike
    shows_pay_table: bool = False  # on the play screen
    lists_payouts: bool = False  # a cabinet lists its latest wins as digits, and not as dots

    # The maths screen
    kl_formula: str  # kl(a, b)
    variance_formula: str  # V_i, with {m}, {n_i} and {n} to put the numbers in

    # Typed records
    payout_limits: tuple[int, int]  # the least and the most coins that one pull may pay


@dataclass(frozen=True, kw_only=True)
class CounterDisplay(Display):
    """The display of a hall whose machines are judged by a data counter, and not by their coins."""

    counter: DataCounter


class DriftDisplay(Display):
    """The display of a hall whose machines change, so that a mean so far goes stale."""
