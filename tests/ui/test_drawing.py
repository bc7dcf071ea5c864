"""Frames as changes, the ASCII drawing, and the colours."""

import ast
from itertools import combinations
from pathlib import Path

import numpy as np
import pyte
import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.color import Color, ColorSystem

import slotgame
from slotgame.storage.folder import recall
from slotgame.ui import terminal
from slotgame.ui.drawing.ascii import FORMS, redraw_in_ascii
from slotgame.ui.drawing.canvas import Canvas
from slotgame.ui.drawing.changes import Pen, changes
from slotgame.ui.drawing.chart import Axis, Curve, plot
from slotgame.ui.drawing.palette import PALETTES, body, hue, palette_for
from tests.cli.test_colours import SIGHTS, cielab
from tests.support import new_game
from tests.ui.support import Clock, all_text, menu_key, press, running, settle, text

COLOURS = {"text": (7, "white"), "night": (0, "black"), "red": (1, "red"), "blue": (4, "blue")}
# These read what is typed, and draw none of it.
READERS = {"keyboard.py", "parsing.py", "records.py", "deals.py", "codes.py", "hand_in.py"}
NEVER_DRAWN = set("，、\u200c\u200d\ufe0e\ufe0f\ufeff")  # noqa: RUF001


def pen_for(ink, paper):
    weight = "1" if "!" in ink else "22"
    return Pen(f"3{COLOURS[ink.rstrip('!')][0]}", f"4{COLOURS[paper][0]}", weight)


strokes = st.tuples(
    st.integers(0, 15).map(lambda x: 2 * x),
    st.integers(0, 2),
    st.sampled_from(["ab", "  ", " █", "山田", "a long line "]),
    st.sampled_from(["text", "red", "red!", "blue"]),
    st.sampled_from(["", "night", "blue"]),
)


@given(st.lists(st.lists(strokes, max_size=6), max_size=5))
def test_a_terminal_that_is_sent_each_frames_changes_shows_each_frame(frames):
    screen, old = pyte.Screen(30, 3), Canvas(30, 3)
    stream = pyte.Stream(screen)
    stream.feed("\x1b[40m" + " " * 90)
    for frame in frames:
        new = Canvas(30, 3)
        for stroke in frame:
            new.text(*stroke)
        stream.feed(changes(old.rows, new.rows, pen_for))
        for y, row in enumerate(new.rows):
            for x, (char, ink, paper) in enumerate(zip(*row, strict=True)):
                cell = screen.buffer[y][x]
                assert (cell.data, cell.bg) == (char, COLOURS[paper][1])
                if char.strip():
                    assert (cell.fg, cell.bold) == (COLOURS[ink.rstrip("!")][1], "!" in ink)
        old = new


def test_only_the_cells_that_changed_are_sent():
    old, new = Canvas(80, 24), Canvas(80, 24)
    new.text(70, 2, "hi", "red")
    assert changes(old.rows, new.rows, pen_for) == "\x1b[3;71H\x1b[31;40;22mhi\x1b[0m"
    assert changes(new.rows, new.rows, pen_for) == ""


async def test_an_animation_skips_frames_until_a_slow_link_would_have_caught_up(monkeypatch):
    monkeypatch.setattr("slotgame.ui.canvas_view.time", clock := Clock())
    async with running(new_game()) as pilot:
        page = pilot.app.screen
        page.view._count_sent(16_000)  # half a second of the link
        for seconds, is_drawn in (0.1, False), (0.4, True):
            clock.now += seconds
            page.notice = "a new frame"
            page.redraw_or_skip()
            await pilot.pause()
            assert ("a new frame" in text(pilot)) == is_drawn


def strings_in(path):
    """Every string in a module but its docstrings."""
    nodes = list(ast.walk(ast.parse(path.read_text("utf-8"))))
    docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
    for node in set(nodes) - docstrings:
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            yield node.value


def test_every_glyph_in_the_source_has_an_ascii_form():
    lacking = {
        (path.name, char)
        for path in Path(slotgame.__file__).parent.rglob("*.py")
        if path.name not in READERS
        for char in "".join(strings_in(path))
        if not char.isascii() and char not in FORMS.keys() | NEVER_DRAWN
    }
    assert lacking == set(), "add each to FORMS in ui/drawing/ascii.py"
    assert all(len(form) == 1 and form.isascii() for form in FORMS.values())


def in_ascii(words, width=30, encoding="utf-8", **options):
    canvas = Canvas(width, 1)
    canvas.text(0, 0, words, "gold")
    redraw_in_ascii(canvas, encoding, **options)
    assert {len(part) for part in canvas.rows[0]} == {width}
    return "".join(canvas.rows[0][0]).rstrip(), canvas.rows[0][2]


@pytest.mark.parametrize(
    ("words", "width", "encoding", "shown"),
    [
        ("n × kl(x) ≤ 2², 5×100", 30, "utf-8", "n * kl(x) <= 2^2, 5x100"),
        ("3 ± 1     next", 14, "utf-8", "3 +- 1    next"),
        ("3 ± 1", 5, "utf-8", "3 +-1"),
        ("cut…  t    next", 30, "utf-8", "cut~  t    next"),
        ("too lon…", 8, "utf-8", "too lon~"),
        ("Zoé 山田 Παύλος ΩΩΩ", 30, "utf-8", "Zoé 山田 Παύλος AAA"),
        ("Zoé 山田 ★", 30, "cp932", "Zoe 山田 *"),
        ("Zoé 山田 ★", 30, "latin-1", "Zoé ? ?  *"),
    ],
)
def test_signs_become_ascii_and_names_stay_where_they_can(words, width, encoding, shown):
    assert in_ascii(words, width, encoding)[0] == shown


def test_a_bar_becomes_a_background_or_else_hashes():
    assert in_ascii("██▊", 4) == ("", ["gold", "gold", "gold", "night"])
    assert in_ascii("██▊", 4, backgrounds=False) == ("###", ["night"] * 4)


def test_a_curve_keeps_its_shape():
    def drawn(heights):
        canvas = Canvas(3, 3)
        plot(canvas, canvas.box, [Curve("", "gold", [0, 1], heights)], Axis(0, 1), Axis(0, 1))
        redraw_in_ascii(canvas, "ascii")
        return ["".join(row[0]) for row in canvas.rows]

    assert [row[2 - y] for y, row in enumerate(drawn([0, 1]))] == ["/"] * 3
    assert [row[y] for y, row in enumerate(drawn([1, 0]))] == ["\\"] * 3
    assert drawn([0.55, 0.55]) == ["   ", "---", "   "]


async def test_the_app_switches_pages_and_dialogs_to_ascii_and_remembers_it():
    async with running(new_game()) as pilot:
        full = text(pilot)
        await pilot.app.run_action("toggle_ascii")
        await settle(pilot)
        assert text(pilot).isascii()
        assert not full.isascii()
    async with running(new_game()) as pilot:
        await press(pilot, "n", menu_key("Custom game"))
        assert "+- Custom game" in all_text(pilot)
        assert all_text(pilot).isascii()


async def test_a_terminal_without_unicode_stays_in_ascii(monkeypatch):
    monkeypatch.setattr(terminal, "encoding", lambda: "cp932")
    async with running(new_game()) as pilot:
        await pilot.app.run_action("toggle_ascii")
        await settle(pilot)
        assert "This terminal needs ASCII: it is set to cp932." in text(pilot)
        assert text(pilot).isascii()
        assert not recall("drawing")


def test_the_old_windows_console_gets_ascii_until_told_otherwise(monkeypatch):
    monkeypatch.setattr(terminal, "_is_old_windows_console", lambda: True)
    assert terminal.wants_ascii()
    terminal.remember_drawing(in_ascii=False)
    assert not terminal.wants_ascii()


def as_shown(theme, colours, role):
    colour = Color.parse(palette_for(theme, colours)[role])
    if colours == "256":
        colour = colour.downgrade(ColorSystem.EIGHT_BIT)
    return colour.get_truecolor().hex


@pytest.mark.parametrize("colours", ["truecolor", "256"])
@pytest.mark.parametrize("theme", PALETTES)
def test_racers_and_machines_stay_apart_under_colour_blindness(theme, colours):
    def nearest(role, count, sight):
        seen = [cielab(as_shown(theme, colours, role(n)), sight) for n in range(count)]
        return min(np.linalg.norm(a - b) for a, b in combinations(seen, 2))

    for sight in SIGHTS.values():
        assert nearest(hue, 6, sight) > 18
        assert nearest(hue, 10, sight) > 10
        assert nearest(body, 10, sight) > 10


def test_at_256_colours_the_light_theme_is_neither_yellow_nor_pink():
    for paper in "night", "panel", "reel":
        shown = as_shown("light", "256", paper)
        assert shown[1:] == shown[1:3] * 3


async def test_in_ascii_the_reels_and_the_scores_have_pictures_of_their_own():
    terminal.remember_drawing(in_ascii=True)
    async with running(new_game(), size=(120, 40)) as pilot:
        rows = text(pilot).split("\n")
        assert [row[-5:-2] for row in rows[:3]] == [" _ ", "| |", "|_|"]  # the rival's 0
        assert "BAR" in text(pilot)
