"""Whether a line can stand alone in a question, and in what shortened form."""

import re

from quizzes.generate.slips import is_unclosed
from quizzes.notes.cards import PICTURE
from quizzes.notes.verbatim import VERBATIM, covered, outside_verbatim
from quizzes.notes.words import STOP_WORDS

_MAX_WORDS = 34
MAX_CHARS = 260
COMFORTABLE_WORDS = 22
_MAX_UNPUNCTUATED_WORDS = 12
_MAX_CODE_LINES = 6
_MAX_WORDS_UNCHAINED = 4
MAX_FRAGMENT_WORDS = 5
_ASIDE = re.compile(
    r",? ?\((?:e\.g|i\.e|ex:|see |also |a\.?k\.?a)[^()]*\)|, (?:i\.e\.|also (?:called|known)).*", re.I
)
_LONG_BRACKET = re.compile(r" \([^()]{25,}\)")
_TRAILING_CLAUSE = re.compile(
    r"; |, (?:which|such as|for example|e\.g\.|including|so|where|typically|usually|but|and the)\b"
)
_DANGLING = re.compile(r"(?: (?:BUT|AND|OR|because|but|then|by))?(?:\.\.\.|…)$|:$|- \w+!$")
_FRESH_START = re.compile(
    r"\b(?:we|you|its|i|able|etc)\b|[=:\"/]|^which |\) (?!(?:and|or|is|of|to|in|that|which)\b)"
)
_CITATION = re.compile(r" ?\([A-Z][^()]{1,80} (?:1[89]|20)\d\d[a-z]?\)")
_SPACES = re.compile(r"(\()\s+|(\s)\s+")
# What is left of a list, of code, or of a quotation worked into a sentence of its own.
_GARBLED = re.compile(r"•|`|^[\"“][a-z].*[,”\"]{2} |^\"[^\"]+(?: [^\"]+){4}\"$")
_PERSONAL = re.compile(r"\b(?:(?:that|which|can|do) [Ii]|my)\b")
_POINTS_ELSEWHERE = re.compile(
    r"\b(?:see|shown|figure|table) (?:above|below|\d)|\bbelow (?:is|are)\b|\bthe (?:following|previous)\b"
    r"|:\w+:`|https?://|www\.|!\[|</?[a-z]+[ >]",
    re.I,
)


def fit_to_show(line: str, *, flattened: bool) -> str:
    if VERBATIM.fullmatch(line):
        return line if line.count("\n") <= _MAX_CODE_LINES + 1 else ""
    if _DANGLING.search(line) or "```" in line or line.startswith("|") or PICTURE.search(line):
        return ""
    text = outside_verbatim(line, _SPACES, r"\1\2")
    if not VERBATIM.search(text):
        text = _shortened(_ASIDE.sub("", _CITATION.sub("", text)))
    if text.startswith("“") and "”" not in text.rstrip(".”"):
        text = text[1:].replace("”", "")
    text = re.sub(r"(?<!\betc)(?<!\.[A-Z])[.;,]$", "", text)
    words = text.split()
    # Where lines have run together in lower case, nothing shows where the first one ended.
    limit = _MAX_UNPUNCTUATED_WORDS if text[:1].islower() else COMFORTABLE_WORDS
    runs_on = flattened and len(words) > limit and line[-1] != "." and _may_run_on(text)
    if not words or runs_on or len(words) > _MAX_WORDS or len(text) > MAX_CHARS:
        return ""
    cut_off = (
        len(words) > 3 and words[-1] in ("a", "an", "the", "and", "or", "than", "as") and words[-2] != "or"
    )
    prose = covered(text)
    if (
        cut_off
        or _GARBLED.search(prose)
        or prose.count("(") != prose.count(")")
        or is_unclosed(text)
        or _POINTS_ELSEWHERE.search(prose)
    ):
        return ""
    return "" if len(words) > MAX_FRAGMENT_WORDS and _PERSONAL.search(text) else text


def _may_run_on(text: str) -> bool:
    """Whether anything hints at a second line: one sentence is chained by small words and commas."""
    if _FRESH_START.search(text):
        return True
    bare = "".join(
        " " if word.casefold() in STOP_WORDS else "w" + " " * (word[-1] in ",;") for word in text.split()
    )
    return max(map(len, bare.split()), default=0) > _MAX_WORDS_UNCHAINED


def _shortened(text: str) -> str:
    if len(text.split()) > COMFORTABLE_WORDS:
        text = _LONG_BRACKET.sub("", text)
    if len(text.split()) > COMFORTABLE_WORDS:
        for clause in _TRAILING_CLAUSE.finditer(text):
            head = text[: clause.start()]
            if sum(word not in STOP_WORDS for word in head.split()) >= 7:
                return head
    return text
