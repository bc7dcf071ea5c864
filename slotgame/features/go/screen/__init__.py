"""A game of Go against ucb, with its search on show."""

from dataclasses import replace
from pathlib import Path
from threading import Event
from typing import Any, ClassVar

from slotgame.bandit.deal import random_seed
from slotgame.features.go import words
from slotgame.features.go.rules.board import Board
from slotgame.features.go.rules.game import LEAST_PULLS_TO_SHOW, GoGame
from slotgame.features.go.rules.player import stones_to_capture
from slotgame.features.go.rules.points import PASS, SIZE, point_at, row_and_column
from slotgame.features.go.rules.search import Search
from slotgame.features.go.rules.view import GoView, RandomGame, SearchSoFar
from slotgame.features.go.screen.jobs import LINGERING, play_out, think
from slotgame.features.go.screen.layout import draw_go
from slotgame.features.go.store import GoFile
from slotgame.ui.drawing.canvas import Box, Canvas
from slotgame.ui.jobs import Job
from slotgame.ui.keys import COMMON_KEYS, key, letter
from slotgame.ui.look import look_of
from slotgame.ui.page import Page
from slotgame.ui.shell import Shell

_CENTRE = point_at(SIZE // 2, SIZE // 2)
_ONLY_IN_PLAY = ("point", "step_in", "random_game", "follow", "pass", "resign", "toggle_advisor")


class GoScreen(Page):
    BINDINGS: ClassVar = [
        key("left,h", "move(0, -1)", tip="choose a point", shown_as="arrows hjkl"),
        key("right,l", "move(0, 1)"),
        key("up,k", "move(-1, 0)"),
        key("down,j", "move(1, 0)"),
        letter("p", "new_game"),
        key("enter", "point", "play", "play there, as a click does"),
        letter("i", "step_in"),
        letter("w", "random_game"),
        letter("a", "toggle_advisor"),
        key("space", "follow", tip="follow the advice, or hurry"),
        letter("y", "pass", in_row=False),
        letter("u", "undo", in_row=False),
        letter("x", "resign", in_row=False),
        letter("o", "strength", in_row=False),
        *COMMON_KEYS,
    ]
    guide = words.GUIDE

    def __init__(self, file: GoFile) -> None:
        super().__init__()
        self._file = file
        self.state = GoView(file.game, _CENTRE)
        self._job: Job | None = None
        self._hurry = Event()
        self._tree: Search | None = None  # the finished search of the game's own board
        self._follows_advice = False  # as soon as there is some
        self._random_games = 0
        self._warned_of = 0  # the stones that have held up a pass

    def on_mount(self) -> None:
        self.app.store.keep(self._file)
        self._look()

    def on_unmount(self) -> None:
        self.app.store.put_away(self._file)

    def draw(self, canvas: Canvas, box: Box) -> None:
        lettered = look_of(self.app).in_ascii or self.app.no_color
        draw_go(canvas, box, self.state, lettered)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        is_over = self.state.game.board.is_over
        if action in _ONLY_IN_PLAY:
            return not is_over
        if action == "new_game":
            return is_over
        return super().check_action(action, parameters)

    @property
    def can_go_back(self) -> bool:
        return self.state.is_exploring or super().can_go_back

    def hint_at(self, key: str) -> None:
        if self.state.game.board.is_over:
            self.tell("The game is over. Press p for a new one, or u to take back your move.")
        elif key == "p":
            self.tell("For a new game, finish this one or press x to resign. To pass, press y.")
        else:
            super().hint_at(key)

    def _show(self, **changes: Any) -> None:
        self.state = replace(self.state, **changes)
        self.redraw()

    def _change(self, game: GoGame, thought: SearchSoFar | None = None) -> None:
        """Save the game, and then show it."""
        self._file.game = game
        self.app.store.save()
        self.state, self._tree, self.notice = GoView(game, self.state.cursor, (), thought), None, ""
        self._look()

    def _stop(self) -> None:
        if self._job:
            self._job.cancel()
        self._hurry.set()
        self._hurry, self._follows_advice = Event(), False
        if self.app.animation_level == "none":
            self._hurry.set()

    def _look(self) -> None:
        """Start whatever work the board on show needs."""
        self._stop()
        self.redraw()
        game, path, board = self.state.game, self.state.path, self.state.board
        if board.is_over:
            return
        if not path:
            if game.is_its_turn or game.advisor_shown:
                self._think(self._tree or game.search())
        elif self._tree and (branch := self._tree.snapshot(*path)).total >= LEAST_PULLS_TO_SHOW:
            self._show(thought=SearchSoFar(branch, branch.total, is_branch=True))
        else:
            self._think(game.search_ahead(board))

    def _think(self, search: Search) -> None:
        game, is_real = self.state.game, not self.state.path
        its_turn = is_real and game.is_its_turn

        def receive(thought: SearchSoFar) -> None:
            self._show(thought=thought)
            if is_real and thought.found.total == search.playouts:
                self._tree = search
            if thought.move is not None and its_turn:
                self._change(game.play(thought.move), thought)
            elif thought.move is not None and self._follows_advice:
                self._play(thought.move)

        steps = think(search, self._hurry, LINGERING if its_turn else 0)
        self._job = self.start_job(steps, receive)

    def _may_play(self, move: int) -> bool:
        if reason := self.state.board.why_illegal(move):
            self.tell(f"{reason.explain(move)}.")
        return reason is None

    def _play(self, move: int) -> None:
        if self.state.random_game:
            self._leave_random_game()
        elif self.state.path:
            self._step_into(move)
        elif self.state.game.is_its_turn:
            self._hurry.set()
        elif move == PASS:
            self._pass()
        elif self._may_play(move):
            self._show(cursor=move)
            self._change(self.state.game.play(move))

    def _pass(self) -> None:
        """Any pass of yours may end the game, so first point out what it would leave standing."""
        stones = stones_to_capture(self.state.board)
        if stones & ~self._warned_of:
            self._warned_of |= stones
            self._show(to_capture=stones)
        else:
            self._change(self.state.game.play(PASS))

    def _step_into(self, move: int) -> None:
        if self._may_play(move):
            self._show(path=(*self.state.path, move), thought=None, random_game=None)
            self._look()

    def _leave_random_game(self) -> None:
        """Skip to its end, or from there go back."""
        if self.state.random_game and self.state.random_game.board.is_over:
            self.action_back()
        else:
            self._hurry.set()

    def action_move(self, down: int, across: int) -> None:
        row, column = row_and_column(self.state.cursor)
        self._show(cursor=point_at((row + down) % SIZE, (column + across) % SIZE))

    def action_point(self, point: int | None = None) -> None:
        if point is not None:
            self.notice = ""
            self._show(cursor=point)
        self._play(self.state.cursor)

    def action_pass(self) -> None:
        self._play(PASS)

    def action_follow(self) -> None:
        game, thought = self.state.game, self.state.current
        if self.state.is_exploring or game.is_its_turn:
            self._hurry.set()
        elif not game.advisor_shown:
            self.tell("The advisor is hidden. Press a to show it, or enter to play.")
        elif thought and thought.move is not None:
            self._play(thought.move)
        else:
            self._follows_advice = True
            self._hurry.set()

    def action_step_in(self) -> None:
        self._step_into(self.state.chosen_move)

    def action_step_in_row(self, row: int) -> None:
        if self.state.current and row < len(moves := self.state.current.found.moves):
            self._step_into(moves[row])

    def action_random_game(self) -> None:
        board, move = self.state.board, self.state.chosen_move
        if self._may_play(move):
            self._stop()
            self._random_games += 1
            self._show(random_game=RandomGame(board, move, board.play(move)))
            steps = play_out(board, move, self.state.game.seed + self._random_games, self._hurry)
            self._job = self.start_job(steps, lambda so_far: self._show(random_game=so_far))

    def action_back(self) -> None:
        if not self.state.is_exploring:
            super().action_back()
            return
        path = self.state.path if self.state.random_game else self.state.path[:-1]
        self._show(path=path, thought=None, random_game=None)
        self._look()

    def action_undo(self) -> None:
        if self.state.is_exploring:
            self.action_back()
        elif self.state.game.board.moves:
            self._change(self.state.game.undo())
        else:
            self.tell("There is no move to take back yet.")

    def action_resign(self) -> None:
        self._change(self.state.game.resign())

    def action_strength(self) -> None:
        self._change(self.state.game.with_next_strength())

    def action_toggle_advisor(self) -> None:
        game = self.state.game
        self._change(replace(game, advisor_shown=not game.advisor_shown))

    def action_new_game(self) -> None:
        self._warned_of = 0
        self._change(replace(self.state.game, board=Board(), seed=random_seed()))


def play_go(app: Shell) -> None:
    """Go on with the unfinished game, or start one."""
    if not app.return_to(GoScreen):
        file = GoFile(random_seed())
        screen = GoScreen(file)
        screen.notice = " ".join(words.unreadable(*each) for each in file.unreadable)
        app.push_screen(screen)


def resume_go(app: Shell, path: Path) -> None:
    """Go on with this game, or raise InputError."""
    if app.store.file_at(path, in_use=True):
        app.return_to(GoScreen)
        return
    file = GoFile(random_seed(), path)
    if app.return_to(GoScreen):  # only one is open at a time
        app.pop_screen()
    app.push_screen(GoScreen(file))
