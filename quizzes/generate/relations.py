"""Which cards are about the same thing, and which about a broader or narrower one."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from quizzes.generate.concepts import MAX_SUBJECT_CHARS
from quizzes.generate.entries import Entry, Name, name_of
from quizzes.notes.words import GENERAL, SORTS, roots

_MAX_NAME_WORDS = 6
# A definition says what its term is a kind of within its first few words.
GENUS_WORDS = 5
_MIN_IDENTIFYING_WORDS = 4
_MAX_ANCESTRY = 3
_MIN_KINDS_OF_UMBRELLA = 3
_MIN_FRONTS_OF_FIELD = 6
_KIND_OF = re.compile(
    r"^(?:\S+ ){0,2}(?:type|kind|form|variation|variant|case|branch|one) of ", re.IGNORECASE
)
_GENUS_END = re.compile(
    r" (?:\w+ed )?(?:that|which|who|whose|where|when|used|with|by|from|in|on|at|for|to|of|is|are|not"
    r"|an?|the)\b|[,;(]"
)
_SETTING = re.compile(r"(?:\S+ ){0,3}[iI]n ((?:\S+ ){1,3})")
_CONTRAST = re.compile(r"\b(?:not|unlike|contrast|distinct from|than|instead of|vs)\b.*", re.IGNORECASE)


@dataclass(slots=True, eq=False)
class Subject:
    """All the cards that define one thing, or that ask one question."""

    key: str
    entries: list[Entry] = field(default_factory=list)
    names: set[Name] = field(default_factory=set)
    # Every word of its cards, and of the questions about it.
    words: set[str] = field(default_factory=set)
    # For a term, what it is a kind or part of; for a question, the terms that it asks about.
    parents: set["Subject"] = field(default_factory=set)
    ancestors: set["Subject"] = field(default_factory=set)
    # Its names' words and those of its ancestors.
    lineage: set[str] = field(default_factory=set)
    # The terms named anywhere on its cards, and those named in its defining statements.
    mentions: set["Subject"] = field(default_factory=set)
    defined_by: set["Subject"] = field(default_factory=set)
    # The words after "such as" in its defining statements.
    examples: set[str] = field(default_factory=set)
    # Many terms are kinds of it, so its definition is true of many things.
    is_umbrella: bool = False
    # It is what the notes as a whole are about, so nearly every term is a part of it.
    is_field: bool = False


def subjects_of(entries: Sequence[Entry]) -> dict[Entry, Subject]:
    subject_of = _grouped(entries)
    named = {_joined(name): subject_of[entry] for entry in entries if entry.term for name in entry.names}
    # "A recursive method" says that a term is a kind of "recursive programming".
    qualified = defaultdict(set)
    for entry in entries:
        if entry.term and len(entry.names[0]) == 2 and len(subject_of[entry].entries) > 1:
            qualified[entry.names[0][0]].add(subject_of[entry])
    for modifier, holders in qualified.items():
        for sort in SORTS:
            named.setdefault(modifier + sort, max(holders, key=lambda each: (len(each.entries), each.key)))
    for entry in entries:
        _link(entry, subject_of[entry], named)
    subjects = list(dict.fromkeys(subject_of.values()))
    kinds = Counter(parent for each in subjects if each.entries[0].term for parent in each.parents)
    settings = Counter(
        each for entry in entries for each in _named_in(roots(entry.context), named, longest_only=True)
    )
    for subject in subjects:
        subject.is_umbrella = kinds[subject] >= _MIN_KINDS_OF_UMBRELLA
        subject.is_field = settings[subject] >= _MIN_FRONTS_OF_FIELD
        generation = subject.parents
        for _ in range(_MAX_ANCESTRY):
            subject.ancestors |= generation
            generation = {parent for each in generation for parent in each.parents}
        subject.lineage |= {
            word for each in (subject, *subject.ancestors) for word in each.entries[0].name_words
        }
    return subject_of


def subject_key(term: str) -> str:
    """The key of the subject that a card with this term starts."""
    return _joined(name_of(term))[:MAX_SUBJECT_CHARS]


def _joined(name: Name) -> str:
    """Equal however the name is spaced or hyphenated."""
    return "".join(name)


def _grouped(entries: Sequence[Entry]) -> dict[Entry, Subject]:
    keys = {entry: _keys(entry) for entry in entries}
    holders = defaultdict(list)
    for entry in entries:
        for key in keys[entry]:
            holders[key].append(entry)
    subject_of: dict[Entry, Subject] = {}
    for first in entries:
        if first in subject_of:
            continue
        # Named after its earliest card, so that notes added later leave the key as it was.
        subject = subject_of[first] = Subject(keys[first][0][:MAX_SUBJECT_CHARS], [first])
        for entry in subject.entries:
            subject.names.update(entry.names)
            subject.words |= entry.back_words | entry.name_words
            for other in (other for key in keys[entry] for other in holders.pop(key, ())):
                if other not in subject_of:
                    subject_of[other] = subject
                    subject.entries.append(other)
    return subject_of


def _keys(entry: Entry) -> list[str]:
    """Cards that share any of these are about one subject."""
    if not entry.term:
        return [" ".join([f"{entry.ask}:", *sorted(entry.names[0])])]
    keys = [_joined(name) for name in entry.names]
    if len(entry.words) >= _MIN_IDENTIFYING_WORDS and not entry.is_gloss:
        keys.append(f"= {entry.statement.casefold()}")
    return keys


def _link(entry: Entry, subject: Subject, named: dict[str, Subject]) -> None:
    mentions = {each for line in entry.lines for each in _named_in(roots(_CONTRAST.sub("", line)), named)}
    subject.mentions |= mentions
    if entry.term:
        subject.defined_by |= _named_in(roots(_CONTRAST.sub("", entry.statement)), named)
        subject.examples.update(roots(entry.statement.partition(" such as ")[2]))
        for words in (entry.names[0], roots(entry.context), _setting(entry)):
            subject.parents |= _named_in(words, named)
        subject.parents |= _genus(entry, named)
        if says_its_kind(entry):
            subject.lineage.update(_opening(entry))
    else:
        subject.parents |= _named_in(roots(entry.concept.front), named, longest_only=True)
        for parent in subject.parents if entry.ask != "comparison" else ():
            parent.words |= entry.back_words
            if entry.ask == "working":
                parent.defined_by |= mentions
    subject.parents.discard(subject)
    # "How does a lever work?" asks what "lever" does, so an attempt should not hold both.
    if entry.ask in ("working", "calculation") and len(subject.parents) == 1:
        (term,) = subject.parents
        subject.key = term.key


def _genus(entry: Entry, named: dict[str, Subject]) -> set[Subject]:
    """What a definition says that its term is a kind of: the end of its opening noun phrase."""
    words = _opening(entry)
    phrases = (words, words[:-1]) if words and words[-1] in SORTS else (words,)
    endings = (_joined(phrase[start:]) for phrase in phrases for start in range(len(phrase)))
    return {named[each] for each in endings if each in named and each not in GENERAL}


def says_its_kind(entry: Entry) -> bool:
    return bool(_KIND_OF.match(entry.statement))


def _opening(entry: Entry) -> Name:
    text = _KIND_OF.sub("", entry.statement or " ".join(entry.lines[:1]))
    return roots(_GENUS_END.split(text)[0])[:GENUS_WORDS]


def _setting(entry: Entry) -> Name:
    """The field that a definition opens by placing its term in: "a rule used in contract law"."""
    found = _SETTING.match(entry.statement)
    return roots(found[1]) if found else ()


def _named_in(words: Name, named: dict[str, Subject], *, longest_only: bool = False) -> set[Subject]:
    found = set()
    covered = 0
    for start in range(len(words)):
        for end in range(min(len(words), start + _MAX_NAME_WORDS), start, -1):
            if longest_only and end <= covered:
                break
            if (subject := named.get(_joined(words[start:end]))) and not GENERAL.issuperset(words[start:end]):
                found.add(subject)
                covered = end
    return found
