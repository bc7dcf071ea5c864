"""The history, as tables and sentences."""

from slotgame.bandit.halls import HALLS
from slotgame.features.history.rules import FEWEST_GAMES, PERFECT, Average, Level, RivalRecord
from slotgame.game.past import PastGame
from slotgame.text.formatting import count, in_all, score
from slotgame.text.table import Table

YOU = "YOU"
REPEAT_NOTE = (
    "A repeat is a game on machines that you had played, or seen revealed. It is not counted."
)
LEVEL_NOTE = (
    f"A level of {PERFECT} is perfect play, and 0 is pulling at random. It goes by what your pulls "
    "cost, not by what they paid. ± is a standard error: a gap of under twice that may be chance."
)
NO_LEVEL_NOTE = f"Finish {FEWEST_GAMES} games, in any hall but drift, to see your level."


def records_table(records: list[RivalRecord]) -> Table:
    titles = ("<rival", "<hall", "<advisor", "won", "tied", "lost", "lead")
    return Table(titles, [_record_row(record) for record in records])


def games_table(entries: list[PastGame]) -> Table:
    titles = ("<started", "<hall", "<rival", "<advisor", "coins", "lead", "cost", "<")
    return Table(titles, [_game_row(entry) for entry in entries])


def level_title(level: Level) -> str:
    title = f"Your level over your latest {len(level.games)} games"
    advised = sum(game.advisor for game in level.games)
    return f"{title} ({advised} with the advisor)" if advised else title


def ranked(level: Level) -> list[tuple[str, Average]]:
    """List the player beside ucb and perfect play, the highest level first."""
    rows = [("perfect play", Average(PERFECT, 0)), (YOU, level.you.level), ("ucb", level.ucb.level)]
    return sorted(rows, key=lambda row: -round(row[1].mean))


def level_table(level: Level) -> Table:
    rows = [
        (name, f"{mean:.0f}", f"± {error:.0f}" if error else "")
        for name, (mean, error) in ranked(level)
    ]
    return Table(("<player", "level", "<"), rows)


def streak_line(days: int) -> str:
    return f"Daily game: {count(days, 'day')} in a row."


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
        score(HALLS[record.hall], record.lead, "+"),
    )


def _game_row(entry: PastGame) -> tuple[str, ...]:
    return (
        entry.started.astimezone().isoformat(" ")[: len("2027-01-31 23:59")],
        _kind(entry),
        entry.rival,
        _with_or_without(entry.advisor),
        score(entry.deal.hall, entry.coins),
        _lead(entry),
        "" if entry.cost is None else in_all(entry.deal.hall, entry.cost),
        "repeat" if entry.repeat else "",
    )


def _kind(entry: PastGame) -> str:
    size = f"{entry.deal.machines}×{entry.deal.pulls}"
    if entry.in_match:
        return f"match {size}"
    return "daily game" if entry.daily else f"{entry.deal.hall.name} {size}"


def _lead(entry: PastGame) -> str:
    lead = entry.lead
    if lead is not None:
        return score(entry.deal.hall, lead, "+")
    return "–" if entry.finished else f"at {entry.pulls_made:,}"
