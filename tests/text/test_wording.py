import pytest

from slotgame import advise
from slotgame.text.agent_reasons import why_pulled
from slotgame.text.formatting import chance, plain
from slotgame.text.readouts import readout
from slotgame.text.table import Table, lay_out
from tests.bandit.support import CLASSIC
from tests.support import every_hall, new_game


@pytest.mark.parametrize(("p", "shown"), [(0, "<1%"), (0.009, "<1%"), (0.5, "50%"), (1, ">99%")])
def test_a_chance_is_never_shown_as_certain(p, shown):
    assert chance(p) == shown


def test_true_means_take_the_digits_that_tell_them_apart():
    assert readout(CLASSIC).true_means([0.9, 0.8]) == ["0.90", "0.80"]
    assert readout(CLASSIC).true_means([0.531, 0.534]) == ["0.531", "0.534"]
    assert readout(CLASSIC).true_means([0.0003, 0.0006]) == ["0.00030", "0.00060"]


def test_what_a_terminal_would_obey_is_spelled_out():
    assert plain("山田\x1b[31m\n\u202e[/x]") == r"山田\x1b[31m\n\u202e[/x]"


def test_wide_characters_keep_a_table_in_line():
    table = Table(("<name", "n"), [("山田", "1"), ("Al", "22")])
    assert lay_out(table) == ["name   n", "山田   1", "Al    22"]


@pytest.mark.parametrize(
    ("records", "why"),
    [
        ("5/9 0/0", "UCB would pull 2: it tries every machine once."),
        ("9/10 2/10", "UCB would pull 1: it is top by mean"),
        ("40/50 1/2", "UCB would explore 2: it trails 1"),
    ],
)
def test_the_advisor_speaks_for_ucb(records, why):
    advice = advise(records)
    assert why in readout(advice.hall).why_advised(advice)


@pytest.mark.parametrize("records", ["9/10 2/2", "2/2 0/0"])
def test_a_ucb_above_1_is_explained(records):
    advice = advise(records)
    assert "It can pass 1" in readout(advice.hall).footnotes(advice, 1)[0]


@every_hall
def test_every_agent_accounts_for_every_pull(hall):
    for name in new_game().agents():
        game = new_game(hall, rival=name, pulls=30)
        game.finish_rival()
        for at, machine in enumerate(game.rival.machines):
            said = why_pulled(game.rival, at, game.rival.advice(at))
            assert said.startswith(f"{name} pulls {machine + 1}")
            assert "nan" not in said
            assert ", ," not in said


def test_an_agent_that_reads_counters_is_not_said_to_pass_over_a_machine_that_paid_better():
    game = new_game("pachislot", seed=7)
    game.finish_rival()
    said = {why_pulled(game.rival, at, game.rival.advice(at)) for at in range(40)}
    assert "gittins pulls 7, by the counters: none should pay more." in said
    assert not [sentence for sentence in said if "paid" in sentence]
