"""Multiple choice: the applied questions as written, and each concept in both directions."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from random import Random

from quizzes.generate.choice import key_places
from quizzes.generate.concepts import Generated
from quizzes.generate.guessers import Balance, guessed
from quizzes.generate.options import WRONG_OPTIONS
from quizzes.kinds.choice import Choice
from quizzes.kinds.options import Option
from quizzes.library.course import KnownConcept, KnownTopic, by_term
from quizzes.library.kin import are_kin
from quizzes.library.questions import wording
from quizzes.library.questions.filing import about, filed
from quizzes.library.questions.rivals import rivals

_SHORTLIST = 6
# In the units of the guessers' leads: what it costs to pass over one better rival, and to offer two that
# are kin, which a student can rule out together.
_COST_OF_A_RANK = 0.25
_COST_OF_KIN = 1.0


def choice_questions(topic: KnownTopic, rng: Random) -> Iterator[Generated]:
    places = key_places(rng)
    for question in topic.questions:
        concept = by_term()[question.about.concept]
        told = about(concept, topic, f"{question.about.explanation}\n\n{wording.explained(concept)}")
        yield filed(
            Choice(question.stem, _dealt(question.options, next(places), rng), told), "applied", concept
        )
    for form in ("term_to_definition", "definition_to_term"):
        balance = Balance(chance=1 / (WRONG_OPTIONS + 1))
        for concept in topic.concepts:
            yield _question(form, concept, topic, balance, next(places), rng)


def _question(
    form: str, concept: KnownConcept, topic: KnownTopic, balance: Balance, place: int, rng: Random
) -> Generated:
    shortlist = rivals(concept)[:_SHORTLIST]
    if form == "term_to_definition":
        stem, option = f"Which of these best describes “{concept.term}”?", _definition_option
    else:
        stem, option = wording.asking_for_term(concept), _term_option
    options = {each: option(each, concept) for each in (concept, *shortlist)}

    def chances(wrong: Sequence[KnownConcept]) -> tuple[float, ...]:
        return guessed(stem, [options[each].text for each in (concept, *wrong)], 0)

    def cost(wrong: Sequence[KnownConcept]) -> float:
        ranks = sum(map(shortlist.index, wrong)) + rng.random()
        kin = sum(are_kin(*pair) for pair in combinations(wrong, 2))
        return balance.cost(chances(wrong)) + _COST_OF_A_RANK * ranks + _COST_OF_KIN * kin

    wrong = min(combinations(shortlist, WRONG_OPTIONS), key=cost)
    balance.record(chances(wrong))
    offered = _dealt([options[each] for each in (concept, *wrong)], place, rng)
    question = Choice(stem, offered, about(concept, topic, wording.explained(concept)))
    spares = ((each, options[each]) for each in shortlist if each not in wrong)
    return filed(question, form, concept, offers=wrong, spares=spares)


def _dealt(key_first: Sequence[Option], place: int, rng: Random) -> tuple[Option, ...]:
    key, *wrong = key_first
    rng.shuffle(wrong)
    return (*wrong[:place], key, *wrong[place:])


def _definition_option(offered: KnownConcept, key: KnownConcept) -> Option:
    return _option(offered.definition, wording.describes(offered), offered, key)


def _term_option(offered: KnownConcept, key: KnownConcept) -> Option:
    return _option(offered.term, wording.defined(offered), offered, key)


def _option(text: str, what_it_is: str, offered: KnownConcept, key: KnownConcept) -> Option:
    feedback = wording.describes(key) if offered is key else f"{what_it_is} {wording.contrast(key, offered)}"
    return Option(text, offered is key, feedback, offered.source)
