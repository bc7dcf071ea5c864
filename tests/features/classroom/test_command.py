import re

import pytest

from slotgame.game.codes import daily, read_code


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("challenge --means 0.9,0.8", "cannot hold fixed means"),
        ("compare .", "no finished game"),
        ("compare nothing", "nothing.*No such file"),
        ("compare " + "x" * 300, "xxx.*(too long|No such file|Invalid argument)"),
    ],
)
def test_bad_input_gets_one_line_and_status_2(slotgame, command, cause):
    assert re.fullmatch(f"slotgame: .*{cause}.*\n", slotgame(command).refusal)


def test_a_challenge_deals_the_same_game_to_everyone(slotgame, opened):
    code = slotgame("challenge --hall jackpot --machines 3 --no-advisor").out
    game = opened("play", *code.lower().split("-")).game
    assert (game.deal, game.advisor_allowed) == read_code(code)
    assert (str(game.deal), game.advisor_allowed) == ("jackpot, 3 machines, 100 pulls", False)
    assert opened("play --daily").game.deal == daily().deal
