"""The cabinets turn over one by one to show their true means, the best last."""

from slotgame.game.pull_log import PullLog
from slotgame.ui.cabinets.cabinet import Face
from slotgame.ui.cabinets.faces import faces_in_game, turned_over
from slotgame.ui.cabinets.floor import Layout, draw_cabinets, draw_fountain
from slotgame.ui.drawing.canvas import Box, Canvas

# In seconds.
REVEAL_SECONDS = 2.8
BEST_TURNS = 1.6
_OTHERS_TURN_BY = 1.1
_TURNING = 0.3  # a cabinet's reels spin for so long before it shows its truth

_CHEER = 3  # the size of the fountain for a player whose favourite was the best


def _turning_times(player: PullLog) -> list[float]:
    means = player.true_means(player.made)
    worse = [n for n in means.argsort(kind="stable").tolist() if means[n] < means.max()]
    times = {n: _OTHERS_TURN_BY * place / len(worse) for place, n in enumerate(worse, 1)}
    return [times.get(n, BEST_TURNS) for n in range(player.deal.machines)]


def revealed_faces(player: PullLog, age: float = REVEAL_SECONDS) -> list[Face]:
    """Return a finished game's cabinets, `age` seconds into the reveal."""
    times = _turning_times(player)
    in_view = times.index(min((time for time in times if time > age), default=BEST_TURNS))
    fronts = faces_in_game(player, player.made, shows_payout=False)
    backs = turned_over(player.deal.hall, fronts, player.true_means(player.made).tolist())
    faces = []
    for front, back, time in zip(fronts, backs, times, strict=True):
        spin = 1 - (time - age) / _TURNING
        if age >= time:
            face = back._replace(blink=int(age * 10) % 2 if back.lit else 0)
        else:
            face = front._replace(spin=spin / 2) if spin > 0 else front
        faces.append(face._replace(selected=face.machine == in_view))
    return faces


def draw_reveal(canvas: Canvas, box: Box, layout: Layout, player: PullLog, age: float) -> None:
    boxes = draw_cabinets(canvas, box, layout, revealed_faces(player, age))
    favourite = int(player.own(player.made)[0].argmax())
    was_best = _turning_times(player)[favourite] == BEST_TURNS
    if BEST_TURNS < age < REVEAL_SECONDS and was_best and favourite in boxes:
        draw_fountain(canvas, box.top(layout.height), boxes[favourite], age - BEST_TURNS, _CHEER)
