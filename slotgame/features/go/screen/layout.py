"""Lays out the Go screen: the board, the words beside it, and the advisor's table."""

from slotgame.features.go import words
from slotgame.features.go.rules.points import PASS, POINTS, move_name, points_in
from slotgame.features.go.rules.scoring import Score, score_as_it_stands
from slotgame.features.go.rules.snapshot import LEADERS, Snapshot
from slotgame.features.go.rules.view import GoView, SearchSoFar
from slotgame.features.go.screen.board import LARGE, SMALL, USUAL, BoardPicture
from slotgame.text.width import first_to_fit, wrap
from slotgame.ui.drawing.canvas import Box, Canvas, Spot
from slotgame.ui.drawing.layout import LEAST_WIDTH, Fill, centred, is_large, stack
from slotgame.ui.drawing.palette import body, hue
from slotgame.ui.keys import LETTERS
from slotgame.ui.parts.advisor_table import draw_advisor_table
from slotgame.ui.parts.bars import Bar, draw_bar_row
from slotgame.ui.parts.marquee import draw_title

_COLUMNS = ("pulls", "mean", "ucb", "interval", "bars", "p_best")
_NARROW_COLUMNS = ("mean", "ucb", "p_best")  # the pulls are on the board
_IN_PLAY = {"y": "pass", "u": "undo", "x": "resign"}
_AT_THE_END = {"u": "undo"}
# In rows.
_TABLE = 1 + LEADERS
_LEAST_CHART = 5
# In columns.
_WIDEST = 130
_USUAL_SCREEN = 80


def draw_go(canvas: Canvas, box: Box, view: GoView, lettered: bool) -> None:
    title, box, foot = stack(box, 1, Fill(), 1)
    is_roomy = box.height >= USUAL.height + _TABLE
    scale = USUAL if is_roomy and box.width >= _USUAL_SCREEN else SMALL
    if is_large(canvas.box) and box.height >= LARGE.height + _TABLE:
        scale, box = LARGE, centred(box, _WIDEST)
    _, top, table, _ = stack(box, Fill(), scale.height, _TABLE if is_roomy else 0, Fill())
    left, side = top.split(scale.width, gap=2 if scale is LARGE else 1)
    picture = BoardPicture(canvas, left, scale, lettered)
    _draw_board(picture, view)
    _draw_title(canvas, title, words.about(view.game, picture.lettered))

    side = side._replace(width=side.width - 1)
    has_table = view.thought is not None and view.score is None
    is_new = not (view.game.board.moves or view.is_exploring)
    if not is_roomy:
        side = box._replace(x=side.x, width=side.width)
        side, table = stack(side, Fill(), _TABLE if has_table and not is_new else 0)
    if view.thought and has_table and table.height:
        side, _, heading = stack(side, Fill(), 0 if view.is_exploring else 1, 1)
        canvas.heading(heading, first_to_fit(words.table_title(view, view.thought), heading.width))
        _draw_table(canvas, table, foot, view.thought, "step_in_row" if view.current else "")
    elif view.current and not view.random_game:
        canvas.centre(foot, words.NUMBERS, "dim")
    elif view.score and table.height:
        _draw_totals(canvas, table.inset(2).below(1), view.score)
    _draw_side(canvas, side, view, picture.lettered, with_rules=is_new or scale is LARGE)


def _draw_title(canvas: Canvas, box: Box, abouts: tuple[str, ...]) -> None:
    label, _ = LETTERS["o"]
    start = box.right - len(f"o {label} ")
    draw_title(canvas, box, "GO", first_to_fit(abouts, start - len(" GO     ")))
    canvas.text(canvas.text(start, box.y, "o ", "gold!"), box.y, label, "dim")
    canvas.spots.append(Spot(box, "strength"))


def _draw_board(picture: BoardPicture, view: GoView) -> None:
    board = view.random_game.board if view.random_game else view.board
    cursor = None if view.random_game or board.is_over else view.cursor
    picture.draw_grid(cursor)
    picture.draw_stones(board)
    if view.random_game and board.is_over:
        picture.draw_score(board, score_as_it_stands(board))
    elif view.score:
        picture.draw_score(board, view.score)
    elif board.last_move is not None and board.last_move in POINTS:
        picture.mark_stone(board.last_move, board.turn.opponent, "•")
    if view.to_capture and not view.is_exploring:
        for point in points_in(view.to_capture):
            picture.mark_stone(point, board.turn.opponent, "?")
    if view.current and not view.random_game:
        _draw_pulls(picture, view.current.found, view.cursor)
    if cursor is not None:
        picture.draw_cursor(cursor)


def _draw_pulls(picture: BoardPicture, found: Snapshot, cursor: int) -> None:
    """Number the table's moves in its colours, and others with over an even share of pulls."""
    even_share = found.total / len(found.moves)
    for rank, (move, pulls) in enumerate(zip(found.moves, found.pulls, strict=True)):
        if move == PASS or not pulls:
            continue
        figure = f" {pulls:,} " if picture.is_large else words.short_count(pulls)
        if rank < LEADERS:
            picture.label(move, figure.center(3), "white!", body(rank))
        elif pulls > even_share or move == cursor:
            picture.label(move, figure, "black")


def _draw_table(canvas: Canvas, box: Box, foot: Box, thought: SearchSoFar, action: str) -> None:
    """The arrow is on the move that would be played, unless it passes or resigns instead."""
    found = thought.found
    has_arrow = thought.move in (None, found.choice)
    draw_advisor_table(
        canvas,
        box,
        found.advice,
        action=action,
        only=_COLUMNS if box.width >= LEAST_WIDTH else _NARROW_COLUMNS,
        labels=[move_name(move) for move in found.moves[:LEADERS]],
        show_pick=has_arrow,
    )
    canvas.centre(foot, words.CHOICE if has_arrow else "", "dim")


def _draw_side(canvas: Canvas, box: Box, view: GoView, lettered: bool, with_rules: bool) -> None:
    """Draw the commentary, and as much of the rest as there is room for."""
    headline, *paragraphs = words.commentary(view, lettered)
    is_playing = not (view.is_exploring or view.game.board.is_over)
    box, _, buttons = stack(box, Fill(), 1, 1)
    if not view.is_exploring:
        _draw_buttons(canvas, buttons, _IN_PLAY if is_playing else _AT_THE_END)
    box = canvas.paragraph(box, headline, "good!" if view.you_have_won else "gold!")

    def rows(lines: list[str] | tuple[str, ...]) -> int:
        return sum(len(wrap(line, box.width)) for line in lines)

    if with_rules and is_playing:
        box, _, rules_box = stack(box, Fill(), 1, 1 + rows(words.RULES))
        rules_box = canvas.heading(rules_box, "The rules")
        for rule in words.RULES:
            rules_box = canvas.paragraph(rules_box, rule, "dim")
    gap = 1 if rows(paragraphs) + len(paragraphs) <= box.height else 0
    for paragraph in paragraphs:
        if rows([paragraph]) <= box.height:
            box = canvas.paragraph(box.below(gap), paragraph)
    _, chart = stack(box, 1, Fill(_LEAST_CHART))
    if chart.height and view.current and not view.random_game:
        _draw_chart(canvas, chart, view.current)


def _draw_totals(canvas: Canvas, box: Box, score: Score) -> None:
    totals = words.totals(score)
    most = max(total for _, total in totals)
    for y, (name, total), ink in zip((box.y, box.y + 2), totals, ("gold", "rival"), strict=True):
        draw_bar_row(canvas, box._replace(y=y), Bar(name, total, 0, f"{total:g}", ink), most)


def _draw_buttons(canvas: Canvas, box: Box, actions: dict[str, str]) -> None:
    """Offer keys that the row of keys has no room for."""
    x = box.x
    for key, action in actions.items():
        label, _ = LETTERS[key]
        end = canvas.text(canvas.text(x, box.y, f"{key} ", "gold!"), box.y, label)
        canvas.spots.append(Spot(Box(x, box.y, end - x, 1), action))
        x = end + 3


def _draw_chart(canvas: Canvas, box: Box, thought: SearchSoFar) -> None:
    """Draw a bar of pulls for each leading move."""
    box, found = canvas.heading(box, "Where the pulls went"), thought.found
    # The bars grow with the search, towards what the leader is on course for.
    longest = found.pulls[0] * thought.playouts / found.total
    for rank, move in enumerate(found.moves[: box.height]):
        ink = hue(rank) if rank < LEADERS else "dim"
        row, pulls = box.below(rank).top(1), found.pulls[rank]
        draw_bar_row(canvas, row, Bar(move_name(move), pulls, 0, f"{pulls:,}", ink), longest)
        canvas.spots.append(Spot(row, f"step_in_row({rank})"))
