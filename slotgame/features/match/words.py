"""A match, in words."""

from slotgame.bandit.halls import HALLS
from slotgame.features.match.rules import RIVALS, ROUNDS, Match, MatchReview
from slotgame.play.rivals import HOME_MADE, family_of, with_feeling
from slotgame.text.formatting import count
from slotgame.text.names import short_name
from slotgame.text.prices import about

RULES = (
    "Ten rounds, each on new machines, which your rival plays with the same luck. The most coins "
    "in all wins."
)
LONGEST_NAME = 24  # columns
_ROUT = 10  # coins


def signed(coins: float) -> str:
    return f"{coins:+,.0f}" if coins else "0"


def mark(lead: float) -> str:
    return "W" if lead > 0 else "L" if lead < 0 else "T"


def _name(match: Match) -> str:
    return short_name(match.rival_name, LONGEST_NAME)


def next_round(number: int) -> str:
    each = ROUNDS[number]
    return f"{each.title}: {each.machines} machines, {each.pulls} pulls"


def round_kind(number: int) -> str:
    blurb = HALLS[ROUNDS[number].hall].display.blurb
    return f"{blurb[0].upper()}{blurb[1:]}."


def standing(match: Match) -> str:
    after, by = count(len(match.played), "round"), count(abs(match.lead), "coin")
    if not match.lead:
        return f"After {after}, the match is tied."
    return f"After {after}, you {'lead' if match.lead > 0 else 'trail'} by {by}."


def result(match: Match) -> str:
    name, by = _name(match), count(abs(match.lead), "coin")
    if not match.lead:
        return f"You tied the match with {name}."
    if match.lead > 0:
        return f"You beat {name} by {by} over ten rounds."
    return f"You lost to {name} by {by} over ten rounds."


def _split(match: Match, review: MatchReview) -> tuple[str, str]:
    """Show skill and luck, rounded so that they add up to the lead."""
    skill = round(sum(review.skills))
    return about(signed(skill), review.approximate), signed(match.lead - skill)


def skill_and_luck(match: Match, review: MatchReview) -> str:
    skill, luck = _split(match, review)
    whole_skill = round(sum(review.skills))
    who = "you played better" if whole_skill > 0 else "it played better"
    if not whole_skill:
        who = "you played equally well"
    return f"That is {skill} skill and {luck} luck: {who}."


def lesson(match: Match, review: MatchReview) -> str:
    """Count the rounds won and lost. If the count and the coins disagree, say why."""
    won, lost = sum(lead > 0 for lead in match.leads), sum(lead < 0 for lead in match.leads)
    tied = match.leads.count(0)
    ties = f", tied {tied}" if tied else ""
    tally = f"You won {count(won, 'round')}{ties} and lost {lost}"
    gained = sum(lead for lead in match.leads if lead > 0)
    dropped = gained - match.lead
    if won > lost and match.lead < 0:
        return (
            f"{tally}, but coins decide: your wins made {gained:,.0f}, and your losses came to "
            f"{dropped:,.0f}. {_what_went_wrong(match, review)}"
        )
    if won < lost and match.lead > 0:
        return (
            f"{tally}, but coins decide: your losses came to only {dropped:,.0f}, and your wins "
            f"made {gained:,.0f}."
        )
    return f"{tally}."


def _what_went_wrong(match: Match, review: MatchReview) -> str:
    """Explain the round that was lost by the most."""
    number = match.worst_round
    game = match.played[number]
    best, end = int(game.you.gaps.argmin()), game.deal.pulls
    yours, its = (player.own(end)[0][best] for player in (game.you, game.rival))
    opening = f"Round {number + 1} alone lost you {-game.final_lead:,.0f}"
    if review.skills[number] >= 0:
        return f"{opening}, by bad luck: you played it no worse than your rival."
    if yours >= its:
        return f"{opening}, though you found its best machine."
    return (
        f"{opening}: its best machine got {count(yours, 'pull')} from you, and {its:,.0f} from "
        "your rival. Exploring loses a little in most rounds, and saves you from one like that."
    )


def what_next(match: Match) -> str:
    """Suggest the next match, or say what bears on the result."""
    if stood_in := sum(game.rival.name != match.rival_name for game in match.played):
        return f"The advisor stood in for {_name(match)} in {count(stood_in, 'round')}."
    if match.repeat:
        return "You had played these rounds before, so this match does not count."
    if match.next_rival:
        return f"Press p to take on the next rival: {match.next_rival}."
    if match.lead > 0 and match.rival_name == RIVALS[-1]:
        return "No rival is harder to beat."
    if match.lead <= 0:
        return "Press p for another match."
    return ""


def not_loaded(match: Match) -> str:
    return (
        f"{match.rival_name} is not loaded, so the advisor takes its place. To go on against it, "
        "quit and give slotgame match the same --rival."
    )


def command(match: Match) -> str:
    """Write the command that plays the same match. A friend lacks a user's own agent."""
    rival = "" if family_of(match.rival_name) == HOME_MADE else f" --rival {match.rival_name}"
    return f"slotgame match --seed {match.seed}{rival}"


def share(match: Match, review: MatchReview) -> list[str]:
    skill, luck = _split(match, review)
    marks, repeat = "".join(map(mark, match.leads)), " (a repeat)" if match.repeat else ""
    return [
        f"slotgame match{repeat}: {signed(match.lead)} against {_name(match)}",
        f"{marks}  skill {skill}, luck {luck}",
        command(match),
    ]


def after_round(match: Match) -> str:
    """Comment on the latest round of a match, or on what it has done to the match."""
    rival, lead = match.played[-1].rival.name, match.leads[-1]
    before, winner = match.lead - lead, "you" if lead > 0 else "me"
    if len(match.played) == len(ROUNDS) - 1:
        return "One round left, and it has no top prize."
    if not lead:
        return "Not a coin between us in that one."
    if before * match.lead < 0:
        fact = "You have passed me" if lead > 0 else "I have passed you"
    elif match.streak > 1:
        fact = f"{match.streak} in a row for {winner}"
    elif abs(lead) >= _ROUT:
        fact = f"A big round for {winner}"
    else:
        fact = f"That one goes to {winner}"
    return with_feeling(rival, fact, lead)


def after_match(match: Match) -> str:
    if not match.lead:
        return "A dead heat."
    fact = f"The match is {'yours' if match.lead > 0 else 'mine'}"
    return with_feeling(match.rival_name, fact, match.lead)
