from slotgame.ui.drawing.canvas import Box
from slotgame.ui.drawing.layout import Fill, stack, window


def rows(boxes):
    return [(box.y, box.height) for box in boxes]


def test_fills_share_what_the_fixed_boxes_leave():
    boxes = stack(Box(0, 2, 9, 20), 3, Fill(), 1, Fill())
    assert rows(boxes) == [(2, 3), (5, 8), (13, 1), (14, 8)]


def test_a_fill_under_its_least_gets_nothing_and_no_box_leaves_the_whole():
    assert rows(stack(Box(0, 0, 9, 6), 2, Fill(least=5))) == [(0, 2), (2, 0)]
    assert rows(stack(Box(0, 0, 9, 6), 4, 4)) == [(0, 4), (4, 2)]


def test_a_window_keeps_its_focus_in_the_middle_except_at_the_ends():
    assert [window(20, 5, focus).start for focus in (0, 2, 3, 17, 19)] == [0, 0, 1, 15, 15]
    assert window(3, 5, 2) == range(3)
