"""Every step can be read and finished, whatever the player does."""

import random

import pytest

from slotgame.features.tour.screen.controls import Guess, Levers, SliderTask
from slotgame.features.tour.screen.layout import LINE, draw_heading, draw_step
from slotgame.features.tour.words import Topic
from slotgame.text.width import width_of
from slotgame.ui.drawing.canvas import Canvas
from slotgame.ui.drawing.layout import Fill, stack
from tests.features.tour.support import chapter, words

SIZES = [(60, 18), (80, 24), (120, 40), (77, 21), (220, 70), (200, 18)]
PLAYERS = {
    "first": lambda luck, options: 0,
    "last": lambda luck, options: options - 1,
    "random": lambda luck, options: luck.randrange(options),
}


def drawn(step, size):
    canvas = Canvas(*size)
    body, _ = stack(canvas.box, Fill(), 1)
    draw_step(canvas, draw_heading(canvas, body, Topic.MEAN, 0, 1), step)
    return ["".join(chars) for chars, _, _ in canvas.rows]


def check(step, size):
    assert 1 <= len(step.says) <= 3
    assert all(width_of(sentence.replace("`", "")) <= LINE for sentence in step.says), step.says
    rows = drawn(step, size)
    screen = " ".join(" ".join(rows).split())
    for text in words(step), *step.formula, *getattr(step.control, "options", ()):
        assert " ".join(text.split()) in screen
    if step.settles:
        assert step.settles.options[step.settles.right] in " ".join(rows[: size[1] // 2])
    assert "nan" not in screen.split()
    assert not rows[-1].strip()  # the row of keys is left free


def states(tour, place, choose):
    """Use a step's control, and yield the step as it is after each use."""

    def now():
        return tour.steps()[place]

    yield now()
    control = now().control
    if isinstance(control, Levers):
        while not control.done:
            control.press(choose(control.game.deal.machines))
            yield now()
    elif isinstance(control, SliderTask):
        values = len(control.slider.values)
        for _ in range(3):
            control.slider.move_to(choose(values))
            yield now()
        while not now().control.done:
            control.move(1 if control.goal_place > control.slider.at else -1)
            yield now()
    elif isinstance(control, Guess):
        assert control.enter() == "nudge"
        assert control.press(choose(len(control.options))) == "next"


@pytest.mark.parametrize("player", PLAYERS)
@pytest.mark.parametrize("topic", Topic)
def test_every_step_fits_and_can_be_finished(topic, player):
    tour, luck = chapter(topic), random.Random(f"{topic}{player}")
    steps, asked, settled = len(tour.steps()), set(), set()
    for place in range(steps):
        for step in states(tour, place, lambda options: PLAYERS[player](luck, options)):
            check(step, luck.choice(SIZES))
            if asked - settled:
                assert step.settles or step.checks, "a guess goes unacknowledged"
            if step.settles:
                assert step.settles.cursor is not None, "an answer shows before its guess"
                settled.add(step.settles)
        for size in SIZES[:3]:
            check(step, size)
        if isinstance(step.control, Guess):
            asked.add(step.control)
        assert len(tour.steps()) == steps
    assert asked
    assert settled == asked


@pytest.mark.parametrize(("guess", "verdict"), [(0, "Not quite. The answer:"), (2, "✓ Right:")])
def test_a_guess_is_marked(guess, verdict):
    bad_luck = chapter(3)
    bad_luck.at_first.press(guess)
    assert drawn(bad_luck.steps()[1], (80, 24))[1].strip() == f"{verdict} about 35"


def test_an_answer_shows_only_beside_the_figure_that_it_is_about():
    bad_luck = chapter(3)
    bad_luck.later.press(1)
    for move, line in (99, "The answer: about 2"), (-1, "You guessed: about 15"):
        bad_luck.piled.move_to(bad_luck.piled.at + move)
        assert drawn(bad_luck.steps()[2], (80, 24))[1].strip().endswith(line)


@pytest.mark.parametrize("size", SIZES[1:3])
def test_the_piles_have_a_dot_for_every_copy_and_light_those_that_the_words_count(size):
    bad_luck = chapter(3)
    for _ in bad_luck.piled.values:
        step = bad_luck.steps()[2]
        rows = drawn(step, size)
        top = next(y for y, row in enumerate(rows) if "A dot is" in row)
        foot = next(y for y, row in enumerate(rows) if "▲" in row)
        piles = "".join(rows[top + 1 : foot])
        assert piles.count("●") + piles.count("•") == 100
        assert f"and {piles.count('●')} of the copies" in words(step)
        bad_luck.piled.move_to(bad_luck.piled.at + 1)
