"""Whether one card's term or statement might be a second right answer to a question on another card."""

import re
from collections import Counter
from collections.abc import Mapping, Set

from rapidfuzz import fuzz

from quizzes.generate.acquaintance import Acquaintance
from quizzes.generate.asks import GAP, OPEN, is_loose
from quizzes.generate.entries import Entry
from quizzes.generate.gate import ALSO_SAID, MIN_INFORMATIVE_WORDS, is_generic
from quizzes.generate.neighbours import Neighbour
from quizzes.generate.relations import GENUS_WORDS, Subject, says_its_kind
from quizzes.generate.statement.shapes import value_of
from quizzes.notes.words import DEGREES, GENERAL, NEGATIONS, SORTS, roots, words_in

_CONTRASTING_PREFIX = re.compile(
    r"^(?:un|non-?|over|under|hyper|hypo|endo|exo|m[ia]cro|inter|intra)(?=\w{5})"
)
_PARALLEL_WORDS = 3
_MAX_CARDS_COMPARED = 8
_SAME_SPELLING = 90
_SAME_PATTERN = 70
_SAME_WORDING = 0.75
# Two translations, or two writers' definitions, this close are too often one thing to be worth the risk.
_SAME_SENSE = 0.62
_SAME_TASK = 0.72
_SAME_WORDING_ACROSS_FILES = 0.3


class Kinship:
    def __init__(
        self, subjects: Mapping[Entry, Subject], everyday: frozenset[str], acquaintance: Acquaintance
    ) -> None:
        self._acquaintance = acquaintance
        self._subjects = subjects
        self._everyday = everyday

    def could_be_right(self, entry: Entry, neighbour: Neighbour) -> bool:
        other = neighbour.entry
        if self._subjects[entry] is self._subjects[other] or self._acquaintance.are_kin(entry, other):
            return True
        if entry.is_gloss and entry.term and entry.shape == "text" and neighbour.closeness >= _SAME_SENSE:
            return True
        if _do_one_task(entry, neighbour) or self._acquaintance.may_describe(other, entry):
            return True
        if not entry.term:
            return self._answers_both(entry, other) or self._share_an_answer(entry, other)
        # "A method of ...", on a card for one of two "... analyses", seldom says which of them it means.
        if (
            entry.names[0][-2:] == other.names[0][-2:]
            and SORTS.issuperset(entry.opening)
            and not _are_siblings(entry, other)
        ):
            return True
        if self._are_told_apart(entry, other):
            return False
        if self._acquaintance.are_confused(entry, other):
            # The concepts are distinct, but the cards may still fail to tell them apart.
            return (
                self._share_an_answer(entry, other)
                or _is_said_of(entry, self._subjects[other])
                or self._acquaintance.are_blurred(entry, other)
            )
        return (
            self._is_broader(entry, other)
            or self._is_broader(other, entry)
            or self._may_be_renamed(entry, neighbour)
            or (not _are_opposed(entry, other) and self._are_entangled(entry, other))
            or self._share_an_answer(entry, other)
        )

    def are_distinct(self, entry: Entry, other: Entry) -> bool:
        """Whether two terms of one file are linked by nothing but a mention."""
        return not (
            self._subjects[entry] is self._subjects[other]
            or self._acquaintance.are_kin(entry, other)
            or self._is_broader(entry, other)
            or self._is_broader(other, entry)
            or self._share_an_answer(entry, other)
            or _is_said_of(entry, self._subjects[other])
        )

    def _are_told_apart(self, entry: Entry, other: Entry) -> bool:
        """Whether one writer lists both under one heading, as "upper limb" and "lower limb" are."""
        one, two = self._subjects[entry], self._subjects[other]
        return (
            " " in entry.context
            and (entry.file, entry.context, entry.head) == (other.file, other.context, other.head)
            and _differ_in_one_word(entry, other)
            and not entry.is_gloss
            and entry.words != other.words
            and not (one in two.ancestors or two in one.ancestors)
        )

    def _is_broader(self, broad: Entry, narrow: Entry) -> bool:
        subject = self._subjects[narrow]
        # In a script without spaces, a word often stands for the compound that is built on it.
        if broad.is_foreign and broad.term in narrow.term:
            return True
        # Every word of "many-to-many" is in "one-to-many", yet neither is a kind of the other.
        if len(set(broad.names[0])) < len(broad.names[0]) and _differ_in_one_word(broad, narrow):
            return False
        return (
            self._subjects[broad] in subject.ancestors
            or subject.lineage.issuperset(broad.names[0])
            or _overlap(self._subjects[broad].examples, narrow.name_words) >= ALSO_SAID
            or any(narrow.name_words.issuperset(name) for name in self._subjects[broad].names)
            or (bool(broad.modifiers) and broad.modifiers.issubset(roots(narrow.context)))
        )

    def _may_be_renamed(self, entry: Entry, neighbour: Neighbour) -> bool:
        """One writer seldom defines a thing twice under different names. Two writers often do."""
        other = neighbour.entry
        if entry.file == other.file or self._files_defining(entry) & self._files_defining(other):
            return False
        shares_a_word = bool(entry.name_words & other.name_words)
        is_alike = neighbour.overlap >= _SAME_WORDING_ACROSS_FILES or neighbour.closeness >= _SAME_SENSE
        return shares_a_word or is_alike or _are_spelt_alike(entry, other)

    def _files_defining(self, entry: Entry) -> set[str]:
        cards = self._subjects[entry].entries[:_MAX_CARDS_COMPARED]
        return {each.file for each in cards if each.names[0] == entry.names[0]}

    def _are_entangled(self, entry: Entry, other: Entry) -> bool:
        """Whether the notes hint, without saying so, that one term covers the other."""
        one, two = self._subjects[entry], self._subjects[other]
        if one in two.defined_by or two in one.defined_by:
            return True
        if one.is_field:
            if two.is_umbrella or entry.name_words & other.name_words:
                return True
        elif two.is_field or self._may_cover(one, two) or self._may_cover(two, one):
            return True
        # Of two "... blood cells", only one is called a type of blood cell: the other may stand in between.
        if entry.names[0][-2:] == other.names[0][-2:] and says_its_kind(entry) != says_its_kind(other):
            return True
        mentioned = one in two.mentions or two in one.mentions
        if entry.is_gloss or _are_siblings(entry, other):
            # Siblings mention each other to tell themselves apart, but a shared everyday word makes none.
            by_chance = entry.head in self._everyday and entry.context != other.context
            return mentioned and (by_chance or _are_spelt_alike(entry, other))
        return mentioned or self._speaks_of(entry, other) or self._speaks_of(other, entry)

    def _may_cover(self, umbrella: Subject, other: Subject) -> bool:
        if not umbrella.is_umbrella or other.is_umbrella:
            return False
        placed_elsewhere = any(not each.is_field and each.key not in self._everyday for each in other.parents)
        return not placed_elsewhere or any(umbrella in each.ancestors for each in other.defined_by)

    def _speaks_of(self, entry: Entry, other: Entry) -> bool:
        opening = roots(entry.statement)[:GENUS_WORDS]
        return bool(
            other.head in opening
            or other.modifiers & entry.name_words
            or (other.name_words & entry.words) - self._everyday
            or (is_generic(entry, self._everyday) and entry.opening == other.opening)
            or _is_said_of(entry, self._subjects[other])
        )

    def _answers_both(self, entry: Entry, other: Entry) -> bool:
        if entry.ask == GAP and entry.shape == "text" and _may_fill_both(entry, other):
            return True
        if entry.shape != "text" or (entry.is_gloss and entry.ask not in OPEN):
            return False
        one, two = self._subjects[entry], self._subjects[other]
        own_terms, other_terms = one.parents - two.parents, two.parents - one.parents
        return bool(
            own_terms & two.ancestors
            or words_in(other.statement.split(", ")[0]) <= words_in(entry.statement)
            or other_terms & one.ancestors
            or _overlap(entry.name_words, other.name_words) >= (ALSO_SAID if is_loose(entry.ask) else 1)
            or any(_is_said_of(other, each) for each in (one, *own_terms))
            or (entry.ask in OPEN and not _is_tied_to(other, other_terms, own_terms))
        )

    def _share_an_answer(self, entry: Entry, other: Entry) -> bool:
        if not entry.is_gloss:
            return self._say_the_same(entry, other)
        # A word with several cards has several meanings, and each of them is right.
        return any(
            self._say_the_same(each, second)
            for first, second in ((entry, other), (other, entry))
            for each in (first, *self._subjects[first].entries[:_MAX_CARDS_COMPARED])
        )

    def _say_the_same(self, entry: Entry, other: Entry) -> bool:
        # One name inside another, as `append` is in `append_all`, often does the same job.
        if (
            entry.shape == "code"
            and " " not in entry.statement + other.statement
            and _overlap(entry.words, other.words) == 1
        ):
            return True
        if entry.shape != "text":
            return value_of(entry.statement) == value_of(other.statement)
        if entry.is_gloss:
            return any(_overlap(one, two) == 1 for one in entry.senses for two in other.senses)
        # "Upper bound" and "lower bound" are meant to differ in a word; unrelated terms are not.
        paired = _are_opposed(entry, other) or (
            entry.file == other.file and entry.name_words & other.name_words
        )
        if not paired and not _are_siblings(entry, other):
            return _overlap(entry.words, other.words) >= _SAME_WORDING
        first, second = (Counter(roots(each.statement)) for each in (entry, other))
        idle = GENERAL | NEGATIONS | (self._everyday & entry.words & other.words)
        own_words = [set(extra) - idle for extra in (first - second, second - first)]
        if paired and fuzz.ratio(entry.statement, other.statement) >= _SAME_PATTERN:
            return not all(own_words)
        too_few = min(len(each - DEGREES) for each in own_words) < MIN_INFORMATIVE_WORDS
        return too_few and _overlap(entry.words, other.words) >= ALSO_SAID


def _do_one_task(entry: Entry, neighbour: Neighbour) -> bool:
    """Two pieces of code for much the same task may each do the other's."""
    is_code = not entry.term and entry.statement.startswith("`")
    is_alike = _overlap(entry.name_words, neighbour.entry.name_words) >= ALSO_SAID
    return is_code and is_alike and neighbour.closeness >= _SAME_TASK


def _may_fill_both(entry: Entry, other: Entry) -> bool:
    """Whether the sentences are much the same, or one speaks of what fills the other."""
    return (
        _overlap(entry.name_words, other.name_words) >= ALSO_SAID
        or entry.words <= other.name_words
        or other.words <= entry.name_words
    )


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


def _differ_in_one_word(entry: Entry, other: Entry) -> bool:
    one, two = entry.names[0], other.names[0]
    return len(one) == len(two) > 1 and sum(a != b for a, b in zip(one, two, strict=True)) == 1


def _are_spelt_alike(entry: Entry, other: Entry) -> bool:
    return fuzz.ratio(entry.term.casefold(), other.term.casefold()) >= _SAME_SPELLING


def _is_tied_to(answer: Entry, its_terms: Set[Subject], other_terms: Set[Subject]) -> bool:
    """Whether an answer leans on words from its own term's definition that are never said of the other."""
    defining = {word for term in its_terms for each in term.entries for word in each.words | each.name_words}
    return bool(other_terms and (answer.words & defining).difference(*(term.words for term in other_terms)))


def _is_said_of(entry: Entry, subject: Subject) -> bool:
    return len(entry.words & subject.words) >= max(1, ALSO_SAID * len(entry.words))


def _overlap(one: Set[str], two: Set[str]) -> float:
    return len(one & two) / max(1, min(len(one), len(two)))
