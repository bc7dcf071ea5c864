"""The words of the Go screen."""

from pathlib import Path

from slotgame.features.go.rules.board import KOMI, Board
from slotgame.features.go.rules.game import GENTLEST, YOU, GoGame
from slotgame.features.go.rules.player import STRENGTHS
from slotgame.features.go.rules.points import PASS, move_name
from slotgame.features.go.rules.scoring import Score, score_as_it_stands
from slotgame.features.go.rules.snapshot import Snapshot
from slotgame.features.go.rules.view import GoView, RandomGame, SearchSoFar
from slotgame.text.formatting import count, plain

RULES = (
    "Take turns to play a stone.",
    "Joined stones are a group.",
    "Hem a group in to take it.",
    "Two passes end the game.",
    "Most stones and walled-in points wins.",
)
GUIDE = (
    "You are Black. Stones that touch along a line form a group, which is captured when no empty "
    "point touches it. You may not leave your own group like that, or repeat an earlier board. "
    "Pass when no move gains anything. After two passes, each side counts its stones and the "
    f"points that it has walled in, and White adds {KOMI} for going second. Only stones that "
    "provably cannot live are taken off, so capture the others before you pass.\n"
    "Nobody has told the computer what a good move is. Each move is a slot machine, and a pull "
    "finishes the game at random, paying 1 for a win. ucb chooses the pulls. Of the four most "
    "pulled moves, the one with the highest P(best) is played. The replies to a move are machines "
    "too, and so on down. That tree search, called UCT, is what made computers good at Go."
)
CHOICE = "Of the four most pulled moves, ▶ has the highest P(best)."
_IDEA = "Each move is a slot machine. A pull is a random game, and a win pays 1."
_FEW_PULLS = "With so few pulls, luck often fools it. Press o to give it more."
NUMBERS = "A number counts pulls: random games that begin there."
_THOUSAND = 1_000


def unreadable(path: Path, cause: str) -> str:
    return plain(f"The saved game go/{path.name} was left as it is, since {cause}.")


def short_count(pulls: int) -> str:
    """Write a number of pulls in three characters at most."""
    return str(pulls) if pulls < _THOUSAND else f"{round(pulls / _THOUSAND)}k"


def about(game: GoGame, lettered: bool) -> tuple[str, str]:
    """The line at the top, and a shorter one."""
    sides = f"You are Black{' (X)' if lettered else ''}. White is {game.strength}"
    return f"{sides}: {count(STRENGTHS[game.strength], 'pull')} a move", sides


def totals(score: Score) -> list[tuple[str, float]]:
    """Name each side's total, yours first."""
    return [("You", score.black.bit_count()), ("White", score.white.bit_count() + score.komi)]


def table_title(view: GoView, thought: SearchSoFar) -> tuple[str, str]:
    """The table's title, and a shorter one."""
    found, playouts = thought.found, thought.playouts
    pulls = count(found.total, "pull")
    if found.total < playouts:
        pulls = f"{found.total:,} of {playouts:,}"
    whose = "Your" if found.board.turn is YOU else "White's"
    what = "replies" if view.path else "moves" if view.current else "choice"
    return f"{whose} {what}: {pulls}", f"{whose} {what}: {found.total:,}"


def _last_move(board: Board) -> str:
    who = "You" if board.turn.opponent is YOU else "White"
    if board.last_move == PASS:
        return f"{who} passed."
    taken = board.just_captured.bit_count()
    capture = f", taking {count(taken, 'stone')}" if taken else ""
    return f"{who} played {move_name(board.moves[-1])}{capture}."


def _record(found: Snapshot) -> str:
    pick = found.advice.pick
    return f"{move_name(found.choice)}, which won {found.wins[pick]:,.0f} of {found.pulls[pick]:,}"


def _advice(thought: SearchSoFar | None) -> str:
    if not thought or thought.move is None:
        return "The numbers are pulls. See ucb gather them on the moves that pay."
    if thought.move == PASS:
        return "The advisor would stop here. Press y to pass."
    return f"The numbers are pulls. Space plays {_record(thought.found)}."


def _your_turn(view: GoView) -> list[str]:
    board, shown = view.game.board, view.game.advisor_shown
    advice = _advice(view.current) if shown else "Press a to see the advisor pull your moves."
    if view.to_capture:
        warning = "Stones marked ? look dead, but count as alive until you capture them."
        return ["Pass now?", warning, "To pass anyway, press y."]
    if board.last_move == PASS:
        return ["White passed. Your move.", "If you pass too, the game is counted.", advice]
    if not board.moves:
        return ["Your move: arrows and enter, or click.", _IDEA, advice]
    if board.moves[-2:-1] == (PASS,):
        goes_on = "White did not pass after you, so the game goes on."
        return [f"{_last_move(board)} Your move.", goes_on, advice]
    return [f"{_last_move(board)} Your move.", advice, _IDEA]


def _its_turn(view: GoView) -> list[str]:
    return [
        f"{_last_move(view.game.board)} White thinks…",
        "White pulls each move once. Then ucb sends more pulls to those that pay.",
        "The numbers are pulls. It will play ▶.",
        *([_FEW_PULLS] if view.game.strength == GENTLEST else []),
    ]


def _inside(view: GoView) -> list[str]:
    thought, last = view.current, move_name(view.path[-1])
    headline = "What if " + " › ".join(map(move_name, view.path)) + "?"
    if view.board.is_over:
        return [headline, "Two passes end the game, so there is no reply."]
    whose = "Your" if view.board.turn is YOU else "White's"
    replies = f"{whose} replies to {last} are machines too."
    if thought and thought.is_branch:
        pulls = f"{last}'s pulls were shared among them. ▶ is {_record(thought.found)}."
    else:
        pulls = "The advisor pulls them afresh, since the search had not got far here."
    return [headline, replies, pulls]


def _random_game(pull: RandomGame) -> list[str]:
    move, board, mover = move_name(pull.move), pull.board, pull.start.turn
    if not board.is_over:
        made = len(board.moves) - len(pull.start.moves)
        return [
            f"One pull of {move}: move {made}",
            f"{mover.name.title()} plays {move}. Then both sides play at random, to the very end.",
        ]
    final = score_as_it_stands(board)
    result, payout = ("won", 1) if final.winner is mover else ("lost", 0)
    return [
        f"One pull of {move}: it pays {payout}",
        f"{mover.name.title()} played {move}, and {result} a random game by {abs(final.lead):g}.",
        "One such game says little. The mean of many tells good moves from bad.",
    ]


def _ending(board: Board, score: Score | None, lettered: bool) -> list[str]:
    if board.resigned is YOU:
        return ["You resigned. White wins."]
    if not score:
        return ["White resigns. You win!", "Almost none of its pulls paid, so it saw no hope."]
    result = "You win by {:g}!" if score.winner is YOU else "White wins by {:g}."
    black, white = score.black.bit_count(), score.white.bit_count()
    lines = [
        result.format(abs(score.lead)),
        f"You have {count(black, 'point')}. White has {white}, plus {score.komi:g} for going "
        "second.",
        f"Each stone and each {'small x or o' if lettered else '■'} is a point.",
    ]
    if score.dead:
        mark = "#" if lettered else "×"
        lines[-1] += f" A stone marked {mark} could not live, and counts for the other side."
    if score.neutral:
        lines[-1] += " Bare points reach both sides, so they count for nobody."
    return lines


def commentary(view: GoView, lettered: bool) -> list[str]:
    """A headline, and then paragraphs on the board, whose stones may be `lettered`."""
    if view.random_game:
        return _random_game(view.random_game)
    if view.path:
        return _inside(view)
    if view.game.board.is_over:
        return _ending(view.game.board, view.score, lettered)
    return _its_turn(view) if view.game.is_its_turn else _your_turn(view)
