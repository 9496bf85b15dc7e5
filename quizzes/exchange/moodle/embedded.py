"""Embedded answers, as in {1:SHORTANSWER:=Paris#Yes~%50%Lyon}."""

import re
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from html import escape
from math import lcm

from quizzes.exchange import building
from quizzes.exchange.bank import Skip
from quizzes.exchange.from_html import GAP_MARK, unescape_entities
from quizzes.exchange.intake import Intake
from quizzes.exchange.moodle.grades import credit_of, numeric_answer, patterns, percentage
from quizzes.exchange.outlet import Outlet, decimal, margin_of
from quizzes.exchange.substitutes import asked_by
from quizzes.exchange.to_html import Html, plain_text
from quizzes.kinds import Single
from quizzes.kinds.choice import Choice
from quizzes.kinds.cloze import GAP, Cloze
from quizzes.kinds.graded import ANYTHING, Graded
from quizzes.kinds.multiple import Multiple
from quizzes.kinds.numeric import Numeric
from quizzes.kinds.short import Short
from quizzes.kinds.typed import Accepted

START = re.compile(
    r"\{(\d{0,6}):(NUMERICAL|NM|SHORTANSWER(?:_C)?|SAC?|MWC?|MULTI(?:CHOICE|RESPONSE)(?:_[HV]?S?)?|M[CR][HV]?S?):"
)
_END = re.compile(r"(?<!\\)\}")
_ANSWER = re.compile(r"(=|%(-?\d+(?:[.,]\d*)?)%)?(.*?)(?:(?<![\\&])(?<!&amp;)#(.*))?", re.DOTALL)
_SIGNS = str.maketrans({"}": r"\}", "#": r"\#", "~": "&#126;", "\\": "&#92;"})


def add(intake: Intake, source: str, text: Callable[[str], str], explanation: str) -> None:
    found: list[tuple[Single, Fraction]] = []
    pieces, at = [], 0
    while start := START.search(source, at):
        if not (end := _END.search(source, start.end())):
            raise Skip("An embedded answer has no closing brace.")
        pieces.append(source[at : start.start()])
        found.append(
            (_gap(intake, start[2], source[start.end() : end.start()]), Fraction(int(start[1] or 1)))
        )
        at = end.end()
        building.check_count(found)
    if not found:
        raise Skip("It has no embedded answer that is written correctly.")
    if any(not points for _gap, points in found):
        intake.note("A gap that was worth no points now counts like the others.")
    parts = text(GAP_MARK.join([*pieces, source[at:]])).split(GAP_MARK)
    if len(parts) != len(found) + 1:
        raise Skip("Its gaps cannot be found in its text.")
    ticked = [[index] for index, (gap, _points) in enumerate(found) if isinstance(gap, Multiple)]
    others = [index for index in range(len(found)) if [index] not in ticked]
    if ticked and len(found) > 1:
        intake.note("Each gap with tick boxes became a question of its own, with the same text.")
    for chosen in filter(None, [others, *ticked]):
        marks = [GAP_MARK if index in chosen else "(…)" for index in range(len(found))]
        stem = "".join(part + mark for part, mark in zip(parts, [*marks, ""], strict=True))
        gaps = [(found[index][0], found[index][1] or Fraction(1)) for index in chosen]
        intake.add(
            building.gaps(intake, stem, gaps), explanation, family=source if len(found) > 1 and ticked else ""
        )


def _gap(intake: Intake, kind: str, written: str) -> Single:
    answers, has_weights = [], False
    for each in re.split(r"(?<!\\)~", written):
        if each.strip() and (found := _ANSWER.fullmatch(each.strip())):
            credit = credit_of(found[2]) if found[2] else Fraction(found[1] == "=")
            has_weights |= bool(found[2] and credit)
            answer, feedback = (
                unescape_entities(re.sub(r"\\([}#~/\"])", r"\1", part or "")) for part in found.group(3, 4)
            )
            answers.append(Graded(answer, credit, intake.text.html(feedback)))
    if kind.startswith("N"):
        return building.numeric(
            intake, "", [numeric_answer(each.text, each.credit, each.feedback) for each in answers]
        )
    if kind.startswith(("S", "MW")):
        return Short("", building.typed(intake, answers, case_counts=kind.endswith("C"), wildcards=True))
    options = [replace(each, text=intake.text.either(each.text)) for each in answers]
    if not kind.startswith(("MR", "MULTIRESPONSE")):
        return building.choice(intake, "", options)
    # Moodle scales the right options to 100%. Without weights, a wrong tick cancels a right one.
    total = sum(each.credit for each in options if each.credit > 0) or Fraction(1)
    weighted = [
        replace(
            each,
            credit=each.credit / total if each.credit > 0 else each.credit if has_weights else -1 / total,
        )
        for each in options
    ]
    return building.multiple(intake, "", weighted)


def written(outlet: Outlet, html: Html, question: Cloze) -> str:
    # Moodle takes only whole points.
    scale = lcm(*(gap.weight.denominator for gap in question.gaps))
    fields = iter([f"{{{gap.weight * scale}:{_field(outlet, html, gap)}}}" for gap in question.gaps])
    stem = html.blocks(GAP.sub(GAP_MARK, question.stem.replace(GAP_MARK, "")))
    return re.sub(
        GAP_MARK, lambda found: next(fields), START.sub(lambda found: f"&#123;{found[0][1:]}", stem)
    )


def _field(outlet: Outlet, html: Html, gap: Accepted) -> str:
    match question := asked_by(gap):
        case Choice():
            kind = "MULTICHOICE_S"
            rules = [
                Graded(escape(plain_text(each.text), quote=False), each.weight or Fraction(0), each.feedback)
                for each in question.options
            ]
        case Numeric():
            kind = "NUMERICAL"
            rules = [
                rule
                if rule.text == ANYTHING
                else replace(rule, text=f"{decimal(rule.value)}:{decimal(margin_of(rule))}")
                for rule in question.rules
            ]
        case _:
            kind, rules = (
                "SHORTANSWER_C" if gap.letter_case == "counts" else "SHORTANSWER",
                patterns(outlet, gap),
            )
    # Moodle decodes entities once, and only then takes options and feedback for HTML.
    answers = (
        f"%{percentage(rule.credit)}%{escape(rule.text, quote=False).translate(_SIGNS)}"
        + ("#" + html.inline(rule.feedback).replace("&", "&amp;").translate(_SIGNS) if rule.feedback else "")
        for rule in rules
    )
    # Moodle reads on past a separator that follows an ampersand.
    return f"{kind}:" + re.sub(r"&amp;(?=[~#]|$)", "&#38;", "~".join(answers))
