"""What a student knows and keeps getting wrong. Only answers whose marks they have been shown count."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

from grading.practice.queues import due, memories
from grading.practice.schedule import chance_of_recall
from grading.practice.services.opening import Practice
from quizzes.models import Topic
from quizzes.plain_rows import plain_rows

# Past this, a count is shown as "99+".
MOST_COUNTED = 100


@dataclass
class Mastery:
    topic: Topic
    # Of concepts and calculations.
    total: int = 0
    met: int = 0
    missed: int = 0
    # These two count only what can be practised now.
    due: int = 0
    unmet: int = 0
    # The sum of the chances of recalling those that were last answered right.
    recalled: float = 0
    can_be_drilled: bool = False

    @property
    def share(self) -> float:
        return self.recalled / self.total

    @property
    def percent(self) -> int:
        return round(100 * self.share)


@dataclass(frozen=True)
class Mistake:
    title: str
    count: int
    is_mended: bool
    # What they were told most often.
    feedback: str


def mastery_by_topic(practice: Practice) -> list[Mastery]:
    rows = practice.learner.memories.values_list(
        "subject", "stability", "last_at", "due_at", "is_missed", named=True
    )
    known = {row.subject: row for row in rows}
    supply, secrets = practice.supply, practice.limits.secrets
    practicable = set(plain_rows(supply.bank().values_list("topic", "subject").distinct()))
    reserved = supply.approved().filter(is_reserved=True).values_list("topic", "subject").distinct()
    counted = practicable.union(each for each in reserved if each[1] in known)
    # After the questions, since an import may be adding both.
    topics = {each.pk: Mastery(each) for each in practice.course.topics.order_by("pk")}
    for pair in counted:
        mastery, subject = topics[pair[0]], pair[1]
        is_open = pair in practicable and subject not in secrets.subjects
        mastery.total += 1
        mastery.can_be_drilled |= is_open
        if (memory := known.get(subject)) is None:
            mastery.unmet += is_open
            continue
        mastery.met += 1
        mastery.missed += memory.is_missed
        mastery.due += is_open and memory.due_at <= practice.now
        if not memory.is_missed:
            mastery.recalled += chance_of_recall(memory.stability, memory.last_at, practice.now)
    return [mastery for mastery in topics.values() if mastery.total]


def due_count(practice: Practice) -> int:
    return _count(practice, due(practice))


def missed_count(practice: Practice) -> int:
    return _count(practice, memories(practice).filter(is_missed=True).values_list("subject", flat=True))


def _count(practice: Practice, subjects: Iterable[str]) -> int:
    return sum(1 for _questions in islice(practice.supply.among(subjects), MOST_COUNTED))


def frequent_mistakes(practice: Practice, most: int) -> list[Mistake]:
    """A subject that is now in a hidden quiz is left out, and so is feedback that would answer one."""
    secrets = practice.limits.secrets
    ranked = practice.learner.memories.filter(misses__gt=0).order_by(
        "-misses", "-is_missed", "-last_at", "subject"
    )
    rows = ranked.values_list("subject", "misses", "is_missed")
    worst = list(islice((row for row in rows if row[0] not in secrets.subjects), most))
    misses = practice.learner.repetitions.filter(subject__in=[row[0] for row in worst], credit__lt=1)
    titles, questions = {}, set()
    told: defaultdict[str, list[tuple[int | None, str]]] = defaultdict(list)
    for subject, title, question_id, feedback in misses.order_by("-at", "pk").values_list(
        "subject", "title", "question", "feedback"
    ):
        titles[subject] = title
        if feedback:
            told[subject].append((question_id, feedback))
            questions.add(question_id)
    askable = practice.supply.askable_among(questions)
    mistakes = []
    for subject, count, is_missed in worst:
        commonest = Counter(text for pk, text in told[subject] if pk in askable).most_common(1)
        mistakes.append(Mistake(titles[subject], count, not is_missed, commonest[0][0] if commonest else ""))
    return mistakes
