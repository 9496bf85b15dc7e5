from fractions import Fraction

import pytest

from quizzes.exchange.bank import UnreadableBank
from tests.support.banks import PNG, credits, mark, only, read, reasons, zip_of
from tests.support.qti import (
    ENTRY,
    FIELD,
    TICKS,
    canvas,
    declared,
    equal,
    item,
    options,
    qti21,
    scores,
)

HALF = Fraction(1, 2)


@pytest.mark.parametrize(("kind", "partly"), [("multiple_answers_question", HALF), ("", 0)])
def test_canvas_gives_partial_credit_where_the_standard_gives_none(kind, partly):
    key = scores(f"<and>{equal('a')}{equal('b')}<not>{equal('c')}</not></and>")
    question = only(canvas(item(kind, "Which?", options("r", *"abc", cardinality="Multiple"), key)))
    assert credits(question, ["a", "b"], ["a"], ["a", "b", "c"]) == [1, partly, partly]


def test_answers_side_by_side_are_alternatives():
    question = only(canvas(item("short_answer_question", "Gas?", FIELD, scores(equal("CO2") + equal("2*x")))))
    assert credits(question, "co2", "2*x", "2yx") == [1, 1, 0]


def test_every_listed_text_fills_a_blank():
    blanks = options("response_a", "red", "pink", prompt="a") + options("response_b_2", "blue", prompt="b_2")
    key = scores(equal("red", "response_a"), 50, "Add") + scores(equal("blue", "response_b_2"), 50, "Add")
    question = only(canvas(item("fill_in_multiple_blanks_question", "[b_2] and [a]", blanks, key)))
    assert credits(question, ["Blue", "pink"], ["red", "red"]) == [1, HALF]


def test_a_range_includes_its_ends():
    key = scores('<vargte respident="r">1.5</vargte><varlte respident="r">2</varlte>')
    assert credits(only(canvas(item("numerical_question", "?", FIELD, key))), "1.5", "2", "2.01") == [1, 1, 0]


def test_a_package_gives_context_pictures_and_formulas():
    passage = item(
        "text_only_question", 'Look: <img src="%24IMS-CC-FILEBASE%24/a%20b.png?canvas_download=1" alt="Dot">'
    )
    asked = item(
        "essay_question", '<img class="equation_image" data-equation-content="x^2" src="/e">?', FIELD
    )
    bank = read(
        zip_of(
            {
                "q/q.xml": canvas(passage, asked, item("file_upload_question", "Send")),
                "web_resources/a b.png": PNG,
            }
        )
    )
    [digest], [imported] = bank.pictures, bank.questions
    assert imported.question.stem == f"Look: ![Dot](/pictures/{digest})\n\n$x^2$?"
    assert imported.question.about.topic == "Week 1"
    assert [each.is_skipped for each in bank.remarks] == [False, True]


def test_an_archive_without_questions_is_refused():
    with pytest.raises(UnreadableBank, match="holds no QTI"):
        read(zip_of({"notes.txt": "Hello"}))


def test_a_mapping_gives_the_weights():
    entries = '<mapEntry mapKey="a" mappedValue="3"/><mapEntry mapKey="b" mappedValue="1"/>'
    mapping = f'<mapping defaultValue="-2" lowerBound="0">{entries}</mapping>'
    question = only(qti21(declared("identifier", "a", "b", cardinality="multiple", rest=mapping), TICKS))
    assert credits(question, ["a", "b"], ["a"], ["a", "c"], ["c"]) == [1, Fraction(3, 4), Fraction(1, 4), 0]


def test_matching_the_correct_response_is_all_or_nothing_and_exact():
    assert credits(
        only(qti21(declared("identifier", "a", "b", cardinality="multiple"), TICKS)), ["a", "b"], ["a"]
    ) == [1, 0]
    question = only(qti21(declared("string", "Lima"), ENTRY))
    assert (question.stem, credits(question, "Lima", "lima")) == ("It is _____.", [1, 0])


def test_a_scoring_program_gives_tolerance_and_feedback():
    test = '<equal toleranceMode="relative" tolerance="10"><variable identifier="RESPONSE"/><correct identifier="RESPONSE"/></equal>'  # noqa: E501
    points = '<setOutcomeValue identifier="SCORE"><baseValue baseType="float">4</baseValue></setOutcomeValue>'
    told = '<setOutcomeValue identifier="F"><baseValue baseType="identifier">no</baseValue></setOutcomeValue>'
    condition = f"<responseIf>{test}{points}</responseIf><responseElse>{told}</responseElse>"
    processing = (
        f"<responseProcessing><responseCondition>{condition}</responseCondition></responseProcessing>"
    )
    feedback = (
        '<modalFeedback outcomeIdentifier="F" identifier="no" showHide="show">Halve it.</modalFeedback>'
    )
    question = only(qti21(declared("float", 50), ENTRY, processing + feedback))
    assert credits(question, "45", "55", "56") == [1, 1, 0]
    assert mark(question, "100").feedback == "Halve it."


def test_what_cannot_be_followed_is_said():
    custom = '<responseProcessing><setOutcomeValue identifier="SCORE"><customOperator/></setOutcomeValue></responseProcessing>'  # noqa: E501
    assert "declared key" in reasons(qti21(declared("string", "x"), ENTRY, custom))
    assert "hotspotInteraction" in reasons(qti21(declared("identifier", "x"), "<hotspotInteraction/>"))
