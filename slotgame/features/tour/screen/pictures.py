"""The pictures that several chapters use: cabinets, means, and the advisor's table."""

from collections.abc import Callable, Collection, Sequence

import numpy as np

from slotgame.bandit.advisor import Advice
from slotgame.bandit.deal import Deal
from slotgame.features.tour.rules.scenes import TWO_MACHINES, CoinsAndPulls
from slotgame.features.tour.screen.controls import Levers
from slotgame.features.tour.screen.step import Picture
from slotgame.game.pull_log import PullLog
from slotgame.text.formatting import count
from slotgame.ui.cabinets.faces import faces_in_game, faces_of_records, turned_over
from slotgame.ui.cabinets.floor import Layout, draw_cabinets, draw_floor, fit
from slotgame.ui.drawing.canvas import Box, Canvas
from slotgame.ui.drawing.layout import is_large, stack
from slotgame.ui.drawing.palette import hue
from slotgame.ui.parts.advisor_table import draw_advisor_table
from slotgame.ui.parts.bars import middle

_MEANS = len("machine 1:  10 coins in 29 pulls  mean 0.34")  # columns
_MOST_CABINET_ROWS = 17


def _on_floor(deal: Deal, draw: Callable[[Canvas, Box, Layout], object]) -> Picture:
    """Picture the largest cabinets that fit, or none."""

    def picture(canvas: Canvas, box: Box) -> None:
        layout = fit(deal, box.width, min(box.height, _MOST_CABINET_ROWS))
        if layout.height <= box.height:
            draw(canvas, middle(box, layout.height), layout)

    return picture


def playable(levers: Levers) -> Picture:
    def draw(canvas: Canvas, box: Box, layout: Layout) -> None:
        game, motion = levers.game, levers.animation.motion
        draw_floor(canvas, box, layout, game, levers.shown, levers.selected, None, motion, "press")

    return _on_floor(levers.game.deal, draw)


def cabinets(
    game: PullLog, at: int, *, turned: bool = False, selected: int | None = None
) -> Picture:
    """Picture a game's machines with their records, or `turned` over to their true means."""

    def draw(canvas: Canvas, box: Box, layout: Layout) -> None:
        hall, in_play = game.deal.hall, faces_in_game(game, at)
        reels, results = [face.line for face in in_play], [face.results for face in in_play]
        faces = faces_of_records(hall, game.own(at), selected, None, reels, results)
        if turned:
            faces = turned_over(hall, faces, game.first_means.tolist())
        draw_cabinets(canvas, box, layout, faces)

    return _on_floor(game.deal, draw)


def recorded(*records: CoinsAndPulls, results: Sequence[str] = ()) -> Picture:
    """Picture two classic machines that have these records."""

    def draw(canvas: Canvas, box: Box, layout: Layout) -> None:
        coins, pulls = zip(*records, strict=True)
        faces = faces_of_records(TWO_MACHINES.hall, np.array([pulls, coins]), results=results)
        draw_cabinets(canvas, box, layout, faces)

    return _on_floor(TWO_MACHINES, draw)


def table(
    advice: Callable[[], Advice], columns: Collection[str], show_pick: bool = False
) -> Picture:
    """Picture the columns that the tour has explained. The advice is made only when it shows."""

    def picture(canvas: Canvas, box: Box) -> None:
        draw_advisor_table(canvas, box, advice(), only=columns, show_pick=show_pick)

    return picture


def means_of(game: PullLog, at: int) -> Picture:
    """Picture each machine's coins, pulls and mean, a row a machine."""

    def picture(canvas: Canvas, box: Box) -> None:
        box = box.inset((box.width - _MEANS) // 2)
        for n, (pulls, coins) in enumerate(game.own(at).T.tolist()):
            x = canvas.text(box.x, box.y + n, f"machine {n + 1}:  ", f"{hue(n)}!")
            if pulls:
                canvas.text(x, box.y + n, f"{count(coins, 'coin')} in {count(pulls, 'pull')}")
                canvas.right(box.right, box.y + n, f"mean {coins / pulls:.2f}", "text!")
            else:
                canvas.text(x, box.y + n, "not played", "dim")

    return picture


def above(upper: Picture, lower: Picture, *, rows: int) -> Picture:
    """Stack two pictures, with `rows` for the lower one and the rest for the upper."""

    def picture(canvas: Canvas, box: Box) -> None:
        gap = 1 if is_large(canvas.box) else 0
        top, _, foot = stack(box, max(box.height - rows - gap, 0), gap, rows)
        upper(canvas, top)
        lower(canvas, foot)

    return picture


def written_sum(first: float, second: float) -> str:
    """Write a sum to two decimals, so that it adds up as it is shown."""
    return f"{first:.2f} + {second:.2f} = {round(first, 2) + round(second, 2):.2f}"
