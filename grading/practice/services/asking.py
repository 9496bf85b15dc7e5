"""The next question."""

from collections.abc import Iterable
from itertools import chain
from random import Random

from django.utils.translation import gettext as _

from grading.models import Exercise, Way
from grading.practice.drawing import draw_exercise, least_recent
from grading.practice.queues import queue
from grading.practice.reasons import why_nothing
from grading.practice.services.opening import Practice
from grading.practice.supply import Askable
from quizzes.models import Question, Topic
from quizzes.refusal import Refusal


def next_exercise(practice: Practice, way: str, topic: Topic | None, rng: Random) -> Exercise:
    """One that is still unanswered comes again, so asking twice skips nothing."""
    practice.require_no_exam()
    if waiting := _unanswered(practice, way=way, topic=topic):
        return waiting
    for questions in practice.supply.among(queue(practice, way, topic, rng), topic):
        chosen = least_recent(practice, questions, rng, redo=way == Way.MISTAKES)
        if exercise := draw_exercise(practice, Question.objects.get(pk=chosen.pk), rng):
            return _stored(exercise, way, topic)
    raise Refusal(why_nothing(practice, way, topic))


def another_like(practice: Practice, model: Exercise, rng: Random) -> Exercise:
    """Other numbers, or another question on its concept, or failing those one from its topic."""
    practice.require_no_exam()
    way = model.way or Way.TODAY
    if waiting := _unanswered(practice, way=way, topic=model.topic, subject=model.subject):
        return waiting
    supply = practice.supply
    its_topic = Topic.objects.filter(questions=model.question_id or 0).first()
    groups: Iterable[list[Askable]] = supply.among([model.subject])
    if its_topic:
        groups = chain(groups, supply.among(queue(practice, Way.DRILL, its_topic, rng), its_topic))
    for questions in groups:
        if others := [each for each in questions if each.calculation or each.pk != model.question_id]:
            question = Question.objects.get(pk=least_recent(practice, others, rng).pk)
            if exercise := draw_exercise(practice, question, rng, unlike=model.content.get("given")):
                return _stored(exercise, way, model.topic)
    raise Refusal(_("There is no other question like that one."))


def _unanswered(practice: Practice, **alike: object) -> Exercise | None:
    latest = list(practice.learner.exercises.filter(answered_at=None, **alike).order_by("-asked_at")[:1])
    return next(iter(practice.supply.still_allowed(latest)), None)


def _stored(exercise: Exercise, way: str, topic: Topic | None) -> Exercise:
    exercise.way, exercise.topic = way, topic
    exercise.save(force_insert=True)
    return exercise
