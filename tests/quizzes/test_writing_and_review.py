import pytest

from quizzes.models import Question
from tests.support.notes import CELLS_FILE
from tests.support.people import CAPITAL, OTHER_KINDS, TWO_THIRDS, work

WRITTEN = {
    "choice": ({"text-0": "No", "text-2": "Yes", "correct-2": "on"}, 1),
    "multiple": ({"text-0": "a", "text-1": "b", "text-2": "c", "correct-0": "on", "correct-1": "on"}, [0, 1]),
    "true_false": ({"truth": "False"}, 1),
    "numeric": ({"answer": "1/3", "within_amount": "2", "within_rule": "decimals"}, "0.33"),
    "short": ({"accepted": "colour\r\ncolor"}, "color"),
    "cloze": ({"stem": "Water is [[H2O|dihydrogen oxide]], and [[wet]]."}, ["dihydrogen oxide", "wet"]),
    "matching": (
        {"prompt-0": "1", "match-0": "one", "prompt-1": "2", "match-1": "two", "match-2": "six"},
        [0, 2],
    ),
    "ordering": ({"steps": "wash\r\ndry\r\nfold"}, [2, 0, 1]),
}


def credit(course, question, value):
    return course.teacher.api("post", f"questions/{question['id']}/check/", {"value": value})["credit"]


def review(course, question, **action):
    path = f"/questions/{question['id']}/review/"
    return course.teacher.browser.post(path, action, headers={"HX-Request": "true"}).text


@pytest.mark.parametrize("kind", WRITTEN)
def test_each_kind_can_be_written_on_the_page(course, kind):
    fields, right = WRITTEN[kind]
    course.teacher.post(
        f"{course.path}questions/new/?kind={kind}", {"stem": "Well?", "topic": "Mine", **fields}
    )
    [question] = course.list("questions")
    assert (question["kind"], question["status"], credit(course, question, right)) == (kind, "approved", 1)


@pytest.mark.parametrize(
    "written", [CAPITAL, TWO_THIRDS, *({"kind": k, **rest} for k, rest in OTHER_KINDS.items())]
)
def test_saving_the_editor_unchanged_changes_nothing(course, written):
    before = course.write(written)
    path = f"/questions/{before['id']}/edit/"
    fields = {field.name: field.value() for field in course.teacher.browser.get(path).context["form"]}
    fields |= {f"within_{name}": value for name, value in (fields.pop("within", None) or {}).items()}
    course.teacher.post(path, {name: value for name, value in fields.items() if value})
    [after] = course.list("questions")
    assert after["id"] != before["id"]
    assert after == before | {"id": after["id"]}


def test_a_fault_in_the_editor_is_explained_and_keeps_the_text(course):
    page = course.teacher.post(
        f"{course.path}questions/new/", {"stem": "Kept?", "topic": "T", "text-0": "a", "text-1": "b"}
    ).text
    assert ("Mark the right option" in page, "Kept?" in page, course.list("questions")) == (True, True, [])


@pytest.fixture
def generated(course):
    course.upload(CELLS_FILE)
    question = Question.objects.filter(kind="choice").exclude(spares=[]).first()
    return next(each for each in course.list("questions") if each["id"] == question.pk)


def test_a_wrong_option_can_be_swapped_and_the_key_cannot(course, generated):
    keys = [option["correct"] for option in generated["options"]]
    assert "is the key" in review(course, generated, swap=keys.index(True))
    review(course, generated, swap=keys.index(False))
    swapped = course.list("questions")[-1]
    changed = [old != new for old, new in zip(generated["options"], swapped["options"], strict=True)]
    assert (swapped["stem"], swapped["status"], changed.index(True), sum(changed)) == (
        generated["stem"],
        "draft",
        keys.index(False),
        1,
    )


def test_a_question_can_be_regenerated(course, generated):
    before = {each["id"] for each in course.list("questions")}
    assert "being written" in review(course, generated, regenerate="")
    work()
    after = {each["id"]: each for each in course.list("questions")}
    assert before - set(after) == {generated["id"]}
    assert generated["concept"] in [after[new]["concept"] for new in set(after) - before]


def test_the_bank_is_searched_and_approved_in_bulk_by_filter(course, generated):
    path = f"{course.path}questions/?q=SUNLIGHT&kind=choice"
    shown = course.teacher.browser.get(path).context
    assert all("sunlight" in str(question.content) for question in shown["page"])
    course.teacher.post(path, {"up_to": shown["newest"]})
    approved = {each["id"] for each in course.list("questions") if each["status"] == "approved"}
    assert approved == {question.pk for question in shown["page"]} != set()


def change_concept(course, concept):
    course.edit(course.concept(concept.front), back=f"{concept.back} It was seen long ago.")
    work()


@pytest.mark.parametrize("whose", ["its own", "an option's"])
def test_an_edited_question_is_kept_for_review_when_a_concept_changes(course, generated, whose):
    fields = {"stem": "In my words?", "topic": "T", "text-0": "Yes", "text-1": "No", "correct-0": "on"}
    course.teacher.post(f"/questions/{generated['id']}/edit/", fields)
    edited = Question.objects.latest("pk")
    other = edited.options_from.exclude(pk=edited.concept_id).first()
    change_concept(course, edited.concept if whose == "its own" else other)
    [kept] = [each for each in course.list("questions") if each["stem"] == "In my words?"]
    assert kept["status"] == "draft"
    assert "edited by hand" in course.teacher.page(f"{course.path}questions/?q=my+words")


@pytest.mark.parametrize("how", ["regenerated", "its concept changes"])
def test_a_reservation_passes_to_the_question_that_is_made_in_its_place(course, generated, how):
    old = Question.objects.get(pk=generated["id"])
    alike = Question.objects.in_use().filter(concept=old.concept, form=old.form)
    for is_reserved in (True, False):
        question = {"id": alike.get().pk}
        review(course, question, reserve="yes" if is_reserved else "no")
        if how == "regenerated":
            review(course, question, regenerate="")
            work()
        else:
            change_concept(course, alike.get().concept)
        assert alike.get().pk != question["id"]
        assert list(Question.objects.in_use().filter(is_reserved=True)) == (
            list(alike.all()) if is_reserved else []
        )


def test_a_new_numeric_answer_ends_what_was_accepted_beside_the_old(course):
    old = course.write(TWO_THIRDS | {"also_right": ["1/5"]})
    assert credit(course, old, "0.2") == 1
    course.teacher.post(
        f"/questions/{old['id']}/edit/", {"stem": "Half of 1?", "topic": "T", "answer": "1/2"}
    )
    [new] = course.list("questions")
    assert (credit(course, new, "0.5"), credit(course, new, "0.2")) == (1, 0)
