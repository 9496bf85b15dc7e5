"""How far questions can be answered without knowing anything, and how often they have a second key."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import product

from quizzes.generate.concepts import Generated
from quizzes.generate.guessers import GUESSERS, guessed
from quizzes.kinds import Content
from quizzes.kinds.choice import Choice
from quizzes.kinds.values import Json, Source

MAX_LEAD = 0.05

Place = tuple[str, int]


@dataclass(frozen=True, slots=True)
class Group:
    """Cards that mean the same or, if `is_kind_of`, a narrower card and then a broader one."""

    members: tuple[Place, ...]
    is_kind_of: bool = False


def audit(questions: Sequence[Content], groups: Sequence[Group] | None = None) -> Json:
    choices = [each for each in questions if type(each) is Choice and not each.about.calculation]
    report: Json = {
        "questions": len(questions),
        "kinds": dict(Counter(each.kind for each in questions).most_common()),
        "multiple_choice": len(choices),
        "guessers": _guessers(choices),
    }
    return report if groups is None else report | {"synonyms": _second_keys(choices, groups)}


def coverage(cards: int, generated: Sequence[Generated]) -> Json:
    """How many of the unblocked cards give a question, and in which forms."""
    return {
        "unblocked": cards,
        "with_question": len({each.concept_id for each in generated}),
        "with_multiple_choice": len({each.concept_id for each in generated if type(each.question) is Choice}),
        "forms": dict(Counter(each.form for each in generated).most_common()),
    }


def _guessers(questions: Iterable[Choice]) -> list[Json]:
    """A position is judged on the questions that have it."""
    results: dict[str, list[tuple[float, float]]] = defaultdict(list)
    for question in questions:
        texts = [option.text for option in question.options]
        keys = [index for index, option in enumerate(question.options) if option.correct]
        chance = len(keys) / len(texts)
        by_key = (guessed(question.stem, texts, key) for key in keys)
        for name, *scores in zip(GUESSERS, *by_key, strict=True):
            results[name].append((sum(scores), chance))
        for index in range(len(texts)):
            results[f"position {index + 1}"].append((index in keys, chance))
    return [_guesser(name, each) for name, each in results.items()]


def _guesser(name: str, results: Sequence[tuple[float, float]]) -> Json:
    score, chance = (round(sum(column) / len(results), 4) for column in zip(*results, strict=True))
    is_within = round(abs(score - chance), 4) <= MAX_LEAD
    return {"name": name, "questions": len(results), "score": score, "chance": chance, "within": is_within}


def _second_keys(questions: Sequence[Choice], groups: Sequence[Group]) -> Json:
    """How many questions have a wrong option from a card that is grouped with the key's."""
    synonyms: dict[Place, set[Place]] = defaultdict(set)
    for group in groups:
        for member in () if group.is_kind_of else group.members:
            synonyms[member].update(group.members)
    same = {(card, other) for card, others in synonyms.items() for other in others}
    kinds: set[tuple[Place, Place]] = set()
    for group in groups:
        if group.is_kind_of:
            narrow, broad = ({card, *synonyms[card]} for card in group.members)
            kinds.update(product(narrow, broad), product(broad, narrow))
    offered = [_offered(question) for question in questions]
    tested = {"synonym": same, "broader_or_narrower": kinds, "either": same | kinds}
    return {name: sum(not pairs.isdisjoint(each) for each in offered) for name, pairs in tested.items()}


def _offered(question: Choice) -> list[tuple[Place, Place]]:
    asked = question.about.source
    wrong = [option.source for option in question.options if not option.correct]
    return [(_place(asked), _place(each)) for each in wrong if asked and each]


def _place(source: Source) -> Place:
    return source.file, source.line
