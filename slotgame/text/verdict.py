"""A review, in words."""

from collections.abc import Sequence

from slotgame.game.codes import Challenge
from slotgame.game.game import Game
from slotgame.game.grades import Grade, Grades
from slotgame.game.pull_log import PullLog
from slotgame.game.review import LONG_RUN, REPLAYS, SERIES, Review, Score, Spread
from slotgame.text.formatting import chance, count, in_all
from slotgame.text.grades import summary

_GAMBLE = 0.15  # of P(best), left with machines that were barely tried


def verdict(review: Review) -> str:
    you, rival, game = review.you, review.rival, review.game
    name, hall = rival.name, game.deal.hall
    if (game.you.machines == game.rival.machines).all():
        return f"You tied with {name}, pull for pull."
    margin, edge = you.coins - rival.coins, round(you.choices - rival.choices, 9)
    by, worth = count(abs(margin), "coin"), in_all(hall, abs(edge))
    close = worth == in_all(hall, 0)
    result = f"You beat {name} by {by}" if margin > 0 else f"You lost to {name} by {by}"
    result = result if margin else f"You tied with {name}"
    if close:
        return f"{result}, with choices that were worth the same."
    whose = f"{'your' if edge > 0 else 'its'} choices were worth {worth} more"
    if margin * edge < 0:
        return f"{result}, but by {'luck' if margin > 0 else 'bad luck'}: {whose}."
    if margin > 0 and review.ending.neglect >= _GAMBLE:
        return (
            f"{result}, on a gamble that came off: the machines that you passed over were "
            f"{chance(review.ending.neglect)} likely to hide the best."
        )
    return f"{result}: {whose}." if margin else f"{result}, though {whose}."


def percentile(you: Score, spread: Spread) -> str:
    share = spread.beaten_by(you.regret)
    shown = f"{share:.0%}" if 0.01 <= share <= 0.99 or share in (0, 1) else f"{share:.1%}"
    return f"Your regret beats {shown} of {REPLAYS:,} plays by {spread.agent} here."


def long_run(review: Review, ucb_regret: float) -> str:
    ending, word = review.ending, review.game.deal.hall.display.pull_word
    span, ucb = (
        count(LONG_RUN, word),
        f"ucb, which keeps looking, would miss about {ucb_regret:,.0f}",
    )
    cost = count(round((ending.gap or ending.next_gap) * LONG_RUN), "coin")
    if ending.gap:
        return (
            f"You ended on {ending.machine + 1}, not the best. Staying there for {span} would "
            f"miss {cost}; {ucb}."
        )
    if not ending.next_gap:
        return "Every machine here was as good as every other."
    return (
        f"You ended on the best machine; your evidence made that {chance(1 - ending.doubt)} "
        f"likely. Settling on the next best for {span} would miss {cost}; {ucb}."
    )


def standing(rival: str, margins: list[int]) -> str:
    """How the player stands over their latest halls."""
    total, halls = sum(margins), len(margins)
    if not halls:
        return "These machines were fixed, or played before, so they are not one of your ten halls."
    if halls == 1:
        return f"One hall is mostly luck. Can you beat {rival} over ten?"
    won = f"you won {sum(margin > 0 for margin in margins)}, with a coin margin of {total:+,}"
    if halls < SERIES:
        return f"Hall {halls} of {SERIES} against {rival}: {won}."
    return f"Over your last {SERIES} halls against {rival} {won}{'!' if total > 0 else '.'}"


def share(game: Game, grades: Grades) -> list[str]:
    """A few lines that give away nothing about the machines."""
    end, advised = game.deal.pulls, sum(game.advised)
    tenths = [grades.grades[end * i // 10 : end * (i + 1) // 10] for i in range(10)]
    worst = [Grade(tenth.max()) for tenth in tenths if len(tenth)]
    strip = "".join(grade.mark if grade >= Grade.SLIP else "■" for grade in worst)
    code = Challenge(game.deal, game.advisor_allowed).code
    lines = [
        f"slotgame{f' daily {day}' if (day := game.daily) else ''}: {game.deal}",
        f"me {game.you.coins(end):,.0f}, {game.rival.name} {game.rival.coins(end):,.0f}",
        f"{strip}  {summary(grades)}",
        f"advisor seen on {advised:,} of {end:,}" if advised else "advisor never seen",
    ]
    return [*lines, f"slotgame play {code}"] if code else lines


def race_summary(players: Sequence[PullLog]) -> str:
    """Of agents that have finished, or failed."""
    player = min(players, key=lambda player: (not player.finished, player.regret(player.made)))
    score, pulls = Score.of(player), player.own(player.made)[0]
    on_best = f"{pulls[player.gaps == 0].sum():,.0f} of its {count(player.made, 'pull')}"
    least = ", the fewest here" * (len(players) > 1)
    return (
        f"{player.name} won {count(score.coins, 'coin')} and missed "
        f"{in_all(player.deal.hall, score.regret)}{least}, with {on_best} on the best "
        f"machine. That was seed {player.deal.seed}. Press n for a new hall."
    )
