"""Which questions should not meet in one attempt, because one tells the other's answer."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from quizzes.kinds.values import Json

# A term alone tells nothing. Beside this share of the words that describe it, it does.
_SHARE_OF_DESCRIPTION = 0.5
_SENTENCE_WORDS = 5


@dataclass(frozen=True, slots=True)
class Pooled:
    subject: str
    also_covers: Sequence[str]
    content: Json


def clashing_subjects(questions: Sequence[Pooled]) -> dict[str, list[str]]:
    clashes: defaultdict[str, set[str]] = defaultdict(set)
    for first, second in (*_covering(questions), *_telling(questions)):
        if first != second:
            clashes[first].add(second)
            clashes[second].add(first)
    return {subject: sorted(others) for subject, others in clashes.items()}


def _covering(questions: Sequence[Pooled]) -> Iterator[tuple[str, str]]:
    covered_by: defaultdict[str, set[str]] = defaultdict(set)
    for question in questions:
        for subject in (question.subject, *question.also_covers):
            covered_by[subject].add(question.subject)
    return ((first, second) for subjects in covered_by.values() for first in subjects for second in subjects)


def _telling(questions: Sequence[Pooled]) -> Iterator[tuple[str, str]]:
    stems = [_words(question.content["stem"]) for question in questions]
    visible = [
        f"{stem}|{_words(' | '.join(_options(each.content)))}"
        for stem, each in zip(stems, questions, strict=True)
    ]
    holding: defaultdict[str, list[int]] = defaultdict(list)
    for index, text in enumerate(visible):
        for word in set(text.split()):
            holding[word].append(index)
    for asked, question in enumerate(questions):
        is_typed = "options" not in question.content
        for key in filter(str.strip, map(_words, _keys(question.content))):
            for index in min((holding[word] for word in key.split()), key=len):
                if key in visible[index] if is_typed else _explains(stems[index], key, stems[asked]):
                    yield questions[index].subject, question.subject


def _explains(stem: str, key: str, asked: str) -> bool:
    if key not in stem:
        return False
    described = {word for word in asked.split() if len(word) > 3}
    shared = len(described & set(stem.split()))
    return len(key.split()) >= _SENTENCE_WORDS or shared >= _SHARE_OF_DESCRIPTION * len(described)


def _keys(content: Json) -> list[str]:
    if content["kind"] in ("choice", "multiple"):
        return [option["text"] for option in content["options"] if option["correct"]]
    return [answer for gap in content.get("gaps", [content]) for answer in gap.get("answers", ())]


def _options(content: Json) -> list[str]:
    pairs = (text for pair in content.get("pairs", ()) for text in pair.values())
    return [*(option["text"] for option in content.get("options", ())), *pairs, *content.get("items", ())]


def _words(text: str) -> str:
    """With a space at each end, so that a search finds whole words only."""
    return " ".join(["", *re.findall(r"[^_\W]+", text.casefold()), ""])


class Answers:
    """What answers some questions, to be looked for in texts that are shown with their own keys."""

    def __init__(self, contents: Iterable[Json]) -> None:
        self._by_word: defaultdict[str, set[tuple[str, str]]] = defaultdict(set)
        for content in contents:
            for key, asked in _facts(content):
                if words := _words(key).split():
                    self._by_word[max(words, key=len)].add((_words(key), _words(asked)))

    def are_told_by(self, text: str) -> bool:
        said = _words(text)
        return any(
            _explains(said, key, asked)
            for word in self._by_word.keys() & said.split()
            for key, asked in self._by_word[word]
        )


def review_text(content: Json) -> str:
    """All that a student reads of a question once it is marked."""
    feedback = (each["feedback"] for each in (*content.get("options", ()), *content.get("mistakes", ())))
    told = (content.get("explanation", ""), content.get("answer", ""), *_keys(content), *feedback)
    return "\n".join([content["stem"], *_options(content), *told])


def _facts(content: Json) -> list[tuple[str, str]]:
    """Each a key, and what it answers. Where the key is no text, the question itself stands for it."""
    if "pairs" in content:
        return [(pair["match"], pair["prompt"]) for pair in content["pairs"]]
    if "items" in content:
        return [(content["items"][0], " ".join(content["items"]))]
    keys = [key for key in _keys(content) if _words(key).strip()]
    return [(key, content["stem"]) for key in keys or [content["stem"]]]
