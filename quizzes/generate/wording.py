"""Card text as the Markdown of stems, options, feedback and explanations."""

import re
from collections.abc import Sequence
from functools import lru_cache

from quizzes.generate.asks import GAP
from quizzes.generate.entries import Entry
from quizzes.generate.masking import BLANK
from quizzes.generate.steps import Step
from quizzes.kinds.values import About
from quizzes.notes.cards import PICTURE
from quizzes.notes.escaping import escaped
from quizzes.notes.structure import structured
from quizzes.notes.verbatim import VERBATIM, clipped

CHECKED = "That is how the built-in course defines it."
_MAX_EXPLANATION_CHARS = 2000
_MAX_CONTEXT_WORDS = 4
_BLOCK = re.compile(r"```|~~~|\$\$|\||- |\d+\. ")
_PLAIN_WORD = re.compile(r"[a-zà-ÿ][a-zà-ÿ'’-]*(?:[ ,;:/]|$)")


def uniform(texts: Sequence[str], *, glosses: bool) -> list[str]:
    """Options that all start with a capital, unless they are words that none of the cards capitalised."""
    if not glosses or any(text[0].isupper() for text in texts):
        return [capitalised(text) for text in texts]
    return list(texts)


def definition_stem(entry: Entry) -> str:
    asks = "matches" if entry.is_gloss else "best describes"
    term = quoted(entry.term)
    question = (
        f"which of these is the meaning of {term}?" if entry.is_foreign else f"which of these {asks} {term}?"
    )
    if entry.context and len(entry.context.split()) <= _MAX_CONTEXT_WORDS:
        question = f"In {entry.context}, {question}"
    pictures = (found[0] for found in PICTURE.finditer(entry.concept.front))
    return "\n\n".join([capitalised(question), *pictures])


def term_stem(entry: Entry, definition: str) -> str:
    if entry.shape == "picture":
        return f"Which term fits this picture?\n\n{definition}"
    if entry.is_gloss and "\n" not in definition:
        return f"Which of these {'means' if entry.is_foreign else 'matches'} {quoted(definition)}?"
    return f"Which term fits this description?{_on_a_blank(definition)}\n\n{sentence(definition)}"


def _on_a_blank(text: str) -> str:
    return " The blank hides all or part of its name." if BLANK in text else ""


def working_stem(term: str, ask: str) -> str:
    verb = "works" if ask == "working" else "is calculated"
    return f"Which of these best describes how {quoted(term)} {verb}?"


def aspect_stem(asks: str, points: Sequence[str]) -> str:
    listed = "\n".join(f"- {capitalised(point)}" for point in points) if points[1:] else sentence(points[0])
    return f"Which one {asks}?{_on_a_blank(listed)}\n\n{listed}"


def part_stem(title: str, description: str) -> str:
    asks = f"{title} Pick the one" if title.endswith(("?", ".")) else f"{title.rstrip(':')}: pick the one"
    return f"{capitalised(asks)} that fits this description.\n\n{sentence(description)}"


def step_stem(side: str, beside: Step) -> str:
    return f"{capitalised(beside.process)}: which step comes directly {side} {quoted(beside.title)}?"


def place_of(step: Step) -> str:
    return f"That is step {step.number}."


def belongs_to(entry: Entry) -> str:
    """Feedback on a statement that was offered for something else."""
    if entry.term:
        return f"That {'goes with' if entry.is_gloss else 'describes'} {quoted(entry.term)}."
    return _headed("That answers another question", entry.stem)


def meaning(entry: Entry) -> str:
    """Feedback on a term that was offered for something else."""
    return _headed(entry.term, sentence(entry.statement))


def confirmation(entry: Entry) -> str:
    return belongs_to(entry) if entry.term else "That is the answer in the notes."


def explanation(entry: Entry) -> str:
    """Markdown, unlike the other texts here, which have yet to be escaped."""
    back = entry.concept.back.strip()
    shown = clipped(back, _MAX_EXPLANATION_CHARS)
    text = capitalised(structured(shown)) + ("" if shown == back else "\n\n…")
    return _headed(escaped(entry.term), text) if entry.term else text


def checked_explanation(key: Entry) -> str:
    """Markdown too: the course's texts are written in it."""
    return _headed(escaped(key.term), key.concept.back)


# A card's questions are written one after another.
@lru_cache(maxsize=1)
def about(entry: Entry) -> About:
    asked = entry.stem if entry.stem and entry.ask != GAP else entry.concept.front
    return About(
        explanation=explanation(entry),
        concept=entry.term or " ".join(PICTURE.sub("[picture]", asked).split()),
        topic=entry.concept.topic,
        source=entry.concept.source,
    )


def _headed(heading: str, text: str) -> str:
    return capitalised(heading) + (":\n\n" if _BLOCK.match(text) else ": ") + text


def quoted(text: str) -> str:
    return text if VERBATIM.fullmatch(text) or '"' in text else f"“{text}”"


def sentence(text: str) -> str:
    return capitalised(text) + ("" if text.endswith((".", "?", "!")) or VERBATIM.fullmatch(text) else ".")


def capitalised(text: str) -> str:
    # Case is part of the meaning in "pH", "x = 2" and "snake_case".
    is_word = _PLAIN_WORD.match(text) and not re.match(r"[b-z] ", text)
    return text[0].upper() + text[1:] if is_word else text
