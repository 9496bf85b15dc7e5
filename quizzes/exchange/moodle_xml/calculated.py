"""A calculated question as one numeric question for each of its sets of values."""

import re
from collections.abc import Callable, Iterator
from fractions import Fraction

from lxml.etree import _Element as Element

from quizzes.exchange import building, xml
from quizzes.exchange.bank import Skip
from quizzes.exchange.intake import Intake
from quizzes.exchange.moodle.grades import credit_of
from quizzes.kinds.arithmetic import NotComputable
from quizzes.kinds.formula import Formula
from quizzes.kinds.graded import ANYTHING, Graded
from quizzes.kinds.number_text import exact, significant

_NAME = re.compile(r"\{([^{}=]{1,50})\}")
_WORKED_OUT = re.compile(r"\{=((?:[^{}]|\{[^{}]*\}){1,500})\}")
# PHP's names for them.
_FUNCTIONS = {"log": "ln", "deg2rad": "radians", "rad2deg": "degrees", "fmod": "mod"}

Values = dict[str, Fraction]


def variants(
    question: Element, stem: str, text: Callable[[Element | None, str], str], intake: Intake
) -> Iterator[tuple[str, list[Graded], str]]:
    """Each one's stem as it is written in the file, its answers, and its explanation."""
    columns = {
        (each.findtext("name/text") or "").strip(): [
            item.findtext("value") or "" for item in each.iter("dataset_item")
        ]
        for each in question.iter("dataset_definition")
    }
    rows = list(dict.fromkeys(zip(*columns.values(), strict=False)))
    if not rows:
        raise Skip("It is a calculated question without sets of values.")
    intake.note(f"Its sets of values, {building.MAX_SETS} at most, each became a numeric question.")
    for row in rows[: building.MAX_SETS]:
        values = dict(zip(columns, map(building.number, row), strict=True))

        def filled(holder: Element | None, values: Values = values) -> str:
            return text(
                holder, _filled(xml.markup_in(None if holder is None else holder.find("text")), values)
            )

        answers = [
            _answer(each, values, filled(each.find("feedback"))) for each in question.findall("answer")[:20]
        ]
        yield _filled(stem, values), answers, filled(question.find("generalfeedback"))


def _answer(answer: Element, values: Values, feedback: str) -> Graded:
    formula, credit = (answer.findtext("text") or "").strip(), credit_of(answer.get("fraction") or "0")
    if formula == ANYTHING:
        return Graded(ANYTHING, credit, feedback)
    value, tolerance = _value(formula, values), abs(building.number(answer.findtext("tolerance") or "0"))
    # 2 is a distance. 1 is a share of the answer, and 3 the same but for a slightly nearer lower end.
    is_distance = (answer.findtext("tolerancetype") or "").strip() == "2"
    return Graded(exact(value), credit, feedback, tolerance if is_distance else tolerance * abs(value))


def _filled(text: str, values: Values) -> str:
    text = _WORKED_OUT.sub(lambda found: exact(_value(found[1], values)), text)
    return _NAME.sub(lambda found: exact(values[found[1]]) if found[1] in values else found[0], text)


def _value(formula: str, values: Values) -> Fraction:
    text = _NAME.sub(lambda found: f"({exact(values[found[1]])})", formula).replace("pi()", "pi")
    text = re.sub(r"\b\w+(?=\()", lambda found: _FUNCTIONS.get(found[0], found[0]), text[:1000])
    try:
        return Fraction(significant(Formula(_with_powers(text), ()).value({}), 12))
    except NotComputable:
        raise Skip(f"Its formula “{formula[:80]}” cannot be worked out here.") from None


def _with_powers(text: str) -> str:
    """pow(a, b) as ((a)^(b))."""
    is_power: list[bool] = []
    parts = []
    for token in re.split(r"(pow\s*\(|[(),])", text):
        if token.endswith("("):
            is_power.append(token != "(")
            parts.append("((" if is_power[-1] else "(")
        elif token == ")" and is_power:
            parts.append("))" if is_power.pop() else ")")
        else:
            parts.append(")^(" if token == "," and is_power[-1:] == [True] else token)
    return "".join(parts)
