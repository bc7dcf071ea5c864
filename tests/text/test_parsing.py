import pytest
from hypothesis import given
from hypothesis import strategies as st

from slotgame.bandit.deal import PLAY, PRESETS
from slotgame.errors import InputError
from slotgame.text.deals import read_deal
from slotgame.text.parsing import read_number, read_whole
from slotgame.text.records import read_records
from tests.bandit.support import CLASSIC, JACKPOT, NORMAL, PACHISLOT, every_hall


def numbers(hall, *texts):
    return [tuple(record.fields.values()) for record in read_records(hall, texts)]


@pytest.mark.parametrize(
    "texts",
    [
        ["3/10", "500/2000"],
        ["3/10,500/2000"],
        ["3/10,500/2,000"],
        [" 3 / 10 ;\n500/2_000, "],
        ["3", "/", "10,", "500/2e3"],
        ["\uff13\uff0f\uff11\uff10\u3001\u3000500/2000"],
    ],
)
def test_records_are_read_however_they_are_parted(texts):
    assert numbers(CLASSIC, *texts) == [(3, 10), (500, 2_000)]


@pytest.mark.parametrize(
    "text", ["3.5/10 -1.2/4", "3,5/10 −1,2/4", "3,5/10,-1,2/4", "3,5/10;-1,2/4"]
)
def test_records_may_have_decimal_and_negative_coins_where_the_hall_pays_them(text):
    assert numbers(NORMAL, text) == [(3.5, 10), (-1.2, 4)]
    assert read_deal(PLAY, "normal", means="-1,5 0,25").means == (-1.5, 0.25)


def test_a_comma_may_mark_thousands_and_part_records_in_one_text():
    assert numbers(CLASSIC, "1,000/2,000,1,500/2,500") == [(1_000, 2_000), (1_500, 2_500)]
    assert numbers(PACHISLOT, "8,000 : 33 : 30 : 1,300, 300:1:2") == [
        (8_000, 33, 30, 1_300),
        (300, 1, 2, None),
    ]


@pytest.mark.parametrize(
    ("hall", "text", "cause"),
    [
        (CLASSIC, "11/10", "'11/10', the coins must be a whole number from 0 to 10"),
        (JACKPOT, "3/0", "'3/0', the coins must be a whole number from 0 to 0"),
        (CLASSIC, "-1/5", "not '-1'"),
        (CLASSIC, "0.5/5", "not '0.5'"),
        (CLASSIC, "1,100/1,000", "from 0 to 1,000, not '1,100'"),
        (CLASSIC, "1/1000000001", "from 0 to 1,000,000,000"),
        (CLASSIC, "nan", "COINS/PULLS, such as 3/10, not 'nan'"),
        (JACKPOT, "1/2,100,500/1,000", "part records with spaces"),  # it has two readings
        (PACHISLOT, "3/10", "SPINS:BIG:REG"),
        (PACHISLOT, "3000:11:12:0", "fits no setting: 3,000 spins give about 498 grapes, not 0"),
        (PACHISLOT, "3000:505:12", "fits no setting: 3,000 spins give about 12 BIG, not 505"),
        (NORMAL, "1,500/2,000", "could be 1.5 or 1500"),
        (PACHISLOT, "10:6:6", "more results than its 10 spins"),
    ],
)
def test_a_bad_record_is_named_with_what_is_allowed(hall, text, cause):
    with pytest.raises(InputError, match=cause):
        read_records(hall, [text, text])


@pytest.mark.parametrize("count", [0, 1, 1_001])
def test_too_few_or_too_many_records_are_refused_with_the_limit(count):
    with pytest.raises(InputError, match=f"from 2 to 1,000 records.* not {count:,}"):
        read_records(CLASSIC, ["1/2"] * count)


@every_hall
@given(text=st.text("0123456789,,//:: ;._e-\n\x1b", max_size=30) | st.text(max_size=10))
def test_any_text_is_read_or_refused_in_one_printable_line(hall, text):
    try:
        outcome = str(read_records(hall, [text, text]))
    except InputError as error:
        outcome = str(error)
    assert outcome.isprintable()


def test_a_deal_is_read_as_people_type_it():
    deal = read_deal(PLAY, hall=" Classic", pulls="10_000", seed="1,000", means="0.9, 0.8")
    assert (deal.hall, deal.machines, deal.pulls) == (CLASSIC, 2, 10_000)
    assert (deal.seed, deal.means) == (1_000, (0.9, 0.8))
    assert read_deal(PLAY, preset="Auer_11").means == PRESETS["auer-11"]


def test_each_hall_has_its_own_default_game():
    assert str(read_deal(PLAY)) == "classic, 5 machines, 100 pulls"
    assert str(read_deal(PLAY, "pachislot")) == "pachislot, 8 machines, 40 sittings"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"hall": "casino"}, "unknown hall 'casino': choose from classic, jackpot, pachislot"),
        ({"machines": 21}, "from 2 to 20, not 21"),
        ({"pulls": "0"}, "from 1 to 10,000, not '0'"),
        ({"seed": 2**64}, "the seed must be"),
        ({"means": "0,9,0,8"}, "write decimals with a point"),
        ({"means": "0.5,nan"}, "from 0 to 1, not 'nan'"),
        ({"means": "0.5"}, "from 2 to 20 means, not 1"),
        ({"means": 0.5}, "from 2 to 20 means, not 1"),
        ({"means": "0.5,0.6", "machines": 3}, "3 machines need 3 means"),
        ({"means": "1,2", "hall": "pachislot"}, "cannot be fixed in pachislot"),
        ({"means": "0.5,0.6", "preset": "auer-1"}, "one or the other"),
        ({"hall": "jackpot", "preset": "auer-1"}, "is for classic"),
    ],
)
def test_a_bad_deal_is_refused_with_the_cause(options, cause):
    with pytest.raises(InputError, match=cause):
        read_deal(PLAY, **options)


@pytest.mark.parametrize(
    "typed", ["12500", "12,500", "12.500", "12 500", "12\u202f500", "12'500", "12,500.0", "1.25e+4"]
)
def test_thousands_are_read_however_they_are_marked(typed):
    assert read_whole(typed, "pulls", 1, 10**6) == 12_500


@pytest.mark.parametrize(
    ("typed", "number"),
    [("0,5", 0.5), ("0,125", 0.125), ("−1,25", -1.25), ("1.250", 1.25), ("1.234,5", 1234.5),
     ("1,234.5", 1234.5), ("1,000,000", 1e6), ("1.000.000", 1e6), ("2,5e-3", 0.0025)],
)  # fmt: skip
def test_a_decimal_comma_is_read_where_it_is_plainly_meant(typed, number):
    assert read_number(typed, "V", -10, 10**6) == number


def test_a_number_with_two_readings_is_refused_with_both():
    with pytest.raises(InputError, match="pulls could be 20 or 20000"):
        read_deal(PLAY, pulls="20.000")
    with pytest.raises(InputError, match="pulls could be 4 or 4000"):
        read_records(CLASSIC, ["2/4.000", "3/9.000"])
    with pytest.raises(InputError, match=r"V could be 1\.5 or 1500"):
        read_number("1,500", "V", 0, 10**6)


@pytest.mark.parametrize(
    ("typed", "means"),
    [("1,5 0,8", (1.5, 0.8)), ("0,1;0,01", (0.1, 0.01)), ("0.9、0.8", (0.9, 0.8)),
     ("0,9, 0,8", (0.9, 0.8)), ("0,5; 1", (0.5, 1)), ("0,1", (0, 1)), ("1,2,3", (1, 2, 3)),
     ("0,1000", (0, 1_000)),
     ("[1, 2 , 3]", (1, 2, 3)), ("0.9,0.8 0.7;", (0.9, 0.8, 0.7)), ("0,5\t0,25\n", (0.5, 0.25))],
)  # fmt: skip
def test_means_are_read_with_either_decimal_mark(typed, means):
    assert read_deal(PLAY, "jackpot", means=typed).means == means


@pytest.mark.parametrize("typed", ["0,9,0,8", "1,05,2,5", "1,2, 3", "0,5 0.8", "1,5;0.8"])
def test_means_whose_commas_have_two_readings_are_refused(typed):
    with pytest.raises(InputError, match="write decimals with a point"):
        read_deal(PLAY, "jackpot", means=typed)
