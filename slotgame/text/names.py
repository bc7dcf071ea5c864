"""Shortens agents' names for labels, and keeps the part that tells them apart."""

import re
from collections import Counter
from collections.abc import Sequence

from slotgame.text.width import clip, width_of

_USUAL_FUNCTIONS = ("choose", "Agent")  # these say less about an agent than its file's name does


def _forms(name: str, width: int) -> list[str]:
    """List the ways to write a name within `width`, from the most telling to the least."""
    forms = [name]
    if own := re.fullmatch(r"(.+)\.py(?::(.+))?", name):
        *folders, file = re.split(r"[/\\]", own[1])
        function = own[2]
        if function is None:
            forms += [f"{file}.py", file]
        else:
            alone = [file, function] if function in _USUAL_FUNCTIONS else [function, file]
            forms += [f"{file}.py:{function}", f"{file}:{function}", *alone]
        for folder in reversed(folders):
            forms += [f"{folder}/{file}", f"{folder}:{function or file}", folder]
    elif ":" in name:  # a built-in agent, whose options come last
        kind, _, options = name.partition(":")
        forms += [f"{clip(kind, width - len(options) - 1)}:{options}", options]
        forms.append(options.rpartition(":")[2])
    fitting = [form for form in forms if form and width_of(form) <= width]
    return fitting + [clip(form, width) for form in forms[1:] or forms]


def short_names(names: Sequence[str], width: int) -> list[str]:
    """Fit each name in `width` cells, so that names which differ get labels which differ.

    >>> short_names(["agents.py:moss", "agents.py:softmax", "ucb"], 10)
    ['moss', 'softmax', 'ucb']
    """
    forms = {name: _forms(name, width) for name in names if width_of(name) > width}
    claims = Counter(*set(each) for each in forms.values())
    claims.update(set(names))
    labels = {}
    for number, (name, each) in enumerate(forms.items(), 1):
        numbered = f"{clip(each[0], width - len(f' {number}'))} {number}"
        labels[name] = next((form for form in each if claims[form] == 1), numbered)
    return [labels.get(name, name) for name in names]


def short_name(name: str, width: int) -> str:
    """Fit a name that is shown on its own in `width` cells."""
    return short_names([name], width)[0]
