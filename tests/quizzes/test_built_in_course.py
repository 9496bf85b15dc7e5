from collections import Counter

from quizzes.models import Question
from tests.support.notes import as_file
from tests.support.people import work

SWAPPED = {
    "Precision": "The share of the actual positives that the classifier finds. Computed as TP / (TP + FN)",
    "Accuracy": "The share of all cases that the classifier labels correctly.",
    "Confusion matrix": "A table that counts a classifier's predictions by actual and predicted class.",
    "Specificity": "The share of the actual negatives that the classifier labels negative.",
    "Overfitting": "A model fits the noise in its training data and does badly on new data.",
}


def add(course, **choice):
    course.teacher.post(f"{course.path}library/", choice)
    work()


def test_one_click_adds_the_whole_course_approved(course):
    add(course, all="")
    questions = Question.objects.visible()
    kinds = Counter(questions.values_list("kind", flat=True))
    assert kinds["choice"] >= 800
    assert kinds["numeric"] == 180
    assert set(questions.values_list("status", flat=True)) == {"approved"}


def test_a_topic_is_added_once_and_can_be_sat_at_once(course, student):
    for _ in range(2):
        add(course, topic=["clustering", "no-such-topic"])
    concepts = course.list("concepts")
    assert {concept["topic"] for concept in concepts} == {"Clustering"}
    assert len({concept["front"] for concept in concepts}) == len(concepts)
    quiz_id = course.publish({"choice-any": 4, "numeric-any": 2, "short-any": 1}, keys_released=False)
    assert len(student.start(quiz_id).questions) == 7
    assert "public, keys included" in course.teacher.page(f"/quizzes/{quiz_id}/")


def test_editing_a_concept_keeps_its_written_questions(course):
    add(course, topic="clustering")
    applied = Question.objects.filter(form="applied").first()
    course.edit(
        course.concept(applied.concept.front), back="Something that the instructor prefers to say instead."
    )
    work()
    assert applied.pk in [question["id"] for question in course.list("questions")]


def test_a_card_that_contradicts_the_course_is_held_back_beside_the_checked_one(course):
    course.upload(as_file("Machine learning", SWAPPED))
    assert [concept["front"] for concept in course.list("concepts") if concept["held_back"]] == ["Precision"]
    card = course.concept("Precision")
    assert "TP / (TP + FP)" in course.teacher.page(f"/concepts/{card['id']}/")
    course.settle(card, "use-checked")
    mended = course.concept("Precision")
    assert (mended["held_back"], "predicted" in mended["back"]) == (False, True)
