"""A course's questions as a file for another system."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache
from itertools import islice
from random import Random
from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from quizzes.exchange import FORMATS
from quizzes.exchange.bank import Written
from quizzes.kinds import Content
from quizzes.models import Course, Question, Quiz, Status
from quizzes.notes.cards import Picture
from quizzes.question_filter import filtered
from quizzes.variants import variants_of

USUAL_VARIANTS, MAX_VARIANTS = 10, 50


def export(course: Course, wanted: Mapping[str, Any]) -> Written:
    """Takes a `format`, a number of `variants`, and the filters of the Questions page."""
    from quizzes.exchange.outlet import write_bank

    @cache
    def picture(digest: str) -> Picture | None:
        stored = course.pictures.filter(digest=digest).first()
        return Picture(bytes(stored.content), stored.media_type) if stored else None

    quiz = get_object_or_404(Quiz, course=course, pk=wanted["quiz"]) if "quiz" in wanted else None
    rows = filtered(course.pk, quiz, wanted)
    if wanted.get("status") != Status.RETIRED:
        rows = rows.exclude(status=Status.RETIRED)
    titles = dict(course.topics.values_list("pk", "title"))
    questions = (
        content
        for row in rows.only("topic", "content", "calculation", "definition", "marking")
        .order_by("pk")
        .iterator()
        for content in _contents(row, titles[row.topic_id], wanted.get("variants", USUAL_VARIANTS))
    )
    return write_bank(wanted["format"], questions, picture, quiz.title if quiz else course.title)


def _contents(question: Question, topic: str, count: int) -> Iterator[Content]:
    if not question.calculation:
        question.content["topic"] = topic
        yield question.load()
        return
    # Seeded, so that the file is the one that the report was about.
    drawn = {
        each.stem: each for each in islice(variants_of(question, Random(question.pk), tries=3 * count), count)
    }
    for each in drawn.values():
        yield replace(each, about=replace(each.about, topic=topic, calculation=question.calculation))


def download(course: Course, name: str, written: Written) -> HttpResponse:
    file = (slugify(course.title, allow_unicode=True)[:80] or "questions") + FORMATS[name].suffix
    headers = {
        "Content-Disposition": content_disposition_header(True, file),
        "Questions-Written": written.count,
        "Questions-Skipped": sum(each.is_skipped for each in written.remarks),
    }
    return HttpResponse(written.content, content_type=FORMATS[name].media_type, headers=headers)
