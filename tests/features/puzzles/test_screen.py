from datetime import date
from functools import partial

import pytest

from slotgame.features.puzzles.screen import daily_five, from_review, practise
from slotgame.features.puzzles.store import ProgressFile, attempts_path
from slotgame.features.puzzles.words import reason, records, verdict, where_it_flips
from slotgame.game.review import Review
from slotgame.ui.drawing.canvas import Canvas
from tests.support import every_hall, played
from tests.ui.support import all_text, place, press, running, text, until

DAY = date(2027, 1, 1)  # its answers are 1, 1, 3, 5 and 3
practice, daily = partial(practise, seed=1), partial(daily_five, day=DAY)


async def solve(pilot):
    await press(pilot, str(pilot.app.screen.puzzle.position.best + 1))


async def test_the_question_gives_nothing_away_and_the_answer_says_all():
    async with running(practice) as pilot:
        assert "won 22/24" in text(pilot)
        told = ("teaches", "greedy pulls 2 ✓", "ucb pulls 1 X", "UCB is wrong", "over 0.85")
        assert not any(words in text(pilot) for words in told)
        await press(pilot, "enter", "3", "1", "2")  # only the 1 is an answer
        assert all(words in text(pilot) for words in told)
        assert "WRONG  Machine 2 is the right pull; 1 costs 0.15 coins." in text(pilot)
        assert len(attempts_path().read_text().splitlines()) == 1


async def test_three_right_answers_bring_a_harder_puzzle_and_the_difficulty_is_kept():
    async with running(practice) as pilot:
        for _ in range(3):
            await solve(pilot)
            await press(pilot, "enter")
        assert "3 of 3" in text(pilot)
        assert len(pilot.app.screen.puzzle.position.pays) == 3
    async with running(practice) as pilot:
        assert "difficulty 2" in text(pilot)


@pytest.mark.parametrize("animated", [False, True])
async def test_a_key_slides_to_the_flip_and_back(animated):
    async with running(daily, animated=animated) as pilot:
        await press(pilot, "right", "enter", "f")
        what_ifs = pilot.app.screen.answer.what_ifs
        left = what_ifs.positions[what_ifs.flip].left
        await until(pilot, lambda: f"With {left} pulls left, machine 2 is the right" in text(pilot))
        await press(pilot, "left")
        assert f"With {left - 1} pulls left, machine 1 is the right" in text(pilot)
        await press(pilot, "f")
        await until(pilot, lambda: "RIGHT" in text(pilot))


async def test_the_mouse_answers_slides_and_goes_on():
    async with running(daily) as pilot:
        await pilot.click(offset=place(pilot, "won 0/2"))
        await until(pilot, lambda: "2 costs" in text(pilot))
        x, y = place(pilot, " 80 left")
        await pilot.click(offset=(x - 1, y))
        await until(pilot, lambda: "With 80 pulls left, machine 2" in text(pilot))
        await pilot.click(offset=place(pilot, "enter next"))
        await until(pilot, lambda: "puzzle 2" in text(pilot))


async def test_a_daily_attempt_is_on_disk_before_its_answer_shows(monkeypatch):
    async with running(daily) as pilot:
        screen, answers_at_sync = pilot.app.screen, []
        monkeypatch.setattr("os.fsync", lambda file: answers_at_sync.append(screen.answer))
        await press(pilot, "2")
        assert answers_at_sync == [None]
        assert ProgressFile().progress.daily(DAY)[0] is False


async def test_the_daily_five_go_on_where_they_stopped_and_only_first_attempts_count():
    async with running(daily) as pilot:
        await press(pilot, "2")
    async with running(daily) as pilot:
        await press(pilot, *["1", "enter", "3", "enter", "5", "enter", "3", "enter", "r", "1"])
        assert "your first attempt counts" in text(pilot)
    async with running(daily) as pilot:
        await press(pilot, "c")
        assert "slotgame puzzles 2027-01-01: X ✓ ✓ ✓ ✓  4/5" in all_text(pilot)
        await press(pilot, "escape", "z")
        assert "weakest: too late to explore" in text(pilot)


async def test_practice_leads_to_the_daily_five_and_back(monkeypatch):
    monkeypatch.setattr("slotgame.features.puzzles.screen.today", lambda: DAY)
    async with running(practice) as pilot:
        await press(pilot, "d")
        assert "won 15/31" in text(pilot)
        await press(pilot, "escape")
        assert "won 22/24" in text(pilot)


async def test_damaged_progress_is_named():
    attempts_path().parent.mkdir(parents=True)
    attempts_path().write_text("{")
    async with running(practice) as pilot:
        assert "leaves out 1 line" in text(pilot)


async def test_puzzles_go_on_when_progress_cannot_be_saved():
    async with running(practice) as pilot:
        attempts_path().mkdir(parents=True)
        await solve(pilot)
        assert "RIGHT" in text(pilot)
        assert "not being saved" in text(pilot)


async def test_a_review_leads_to_its_puzzles_and_back():
    async with running(played("random", pulls=20)) as pilot:
        review = pilot.app.screen
        await press(pilot, "z")
        while pilot.app.screen is not review:
            assert "YOUR PULLS" in text(pilot)
            await solve(pilot)
            assert "you chose" in text(pilot)
            await press(pilot, "enter")
        assert "This time you chose well in" in text(pilot)
        assert not attempts_path().exists()


async def test_a_game_with_no_costly_pull_says_so():
    async with running(played("gittins", seed=1)) as pilot:
        await press(pilot, "z")
        assert "No pull of yours cost enough" in text(pilot)


def painted(pilot, size):
    canvas = Canvas(*size)
    pilot.app.screen.paint(canvas)
    return " ".join(" ".join("".join(chars) for chars, _, _ in canvas.rows).split())


async def test_a_narrow_title_drops_the_weakest_theme_whole():
    async with running(daily) as pilot:
        await press(pilot, "2")
    async with running(practice) as pilot:
        assert "difficulty 1 ···; weakest: too late to explore" in painted(pilot, (80, 24))
        await press(pilot, "2")
        assert "difficulty 1 ●·· 1 of 1" in painted(pilot, (60, 18))


@every_hall
@pytest.mark.parametrize(("machines", "pulls"), [(2, 12), (5, 30), (20, 150)])
async def test_all_of_an_answer_shows_in_any_hall_and_at_any_size(hall, machines, pulls):
    game = played([n % machines for n in range(pulls)], hall=hall, machines=machines, pulls=pulls)
    sizes = (60, 18), (80, 24), (110, 35), (120, 40), (60, 70), (300, 18)
    async with running(partial(from_review, grades=Review.of(game).you)) as pilot:
        puzzle = pilot.app.screen.puzzle
        for size in sizes:
            assert "Which machine now" in painted(pilot, size)
            if hall != "pachislot" and puzzle.position.pulls[0]:
                assert records(puzzle)[0] in painted(pilot, size)
        await press(pilot, "1")
        flip = where_it_flips(puzzle.what_ifs())
        for size in sizes:
            assert flip in painted(pilot, size)
            for words in (
                verdict(puzzle, 0),
                reason(puzzle, 0),
                " cost",
                "ucb pulls",
                "1 left",
                "q quit",
            ):
                assert words in painted(pilot, size), size


async def test_one_key_turns_a_review_into_puzzles_and_escape_comes_back():
    async with running(played("random")) as pilot:
        review = pilot.app.screen
        await press(pilot, "z")
        assert "1 of 5: choose again" in text(pilot)
        await press(pilot, "escape")
        assert pilot.app.screen is review
