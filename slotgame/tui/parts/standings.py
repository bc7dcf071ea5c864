"""The table of a race."""

import numpy as np

from slotgame.render.canvas import Box, Canvas, clip
from slotgame.render.palette import body, hue
from slotgame.text.formatting import chance, in_all, score, setting_labels
from slotgame.text.names import short_names
from slotgame.tui.parts.plots import Inked

_PLACE, _NAMES, _FIGURE = 3, 16, 10  # columns


def _draw_shares(canvas: Canvas, box: Box, pulls: list[float]) -> None:
    total = max(sum(pulls), 1)
    edges = np.rint(np.cumsum([0, *pulls]) / total * box.width).astype(int).tolist()
    for machine, made in enumerate(pulls):
        part = Box(box.x + edges[machine], box.y, edges[machine + 1] - edges[machine], 1)
        canvas.fill(part, body(machine))
        labels = (f"{machine + 1}: {chance(made / total)}", str(machine + 1))
        canvas.centre(part, next((text for text in labels if len(text) < part.width), ""), "white")


def draw_standings(canvas: Canvas, box: Box, players: Inked, at: int, revealed: bool) -> Box:
    """Draw the players, with the least regret first. Return the space that is left."""
    first = players[0][0]
    hall, shares = first.deal.hall, box.split(_PLACE + _NAMES + 2 * _FIGURE, 2)[1]
    canvas.fill(box.top(1), "panel")
    titles = f"{'agent':{_NAMES}}{'coins':>{_FIGURE}}{'missed':>{_FIGURE}}"
    canvas.text(box.x + _PLACE, box.y, titles, "dim")
    canvas.text(shares.x, box.y, clip("share of pulls, by machine", shares.width), "dim")
    names = short_names([player.name for player, _ in players], _NAMES)
    rows = [
        (player, ink, min(at, player.made), name)
        for (player, ink), name in zip(players, names, strict=True)
    ]
    rows.sort(key=lambda row: (row[2] < at, round(row[0].regret(row[2]), 9)))
    for place, (player, ink, made, name) in enumerate(rows, 1):
        y = box.y + place
        coins, missed = score(hall, player.coins(made)), in_all(hall, player.regret(made))
        canvas.text(box.x, y, f"{place:2} {name}", f"{ink}!")
        canvas.text(box.x + _PLACE + _NAMES, y, f"{coins:>{_FIGURE}}{missed:>{_FIGURE}}")
        if player.error and made == player.made:
            canvas.text(
                shares.x, y, clip(f"failed at pull {player.error.pull:,}", shares.width), "bad!"
            )
        else:
            _draw_shares(canvas, shares._replace(y=y), player.own(made)[0].tolist())
    box = box.below(len(players) + 1)
    if not revealed:
        return box
    x = start = canvas.text(box.x, box.y, "true settings  ", "dim")
    for machine, label in enumerate(setting_labels(hall, first.settings.tolist())):
        text = f"{machine + 1} = {label}" if first.gaps[machine] else f"{machine + 1} = {label} ★"
        if x + len(text) > box.right:
            x, box = start, box.below(1)
        x = canvas.text(x, box.y, text, hue(machine)) + 2
    return box.below(1)
