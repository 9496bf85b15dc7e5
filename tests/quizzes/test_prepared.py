"""Prepared queries go round parts of Django, so each kind is compared with what Django itself does."""

from datetime import UTC, datetime, timedelta, timezone
from decimal import Decimal

import pytest
from django.db import IntegrityError, transaction
from django.db.models import DateTimeField, F, Model

from grading.models import THE_ATTEMPT, Answer, Attempt, Save
from quizzes.prepared import Given, Select, Update, insert

MOMENTS = [
    datetime(2030, 5, 17, 9, 0, tzinfo=UTC),
    datetime(2030, 5, 17, 0, 30, 0, 1500, tzinfo=timezone(timedelta(hours=5, minutes=30))),
]


@pytest.fixture
def attempt(course, student):
    sitting = student.start(course.small_quiz())
    sitting.submit()
    return Attempt.objects.get()


def contents(row):
    if not isinstance(row, Model):
        return row
    related = {name: contents(each) for name, each in row._state.fields_cache.items()}
    values = {name: (type(value), value) for name, value in vars(row).items() if name != "_state"}
    return type(row), values, related, row._state.adding, row._state.db


@pytest.mark.parametrize(
    "shape",
    [
        lambda answers: answers,
        lambda answers: answers.select_related("attempt__quiz", "slot", "variant").defer("variant__shown"),
        lambda answers: answers.only("credit").annotate(section=F("slot__section")),
        lambda answers: answers.values("waits", "credit", "attempt__started_at", "attempt"),
        lambda answers: answers.values_list("reading", "points"),
        lambda answers: answers.values_list("attempt", flat=True).exclude(mistake__contains="100%"),
    ],
)
def test_a_select_gives_what_its_queryset_would(attempt, shape):
    Answer.objects.filter(position=1).update(slot=None)
    found = Select(shape(Answer.objects.filter(attempt=THE_ATTEMPT)))(attempt=attempt.pk)
    assert found
    assert list(map(contents, found)) == list(map(contents, shape(Answer.objects.filter(attempt=attempt))))


def test_a_row_loads_what_was_left_out_and_can_be_saved(attempt):
    answer = Select(Answer.objects.filter(position=Given("position")).only("points")).first(position=1)
    assert answer.attempt == attempt
    answer.points = Decimal("2.5")
    answer.save()
    assert Answer.objects.get(position=1).points == Decimal("2.5")


@pytest.mark.parametrize("moment", MOMENTS)
def test_what_is_written_is_found_by_django_and_the_reverse(attempt, moment):
    fields = {"attempt": attempt, "position": 9, "value": ["é", None], "reading": {"a": "%s"}}
    insert([Save(**fields, given_at=moment, received_at=moment, outcome="late")])
    Save.objects.create(**fields, given_at=moment, received_at=moment, outcome="late")
    by_django = list(Save.objects.filter(given_at=moment).values_list(*fields, "received_at"))
    prepared = Select(
        Save.objects.filter(given_at=Given("at", DateTimeField())).values_list(*fields, "received_at")
    )
    assert prepared(at=moment) == by_django == [(attempt.pk, 9, ["é", None], {"a": "%s"}, moment)] * 2


def test_an_update_counts_its_rows_and_stamps_them(attempt, clock):
    clock.now = MOMENTS[1]
    update = Update(Attempt.objects.filter(number=Given("number")), "score")
    assert (update(number=2, score=Decimal(9)), update(number=1, score=Decimal("0.125"))) == (0, 1)
    assert Attempt.objects.values_list("score", "changed_at").get() == (Decimal("0.125"), MOMENTS[1])


def test_a_broken_constraint_is_djangos_own_error(attempt):
    with pytest.raises(IntegrityError), transaction.atomic():
        insert([attempt])
