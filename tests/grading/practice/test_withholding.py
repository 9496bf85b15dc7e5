"""Practice gives away no key."""

import json

import pytest

from quizzes.models import Question, Quiz, Slot, Topic, Variant
from quizzes.quiz_settings import QuizSettings
from quizzes.services.quizzes import create_quiz, publish_quiz
from tests.grading.test_pictures import NOTES, PATH
from tests.support.notes import BIOLOGY, CELLS_FILE
from tests.support.people import CAPITAL, TWO_THIRDS, work
from tests.support.practising import Practising


def exam_on(course, question):
    """Its pool holds that question alone."""
    topic = Topic.objects.create(course_id=course.id, title="For the exam")
    Question.objects.filter(pk=question).update(topic=topic)
    kind = Question.objects.get(pk=question).kind
    quiz = create_quiz(topic.course, QuizSettings("Exam"), [Slot(topic=topic, kind=kind, count=1)])
    publish_quiz(quiz, approve_drafts=False)
    work()


def test_drafts_are_left_out(course, practice):
    course.upload(CELLS_FILE)
    assert "until your instructor has approved" in practice.why_not()
    assert "until your instructor has approved" in practice.person.page(practice.path)


def test_reserved_questions_are_left_out(course, practice):
    course.write(CAPITAL)
    course.choose("precision")
    Question.objects.update(is_reserved=True)
    assert "reserved" in practice.why_not()


def test_a_pool_is_left_out_until_its_keys_are_released(course, practice):
    quiz_id = course.small_quiz(keys_released=False, title="Final")
    assert "“Final”" in practice.why_not()
    assert "“Final”" in practice.start_mock_exam().text
    practice.person.start(quiz_id).submit()
    course.teacher.post(f"/quizzes/{quiz_id}/close/")
    for page in map(practice.person.page, ("/", practice.path)):
        assert "give away the answers to “Final”" in page
    course.teacher.post(f"/quizzes/{quiz_id}/release/")
    assert practice.ask().status_code == 200


def test_keys_shown_on_submitting_are_secret_until_this_student_submits(course, practice):
    quiz_id = course.small_quiz(purpose="homework")
    classmate = Practising(course.enrol("classmate"), course.id)
    sitting = practice.person.start(quiz_id)
    assert practice.ask().status_code == 409
    sitting.submit()
    assert (practice.ask().status_code, classmate.ask().status_code) == (200, 409)
    course.teacher.post(f"/quizzes/{quiz_id}/close/")
    assert classmate.ask().status_code == 200


def test_a_practice_quiz_that_shows_its_keys_holds_nothing_back(course, practice):
    course.small_quiz(purpose="practice")
    assert practice.ask().status_code == 200


def test_nothing_fixed_is_asked_while_a_quiz_is_being_published(course, practice):
    course.write(CAPITAL)
    course.teacher.post(f"/quizzes/{course.draft({'choice-any': 1})}/publish/")
    assert Quiz.objects.get().state == "publishing"
    assert "being prepared" in practice.why_not()


@pytest.mark.parametrize(
    "which", [{"form": "term_to_definition"}, {"form": "definition_to_term"}, {"kind": "short"}]
)
def test_no_other_question_or_feedback_tells_a_pooled_key(cells, practice, which):
    question = Question.objects.filter(**which).first()
    exam_on(cells, question.pk)
    seen = practice.drill(25)
    assert {each["concept"] for each in seen} == set(BIOLOGY) - {question.concept.front}
    telling_words = question.concept.back.removeprefix("The organelle that ").rstrip(".")
    assert telling_words not in json.dumps(seen)


@pytest.mark.parametrize(
    "telling",
    [
        CAPITAL,
        {"kind": "short", "stem": "Name the city that is the capital of Peru.", "answers": ["Lima"]},
        TWO_THIRDS | {"explanation": "By the way, the city which is Peru's capital is Lima."},
        TWO_THIRDS | {"mistakes": [{"value": "1", "feedback": "Think of Lima, the capital city of Peru."}]},
    ],
)
def test_a_written_question_that_tells_a_pooled_key_is_left_out(course, practice, telling):
    exam_on(course, course.write(CAPITAL)["id"])
    course.write(telling)
    assert practice.ask().status_code == 409
    course.write({"kind": "short", "stem": "Which bean is named after Lima?", "answers": ["butter bean"]})
    assert "bean" in practice.next()["questions"][0]["stem"]


def test_a_pooled_calculation_is_practised_with_numbers_that_no_pool_has(course, practice):
    course.write_calculation(variables="d = 100 to 1600 step 100\nt = 4 to 6")
    course.publish({"numeric-any": 1}, keys_released=False)
    pooled = [variant.marking["given"] for variant in Variant.objects.all()]
    assert len(pooled) == 40
    assert not any(question["given"] in pooled for question in practice.drill(15))


def test_a_calculation_whose_numbers_are_all_pooled_is_left_out(course, practice):
    course.write_calculation(variables="d = 100 to 500 step 100\nt = 3 to 4")
    course.publish({"numeric-any": 1}, keys_released=False, title="Final")
    assert "“Final”" in practice.why_not()


def test_what_was_practised_earlier_is_put_away_once_it_is_pooled(course, practice):
    question = course.write(TWO_THIRDS | {"concept": "Shares"})["id"]
    answered = practice.answer(practice.next(), "1/3")
    waiting = practice.next()
    mock_exam = practice.start_mock_exam().request["PATH_INFO"]
    assert "That is the rest." in practice.person.page("/")
    exam_on(course, question)
    person = practice.person
    fetched = [
        person.call("get", f"exercises/{answered['id']}/"),
        person.call("post", f"exercises/{waiting['id']}/answer/", {"value": None}),
        person.call("post", f"exercises/{answered['id']}/another/"),
        person.post(f"/exercises/{waiting['id']}/", {"give_up": ""}),
        person.post(mock_exam, {"action": "submit"}),
        *(person.browser.get(path, follow=True) for path in ("/", f"/exercises/{answered['id']}/")),
    ]
    for response in fetched:
        assert not any(text in response.text for text in ("share of 30", "the rest", "Divide the part"))


def test_a_question_added_to_a_pool_later_is_left_out_too(course, practice):
    first = course.write(CAPITAL)["id"]
    course.publish({"choice-any": 1}, keys_released=False)
    options = [{"text": "Au", "correct": True}, {"text": "Fe"}]
    course.write({"kind": "choice", "stem": "What stands for gold?", "options": options})
    assert practice.ask().status_code == 200
    course.teacher.post(f"/questions/{first}/review/", {"status": "retired"})
    work()
    assert Variant.objects.count() == 2
    assert practice.ask().status_code == 409


def test_a_solution_that_a_quiz_still_hides_is_not_shown(course, practice):
    course.write(CAPITAL)
    practice.person.start(course.publish({"choice-any": 1}, solutions_shown="released")).submit()
    [question] = practice.drill(1)
    assert ("1821" in str(question), "'correct': True" in str(question)) == (False, True)


def test_an_exam_under_way_pauses_all_practice_in_its_course(course, practice):
    course.choose("precision")
    answered, waiting = practice.answer(practice.next(), None), practice.next()
    mock_exam = practice.start_mock_exam().request["PATH_INFO"]
    sitting = practice.person.start(course.publish({"numeric-any": 1}, title="Final"))
    assert practice.why_not() == "Practice in this course is paused until you have submitted “Final”."
    for method, path in [
        ("get", f"exercises/{answered['id']}/"),
        ("post", f"exercises/{answered['id']}/another/"),
        ("post", f"exercises/{waiting['id']}/answer/"),
        ("get", f"courses/{course.id}/mastery/"),
    ]:
        assert practice.person.call(method, path, {"value": "1"}).status_code == 409
    for path in ("/", practice.path, mock_exam, f"/exercises/{answered['id']}/"):
        page = practice.person.browser.get(path, follow=True).text
        assert ("is paused" in page, "recision" in page) == (True, False)
    sitting.submit()
    assert practice.next()["id"] == waiting["id"]


def test_an_exam_whose_time_ran_out_pauses_nothing(course, practice, wait):
    course.choose("precision")
    practice.person.start(course.publish({"numeric-any": 1}, minutes=5))
    wait(minutes=6)
    assert practice.ask().status_code == 200


@pytest.mark.parametrize(("field", "status_while_open"), [("stem", 200), ("explanation", 404)])
def test_a_picture_loads_once_an_exercise_shows_it(course, practice, field, status_while_open):
    course.upload(NOTES.encode(), "shapes.md")
    course.write(CAPITAL | {field: f"![Picture]({PATH})"})
    assert practice.person.browser.get(PATH).status_code == 404
    exercise = practice.next()
    assert practice.person.browser.get(PATH).status_code == status_while_open
    practice.right(exercise)
    assert practice.person.browser.get(PATH).status_code == 200
    assert course.enrol("classmate").browser.get(PATH).status_code == 404
