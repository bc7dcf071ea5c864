"""The price of a pull in coins, on what was known when it was made. docs/costs.md has the method.

worth = pays + teaches, and a pull's cost is the highest worth less its own.
"""

from slotgame.bandit.prices.games import GameLog, price_games, price_moments
from slotgame.bandit.prices.positions import Prices, price, solve_tables

__all__ = ["GameLog", "Prices", "price", "price_games", "price_moments", "solve_tables"]
