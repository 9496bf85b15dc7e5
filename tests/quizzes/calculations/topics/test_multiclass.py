from itertools import combinations

import numpy as np
from sklearn.multiclass import OneVsOneClassifier, OneVsRestClassifier
from sklearn.naive_bayes import GaussianNB
from sklearn.preprocessing import LabelBinarizer

from quizzes.calculations.topics.multiclass import (
    ManyClasses,
    ova_classifier_count,
    ovo_classifier_count,
    topic,
)
from tests.quizzes.calculations.oracles import oracle_test

test_keys_agree_with_the_oracle = oracle_test(
    topic,
    {
        "ovo-classifier-count": lambda classes: len(list(combinations(range(classes), 2))),
        "ova-classifier-count": lambda classes: (
            LabelBinarizer().fit_transform([*range(classes)] * 3).shape[1]
        ),
    },
)


def test_ten_classes_need_as_many_classifiers_as_scikit_learn_trains():
    features, labels = np.arange(30).reshape(-1, 1), np.arange(30) % 10
    one_vs_one = OneVsOneClassifier(GaussianNB()).fit(features, labels)
    one_vs_all = OneVsRestClassifier(GaussianNB()).fit(features, labels)
    assert ovo_classifier_count(ManyClasses(10)).value == len(one_vs_one.estimators_) == 45
    assert ova_classifier_count(ManyClasses(10)).value == len(one_vs_all.estimators_) == 10
