"""Draws a puzzle's question, its answer, and the slider of the pulls left."""

import math
from itertools import groupby
from typing import NamedTuple

from slotgame.bandit.deal import Deal
from slotgame.features.puzzles import words
from slotgame.features.puzzles.rules.puzzle import Puzzle, WhatIfs
from slotgame.game.position import Position
from slotgame.text.prices import why_better
from slotgame.text.width import clip, first_to_fit, wrap
from slotgame.ui.cabinets.art import big
from slotgame.ui.cabinets.cabinet import SIZES, Face
from slotgame.ui.cabinets.faces import faces_of_records
from slotgame.ui.cabinets.floor import Layout, draw_cabinets, fit
from slotgame.ui.drawing.canvas import Box, Canvas, Spot
from slotgame.ui.drawing.layout import Fill, centred, is_large, stack
from slotgame.ui.drawing.palette import body
from slotgame.ui.parts.price_bars import draw_price_bars
from slotgame.ui.slider import Slider

_AGENTS_ASKED = ("greedy", "ucb")

# In rows.
_QUESTION = 6  # the pulls left in large type, a gap, and two lines
_SLIDE = 3
_CLOCK = 6  # beside the bars: the pulls left, and the agents' picks
_ANSWER, _AIRY_ANSWER = 13, 19  # all that stands under the cabinets

# In columns.
_WIDEST = 100
_CLOCK_WIDTH = 24
_PLATE = len(" X WRONG  ")


class Answer(NamedTuple):
    pulled: int
    what_ifs: WhatIfs | None = None  # once it has been priced
    slider: Slider[int] | None = None  # among them

    @property
    def stop(self) -> int:
        return self.slider.at if self.slider else 0

    def position(self, puzzle: Puzzle) -> Position:
        """The puzzle's position, or the one that it has been slid to."""
        return self.what_ifs.positions[self.stop] if self.what_ifs else puzzle.position


def _faces(puzzle: Puzzle, selected: int | None) -> list[Face]:
    """A cabinet shows the whole of its record, however narrow it is."""
    hall = puzzle.position.hall
    faces = faces_of_records(hall, puzzle.table, selected)
    won = "won " if hall.display.payout_limits[0] >= 0 else ""
    return [
        face._replace(display=(won + record, record)) if pulls and record else face
        for face, record, pulls in zip(faces, words.records(puzzle), puzzle.table[0], strict=True)
    ]


def _fit(puzzle: Puzzle, width: int, height: int) -> Layout:
    """Choose cabinets as in a game, but none so narrow that a record would be cut."""
    hall, machines = puzzle.position.hall, len(puzzle.position.pays)
    layout = fit(Deal(hall, machines, 1, 0), width, height)
    needed = max(map(len, words.records(puzzle)))
    if layout.size.inner >= needed:
        return layout
    size = next(size for size in reversed(SIZES) if size.inner >= needed)
    across, rows = (width - 2) // size.width, size.height(size.heights[0], 0)
    down = max(min(math.ceil(machines / across), height // rows), 1)
    return Layout(size, size.heights[0], min(across, machines), down, rows)


def _place_cabinets(canvas: Canvas, box: Box, puzzle: Puzzle) -> tuple[Box, Layout] | None:
    """Where the cabinets stand both before and after the answer, if they fit above it."""
    large = is_large(canvas.box)
    room = box.height - (_AIRY_ANSWER if large else _ANSWER)
    layout = _fit(puzzle, box.width, room)
    fits = layout.height <= room and layout.across * layout.down >= len(puzzle.position.pays)
    return (box.below((room - layout.height) // 2), layout) if fits else None


def draw_question(canvas: Canvas, box: Box, puzzle: Puzzle, cursor: int | None) -> None:
    position, placed = puzzle.position, _place_cabinets(canvas, box, puzzle)
    box, layout = placed or (box, _fit(puzzle, box.width, box.height - _QUESTION))
    draw_cabinets(canvas, box, layout, _faces(puzzle, cursor), "answer")

    box = box.below(layout.height).top(_ANSWER)
    _, clock, _, ask, how, _ = stack(box, Fill(), 3, 1, 1, 1, Fill())
    number, label = big(str(position.left)), words.pulls_left(position).split(" ", 1)[1]
    large_label = big(label.upper())
    x = clock.x + (clock.width - len(number[0]) - len(large_label[0]) - 3) // 2
    for y, (digits, letters) in enumerate(zip(number, large_label, strict=True), clock.y):
        canvas.text(canvas.text(x, y, digits, "gold") + 3, y, letters, "dim")
    canvas.centre(ask, "Which machine now, to win the most by the end?", "text!")
    canvas.centre(how, position.hall.display.blurb, "dim")


def _draw_plate(canvas: Canvas, box: Box, puzzle: Puzzle, pulled: int, said: str) -> None:
    """Mark the answer, and name its theme if there is room after what is `said`."""
    plate, paper = (" ✓ RIGHT ", "green") if puzzle.accepts(pulled) else (" X WRONG ", "red")
    canvas.text(box.x, box.y, plate, "white!", paper)
    aside = words.THEME_NAMES[puzzle.theme] if puzzle.theme else ""
    if _PLATE + len(said) + 2 + len(aside) <= box.width:
        canvas.right(box.right, box.y, aside, "gold!")


def _draw_clock(canvas: Canvas, box: Box, puzzle: Puzzle, position: Position) -> None:
    """Draw the pulls left, and under them what the agents would pull whatever that number."""
    number, label = big(str(position.left)), words.pulls_left(position).split()[1:]
    for y, row in enumerate(number, box.y):
        x = canvas.text(box.x, y, row, "gold" if position is puzzle.position else "rival")
    for y, word in enumerate(label, box.y + 1):
        canvas.text(x + 1, y, clip(word, box.right - x), "dim")
    for y, agent in enumerate(_AGENTS_ASKED, box.bottom - len(_AGENTS_ASKED)):
        said, right = words.agent_pick(puzzle, agent)
        x = canvas.text(box.x, y, f"{said} ", "dim")
        if position is puzzle.position:
            canvas.text(x, y, words.MARKS[right], "good!" if right else "bad!")


def draw_answer(canvas: Canvas, box: Box, puzzle: Puzzle, answer: Answer) -> None:
    position, what_ifs = answer.position(puzzle), answer.what_ifs
    best = what_ifs.right_pulls[answer.stop] if what_ifs else position.best
    if placed := _place_cabinets(canvas, box, puzzle):
        box, layout = placed
        faces = _faces(puzzle, answer.pulled)
        faces[best] = faces[best]._replace(lit=True, results="RIGHT")
        draw_cabinets(canvas, box, layout, faces)
        box = box.below(layout.height)

    box, reason = centred(box, _WIDEST), words.reason(puzzle, answer.pulled)
    lines = len(wrap(reason, box.width))
    is_what_if = position is not puzzle.position
    said = words.what_if(position, best) if is_what_if else words.verdict(puzzle, answer.pulled)
    verdict_lines = len(wrap(said, box.width - _PLATE))
    spare = box.height - verdict_lines - lines - _SLIDE
    rows = max(min(len(position.pays) + 1, spare), _CLOCK)
    gap = 1 if spare - rows >= 3 else 0
    heights = (Fill(), verdict_lines, gap, lines, 1 if spare > rows else 0, rows, gap, _SLIDE)
    box = box.top(sum(each for each in heights if isinstance(each, int)) + gap)
    _, verdict, _, why, _, prices, _, track = stack(box, *heights)

    if is_what_if:
        canvas.text(verdict.x, verdict.y, " WHAT IF ", "white!", "blue")
    else:
        _draw_plate(canvas, verdict, puzzle, answer.pulled, said)
    canvas.paragraph(verdict.split(_PLATE, 0)[1], said, "text!")
    if is_what_if:  # the puzzle's own reason holds only for its own pulls left
        reason = why_better(position, best, position.runner_up(best))
    canvas.paragraph(why, reason)
    clock_width = _CLOCK_WIDTH if box.width > 3 * _CLOCK_WIDTH else _CLOCK_WIDTH - 2
    clock, bars = prices.split(clock_width, 0)
    _draw_clock(canvas, clock.top(_CLOCK), puzzle, position)
    records = [record for record in words.records(puzzle) if record]
    draw_price_bars(canvas, bars, position, answer.pulled, records)
    if what_ifs and answer.slider and track.height == _SLIDE:
        _draw_slider(canvas, track, what_ifs, answer.slider)
        canvas.centre(track.below(2), words.where_it_flips(what_ifs), "dim")


def _draw_slider(canvas: Canvas, box: Box, what_ifs: WhatIfs, slider: Slider[int]) -> None:
    """Draw a track in the colour of the right pull at each stop, with the knob above it."""
    last, y = f"{what_ifs.positions[-1].left:,} left", box.y + 1
    x = canvas.text(box.x, y, "1 left ", "dim")
    width = canvas.right(box.right, y, f" {last}", "dim") - x
    stops = [slider.nearest(column / (width - 1)) for column in range(width)]
    start = x
    for best, columns in groupby(what_ifs.right_pulls[each] for each in stops):
        stretch = Box(start, y, len(list(columns)), 1)
        canvas.fill(stretch, body(best))
        canvas.text(start, y, "▏" if start > x else "", "white")  # a border that needs no colour
        names = (f"machine {best + 1}", str(best + 1), "")
        canvas.centre(stretch, first_to_fit(names, stretch.width - 1), "white!")
        start = stretch.right

    nearest = min(stops, key=lambda each: abs(each - slider.at))
    knob = x + stops.index(nearest) + stops.count(nearest) // 2
    canvas.text(knob, box.y, f"▼ {slider.value:,}", "gold!")
    canvas.spots.append(Spot(Box(x, box.y, width, 2), "drag({})", drags=True))
