import pytest

from slotgame.features.tour.store import keep_place
from slotgame.features.tour.words import Topic
from tests.ui.support import running, text


@pytest.mark.parametrize(("line", "title"), [("tour", "The trap"), ("tour 4", "How long to look")])
async def test_it_opens_at_the_chapter_given_or_kept(opened, line, title):
    keep_place(Topic.INTERVAL)
    async with running(opened(line)) as pilot:
        assert title in text(pilot)


@pytest.mark.parametrize("chapter", ["0", "9", "two"])
def test_a_chapter_that_the_tour_lacks_is_refused(slotgame, chapter):
    result = slotgame(f"tour {chapter}")
    assert result.status == 2
    assert f"from 1 to 8, not '{chapter}'" in result.err
