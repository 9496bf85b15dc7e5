"""Totals, against a slow calculation in exact fractions that tries every way of dropping."""

from fractions import Fraction
from itertools import combinations
from random import Random

import pytest

from grading.gradebook.totals import Part, grade, letter
from grading.models import Category, Excusal, Placement, Scale
from quizzes.models import Accommodation, Membership
from tests.support.grades import add_attempt, add_quiz, days, gradebook

RULES = {"best": max, "first": lambda s: s[0], "last": lambda s: s[-1], "mean": lambda s: sum(s) / len(s)}


def to_two_places(share):
    return None if share is None else int(share * 10_000 + Fraction(1, 2)) / 100


def expected(categories):
    """Takes each category's weight, number to drop and (earned, possible) pairs."""
    shares = [
        max(
            sum(earned for earned, _ in kept) / sum(possible for _, possible in kept)
            for kept in combinations(pairs, max(1, len(pairs) - drop))
        )
        if pairs
        else None
        for _, drop, pairs in categories
    ]
    present = [(each[0], share) for each, share in zip(categories, shares, strict=True) if share is not None]
    weights = sum(weight for weight, _ in present)
    total = sum(weight * share for weight, share in present) / weights if weights else None
    return to_two_places(total), [to_two_places(share) for share in shares]


def test_any_scores_give_the_exact_total():
    rng = Random(1)
    for _ in range(2000):
        categories, parts, shares = [], [], {}
        for first in range(0, 10 * rng.randint(1, 3), 10):
            worth = {first + at: rng.choice([1, 3, 8, 8, 16, 100]) for at in range(rng.randint(0, 7))}
            earned = {
                quiz: Fraction(rng.randint(0, 4 * worth[quiz]), 4) for quiz in worth if rng.random() < 0.8
            }
            weight, drop = rng.choice([0, 10, 25, 33]), rng.randint(0, 3)
            categories.append((weight, drop, [(earned[quiz], worth[quiz]) for quiz in earned]))
            parts.append(Part(weight, drop, worth))
            shares |= {quiz: float(earned[quiz]) / worth[quiz] for quiz in earned}
        made = grade(parts, shares)
        assert (made.total, made.parts) == expected(categories)
        kept = {quiz: share for quiz, share in shares.items() if quiz not in made.dropped}
        assert grade([Part(each.weight, 0, each.points) for each in parts], kept).total == made.total


def test_the_score_that_costs_most_is_dropped():
    made = grade([Part(1, 1, {1: 2, 2: 100, 3: 100})], {1: 0, 2: 0.5, 3: 1})
    assert (made.total, made.dropped) == (98.04, [2])


@pytest.mark.parametrize(
    ("share", "name"), [(0.9, "A"), (0.89995, "A"), (0.89994, "B"), (0.1 + 0.7, "B"), (0, "F")]
)
def test_a_letter_follows_the_total_as_shown(share, name):
    assert letter([("A", 90), ("B", 80), ("F", 0)], grade([Part(1, 0, {1: 7})], {1: share}).total) == name


@pytest.mark.parametrize("seed", range(6))
def test_any_course_gives_the_exact_totals_to_staff_and_students(course, seed):
    rng = Random(seed)
    rules = [(rng.randint(1, 60), rng.randint(0, 2)) for _ in range(seed % 3)]
    categories = [
        Category.objects.create(course_id=course.id, title=f"C{at}", weight=weight, drop_lowest=drop)
        for at, (weight, drop) in enumerate(rules)
    ]
    Scale.objects.create(course_id=course.id, letters=[("Pass", 50), ("Fail", 0)])
    quizzes = []
    for _ in range(10):
        is_closed, is_hidden, points = rng.random() < 0.7, rng.random() < 0.25, rng.choice([4, 10, 25])
        quiz = add_quiz(
            course,
            points=points,
            closes_at=days(-1 if is_closed else 1),
            counts=rng.choice(list(RULES)),
            purpose=rng.choice(["practice", "homework", "exam"]),
            scores_shown="released" if is_hidden else "submitted",
        )
        place = rng.choice([None, *range(len(categories))] if categories else [None, 0, 0])
        if categories and place is not None:
            Placement.objects.create(quiz=quiz, is_counted=True, category=categories[place])
        elif place is None:
            Placement.objects.create(quiz=quiz, is_counted=False)
        elif quiz.purpose == "practice":
            place = None
        quizzes.append((quiz, points, is_closed, is_hidden, place))
    for number in range(6):
        person = course.enrol(f"s{number}")
        real, seen = ([(*rule, []) for rule in rules or [(1, 0)]] for _ in range(2))
        for quiz, points, is_closed, is_hidden, place in quizzes:
            scores = [Fraction(rng.randint(0, 4 * points), 4) for _ in range(rng.choice([0, 0, 1, 2, 3]))]
            for score in scores:
                add_attempt(person, quiz, float(score))
            twist = rng.choice(["under way", "extension", "excused", *[""] * 5])
            if twist == "under way":
                add_attempt(person, quiz, None)
            elif twist == "extension":
                member = Membership.objects.get(user=person.user)
                Accommodation.objects.create(member=member, quiz=quiz, extra_days=2)
            elif twist == "excused":
                Excusal.objects.create(quiz=quiz, user=person.user, by=course.teacher.user)
            if place is not None and twist != "excused" and (scores or (is_closed and not twist)):
                pair = RULES[quiz.counts](scores) if scores else Fraction(0), points
                for book in (real,) if is_hidden else (real, seen):
                    book[place][2].append(pair)
        total, parts = expected(real)
        row = gradebook(course)[f"s{number}"]
        assert (row["total"], list(row["categories"].values())) == (total, parts[: len(rules)])
        assert row["letter"] == (None if total is None else "Pass" if total >= 50 else "Fail")
        own = person.browser.get(f"{course.path}grades/").context["row"].grade
        assert (own.total, own.parts) == expected(seen)
