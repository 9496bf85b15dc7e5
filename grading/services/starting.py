from collections import defaultdict
from datetime import datetime, timedelta
from random import Random

from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from grading.draw import Candidate, draw
from grading.models import Answer, Attempt, Mode
from grading.services.submitting import submit_attempt
from quizzes.models import Clashes, Membership, Quiz, QuizState, Slot, Status, Variant
from quizzes.refusal import Refusal


def mode_for(member: Membership) -> Mode:
    return Mode.PREVIEW if member.is_staff else Mode.GRADED


def why_not_start(quiz: Quiz, member: Membership, attempts_made: int) -> str:
    if not quiz.is_published:
        return _("This quiz has not been published yet.")
    if member.is_staff:
        return ""
    if quiz.attempts_allowed is not None and attempts_made >= quiz.attempts_allowed:
        return _("You have used all your attempts at this quiz.")
    return _("This quiz is closed.") if quiz.state == QuizState.CLOSED else ""


def start_attempt(quiz: Quiz, member: Membership, *, now: datetime) -> Attempt:
    """Returns the member's open attempt, and starts one if there is none."""
    mine = Attempt.objects.filter(quiz=quiz, user=member.user_id, mode=mode_for(member))
    latest = mine.order_by("-number").first()
    if latest and latest.is_overdue(now):
        submit_attempt(latest, now=now)
    if latest and latest.is_open:
        return latest
    made = latest.number if latest else 0
    if reason := why_not_start(quiz, member, made):
        raise Refusal(reason)
    attempt = Attempt(
        quiz=quiz,
        user_id=member.user_id,
        mode=mode_for(member),
        number=made + 1,
        started_at=now,
        deadline=now + timedelta(minutes=quiz.minutes) if quiz.minutes else None,
    )
    answers = _blank_answers(attempt, Random())
    attempt.max_score = sum(answer.points for answer in answers)
    try:
        with transaction.atomic():
            attempt.save(force_insert=True)
            Answer.objects.bulk_create(answers)
    except IntegrityError:
        # Start was pressed twice, and the other request got there first.
        return mine.get(number=attempt.number)
    return attempt


def _blank_answers(attempt: Attempt, rng: Random) -> list[Answer]:
    slots = list(attempt.quiz.slots.all())
    pools: defaultdict[int, list[Candidate]] = defaultdict(list)
    for slot_id, variant_id, subject, status in Slot.pool.through.objects.filter(slot__in=slots).values_list(
        "slot_id", "variant_id", "variant__question__subject", "variant__question__status"
    ):
        pools[slot_id].append(Candidate(variant_id, subject, status == Status.APPROVED))
    clashes = Clashes.objects.filter(quiz=attempt.quiz).values_list("subjects", flat=True).first() or {}
    drawn = draw({slot.pk: slot.count for slot in slots}, pools, clashes, rng)
    chosen = [(slot, variant_id) for slot in slots for variant_id in drawn[slot.pk]]
    shown = dict(Variant.objects.filter(pk__in=[pk for _slot, pk in chosen]).values_list("pk", "shown"))
    answers: list[Answer] = []
    for slot, variant_id in chosen:
        options, parts = (len(shown[variant_id].get(name, ())) for name in ("options", "parts"))
        order = list(range(options))
        if shown[variant_id]["kind"] != "true_false":
            rng.shuffle(order)
        for part in range(parts) or [None]:
            answers.append(
                Answer(
                    attempt=attempt,
                    position=len(answers) + 1,
                    variant_id=variant_id,
                    part=part,
                    option_order=order,
                    points=slot.points,
                )
            )
    return answers
