import itertools
import threading

import pytest

from slotgame.ui.jobs import once
from slotgame.ui.page import Page
from tests.ui.support import running, settle, until


class Blank(Page):
    def draw(self, canvas, box):
        pass


async def test_results_come_in_order_on_the_screens_thread_from_work_on_another():
    def steps():
        yield from (1, None, 2)
        yield threading.current_thread()

    got = []
    async with running(page := Blank()) as pilot:
        page.start_job(steps(), lambda result: got.append((result, threading.current_thread())))
        await settle(pilot)
    results, threads = zip(*got, strict=True)
    assert results[:2] == (1, 2)
    assert set(threads) == {threading.current_thread()} != {results[2]}


async def test_a_cancelled_job_stops_and_is_not_heard_from():
    got, made = [], []

    def steps():
        for number in itertools.count():
            made.append(number)
            yield number

    def receive(number):
        got.append(number)
        if number == 2:
            job.cancel()

    async with running(page := Blank()) as pilot:
        job = page.start_job(steps(), receive)
        await settle(pilot)
        await pilot.pause(0.05)
    assert got == made == [0, 1, 2]


async def test_a_job_that_hangs_holds_up_no_other_and_its_late_result_is_dropped():
    got, began, released = [], threading.Event(), threading.Event()
    async with running(page := Blank()) as pilot:
        hung = page.start_job(once(lambda: began.set() or released.wait()), got.append)
        page.start_job(once(lambda: "quick"), got.append)
        await until(pilot, lambda: got and began.is_set())
        hung.cancel()
        released.set()
        await pilot.pause(0.05)
    assert got == ["quick"]


async def test_a_job_waits_while_its_page_is_hidden_and_ends_when_it_closes():
    got = []
    async with running(Blank()) as pilot:
        pilot.app.push_screen(page := Blank())
        job = page.start_job(itertools.count(), got.append)
        await until(pilot, lambda: got)
        pilot.app.push_screen(Blank())
        await pilot.pause(0.05)
        hidden_at = len(got)
        await pilot.pause(0.05)
        assert len(got) <= hidden_at + 1
        pilot.app.pop_screen()
        await until(pilot, lambda: len(got) > hidden_at + 3)
        await pilot.app.pop_screen()
        assert job.cancelled


async def test_an_error_in_a_job_is_not_swallowed():
    async def run():
        async with running(page := Blank()) as pilot:
            page.start_job(once(lambda: 1 / 0))
            await until(pilot, lambda: pilot.app.return_code)

    with pytest.raises(ZeroDivisionError):
        await run()
