"""The gate before the bank. No question is better than a bad one."""

import re
from collections.abc import Sequence
from functools import lru_cache

from quizzes.generate.asks import GAP
from quizzes.generate.entries import Entry
from quizzes.generate.masking import BLANK, echoes
from quizzes.generate.relations import Subject
from quizzes.notes.cards import PICTURE
from quizzes.notes.verbatim import CODE
from quizzes.notes.words import DEGREES, GENERAL, STOP_WORDS, WORD, root, roots, words_in

MIN_INFORMATIVE_WORDS = 2
# A text is taken to be true of a subject whose cards hold this share of its words.
ALSO_SAID = 0.6
_MAX_REMINDER_WORDS = 2
_MAX_LABEL_WORDS = 4
_MAX_GENERIC_WORDS = 3
_MIN_WORDS_BESIDE_A_BLANK = 5
_MAX_KEY_LENGTH_RATIO = 1.7
_MAX_LENGTH_RATIO = 2.5
_LENGTH_SLACK = 14
_SHARED_STEM = 7

_VAGUE = re.compile(
    r"(?:the )?most (?:common|popular|important)|one of the (?:\w+est|most)|another\b"
    r"|(?:\S+ ){0,3}(?:sub)?(?:type|kind) of \w+(?: \w+)?$",
    re.IGNORECASE,
)
_SORT_OF_THING = re.compile(
    r"\b(?:(?:method|technique|algorithm)s?|approach|tool|way|measure of|metrics?)\b|^used (?:to|for) ", re.I
)
# "A large bird" says what the term is a kind of, and stops there.
_BARE_KIND = re.compile(r"an?(?: (?!of |for |in |to |with )\S+)+", re.IGNORECASE)
# A blank among the first words hides what sort of thing is meant, and one inside a word reads as a slip.
_AWKWARD_BLANK = re.compile(
    rf"^(?:(?:an?|the) )?{BLANK}|{BLANK}[-(/\"”]|[-/]{BLANK}", re.IGNORECASE | re.MULTILINE
)
_COUNTED = re.compile(r"what are (?:the )?(?:\d|two|three|four|five) ", re.IGNORECASE)
# Alternatives and questions look alike in any language.
_MARKS = (re.compile(r"[^\s\d)]/[^\s\d(]"), re.compile("[?？؟]"))
_SUBJECT = re.compile(r"(?:\S+ ){1,3}(?:is|are) ")
_POINTS_BACK = re.compile(r"(?:this|these|that|there|(?:we|you) (?:can|do)n?['’]t)\b", re.IGNORECASE)


def is_usable(entry: Entry) -> bool:
    """Whether a card can give a question or a wrong option at all."""
    if not entry.statement or "verdict" in (entry.shape, entry.ask):
        return False
    if entry.term:
        return not _VAGUE.match(entry.statement)
    # Asked for three things, an answer with three parts is plainly it, and one with a single part is wrong.
    if _COUNTED.match(entry.stem) and (entry.shape != "text" or not entry.is_gloss):
        return False
    # One word of code hints at how to change a listing, and is no answer by itself.
    if "```" in entry.stem and entry.shape == "code" and "\n" in entry.concept.back.strip():
        return False
    if entry.shape != "text" or entry.is_gloss or entry.ask == GAP:
        return bool(entry.stem)
    # Prose about one listing, or one side of a comparison, is plainly no answer to anything else.
    needs_context = "```" in entry.stem or _POINTS_BACK.match(entry.statement)
    half_an_answer = entry.ask == "comparison" and len(entry.lines) > 1
    # Almost any use of one thing is also a use of its neighbours.
    return bool(entry.stem) and not needs_context and not half_an_answer and entry.ask != "application"


def is_a_mere_label(entry: Entry) -> bool:
    """Among definitions, a word or two is a reminder to its writer and stands out as an option."""
    is_prose = bool(entry.term) and entry.shape == "text" and not entry.is_gloss
    return is_prose and entry.statement.isascii() and len(entry.statement.split()) <= _MAX_REMINDER_WORDS


# Asked of a card each time that it is a rival.
@lru_cache(maxsize=2048)
def is_generic(entry: Entry, everyday: frozenset[str]) -> bool:
    """Whether a definition says little more than what sort of thing its term is, and so fits many."""
    if not entry.term or entry.is_gloss or entry.shape != "text":
        return False
    informative = len(entry.words - everyday - DEGREES)
    if len(entry.statement.split()) <= _MAX_LABEL_WORDS:
        return informative < MIN_INFORMATIVE_WORDS or bool(_BARE_KIND.fullmatch(entry.statement))
    # "Rock that lies under other rock" goes round in a circle.
    if entry.opening == (entry.head,) == roots(entry.statement)[-1:]:
        return len(entry.words - everyday - DEGREES - entry.name_words) <= _MAX_GENERIC_WORDS
    return informative <= _MAX_GENERIC_WORDS and bool(_SORT_OF_THING.search(entry.statement))


def says_only_its_sort(entry: Entry, everyday: frozenset[str]) -> bool:
    """Whether a definition is so general that it is true of its own wrong options too."""
    return (
        is_generic(entry, everyday) and len(entry.words - everyday - entry.name_words) < MIN_INFORMATIVE_WORDS
    )


def shows_whose_it_is(entry: Entry, telling: frozenset[str]) -> bool:
    """Whether a word of the term is the statement's subject or its last word, and so rules it out at once."""
    subject = _SUBJECT.match(entry.statement)
    return names_itself(f"{subject[0] if subject else ''} {entry.statement.split()[-1]}", telling)


def names_itself(statement: str, telling: frozenset[str]) -> bool:
    """Whether a statement holds a word that says whose it is."""
    return any(echoes(word, telling) for word in words_in(statement))


def quotes_its_term(entry: Entry) -> bool:
    """Whether a statement repeats its term's code, which may be all small words and signs: `while let`."""
    return any(code in entry.statement for code in CODE.findall(entry.term))


def names_in_full(entry: Entry, telling: frozenset[str]) -> bool:
    """Whether a statement holds the term itself, and not just one ordinary word of a longer term."""
    said = {part for part in telling if names_itself(entry.statement, frozenset({part}))}
    return any(said.issuperset(name) for name in entry.names)


def survives_masking(description: str, telling: frozenset[str], others: Sequence[Entry]) -> bool:
    """Whether what the mask left of a definition still picks out its term."""
    # Code and mathematics are never masked.
    if names_itself(description, telling):
        return False
    if BLANK not in description:
        return True
    if _AWKWARD_BLANK.search(description):
        return False
    left = words_in(description) - GENERAL
    enough = description.count(BLANK) == 1 and len(left) >= _MIN_WORDS_BESIDE_A_BLANK
    return enough and not any(left <= each.words for each in others)


def blanks_read_well(description: str, text: str, term: str) -> bool:
    """Whether a blank stands for the term itself, or for a word of it that qualifies the noun after it."""
    before, blank, after = description.partition(BLANK)
    if not blank:
        return True
    hidden = text[len(before) : len(text) - len(after)]
    following = WORD.match(after.removeprefix(" "))
    qualifies = following and following[0].casefold() not in STOP_WORDS
    is_of_the_term = any(word.startswith(hidden.casefold()) for word in term.casefold().split()[:-1])
    return roots(hidden) == roots(term) or bool(qualifies and is_of_the_term)


def fills_the_blank(description: str, other: Subject) -> bool:
    """Whether masking took out the very word that told the two terms apart."""
    left = words_in(description) - GENERAL
    return BLANK in description and len(left & other.words) >= ALSO_SAID * len(left)


def hides_the_key(
    clue: str, options: Sequence[str], grammars: Sequence[str], everyday: frozenset[str]
) -> bool:
    """Whether length, grammar and the stem's words and marks fail to point at the key, the first option."""
    key, *wrong = options
    if len({" ".join(option.casefold().split()) for option in options}) < len(options):
        return False
    shortest, longest = min(map(len, wrong)), max(map(len, wrong))
    if (
        len(key) > _MAX_KEY_LENGTH_RATIO * longest + _LENGTH_SLACK
        or shortest > _MAX_KEY_LENGTH_RATIO * len(key) + _LENGTH_SLACK
        or max(len(key), longest) > _MAX_LENGTH_RATIO * shortest + _LENGTH_SLACK
    ):
        return False
    if len(set(grammars[1:])) == 1 and grammars[1] not in (grammars[0], "other"):
        return False
    if any(mark.search(key) and not any(map(mark.search, wrong)) for mark in _marks_in(clue)):
        return False
    telling = echoed(key, clue) - everyday
    return not (telling and telling.difference(*(echoed(each, clue) for each in wrong)))


@lru_cache(maxsize=16)
def _marks_in(clue: str) -> tuple[re.Pattern[str], ...]:
    return tuple(mark for mark in _MARKS if mark.search(clue))


@lru_cache(maxsize=1024)
def echoed(option: str, clue: str) -> frozenset[str]:
    """The clue's words that the option repeats, if only as "navigate" repeats "navigator"."""
    said, asked = _long_words(option), _long_words(clue)
    return (words_in(option) & words_in(clue)).union(asked[each] for each in said.keys() & asked.keys())


@lru_cache(maxsize=1024)
def _long_words(text: str) -> dict[str, str]:
    """Their roots, by their first letters."""
    words = WORD.findall(PICTURE.sub(" ", text).casefold())
    return {word[:_SHARED_STEM]: root(word) for word in words if len(word) > _SHARED_STEM}
