import pytest

from slotgame import advise
from slotgame.text.agent_reasons import why_pulled
from slotgame.text.formatting import chance, plain
from slotgame.text.reasons import footnotes, why_advised, workings
from slotgame.text.table import Table, lay_out
from tests.support import every_hall, new_game


@pytest.mark.parametrize(("p", "shown"), [(0, "<1%"), (0.009, "<1%"), (0.5, "50%"), (1, ">99%")])
def test_a_chance_is_never_shown_as_certain(p, shown):
    assert chance(p) == shown


def test_what_a_terminal_would_obey_is_spelled_out():
    assert plain("山田\x1b[31m\n\u202e[/x]") == r"山田\x1b[31m\n\u202e[/x]"


def test_wide_characters_keep_a_table_in_line():
    table = Table(("<name", "n"), [("山田", "1"), ("Al", "22")])
    assert lay_out(table) == ["name   n", "山田   1", "Al    22"]


@pytest.mark.parametrize(
    ("records", "why"),
    [
        ("5/9 0/0", "Pull 2, a first try"),
        ("9/10 2/10", "Pull 1 to exploit"),
        ("40/50 1/2", "Pull 2 to explore: it trails 1"),
        ("40/50 1/2", "1 is likelier best, 88% to 12%"),
        ("9/10 2/2", "1 is likelier best, 60% to 40%: 2 has had only 2 pulls"),
    ],
)
def test_the_advisor_says_why_and_owns_up_when_its_pick_is_not_the_likeliest_best(records, why):
    assert why in why_advised(advise(records))


@pytest.mark.parametrize("records", ["9/10 2/2", "2/2 0/0"])
def test_a_ucb_above_1_is_explained(records):
    assert "a score, so it can pass 1" in footnotes(advise(records), 1)[0]


def test_the_maths_has_the_live_numbers_put_in():
    rows = {name: working for name, working, _ in workings(advise("2/5 5/8 15/19 0/2 1/3"), 0)}
    assert rows["bonus"].endswith("sqrt(0.25 / 5 × ln 37) = 0.42")
    assert rows["D"].endswith("kl(0.40, 0.79) = 0.356")
    assert rows["KL bound"].startswith("0.26 > 1/n = 0.027")


@every_hall
def test_every_agent_accounts_for_every_pull(hall):
    for name in new_game().agents():
        game = new_game(hall, rival=name, pulls=30)
        game.advance_rival()
        for at, machine in enumerate(game.rival.machines):
            said = why_pulled(game.rival, at, game.rival.advice(at))
            assert said.startswith(f"{name} pulls {machine + 1}")
            assert "nan" not in said
            assert ", ," not in said
