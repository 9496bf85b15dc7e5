"""How an attempt's answers are read and marked."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from grading.models import CREDIT_PLACES, Answer, Ruling, digest_of
from quizzes.kinds.numeric import Numeric
from quizzes.kinds.parts import Parts
from quizzes.kinds.values import Doubt, Json, Mark
from quizzes.models import Quiz

Rulings = dict[tuple[int, int, str], Ruling]


@dataclass(frozen=True)
class Marked:
    """A mark, with people's rulings on its doubts."""

    mark: Mark
    rulings: list[tuple[Doubt, Ruling | None]]

    @property
    def credit(self) -> Decimal:
        shares = [
            (self.mark.credit, Decimal(1)),
            *((doubt.worth, ruling.share) for doubt, ruling in self.rulings if ruling),
        ]
        return round(
            sum((share * worth.numerator / worth.denominator for worth, share in shares), Decimal(0)),
            CREDIT_PLACES,
        )

    @property
    def waits(self) -> bool:
        return any(ruling is None for _doubt, ruling in self.rulings)

    @property
    def comment(self) -> str:
        return "\n".join(ruling.comment for _doubt, ruling in self.rulings if ruling and ruling.comment)


def shown_for(answer: Answer, quiz: Quiz) -> Json:
    shown = answer.of_its_part(answer.variant.shown)
    return shown if quiz.allows_expressions else {**shown, "expressions": False}


def marks(answers: Sequence[Answer]) -> list[Marked]:
    """A problem's parts must come together and in order: a part's credit can depend on earlier ones."""
    readings = [answer.read() for answer in answers]
    variants = {answer.variant_id: answer.variant for answer in answers}
    contents = {pk: variant.load() for pk, variant in variants.items()}
    found = []
    for index, answer in enumerate(answers):
        content = contents[answer.variant_id]
        if isinstance(content, Parts):
            part = answer.part or 0
            found.append(content.mark_part(part, readings[index - part : index + 1]))
        else:
            found.append(content.mark(readings[index]))
    questions = [answer.variant.question_id for answer in answers]
    rulings = _rulings_on(
        [(question, doubt) for question, mark in zip(questions, found, strict=True) for doubt in mark.doubts]
    )
    return [
        Marked(
            mark,
            [(doubt, rulings.get((question, doubt.gap, digest_of(doubt.text)))) for doubt in mark.doubts],
        )
        for question, mark in zip(questions, found, strict=True)
    ]


def mistake_in(answer: Answer, marked: Marked) -> str:
    """Stored, so that a report need not mark every answer again. A fixed option is counted by its index."""
    marking = answer.variant.marking
    is_computed = marking["kind"] == Numeric.kind or "calculation" in marking
    return marked.mark.feedback if is_computed and not marked.credit and answer.read().valid else ""


def _rulings_on(doubts: list[tuple[int, Doubt]]) -> Rulings:
    if not doubts:
        return {}
    rulings = Ruling.objects.filter(
        question__in={question for question, _doubt in doubts},
        digest__in={digest_of(doubt.text) for _question, doubt in doubts},
    )
    return {(ruling.question_id, ruling.gap, ruling.digest): ruling for ruling in rulings}
