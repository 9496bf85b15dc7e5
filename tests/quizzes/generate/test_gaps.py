import pytest

from tests.support.cards import LANDFORMS
from tests.support.generating import asked, outcome


def test_a_cards_own_gaps_are_kept():
    (question,) = asked({"Bile is made in the _____ and kept in the _____.": "liver; gall bladder"}, "cloze")
    assert question.stem.replace("\\", "") == "Bile is made in the _____ and kept in the _____."
    assert [gap.answers[0] for gap in question.gaps] == ["liver", "gall bladder"]


def test_a_gap_that_cannot_be_typed_is_filled_in():
    (question,) = asked({"A circle of _____ r has the area _____.": r"radius; $\pi r^2$"}, "cloze")
    assert question.stem == r"A circle of _____ r has the area $\pi r^2$."


@pytest.mark.parametrize(
    ("front", "back", "left", "right", "wrong"),
    [
        (
            "Why is a valley floor stony?",
            "A retreating ice sheet leaves a moraine across it.",
            "a(n) _____",
            "moraine",
            None,
        ),
        (
            "Why do ears pop on a climb?",
            "Air pressure decreases as the path gains height.",
            "pressure _____",
            "decreases",
            "increases",
        ),
        (
            "Why is the leap day needed?",
            "A year outlasts its 365 whole days by some hours.",
            "its _____ whole",
            "365",
            "366",
        ),
    ],
)
def test_the_telling_word_of_an_explanation_is_blanked(front, back, left, right, wrong):
    (question,) = asked(LANDFORMS | {front: back}, "cloze", front)
    assert front in question.stem
    assert left in question.stem
    assert outcome(question.gaps[0], right) == "right"
    assert outcome(question.gaps[0], wrong or "dune") == ("wrong" if wrong else "waits")


def test_the_code_that_an_answer_names_is_blanked():
    back = "The shell searches each folder listed in `PATH` from left to right."
    (question,) = asked(LANDFORMS | {"Why does a command run without its folder?": back}, "cloze")
    assert "listed in _____ from" in question.stem
    assert outcome(question.gaps[0], "PATH") == "right"
