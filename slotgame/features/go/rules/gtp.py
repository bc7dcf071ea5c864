"""The Go Text Protocol, version 2: a line of text in, and a response out."""

import math
import re
import time
from collections.abc import Callable
from dataclasses import dataclass, replace

from slotgame.errors import InputError
from slotgame.features.go.rules.board import Board, Colour
from slotgame.features.go.rules.player import choose_move, search_for
from slotgame.features.go.rules.points import (
    COLUMNS,
    RESIGN,
    SIZE,
    groups,
    move_name,
    point_at,
    points_in,
    read_move,
)
from slotgame.features.go.rules.scoring import score

_COLOURS = {"b": Colour.BLACK, "black": Colour.BLACK, "w": Colour.WHITE, "white": Colour.WHITE}
_MARKS = {Colour.BLACK: "X", Colour.WHITE: "O", None: "."}
_IGNORED = re.compile(r"#.*|[\x00-\x08\x0a-\x1f\x7f\ufeff]")  # comments, control codes and a BOM
_ANY_VERTEX = re.compile(r"[a-hj-z][0-9]{1,2}")  # on a board of any size
_SYNTAX_ERROR = "syntax error"
_MOVES_AHEAD = 20  # over which the main time that is left is always spread
_SPARE_SECONDS = 0.15  # for the last step of a search, and for the answer to arrive


def _read_colour(word: str) -> Colour:
    if word not in _COLOURS:
        raise InputError(_SYNTAX_ERROR)
    return _COLOURS[word]


def _read_number(word: str) -> float:
    try:
        number = float(word)
    except ValueError:
        raise InputError(_SYNTAX_ERROR) from None
    if not math.isfinite(number):
        raise InputError(_SYNTAX_ERROR)
    return number


def _read_count(word: str) -> int:
    number = _read_number(word)
    if number < 0 or not number.is_integer():
        raise InputError(_SYNTAX_ERROR)
    return int(number)


@dataclass
class _Clock:
    """One player's clock: main time, and then Canadian byo-yomi."""

    seconds: float = math.inf  # left in the main time, or in this period
    period_seconds: float = 0
    period_moves: int = 0
    moves: int = 0  # to be made in this period, or 0 in the main time

    def allowance(self) -> float:
        """The seconds that the next move may think for."""
        if self.moves:
            return self.seconds / self.moves - _SPARE_SECONDS
        in_a_period = self.period_seconds / self.period_moves if self.period_moves else 0
        return self.seconds / _MOVES_AHEAD + in_a_period - _SPARE_SECONDS

    def spend(self, seconds: float) -> None:
        """Charge for a move, since a controller need not say what is left."""
        self.seconds -= seconds
        if self.seconds <= 0 and not self.moves:
            self.seconds, self.moves = self.seconds + self.period_seconds, self.period_moves
        if self.moves == 1:
            self.seconds, self.moves = self.period_seconds, self.period_moves
        elif self.moves:
            self.moves -= 1


class Engine:
    """One conversation with a controller. A move takes `seconds`, or what the clock allows."""

    def __init__(self, seconds: float, version: str, seed: int) -> None:
        self.board = Board()
        self.has_quit = False
        self._seconds, self._seed = seconds, seed
        self._earlier: list[Board] = []  # for undo, since either colour may move at any time
        self._time_settings = _Clock()
        self._reset_clocks()
        # Each command's number of arguments, and what answers it.
        self._commands: dict[str, tuple[int, Callable[..., str | None]]] = {
            "protocol_version": (0, lambda: "2"),
            "name": (0, lambda: "slotgame"),
            "version": (0, lambda: version),
            "known_command": (1, lambda name: "true" if name in self._commands else "false"),
            "list_commands": (0, lambda: "\n".join(self._commands)),
            "quit": (0, self._quit),
            "boardsize": (1, self._boardsize),
            "clear_board": (0, self._clear_board),
            "komi": (1, self._komi),
            "play": (2, self._play),
            "genmove": (1, self._genmove),
            "undo": (0, self._undo),
            "time_settings": (3, self._set_time),
            "time_left": (3, self._time_left),
            "showboard": (0, self._showboard),
            "final_score": (0, self._final_score),
            "final_status_list": (1, self._final_status_list),
        }

    def respond(self, line: str) -> str:
        """The whole response, with its closing blank line. A line with no command gets none."""
        words = _IGNORED.sub("", line).lower().split()
        if not words:
            return ""
        number = words.pop(0) if re.fullmatch("[0-9]+", words[0]) else ""
        try:
            return f"={number} {self._run(words) or ''}\n\n"
        except InputError as error:
            return f"?{number} {error}\n\n"

    def _run(self, words: list[str]) -> str | None:
        if not words or words[0] not in self._commands:
            raise InputError("unknown command")
        name, *arguments = words
        argument_count, answer = self._commands[name]
        if len(arguments) != argument_count:
            raise InputError(_SYNTAX_ERROR)
        return answer(*arguments)

    def _quit(self) -> None:
        self.has_quit = True

    def _boardsize(self, size: str) -> None:
        if _read_number(size) != SIZE:
            raise InputError("unacceptable size")
        self._clear_board()

    def _clear_board(self) -> None:
        self.board, self._earlier = Board(self.board.komi), []
        self._reset_clocks()

    def _reset_clocks(self) -> None:
        self._clocks = {colour: replace(self._time_settings) for colour in Colour}

    def _set_time(self, main: str, period: str, stones: str) -> None:
        clock = _Clock(_read_number(main), _read_number(period), _read_count(stones))
        if min(clock.seconds, clock.period_seconds) < 0:
            raise InputError(_SYNTAX_ERROR)
        has_no_limit = clock.period_seconds > 0 and not clock.period_moves  # as GTP writes it
        self._time_settings = _Clock() if has_no_limit else clock
        self._reset_clocks()

    def _time_left(self, colour: str, seconds: str, stones: str) -> None:
        clock = self._clocks[_read_colour(colour)]
        clock.seconds, clock.moves = _read_number(seconds), _read_count(stones)

    def _komi(self, komi: str) -> None:
        self.board = replace(self.board, komi=_read_number(komi))

    def _play(self, colour: str, vertex: str) -> None:
        board = self.board.resumed(_read_colour(colour))
        if vertex != "pass" and not _ANY_VERTEX.fullmatch(vertex):
            raise InputError(_SYNTAX_ERROR)
        try:
            self._advance(board.play(read_move(vertex)))
        except InputError:
            raise InputError("illegal move") from None

    def _genmove(self, colour: str) -> str:
        board = self.board.resumed(_read_colour(colour))
        self._seed += 1
        clock, began = self._clocks[board.turn], time.monotonic()
        seconds = min(self._seconds, clock.allowance())
        move = choose_move(search_for(board, seconds, self._seed, time.monotonic))
        clock.spend(time.monotonic() - began)
        if move != RESIGN:  # which leaves the board as it is, and is no move to undo
            self._advance(board.play(move))
        return move_name(move)

    def _advance(self, board: Board) -> None:
        self._earlier.append(self.board)
        self.board = board

    def _undo(self) -> None:
        if not self._earlier:
            raise InputError("cannot undo")
        self.board = replace(self._earlier.pop(), komi=self.board.komi)

    def _showboard(self) -> str:
        lines = ["", "  " + " ".join(COLUMNS)]
        for row in range(SIZE):
            colours = [self.board.position.colour_at(point_at(row, n)) for n in range(SIZE)]
            lines.append(f"{SIZE - row} " + " ".join(_MARKS[colour] for colour in colours))
        return "\n".join(lines)

    def _final_score(self) -> str:
        lead = score(self.board).lead
        if lead == 0:
            return "0"
        return f"B+{lead:g}" if lead > 0 else f"W+{-lead:g}"

    def _final_status_list(self, status: str) -> str:
        """A line for each group. Those in seki are listed as alive, as area scoring counts them."""
        dead = score(self.board).dead
        shown = {"dead": dead, "alive": ~dead, "seki": 0}
        if status not in shown:
            raise InputError(_SYNTAX_ERROR)
        return "\n".join(
            " ".join(move_name(point) for point in points_in(group))
            for stones in self.board.position
            for group in groups(stones & shown[status])
        )
