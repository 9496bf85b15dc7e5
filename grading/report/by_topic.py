"""Results by topic for a whole class. For a few students, `gradebook/topics.py` reads their own rows."""

from collections import defaultdict
from collections.abc import Collection

import numpy as np

from grading.gradebook.topics import Result, Results
from grading.report.packing import MARKED, answers_to
from grading.report.rows import records, whole
from grading.statistics.responses import Flags, means, numbered, sums
from quizzes.models import Question, Quiz, Variant


class ByTopic:
    def __init__(self, course_id: int) -> None:
        self._packed = answers_to(list(Quiz.objects.filter(course=course_id).values_list("pk", flat=True)))
        outcomes = self._packed.outcomes
        # Not packed with the answers, since a question can move to another topic.
        asked = Question.objects.filter(course=course_id, pk__in=Variant.objects.values("question"))
        topics = np.sort(records(asked, question=whole("pk"), topic=whole("topic")))
        self._topic = topics["topic"][np.searchsorted(topics["question"], outcomes["question"])]

    def of_students(self, user_ids: Collection[int]) -> Results:
        return self._results(np.isin(self._packed.users, list(user_ids))[self._packed.answers["attempt"]])

    def in_topic(self, topic_id: int) -> Results:
        return self._results((self._topic == topic_id)[self._packed.answers["outcome"]])

    def _results(self, is_wanted: Flags) -> Results:
        answers, outcomes = self._packed.answers[is_wanted], self._packed.outcomes
        answers = answers[outcomes["state"][answers["outcome"]] == MARKED]
        user, topic = self._packed.users[answers["attempt"]], self._topic[answers["outcome"]]
        first, pair = numbered(user, topic)
        shares, counts = means(pair, outcomes["credit"][answers["outcome"]]), sums(pair).astype(int)
        found: Results = defaultdict(dict)
        for row in zip(*(each.tolist() for each in (user[first], topic[first], shares, counts)), strict=True):
            found[row[0]][row[1]] = Result(*row[2:])
        return found
