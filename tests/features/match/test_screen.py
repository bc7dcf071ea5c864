from functools import partial

import pytest

from slotgame.bandit.agents import AGENTS
from slotgame.bandit.textbook import TEXTBOOK_AGENTS
from slotgame.features.match.rules import RIVALS, deals_of
from slotgame.features.match.screen import open_match
from slotgame.features.match.screen.portrait import HEIGHT, WIDTH, draw_portrait
from slotgame.features.match.screen.rivals import _suggested
from slotgame.features.match.store import MatchFile, rivals_beaten, unfinished_match
from slotgame.lab.own_agent import own_agent
from slotgame.play.rivals import CHARACTERS, HOME_MADE, character_of
from slotgame.storage.game_file import resume_latest
from slotgame.ui.drawing.canvas import Box, Canvas
from tests.features.match.support import saved_match
from tests.support import new_game
from tests.terminal import SLOTGAME, Terminal
from tests.ui.support import menu_key, place, press, running, settle, text


async def test_a_new_match_offers_every_rival_and_saves_nothing_before_a_pull():
    async with running(partial(open_match, seed=7)) as pilot:
        assert "Press Enter to play ucb " in text(pilot)
        await press(pilot, "left", "left")
        await pilot.click(offset=place(pilot, "Press Enter"))
        await settle(pilot)
        assert "ROUND 1/10" in text(pilot)
        game = pilot.app.file.game
        assert (game.deal, game.rival.name) == (deals_of(7)[0], "ucb1")
        assert unfinished_match() is None
        await press(pilot, "1")
        assert unfinished_match("ucb1", 7)


async def test_a_round_ends_in_a_break_that_no_pulling_key_dismisses_with_the_review_a_key_away():
    saved_match(2, 49, like="greedy")
    async with running(open_match) as pilot:
        lead = pilot.app.file.game.lead(49)
        assert f"ROUND 3/10   pull 49/50  LW▸·······  match {2 + lead:+}" in text(pilot)
        await press(pilot, "a", "enter", "enter", "space", "1")
        assert "After 3 rounds, you trail by 24 coins" in text(pilot)
        await press(pilot, "v", "p")
        assert "Who won?" in text(pilot)
        await press(pilot, "escape", "p")
        assert "ROUND 4/10   pull 0/25  LWL▸" in text(pilot)
        assert "P(best)" not in text(pilot)


async def test_the_last_round_ends_the_match_and_a_win_suggests_the_next_rival():
    saved_match(9, 119, rival="ucb1")
    async with running(open_match) as pilot:
        await press(pilot, "enter")
        assert "You beat ucb1 by 66 coins over ten rounds" in text(pilot)
        assert (rivals_beaten(), unfinished_match()) == ({"ucb1"}, None)
        await press(pilot, "c")
        assert pilot.app.clipboard.endswith("slotgame match --seed 1 --rival ucb1")
        await press(pilot, "escape", "p", "p")
        assert pilot.app.file.game.rival.name == "thompson"
        assert "ROUND 1/10" in text(pilot)


async def test_plain_slotgame_the_history_and_the_menu_all_resume_a_round_inside_its_match():
    path = saved_match(1, 5).path
    async with running(resume_latest()) as pilot:
        assert "ROUND 2/10   pull 5/100" in text(pilot)
        await press(pilot, "1", "n", menu_key("Match"))
        assert "ROUND 2/10   pull 6/100" in text(pilot)
        await press(pilot, "n", "1")
        MatchFile.resume(path).close()  # it has been let go, for any other terminal
        await press(pilot, "g", "enter")
        assert "ROUND 2/10   pull 6/100" in text(pilot)
        await press(pilot, "1", "n", "1", "n", menu_key("Match"))
        assert "ROUND 2/10   pull 7/100" in text(pilot)


async def test_a_match_that_another_terminal_holds_is_left_alone():
    held = MatchFile.resume(saved_match(1).path)
    async with running(open_match) as pilot:
        assert "open in another terminal" in text(pilot)
        await press(pilot, "p", "1")
        assert unfinished_match() != held.path
        assert not held.round_has_begun
    held.close()


async def test_a_users_rival_plays_on_only_if_it_is_given_again():
    agent = own_agent("my.py:choose", lambda view: view.mean)
    saved_match(1, rival=agent)
    for given, rival in (None, "ucb"), (agent, "my.py:choose"):
        async with running(partial(open_match, rival=given)) as pilot:
            assert ("is not loaded" in text(pilot)) == (given is None)
            await press(pilot, "p")
            assert "ROUND 2/10" in text(pilot)
            assert pilot.app.file.game.rival.name == rival


async def test_a_match_goes_on_with_a_notice_where_nothing_can_be_saved(data):
    data.write_text("a file, where the folder should be")
    async with running(new_game()) as pilot:
        await press(pilot, "n", menu_key("Match"), "p", "1")
        assert "ROUND 1/10   pull 1/30" in text(pilot)
        assert "not being saved" in text(pilot)


async def test_every_screen_of_a_match_keeps_its_main_line_at_any_size():
    def check(pilot, *lines):
        for size in (60, 18), (80, 24), (110, 35), (60, 70), (300, 18), (220, 70):
            pilot.app.screen.paint(canvas := Canvas(*size))
            shown = "\n".join("".join(chars) for chars, _, _ in canvas.rows)
            assert all(line in shown for line in (*lines, "q quit")), shown

    saved_match(9, rival="epsilon-greedy")
    async with running(open_match) as pilot:
        check(pilot, "Press p for round 10", "After 9 rounds", "better.", "with no top prize.")
        await press(pilot, "o")
        check(pilot, "Press Enter to play ucb", "thompson")
        await press(pilot, "escape", "p")
        check(pilot, "pull 0/120", f"{pilot.app.screen._match.lead:+}")
    saved_match(10, seed=2)
    async with running(open_match) as pilot:
        check(pilot, "over ten rounds", "luck")


def test_a_match_survives_kill_9_within_a_round_and_between_rounds():
    command = (SLOTGAME, "match", "--no-animation")
    with Terminal(*command, "--rival", "UCB:0.5", "--seed", "7") as terminal:
        terminal.wait_for("Press Enter to play ucb:0.5")
        terminal.send("p")
        terminal.wait_for("pull 0/30")
        terminal.send("123" * 4)
        terminal.wait_for("pull 12/30")
    with Terminal(SLOTGAME, "--no-animation") as terminal:
        terminal.wait_for("ROUND 1/10   pull 12/30")
        terminal.send("123" * 6)
        terminal.wait_for("Press p for round 2")
    with Terminal(*command) as terminal:
        terminal.wait_for("Press p for round 2")
        assert "ucb:0.5" in terminal.text


def test_every_agent_has_a_face_a_motto_and_a_portrait_of_its_own():
    names = [*AGENTS, *TEXTBOOK_AGENTS, "my.py:choose"]
    for looks in picture, lambda name: character_of(name).face, lambda n: character_of(n).motto:
        assert len({looks(name) for name in names}) == len(names)
    assert len({picture("ucb", lead) for lead in (-1, 0, 1)}) == 3


def picture(rival, lead=0):
    canvas = Canvas(WIDTH, HEIGHT)
    draw_portrait(canvas, Box(0, 0, WIDTH, HEIGHT), rival, lead)
    return str(canvas.rows)


def test_a_tuned_agent_has_its_familys_looks_but_not_its_boast():
    assert picture("ucb:0") == picture("ucb")
    assert "doubt" not in character_of("ucb:0").motto
    assert character_of("ucb.py:choose") == CHARACTERS[HOME_MADE]


async def test_the_result_offers_the_review_of_the_worst_loss_first():
    saved_match(10, seed=4, like="greedy")
    async with running(open_match) as pilot:
        await press(pilot, "v")
        assert pilot.app.screen.game.final_lead == -39


@pytest.mark.parametrize(
    ("beaten", "suggested"),
    [("", "ucb"), ("random", "ucb"), ("ucb", "greedy"), ("ucb1 greedy", "gittins")],
)
def test_the_suggested_rival_is_ucb_and_then_the_next_stronger(beaten, suggested):
    assert RIVALS[_suggested(set(beaten.split()))] == suggested
    assert RIVALS[_suggested({*beaten.split(), "gittins"})] == "gittins"
