from fractions import Fraction
from functools import reduce
from itertools import pairwise
from random import Random

import numpy as np
import pytest
from numpy.lib.stride_tricks import sliding_window_view
from scipy import signal, special, stats
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import Perceptron
from sklearn.neural_network import MLPRegressor

from quizzes.calculations.catalogue import CALCULATIONS, calculations_for
from quizzes.calculations.figures.network import Unit, weighted_diagram
from quizzes.calculations.topics.neural_networks import topic
from quizzes.calculations.topics.neural_networks.convolutions import ConvolutionLayer
from quizzes.calculations.topics.neural_networks.layers import Architecture
from quizzes.calculations.topics.neural_networks.learning import OutputUnit
from quizzes.calculations.topics.neural_networks.sequences import RecurrentUnit
from quizzes.markup import FIGURE
from tests.quizzes.calculations.oracles import oracle_test


def preset(model, **attributes):
    vars(model).update(attributes)
    return model


def perceptron(w, b, **options):
    return preset(Perceptron(**options), coef_=np.array([w]), intercept_=np.array([b]), classes_=np.arange(2))


def updated_weight(x, w, b, label, rate, asked):
    return perceptron(w, b, eta0=rate).partial_fit([x], [label]).coef_[0, asked]


def forward_pass(x, hidden_weights, hidden_biases, output_weights, output_bias):
    return preset(
        MLPRegressor(),
        coefs_=[np.transpose(hidden_weights), np.transpose([output_weights])],
        intercepts_=[np.array(hidden_biases), np.array([output_bias])],
        n_layers_=3,
        out_activation_="identity",
    ).predict([x])[0]


def weights(sizes, biases=0):
    """A bias is a weight on one more input."""
    return sum(np.empty((before + biases, after)).size for before, after in pairwise(sizes))


def gradient(x, label, output=None, net_input=None):
    z = special.logit(output) if net_input is None else net_input
    step = 1e-5
    lower, upper = (special.expit(z + np.array([-step, step]) * x) - label) ** 2 / 2
    return (upper - lower) / (2 * step)


def output_width(side, kernel, stride, padding, **_):
    return len(np.correlate(np.pad(np.ones(side), padding), np.ones(kernel))[::stride])


def layer_parameters(channels, filters, kernel, **_):
    return np.empty((filters, channels, kernel, kernel)).size + np.empty(filters).size


def pooled(values, window, row, column):
    return sliding_window_view(np.array(values), (window, window))[::2, ::2].max(axis=(2, 3))[row, column]


def last_state(inputs, input_weight, feedback_weight):
    return reduce(lambda state, x: np.tanh(np.dot([input_weight, feedback_weight], [x, state])), inputs, 0)


def ngrams(lengths, n):
    analyse = CountVectorizer(ngram_range=(n, n)).build_analyzer()
    return sum(len(analyse("word " * length)) for length in lengths)


test_keys_agree_with_the_oracle = oracle_test(
    topic,
    {
        "neuron-weighted-sum": lambda x, w, b: perceptron(w, b).decision_function([x])[0],
        "perceptron-firing-count": lambda w, threshold, rows: perceptron(w, -threshold).predict(rows).sum(),
        "perceptron-update": updated_weight,
        "sigmoid-neuron-output": lambda x, w, b: special.expit(np.dot(w, x) + b),
        "mlp-forward-pass": forward_pass,
        "mlp-parameter-count": lambda sizes: weights(sizes, biases=1),
        "mlp-connection-count": weights,
        "backprop-gradient": gradient,
        "convolution-value": lambda image, kernel, row, column: signal.correlate2d(image, kernel, "valid")[
            row, column
        ],
        "convolution-output-size": output_width,
        "convolution-parameter-count": layer_parameters,
        "max-pooling": pooled,
        "rnn-state": last_state,
        "dropout-active-count": lambda units, rates: stats.binom.mean(units, 1 - np.array(rates)).sum(),
        "batch-normalization": lambda values, scale, shift: scale * stats.zscore(values)[0] + shift,
        "ngram-count": ngrams,
    },
)


@pytest.mark.parametrize(
    ("id", "data", "key"),
    [
        ("mlp-parameter-count", Architecture([784, 300, 100, 10], "hard"), "266610"),
        ("mlp-connection-count", Architecture([3, 4, 2], "easy"), "20"),
        ("convolution-output-size", ConvolutionLayer(224, 3, 64, 7, 2, 3), "112"),
        ("convolution-parameter-count", ConvolutionLayer(224, 3, 64, 3, 1, 1), "1792"),
        ("backprop-gradient", OutputUnit(Fraction(3), 1, Fraction("0.8")), "-0.096"),
        # tanh 1 = 0.7616, and tanh(0.5 + 0.3808) = 0.7068.
        ("rnn-state", RecurrentUnit((Fraction(2), Fraction(1)), Fraction("0.5"), Fraction("0.5")), "0.71"),
    ],
)
def test_worked_examples(id, data, key):
    assert CALCULATIONS[id].ask(data, Random(0), "numeric", "easy").key_text == key


def test_a_network_diagram_in_words_gives_every_number():
    figure = weighted_diagram([1, 2], [[Unit("h1", [3, -4], 5)], [Unit("y", [6], -7)]])
    assert FIGURE.match(figure)[1] == (
        "Network diagram. The inputs are 1, 2. Unit h1 has weights 3, −4 and bias 5. "
        "Unit y has weights 6 and bias −7."
    )


@pytest.mark.parametrize(
    ("name", "card"),
    [
        ("Neuron", "A cell that passes impulses on within a neural network."),
        ("Neural network", "Nerve cells joined by synapses."),
        ("Dropout rate", "The share of pupils who leave school early."),
        ("CNN", "A news channel."),
        ("Pooling", "Sharing risk among the insured."),
        ("Stride", "Two steps of a runner."),
    ],
)
def test_other_subjects_bring_in_nothing(name, card):
    assert calculations_for([name], f"{name}\n{card}") == []
