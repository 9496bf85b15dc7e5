"""The one gate before the bank: every reason to refuse a card, a wrong option or a question.

Each check returns its reason, or "" to let it pass. No question is better than a bad one.
"""

import re
from collections import Counter
from collections.abc import Sequence

from rapidfuzz import fuzz

from quizzes.generate.asks import OPEN, is_loose
from quizzes.generate.entries import Entry
from quizzes.generate.guessers import words_in
from quizzes.generate.masking import BLANK, echoes
from quizzes.generate.relations import GENUS_WORDS, Subject
from quizzes.generate.words import GENERAL, NEGATIONS, roots

_MAX_BLANKS = 1
_MIN_TELLING_WORDS = 3
_MAX_LABEL_WORDS = 4
_MIN_INFORMATIVE_WORDS = 2
_DEGREES = frozenset(roots("more less many much good"))
_MIN_WORDS_A_BLANK = 4
_VAGUE = re.compile(
    r"(?:the )?most (?:common|popular|important)|one of the|another\b|(?:\S+ ){0,3}(?:sub)?(?:type|kind) of \w+(?: \w+)?$",
    re.I,
)
_SORT_OF_THING = re.compile(
    r"\b(?:methods?|techniques?|algorithms?|approach|tool|way|measure(?= of)|metric)\b", re.I
)
_CONTRASTING_PREFIX = re.compile(
    r"^(?:un|non-?|over|under|hyper|hypo|endo|exo|micro|macro|inter|intra)(?=\w{5})"
)
_POINTS_BACK = re.compile(r"(?:this|these|that|there|(?:we|you) (?:can|do)n?['’]t)\b", re.IGNORECASE)
_PARALLEL_WORDS = 3
_SAME_SPELLING = 90
_SAME_WORDING = 0.75
_SAME_WORDING_ACROSS_FILES = 0.3
_ALSO_SAID_OF_KEY = 0.6
_MAX_LENGTH_RATIO = 1.7
_MAX_SPREAD = 2.5
_LENGTH_SLACK = 14


def unusable(entry: Entry) -> str:
    if not entry.statement or not (entry.term or entry.stem):
        return "no statement"
    if not entry.term and entry.shape == "text" and not entry.is_gloss:
        # Prose about one listing, or one side of a comparison, is plainly no answer to anything else.
        if "```" in entry.stem or _POINTS_BACK.match(entry.statement):
            return "needs its context"
        if entry.ask == "comparison" and len(entry.lines) > 1:
            return "half an answer"
    if "verdict" in (entry.shape, entry.ask):
        return "yes or no"
    if entry.term and _VAGUE.match(entry.statement):
        return "fits many terms"
    return ""


def is_generic(entry: Entry, everyday: frozenset[str]) -> bool:
    """Whether a definition says little more than what sort of thing its term is, and so fits many."""
    if not entry.term or entry.is_gloss or entry.shape != "text":
        return False
    informative = len(entry.words - everyday - _DEGREES)
    if len(entry.statement.split()) <= _MAX_LABEL_WORDS:
        return informative < _MIN_INFORMATIVE_WORDS
    return informative <= _MIN_TELLING_WORDS and bool(_SORT_OF_THING.search(entry.statement))


def unfit_description(entry: Entry, description: str, others: Sequence[Entry]) -> str:
    """Why a definition, with its term masked, cannot be a stem."""
    blanks = description.count(BLANK)
    left = len(words_in(description) - GENERAL)
    if blanks > _MAX_BLANKS or (blanks and left < _MIN_WORDS_A_BLANK * blanks):
        return "too little is left"
    if BLANK in description and any(words_in(description) - GENERAL <= each.words for each in others):
        return "fits another term"
    return ""


def fills_the_blank(description: str, other: Subject) -> bool:
    """Whether masking took out the very word that told the two terms apart."""
    left = words_in(description) - GENERAL
    return BLANK in description and len(left & other.words) >= _ALSO_SAID_OF_KEY * len(left)


def could_be_right(
    entry: Entry,
    subject: Subject,
    other: Entry,
    other_subject: Subject,
    nearness: float,
    everyday: frozenset[str],
) -> str:
    """Why the other card's term or statement might be a second right answer for this card."""
    if subject is other_subject:
        return "same subject"
    if entry.term:
        reason = _related_terms(entry, subject, other, other_subject, nearness, everyday)
    else:
        reason = _related_questions(entry, subject, other, other_subject)
    return reason or ("same answer" if _same_answer(entry, other, everyday) else "")


def _related_terms(
    entry: Entry,
    subject: Subject,
    other: Entry,
    other_subject: Subject,
    nearness: float,
    everyday: frozenset[str],
) -> str:
    if _is_broader(entry, subject, other, other_subject) or _is_broader(other, other_subject, entry, subject):
        return "broader or narrower"
    shares_a_word = bool(entry.name_words & other.name_words)
    if subject.is_field:
        unsafe = shares_a_word or other_subject.is_umbrella
    else:
        unsafe = (
            other_subject.is_field
            or _may_cover(subject, other_subject, everyday)
            or _may_cover(other_subject, subject, everyday)
        )
    unsafe = unsafe and not _are_opposed(entry, other)
    if unsafe:
        return "perhaps broader or narrower"
    misspelt = fuzz.ratio(entry.term.casefold(), other.term.casefold()) >= _SAME_SPELLING
    # One writer seldom defines a thing twice under different names. Two writers often do.
    if entry.file != other.file and not _told_apart(entry, subject, other, other_subject):
        if misspelt or shares_a_word or nearness >= _SAME_WORDING_ACROSS_FILES:
            return "perhaps another name"
    if _are_opposed(entry, other):
        return ""
    if subject in other_subject.defined_by or other_subject in subject.defined_by:
        return "one names the other"
    mentioned = subject in other_subject.mentions or other_subject in subject.mentions
    if mentioned and (misspelt or (entry.head in everyday and entry.context != other.context)):
        return "one names the other"
    if entry.is_gloss or _are_siblings(entry, other):
        return ""
    if mentioned or _modifiers(other) & entry.name_words:
        return "one names the other"
    same_sort = roots(entry.statement)[:1] == roots(other.statement)[:1]
    if same_sort and (is_generic(entry, everyday) or is_generic(other, everyday)):
        return "perhaps broader or narrower"
    if (
        entry.head in roots(other.statement)[:GENUS_WORDS]
        or other.head in roots(entry.statement)[:GENUS_WORDS]
    ):
        return "perhaps broader or narrower"
    if (
        _modifiers(entry) & other.name_words
        or (entry.name_words & other.words | other.name_words & entry.words) - everyday
    ):
        return "one names the other"
    return "also said of the key" if _said_of(other, subject) or _said_of(entry, other_subject) else ""


def _may_cover(umbrella: Subject, other: Subject, everyday: frozenset[str]) -> bool:
    """Whether a term with many kinds may have the other among them, for all that the notes say."""
    if not umbrella.is_umbrella or other.is_umbrella:
        return False
    placed_elsewhere = any(not parent.is_field and parent.key not in everyday for parent in other.parents)
    return not placed_elsewhere or any(umbrella in each.ancestors for each in other.defined_by)


def _is_broader(entry: Entry, subject: Subject, other: Entry, other_subject: Subject) -> bool:
    if subject in other_subject.ancestors or other_subject.lineage.issuperset(entry.names[0]):
        return True
    if any(other.name_words.issuperset(name) for name in subject.names):
        return True
    return bool(_modifiers(entry)) and _modifiers(entry).issubset(roots(other.context))


def _modifiers(entry: Entry) -> frozenset[str]:
    return frozenset(entry.names[0][:-1])


def _are_opposed(entry: Entry, other: Entry) -> bool:
    """Whether the terms differ only by a contrasting prefix, as "endothermic" and "exothermic" do."""
    one, two = entry.term.casefold(), other.term.casefold()
    return one != two and _CONTRASTING_PREFIX.sub("", one) == _CONTRASTING_PREFIX.sub("", two)


def _are_siblings(entry: Entry, other: Entry) -> bool:
    """Whether one writer set the terms side by side: by their last word, their heading or their wording."""
    return entry.file == other.file and (
        entry.head == other.head
        or (" " in entry.context and entry.context == other.context)
        or roots(entry.statement)[:_PARALLEL_WORDS] == roots(other.statement)[:_PARALLEL_WORDS]
    )


def _told_apart(entry: Entry, subject: Subject, other: Entry, other_subject: Subject) -> bool:
    """Whether some one file defines both terms."""
    files = {each.file for each in subject.entries if each.names[0] == entry.names[0]}
    return any(each.file in files for each in other_subject.entries if each.names[0] == other.names[0])


def _related_questions(entry: Entry, subject: Subject, other: Entry, other_subject: Subject) -> str:
    if entry.shape != "text" or (entry.is_gloss and entry.ask not in OPEN):
        return ""
    own, others = subject.parents - other_subject.parents, other_subject.parents - subject.parents
    if own & other_subject.ancestors or others & subject.ancestors:
        return "broader or narrower"
    if _overlap(entry.name_words, other.name_words) >= (_ALSO_SAID_OF_KEY if is_loose(entry.ask) else 1):
        return "same subject"
    if _said_of(other, subject) or any(_said_of(other, each) for each in own):
        return "also said of the key"
    if entry.ask in OPEN and not _is_tied_to(other, others, own):
        return "may be true of both"
    return ""


def _is_tied_to(answer: Entry, its_terms: set[Subject], other_terms: set[Subject]) -> bool:
    """Whether an answer leans on words from its own term's definition that are never said of the other."""
    defining = {
        word for term in its_terms for entry in term.entries for word in entry.words | entry.name_words
    }
    tied = answer.words & defining
    return bool(other_terms and tied.difference(*(term.words for term in other_terms)))


def _same_answer(entry: Entry, other: Entry, everyday: frozenset[str]) -> bool:
    if entry.shape != "text":
        return _bare(entry.statement) == _bare(other.statement)
    if entry.is_gloss:
        return any(_overlap(one, two) == 1 for one in _senses(entry) for two in _senses(other))
    one, two = (Counter(roots(each.statement)) for each in (entry, other))
    idle = GENERAL | NEGATIONS | (everyday & entry.words & other.words)
    own_words = min(len(set(extra) - idle) for extra in (one - two, two - one))
    # "Upper bound" and "lower bound" are meant to differ in a word; unrelated terms are not.
    if _are_opposed(entry, other) or (entry.file == other.file and entry.name_words & other.name_words):
        return not own_words
    if _are_siblings(entry, other) and own_words >= _MIN_INFORMATIVE_WORDS:
        return False
    return _overlap(entry.words, other.words) >= _SAME_WORDING


def _senses(entry: Entry) -> list[frozenset[str]]:
    senses = re.split(r"[,;/]| or ", re.sub(r"\([^()]*\)", "", entry.statement))
    return [entry.words, *(words_in(sense) or frozenset(sense.casefold().split()) for sense in senses)]


def _bare(text: str) -> str:
    return re.sub(r"[\s,`$]|\.0+\b", "", text.casefold())


def _said_of(entry: Entry, subject: Subject) -> bool:
    return len(entry.words & subject.words) >= max(1, _ALSO_SAID_OF_KEY * len(entry.words))


def _overlap(one: frozenset[str] | set[str], two: frozenset[str] | set[str]) -> float:
    return len(one & two) / max(1, min(len(one), len(two)))


def marks_the_key(
    stem: str, options: Sequence[str], grammars: Sequence[str], everyday: frozenset[str]
) -> str:
    """Why a student who knows nothing could pick the key, which is the first option."""
    key, *wrong = options
    if len({" ".join(option.casefold().split()) for option in options}) < len(options):
        return "two options are the same"
    lengths = [len(option) for option in wrong]
    if len(key) > _MAX_LENGTH_RATIO * max(lengths) + _LENGTH_SLACK:
        return "the key is much the longest"
    if _MAX_LENGTH_RATIO * len(key) + _LENGTH_SLACK < min(lengths):
        return "the key is much the shortest"
    if _MAX_SPREAD * min(lengths) + _LENGTH_SLACK < max(len(key), *lengths):
        return "the options are unlike in length"
    if grammars and Counter(grammars)[grammars[1]] == len(wrong) and grammars[0] != grammars[1] != "other":
        return "only the key has its grammar"
    echoed = words_in(key) & words_in(stem) - everyday
    if echoed.difference(*map(words_in, wrong)):
        return "only the key echoes the stem"
    return ""


def names_itself(entry: Entry, telling: frozenset[str]) -> bool:
    """Whether a statement holds a word that says whose it is."""
    return any(echoes(word, telling) for word in words_in(entry.statement))
