import pytest

from slotgame.cli import tour
from slotgame.storage.tour import keep_place
from slotgame.text.tour import Topic
from tests.tui.support import running, text


@pytest.mark.parametrize(("line", "title"), [("tour", "The trap"), ("tour 5", "How long to look")])
async def test_it_opens_at_the_chapter_given_or_kept(slotgame, monkeypatch, line, title):
    shown = []
    monkeypatch.setattr(tour, "show", lambda first, still: shown.append(first()))
    keep_place(Topic.INTERVAL)
    assert slotgame(line).status == 0
    async with running(shown.pop()) as pilot:
        assert title in text(pilot)


@pytest.mark.parametrize("chapter", ["0", "9", "two"])
def test_a_chapter_that_the_tour_lacks_is_refused(slotgame, chapter):
    result = slotgame(f"tour {chapter}")
    assert result.status == 2
    assert f"from 1 to 8, not '{chapter}'" in result.err
