import pytest


@pytest.mark.parametrize("chapter", ["0", "9", "two"])
def test_a_chapter_that_the_tour_lacks_is_refused(slotgame, chapter):
    result = slotgame(f"tour {chapter}")
    assert result.status == 2
    assert f"from 1 to 8, not '{chapter}'" in result.err
