"""A course's questions as a file for another system. They are read as it is sent, so few are in memory."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import chain, islice
from random import Random
from typing import TYPE_CHECKING, Any

from django.db import connection
from django.db.models import Q
from django.http import StreamingHttpResponse
from django.shortcuts import get_object_or_404
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from quizzes.exchange import FORMATS
from quizzes.exchange.bank import Remark
from quizzes.kinds import Content, from_json
from quizzes.models import Course, Picture, Question, Quiz, Status
from quizzes.notes import cards
from quizzes.question_filter import filtered
from quizzes.variants import variants_of

if TYPE_CHECKING:
    from quizzes.exchange.outlet import Outlet

USUAL_VARIANTS, MAX_VARIANTS = 10, 50
_ROWS_AT_A_TIME = 250
_CHUNK_BYTES = 2**16
# A sample of a calculation that was added through the API goes out as a variant, too.
_VARIANTS = ~Q(calculation="") | Q(subject__startswith="written ", content__calculation__iregex=".")


@dataclass(frozen=True)
class Checked:
    count: int
    remarks: list[Remark]
    is_partial: bool


class Export:
    """Takes a `format`, a number of `variants`, and the filters of the Questions page."""

    def __init__(self, course: Course, wanted: Mapping[str, Any]) -> None:
        quiz = get_object_or_404(Quiz, course=course, pk=wanted["quiz"]) if "quiz" in wanted else None
        self.course, self.title, self.format = course, (quiz or course).title, wanted["format"]
        self.variants = wanted.get("variants", USUAL_VARIANTS)
        self.rows = filtered(course.pk, quiz, wanted)
        if wanted.get("status") != Status.RETIRED:
            self.rows = self.rows.exclude(status=Status.RETIRED)
        self.topics = dict(course.topics.values_list("pk", "title"))

    def check(self, first: int | None = None) -> Checked:
        """What the file would leave out or change, of all its questions or of the `first` so many."""
        remarks: list[Remark] = []
        questions = self._questions(first and first + 1)
        outlet = self._outlet(islice(questions, first), remarks)
        for _piece in outlet.written_as(self.format):
            pass
        return Checked(outlet.count, remarks, is_partial=next(questions, None) is not None)

    def download(self) -> StreamingHttpResponse | None:
        """None if no question fits the format."""
        outlet = self._outlet(self._questions(), None)
        pieces, opening = outlet.written_as(self.format), bytearray()
        while not outlet.count:
            if (piece := next(pieces, None)) is None:
                return None
            opening += piece
        file = FORMATS[self.format]
        name = (slugify(self.course.title, allow_unicode=True)[:80] or "questions") + file.suffix
        return StreamingHttpResponse(
            _in_chunks(chain([bytes(opening)], pieces)),
            content_type=file.media_type,
            headers={"Content-Disposition": content_disposition_header(True, name)},
        )

    def _questions(self, limit: int | None = None) -> Iterator[tuple[str, Content | int]]:
        """Each with its topic. Most are only ids so far."""
        rows = list(self.rows.order_by("pk").values_list("pk", "topic")[:limit])
        drawn = self.rows.filter(_VARIANTS, pk__lte=rows[-1][0] if rows else 0).values("pk")
        held = Question.objects.filter(pk__in=drawn).in_bulk()
        for pk, topic_id in rows:
            topic = self.topics.get(topic_id) or self.title
            yield from ((topic, each) for each in (self._drawn(held[pk], topic) if pk in held else [pk]))

    def _drawn(self, question: Question, topic: str) -> Iterator[Content]:
        if not question.calculation:
            yield from_json(question.content | {"topic": topic})
            return
        # Seeded, so that the file is the one that the report was about.
        draws = variants_of(question, Random(question.pk), tries=3 * self.variants)
        for each in {each.stem: each for each in islice(draws, self.variants)}.values():
            yield replace(each, about=replace(each.about, topic=topic, calculation=question.calculation))

    def _outlet(
        self, questions: Iterable[tuple[str, Content | int]], remarks: list[Remark] | None
    ) -> "Outlet":
        from quizzes.exchange.outlet import Group, Outlet, grouped

        groups = [Group(topic, title, _read(its, topic)) for topic, title, its in grouped(questions)]
        return Outlet(groups, lru_cache(8)(self._picture), self.title, remarks)

    def _picture(self, digest: str) -> cards.Picture | None:
        stored = Picture.objects.filter(course=self.course, digest=digest).first()
        return cards.Picture(bytes(stored.content), stored.media_type) if stored else None


def _read(numbered: list[tuple[int, Content | int]], topic: str) -> Iterator[tuple[int, Content]]:
    """Passes over a question that has been deleted meanwhile."""
    for start in range(0, len(numbered), _ROWS_AT_A_TIME):
        batch = numbered[start : start + _ROWS_AT_A_TIME]
        ids = [each for _number, each in batch if isinstance(each, int)]
        stored = dict(Question.objects.filter(pk__in=ids).values_list("pk", "content"))
        for number, each in batch:
            if not isinstance(each, int):
                yield number, each
            elif each in stored:
                yield number, from_json(stored[each] | {"topic": topic})


def _in_chunks(pieces: Iterable[bytes]) -> Iterator[bytes]:
    chunk = bytearray()
    for piece in pieces:
        chunk += piece
        if len(chunk) >= _CHUNK_BYTES:
            if not connection.in_atomic_block:
                # A pooled connection goes back while a slow reader is waited for.
                connection.close_if_unusable_or_obsolete()
            yield bytes(chunk)
            chunk.clear()
    yield bytes(chunk)
