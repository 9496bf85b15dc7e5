from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from quizzes.kinds.number_reading import read_number

quick = settings(derandomize=True, max_examples=300, deadline=None)


def value(typed, quantity="number", mark="."):
    reading = read_number(typed, quantity, mark)
    return reading.value and Fraction(reading.value)


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("−0.5", "-1/2"),
        ("- 3", "-3"),
        ("minus 3", "-3"),
        ("+4", "4"),
        ("5.", "5"),
        ("1,5", "3/2"),
        ("1,234.5", "1234.5"),
        ("1.234,5", "1234.5"),
        ("1 234,5", "1234.5"),
        ("1\u202f234", "1234"),
        ("1'234'567", "1234567"),
        ("1,234,567", "1234567"),
        ("1,23,456", "123456"),
        ("3.145", "3.145"),
        ("٠٫٢٥", "1/4"),
        ("१२", "12"),
        ("１２．５", "12.5"),
        ("1½", "3/2"),
        ("1 1/2", "3/2"),
        ("-1 1/2", "-3/2"),
        ("4 096/5 618", "4096/5618"),
        ("2²", "4"),
        ("2^-1", "1/2"),
        ("-2^2", "-4"),
        ("2×10^3", "2000"),
        ("2.5E-3", "1/400"),
        ("10(9)/2", "45"),
        ("10 x 9 / 2", "45"),
        ("√0.49", "0.7"),
        ("sqrt(9)+log2(8)", "6"),
        ("007", "7"),
        ("0.1+0.2", "0.3"),
        ("$12.50", "12.5"),
        ("12 m/s", "12"),
        ("3 eggs", "3"),
        ("F1 = 0.4", "0.4"),
        ("F1: 0.4", "0.4"),
        ("0.4 = F1", "0.4"),
        ("the answer is about 0.4.", "0.4"),
        ("0.4 (40%)", "0.4"),
        ("0.4 or 40%", "0.4"),
        ("2 out of 5", "0.4"),
        ("40 percent", "0.4"),
        ("0.40 (2 d.p.)", "0.4"),
        ("0.40 to 2 decimal places", "0.4"),
        ("I think 0.4", "0.4"),
        ("k = 3", "3"),
        ("300 K", "300"),
        ("9.8 m/s²", "9.8"),
        ("25 cm^2", "25"),
        ("6,022e3", "6022"),
        ("1/(1+e^0)", "1/2"),
        ("2pi/π", "2"),
        ("false negative 12", "12"),
        ("0·25", "1/4"),
        ("0'25", "1/4"),
        ("۰/۲۵", "1/4"),
        ("0, 25", "1/4"),
        ("10·9/2", "45"),
        ("0,(6)", "2/3"),
        ("-1.(27)", "-14/11"),
        ("%12,5", "1/8"),
        ("≒0.4", "0.4"),
        ("約0.4", "0.4"),
        ("2/5 -> 0.4", "0.4"),
        ("6.7 x 10-3", "0.0067"),
        ("menos 3", "-3"),
        ("ー3", "-3"),
        ("₹1,200.50", "1200.5"),
        ("US$12", "12"),
        ("-$5", "-5"),
        ("5,-", "5"),
        ("5 €/kg", "5"),
        ("4 J/(mol·K)", "4"),
        ("12 m / s", "12"),
        ("P(A|B): 0.4", "0.4"),
        ("उत्तर: ०.४", "0.4"),
        ("0.40 (rounded to 2 dp)", "0.4"),
    ],
)
def test_a_number_is_read_as_people_type_it(typed, expected):
    assert value(typed) == Fraction(expected)


@pytest.mark.parametrize(
    "typed",
    [
        "1/0",
        "nan",
        "inf",
        "9**9**9",
        "9^999",
        "1e999",
        "abc",
        "1.2.3",
        "4 5",
        "(1",
        "sqrt(-1)",
        "(-8)^0.5",
        "ln(0)",
        "not 0.5",
        "less than 3",
        "45k",
        "2 million",
        "3万",
        "3 lakh",
        "10C2",
        "0.6 recurring",
        "0.5 or 0.7",
        "__import__('os')",
        "1" * 301,
        "(" * 250 + "1",
        "1" + "a" * 250 + "#",
        "-" * 290 + "1)",
        "0^-1",
        "exp(9999)",
    ],
)
def test_what_cannot_be_read_gets_a_message(typed):
    reading = read_number(typed)
    assert not reading.valid
    assert reading.message


def test_a_blank_is_neither_read_nor_complained_about():
    assert (read_number("  ").valid, read_number("  ").message) == (False, "")


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("66.7", "0.667"),
        ("66,667", "0.66667"),
        ("2/3*100", "2/3"),
        ("1", "1"),
        ("3/2", "3/2"),
        ("1/200*100", "1/200"),
        ("Recall - 40", "0.4"),
    ],
)
def test_a_proportion_above_one_is_a_percentage(typed, expected):
    assert value(typed, "proportion") == Fraction(expected)


@pytest.mark.parametrize("mark", ".,")
@pytest.mark.parametrize("typed", ["1,225", "1.225", "1 225"])
def test_a_count_has_no_decimals_so_its_separator_groups_thousands(typed, mark):
    assert value(typed, "count", mark) == 1225


@pytest.mark.parametrize(("mark", "taken", "other"), [(".", "3145", "3.145"), (",", "3.145", "3145")])
def test_text_with_two_readings_follows_the_locale_and_says_so(mark, taken, other):
    reading = read_number("3,145", "number", mark)
    assert reading.read_as == taken
    assert f"If you meant {other}" in reading.message
    assert [(read_number(each, "number", mark).read_as, each) for each in reading.choices] == [
        ("3145",) * 2,
        ("3.145",) * 2,
    ]


@pytest.mark.parametrize(
    "typed", ["0.67", "2/3", "67 %", "P = 20/(20+10) = 0.67", "1 1/2", "3×10^8", "-1.5e-3", "45 models"]
)
def test_with_expressions_off_one_number_is_still_read(typed):
    assert read_number(typed, expressions=False) == read_number(typed)


@pytest.mark.parametrize("typed", ["20/(20+10)", "1+1", "sqrt(4)", "2^5", "10*9/2", "1/2/3"])
def test_with_expressions_off_working_gets_a_message(typed):
    reading = read_number(typed, expressions=False)
    assert (reading.valid, "one number" in reading.message) == (False, True)


@quick
@given(
    st.decimals(-(10**9), 10**9, places=4), st.sampled_from(".,"), st.sampled_from(["", " ", "'", "other"])
)
def test_any_decimal_is_read_back_in_any_convention(number, mark, group):
    group = {".": ",", ",": "."}[mark] if group == "other" else group
    typed = f"{number:,.4f}".translate({ord(","): group, ord("."): mark})
    assert value(typed) == value(typed, mark=",") == Fraction(number)


@quick
@given(st.text("0123456789.,eE+-*/^()%= xsqrt²½√", max_size=40) | st.text(max_size=40))
def test_any_text_gives_a_value_or_a_message(typed):
    reading = read_number(typed)
    assert reading.valid or reading.message or not typed.strip()
    assert not reading.valid or (reading.read_as and Fraction(reading.value) is not None)


@pytest.mark.parametrize(
    ("typed", "taken", "advice"), [("0,1(6)", "0.6", "1/6"), ("slope - 3", "-3", "minus sign")]
)
def test_a_bracket_or_dash_with_two_meanings_is_pointed_out(typed, taken, advice):
    reading = read_number(typed)
    assert (reading.read_as, advice in reading.message) == (taken, True)
