import pytest

from slotgame.app.help import HelpScreen
from slotgame.text.glossary import GLOSSARY
from tests.support import new_game
from tests.ui.support import running, text


@pytest.mark.parametrize("paragraphs", [1, 80])
async def test_help_of_any_length_scrolls_to_the_end_of_its_glossary_at_60_columns(paragraphs):
    async with running(new_game(), size=(60, 18)) as pilot:
        await pilot.app.push_screen(page := HelpScreen("A guide.\n" * paragraphs, []))
        page.scroll_by(100)
        await pilot.pause()
        last_row = text(pilot).split("\n")[-2]
        assert [*GLOSSARY.values()][-1].endswith(" ".join(last_row.split()[-2:]))
        assert last_row.strip()
