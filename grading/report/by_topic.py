"""Results by topic for a whole class. For a few students, `gradebook/topics.py` reads their own rows."""

from collections import defaultdict
from collections.abc import Callable, Collection

import numpy as np

from grading.gradebook.topics import Result, Results
from grading.report.packing import MARKED, Packed, in_parts
from grading.report.rows import records, whole
from grading.statistics.responses import Flags, Ints, means, numbered, sums
from quizzes.models import Question, Quiz, Variant


class ByTopic:
    def __init__(self, course_id: int) -> None:
        parts = in_parts(list(Quiz.objects.filter(course=course_id).values_list("pk", flat=True)))
        # Not packed with the answers, since a question can move to another topic.
        asked = Question.objects.filter(course=course_id, pk__in=Variant.objects.values("question"))
        known = np.sort(records(asked, question=whole("pk"), topic=whole("topic")))
        # Each with the topic of each of its outcomes.
        self._parts = [
            (part, known["topic"][np.searchsorted(known["question"], part.outcomes["question"])])
            for part in parts
        ]

    def of_students(self, user_ids: Collection[int]) -> Results:
        wanted = list(user_ids)
        return self._results(lambda part, _topics: np.isin(part.users, wanted)[part.answers["attempt"]])

    def in_topic(self, topic_id: int) -> Results:
        return self._results(lambda part, topics: (topics == topic_id)[part.answers["outcome"]])

    def _results(self, is_wanted: Callable[[Packed, Ints], Flags]) -> Results:
        chosen = []
        for part, topics in self._parts:
            answers = part.answers[is_wanted(part, topics)]
            answers = answers[part.outcomes["state"][answers["outcome"]] == MARKED]
            outcome = answers["outcome"]
            chosen.append((part.users[answers["attempt"]], topics[outcome], part.outcomes["credit"][outcome]))
        user, topic, credit = map(np.concatenate, zip(*chosen, strict=True))
        first, pair = numbered(user, topic)
        shares, counts = means(pair, credit), sums(pair).astype(int)
        found: Results = defaultdict(dict)
        for row in zip(*(each.tolist() for each in (user[first], topic[first], shares, counts)), strict=True):
            found[row[0]][row[1]] = Result(*row[2:])
        return found
