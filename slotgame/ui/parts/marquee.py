"""The top of a screen, and its one big button."""

from collections.abc import Sequence

from slotgame.bandit.halls import Hall
from slotgame.game.game import Game
from slotgame.text.formatting import score
from slotgame.text.names import short_name
from slotgame.text.width import clip, width_of
from slotgame.ui.cabinets.art import big
from slotgame.ui.drawing.canvas import Box, Canvas, Spot
from slotgame.ui.drawing.layout import Width, is_large
from slotgame.ui.drawing.palette import hue

type Scores = Sequence[tuple[str, float | None, str]]  # name, coins if they are known, ink
type Pieces = Sequence[tuple[str, str]]  # text, ink
type _Figures = list[tuple[str, str, str]]  # name, score, ink

# In columns.
_LONGEST_NAME, _SHORTEST_NAME = 14, 7
_LEAST_SCORE = 7
_PROGRESS = 30


def draw_title(canvas: Canvas, box: Box, title: str, about: str = "") -> Box:
    """Draw a title on one row, and return the space below it."""
    canvas.fill(box.top(1), "panel")
    x = canvas.text(box.x, box.y, f" {title} ", "black!", "lamp") + 2
    canvas.text(x, box.y, clip(about, box.right - 1 - x), "text")
    return box.below(1)


def draw_marquee(
    canvas: Canvas,
    box: Box,
    title: str,
    about: str,
    hall: Hall,
    scores: Scores,
    done: float | None = None,
    large: bool | None = None,
    standing: Sequence[Pieces] = (),
) -> Box:
    """Draw a title and the scores, and return the space below.

    A large screen has them in lights, over a bar of the share of the game that is `done`.
    `standing` is how a match stands, in its longest form first.
    """
    figures = [(name, "…" if c is None else score(hall, c), ink) for name, c, ink in scores]
    if is_large(canvas.box) if large is None else large:
        return _draw_in_lights(canvas, box, title, about, figures, done, standing)
    canvas.fill(box.top(1), "panel")
    end = box.right - 1
    name_width = _SHORTEST_NAME if standing and box.width < Width.USUAL else _LONGEST_NAME
    for name, figure, ink in reversed(figures):
        end = canvas.right(end, box.y, figure, f"{ink}!")
        end = canvas.right(end - 1, box.y, short_name(name, name_width), ink) - 3
    draw_title(canvas, box._replace(width=end + 1 - box.x), title, about)
    x = box.x + len(f" {title}   {about}  ")
    _draw_standing(canvas, Box(x, box.y, end + 1 - x, 1), standing)
    return box.below(1)


def scores_of(game: Game, at: int) -> Scores:
    """Both players' coins after `at` pulls. The rival's are unknown until it has got that far."""
    rival_coins = game.rival.coins(at) if game.rival.made >= at else None
    return [("you", game.you.coins(at), "gold"), (game.rival.name, rival_coins, "rival")]


def draw_game_marquee(
    canvas: Canvas,
    box: Box,
    title: str,
    game: Game,
    at: int,
    place: str = "",
    standing: Sequence[Pieces] = (),
) -> Box:
    """Draw the marquee of a game in play, after `at` pulls."""
    deal, scores = game.deal, scores_of(game, at)
    about = f"{deal.hall.display.pull_word} {at:,}/{deal.pulls:,}"
    if place and box.width >= Width.USUAL:
        about = f"{place}   {about}"
    done = at / deal.pulls
    return draw_marquee(canvas, box, title, about, deal.hall, scores, done, standing=standing)


def _draw_standing(canvas: Canvas, box: Box, forms: Sequence[Pieces]) -> None:
    fitting = (form for form in forms if sum(len(text) for text, _ in form) <= box.width)
    x = box.x
    for text, ink in next(fitting, ()):
        x = canvas.text(x, box.y, text, ink)


def _draw_big_scores(canvas: Canvas, box: Box, figures: _Figures) -> int:
    """Draw the scores side by side at the right of the box, and return where the room ends."""
    end = box.right
    for name, figure, ink in reversed(figures):
        rows = big(figure.replace("…", "-"))
        for y, row in enumerate(rows):
            canvas.right(end, box.y + y, row, ink)
        end -= max(len(rows[0]), _LEAST_SCORE) + 1
        end = canvas.right(end, box.y + 2, short_name(name, _LONGEST_NAME), f"{ink}!") - 3
    return end


def _draw_small_scores(canvas: Canvas, box: Box, figures: _Figures) -> int:
    """Draw the scores one over the other, for when they are too long for big digits."""
    column, end = max((len(figure) for _, figure, _ in figures), default=0), box.right
    for y, (name, figure, ink) in enumerate(figures, box.y + 1):
        line = f"{short_name(name, _LONGEST_NAME)}  {figure:>{column}}"
        end = min(end, canvas.right(box.right, y, line, f"{ink}!") - 3)
    return end


def _draw_in_lights(
    canvas: Canvas,
    box: Box,
    title: str,
    about: str,
    figures: _Figures,
    done: float | None,
    standing: Sequence[Pieces],
) -> Box:
    canvas.fill(box.top(3), "panel")
    x = box.x + 2
    for place, letter in enumerate(title):
        x = 1 + max(canvas.text(x, box.y + y, row, hue(place)) for y, row in enumerate(big(letter)))
    rest = Box(x + 2, box.y, box.right - x - 4, 3)
    end = _draw_big_scores(canvas, rest, figures)
    if end - rest.x < width_of(about):
        canvas.fill(rest, "panel")
        end = _draw_small_scores(canvas, rest, figures)
    middle = rest._replace(width=end - rest.x)
    _draw_standing(canvas, rest._replace(width=middle.width + 3), standing)
    canvas.text(middle.x, box.y + 1, clip(about, middle.width))
    if done is not None:
        length = min(middle.width, _PROGRESS)
        canvas.text(middle.x, box.y + 2, "─" * length, "line")
        canvas.text(middle.x, box.y + 2, "━" * round(done * length), "gold")
    canvas.text(box.x, box.y + 3, "▀" * box.width, "panel")
    return box.below(4)


def draw_button(canvas: Canvas, box: Box, label: str, action: str, centred: bool = False) -> None:
    text = f"  {label}  "
    x = box.x + (box.width - len(text)) // 2 if centred else box.x
    canvas.text(x, box.y, text, "black!", "lamp")
    canvas.spots.append(Spot(Box(x, box.y, len(text), 1), action))
