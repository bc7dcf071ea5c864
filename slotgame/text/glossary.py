"""The game's words. Each has one meaning, on screen and in the manual."""

GLOSSARY = {
    "hall": "a kind of machine, such as classic or jackpot",
    "mean": "a machine's coins so far, divided by its pulls",
    "true mean": "what a machine pays a pull in the long run; it is hidden",
    "best": "having the highest true mean",
    "ucb": "the mean, plus a bonus for doubt; the rule UCB pulls the highest",
    "95% interval": "where the true mean may well lie",
    "KL bound": "how easily luck alone could explain why a machine's mean trails",
    "P(best)": "the chance that a machine is the best",
    "advisor": "shows what UCB would pull next, and why",
    "rival": "the agent, or computer player, that plays your machines too",
    "lead": "your coins, less your rival's",
    "cost": "the coins that a pull loses against perfect play, on what was known",
    "luck": "the part of a lead that the two players' costs do not explain",
    "regret": "the coins lost against pulling only the best machine, in hindsight",
    "level": "your skill in recent games, from 0 (random) to 100 (perfect play)",
}
