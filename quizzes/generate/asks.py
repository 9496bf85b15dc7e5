"""What sort of answer a question calls for."""

import re

from quizzes.notes.cards import PICTURE
from quizzes.notes.checks.references import figure_missing_from
from quizzes.notes.list_marks import opening_mark
from quizzes.notes.verbatim import clipped, covered, prose_of
from quizzes.notes.words import WORD, roots

# The first pattern that matches decides.
_ASKS = {
    "verdict": r"^(?:is|are|was|were|does|do|did|can|could|should|will|has|have)\b(?!.* or )",
    "comparison": r"\bdiff[eé]r|\bcompare\b|\bvs\b",
    "drawback": r"\b(?:disadvantages?|limitations?|drawbacks?|cons|weakness(?:es)?|downsides?)\b",
    "advantage": r"\b(?:advantages?|benefits?|pros|strengths)\b",
    "problem": r"\b(?:challenges?|issues|problems|risks)\b",
    "application": r"\b(?:uses|applications?|examples?)\b|\bused for|\bbe used\b",
    "cause": r"^why\b|\b(?:causes?|reasons?)\b",
    "remedy": r"^how\b.*\b(?:correct|fix|avoid|prevent|reduce|improve|handle|treat|deal)\b|\bmight you\b",
    "input": r"\binputs? (?:of|for|to)\b",
    "output": r"\boutputs? (?:of|for|from)\b",
    "selection": r"\b(?:some|characteristics|properties|features of)\b|^(?:name|list|give"
    r"|what are (?:two|three|\d))\b",
    "purpose": r"\b(?:role|purpose|goal|function|aim|job) of\b|^what does .* do\b",
    "calculation": r"\b(?:calculated?|computed?|formula)\b",
    "working": r"^how (?:do|does) .*\b(?:work|operate)|\b(?:process|mechanism) of\b|^how (?:is|are) .*ed\b",
    "amount": r"^how (?:many|much|long|old|far)\b",
    "person": r"^who\b",
    "time": r"^when\b(?!.*,\s(?:what|how|which)\b)",
    "place": r"^where\b",
}
_PATTERNS = {ask: re.compile(pattern, re.IGNORECASE) for ask, pattern in _ASKS.items()}
_QUESTION_WORD = re.compile(r"\b(?:who|when|where|how|which|what)\b")
_COMMAND = re.compile(r"(?:give|name|list|state|explain|describe|identify|label) ", re.IGNORECASE)
_NEEDS_CONTEXT = re.compile(
    r"\b(?:th(?:is|ese)|the following|above|below|previous|it|they|them)\b|^(?:and|but|so)\b", re.IGNORECASE
)
# "These two metals (tin, lead)" says which it means.
_SPELT_OUT = re.compile(r"\bthese(?= (?:\w+ ){1,2}\([^()]+[,;] [^()]+\))", re.IGNORECASE)
_QUESTION_MARK = re.compile(r"[?？؟]")
_SECOND_QUESTION = re.compile(r"\?\s+\w.*\?")
_GAP = re.compile(r"_{3,}")
_MAX_CHARS = 400
_MAX_OPEN_WORD_CHARS = 3
# With its code, mathematics and pictures.
_MAX_STEM_CHARS = 2000

# In capitals, so that no question's first word is taken for them.
GAP = "GAP"
PICTURED = "PICTURED"
# Put before a front that asks nothing itself. It reads well with options and without.
UNASKED = "What goes with the following?"

# These have many right answers, of which a card gives a few.
OPEN = frozenset(
    {"drawback", "advantage", "problem", "application", "cause", "remedy", "input", "output", "selection"}
)
# The words that frame a question and say nothing of its subject.
FRAMING = frozenset(
    roots(
        "advantage disadvantage limitation drawback pros cons benefit use application example common role "
        "purpose goal work high level overall possible main give calculated difference different mean"
    )
)


def ask_of(front: str) -> str:
    if gaps_in(front):
        return GAP
    if PICTURE.search(front):
        return PICTURED
    for ask, pattern in _PATTERNS.items():
        if pattern.search(front[:_MAX_CHARS]):
            return ask
    # In any language, questions that open with the same word tend to want the same sort of answer.
    prose = prose_of(clipped(front, _MAX_STEM_CHARS)).casefold()
    if word := _QUESTION_WORD.search(re.sub(r"^when\b[^,]*,", "", prose)):
        return word[0]
    # A short one is as open as "what", and the next word says more: "que fait", "che cos'è".
    first, second, *_ = [*WORD.findall(prose), "", ""]
    is_open = len(first) <= _MAX_OPEN_WORD_CHARS and "?" in prose and not _COMMAND.match(prose)
    return f"{first} {second}" if is_open else first


def is_loose(ask: str) -> bool:
    """Whether only the question's first word is known, and not the sort of answer that it wants."""
    return ask not in _ASKS and ask not in (GAP, PICTURED)


def gaps_in(front: str) -> int:
    return len(_GAP.findall(front))


def stem_of(front: str, *, answered_by_code: bool) -> str:
    """The front as a stem, or "" if it is no question that stands alone."""
    text = front.strip()
    prose = prose_of(text)
    if len(text) > _MAX_STEM_CHARS or len(prose) > _MAX_CHARS or figure_missing_from(text):
        return ""
    if not _is_laid_out(text):
        text = " ".join(text.split())
    if gaps := gaps_in(text):
        return f"What fills the {'gap' if gaps == 1 else 'gaps, in order'}?\n\n{text}"
    if _SECOND_QUESTION.search(prose):
        return ""
    if "\n" in text or PICTURE.search(text):
        commands = any(_COMMAND.match(each.strip()) for each in re.split(r"\n|(?<=\.) ", prose))
        asks = _QUESTION_MARK.search(prose) or commands or prose.strip().endswith(":")
        return text if asks else f"{UNASKED}\n\n{text}"
    if _NEEDS_CONTEXT.search(" ".join(_SPELT_OUT.sub("", covered(text)).split()[:6])):
        return ""
    text = re.sub(r"^What the ", "What is the ", re.sub(r"\?[^\w`\"”)]*$", "?", text))
    if _QUESTION_WORD.match(text):
        text = text[0].upper() + text[1:]
    if _QUESTION_MARK.search(prose):
        return text
    if _COMMAND.match(text) or (answered_by_code and text.endswith(".")):
        return text.rstrip(".:") + "."
    return text.rstrip(".") + "?" if _QUESTION_WORD.match(text.casefold()) else ""


def _is_laid_out(front: str) -> bool:
    """Whether its line breaks matter: it holds code, a picture, displayed mathematics, a table or a list."""
    lines = (line.strip() for line in front.split("\n"))
    return any(line.startswith(("```", "~~~", "![", "$$", "|")) or opening_mark(line) for line in lines)
