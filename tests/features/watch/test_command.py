import re

import pytest


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("watch --pulls 1000001", "1 to 1,000,000"),
        ("watch --speed 0", "speed"),
        ("watch --agent ucb,ucb1,greedy,imed,random,thompson,gittins", "at most 6"),
    ],
)
def test_bad_input_gets_one_line_and_status_2(slotgame, command, cause):
    assert re.fullmatch(f"slotgame: .*{cause}.*\n", slotgame(command).refusal)


def test_a_code_deals_the_same_game_as_it_does_to_play(opened):
    code = "3VT4-D3WR-WAE1"
    assert opened("watch", code).players[0].deal == opened("play", code).game.deal
