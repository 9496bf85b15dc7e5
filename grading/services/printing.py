"""Draws versions of a quiz, and has a worker typeset them."""

from collections.abc import Iterable, Sequence
from random import Random

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from grading.models import FileKind, PrintedFile, PrintedVersion, Printing, Regrade
from grading.services.drawing import draw_answers
from quizzes.exchange.pdf.exam import Exam, Item, Version, new_codes
from quizzes.models import Job, JobKind, Picture, Quiz, Variant
from quizzes.refusal import Refusal
from quizzes.services import jobs
from quizzes.services.courses import lock_course

MAX_VERSIONS_OF_A_QUIZ = 3000


@transaction.atomic
def order_printing(quiz: Quiz, count: int, paper: str, *, two_sided: bool) -> Printing:
    if not quiz.is_published:
        raise Refusal(_("Publish the quiz first. That fixes the questions that versions are drawn from."))
    lock_course(quiz.course_id)
    earlier = list(quiz.printings.select_related("job"))
    if any(each.is_busy for each in earlier):
        raise Refusal(_("Versions of this quiz are being made already. Wait for those first."))
    if quiz.printed_versions.count() + count > MAX_VERSIONS_OF_A_QUIZ:
        raise Refusal(_("A quiz can have at most %d printed versions.") % MAX_VERSIONS_OF_A_QUIZ)
    printing = Printing.objects.create(quiz=quiz, count=count, paper=paper, two_sided=two_sided)
    _enqueue(printing)
    return printing


@transaction.atomic
def typeset_again(printing: Printing) -> None:
    """The keys and the solutions as they now are. The students' file stays, once it has been made."""
    lock_course(printing.quiz.course_id)
    printing.refresh_from_db()
    if not printing.is_busy:
        printing.files.exclude(kind=FileKind.EXAM).delete()
        _enqueue(printing)


def has_outdated_key(printing: Printing) -> bool:
    key = printing.files.filter(kind=FileKind.KEY).values("made_at")
    regrades = Regrade.objects.filter(quiz__course=printing.quiz.course_id, made_at__gt=key[:1])
    changed = {
        int(pk) for markings in regrades.values_list("markings_before", flat=True) for pk in markings or ()
    }
    return bool(changed) and not changed.isdisjoint(_variant_ids(printing.versions.all()))


def print_versions(job: Job, printing_id: int) -> None:
    from quizzes.exchange.pdf.typesetting import NotPrintable, typesetter

    printing = Printing.objects.select_related("quiz__course").get(pk=printing_id)
    _draw_versions(job, printing)
    begun_at = timezone.now()
    made = set(printing.files.values_list("kind", flat=True))
    kinds = [kind for kind in FileKind if kind not in made]
    pictures = Picture.objects.filter(course=printing.quiz.course_id).values_list("content", flat=True)
    done = 0

    def picture(digest: str) -> bytes:
        return bytes(pictures.filter(digest=digest).first() or b"")

    def on_progress(versions: int) -> None:
        nonlocal done
        done += versions
        with jobs.step(job, done / (printing.count * len(kinds)), _("Typesetting")):
            pass

    try:
        with typesetter(_exam(printing), picture, on_progress) as press:
            files = {kind: press.questions() if kind == FileKind.EXAM else press.key(kind) for kind in kinds}
            warnings = press.warnings()
    except NotPrintable as problem:
        raise Refusal(str(problem)) from problem
    for kind, content in files.items():
        with jobs.step(job, 1, _("Storing the files")):
            PrintedFile.objects.create(printing=printing, kind=kind, content=content, made_at=begun_at)
            # The students' file keeps its faults, whatever is made again later.
            printing.warnings = list(dict.fromkeys([*printing.warnings, *warnings]))
            printing.save(update_fields=["warnings"])


def _enqueue(printing: Printing) -> None:
    printing.job = jobs.enqueue(printing.quiz.course_id, JobKind.PRINT, printing_id=printing.pk)
    printing.save(update_fields=["job"])


def _draw_versions(job: Job, printing: Printing) -> None:
    quiz, rng = printing.quiz, Random()
    taken = set(quiz.printed_versions.values_list("code", flat=True))
    for code in new_codes(printing.count - printing.versions.count(), rng, taken):
        version = PrintedVersion(printing=printing, quiz=quiz, code=code).hold(draw_answers(quiz, rng))
        with jobs.step(job, 0, _("Drawing the versions")):
            version.save()


def _exam(printing: Printing) -> Exam:
    quiz, printed = printing.quiz, list(printing.versions.all())
    variants = Variant.objects.defer("shown").in_bulk(_variant_ids(printed))
    contents = {pk: variant.load() for pk, variant in variants.items()}
    sections: dict[int | None, str] = dict(quiz.slots.values_list("pk", "section"))
    versions = []
    for version in printed:
        items, previous = [], ""
        for answer in version.blank_answers():
            if not answer.part:
                section = sections.get(answer.slot_id, "")
                heading = "" if section == previous else section
                items.append(Item(contents[answer.variant_id], answer.option_order, answer.points, heading))
                previous = section
        versions.append(Version(version.code, items))
    return Exam(
        quiz.title,
        versions,
        course=quiz.course.title,
        minutes=quiz.minutes,
        allows_expressions=quiz.allows_expressions,
        paper=printing.paper,
        two_sided=printing.two_sided,
    )


def _variant_ids(versions: Iterable[PrintedVersion]) -> Sequence[int]:
    return list({drawn["variant_id"] for version in versions for drawn in version.questions})
