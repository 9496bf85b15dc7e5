import pytest

from grading.gradebook.scheme import Scheme
from grading.models import Category, Scale
from quizzes.models import Course
from tests.support.grades import add_attempt, add_quiz, gradebook, save_table
from tests.support.people import work

HOMEWORK = {"title": "Homework", "weight": "25", "drop_lowest": "1", "takes": "homework"}
EXAMS = {"title": "Exams", "weight": "75", "takes": "exam"}


@pytest.fixture
def quizzes(course, student):
    made = []
    for purpose, score in (("homework", 10), ("homework", 2), ("exam", 6), ("practice", 0)):
        made.append(add_quiz(course, purpose=purpose))
        add_attempt(student, made[-1], score)
    return made


def total(course):
    return gradebook(course)["student"]["total"]


def test_categories_are_added_filled_and_removed(course, quizzes):
    path = f"{course.path}scores/scheme/"
    assert total(course) == 60
    save_table(course, "categories", [HOMEWORK, EXAMS, {}])
    row = gradebook(course)["student"]
    assert (row["total"], row["dropped"]) == (70, [quizzes[1].pk])
    assert row["categories"] == {"Homework": 100, "Exams": 60}
    homework, exams = Category.objects.values_list("pk", flat=True)
    course.teacher.post(path, {"save": "quizzes", f"quiz-{quizzes[3].pk}": exams})
    assert total(course) == 47.5
    course.teacher.post(path, {"save": "quizzes", f"quiz-{quizzes[0].pk}": "no"})
    assert total(course) == 27.5
    save_table(course, "categories", [HOMEWORK | {"id": homework}, EXAMS | {"id": exams, "title": ""}], 2)
    assert total(course) == 20
    assert "is in no category" in course.teacher.page(f"{course.path}scores/")


def test_a_practice_quiz_can_be_made_to_count(course, quizzes):
    course.teacher.post(f"{course.path}scores/scheme/", {"save": "quizzes", f"quiz-{quizzes[3].pk}": "yes"})
    assert total(course) == 45


def test_another_course_s_category_is_left_alone(course):
    other = Category.objects.create(
        course_id=course.teacher.create_course("Other").id, title="Labs", weight=1
    )
    save_table(course, "categories", [EXAMS | {"id": other.pk}], 1)
    assert sorted(Category.objects.values_list("title", flat=True)) == ["Exams", "Labs"]


def test_any_words_can_be_letters_in_any_order(course, quizzes):
    rows = [
        {"letter": "5,0", "least": "0"},
        {"letter": "<b>gut", "least": "60"},
        {"letter": "1", "least": "60.01"},
    ]
    save_table(course, "letters", rows)
    assert gradebook(course)["student"]["letter"] == "<b>gut"
    assert "<b>gut" not in course.teacher.page(f"{course.path}scores/")


@pytest.mark.parametrize(
    ("table", "rows", "cause"),
    [
        ("categories", [HOMEWORK, EXAMS | {"title": "homework"}], "the same name"),
        ("categories", [HOMEWORK, EXAMS | {"takes": "homework"}], "take the same quizzes"),
        ("categories", [EXAMS | {"weight": "0"}], "a weight above 0"),
        ("categories", [EXAMS | {"weight": ""}], "Enter a number"),
        ("categories", [EXAMS | {"weight": "NaN"}], "Enter a number"),
        ("categories", [EXAMS | {"title": ""}], "Give it a name"),
        ("letters", [{"letter": "A", "least": "50"}], "must start at 0"),
        ("letters", [{"letter": "A", "least": "0"}, {"letter": "B", "least": "0.0"}], "the same percentage"),
        ("letters", [{"letter": "A", "least": "101"}], "less than or equal to 100"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_saved(course, table, rows, cause):
    assert cause in save_table(course, table, rows).text
    assert not Category.objects.exists()
    assert not Scale.objects.exists()


def test_a_copy_of_the_course_is_graded_alike(course, quizzes):
    path = f"{course.path}scores/scheme/"
    save_table(course, "categories", [HOMEWORK, EXAMS])
    course.teacher.post(path, {"scale": "signs"})
    exams = Category.objects.get(title="Exams").pk
    course.teacher.post(
        path, {"save": "quizzes", f"quiz-{quizzes[0].pk}": "no", f"quiz-{quizzes[3].pk}": exams}
    )
    course.teacher.post(f"{course.path}copy/", {"title": "Autumn", "starts_on": "2030-09-02"})
    work()
    copy = Course.objects.get(title="Autumn")
    copy.quizzes.update(state="open")
    scheme = Scheme(copy)
    by_age = sorted(scheme.columns, key=lambda column: column.quiz.pk)
    assert [each.category and each.category.title for each in by_age] == [None, "Homework", "Exams", "Exams"]
    assert [(each.weight, each.drop_lowest) for each in scheme.categories] == [(25, 1), (75, 0)]
    assert scheme.letters[0] == ["A+", 97]
