import pytest
from hypothesis import given
from hypothesis import strategies as st

from slotgame.text.names import short_name, short_names
from slotgame.text.width import clip, width_of, wrap
from slotgame.ui.drawing.canvas import Canvas
from slotgame.ui.drawing.chart import Axis, Curve, chart


def test_a_wide_character_takes_two_cells_and_a_combining_mark_none():
    assert [width_of(text) for text in ("abc", "山田", "e\u0301")] == [3, 4, 1]
    assert clip("山田太郎", 6) == "山田…"


def test_wide_text_fills_its_lines_and_no_more():
    assert wrap("山田太郎さんの番です", 7) == ["山田太", "郎さん", "の番で", "す"]
    assert wrap("山田 pulls one of the five", 10) == ["山田 pulls", "one of the", "five"]


@given(st.text("ab 山", max_size=60), st.integers(2, 12))
def test_wrapping_loses_nothing_and_never_overflows(text, width):
    lines = wrap(text, width)
    assert all(width_of(line) <= width for line in lines)
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")


@pytest.mark.parametrize(
    ("names", "labels"),
    [
        (["class/agents.py:moss", "class/agents.py:exp3"], ["agents.py:moss", "agents.py:exp3"]),
        (["alice/agent.py:choose", "bob/agent.py:choose"], ["alice/agent", "bob/agent"]),
        (["epsilon-greedy:0.1", "epsilon-greedy:0.01"], ["epsilon-g…:0.1", "epsilon-…:0.01"]),
        (["a very long name", "a very long nave"], ["a very long… 1", "a very long… 2"]),
    ],
)
def test_short_names_keep_what_tells_them_apart(names, labels):
    assert short_names(names, 14) == labels


def test_a_name_on_its_own_keeps_its_most_telling_part():
    assert short_name("homework_three.py:moss", 14) == "moss"
    assert short_name("homework_three.py:choose", 14) == "homework_three"


def test_three_agents_of_one_file_get_three_labels_in_a_chart():
    canvas, names = Canvas(60, 12), ["moss", "softmax", "exp3"]
    curves = [Curve(f"my_own_agents.py:{name}", "text", [0, 1], [0, 1]) for name in names]
    chart(canvas, canvas.box, "", curves, Axis(0, 1), Axis(0, 1))
    assert set(names) <= set(" ".join("".join(chars) for chars, _, _ in canvas.rows).split())
