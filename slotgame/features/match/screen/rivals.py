"""The start of a match: its rules, and the rivals to choose from."""

from collections.abc import Callable, Collection, Sequence
from typing import ClassVar

from slotgame.bandit.halls import DEFAULT_HALL
from slotgame.features.match.rules import RIVALS
from slotgame.features.match.screen import portrait
from slotgame.features.match.words import LONGEST_NAME, RULES
from slotgame.play.rivals import character_of
from slotgame.text.names import short_name
from slotgame.text.width import wrap
from slotgame.ui.drawing.canvas import Box, Canvas, Spot
from slotgame.ui.drawing.layout import Fill, centred, is_large, stack, window
from slotgame.ui.keys import COMMON_KEYS, key, letter
from slotgame.ui.page import Page
from slotgame.ui.parts.marquee import draw_button, draw_marquee

_FIRST_RIVAL = "ucb"  # for a player who has beaten nobody
# In columns.
_WIDEST_TEXT = 76
_LEAST_PITCH, _WIDEST_PITCH = 14, 20
_LABEL = 3  # rows under a portrait


def _suggested(beaten: Collection[str]) -> int:
    """Find the weakest rival that is stronger than all those beaten, or else the strongest."""
    place = max((RIVALS.index(name) + 1 for name in beaten if name in RIVALS), default=0)
    return min(place, len(RIVALS) - 1) if place else RIVALS.index(_FIRST_RIVAL)


class RivalsScreen(Page):
    BINDINGS: ClassVar = [
        *(key(str(place + 1), f"choose({place})") for place in range(len(RIVALS))),
        key("enter", "play", "play", "play this rival"),
        letter("p", "play", in_row=False),
        key("right,l", "step(1)", "choose", "choose a rival", shown_as="←→"),
        key("left,h", "step(-1)"),
        *COMMON_KEYS,
    ]
    guide = (
        f"{RULES}\nThe rivals stand from the weakest to the strongest. To play any other agent, "
        "give it to slotgame match --rival.\nA match takes about ten minutes. Every pull is "
        "saved, so you can leave at any time, and the menu resumes it."
    )

    def __init__(
        self, rivals: Sequence[str], beaten: Collection[str], begin: Callable[[str], None]
    ) -> None:
        super().__init__()
        self._rivals, self._beaten, self._begin = rivals, beaten, begin
        self.chosen = _suggested(beaten) if len(rivals) > 1 else 0

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action in ("step", "choose"):
            return len(self._rivals) > 1
        return super().check_action(action, parameters)

    def action_choose(self, place: int) -> None:
        self.chosen = place
        self.redraw()

    def action_step(self, by: int) -> None:
        self.action_choose((self.chosen + by) % len(self._rivals))

    def scroll_by(self, notches: int) -> None:
        self.action_step(notches)

    def action_play(self) -> None:
        self._begin(self._rivals[self.chosen])

    def draw(self, canvas: Canvas, box: Box) -> None:
        box = draw_marquee(canvas, box, "MATCH", "ten rounds, one rival", DEFAULT_HALL, [])
        scale = 2 if is_large(canvas.box) else 1  # of the chosen rival's portrait
        rules = wrap(RULES, centred(box, _WIDEST_TEXT).width)
        _, top, _, faces, _, motto, _, button, _ = stack(
            box,
            Fill(),
            len(rules),
            Fill(),
            portrait.HEIGHT * scale + _LABEL,
            Fill(),
            1,
            1,
            1,
            Fill(),
        )
        for y, line in enumerate(rules):
            canvas.centre(top.below(y), line)
        self._draw_rivals(canvas, faces, scale)
        name = self._rivals[self.chosen]
        canvas.centre(motto, f'"{character_of(name).motto}"', "rival!")
        label = f"Press Enter to play {short_name(name, LONGEST_NAME)}"
        draw_button(canvas, button, label, "play", centred=True)

    def _draw_rivals(self, canvas: Canvas, box: Box, scale: int) -> None:
        extra, rivals = portrait.WIDTH * (scale - 1), len(self._rivals)
        in_view = window(rivals, (box.width - extra) // _LEAST_PITCH, self.chosen)
        pitch = min((box.width - extra) // len(in_view), _WIDEST_PITCH)
        rest = box.inset((box.width - extra - pitch * len(in_view)) // 2)
        canvas.text(box.x, box.y + 3, "◀" if in_view.start else "", "gold")
        canvas.right(box.right, box.y + 3, "▶" if in_view.stop < rivals else "", "gold")
        for place in in_view:
            is_chosen = place == self.chosen
            column, rest = rest.split(pitch + extra if is_chosen else pitch, 0)
            self._draw_rival(canvas, column, place, scale if is_chosen else 1)
            canvas.spots.append(Spot(column, f"choose({place})"))

    def _draw_rival(self, canvas: Canvas, box: Box, place: int, scale: int) -> None:
        rival = self._rivals[place]
        _, face, label = stack(box, Fill(), portrait.HEIGHT * scale, _LABEL)
        face = face.inset((box.width - portrait.WIDTH * scale) // 2)
        lead = -1 if place == self.chosen else 0  # it is glad to be chosen
        portrait.draw_portrait(canvas, face, rival, lead, scale)
        name = short_name(rival, box.width - 4)
        name = f"{place + 1} {name}" if len(self._rivals) > 1 else name
        if place == self.chosen:
            canvas.centre(label.below(1), f"▸{name}◂", "black!", "lamp")
        else:
            canvas.centre(label.below(1), name)
        if rival in self._beaten:
            canvas.centre(label.below(2), "✓ beaten", "good")
