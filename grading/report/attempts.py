"""Which attempts are analysed: one of each student at a quiz, so that nobody counts twice."""

from django.db.models import Exists, OuterRef, Q
from django.utils.translation import gettext_lazy as _

from grading.models import Attempt, AttemptQuerySet
from grading.report.shapes import Which

WHICH = {"first": _("First attempts"), "last": _("Last attempts"), "best": _("Best attempts")}


def scored() -> AttemptQuerySet:
    return Attempt.objects.graded().filter(score__isnull=False)


def one_each(which: Which) -> AttemptQuerySet:
    earlier = _before("started_at", "lt", _before("number", "lt", Q(mode__lt=OuterRef("mode"))))
    comes_first = {
        "first": earlier,
        "last": ~earlier & ~Q(pk=OuterRef("pk")),
        "best": _before("score", "gt", earlier),
    }
    rivals = scored().filter(comes_first[which], quiz=OuterRef("quiz"), user=OuterRef("user"))
    return scored().filter(~Exists(rivals))


def _before(field: str, comparison: str, if_equal: Q) -> Q:
    return Q(**{f"{field}__{comparison}": OuterRef(field)}) | (Q(**{field: OuterRef(field)}) & if_equal)
