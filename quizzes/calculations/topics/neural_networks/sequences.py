"""Models of sequences: recurrent units and n-grams."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from random import Random

from quizzes.calculations.answers import Count, Real, round_to
from quizzes.calculations.data.weights import Vector, floats, signed, signed_vector
from quizzes.calculations.solution import Degenerate, Level, Number, Solution
from quizzes.calculations.topics.neural_networks.registry import topic
from quizzes.calculations.writing import added, equation, plain, tex, text, times
from quizzes.kinds.values import Json

_SERIES = (
    "hourly changes in temperature",
    "daily changes in a river's level",
    "a motor's vibrations",
    "weekly changes in sales",
)
_SENTENCES = (
    "please send the parcel to my new address",
    "the night train to the coast leaves from platform nine",
    "stir the sauce until it thickens and then add the herbs",
    "heavy rain will reach the hills by early evening",
    "my phone stops charging whenever the cable is bent even slightly",
    "the library opens late on the first and last day of term",
    "we walked along the river until the path ended at an old mill",
)
_TEXTS = ("product review", "news story", "support ticket", "film synopsis", "recipe")
_GRAMS = {2: "bigrams", 3: "trigrams", 4: "4-grams", 5: "5-grams"}


@dataclass(frozen=True, slots=True)
class RecurrentUnit:
    inputs: Vector
    input_weight: Fraction
    feedback_weight: Fraction

    def states(self, places: int | None = None) -> list[Number]:
        """From the initial state on, each rounded to `places` if that is given."""
        states: list[Number] = [0]
        for x in self.inputs:
            state = math.tanh(self.net_input(x, states[-1]))
            states.append(state if places is None else round_to(state, places))
        return states

    def net_input(self, x: Fraction, previous: Number) -> Number:
        return self.input_weight * x + self.feedback_weight * previous

    @property
    def given(self) -> Json:
        return {
            "inputs": floats(self.inputs),
            "input_weight": float(self.input_weight),
            "feedback_weight": float(self.feedback_weight),
        }

    def present(self, rng: Random) -> str:
        return (
            f"A simple recurrent network with one unit reads {rng.choice(_SERIES)}. The unit has a tanh "
            f"activation and no bias. The weight on its input is {plain(self.input_weight)}, and the weight "
            f"on its previous state is {plain(self.feedback_weight)}. Its state starts at 0, and the inputs "
            f"are {', then '.join(map(plain, self.inputs))}."
        )


def recurrent_unit(rng: Random, level: Level) -> RecurrentUnit:
    if level == "easy":
        inputs = tuple(Fraction(rng.randint(1, 3)) for _ in range(2))
        return RecurrentUnit(inputs, Fraction(rng.randint(2, 6), 10), Fraction(rng.randint(2, 9), 10))
    inputs = signed_vector(rng, 2 if level == "medium" else 3, 2, 1)
    return RecurrentUnit(inputs, Fraction(rng.randint(3, 9), 10), signed(rng, 0.9, 1))


@topic.calculation(
    "rnn-state",
    "State of a recurrent unit",
    draws=recurrent_unit,
    answer=Real(decimals=2, lowest=-1, highest=1),
    names=["recurrent neural network", "RNN", "Elman network"],
    ambiguous_names=["recurrent network"],
)
def rnn_state(unit: RecurrentUnit) -> Solution:
    states, last = unit.states(), unit.inputs[-1]
    if not -0.95 < states[-1] < 0.95:
        raise Degenerate("The unit is saturated.")
    steps = ["At each step, add the weighted input and the weighted previous state, and apply tanh."]
    for t, x in enumerate(unit.inputs, 1):
        z = unit.net_input(x, states[t - 1])
        fed_in, fed_back = times(unit.input_weight, x), times(unit.feedback_weight, states[t - 1])
        steps += [
            f"$z_{t} = {fed_in}$ ${{}} + {fed_back}$",
            equation(f"h_{t}", rf"\tanh({tex(z)})", states[t]),
        ]
    ends = [unit.net_input(last, unit.states(places)[-2]) for places in (2, 3)]
    return Solution(
        question="What is its **state after the last input**?",
        value=states[-1],
        steps=steps,
        mistakes={
            "That uses the last input alone. Add the weighted previous state.": math.tanh(
                unit.net_input(last, 0)
            ),
            "That feeds back the previous input. It is the previous state that is fed back.": math.tanh(
                unit.net_input(last, unit.inputs[-2])
            ),
            "That is the state one step earlier. The last input is still to come.": states[-2],
        },
        droppable_mistakes={
            "That is the last net input. It still has to go through tanh.": unit.net_input(last, states[-2])
        },
        also_right=[
            *(math.tanh(round_to(z, places)) for z in ends for places in (2, 3, 8)),
            # Without a tanh key, it is worked out from exponentials that are rounded too.
            *(states[-1] + drift for drift in (-0.002, 0.002)),
        ],
    )


@dataclass(frozen=True, slots=True)
class Corpus:
    # The words in each text.
    lengths: Sequence[int]
    n: int
    # The text itself, if the student is to count its words.
    sentence: str = ""

    @property
    def given(self) -> Json:
        return {"lengths": list(self.lengths), "n": self.n}

    def present(self, rng: Random) -> str:
        if self.sentence:
            return f"A language model is trained on this text:\n\n“{self.sentence}”"
        if len(self.lengths) == 1:
            return f"A language model is trained on a {rng.choice(_TEXTS)} of {self.lengths[0]} words."
        return (
            f"A language model is trained on a {rng.choice(_TEXTS)} whose sentences have "
            f"{', '.join(map(str, self.lengths[:-1]))} and {self.lengths[-1]} words. "
            "No n-gram crosses from one sentence into the next."
        )


def corpus(rng: Random, level: Level) -> Corpus:
    if level == "easy":
        sentence = rng.choice(_SENTENCES)
        return Corpus([len(sentence.split())], rng.randint(2, 4), sentence)
    if level == "medium":
        return Corpus([rng.randint(40, 400)], rng.randint(2, 5))
    return Corpus([rng.randint(6, 25) for _ in range(rng.randint(3, 5))], rng.randint(2, 5))


@topic.calculation(
    "ngram-count",
    "Number of n-grams",
    draws=corpus,
    answer=Count(),
    names=["n-gram", "n-gram language model"],
    ambiguous_names=["bigram", "trigram"],
)
def ngram_count(texts: Corpus) -> Solution:
    n, lengths = texts.n, texts.lengths
    counts = [length - n + 1 for length in lengths]
    return Solution(
        question=f"How many word **{_GRAMS[n]}** ($n = {n}$) does the text contain? "
        "Count repeats each time, and add no padding or start and end markers.",
        value=sum(counts),
        steps=[
            f"An n-gram starts at every word that has at least {n - 1} more after it, "
            "so $T$ words give $T - n + 1$.",
            *(equation(f"{length} - {n} + 1", length - n + 1) for length in lengths),
            *([equation(text("total"), added(*counts), sum(counts))] if len(counts) > 1 else []),
        ],
        mistakes={
            "That uses $T - n$ for $T$ words, which misses the last n-gram.": sum(counts) - len(counts),
            "That cuts the words into separate blocks, but n-grams overlap.": sum(t // n for t in lengths),
            "That is one for each word, but an n-gram cannot run past the end.": sum(lengths),
        },
        droppable_mistakes={"That lets n-grams cross from one sentence to the next.": sum(lengths) - n + 1},
    )
