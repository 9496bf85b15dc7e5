from django.conf import settings
from django.db import connection, models
from django.db.models import Exists, OuterRef, Q
from django.db.models.functions import Cast
from django.utils.translation import gettext_lazy as _

from quizzes import kinds
from quizzes.cloning import clone
from quizzes.markup import figures_as_words
from quizzes.models.concept import Concept, Topic
from quizzes.models.course import Course
from quizzes.models.indexes import IndexWithText


class Status(models.TextChoices):
    DRAFT = "draft", _("Draft")
    APPROVED = "approved", _("Approved")
    RETIRED = "retired", _("Retired")
    # Its concept changed or was deleted. Only the attempts that showed it still need it.
    WITHDRAWN = "withdrawn", _("Withdrawn")


class Form(models.TextChoices):
    """Of a question that no generator can make again. Generated ones have their generator's form."""

    CHOSEN = "chosen"
    OWN = "own"
    APPLIED = "applied"


IN_USE = [Status.DRAFT, Status.APPROVED]
_ROWS_FOR_A_SUBJECT = 6
_CHOSEN_BY = ["status", "is_reserved", "concept", "form", "calculation", "subject"]


class QuestionQuerySet(models.QuerySet["Question"]):
    def current(self) -> "QuestionQuerySet":
        return self.exclude(status=Status.WITHDRAWN)

    def visible(self) -> "QuestionQuerySet":
        """Without those of a note that is still being imported."""
        if connection.vendor == "sqlite":
            return self.current().filter(Q(concept=None) | Q(concept__note__is_ready=True))
        # For that join, which is the quicker in SQLite, PostgreSQL would read every concept.
        being_imported = Concept.objects.filter(pk=OuterRef("concept"), note__is_ready=False)
        return self.current().filter(~Exists(being_imported))

    def in_use(self) -> "QuestionQuerySet":
        return self.visible().filter(status__in=IN_USE)

    def some_subjects(self, count: int) -> list[tuple[str, str]]:
        """So many different ones, each with its calculation, or all if there are fewer."""
        # Without the cast, SQLite walks the whole bank by subject to spare itself a small sort.
        rows = self.values_list(Cast("subject", models.TextField()), "calculation")
        # PostgreSQL's DISTINCT reads every row, whatever the limit, so the first rows are tried alone.
        first = list(rows[: (most := _ROWS_FOR_A_SUBJECT * count)])
        found = list(dict.fromkeys(first))[:count]
        return found if len(found) == count or len(first) < most else list(rows.distinct()[:count])

    def topics_in(self, course: Course) -> models.QuerySet[Topic]:
        """Those that have any of these questions, by title."""
        return course.topics.filter(Exists(self.filter(topic=OuterRef("pk")))).order_by("title")

    def with_words(self, typed: str) -> "QuestionQuerySet":
        return self.filter(*(Q(text__contains=word) for word in typed.casefold().split()))


class Question(models.Model):
    """An entry in the bank: one fixed question, or a calculation that gives endless variants."""

    # SQLite would prefer an index on this alone to those below, and then read every row.
    course = models.ForeignKey(Course, models.CASCADE, related_name="questions", db_index=False)
    topic = models.ForeignKey(Topic, models.RESTRICT, related_name="questions")
    concept = models.ForeignKey(Concept, models.SET_NULL, null=True, related_name="questions")
    options_from = models.ManyToManyField(Concept, related_name="option_in")
    kind = models.CharField(max_length=20)
    form = models.CharField(max_length=40, blank=True)
    calculation = models.CharField(max_length=100, blank=True)
    # Questions with one subject give each other away, so an attempt draws only one of them.
    subject = models.CharField(max_length=220)
    status = models.CharField(max_length=10, choices=Status, default=Status.DRAFT)
    is_reserved = models.BooleanField(default=False, help_text="For exams: practice leaves it out.")
    is_edited = models.BooleanField(default=False, help_text="By hand, so no generator may replace it.")
    # Each change makes a new question. This is the id of the first, which may be gone.
    first_version = models.PositiveBigIntegerField(null=True)
    # The question's JSON form, key included. For a calculation it is a sample.
    content = models.JSONField()
    # Its words in lower case, for searching.
    text = models.TextField()
    also_covers = models.JSONField(default=list, help_text="Further subjects, as of a matching question.")
    spares = models.JSONField(default=list, help_text="Wrong options to swap in, best first.")
    # The formulas of an instructor's own calculation.
    definition = models.JSONField(default=dict)
    # An instructor's changes to how it is marked: `within` and `expressions`.
    marking = models.JSONField(default=dict)

    objects = QuestionQuerySet.as_manager()

    class Meta:
        # A row takes kilobytes, so whatever goes through a whole bank must find all it needs in an index.
        indexes = [
            models.Index(fields=["course", "kind", "topic", "id", *_CHOSEN_BY], name="questions_for_a_rule"),
            IndexWithText(
                fields=["course", "id", "kind", "topic", *_CHOSEN_BY, "text"], name="questions_in_order"
            ),
            # Practice chooses among subjects from this alone, without reading any row's content.
            models.Index(
                fields=["course", "subject", "status", "is_reserved", "topic"], name="subjects_in_a_bank"
            ),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["course", "calculation"],
                condition=~Q(calculation="") & ~Q(status=Status.WITHDRAWN),
                name="each_calculation_once_in_a_course",
            )
        ]

    def load(self) -> kinds.Content:
        return kinds.from_json(self.content)

    def hold(self, content: kinds.Content) -> "Question":
        shown = content.shown()
        texts = [content.about.concept, shown["stem"], *shown.get("options", ()), *shown.get("prompts", ())]
        self.kind, self.content = content.kind, content.to_json()
        self.text = figures_as_words("\n".join([*texts, *self.content.get("answers", ())])).casefold()
        return self

    def copy(self) -> "Question":
        """Not yet saved."""
        return clone(self)

    def versions(self) -> QuestionQuerySet:
        first = self.first_version or self.pk
        return Question.objects.filter(
            Q(pk=first) | Q(first_version=first), course=self.course_id, subject=self.subject
        )

    @property
    def can_be_regenerated(self) -> bool:
        return self.concept_id is not None and not self.calculation and self.form != Form.APPLIED


class ReportQuerySet(models.QuerySet["Report"]):
    def in_bank(self, course_id: int) -> "ReportQuerySet":
        # From the reports' side, since they are far fewer than the questions.
        its_question = Question.objects.visible().filter(pk=OuterRef("question"), course=course_id)
        return self.filter(Exists(its_question))


class Report(models.Model):
    """A student's complaint about a question."""

    question = models.ForeignKey(Question, models.CASCADE, related_name="reports")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    text = models.TextField()

    objects = ReportQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["question", "user"], name="one_report_from_each")]


class Variant(models.Model):
    """What a student is shown. `shown` never changes, and holds nothing that tells the key."""

    question = models.ForeignKey(Question, models.PROTECT, related_name="variants")
    shown = models.JSONField()
    marking = models.JSONField()

    def load(self) -> kinds.Content:
        return kinds.from_json(self.marking)
