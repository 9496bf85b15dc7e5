"""Questions from the answers that a bank lists, marked as they were at their source."""

import re
from collections.abc import Sequence, Sized
from dataclasses import replace
from fractions import Fraction
from html import unescape

from quizzes.exchange.bank import Skip
from quizzes.exchange.from_html import GAP_MARK
from quizzes.exchange.intake import Intake
from quizzes.exchange.to_html import plain_text
from quizzes.kinds import Single
from quizzes.kinds.choice import Choice
from quizzes.kinds.cloze import GAP, Cloze
from quizzes.kinds.graded import ANYTHING, Graded, pieces_of, share
from quizzes.kinds.matching import Matching
from quizzes.kinds.multiple import Multiple
from quizzes.kinds.number_text import exact, parse_key
from quizzes.kinds.numeric import Mistake, Numeric
from quizzes.kinds.options import Option
from quizzes.kinds.short import Short
from quizzes.kinds.true_false import TrueFalse
from quizzes.kinds.typed import Accepted
from quizzes.kinds.values import InvalidQuestion
from quizzes.notes.text import visible

MAX_ANSWERS = 100
# Of a calculated question's values.
MAX_SETS = 20
_REFERS_TO_OTHERS = re.compile(
    r"(?i:\b(?:all|none|both|neither|any) (?:of )?(?:the )?(?:\w+ )?(?:above|below|preceding|previous)\b"
    r"|\b(?:todas|ninguna|nenhuma) (?:de |d)?l?as anteriores|\bci-dessus|\boben genannten)"
    r"|^(?i:both |only |options? |answers? |neither )?\(?[A-Ea-e]\)?"
    r"(?:,| and| or| nor| &) \(?[A-Ea-e]\)?(?:$|[ ,.])"
)


def number(text: str) -> Fraction:
    written = unescape(text).strip().replace("−", "-")
    if re.fullmatch(r"[-+]?[1-9]\d{0,2},\d{3}", written):
        raise Skip(f"The comma in “{written}” could be a decimal mark or could mark thousands.")
    try:
        return parse_key(written.replace(",", "."), "")
    except InvalidQuestion:
        raise Skip(f"“{written[:40]}” is not a number.") from None


def within(low: Fraction, high: Fraction) -> Graded:
    return Graded(exact((low + high) / 2), tolerance=abs(high - low) / 2)


def choice(intake: Intake, stem: str, answers: Sequence[Graded], *, keeps_order: bool = False) -> Choice:
    options = tuple(
        Option(
            each.text, each.credit == 1, each.feedback, weight=each.credit if 0 < each.credit < 1 else None
        )
        for each in _out_of_one(intake, _distinct(intake, answers))
    )
    return Choice(stem, options, keeps_order=keeps_order or _refer_to_each_other(options))


def true_false(intake: Intake, stem: str, answers: Sequence[Graded]) -> Choice:
    """Options in other words stay a choice between two."""
    question = choice(intake, stem, answers)
    if len(question.options) != 2:
        return question
    options = sorted(
        (replace(each, text=each.text.capitalize()) for each in question.options),
        key=lambda each: each.text,
        reverse=True,
    )
    is_plain = [each.text for each in options] == ["True", "False"] and sum(
        each.correct for each in options
    ) == 1
    return TrueFalse(stem, tuple(options)) if is_plain else question


def multiple(
    intake: Intake,
    stem: str,
    answers: Sequence[Graded],
    *,
    keeps_order: bool = False,
    all_or_nothing: bool = False,
) -> Multiple:
    answers = _distinct(intake, answers)
    total = sum(each.credit for each in answers if each.credit > 0)
    if not total:
        raise Skip("No answer is marked as right.")
    if total < Fraction(999, 1000) and not all_or_nothing:
        intake.note("Its right options earned less than 100% together, and were scaled up to it.")
    scale = min(total, Fraction(1))
    weighted = tuple(
        Option(
            each.text,
            each.credit > 0,
            each.feedback,
            weight=each.credit / scale if each.credit > 0 else each.credit,
        )
        for each in answers
    )
    usual = tuple(replace(each, weight=None) for each in weighted)
    keeps_order = keeps_order or _refer_to_each_other(usual)
    if not all(each.correct for each in usual) or all_or_nothing:
        question = Multiple(stem, usual, keeps_order=keeps_order, all_or_nothing=all_or_nothing)
        if all_or_nothing or question.weights == [each.weight for each in weighted]:
            return question
    return Multiple(stem, weighted, keeps_order=keeps_order)


def typed(
    intake: Intake, answers: Sequence[Graded], *, case_counts: bool, wildcards: bool = False
) -> Accepted:
    rules = [
        replace(each, text=" ".join(visible(each.text).split())) for each in answers if each.text.strip()
    ]
    rules = _out_of_one(intake, rules)
    has_wildcards = wildcards and any(len(pieces_of(each.text)) > 1 for each in rules)
    if wildcards and not has_wildcards:
        rules = [replace(each, text=pieces_of(each.text)[0]) for each in rules]
    return Accepted(
        tuple(dict.fromkeys(each.text for each in rules if each.credit == 1)),
        exact=True,
        letter_case="counts" if case_counts else "ignored",
        wildcards=has_wildcards,
        graded=tuple(rules) if any(each != Graded(each.text) for each in rules) else (),
    )


def menu(intake: Intake, answers: Sequence[Graded]) -> Accepted:
    """Takes options in Markdown, of which a drop-down can show only the words."""
    if any(re.search(r"!\[|\$\S.*\$", each.text) for each in answers):
        intake.note("A drop-down shows a formula as TeX, and a picture as its description.")
    options = _distinct(intake, [replace(each, text=plain_text(each.text)) for each in answers])
    if len(options) < 2:
        raise Skip("A gap has fewer than two options.")
    gap = typed(intake, options, case_counts=len({each.text.lower() for each in options}) < len(options))
    graded = tuple(each for each in gap.graded if each.feedback or 0 < each.credit < 1)
    return replace(gap, menu=tuple(" ".join(visible(each.text).split()) for each in options), graded=graded)


def numeric(intake: Intake, stem: str, answers: Sequence[Graded]) -> Numeric:
    rules = _out_of_one(intake, answers)
    key = next((each for each in rules if each.credit == 1 and each.text != ANYTHING), None)
    if key is None:
        raise Skip("It accepts any number.")
    if any(_overlap(each, key) for each in rules[: rules.index(key)]):
        intake.note("The key now comes first: an answer worth less stood before it and covered its numbers.")
    others = [each for each in rules if each is not key]
    # A mistake is looked at last, so only those that nothing follows can be one.
    last = max((at for at, each in enumerate(others) if each.credit and each.text != ANYTHING), default=-1)
    mistakes = [each for each in others[last + 1 :] if not each.credit and each.tolerance == key.tolerance]
    return Numeric(
        stem,
        key.value,
        tolerance=key.tolerance,
        mistakes=tuple(Mistake(each.value, each.feedback) for each in mistakes),
        graded=tuple(each for each in others if each not in mistakes),
        feedback_if_right=key.feedback,
    )


def gaps(intake: Intake, stem: str, found: Sequence[tuple[Single, Fraction]]) -> Single:
    """Takes each gap as a question of its own, with its points. One gap alone stays that question."""
    check_count(found)
    if not found or stem.count(GAP_MARK) != len(found):
        raise Skip("Its gaps cannot be found in its text.")
    if len(found) == 1:
        return replace(found[0][0], stem=stem)
    least = min(points for _question, points in found)
    made = tuple(replace(_gap(intake, gap), weight=share(points / least)) for gap, points in found)
    # Other lines in the text, and gaps that touch, must not change the number of gaps.
    apart = re.sub(f"(?<=[_{GAP_MARK}])(?={GAP_MARK})|(?<={GAP_MARK})(?=\\\\?_)", " ", GAP.sub("____", stem))
    return Cloze(apart.replace(GAP_MARK, "_____"), made)


def _gap(intake: Intake, question: Single) -> Accepted:
    match question:
        case Short():
            return question.accepted
        case Numeric():
            rules = tuple(question.rules)
            return Accepted(
                tuple(each.text for each in rules if each.credit == 1),
                exact=True,
                letter_case="ignored",
                graded=rules,
            )
        case Choice() if not isinstance(question, Multiple):
            weighted = zip(question.options, question.weights, strict=True)
            return menu(intake, [Graded(each.text, weight, each.feedback) for each, weight in weighted])
    raise Skip("One of its gaps is of a kind that cannot stand beside others here.")


def matching(
    intake: Intake, stem: str, rows: Sequence[tuple[str, str]], *, all_or_nothing: bool = False
) -> Single:
    """A row without a prompt is a spare option."""
    check_count(rows)
    given = [(prompt, match) for prompt, match in rows if prompt and match]
    pairs = tuple(dict.fromkeys(given))
    if len(pairs) < len(given) or any(prompt and not match for prompt, match in rows):
        intake.note("A pair that was repeated, or had no match, was left out.")
    matches = {match for _prompt, match in pairs}
    extra = tuple(dict.fromkeys(match for _prompt, match in rows if match and match not in matches))
    if len(pairs) == 1 and extra:
        intake.note("It has one pair, so it became multiple choice.")
        [(prompt, match)] = pairs
        return choice(
            intake,
            paragraphs(stem, prompt),
            [Graded(each, Fraction(each == match)) for each in (match, *extra)],
        )
    if len(matches) == 1:
        prompts = ", ".join(f"“{prompt[:40]}”" for prompt, _match in pairs[:3])
        raise Skip(f"Its prompts ({prompts}) all have the same match.")
    return Matching(stem, pairs, extra, all_or_nothing=all_or_nothing)


def with_stem(question: Single, stem: str) -> Single:
    return replace(question, stem=paragraphs(stem, question.stem))


def paragraphs(*texts: str) -> str:
    return "\n\n".join(dict.fromkeys(filter(None, texts)))


def check_count(answers: Sized) -> None:
    if len(answers) > MAX_ANSWERS:
        raise Skip(f"It has more than {MAX_ANSWERS} answers or gaps.")


def _distinct(intake: Intake, answers: Sequence[Graded]) -> list[Graded]:
    check_count(answers)
    kept: dict[str, Graded] = {}
    for each in answers:
        if not each.text and each.credit > 0:
            raise Skip("An option that earns credit is empty.")
        if each.text and (kept.setdefault(" ".join(each.text.split()), each).credit > 0) != (each.credit > 0):
            raise Skip("Two options have the same text, and only one of them is right.")
    if len(kept) < len(answers):
        intake.note("An option that was empty or repeated was left out.")
    return list(kept.values())


def _out_of_one(intake: Intake, answers: Sequence[Graded]) -> list[Graded]:
    check_count(answers)
    best = max((each.credit for each in answers), default=0)
    if best <= 0:
        raise Skip("No answer is marked as right.")
    if best != 1:
        intake.note("Its best answer did not earn 100%, so the credits were scaled to make it.")
    if any(each.credit < 0 for each in answers):
        intake.note("A wrong answer cost points. Here no question scores below 0.")
    elif best == 1:
        return list(answers)
    return [replace(each, credit=max(each.credit / best, Fraction(0))) for each in answers]


def _overlap(first: Graded, second: Graded) -> bool:
    if first.tolerance is None or second.tolerance is None:
        return True
    return abs(first.value - second.value) <= first.tolerance + second.tolerance


def _refer_to_each_other(options: Sequence[Option]) -> bool:
    return any(_REFERS_TO_OTHERS.search(option.text) for option in options)
