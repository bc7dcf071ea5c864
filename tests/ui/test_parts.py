"""The parts that screens are drawn from, on a bare canvas."""

from dataclasses import replace

import numpy as np
import pytest

from slotgame import advise
from slotgame.bandit.deal import Deal
from slotgame.game.reels import Symbol, line_for
from slotgame.play.view import draw_pay_table
from slotgame.ui.cabinets.faces import faces_in_game, faces_of_records, turned_over
from slotgame.ui.cabinets.floor import draw_cabinets, fit
from slotgame.ui.drawing.canvas import Canvas
from slotgame.ui.drawing.chart import Axis, Curve, chart
from slotgame.ui.parts.advisor_table import draw_advisor_table
from slotgame.ui.parts.plots import draw_beliefs
from tests.bandit.support import CLASSIC, JACKPOT, PACHISLOT
from tests.support import every_hall, played


def drawn(draw, *arguments, **options):
    canvas = Canvas(80, 12)
    draw(canvas, canvas.box, *arguments, **options)
    return [" ".join("".join(chars).split()) for chars, _, _ in canvas.rows]


def test_a_pay_table_may_have_three_rows():
    hall = type(JACKPOT)()
    hall.display = replace(JACKPOT.display, pay_table=(1, 2, 5))
    assert drawn(draw_pay_table, hall)[0] == "PAYS %%% 1 ◆◆◆ 2+ ΩΩΩ 5+"
    wins = [line_for(hall, coins, 0) for coins in (1, 4, 5)]
    assert wins == [(symbol,) * 3 for symbol in (Symbol.CHERRY, Symbol.GEM, Symbol.BELL)]


def test_the_table_shows_only_the_chosen_columns_under_any_labels():
    advice = advise("3/10 6/8")
    rows = drawn(draw_advisor_table, advice, only=["pulls", "mean"], labels=["D4", "pass"])
    assert rows[:3] == ["# pulls mean", "D4 10 0.30", "▶pass 8 0.75"]
    rows = drawn(draw_advisor_table, advice, only=["mean", "bars"], show_pick=False)
    assert "●" in rows[2]
    assert not set("▲▶") & set("".join(rows))


def test_an_agents_own_scores_take_the_place_of_the_ucb():
    rows = drawn(draw_advisor_table, advise("3/10 6/8"), own_scores=np.array([12.34, np.nan]))
    assert rows[0].startswith("# pulls mean score")
    assert rows[1].startswith("1 10 0.30 12.3")
    assert rows[2].startswith("2 8 0.75 –")
    assert not set("▲▶") & set("".join(rows))


def test_the_table_and_the_chart_close_in_on_small_means():
    advice = advise("12/40000 25/41000")
    assert "0.00030" in drawn(draw_advisor_table, advice)[1]
    assert "0.0006" in drawn(draw_beliefs, advice, [0, 1])[-1].split()


def test_a_counter_leads_with_its_rates_and_the_chance_of_a_high_setting():
    rows = drawn(draw_advisor_table, advise("3000:11:12:505", hall="pachislot"))
    assert rows[0] == "# spins BIG REG grapes setting 4+ expected P(best)"
    assert rows[1].startswith("▶ 1 3,000 1/273 1/250 1/5.94 39%")
    faces = faces_in_game(played(made=0, hall="pachislot").you, 0)
    shown = " ".join(drawn(draw_cabinets, fit(Deal(PACHISLOT, 8, 1, 0), 80, 9), faces))
    assert (shown.count("2000 sp"), shown.count("BIG "), shown.count("new")) == (8, 8, 0)


def test_cabinets_are_drawn_from_plain_records_and_turn_over():
    faces = faces_of_records(CLASSIC, np.array([[10, 0], [3, 0]]))
    layout = fit(Deal(CLASSIC, 2, 1, 0), 40, 12)
    shown = " ".join(drawn(draw_cabinets, layout, faces))
    assert "3 coins in 10" in shown
    assert "not played" in shown
    small = fit(Deal(CLASSIC, 2, 1, 0), 26, 12)
    shown = " ".join(drawn(draw_cabinets, small, turned_over(CLASSIC, faces, [0.25, 0.75])))
    assert shown.index("0.25") < shown.index("0.75")
    assert shown.index("a pull") < shown.index("BEST")


@every_hall
@pytest.mark.parametrize("shows_truth", [False, True])
def test_the_table_stays_within_its_box(hall, shows_truth):
    game = played(made=20, hall=hall).you
    advice, truth = game.advice(20), game.first_means if shows_truth else None
    for width in range(20, 125):
        canvas = Canvas(140, 12)
        draw_advisor_table(canvas, canvas.box._replace(width=width), advice, truth=truth)
        rows = ["".join(chars) for chars, _, _ in canvas.rows]
        assert max(len(row.rstrip()) for row in rows) <= width
        assert "mean" in rows[0] or "4+" in rows[0]


def test_a_chart_names_each_line_where_it_ends_and_in_their_order():
    canvas = Canvas(40, 8)
    curves = [Curve("low", "gold", [0, 5], [0, 1]), Curve("high", "rival", [0, 5], [0, 1.3])]
    chart(canvas, canvas.box, "", curves, Axis(0, 10), Axis(0, 10))
    rows = ["".join(row[0]) for row in canvas.rows]
    assert (rows[5].find("high"), rows[6].find("low")) == (21, 21)


def test_a_jackpot_cabinet_keeps_its_payouts_apart():
    you = played([0] * 4, hall="jackpot", means="3,3").you
    marks = [f"{coins:.0f}" if coins else "·" for coins in you.outcomes(4)[0]]
    assert faces_in_game(you, 4)[0].results.split() == [m if len(m) < 2 else "★" for m in marks]
