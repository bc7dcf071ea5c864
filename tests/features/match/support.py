"""Matches for the tests to start from, saved as the game itself saves them."""

from slotgame.features.match.store import MatchFile
from slotgame.game.pull_log import AgentLog
from slotgame.text.agents import find_agent


def pulls_like(agent, deal):
    model = AgentLog(deal, find_agent(agent))
    model.advance(deal.pulls)
    return model.machines.tolist()


def saved_match(halls, more_pulls=0, like="gittins", rival="ucb", seed=1):
    """Save so many whole halls, and some pulls of the next. Return the match's file, closed."""
    file = MatchFile.new(seed, find_agent(rival) if isinstance(rival, str) else rival)
    for number in range(halls + bool(more_pulls)):
        hall = file.open_round(advisor_shown=True)
        hall.game.finish_rival()
        for machine in pulls_like(like, hall.game.deal)[: None if number < halls else more_pulls]:
            hall.game.pull(machine)
        file.save()
        hall.save()
        hall.close()
        if hall.game.over:
            file.match.played.append(hall.game)
    file.close()
    return file


def finished_match(**options):
    """Save a match whose player has seen its end."""
    file = saved_match(10, **options)
    file.save()
    file.close()
    return file.match
