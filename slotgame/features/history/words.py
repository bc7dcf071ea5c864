"""The history, as tables and sentences."""

from slotgame.bandit.deal import Deal
from slotgame.bandit.halls import HALLS
from slotgame.features.history.rules import FEWEST_GAMES, Level, RivalRecord
from slotgame.game.past import PastGame
from slotgame.text.formatting import count, in_all, score
from slotgame.text.table import Table

REPEAT_NOTE = (
    "A repeat is a game on machines that you had played, or seen revealed. It is not counted."
)
LEVEL_NOTE = (
    "Given up is what a game's pulls cost against best play, so 0 is perfect. The agents played "
    "your machines. ± is a standard error: a gap of under two or three of them may be chance."
)
NO_LEVEL_NOTE = f"Finish {FEWEST_GAMES} games of one hall and size to see your level."


def records_table(records: list[RivalRecord]) -> Table:
    titles = ("<rival", "<hall", "<advisor", "won", "tied", "lost", "lead")
    return Table(titles, [_record_row(record) for record in records])


def games_table(entries: list[PastGame]) -> Table:
    titles = ("<started", "<hall", "<rival", "<advisor", "coins", "lead", "running", "cost")
    return Table(titles, [_game_row(entry) for entry in entries])


def level_title(level: Level) -> str:
    games = f"Your level over your latest {level.games} games of {_hall_and_size(level.kind)}"
    return f"{games} ({level.advised_games} with the advisor)" if level.advised_games else games


def level_table(level: Level) -> Table:
    """List the player among the agents, the fewest coins given up first."""
    hall = level.kind.hall
    rows = [
        (
            "YOU" if average is level.you else average.name,
            in_all(hall, average.given_up),
            f"± {in_all(hall, average.standard_error)}",
        )
        for average in sorted([level.you, *level.agents], key=lambda average: average.given_up)
    ]
    return Table(("<player", "given up a game", "<"), rows)


def streak_line(days: int) -> str:
    return f"Daily game: {count(days, 'day')} in a row."


def _hall_and_size(deal: Deal) -> str:
    return f"{deal.hall.name} {deal.machines}×{deal.pulls}"


def _with_or_without(advisor: bool) -> str:
    return "with" if advisor else "without"


def _record_row(record: RivalRecord) -> tuple[str, ...]:
    return (
        record.rival,
        record.hall,
        _with_or_without(record.advisor),
        f"{record.won:,}",
        f"{record.tied:,}",
        f"{record.lost:,}",
        score(HALLS[record.hall], record.margin, "+"),
    )


def _game_row(entry: PastGame) -> tuple[str, ...]:
    return (
        entry.started.astimezone().isoformat(" ")[: len("2027-01-31 23:59")],
        _kind(entry),
        entry.rival,
        _with_or_without(entry.advisor),
        score(entry.deal.hall, entry.coins),
        _margin(entry),
        _running_margin(entry),
        "" if entry.given_up is None else in_all(entry.deal.hall, entry.given_up),
    )


def _kind(entry: PastGame) -> str:
    if entry.in_match:
        return f"match {entry.deal.machines}×{entry.deal.pulls}"
    return "daily game" if entry.daily else _hall_and_size(entry.deal)


def _margin(entry: PastGame) -> str:
    margin = entry.margin
    if margin is not None:
        return score(entry.deal.hall, margin, "+")
    return "–" if entry.finished else f"at {entry.pulls_made:,}"


def _running_margin(entry: PastGame) -> str:
    if entry.running_margin is not None:
        return score(entry.deal.hall, entry.running_margin, "+")
    return "repeat" if entry.repeat else ""
