"""A course's copy also gets its grading scheme."""

from collections.abc import Mapping

from grading.models import Category, Placement, Scale
from quizzes.cloning import clone
from quizzes.models import Course, Job
from quizzes.services.copying import course as copying


def copy_course(job: Job, copy_id: int, user_id: int, days: int) -> None:
    copying.copy_course(job, copy_id, user_id, days, finish=_copy_scheme)


def _copy_scheme(original: Course, copy: Course, quizzes: Mapping[int, int]) -> None:
    held = list(Category.objects.filter(course=original))
    copies = Category.objects.bulk_create(clone(each, course_id=copy.pk) for each in held)
    categories = {old.pk: new.pk for old, new in zip(held, copies, strict=True)}
    Placement.objects.bulk_create(
        clone(each, quiz_id=quizzes[each.quiz_id], category_id=categories.get(each.category_id or 0))
        for each in Placement.objects.filter(quiz__in=quizzes)
    )
    Scale.objects.bulk_create(
        clone(each, course_id=copy.pk) for each in Scale.objects.filter(course=original)
    )
