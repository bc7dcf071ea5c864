"""The row of cabinets: as large as fits, and scrolling when even the smallest do not."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from slotgame.bandit.deal import Deal
from slotgame.game.pull_log import PullLog
from slotgame.game.reels import Symbol, lines, win_size
from slotgame.text.readouts import readout
from slotgame.ui.cabinets.art import SPRITES, big
from slotgame.ui.cabinets.cabinet import SIZES, Face, Size, cabinet
from slotgame.ui.cabinets.faces import faces_in_game
from slotgame.ui.drawing.canvas import Box, Canvas, Spot
from slotgame.ui.drawing.layout import window

SPIN_SECONDS = 0.4
_SCROLLING_SIZE = SIZES[-2]  # also the smallest whose counter can be read
_STAY_FRAMES = 6  # in which a stay goes through the first half of a spin, before any reel stops
_WIDEST_AISLE = 4  # columns between cabinets
_BANNER_WIDTH, _BANNER_HEIGHT = 33, 4
# Each move of a coin is sent to the terminal, so these keep a jackpot quick on a slow link.
_FOUNTAIN_RATE = 12  # frames a second
_SMALL_SCREEN = 80 * 24  # cells; a larger one gets more coins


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
    """Choose the largest cabinets of which all fit, or else a row that scrolls."""
    counts = readout(deal.hall).counter_lines

    def layout(size: Size, across: int, down: int) -> Layout:
        fitting = [rows for rows in size.heights if size.height(rows, counts) * down <= height]
        tallest = max(fitting, default=size.heights[0])
        return Layout(size, tallest, across, down, size.height(tallest, counts))

    for size in SIZES:
        if size.width > width or (counts and size.reel < _SCROLLING_SIZE.reel):
            continue
        down = math.ceil(deal.machines / (width // size.width))
        every = layout(size, math.ceil(deal.machines / down), down)
        is_as_low_as_any = down == 1 and size.reel not in SPRITES
        if every.height <= height or is_as_low_as_any:
            return every
    return layout(_SCROLLING_SIZE, (width - 2) // _SCROLLING_SIZE.width, 1)


def draw_cabinets(
    canvas: Canvas, box: Box, layout: Layout, faces: Sequence[Face], action: str = ""
) -> dict[int, Box]:
    """Draw cabinets, scrolled to the selected one, and return where each machine in view stands.

    A click on a cabinet runs `action` with its machine.
    """
    room = layout.across * layout.down
    selected = next((place for place, face in enumerate(faces) if face.selected), 0)
    in_view = window(len(faces), room, selected)
    pitch = min(box.width // layout.across, layout.size.width + _WIDEST_AISLE)
    if room < len(faces):
        pitch, middle = layout.size.width, box.y + layout.height // 2
        if in_view.start > 0:
            canvas.text(box.x, middle, "◀", "gold")
        if in_view.stop < len(faces):
            canvas.right(box.right, middle, "▶", "gold")
    left = box.x + (box.width - pitch * (layout.across - 1) - layout.size.width) // 2
    boxes = {}
    for place, face in enumerate(faces[in_view.start : in_view.stop]):
        down, across = divmod(place, layout.across)
        x, y = left + across * pitch, box.y + down * layout.cabinet_height
        boxes[face.machine] = Box(x, y, layout.size.width, layout.cabinet_height)
        for line, row in enumerate(cabinet(face, layout.size, layout.window)):
            canvas.paste(x, y + line, row)
        if action:
            canvas.spots.append(Spot(boxes[face.machine], f"{action}({face.machine})"))
    return boxes


def draw_fountain(canvas: Canvas, floor: Box, box: Box, age: float, thrill: int) -> None:
    """Draw coins that spring from a cabinet. The greater the thrill, the wider they fly."""
    age = int(age * _FOUNTAIN_RATE) / _FOUNTAIN_RATE
    for coin in range((3 + 2 * thrill) * canvas.box.width * canvas.box.height // _SMALL_SCREEN):
        # The fractions of these three multiples scatter the coins evenly, with no generator.
        flown = age - coin * 0.618 % 1 * 0.2 * thrill
        sideways, up = (coin * 0.755 % 1 - 0.5) * (30 + 25 * thrill), 22 + coin * 0.57 % 1 * 14
        x = box.x + box.width // 2 + round(sideways * flown)
        y = box.bottom - 3 - round(up * flown - 42 * flown * flown)
        if flown > 0 and floor.y <= y < floor.bottom:
            canvas.text(x, y, "$", "black!", "lamp")
    if thrill == len(Symbol) and floor.height > _BANNER_HEIGHT:
        rows = big("JACKPOT")
        banner = floor.below(floor.height - _BANNER_HEIGHT)
        banner = banner.inset((floor.width - _BANNER_WIDTH) // 2)
        paper, ink = (("red", "lamp"), ("red", "white"))[int(age * 3) % 2]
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
    """Draw a game's machines after `at` pulls. While the reels spin, the pull is the next one."""
    faces = faces_in_game(player, at, selected, advised)
    if motion is None:
        draw_cabinets(canvas, box, layout, faces, action)
        return
    moving = int(player.machines[at if motion.spinning else at - 1])
    if motion.spinning:
        stop = lines(player, at + 1, player.recent(at + 1, 1))[moving]
        spin = motion.age / SPIN_SECONDS
        faces = [face._replace(lit=False) for face in faces]
        faces[moving] = faces[moving]._replace(line=stop, display=("· · ·",), spin=spin)
    blinks_a_second = 10 if motion.spinning else 4
    faces[moving] = faces[moving]._replace(blink=int(motion.age * blinks_a_second) % 2)
    boxes = draw_cabinets(canvas, box, layout, faces, action)
    if motion.thrill and not motion.spinning and moving in boxes:
        age = motion.age - SPIN_SECONDS
        draw_fountain(canvas, box.top(layout.height), boxes[moving], age, motion.thrill)


def draw_stay(
    canvas: Canvas, box: Box, layout: Layout, player: PullLog, at: int, machine: int, spins: bool
) -> None:
    """Draw the machines during a stay. Its record runs up, since each win would be a flicker."""
    faces = faces_in_game(player, at, machine, shows_payout=False)
    if spins:
        faces[machine] = faces[machine]._replace(spin=at % _STAY_FRAMES / (2 * _STAY_FRAMES))
    draw_cabinets(canvas, box, layout, faces)
