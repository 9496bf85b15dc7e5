"""Generated questions as rows of the bank."""

from collections.abc import Mapping, Sequence

from django.db.models import Q

from quizzes.generate.concepts import Generated
from quizzes.models import Question, Status


def store_generated(
    course_id: int,
    batch: Sequence[Generated],
    *,
    concept_of: Mapping[int, int],
    topic_of: Mapping[int, int],
    status: Status,
) -> None:
    """Both mappings go from the generator's ids. An option's concept may not be in the course."""
    questions = [
        Question(
            course_id=course_id,
            topic_id=topic_of[each.concept_id],
            concept_id=concept_of[each.concept_id],
            form=each.form,
            subject=each.subject,
            also_covers=list(each.also_covers),
            spares=[option.to_json() for _concept, option in each.spares],
            status=status,
        ).hold(each.question)
        for each in batch
    ]
    inherit_reservations(course_id, questions)
    Question.objects.bulk_create(questions)
    link = Question.options_from.through
    link.objects.bulk_create(
        link(question_id=question.pk, concept_id=concept_of[source])
        for question, each in zip(questions, batch, strict=True)
        for source in {*each.option_concept_ids, *(concept for concept, _option in each.spares)}
        if source in concept_of
    )


def inherit_reservations(course_id: int, questions: Sequence[Question]) -> None:
    """Before they are saved: one that is made in place of a reserved question must stay out of practice."""
    withdrawn = Question.objects.filter(course=course_id, status=Status.WITHDRAWN, is_reserved=True)
    alike = Q(concept__in={each.concept_id for each in questions}, calculation="")
    rows = withdrawn.filter(alike | Q(calculation__in={each.calculation for each in questions} - {""}))
    reserved = {_place(each): each.pk for each in rows.only("concept", "form", "calculation")}
    for question in questions:
        question.is_reserved = _place(question) in reserved
    withdrawn.filter(pk__in=[reserved[_place(each)] for each in questions if each.is_reserved]).update(
        is_reserved=False
    )


def _place(question: Question) -> object:
    return question.calculation or (question.concept_id, question.form)
