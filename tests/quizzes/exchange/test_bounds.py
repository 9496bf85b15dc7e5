"""Small files that could ask for much time or memory, or give a question that cannot be stored."""

from base64 import b64encode

import pytest

from quizzes.exchange.bank import UnreadableBank
from tests.support.banks import answer, credits, moodle, only, questions, read, reasons, zip_of
from tests.support.qti import ENTRY, FIELD, canvas, declared, equal, item, qti21, scores

SCORE = '<variable identifier="SCORE"/>'
ONE = '<baseValue baseType="float">1.5</baseValue>'
SHORT = item("short_answer_question", "Which?", FIELD, scores(equal("tor")))


def scored_by(*expressions):
    rules = "".join(f'<setOutcomeValue identifier="SCORE">{each}</setOutcomeValue>' for each in expressions)
    return qti21(declared("string", "tor"), ENTRY, f"<responseProcessing>{rules}</responseProcessing>")


@pytest.mark.parametrize("operator", ["product", "multiple"])
def test_a_scoring_program_cannot_double_a_value_without_end(operator):
    assert "too involved" in reasons(scored_by(ONE, *[f"<{operator}>{SCORE}{SCORE}</{operator}>"] * 64))


def test_a_text_cannot_be_multiplied():
    text, many = (
        '<baseValue baseType="string">a</baseValue>',
        '<baseValue baseType="integer">1e12</baseValue>',
    )
    assert "damaged" in reasons(scored_by(f"<product>{text}{many}</product>"))


def test_a_large_item_is_not_run_for_each_of_many_answers():
    entries = "".join(f'<mapEntry mapKey="tor {number}" mappedValue="1"/>' for number in range(90))
    declaration = declared("string", "tor", rest=f"<mapping>{entries}</mapping>")
    assert len(only(qti21(declaration, ENTRY)).accepted.answers) == 90
    assert "too involved" in reasons(qti21(declaration, ENTRY, "<stylesheet/>" * 60_000))


@pytest.mark.parametrize("format_name", ["qti12", "qti21"])
def test_sections_can_nest_50_deep(format_name):
    def nested(depth):
        if format_name == "qti12":
            return f"<questestinterop>{'<section>' * depth}{SHORT}{'</section>' * depth}</questestinterop>"
        sections = '<assessmentItemRef href="a.xml"/>'.join(
            ["<assessmentSection>" * depth, "</assessmentSection>" * depth]
        )
        item = qti21(declared("string", "tor"), ENTRY)
        return zip_of({"test.xml": f"<assessmentTest>{sections}</assessmentTest>", "a.xml": item})

    assert credits(only(nested(50)), "tor", "fen") == [1, 0]
    with pytest.raises(UnreadableBank, match="more than 50 deep"):
        read(nested(51))
    with pytest.raises(UnreadableBank, match="more than 200 deep"):
        read(nested(1500))


def test_a_weight_too_long_to_be_stored_skips_its_question():
    gaps = FIELD + FIELD.replace('"r"', '"s"')
    points = scores(equal("a"), "1e99", "Add") + scores(equal("b", "s"), "1e-99", "Add")
    bank = read(canvas(item("", "Name both.", gaps, points), SHORT))
    assert [each.question.stem for each in bank.questions] == ["Which?"]
    assert "more than 100 digits" in bank.remarks[0].reason


def test_one_wide_row_does_not_widen_every_row_of_a_table():
    table = "<table><tr>" + '<td colspan="99">a' * 200 + "<tr><td>b" * 2000
    stem = only(f"<quiz>{moodle('essay', table)}</quiz>").stem
    assert stem.count("b") == 2000
    assert len(stem) < 1_000_000


def test_a_figure_cannot_be_shown_without_end():
    figure = b64encode(b"<svg>" + b" " * 2**20 + b"</svg>").decode()
    files = f'<file name="a.svg">{figure}</file>'
    assert "100 MB of pictures" in reasons(f"<quiz>{moodle('essay', '<img src=a.svg>' * 5000, files)}</quiz>")


def test_feedback_that_every_option_repeats_counts_towards_the_size(monkeypatch):
    monkeypatch.setattr("quizzes.exchange.intake.MAX_STORED", 2**20)
    options = "".join(answer(number, 100 * (number == 0)) for number in range(100))
    feedback = f"<incorrectfeedback><text>{'No. ' * 20_000}</text></incorrectfeedback>"
    with pytest.raises(UnreadableBank, match="1 MB of text"):
        read(f"<quiz>{moodle('multichoice', 'Which?', options + feedback)}</quiz>")


def test_a_format_is_named_only_at_the_start_of_a_typed_answer():
    assert only("Which tag? {=[plain]a =page[html]}").accepted.answers == ("a", "page[html]")


# Time that grew with the square of these would stop the tests.
@pytest.mark.parametrize(
    "start",
    [
        pytest.param(lambda: "Why? {=a" + " " * 400_000 + "b}", id="spaces in a typed answer"),
        pytest.param(lambda: "::" + "a" * 400_000 + "::" + "\n" * 400_000 + "Why? {T}", id="a name alone"),
    ],
)
def test_a_long_run_in_gift_does_not_hold_up_the_next_question(start):
    assert questions(f"{start()}\n\nIce floats. {{T}}")[-1].stem == "Ice floats."


@pytest.mark.parametrize(
    "bank",
    [
        lambda count: "$CATEGORY: Rocks\n\n" + "Why? {T}\n\n" * count,
        lambda count: "Which?\nA) Tor\nB) Fen\nANSWER: A\n\n" * count,
        lambda count: f'<quiz><question type="category"/>{moodle("essay", "Why?") * count}</quiz>',
        lambda count: canvas(*[SHORT] * count),
        lambda count: zip_of({f"{at}.xml": qti21(declared("string", "a"), ENTRY) for at in range(count)}),
    ],
    ids=["gift", "aiken", "moodle-xml", "qti12", "qti21"],
)
def test_too_many_questions_are_refused_before_any_is_read(bank, monkeypatch):
    monkeypatch.setattr("quizzes.exchange.intake.MAX_CARDS", 3)
    assert len(questions(bank(3))) == 3
    monkeypatch.delattr("quizzes.exchange.intake.Intake.question")
    with pytest.raises(UnreadableBank, match="more than 3 questions"):
        read(bank(4))
