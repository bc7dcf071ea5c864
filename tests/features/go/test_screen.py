import re
import subprocess
import sys
from threading import Event

import pytest

from slotgame.errors import InputError
from slotgame.features.go.command import go
from slotgame.features.go.rules import scoring
from slotgame.features.go.rules.board import Board
from slotgame.features.go.rules.game import GoGame, move_after
from slotgame.features.go.rules.points import RESIGN, move_name, read_move
from slotgame.features.go.rules.snapshot import Snapshot
from slotgame.features.go.rules.view import GoView
from slotgame.features.go.screen import jobs as go_jobs
from slotgame.features.go.screen import play_go
from slotgame.features.go.words import RULES, totals
from tests.features.go.support import KO, SETTLED, WALLS, WON, after, area_lead, saved_go
from tests.ui.support import place, press, running, text, until


@pytest.fixture(autouse=True)
def quick_advisor(monkeypatch):
    monkeypatch.setattr("slotgame.features.go.rules.game.ADVISOR_PLAYOUTS", 1_500)
    monkeypatch.setattr("slotgame.features.go.screen.LEAST_PULLS_TO_SHOW", 10)


def state(pilot):
    return pilot.app.screen.state


def moves(pilot):
    return [move_name(move) for move in state(pilot).game.board.moves]


def prose(pilot):
    """The words beside the board at 80×24, unwrapped."""
    return " ".join(" ".join(row[40:] for row in text(pilot).split("\n")[1:17]).split())


async def test_keys_play_a_stone_white_answers_and_undo_takes_both_back():
    async with running(play_go) as pilot:
        assert all(rule in text(pilot) for rule in RULES)
        await press(pilot, "up", "left", "enter")
        assert moves(pilot)[0] == "C5"
        assert f"White played {moves(pilot)[1]}." in text(pilot)
        await press(pilot, "u")
        assert moves(pilot) == []
        await press(pilot, "u")
        assert "no move to take back" in text(pilot)


@pytest.mark.parametrize("size", [(60, 18), (80, 24), (120, 40)])
async def test_a_click_plays_the_point_that_the_labels_name(size):
    saved_go(advisor_shown=False)
    async with running(play_go, size) as pilot:
        rows = text(pilot).split("\n")
        x = next(row for row in rows if re.match(r" +A +B +C", row)).index("F")
        y = next(y for y, row in enumerate(rows) if row.lstrip().startswith("2 "))
        await pilot.click(offset=(x + 1, y))
        await until(pilot, lambda: len(moves(pilot)) == 2)
        assert moves(pilot)[0] == "F2"


@pytest.mark.parametrize(
    ("played", "keys", "reason"),
    [
        ("D4 C3", [], "D4 cannot be played: a stone is already there"),
        (KO, ["right"], "E4 cannot be played: taking straight back"),
        ("A1 C4 A2 E4 A3 D5 A4 D3", [], "D4 cannot be played: the stone would capture nothing"),
    ],
)
async def test_an_illegal_move_gets_its_reason(played, keys, reason):
    saved_go(played, advisor_shown=False)
    async with running(play_go) as pilot:
        await press(pilot, *keys, "enter")
        assert reason in text(pilot)
        assert moves(pilot) == played.split()


async def test_the_table_and_the_board_show_the_leader_and_space_plays_it():
    saved_go("D4 C3")
    async with running(play_go, (120, 40)) as pilot:
        found = state(pilot).thought.found
        best, pulls = move_name(found.choice), found.pulls[found.advice.pick]
        assert re.search(rf"▶ *{best} +{pulls} ", text(pilot))
        assert re.search(rf"^ {best[1]} .*[─▶ ] {pulls} [─◀ ]", text(pilot), re.MULTILINE)
        assert "▶ has the highest P(best)" in text(pilot)
        await press(pilot, "space")
        assert moves(pilot)[2] == best


async def test_without_the_advisor_only_whites_last_table_shows():
    saved_go(advisor_shown=False)
    async with running(play_go) as pilot:
        assert "P(best)" not in text(pilot)
        await press(pilot, "o", "enter")
        assert "White's choice: 3,000 pulls" in text(pilot)
        assert f"▶{moves(pilot)[1]}" in text(pilot)


async def test_stepping_in_shows_the_replies_within_the_same_search():
    saved_go("D4 C3")
    async with running(play_go) as pilot:
        root = state(pilot).thought.found
        await pilot.click(offset=place(pilot, f"▶{move_name(root.choice)}"))
        await until(pilot, lambda: "are machines too" in prose(pilot))
        replies = state(pilot).thought.found
        assert replies.board == root.board.play(root.choice)
        assert 0 < replies.total < root.pulls[root.advice.pick]
        await press(pilot, "i")
        assert "Your replies" in text(pilot)
        await press(pilot, "escape", "escape")
        assert state(pilot).thought.found == root
        assert moves(pilot) == ["D4", "C3"]


async def test_a_random_game_pays_by_its_board_and_changes_nothing():
    saved_go("D4 C3")
    async with running(play_go) as pilot:
        payouts = set()
        for _ in range(8):
            await press(pilot, "w")
            game = state(pilot).random_game.board
            payout = int(area_lead(game) > game.komi)
            assert game.is_over
            assert f"it pays {payout}" in text(pilot)
            payouts.add(payout)
        assert payouts == {0, 1}
        await press(pilot, "escape")
        assert moves(pilot) == ["D4", "C3"]
        assert "Your move" in text(pilot)


async def test_white_waits_while_you_look_into_its_search(monkeypatch):
    monkeypatch.setattr(go_jobs, "THINKING", 60)
    saved_go(advisor_shown=False)
    async with running(play_go, animated=True) as pilot:
        await pilot.press("enter", "left", "i")
        await press(pilot, "space")
        assert moves(pilot) == ["D4"]
        assert "Your replies to C4" in prose(pilot)
        await pilot.press("escape")
        await press(pilot, "space")
        assert len(moves(pilot)) == 2


async def test_two_passes_are_scored_with_the_dead_stone_marked():
    saved_go(SETTLED, advisor_shown=False)
    async with running(play_go) as pilot:
        await press(pilot, "y")
        assert "You win by 12.5! You have 35 points. White has 14, plus 8.5" in prose(pilot)
        assert "█×█" in text(pilot).split("\n")[8]
        await press(pilot, "p")
        assert moves(pilot) == []


async def test_a_pass_that_leaves_dead_stones_standing_is_questioned_once():
    saved_go(WON, advisor_shown=False)
    async with running(play_go) as pilot:
        await press(pilot, "y")
        assert "Stones marked ? look dead" in prose(pilot)
        assert "█?█" in text(pilot).split("\n")[8]
        assert moves(pilot) == WON.split()
        await press(pilot, "y")
        assert "White wins by 13.5" in prose(pilot)


async def test_a_game_is_not_thrown_away_by_one_key():
    saved_go(WALLS, advisor_shown=False)
    async with running(play_go) as pilot:
        await press(pilot, "p")
        assert "press x to resign" in text(pilot)
        await press(pilot, "x")
        assert "You resigned" in text(pilot)
        await press(pilot, "u")
        assert moves(pilot) == WALLS.split()


async def test_play_goes_on_when_it_cannot_be_saved(data):
    data.write_text("a file, where the folder should be")
    async with running(play_go) as pilot:
        await press(pilot, "a", "enter")
        assert len(moves(pilot)) == 2
        assert "not being saved" in text(pilot)
    assert "could not be saved" in pilot.app.losses[0]


async def test_every_state_survives_any_size():
    saved_go(WON)
    async with running(play_go) as pilot:
        for key in "i", "w", "escape", "escape", "y", "y":
            await press(pilot, key)
            for size in (1, 1), (60, 18), (60, 50), (79, 23), (200, 18), (110, 35), (250, 70):
                await pilot.resize_terminal(*size)
                await until(pilot, lambda size=size: pilot.app.screen.view.canvas.box[2:] == size)
                assert size == (1, 1) or "q quit" in text(pilot)


def test_even_the_gentlest_search_is_shown_growing(monkeypatch):
    monkeypatch.setattr(go_jobs, "THINKING", 0)
    monkeypatch.setattr(go_jobs, "_FRAME", -1)
    search = GoGame(1, after(Board(), "D4")).search()
    thoughts = [thought for thought in go_jobs.think(search, Event()) if thought]
    assert len({thought.found.total for thought in thoughts}) >= 8
    assert thoughts[-1].found.pulls[0] >= 4 * thoughts[-1].found.pulls[-1]


def test_resigning_while_it_thinks_is_your_resignation():
    assert GoGame(1, after(Board(), "D4 C3 E5")).resign().board == after(Board(), "D4 C3 resign")


def test_the_advisor_never_resigns_for_you():
    point = read_move("D4")
    assert move_after(Snapshot.of(Board(), [point], [100], [0])) == point
    assert move_after(Snapshot.of(Board().play(0), [point], [100], [0])) == RESIGN


def test_seconds_without_gtp_is_refused():
    with pytest.raises(InputError, match="--seconds is for --gtp"):
        go.main(["--seconds", "1"], standalone_mode=False)


def test_the_slot_game_imports_nothing_of_go():
    check = (
        "import sys, slotgame.app.main, slotgame.app.app;"
        "sys.exit('slotgame.features.go.rules' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0


def test_the_view_knows_who_won_and_whites_total_has_the_komi():
    board = after(Board(), f"{SETTLED} pass")
    assert GoView(GoGame(1, board), 0).you_have_won
    assert not GoView(GoGame(1, after(Board(), "resign")), 0).you_have_won
    assert totals(scoring.score(board)) == [("You", 35), ("White", 22.5)]
