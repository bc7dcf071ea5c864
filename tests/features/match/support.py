"""Matches for the tests to start from, saved as the game itself saves them."""

from slotgame.features.match.store import MatchFile
from slotgame.game.pull_log import AgentLog
from slotgame.text.agents import find_agent


def pulls_like(agent, deal):
    model = AgentLog(deal, find_agent(agent))
    model.advance(deal.pulls)
    return model.machines.tolist()


def saved_match(rounds, more_pulls=0, like="gittins", rival="ucb", seed=1):
    """Save so many whole rounds, and some pulls of the next. Return the match's file, closed."""
    file = MatchFile.new(seed, find_agent(rival) if isinstance(rival, str) else rival)
    for number in range(rounds + bool(more_pulls)):
        its_round = file.open_round(advisor_shown=True)
        its_round.game.finish_rival()
        for machine in pulls_like(like, its_round.game.deal)[
            : None if number < rounds else more_pulls
        ]:
            its_round.game.pull(machine)
        file.save()
        its_round.save()
        its_round.close()
        if its_round.game.over:
            file.match.played.append(its_round.game)
    file.close()
    return file


def finished_match(**options):
    """Save a match whose player has seen its end."""
    file = saved_match(10, **options)
    file.save()
    file.close()
    return file.match
