"""The row of cabinets: as large as fits, and scrolling when even the smallest do not."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np

from slotgame.bandit.deal import Deal
from slotgame.bandit.halls import Hall
from slotgame.game.pull_log import PullLog
from slotgame.game.reels import Symbol, lines, win_size
from slotgame.render.canvas import Box, Canvas, Spot
from slotgame.render.chart import short
from slotgame.text.formatting import count
from slotgame.tui.parts.art import big
from slotgame.tui.parts.cabinet import SIZES, TRIM, Face, Size, cabinet

SPIN_SECONDS = 0.4


class Motion(NamedTuple):
    """The animation of the latest pull: the spin, then any celebration."""

    age: float  # seconds
    thrill: int  # 0 for no win, up to 5

    @classmethod
    def of(cls, player: PullLog, at: int) -> Motion:
        hall, machine, recent = player.deal.hall, player.machines[at - 1], player.recent(at, 1)
        sevens = lines(player, at, recent)[machine] == (Symbol.SEVEN,) * 3
        return cls(0.0, len(Symbol) if sevens else win_size(hall, recent[machine][-1]))

    @property
    def spinning(self) -> bool:
        return self.age < SPIN_SECONDS

    @property
    def seconds(self) -> float:
        return SPIN_SECONDS + (0.3 + 0.25 * self.thrill if self.thrill else 0)


class Layout(NamedTuple):
    size: Size
    window: int
    across: int
    down: int
    cabinet_height: int

    @property
    def height(self) -> int:
        return self.down * self.cabinet_height


def fit(deal: Deal, width: int, height: int) -> Layout:
    counts = len(deal.hall.counter(np.zeros(len(deal.hall.parts))))

    def layout(size: Size, across: int, down: int) -> Layout:
        trim = TRIM + size.counter_rows(counts)
        fitting = [rows for rows in size.heights if (rows + trim) * down <= height]
        window = max(fitting, default=size.heights[0])
        return Layout(size, window, across, down, window + trim)

    for size in SIZES:
        down = math.ceil(deal.machines / max(width // size.width, 1))
        every = layout(size, math.ceil(deal.machines / down), down)
        if size.width <= width and (every.height <= height or (down == 1 and size.reel <= 3)):
            return every
    size = SIZES[-2]
    return layout(size, (width - 2) // size.width, 1)


def _mark(hall: Hall, coins: int) -> str:
    if coins <= 0:
        return "·"
    if win_size(hall, coins) == len(Symbol):
        return "★"
    return str(coins) if 1 < hall.display.pay_table[-1] <= 10 else "●"


def _faces(player: PullLog, at: int, selected: int | None, advised: int | None) -> list[Face]:
    hall, recent = player.deal.hall, player.recent(at, SIZES[0].inner)
    last = player.machines[at - 1] if at else None
    sums, (pulls, coins) = player.counts(at)[1:].T, player.own(at).astype(int).tolist()
    faces = []
    for n, line in enumerate(lines(player, at, recent)):
        paid = recent[n][-1] if recent[n] else 0
        display: tuple[str, ...]
        if n == last and paid > 0:
            display = (f"★ WIN +{paid} ★", f"WIN +{paid}", f"+{paid}")
        elif n == last:
            display = (f"LOST {-paid}", str(paid)) if paid else ("no win", "–")
        elif pulls[n]:
            won = f"{coins[n]}/{pulls[n]}"
            full = f"{count(coins[n], 'coin')} in {pulls[n]:,}"
            display = (full, won.replace("/", " in "), won, short(float(f"{coins[n]:.2g}")))
        else:
            display = ("not played", "new")
        results = "".join([_mark(hall, payout) for payout in recent[n]])
        counter, lit = tuple(hall.counter(sums[n])), n == last and paid > 0
        faces.append(Face(n, line, display, results, counter, n == selected, n == advised, lit))
    return faces


def _celebrate(canvas: Canvas, floor: Box, box: Box, motion: Motion) -> None:
    """A fountain of coins, the greater the higher and wider."""
    age, thrill = motion.age - SPIN_SECONDS, motion.thrill
    for coin in range(3 + 4 * thrill * thrill):
        flown = age - coin * 0.618 % 1 * 0.2 * thrill
        sideways, up = (coin * 0.755 % 1 - 0.5) * (30 + 25 * thrill), 22 + coin * 0.57 % 1 * 14
        x = box.x + box.width // 2 + round(sideways * flown)
        y = box.bottom - 3 - round(up * flown - 42 * flown * flown)
        if flown > 0 and floor.y <= y < floor.bottom:
            canvas.text(x, y, "$", "black!", "lamp")
    if thrill == len(Symbol) and floor.height >= 5:
        rows = big("JACKPOT")
        banner = Box(floor.x, floor.bottom - 4, floor.width, 4).inset((floor.width - 33) // 2)
        paper, ink = (("red", "lamp"), ("red", "white"))[int(age * 5) % 2]
        canvas.fill(banner, paper)
        for y, row in enumerate(rows):
            canvas.centre(banner.below(y), row, ink)


def draw_floor(
    canvas: Canvas,
    box: Box,
    layout: Layout,
    player: PullLog,
    at: int,
    selected: int | None,
    advised: int | None = None,
    motion: Motion | None = None,
    action: str = "",
) -> None:
    """The machines after `at` pulls. A spin is the next pull, and shows only where it will stop."""
    faces = _faces(player, at, selected, advised)
    moving = int(player.machines[at - (not motion.spinning)]) if motion else None
    if motion and moving is not None:
        if motion.spinning:
            stop = lines(player, at + 1, player.recent(at + 1, 1))[moving]
            spin = motion.age / SPIN_SECONDS
            faces = [face._replace(lit=False) for face in faces]
            faces[moving] = faces[moving]._replace(line=stop, display=("· · ·",), spin=spin)
        faces[moving] = faces[moving]._replace(blink=int(motion.age * 10) % 2)

    room = layout.across * layout.down
    first = min(max((selected or 0) - room // 2, 0), max(len(faces) - room, 0))
    pitch = min(box.width // layout.across, layout.size.width + 4)
    if room < len(faces):
        pitch, middle = layout.size.width, box.y + layout.height // 2
        canvas.text(box.x, middle, "◀" * (first > 0), "gold")
        canvas.right(box.right, middle, "▶" * (first + room < len(faces)), "gold")
    left = box.x + (box.width - pitch * (layout.across - 1) - layout.size.width) // 2
    boxes = {}
    for place, face in enumerate(faces[first : first + room]):
        down, across = divmod(place, layout.across)
        x, y = left + across * pitch, box.y + down * layout.cabinet_height
        boxes[face.machine] = Box(x, y, layout.size.width, layout.cabinet_height)
        for line, row in enumerate(cabinet(face, layout.size, layout.window)):
            canvas.paste(x, y + line, row)
        if action:
            canvas.spots.append(Spot(boxes[face.machine], f"{action}({face.machine})"))
    if motion and motion.thrill and not motion.spinning and moving in boxes:
        _celebrate(canvas, box.top(layout.height), boxes[moving], motion)
