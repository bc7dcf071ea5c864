"""Each rival's character, and its remarks. All that a rival says of itself is true of its rule.

The rival has played the whole tape, so it must not speak of what it knows. A remark is made from
the two scores and the player's own pulls, and comes at a moment that the game's length fixes.
"""

from typing import NamedTuple

from slotgame.bandit.halls import Hall
from slotgame.game.game import Game
from slotgame.text.formatting import coins_paid, count

HOME_MADE = "home-made"

_GREETING = 2  # pulls made
_FIRST_REMARK = 8  # and the rest come at 16, 32, 64, …
_UNTRIED_REMARK = 16
_HOME_STRETCH = 6  # pulls left
_LASTS = 3  # pulls


class Character(NamedTuple):
    face: str  # for where a portrait has no room
    motto: str
    when_ahead: str = ""
    when_behind: str = ""


CHARACTERS = {
    "random": Character(
        "[::]", "I never look. I just roll the dice.", "Fancy that!", "Easy come, easy go."
    ),
    "ucb1": Character(
        "(o-o)", "I check every machine, and check again.", "Slow and sure.", "No matter."
    ),
    "epsilon-greedy": Character(
        "(o_~)", "The top mean, but 1 pull in 10 is a whim.", "Hee hee!", "Oh, bells."
    ),
    "imed": Character(
        "(-_o)", "No machine is cleared without evidence.", "Elementary.", "A curious case."
    ),
    "thompson": Character(
        "(*_*)", "I dream up true means, and play my dream.", "What a dream!", "Back to dreaming."
    ),
    "kl-ucb": Character(
        "[o-o]", "I am an optimist, with exact error bars.", "Top marks.", "Most irregular."
    ),
    "ucb": Character(
        "(^_^)", "Every machine gets the benefit of my doubt.", "Lovely!", "Still, chin up!"
    ),
    "greedy": Character(
        "($_$)", "Always the top mean. It often pays off!", "More, more!", "Give those back!"
    ),
    "gittins": Character(
        "{O,O}", "I plan for every pull that is left.", "Hoo, hoo.", "I am impressed."
    ),
    "gradient": Character(
        "/o_o\\", "I lean towards what paid more than usual.", "Onward and up!", "A steep one."
    ),
    "explore-then-commit": Character(
        "(o_o)", "I try them all, then never look back.", "Tally-ho!", "No regrets."
    ),
    HOME_MADE: Character("[0_0]", "I am home-made. I do as my code says.", "Beep!", "Bzzt."),
}


def family_of(rival: str) -> str:
    """Name the character whose looks a rival has: `ucb:0.5` has those of `ucb`."""
    family = rival.partition(":")[0]
    return family if family in CHARACTERS else HOME_MADE


def character_of(rival: str) -> Character:
    family = family_of(rival)
    if family in (rival, HOME_MADE):
        return CHARACTERS[family]
    # Its numbers may have changed the very habit that the family's motto boasts of.
    return CHARACTERS[family]._replace(motto=f"I am {family}, tuned my own way.")


def _standing(hall: Hall, lead: float) -> str:
    if not lead:
        return "We are tied"
    return f"{'You lead' if lead > 0 else 'I lead'} by {coins_paid(hall, abs(lead))}"


def with_feeling(rival: str, fact: str, lead: float) -> str:
    character = character_of(rival)
    if not lead:
        return f"{fact}."
    return f"{fact}. {character.when_behind if lead > 0 else character.when_ahead}"


def _begins_remark(at: int, pulls: int) -> bool:
    if at < _FIRST_REMARK:
        return at == _GREETING
    return at.bit_count() == 1 or at == pulls - _HOME_STRETCH


def remark(game: Game, at: int) -> str:
    """Return what the rival has to say after `at` pulls, if anything."""
    rival, pulls, lead = game.rival.name, game.deal.pulls, game.lead(at)
    began = next((n for n in range(at, at - _LASTS, -1) if _begins_remark(n, pulls)), None)
    if began is None or lead is None:
        return ""
    if began == _GREETING:
        return character_of(rival).motto
    standing = _standing(game.deal.hall, lead)
    if began == pulls - _HOME_STRETCH:
        return f"{standing}, with {pulls - at} to go."
    if began == _UNTRIED_REMARK and (untried := int((game.you.own(at)[0] == 0).sum())):
        return f"You have left {count(untried, 'machine')} untried, I see."
    return with_feeling(rival, standing, lead)
