import threading

from slotgame.game.pull_log import AgentLog
from slotgame.lab.own_agent import own_agent
from slotgame.play.replay import ReplayScreen
from tests.support import every_hall, played
from tests.ui.support import app_for, place, press, running, text, until


@every_hall
async def test_stepping_back_and_then_forward_gives_the_same_screen(hall):
    async with running(ReplayScreen(played(hall=hall, rival="thompson")), (120, 40)) as pilot:
        await press(pilot, "down", "down", "right")
        before = pilot.app.screen.view.canvas.rows
        await press(pilot, "left")
        assert pilot.app.screen.view.canvas.rows != before
        await press(pilot, "home", "end", "home", "down", "down", "right")
        assert pilot.app.screen.view.canvas.rows == before


async def test_the_replay_is_one_key_from_the_result_and_plays_to_the_end():
    async with running(played(pulls=30)) as pilot:
        await press(pilot, "r", *"+++++", "space")
        assert "pull 30/30   the end" in text(pilot)
        await press(pilot, "escape")
        assert "play on" in text(pilot)


async def test_the_mouse_scrubs():
    async with running(ReplayScreen(played())) as pilot:
        replay, y = pilot.app.screen, place(pilot, " game ")[1]
        await pilot.mouse_down(offset=(44, y))
        assert replay.at == 50
        await pilot.mouse_up(offset=(44, y))
        await pilot.click(offset=(78, y))
        assert replay.at == 100
        await pilot.click(offset=(77, y - 1))
        assert replay.at == 98


async def test_keys_visit_the_worst_pulls_in_turn():
    async with running(ReplayScreen(played("random"))) as pilot:
        replay, visited = pilot.app.screen, []
        for key in "]]][":
            await press(pilot, key)
            visited.append(replay.at)
            assert f"At pull {replay.at + 1}, machine" in text(pilot)
        assert visited == [replay.grades.worst[n] for n in (0, 1, 2, 1)]


async def test_one_key_goes_through_every_rival_at_the_same_moment():
    async with running(ReplayScreen(played())) as pilot:
        await press(pilot, "down")
        for name in "greedy gittins random ucb1 epsilon-greedy imed thompson kl-ucb ucb".split():  # noqa: SIM905
            await press(pilot, "o")
            assert f"{name} pulls" in text(pilot)
            assert "pull 10/100" in text(pilot)


async def test_another_rival_plays_after_one_has_hung():
    asked, released, game = threading.Event(), threading.Event(), played()
    hangs = AgentLog(game.deal, own_agent("hangs", lambda view: asked.set() or released.wait()))
    async with app_for(ReplayScreen(game, hangs)).run_test() as pilot:
        await until(pilot, asked.is_set)
        await press(pilot, "o", "end")
        assert "pull 100/100" in text(pilot)
    released.set()
