"""Question banks: stored at once, and read by a worker."""

from dataclasses import asdict
from functools import cache, partial

from django.db import transaction
from django.utils.translation import gettext as _

from quizzes.exchange.bank import Bank, Imported, Remark, UnreadableBank, name_of
from quizzes.exchange.fingerprint import essence_of, fingerprint
from quizzes.models import BankImport, Course, Job, JobKind, Picture, Question, Status
from quizzes.refusal import Refusal
from quizzes.services import jobs
from quizzes.services.batches import batches
from quizzes.services.courses import topic_named
from quizzes.services.pools import mend_short_pools
from quizzes.storable import storable


@transaction.atomic
def add_bank(course: Course, name: str, content: bytes, *, with_context: bool = True) -> BankImport:
    job = jobs.enqueue(course.pk, JobKind.IMPORT_BANK)
    name = storable(name)[:255]
    return BankImport.objects.create(
        course=course, name=name, content=content, with_context=with_context, job=job
    )


def import_bank(job: Job) -> None:
    from quizzes.exchange.reading import read_bank

    upload = BankImport.objects.get(job=job)
    if upload.format:
        return
    jobs.renew_lease(job, progress=0.02, stage=_("Reading the file"))
    try:
        bank = read_bank(bytes(upload.content), upload.name, with_context=upload.with_context)
    except UnreadableBank as problem:
        BankImport.objects.filter(pk=upload.pk).update(content=b"")
        raise Refusal(str(problem)) from None
    new, repeated = _unknown_in(job.course_id, bank)
    for digest, picture in bank.pictures.items():
        with jobs.step(job, 0.5, _("Storing pictures")):
            Picture.objects.get_or_create(course_id=job.course_id, digest=digest, defaults=asdict(picture))
    _store(job, new)
    upload.format, upload.content = bank.format, b""
    upload.added, upload.known = len(new), len(bank.questions) - len(new) - len(repeated)
    upload.drafts = sum(each.is_incomplete for each in new.values())
    remarks = [*bank.remarks, *repeated]
    upload.skipped, upload.remarks = sum(each.is_skipped for each in remarks), list(map(asdict, remarks))
    summary = _("Added: %(added)d. In the course already: %(known)d. Skipped: %(skipped)d.") % vars(upload)
    with jobs.step(job, 1, _("Finishing")):
        upload.save()
        jobs.renew_lease(job, report="\n".join([summary, *(str(each) for each in remarks[:100])]))
        mend_short_pools(job.course_id)


def _unknown_in(course_id: int, bank: Bank) -> tuple[dict[str, Imported], list[Remark]]:
    """By subject. An edited or retired question keeps its subject, so importing does not bring it back."""
    known = set()
    stems = {each.question.stem for each in bank.questions}
    for subject, content in (
        Question.objects.current().filter(course=course_id).values_list("subject", "content").iterator()
    ):
        known |= {subject, _subject_of(content)} if content["stem"] in stems else {subject}
    new: dict[str, Imported] = {}
    repeated = []
    for each in bank.questions:
        subject = _subject(each.fingerprint)
        if (
            subject not in known
            and new.setdefault(subject, each) is not each
            and (source := each.question.about.source)
        ):
            reason = _("It repeats an earlier question of the file.")
            repeated.append(Remark(f"{source.file}:{source.line}", name_of(each.question), reason, True))
    return new, repeated


def _subject(digest: str) -> str:
    return f"imported {digest}"


def _subject_of(content: dict[str, object]) -> str:
    return _subject(fingerprint(essence_of(content)))


def _store(job: Job, new: dict[str, Imported]) -> None:
    topic = cache(partial(topic_named, job.course_id))
    stored = 0
    for batch in batches(new.items()):
        questions = [
            Question(
                course_id=job.course_id,
                topic=topic(each.question.about.topic),
                subject=subject,
                also_covers=[_subject_of({"family": each.family})] if each.family else [],
                status=Status.DRAFT if each.is_incomplete else Status.APPROVED,
            ).hold(each.question)
            for subject, each in batch
        ]
        stored += len(batch)
        with jobs.step(job, 0.5 + 0.45 * stored / len(new), _("Storing questions")):
            Question.objects.bulk_create(questions)
