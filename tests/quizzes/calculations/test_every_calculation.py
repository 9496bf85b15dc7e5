"""The rules that every registered calculation keeps. One sample of each serves them all."""

import json
import re
from collections import Counter
from fractions import Fraction
from itertools import islice
from random import Random

import pytest

from quizzes.calculations.catalogue import CALCULATIONS, TOPICS, calculations_for
from quizzes.calculations.solution import LEVELS
from quizzes.kinds import from_json
from quizzes.kinds.number_text import rounded
from quizzes.markup import to_html

PER_LEVEL = 15
CHOICES = 160


@pytest.fixture(scope="module", params=CALCULATIONS)
def calculation(request):
    return CALCULATIONS[request.param]


@pytest.fixture(scope="module")
def numerics(calculation):
    return [
        each for level in LEVELS for each in islice(calculation.variants(Random(1), level=level), PER_LEVEL)
    ]


@pytest.fixture(scope="module")
def choices(calculation):
    return list(islice(calculation.variants(Random(2), "choice"), CHOICES))


def mark(question, typed):
    return question.mark(question.read(question.shown(), typed))


def test_ids_and_titles_are_unique():
    registered = [each for topic in TOPICS for each in topic.calculations]
    assert len({each.title for each in registered}) == len(CALCULATIONS) == len(registered)


def test_the_key_earns_full_credit_exact_or_rounded_and_is_on_no_tie(numerics):
    for question in numerics:
        assert mark(question, question.to_json()["answer"]).credit == 1
        assert mark(question, question.key_text).credit == 1
        assert abs(Fraction(question.key_text) - question.answer) < Fraction(1, 2 * 10**question.decimals)
        assert f"**{question.key_text}**" in question.about.explanation.replace("−", "-")


def test_each_mistake_is_marked_wrong_and_named(numerics):
    for question in numerics:
        assert question.mistakes
        for mistake in question.mistakes:
            assert mark(question, rounded(mistake.value, question.decimals)).credit == 0
            # A plain 1.5 for a proportion is read as a percentage, and a count is not rounded.
            as_it_is = question.quantity == "count" or (question.proportion and mistake.value > 1)
            typed = f"({mistake.value})" if as_it_is else rounded(mistake.value, question.decimals)
            assert mark(question, typed).feedback == mistake.feedback != ""


def test_the_rounding_is_stated(numerics):
    for question in numerics:
        assert re.search(r"(decimal places?|whole number)\.$", question.stem)


def test_questions_say_where_they_come_from_and_survive_json(calculation, numerics, choices):
    for question in numerics[::3] + choices[:10]:
        about = question.about
        assert (about.calculation, about.concept) == (calculation.id, calculation.title)
        assert about.topic == calculation.topic
        assert about.given
        assert from_json(json.loads(json.dumps(question.to_json()))) == question


def test_all_text_renders(numerics):
    for question in numerics[::3]:
        assert "<math" in to_html(question.about.explanation)
        for text in (
            question.stem,
            question.about.explanation,
            *(each.feedback for each in question.mistakes),
        ):
            prose = re.sub(r"<math.*?</math>", "", to_html(text), flags=re.DOTALL)
            assert not re.search(r"<code|[$\\{}]|\*\*|\| |Fraction\(|\.\d{11}", prose), text


def test_options_are_distinct_plain_numbers_in_one_format_with_one_key(choices):
    for question in choices:
        texts = [option.text for option in question.options]
        assert all(re.fullmatch(r"-?\d+(\.\d+)?", text) for text in texts)
        assert len({len(text.partition(".")[2]) for text in texts}) == 1
        assert len({Fraction(text) for text in texts}) == len(texts) >= 3
        assert sum(option.correct for option in question.options) == 1


def test_most_choices_offer_a_named_mistake(choices):
    assert sum(any(option.feedback for option in question.options) for question in choices) > CHOICES / 2


def test_neither_size_nor_position_marks_the_key(choices):
    as_shown = [question.options for question in choices]
    by_size = [sorted(options, key=lambda option: Fraction(option.text)) for options in as_shown]
    for arranged in (as_shown, by_size):
        places = Counter([option.correct for option in options].index(True) for options in arranged)
        assert max(places.values()) < 0.4 * CHOICES


def test_the_same_seed_gives_the_same_question(calculation):
    assert calculation.numeric(Random(3)) == calculation.numeric(Random(3))
    assert calculation.choice(Random(3)) == calculation.choice(Random(3))


def test_each_name_brings_the_calculation_in(calculation):
    assert calculation.names or calculation.ambiguous_names
    for name in (*calculation.names, *calculation.ambiguous_names):
        assert calculation in calculations_for([name], "A term of machine learning.")
