from fractions import Fraction
from random import Random

from sklearn.tree import DecisionTreeClassifier

from quizzes.calculations.catalogue import CALCULATIONS
from quizzes.calculations.data.node import SETTINGS, Node
from quizzes.calculations.topics.trees import topic
from tests.quizzes.calculations.oracles import oracle_test


def root_impurity(counts):
    tree = DecisionTreeClassifier().fit([[0]] * len(counts), range(len(counts)), sample_weight=counts)
    return tree.tree_.impurity[0]


test_keys_agree_with_the_oracle = oracle_test(topic, {"gini-impurity": root_impurity})


def test_gini_from_rounded_shares_is_right():
    # Exactly 0.21875, but 1 - 0.88² - 0.13² = 0.2087.
    question = CALCULATIONS["gini-impurity"].ask(Node((1, 7), SETTINGS[0]), Random(0), "numeric", "easy")
    assert question.answer == Fraction(7, 32)
    credits = [
        question.mark(question.read(question.shown(), typed)).credit for typed in ("0.22", "0.21", "0.20")
    ]
    assert credits == [1, 1, 0]
