"""What may be typed for a term, and what surely names something else."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import islice

from rapidfuzz.distance import OSA

from quizzes.generate.entries import Entry
from quizzes.generate.other_forms.slashes import Slashes
from quizzes.generate.pool import Pool, Rival
from quizzes.kinds.typed import Accepted, comparable
from quizzes.notes.terms import aliases_of
from quizzes.notes.verbatim import CODE
from quizzes.notes.words import SORTS, root, roots

_MAX_OTHERS = 40
_MAX_SYNONYMS = 12
_MAX_SLIPS = 2
_END_CHARS = 4
_MAX_COMPARED = 200
# Between translations, even a loose likeness of meaning may be a fair answer.
_MAX_GLOSS_CLOSENESS = 0.5
_MAX_SHARE_SAID = 0.45
_BRACKETED = re.compile(r"\s*[(（][^()（）]*[)）]")
_BETWEEN_SENSES = re.compile(r"[,;] (?![^()]*\))")
_LITERALLY = re.compile(r"\(lit(?:\.|erally)[,:]? ([^()]+)\)")
# Hebrew and Arabic are mostly written without their vowels, and "~" only stands for a neighbouring word.
_OPTIONAL_SIGNS = re.compile("[\u05b0-\u05c7\u064b-\u0652~～〜]")


class Names:
    def __init__(self, pool: Pool) -> None:
        self._pool = pool
        self._usable = set(pool.entries)
        self._defining: dict[str, Entry] = {}
        self._by_end: dict[str, list[Entry]] = defaultdict(list)
        self._by_sense: dict[tuple[str, str], list[Entry]] = defaultdict(list)
        self._own: dict[Entry, list[str]] = {}
        self._slashes = Slashes(pool.all_entries)
        for entry in pool.all_entries:
            if not entry.term:
                continue
            self._own[entry] = self._written_names(entry)
            for end in _ends(entry):
                self._by_end[end].append(entry)
            if entry.is_gloss:
                for sense in sorted(_covered_senses(entry.statement)):
                    self._by_sense[entry.file, comparable(sense)].append(entry)
            else:
                # An alias such as "outcome" is an ordinary word too; an abbreviation is not.
                for name in (entry.term, *filter(str.isupper, self._own[entry])):
                    self._defining.setdefault(_spelling(name), entry)
        self._term_words = {
            word.removesuffix("s") for name in self._defining for word in name.casefold().split()
        }

    def defining(self, name: str) -> Entry | None:
        return self._defining.get(_spelling(name))

    def is_in_a_term(self, word: str) -> bool:
        return word.casefold().partition("-")[0].removesuffix("s") in self._term_words

    def of_phrase(self, phrase: str) -> Accepted:
        """With its other names, if a card defines it. A like term may fit too, so no rival is ruled out."""
        term = self.defining(phrase)
        return self.of_term(term, written=phrase) if term else accepted([phrase])

    def is_usable(self, entry: Entry) -> bool:
        return entry in self._usable and entry not in self._pool.wanting

    def of_term(self, entry: Entry, rivals: Sequence[Rival] = (), written: str = "") -> Accepted:
        """`written` is the term as a sentence has it, which is then the answer shown."""
        synonyms = self._pool.subjects[entry].entries[:_MAX_SYNONYMS]
        cards = [entry, *(each for each in synonyms if each is not entry and self._are_one(entry, each))]
        if entry.is_gloss:
            alike = [each for each in cards if each.statement == entry.statement]
            cards = [*alike, *self._with_every_sense(entry)[:_MAX_SYNONYMS]]
        answers = [written, *(name for each in cards for name in self._own[each])]
        answers += self._pool.acquaintance.names(entry)
        wrong = [*self._spelt_like(entry), *surely_wrong(entry, rivals, self._pool)]
        return accepted(answers, (each.term for each in wrong), exact=entry.is_gloss)

    def is_singled_out(self, entry: Entry) -> bool:
        """Whether a vocabulary card's meaning sets its word apart from those that share only some of it."""
        right = set(self._with_every_sense(entry))
        senses = self._by_shown_sense(entry)
        own = [sense for sense, cards in senses.items() if right.issuperset(cards)]
        # Small words, as in "so, like this", tell no word from another.
        return len(own) == len(senses) or any(map(roots, own))

    def _with_every_sense(self, entry: Entry) -> list[Entry]:
        first, *rest = self._by_shown_sense(entry).values()
        shared = set(first).intersection(*rest)
        return [each for each in first if each in shared]

    def _by_shown_sense(self, entry: Entry) -> dict[str, list[Entry]]:
        # A sense that a bracket narrows, as in "to wear (a hat)", is not shared by "to wear (shoes)".
        return {
            sense: self._by_sense[entry.file, comparable(sense)][:_MAX_COMPARED]
            for sense in _BETWEEN_SENSES.split(entry.statement)
        }

    def of_meaning(self, entry: Entry, rivals: Sequence[Rival]) -> Accepted:
        # "km/h" shares a subject with "km", so that neither is the other's wrong option, but not a meaning.
        alike = [
            each
            for each in self._pool.subjects[entry].entries[:_MAX_SYNONYMS]
            if "/" not in entry.term + each.term or self._are_one(entry, each)
        ]
        answers = (sense for each in (entry, *alike) if each.is_gloss for sense in self._senses(each))
        return accepted(
            answers, (each.statement for each in surely_wrong(entry, rivals, self._pool)), exact=True
        )

    def _written_names(self, entry: Entry) -> list[str]:
        concept = entry.concept
        names = [entry.term, *concept.aliases, *aliases_of(concept.front, concept.back)]
        if entry.is_gloss:
            for word in re.split(r" ?[;、] ?", entry.term):
                names += [word, *self._slashes.halves(word, entry, is_term=True)]
            return [*names, *(_OPTIONAL_SIGNS.sub("", name) for name in names)]
        # "Socratic" answers as well as "Socratic method".
        rest, _, last = entry.term.rpartition(" ")
        return [*names, rest] if root(last) in SORTS else names

    def _senses(self, entry: Entry) -> list[str]:
        meaning = entry.statement
        bare = _OPTIONAL_SIGNS.sub("", _BRACKETED.sub("", meaning))
        listed = [each.strip(" .…") for each in re.split(r"[,;] ", bare)]
        senses = [
            each for sense in listed for each in (sense, *self._slashes.halves(sense, entry, is_term=False))
        ]
        verbs = (sense.removeprefix("to ") for sense in senses)
        return [meaning, bare.strip(), *senses, *verbs, *_LITERALLY.findall(meaning)]

    def _are_one(self, entry: Entry, other: Entry) -> bool:
        """A subject may also hold a term with the same root, or one given the same definition by mistake."""
        if not other.term or self._pool.acquaintance.are_confused(entry, other):
            return False
        own = set(map(_spelling, self._own[entry]))
        return other.statement == entry.statement != "" or not own.isdisjoint(
            map(_spelling, self._own[other])
        )

    def _spelt_like(self, entry: Entry) -> list[Entry]:
        """Without these, another concept's name could pass as a slip of the pen."""
        term = entry.term.casefold()
        near = [
            other
            for end in _ends(entry)
            for other in islice(self._by_end[end], _MAX_COMPARED)
            if 0 < OSA.distance(term, other.term.casefold(), score_cutoff=_MAX_SLIPS) <= _MAX_SLIPS
            and other in self._usable
        ]
        return surely_wrong(entry, self._pool.rivals(entry, among=near), self._pool) if near else []


def accepted(answers: Iterable[str], others: Iterable[str] = (), *, exact: bool = False) -> Accepted:
    """Without repeats, and with no wrong name that is also a right one."""
    right: dict[str, str] = {}
    for answer in answers:
        if answer and (key := comparable(answer)):
            right.setdefault(key, _without_code_marks(answer))
    taken = {_letters(answer) for answer in right.values()}
    wrong = dict.fromkeys(_without_code_marks(other) for other in others if _letters(other) not in taken)
    return Accepted(tuple(right.values()), tuple(islice(wrong, _MAX_OTHERS)), exact)


def is_typable(text: str) -> bool:
    """Mathematics, pictures and blocks of code have no one way to be typed on a line."""
    return bool(comparable(text)) and not re.search(r"\n|\$[^\d\s]|!\[|\\[a-zA-Z(\[]", text)


def _without_code_marks(name: str) -> str:
    return CODE.sub(lambda code: code[0].strip("`").strip(), name)


def _letters(name: str) -> str:
    return re.sub(r"^(?:the|an?) |[\s.'’`-]", "", name.casefold())


def _spelling(name: str) -> str:
    """Equal for a name's singular and plural, but not for "weighting" and "weight", nor for "OR" and "or"."""
    return name if name.isupper() else name.casefold().replace("-", " ").removesuffix("s")


def surely_wrong(entry: Entry, rivals: Sequence[Rival], pool: Pool) -> list[Entry]:
    """Beside the key, a rival need only fit less well. Judged alone, it must not fit at all."""
    if entry.is_gloss:
        return [
            each.entry
            for each in rivals
            if each.closeness < _MAX_GLOSS_CLOSENESS and entry.words.isdisjoint(each.entry.words)
        ]
    said = entry.words - pool.everyday
    return [
        each.entry
        for each in rivals
        if len(said & pool.subjects[each.entry].words) <= _MAX_SHARE_SAID * len(said)
    ]


def _ends(entry: Entry) -> list[str]:
    """Names a slip or two apart nearly always share their start or their end."""
    term = entry.term.casefold()
    return [f"{term[:_END_CHARS]}-", f"-{term[-_END_CHARS:]}"]


def _covered_senses(meaning: str) -> set[str]:
    """A word for "to light" is none for "light", nor is one for "light(house)"."""
    written = {meaning, *_BETWEEN_SENSES.split(meaning)}
    return written | {_BRACKETED.sub("", each) for each in written if not re.search(r"\w\(\w{3}", each)}
