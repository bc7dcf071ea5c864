import re
import shlex
from pathlib import Path

import pytest

from slotgame.game.codes import Challenge, read_code
from slotgame.storage.loading import load
from slotgame.storage.saved import encode
from tests.support import played, saved

ROOT = Path(__file__).parents[2]
PAGES = {path: path.read_text("utf-8") for path in (ROOT / "README.md", *ROOT.glob("docs/*.md"))}


def blocks(language, text):
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


@pytest.mark.parametrize("page", ["README", "commands", "playing", "match", "puzzles", "teaching"])
def test_the_commands_run(slotgame, opened, page):
    saved(played())
    Path("handed-in").mkdir()
    Path("handed-in/game.json").write_bytes(encode(played()))
    text = next(text for path, text in PAGES.items() if path.stem == page)
    commands = re.findall(r"^slotgame(.*)", "".join(blocks("sh", text)), re.MULTILINE)
    assert commands
    for command in commands:
        assert slotgame("", *shlex.split(command, comments=True)).status == 0


def test_every_link_leads_somewhere():
    for page, text in PAGES.items():
        for file, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", text):
            target = (page.parent / file).resolve() if file else page
            assert target.exists(), (page, file)
            if anchor:
                assert re.search(f"(?im)^#+ {anchor.replace('-', ' ')}$", PAGES[target]), anchor


def test_the_example_of_a_saved_game_opens(tmp_path):
    (tmp_path / "a.json").write_text(blocks("json", PAGES[ROOT / "docs/saved-games.md"])[0])
    assert load(tmp_path / "a.json").you.made == 3


def test_greedy_fails_in_the_lessons_hall_as_the_lesson_says():
    code = re.search(r"slotgame play (\S+)", PAGES[ROOT / "docs/teaching.md"])[1]
    deal, advisor_allowed = read_code(code)
    game = played("greedy", seed=deal.seed)
    assert (game.deal, advisor_allowed) == (deal, False)
    assert (game.you.coins(100), game.rival.coins(100)) == (38, 73)
    assert game.you.own(100)[:, 3].tolist() == [1, 0]
    assert game.you.first_means[3] / sorted(game.you.first_means)[-2] == pytest.approx(2, abs=0.05)


def test_the_readmes_recording_is_under_1_mb():
    assert (ROOT / "assets/play.gif").stat().st_size < 1_000_000


def test_a_code_typed_again_resumes_its_game_unless_a_rival_is_named(opened):
    game = played(made=3, advisor_allowed=False)
    saved(game)
    barred, allowed = (Challenge(game.deal, advisor).code for advisor in (False, True))
    assert opened("play", allowed).game.you.made == 0
    assert opened("play", barred, "--rival", "greedy").game.you.made == 0
    resumed = opened("play", barred)
    resumed.close()
    assert resumed.game.you.made == 3
