from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from slotgame.bandit.deal import PLAY
from slotgame.bandit.halls import HALLS
from slotgame.errors import InputError
from slotgame.game.codes import Challenge, daily, read_code
from slotgame.text.deals import read_deal

CODE = "3VT4-D3WR-WAE1"


def test_a_code_deals_the_same_hall_in_every_release():
    deal, advisor_allowed = read_code(CODE)
    assert (str(deal), deal.seed, advisor_allowed) == (
        "classic, 5 machines, 100 pulls",
        1400257,
        False,
    )
    assert deal.tape().first_means[:, 0].round(4).tolist() == [
        0.7382,
        0.0743,
        0.251,
        0.8961,
        0.8289,
    ]


def test_a_date_deals_the_same_hall_in_every_release():
    challenge = daily(date(2027, 1, 1))
    assert (challenge.code, challenge.advisor_allowed) == ("HXGR-JM41-RE61", False)
    assert challenge.deal.tape().first_means[:, 0].round(4).tolist() == [
        0.6634,
        0.8708,
        0.0937,
        0.4892,
        0.5691,
    ]
    assert daily(date(2027, 1, 2)).code != challenge.code


@given(
    st.sampled_from(list(HALLS)),
    st.integers(2, 20),
    st.integers(1, 10_000),
    st.integers(0, 2**64 - 1),
    st.booleans(),
)
def test_a_code_holds_any_dealt_game(hall, machines, pulls, seed, allowed):
    challenge = Challenge(read_deal(PLAY, hall, machines, pulls, seed), allowed)
    assert read_code(challenge.code) == challenge


@pytest.mark.parametrize(
    "typed",
    [" 3vt4-d3wr-wae1\n", "3VT4 D3WR WAEl", "3vt4d3wrwaeI", "３ＶＴ４–D3WR—WAE1."],  # noqa: RUF001
)
def test_a_code_is_read_as_people_type_it(typed):
    assert read_code(typed) == read_code(CODE)


def test_every_wrong_missing_extra_or_swapped_character_is_refused():
    code, slips = CODE.replace("-", ""), set()
    for i in range(12):
        slips.add(code[:i] + code[i + 1 :])
        for char in "0123456789ABCDEFGHJKMNPQRSTVWXYZ":
            slips |= {code[:i] + char + code[i + 1 :], code[:i] + char + code[i:]}
        for j in range(i):
            slips.add(code[:j] + code[i] + code[j + 1 : i] + code[j] + code[i + 1 :])
    for slip in slips - {code}:
        with pytest.raises(InputError, match=slip):
            read_code(slip)
