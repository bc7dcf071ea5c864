"""A key that stands out, for the one thing that a screen invites."""

from slotgame.render.canvas import Box, Canvas, Spot


def draw_button(canvas: Canvas, box: Box, label: str, action: str, centred: bool = False) -> None:
    text = f"  {label}  "
    x = box.x + (box.width - len(text)) // 2 if centred else box.x
    canvas.text(x, box.y, text, "black!", "lamp")
    canvas.spots.append(Spot(Box(x, box.y, len(text), 1), action))
