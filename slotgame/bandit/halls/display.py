"""How a hall is shown and typed. It is declared, so that no screen guesses a hall's kind."""

from dataclasses import dataclass

UCB_GUIDE = (
    "The advisor's rule, UCB, is optimism: a machine's ucb is its mean so far plus a bonus "
    "that shrinks as it is played. The highest is either good or worth learning about. It is "
    "a score, so it can pass 1."
)


@dataclass(frozen=True, kw_only=True)
class Display:
    blurb: str
    pay_table: tuple[int, ...]  # the least coins of each size of win
    scale: tuple[float, float]  # the span of true means that a chart shows at the least
    variance_formula: str  # V_i, with {m}, {n_i} and {n} to put the numbers in
    coin_decimals: int = 0  # of a payout or a score
    pull_word: str = "pull"
    record_mark: str = "/"  # between the numbers of a typed record
    guide: str = UCB_GUIDE  # how its advisor chooses, for the help screen
    caveat: str = ""  # printed with any advice on typed records
