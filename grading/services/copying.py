"""A copy of a course is graded as the original is."""

from django.utils.translation import gettext as _

from grading.models import Category, Placement, Scale
from quizzes.cloning import clone
from quizzes.models import Job, Quiz
from quizzes.services import jobs
from quizzes.services.copying import course


def copy_course(job: Job, copy_id: int, user_id: int, days: int) -> None:
    course.copy_course(job, copy_id, user_id, days)
    with jobs.step(job, 1, _("Finishing")):
        if not Scale.objects.filter(course=copy_id).exists():
            _copy_scheme(job.course_id, copy_id)


def _copy_scheme(course_id: int, copy_id: int) -> None:
    scale = Scale.objects.filter(course=course_id).first() or Scale()
    Scale.objects.create(course_id=copy_id, letters=scale.letters, shows_totals=scale.shows_totals)
    originals = list(Category.objects.filter(course=course_id))
    copies = Category.objects.bulk_create(clone(each, course_id=copy_id) for each in originals)
    categories = {old.pk: new for old, new in zip(originals, copies, strict=True)}
    placements = Placement.objects.filter(quiz__course=course_id).in_bulk()
    # Quizzes are copied in order. One that was deleted meanwhile would shift the rest, which the titles tell.
    pairs = zip(
        *(Quiz.objects.filter(course=each).order_by("pk") for each in (course_id, copy_id)), strict=False
    )
    Placement.objects.bulk_create(
        Placement(quiz=new, is_counted=placed.is_counted, category=categories.get(placed.category_id or 0))
        for old, new in pairs
        if (placed := placements.get(old.pk)) and old.title == new.title
    )
