import re
from itertools import combinations, islice
from random import Random

import numpy as np
import pytest
from sklearn.decomposition import PCA

from quizzes.calculations.catalogue import CALCULATIONS, calculations_for
from quizzes.calculations.topics.reduction_and_rules import topic
from quizzes.calculations.topics.reduction_and_rules.reduction import Truncation
from tests.quizzes.calculations.oracles import oracle_test


def cloud(variances):
    """Points whose principal components have variances in these proportions."""
    arms = np.diag(np.sqrt(variances))
    return np.vstack([arms, -arms])


def projected(mean, axis, point):
    model = PCA(1).fit([np.add(mean, axis), np.subtract(mean, axis)])
    # The fitted axis may point either way.
    return model.transform([point])[0, 0] * (model.components_[0] @ axis)


def stored_values(rows, columns, rank):
    return sum(np.empty(shape).size for shape in ((rows, rank), rank, (rank, columns)))


def baskets(total, with_x, with_y, with_both):
    x, y = np.zeros((2, total), dtype=bool)
    x[:with_x] = y[with_x - with_both :][:with_y] = True
    assert (x.sum(), y.sum()) == (with_x, with_y)
    return x, y


def confidence(**counts):
    x, y = baskets(**counts)
    return y[x].mean()


test_keys_agree_with_the_oracle = oracle_test(
    topic,
    {
        "pca-explained-variance": lambda variances, kept, target: (
            PCA(kept).fit(cloud(variances)).explained_variance_ratio_.sum()
        ),
        "pca-components-needed": lambda variances, kept, target: (
            PCA(target).fit(cloud(variances)).n_components_
        ),
        "pca-projection": projected,
        "svd-stored-values": stored_values,
        "rule-support": lambda **counts: np.logical_and(*baskets(**counts)).mean(),
        "rule-confidence": confidence,
        "apriori-candidate-pairs": lambda supports, minimum: sum(
            min(pair) >= minimum for pair in combinations(supports, 2)
        ),
    },
)


def test_the_stored_values_are_those_of_a_real_decomposition():
    u, s, vt = np.linalg.svd(np.ones((20, 15)))
    question = CALCULATIONS["svd-stored-values"].ask(Truncation(20, 15, 3), Random(0), "numeric", "easy")
    assert question.answer == u[:, :3].size + s[:3].size + vt[:3].size == 108


def test_confidence_can_be_counted_from_the_listed_baskets():
    for question in islice(CALCULATIONS["rule-confidence"].variants(Random(0), level="medium"), 30):
        listed = [row.split(", ") for row in re.findall(r"\| \d+ \| (.+) \|", question.stem)]
        x, y = re.search(r"(\w+) → (\w+)", question.stem).groups()
        assert question.answer == pytest.approx(np.mean([y in items for items in listed if x in items]))


@pytest.mark.parametrize(
    ("name", "elsewhere"),
    [
        ("Support", "Money paid for a child's upkeep after a divorce."),
        ("Confidence", "A government needs that of parliament."),
        ("Association rules", "What the members of a club agree to."),
        ("Principal component of air", "Nitrogen."),
        ("PCA", "Patient-controlled analgesia."),
        ("SVD", "Spontaneous vaginal delivery."),
        ("A priori", "Known without any experience."),
    ],
)
def test_other_subjects_bring_in_nothing(name, elsewhere):
    assert calculations_for([name], f"{name}\n{elsewhere}") == []
