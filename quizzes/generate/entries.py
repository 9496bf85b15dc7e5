"""A concept, read once into everything that generation needs to know of it alone."""

import re
from dataclasses import dataclass, replace

from quizzes.generate.abbreviations import without_spelling_out
from quizzes.generate.asks import FRAMING, ask_of, gaps_in, stem_of
from quizzes.generate.concepts import Concept
from quizzes.generate.lines import is_listed, lines_of
from quizzes.generate.statement.answers import answer_in, code_named_in, filling_in, without_the_question
from quizzes.generate.statement.definitions import definition_in, stated_definition
from quizzes.generate.statement.grammar import grammar_of
from quizzes.generate.statement.shapes import shape_of
from quizzes.generate.style import Style
from quizzes.notes.cards import PICTURE
from quizzes.notes.checks.examples import only_an_example
from quizzes.notes.terms import aliases_of, heading_of, without_field
from quizzes.notes.verbatim import CODE, VERBATIM
from quizzes.notes.words import GENERAL, SORTS, WORD, root, roots, word_set

Name = tuple[str, ...]
DEFINITION = "definition"
_QUOTED_WORD = re.compile(r'["“](\w+)["”]')
# A name or a line of code, and then a paragraph or a listing about it.
_EXPLAINED_CODE = re.compile(r"(`[^`\n]+`)\n\n(?:(?!Or\b|And\b)[A-Z]|(```))")
_SPEAKS = re.compile(r"\b(?:[Ww]e|[Yy]ou|Th(?:is|ese|ere)|It)\b")
# "What is a possible way to ...?" names no term.
_ASKS_FOR_ONE = re.compile(
    r"^(?:often|usually|possible|required|another|good|better)\b|\b(?:way|alternative) to |\bpreferred$"
    r"|^(?:equivalent|alternative|opposite|default)$|['’]s \w+ properties$"
)
_ASKS = re.compile(r"^(?:what|which) |\?$", re.IGNORECASE)
_MIN_CLUES = 2
_IDLE = word_set("a an the to be s")
_SHOUTED = re.compile(r"(?<=[a-z] )[A-Z]{6,}(?= [a-z]|$)")
# Where a front has lost its line breaks, the term and its heading run together.
_HEADING_FIRST = re.compile(r"(?P<context>.+?)(?: -|(?<=[a-z][^su']s)) (?P<term>[A-Z]\w+ [A-Z].+)")
_HEADING_LAST = re.compile(r"(?P<term>[a-z]+(?: [a-z]{4,})+) (?P<context>[A-Z][a-z]+ .+)")


@dataclass(frozen=True, slots=True, eq=False)
class Entry:
    concept: Concept
    # A card has either a term or a stem; with neither, it only tells how other cards are related.
    term: str
    stem: str
    context: str
    ask: str
    # The roots of the term and then of each alias; for a question, those of its subject.
    names: tuple[Name, ...]
    lines: tuple[str, ...]
    statement: str
    # Whether the card is from a vocabulary list.
    is_gloss: bool
    shape: str
    grammar: str
    # The statement's first root, which often says what sort of thing the term is.
    opening: Name
    name_words: frozenset[str]
    words: frozenset[str]
    back_words: frozenset[str]
    # On a vocabulary card, the words of each meaning: "lid, cover" has two.
    senses: tuple[frozenset[str], ...]

    @property
    def file(self) -> str:
        return self.concept.source.file

    @property
    def is_foreign(self) -> bool:
        """Whether it translates a word of another script. Other short pairs need not be translations."""
        if not self.is_gloss or self.shape == "picture":
            return False
        term, meaning = (bool(re.search("[A-Za-z]", each)) for each in (self.term, self.statement))
        return meaning and not term

    @property
    def head(self) -> str:
        return self.names[0][-1]

    @property
    def modifiers(self) -> frozenset[str]:
        return frozenset(self.names[0][:-1])


def entry_of(concept: Concept, style: Style) -> Entry:
    heading = heading_of(concept.front)
    lines = lines_of(concept.back, concept.source.file, style)
    flattened = concept.source.file in style.flattened
    is_gloss = concept.source.file in style.vocabularies
    term, context = without_field(heading.term, style.fields), heading.context
    pictures = tuple(digest for _, digest in PICTURE.findall(concept.front))
    answered_by_code = bool(lines and CODE.fullmatch(lines[0]))
    # Code answers a question or a task, and a word beside a picture only says what to look for in it.
    if (answered_by_code and concept.front.endswith((".", "?"))) or (pictures and is_gloss):
        term = ""
    if _ASKS_FOR_ONE.search(term) and _ASKS.search(concept.front.strip()):
        term = ""
    if flattened and (parts := _HEADING_LAST.fullmatch(term) or _HEADING_FIRST.fullmatch(term)):
        term, context = parts["term"], parts["context"]
    if term:
        aliases = (*concept.aliases, *aliases_of(concept.front, concept.back), *term.split("/"))
        names = tuple(dict.fromkeys(name_of(each) for each in (term, *aliases) if each.strip()))
        # In a vocabulary list the back is the meaning, whatever its form.
        said = lines if is_gloss else [rest for line in lines if (rest := without_spelling_out(line, term))]
        if any(only_an_example(concept.front, concept.back)):
            statement = ""
        elif len(said) > 1 and is_listed(concept.back):
            # Whole sentences under a heading, as on a slide, tell of it without defining it.
            is_told = any(_SPEAKS.search(line) for line in said)
            statement = stated_definition(said[:1], term, names, flattened=flattened)
            if not statement.startswith(("a ", "an ")):
                statement = "" if is_told else answer_in(said, listed=True, flattened=flattened)
        else:
            statement = definition_in(said, term, names, flattened=flattened, is_gloss=is_gloss)
    else:
        framing = FRAMING.union(style.framing.get(concept.source.file, ()), *map(roots, style.fields))
        subject = [word for word in roots(concept.front) if word not in framing]
        names = ((*subject, *pictures) or name_of(concept.front),)
        if gaps_in(concept.front):
            is_open = concept.id in style.open_gaps or len(subject) < _MIN_CLUES
            statement = "" if is_open else filling_in(concept.back.strip())
        elif explained := _EXPLAINED_CODE.match(concept.back):
            # For a task on given code, the listing is the answer and the name only a hint.
            statement = "" if explained[2] and "`" in concept.front else explained[1]
        elif lines and (code := code_named_in(lines[0], concept.front)):
            statement = code
        else:
            answer = answer_in(lines, listed=is_listed(concept.back), flattened=flattened)
            statement = without_the_question(answer, concept.front)
    if not VERBATIM.search(statement):
        statement = _SHOUTED.sub(
            lambda word: word[0].lower() if style.is_common(word[0]) else word[0], statement
        )
    if term and not is_gloss and statement.istitle():
        statement = _in_sentence_case(statement, style)
    stem = "" if term else stem_of(concept.front, answered_by_code=answered_by_code)
    if not is_gloss and any(map(style.spelling.has_a_slip, (term, stem, statement))):
        statement = ""
    return Entry(
        concept=concept,
        term=_in_sentence_case(_QUOTED_WORD.sub(r"\1", term), style),
        stem=stem,
        context=context,
        ask=DEFINITION if term else ask_of(concept.front),
        names=names,
        lines=tuple(lines),
        statement=statement,
        is_gloss=is_gloss,
        shape="text" if is_gloss and term and shape_of(statement) == "verdict" else shape_of(statement),
        grammar=grammar_of(statement),
        opening=roots(statement)[:1],
        name_words=frozenset(word for name in names for word in name),
        words=frozenset(roots(statement)) - GENERAL or frozenset(WORD.findall(statement.casefold())),
        senses=_senses(statement) if is_gloss else (),
        back_words=frozenset(roots(" ".join(lines))),
    )


def stand_in(entry: Entry, concept: Concept, term: str, statement: str) -> Entry:
    """A term and its definition that are no card of their own, to be offered in a question on the entry."""
    return replace(
        entry,
        concept=concept,
        term=term,
        context="",
        names=(name_of(term),),
        statement=statement,
        is_gloss=False,
        shape="text",
        grammar=grammar_of(statement),
        name_words=frozenset(name_of(term)),
        words=frozenset(roots(statement)) - GENERAL,
    )


def _senses(statement: str) -> tuple[frozenset[str], ...]:
    senses = {statement, *re.split(r"[,;/]| or ", re.sub(r"\([^()]*\)", "", statement))}
    # Small words count, or "that" would not be found in "that one".
    return tuple(
        frozenset(map(root, WORD.findall(sense))) - _IDLE or frozenset(sense.casefold().split())
        for sense in sorted(senses)
    )


def name_of(text: str) -> Name:
    # "Vitamin A", "C++" and "the" are names too, though they have no root of their own.
    words = (*roots(text), *re.findall(r"(?<= )[AIST]$|[+#]+$", text)) or (text.casefold().strip(),)
    while len(words) > 1 and words[-1] in SORTS:
        words = words[:-1]
    return words


def _in_sentence_case(term: str, style: Style) -> str:
    """The term without capitals that the notes' own prose does not give it."""
    words = WORD.findall(term)
    if len(words) < 2 or VERBATIM.search(term):
        return term
    # A word that the notes never use may be a name, and half a title in capitals reads as a slip.
    if term.istitle() and not all(style.is_known(word) for word in words[1:]):
        return term
    shouted = term.isupper() and all(style.is_common(word) for word in words)

    def lowered(found: re.Match[str]) -> str:
        word = found[0]
        plain = shouted or (word.istitle() and len(word) > 1 and style.is_common(word))
        return (word.lower() if found.start() else word.capitalize()) if plain else word

    return WORD.sub(lowered, term)
