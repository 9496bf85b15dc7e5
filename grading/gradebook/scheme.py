"""A course's quizzes, and how each of them counts."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal

from grading.gradebook import with_totals
from grading.gradebook.totals import Part
from grading.models import Category, Placement, Scale
from quizzes.models import Course, Purpose, Quiz
from quizzes.models.quiz import PUBLISHED


@dataclass(frozen=True)
class Column:
    quiz: Quiz
    points: float
    category: Category | None
    is_counted: bool
    # It was meant to count, but the course has categories and none of them takes it.
    is_unplaced: bool


class Scheme:
    def __init__(self, course: Course) -> None:
        self.categories = list(course.categories.all())
        self.scale = Scale.objects.filter(course=course).first() or Scale(course=course)
        self.letters: list[tuple[str, float]] = self.scale.letters
        self.placements = Placement.objects.filter(quiz__course=course).in_bulk()
        quizzes = in_order(with_totals(course.quizzes.filter(state__in=PUBLISHED)))
        self.columns = [self.column(quiz, self.placements.get(quiz.pk)) for quiz in quizzes]
        self.parts = [
            Part(float(each.weight), each.drop_lowest, self._points_in(each)) for each in self.categories
        ] or [Part(1, 0, self._points_in(None))]

    def column(self, quiz: Quiz, placement: Placement | None) -> Column:
        points = float(getattr(quiz, "max_score", None) or 0)
        if placement and not placement.is_counted:
            return Column(quiz, points, None, is_counted=False, is_unplaced=False)
        category = _category_of(quiz, placement, self.categories)
        should_count = bool(placement or category) or quiz.purpose != Purpose.PRACTICE
        is_unplaced = should_count and bool(self.categories) and not category
        return Column(quiz, points, category, should_count and not is_unplaced and points > 0, is_unplaced)

    @property
    def unplaced(self) -> list[Quiz]:
        return [column.quiz for column in self.columns if column.is_unplaced]

    @property
    def weight(self) -> Decimal:
        return sum((category.weight for category in self.categories), Decimal(0))

    def _points_in(self, category: Category | None) -> dict[int, float]:
        return {
            column.quiz.pk: column.points
            for column in self.columns
            if column.is_counted and column.category is category
        }


def in_order(quizzes: Iterable[Quiz]) -> list[Quiz]:
    """As the term runs."""
    return sorted(quizzes, key=lambda quiz: (quiz.closes_at or quiz.opens_at or quiz.created_at, quiz.pk))


def _category_of(quiz: Quiz, placement: Placement | None, categories: Sequence[Category]) -> Category | None:
    if placement and placement.category_id:
        return next((each for each in categories if each.pk == placement.category_id), None)
    return next((each for each in categories if each.takes == quiz.purpose), None)
