import csv
from io import BytesIO

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from lxml import html
from openpyxl import load_workbook

from grading.models import Answer, Category
from quizzes.models import Accommodation, Group, Membership, Question
from tests.support.grades import add_attempt, add_quiz, days, excuse


def table(course, path):
    """The text of each row under the headings."""
    rows = html.fromstring(course.teacher.page(f"{course.path}{path}")).xpath("//tbody/tr")
    return [[" ".join(cell.text_content().split()) for cell in row] for row in rows]


def names(course, query):
    lines = course.teacher.browser.get(f"{course.path}scores/?{query}").context["lines"]
    return [row.student.username for row, *_cells in lines]


@pytest.fixture
def quiz(course):
    quiz = add_quiz(course, "=1+1")
    for username, name, score in (("s10", "Zoë 10", 4), ("s9", "zoe 9", 9), ("ab", "=1+1", None)):
        person = course.enrol(username, name=name)
        if score:
            add_attempt(person, quiz, score, penalty=10 * (score == 4))
    excuse(course, course.enrol("ex", name="Ex\x0bcused"), quiz)
    group = Group.objects.create(course_id=course.id, title="@Lab")
    Membership.objects.filter(user__username="s10").update(group=group, student_number="00123")
    return quiz


def test_each_cell_says_where_the_student_stands(course, quiz):
    assert [row[1:] for row in table(course, "scores/")] == [
        ["43.33%", "", "6.5"],
        ["0.00%", "1", "missing"],
        ["–", "0", "excused"],
        ["90.00%", "0", "9"],
        ["40.00%", "0", "4 late"],
    ]


def test_sorting_searching_and_groups(course, quiz):
    assert names(course, "") == ["ab", "ex", "s9", "s10"]
    assert names(course, "sort=-name") == ["s10", "s9", "ex", "ab"]
    assert names(course, "sort=-total") == names(course, f"sort=-quiz-{quiz.pk}") == ["s9", "s10", "ab", "ex"]
    assert names(course, "sort=total") == ["ab", "s10", "s9", "ex"]
    assert names(course, "q=ZOE") == ["s9", "s10"]
    assert names(course, "q=0012") == names(course, f"group={Group.objects.get().pk}") == ["s10"]
    for odd in ("sort=quiz-x", "sort=category-9", f"group={'9' * 30}", "page=-1", "sort=%00", "q=+"):
        assert len(names(course, odd)) == 4


def test_the_order_holds_across_pages(course):
    quiz = add_quiz(course, points=100)
    for number in range(52):
        add_attempt(course.enrol(f"s{number}"), quiz, number)
    assert names(course, "sort=-total&page=2") == ["s1", "s0"]


def test_text_stays_text_in_the_csv(course, quiz):
    response = course.teacher.call(
        "get", f"courses/{course.id}/gradebook/?format=csv", headers={"Accept": "text/csv"}
    )
    assert response.streaming
    assert list(csv.reader(response.getvalue().decode("utf-8-sig").strip().split("\r\n"))) == [
        ["username", "name", "student_number", "group", "status", "'=1+1", "total (%)", "letter"],
        ["ab", "'=1+1", "", "", "enrolled", "missing", "0", ""],
        ["ex", "Ex\x0bcused", "", "", "enrolled", "excused", "", ""],
        ["s10", "Zoë 10", "00123", "'@Lab", "enrolled", "4", "40", ""],
        ["s9", "zoe 9", "", "", "enrolled", "9", "90", ""],
    ]


def test_text_stays_text_in_the_workbook(course, quiz):
    twin = add_quiz(course, "=1+1", closes_at=days(1))
    workbook = load_workbook(
        BytesIO(course.teacher.browser.get(f"{course.path}scores.xlsx?sort=total").getvalue())
    )
    header, first, second, *_rest = workbook["Scores"].values
    assert header[5:7] == (f"=1+1 ({quiz.pk})", f"=1+1 ({twin.pk})")
    assert (first[1], first[5]) == ("=1+1", "missing")
    assert second == ("s10", "Zoë 10", "00123", "@Lab", "enrolled", 4, None, 40, None)
    assert {cell.data_type for sheet in workbook for row in sheet for cell in row} == {"s", "n"}


def test_the_map_shows_each_topic_weakest_first(course, student):
    quiz_id = course.small_quiz(attempts_allowed="")
    for kind, title in (("choice", "Capitals"), ("numeric", "Shares")):
        questions = Question.objects.filter(kind=kind)
        questions.update(topic=questions[0].course.topics.create(title=title))
    other = course.enrol("other")
    for person, text in [(student, "2/3"), *[(student, "0")] * 3, (other, "0"), (course.teacher, "2/3")]:
        sitting = person.start(quiz_id)
        sitting.save(1, sitting.option(1, "Lima"))
        sitting.save(2, text)
        sitting.submit()
    other.start(quiz_id)
    assert table(course, "scores/topics/") == [
        ["Class mean", "13%", "100%"],
        ["other", "0% 1", "100% 1"],
        ["student", "25% 4", "100% 4"],
    ]
    assert table(course, f"scores/topics/?sort=-topic-{questions[0].topic_id}")[1][0] == "student"
    Answer.objects.filter(position=2, credit=0).update(waiver="void")
    assert table(course, "scores/topics/")[1:] == [["other", "100% 1", "–"], ["student", "100% 4", "100% 1"]]


def test_each_student_who_is_behind_has_a_reason(course):
    assert "too early" in course.teacher.page(f"{course.path}scores/behind/")
    quizzes = [add_quiz(course, closes_at=days(day - 9)) for day in range(6)]
    histories = {
        # The last three quizzes were hard for everyone.
        **{f"steady{number}": [10, 10, 10, 7, 7, 7] for number in range(8)},
        "low": [6, 6, 6, 4, 4, 4],
        "absent": [10, 10, 10, 10, None, None],
        "slipping": [10, 10, 10, 3, 3, 3],
        "one-bad-day": [10, 10, None, 8, 8, 8],
        "unmarked": [10, 10, 10, 0, 0, 0],
        "left": [1, 1, 1, 1, 1, 1],
    }
    for name, scores in histories.items():
        person = course.enrol(name)
        for quiz, score in zip(quizzes, scores, strict=True):
            if score is not None:
                add_attempt(person, quiz, score, waiting=score == 0)
    Membership.objects.filter(user__username="left").update(dropped_at=days(0))

    def listed(query=""):
        lines = course.teacher.browser.get(f"{course.path}scores/behind/?{query}").context["lines"]
        return {row.student.username: reasons for row, reasons, _topic in lines}

    assert listed() == {
        "low": ["The total is below 60%."],
        "slipping": ["Has slipped: 30% in the last 3 quizzes, after 100% before."],
        "absent": ["Has not submitted 2 of the last 5 quizzes."],
    }
    assert list(listed("below=50")) == ["slipping", "absent"]
    assert listed("below=nan") == listed()


@pytest.mark.parametrize(
    "path",
    ["scores/?sort=-total", "scores.xlsx", "scores/topics/", "scores/behind/", "scores/scheme/", "grades/"],
)
def test_a_larger_course_costs_no_more_queries(course, student, path):
    people = [student]

    def queries_after_growing():
        people.extend(course.enrol(f"s{len(people)}-{number}") for number in range(2))
        Category.objects.create(course_id=course.id, title=f"C{len(people)}", weight=1, takes="exam")
        Accommodation.objects.create(member=Membership.objects.get(user=people[-1].user), extra_minutes=5)
        for when in ("submitted", "closed"):
            quiz = add_quiz(course, scores_shown=when)
            for person in people[:-1]:
                add_attempt(person, quiz, 1)
        with CaptureQueriesContext(connection) as captured:
            person = student if path == "grades/" else course.teacher
            assert person.browser.get(f"{course.path}{path}").status_code == 200
        return len(captured)

    assert queries_after_growing() == queries_after_growing()


def test_a_rostered_student_without_an_account_is_known_by_their_address(course):
    add_quiz(course)
    course.teacher.post(f"{course.path}people/add/", {"name": "Ada Lee", "email": "ada@example.org"})
    course.teacher.post(f"{course.path}people/add/", {"name": "Ben Roy"})
    text = course.teacher.browser.get(f"{course.path}scores.csv").getvalue().decode("utf-8-sig")
    rows = [(row["username"], row["name"]) for row in csv.DictReader(text.splitlines())]
    assert rows == [("ada@example.org", "Ada Lee"), ("", "Ben Roy")]
    assert [row[0] for row in table(course, "scores/")[1:]] == ["Ada Lee ada@example.org", "Ben Roy"]
