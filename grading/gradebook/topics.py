"""How well students answer the questions of each topic."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from django.db.models import Avg, Count, FloatField
from django.db.models.functions import Cast

from grading.models import Answer, Mode

# With fewer answers, a percentage says little.
ENOUGH_ANSWERS = 4
# A mean over this many students is within a point or two of the whole class's, and stays quick.
SAMPLE = 150
# For more students, the packed answers of the whole class are quicker to read than their own.
_MOST_BY_ROWS = 200


class Result(NamedTuple):
    share: float
    answers: int

    @property
    def percent(self) -> int:
        return int(self.share * 100 + 0.5)

    @property
    def band(self) -> str:
        if self.answers < ENOUGH_ANSWERS:
            return "few"
        return "weak" if self.percent < 50 else "fair" if self.percent < 75 else "strong"


Results = defaultdict[int, dict[int, Result]]


def topic_results(course_id: int, user_ids: Collection[int]) -> Results:
    """By user id and topic id, over all submitted attempts. A waived or unmarked answer tells nothing."""
    if len(user_ids) > _MOST_BY_ROWS:
        # Here, so that the web process loads NumPy only once it is needed.
        from grading.report.by_topic import ByTopic

        return ByTopic(course_id).of_students(user_ids)
    telling = Answer.objects.filter(
        attempt__quiz__course=course_id,
        attempt__user__in=user_ids,
        attempt__mode__in=(Mode.GRADED, Mode.PAPER),
        waiver="",
        waits=False,
        credit__isnull=False,
    )
    grouped = telling.order_by().values_list("attempt__user", "variant__question__topic")
    found: Results = defaultdict(dict)
    for user, topic, share, count in grouped.annotate(mean=Avg(Cast("credit", FloatField())), n=Count("*")):
        found[user][topic] = Result(share, count)
    return found


def sample_of(user_ids: Sequence[int]) -> list[int]:
    """Spread evenly over them."""
    size = min(SAMPLE, len(user_ids))
    return [user_ids[index * len(user_ids) // size] for index in range(size)]


def class_results(students: Iterable[dict[int, Result]]) -> dict[int, Result]:
    """Each student weighs the same, however many attempts they made."""
    by_topic = defaultdict(list)
    for results in students:
        for topic, result in results.items():
            by_topic[topic].append(result)
    return {
        topic: Result(
            sum(each.share for each in results) / len(results), sum(each.answers for each in results)
        )
        for topic, results in by_topic.items()
    }


def weakest(results: dict[int, Result]) -> int | None:
    """The topic, if one is clearly not strong."""
    shaky = [topic for topic, result in results.items() if result.band in ("weak", "fair")]
    return min(shaky, key=lambda topic: results[topic].share, default=None)
