import numpy as np
import pytest
from scipy import optimize, special, stats

from benchmarks.simulated_class import sit
from grading.statistics.fairness import chance_of_so_few, draws, harder_variants
from grading.statistics.rasch import fit_rasch
from grading.statistics.responses import Responses


def marginal_maximum_likelihood(credits):
    """The difficulties and then the spread of ability, by quadrature and a general optimiser."""
    nodes, weights = np.polynomial.hermite_e.hermegauss(31)
    right, wrong = credits == 1, credits == 0

    def cost(values):
        logits = values[-1] * nodes - values[:-1, None]
        at_nodes = right @ special.log_expit(logits) + wrong @ special.log_expit(-logits)
        return -special.logsumexp(at_nodes, b=weights, axis=1).sum()

    return optimize.minimize(cost, np.append(np.zeros(credits.shape[1]), 1)).x


@pytest.mark.parametrize("missing", [0, 0.4])
def test_the_fit_agrees_with_marginal_maximum_likelihood(missing):
    rng = np.random.default_rng(0)
    logits = rng.normal(0, 1.3, (1000, 1)) - np.linspace(-2, 1.5, 10)
    credits = (rng.logistic(size=logits.shape) < logits).astype(float)
    credits[rng.random(credits.shape) < missing] = np.nan
    fit = fit_rasch(Responses.from_table(credits))
    found = np.append(fit.difficulty, fit.ability_spread)
    assert found == pytest.approx(marginal_maximum_likelihood(credits), abs=0.06)


def test_difficulties_are_recovered_when_students_draw_different_questions():
    sitting = sit(0, 300, pool=14, untidy=False)
    fit = fit_rasch(sitting.responses)
    assert np.corrcoef(fit.difficulty, sitting.difficulty)[0, 1] > 0.95
    assert np.mean(np.abs(fit.difficulty - sitting.difficulty) < 2 * fit.error) > 0.85


def test_a_question_that_only_strong_students_had_is_not_taken_for_easy():
    rng = np.random.default_rng(0)
    credits = (rng.logistic(size=(8000, 22)) < rng.normal(size=(8000, 1))).astype(float)
    credits = credits[credits[:, 2:].sum(axis=1).argsort()]
    credits[:4000, 0] = credits[4000:, 1] = np.nan
    assert np.nanmean(credits[:, 0]) - np.nanmean(credits[:, 1]) > 0.25
    assert fit_rasch(Responses.from_table(credits)).difficulty[:2] == pytest.approx([0, 0], abs=0.12)


@pytest.mark.parametrize("credits", [[[1]], [[1, 0]] * 50, [[1, 1]] * 50, [[0, 0], [1, 1]] * 50])
def test_extreme_answers_give_finite_difficulties(credits):
    assert np.abs(fit_rasch(Responses.from_table(np.array(credits, float))).difficulty).max() < 10


@pytest.mark.parametrize("counts", [(0, 5, 20, 25), (3, 12, 80, 100), (4, 9, 9, 9), (400, 1000, 1900, 4000)])
def test_the_exact_test_agrees_with_scipy(counts):
    right, count, others_right, others = counts
    table = [[right, count - right], [others_right, others - others_right]]
    assert chance_of_so_few(*counts) == pytest.approx(stats.fisher_exact(table, "less").pvalue)


@pytest.mark.parametrize(("each", "expected"), [(4, []), (28, [(1, 0, 0.25, 0.75)])])
def test_a_variant_is_compared_with_its_own_siblings_given_enough_responses(each, expected):
    variant = np.repeat(np.arange(6), each)
    # The second family is as hard as variant 1 throughout.
    share = np.array([0.75, 0.25, 0.75, 0.25, 0.25, 0.25])[variant]
    credit = (np.arange(len(variant)) % 4 < 4 * share).astype(float)
    found = harder_variants(credit, variant, variant // 3)
    assert [(v.variant, v.family, v.share_right, v.siblings_share_right) for v in found] == expected


def test_a_harder_draw_is_claimed_only_when_the_difficulties_are_known_well():
    responses = Responses.from_table(np.array([[1, 1, np.nan]] * 9 + [[1, np.nan, 1]]))
    difficulty = special.logit([0.5, 0.2, 0.6])
    sure, unsure = (draws(responses, difficulty, np.full(3, error)) for error in (0.1, 1))
    assert sure.expected == pytest.approx([0.65] * 9 + [0.45])
    assert sure.error[-1] == pytest.approx(0.45 * 0.1 * np.hypot(0.8 * 0.2, 0.6 * 0.4))
    assert (list(np.flatnonzero(sure.is_harder)), unsure.is_harder.any()) == ([9], False)
