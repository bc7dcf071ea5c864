"""Sharing out a screen: its size class, a stack of boxes, and a window on a list that scrolls."""

from enum import IntEnum
from typing import NamedTuple

from slotgame.ui.drawing.canvas import Box

LEAST_WIDTH, LEAST_HEIGHT = 60, 18
_LARGE_HEIGHT = 35


class Width(IntEnum):
    """The classes of width, each with its least columns: `box.width >= Width.WIDE`."""

    USUAL = 76  # what an 80-column terminal has inside its margins
    WIDE = 110
    VAST = 160


def is_too_small(screen: Box) -> bool:
    return screen.width < LEAST_WIDTH or screen.height < LEAST_HEIGHT


def is_large(screen: Box) -> bool:
    """Whether a whole screen has room for big letters and for blank rows between its parts."""
    return screen.width >= Width.WIDE and screen.height >= _LARGE_HEIGHT


class Fill(NamedTuple):
    """A box that takes the rows that the fixed ones leave, or none if that is under `least`."""

    least: int = 0


def stack(box: Box, *heights: int | Fill) -> list[Box]:
    """Cut a box into one for each height, from the top down. The `Fill`s share alike."""
    fills = sum(isinstance(height, Fill) for height in heights)
    spare = box.height - sum(height for height in heights if isinstance(height, int))
    share = max(spare, 0) // max(fills, 1)
    boxes = []
    for height in heights:
        if isinstance(height, Fill):
            height = share if share >= height.least else 0
        boxes.append(box.top(height))
        box = box.below(height)
    return boxes


def centred(box: Box, widest: int) -> Box:
    """A column of at most `widest` cells in the middle of a box, with a margin on each side."""
    return box.inset(max((box.width - widest) // 2, 1))


def window(total: int, room: int, focus: int) -> range:
    """Which of `total` items show where `room` fit, with `focus` as near the middle as can be."""
    first = max(min(focus - room // 2, total - room), 0)
    return range(first, min(first + room, total))
