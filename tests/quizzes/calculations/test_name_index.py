import pytest

from quizzes.calculations.catalogue import calculations_for

CUE = "It is worked out from a model's true positives."


def ids(name, text=""):
    return {calculation.id for calculation in calculations_for([name], f"{name}\n{text}")}


@pytest.mark.parametrize(
    ("name", "id"),
    [
        ("False-Positive Rates", "false-positive-rate"),
        ("the null error rate", "null-error-rate"),
        ("One versus one", "ovo-classifier-count"),
        ("one–vs.–one scheme (OvO)", "ovo-classifier-count"),
        ("OneVsRestClassifier", "ova-classifier-count"),
        ("One-against-all strategies", "ova-classifier-count"),
        ("F₁-score", "f1"),
        ("F-1 scores", "f1"),
        ("Sensitivity (true positive rate)", "recall"),
        ("Gini impurity in random forests", "gini-impurity"),
        ("ML decision trees", "gini-impurity"),
        ("Accuracy of a classifier", "accuracy"),
    ],
)
def test_a_name_is_found_however_it_is_written(name, id):
    assert id in ids(name)


@pytest.mark.parametrize(
    ("name", "elsewhere"),
    [
        ("Precision", "How closely repeated titrations agree, whatever their accuracy."),
        ("Accuracy", "How near a measurement is to the true value."),
        ("Recall", "Retrieving a memory without a prompt."),
        ("Specificity", "Decides which CSS rule wins: an id beats a class."),
        ("Sensitivity", "How far a bond's price moves with interest rates."),
        ("Prevalence", "How widespread a custom is."),
        ("Ova", "Egg cells."),
        ("F1", "The first generation of offspring from a cross."),
        ("Gini index", "Measures how unequal incomes are."),
        ("Fallout", "Radioactive dust."),
    ],
)
def test_a_word_with_other_meanings_needs_a_cue(name, elsewhere):
    assert ids(name, elsewhere) == set()
    assert ids(name, "Used to judge classifiers.")


@pytest.mark.parametrize(
    "name", ["Precision medicine", "Rate", "Product recall", "Score", "", "(", "a " * 500]
)
def test_only_a_whole_name_counts(name):
    assert ids(name, CUE) == set()


def test_a_formula_is_a_cue():
    assert ids("Precision", "TP / (TP + FP)") >= {"precision"}


def test_a_pair_of_names_brings_both():
    assert ids("Precision and recall") >= {"precision", "recall"}


def test_a_confusion_matrix_brings_all_that_are_read_off_one():
    assert ids("Confusion matrices") >= {
        *("accuracy", "misclassification-rate", "precision", "recall", "specificity"),
        *("false-positive-rate", "prevalence", "null-error-rate", "f1"),
    }


def test_each_calculation_comes_once_and_in_catalogue_order():
    found = calculations_for(["recall", "sensitivity", "precision"], CUE)
    assert [each.id for each in found if each.id in ("precision", "recall")] == ["precision", "recall"]
