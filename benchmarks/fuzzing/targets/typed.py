"""What people type: answers, responses from paper, and the formulas of a calculation."""

import json
from contextlib import suppress
from decimal import Decimal
from random import Random

from benchmarks.fuzzing.target import Target, tokens
from grading.sheets.entries import Unreadable, read_entry
from quizzes.answers import read_answer
from quizzes.calculations.own.calculation import Faulty, OwnCalculation
from quizzes.calculations.own.trial import run_trial
from quizzes.kinds import Single, from_json
from quizzes.kinds.number_reading import MAX_LENGTH, read_number
from quizzes.refusal import Refusal
from tests.support.banks import GIFT, questions
from tests.support.people import CAPITAL, OTHER_KINDS, TWO_THIRDS

QUESTIONS = [
    *map(from_json, [CAPITAL, TWO_THIRDS, *({"kind": kind, **data} for kind, data in OTHER_KINDS.items())]),
    *questions(GIFT),
]
_ARITHMETIC = "0 9 . , + - * / ^ ** ( ) e pi sqrt exp ln ² % = 1e999 9^9 999"
_NUMBERS = ["P = 20/(20+10) = 66.7 %", "1 234,5 km/h", "6,022 × 10⁻²³", "0,(6)", "1½ (or 1.5)", "sqrt(2)e^-1"]
_FIELDS = ("variables", "conditions", "stem", "formula", "mistakes", "solution")


def answer_in_every_way(question: Single, typed: str) -> None:
    shown = question.shown()
    picks = list(range(len(shown.get("prompts") or shown.get("options", ()))))
    for value in (None, typed, [typed] * shown.get("gap_count", 1), len(typed) % 5, picks):
        _answer(question, value)


def _answer(question: Single, value: object) -> None:
    with suppress(Refusal):
        assert 0 <= question.mark(read_answer(question.shown(), value, ".")).credit <= 1


def numbers() -> Target:
    def read(text: str) -> None:
        for quantity, mark in (("number", "."), ("proportion", ","), ("count", ",")):
            _answer(QUESTIONS[1], read_number(text, quantity, mark, expressions=quantity != "count").value)

    own = f"{_ARITHMETIC} ' : x or␣ over␣ km m/s ½ $ √ minus␣ (a) 000 a- a. a** ? ٣"
    return Target(read, (), _NUMBERS, tokens(own), ["§", "1§", "§1", "1 §?1", "§(1)"], size=MAX_LENGTH - 10)


def answers() -> Target:
    def read(text: str) -> None:
        try:
            value = json.loads(text)
        except (ValueError, RecursionError):
            value = text
        for question in QUESTIONS:
            answer_in_every_way(question, text)
            _answer(question, value)

    seeds = ["the Mitochondria.", "evaporation", "[0, 1, null, 3]", '["wet", "0,2"]', "2", *_NUMBERS[:2]]
    own = "the␣ é \u0301 ﷺ - ' . , / * ` \" _ % [ ] null true -1 0.5 {}"
    return Target(read, (), seeds, tokens(own), ["§", "a§!1", "[§]"])


def sheet_entries() -> Target:
    def read(text: str) -> None:
        for question in QUESTIONS:
            with suppress(Unreadable):
                value = read_entry(text, question.shown(), Decimal(2), ".").value
                question.mark(question.read(question.shown(), value))

    seeds = ["(B)", "A, C and D", "1-B 2-A 3-C", "B;;A", "true", "1,5 out of 2 pts", "salt; -", "2031-03-14"]
    return Target(
        read, (), seeds, tokens("A B 0 9 - > ; , . ( ) / % : AND mar ²"), ["§", "1§?", "§?"], size=4000
    )


def formulas() -> Target:
    """An input is a definition's fields, with a bar between them."""

    def read(text: str) -> None:
        definition = dict.fromkeys(_FIELDS, "") | dict(zip(_FIELDS, text.split("|"), strict=False))
        calculation = OwnCalculation(
            definition | {"title": "Speed", "within": {"rule": "decimals", "amount": 2}}
        )
        json.dumps(run_trial(calculation, Random(0), draws=4).sample.to_json())

    seeds = [
        "d = 100 to 900 step 10\nt = 3, 4.5, 9|d > 5 * t and not t = 2|{{d}} km in $2^{{t}}$ h|v = d / t"
        "|d * t: Not {{t}} times.|It is {{answer}}.",
        "n = from 2 .. 9\nk = 1e-3 to 9e-3\nc = round(comb(n, 2) / 3, 1)||{{n}}, {{k}}, {{c}}²|"
        "max(c, ln(n))^2 + k||",
    ]
    own = (
        f"{_ARITHMETIC} n ␣to␣ ␣step␣ .. < ␣and␣ not␣ factorial( comb( round( "
        f"mod( gcd( tan( {{{{ }}}} {{{{n}}}} $ : \\"
    )
    plain = ["n = 1 to 9", "n > 0", "{{n}}", "n", "n + 1: No.", "So."]
    frames = ["|".join([*plain[:at], f"{plain[at]}§", *plain[at + 1 :]]) for at in range(len(plain))]
    return Target(read, (Faulty,), seeds, tokens(own), [*frames, "n = 1 to 9||{{n}}|§n||"], size=480)
