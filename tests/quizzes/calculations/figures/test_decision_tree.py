from base64 import b64decode
from xml.etree import ElementTree

from quizzes.calculations.figures.decision_tree import Fork, decision_tree
from quizzes.markup import FIGURE

TREE = Fork("Age ≤ 40", {"Car": 3}, Fork("Rain ≤ 2", {"Car": 5}, {"Car": 8}))


def test_the_alternative_gives_the_way_to_each_leaf():
    assert FIGURE.fullmatch(decision_tree(TREE))[1] == (
        "A decision tree, leaf by leaf. Yes to “Age ≤ 40”: Car 3. "
        "No to “Age ≤ 40”, then Yes to “Rain ≤ 2”: Car 5. No to “Age ≤ 40”, then No to “Rain ≤ 2”: Car 8."
    )


def test_yes_goes_left_and_children_hang_below():
    svg = ElementTree.fromstring(b64decode(FIGURE.fullmatch(decision_tree(TREE))[2].partition(",")[2]))
    at = {
        label.text: [float(each) for each in label.get("transform")[len("translate(") : -1].split()]
        for label in svg.iterfind("{*}text")
    }
    assert at["Car 3"][0] < at["Age ≤ 40"][0] < at["Rain ≤ 2"][0] < at["Car 8"][0]
    assert at["Age ≤ 40"][1] < at["Rain ≤ 2"][1] < at["Car 5"][1] == at["Car 8"][1]
