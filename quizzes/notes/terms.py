"""The term that a card's front defines, and the term's other names."""

import re
from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from quizzes.notes.cards import PICTURE
from quizzes.notes.words import SORTS, roots

_MAX_FRONT_CHARS = 200
_MAX_BACK_CHARS = 2000
_MAX_TERM_WORDS = 7
_MAX_ALIAS_WORDS = 4
_OPENING_CHARS = 120
_MIN_FIELD_FRONTS = 8

# Nouns that ask for one side of a thing: "advantages of X" is a question about X, and no term.
_SIDES = (
    r"(?:dis)?advantages?|limitations?|pros|cons|benefits|drawbacks?|challenges?|characteristics|"
    r"applications|uses|examples|causes|reasons|differences?|types|kinds|ways|steps|options|criteria"
)
_SIDES_BEFORE_OF = (
    rf"{_SIDES}|elements|parts|properties|features|role|purpose|goal|example|use|cause|benefit|list|"
    r"effects|symptoms|stages|functions|capital|formula"
)
_NOT_A_TERM = re.compile(
    rf"\b(?:{_SIDES_BEFORE_OF}) (?:of|for|with|to|between|in)\b|\w[ /](?:{_SIDES})$"
    r"|\s(?:vs\.?|versus)\s(?!one\b|all\b)"
    r"|\bstep \d|___|\[\.\.\.\]|\{\{|[?？]|\.\.\.$|…$",
    re.IGNORECASE,
)
_ASKS = re.compile(
    r"(?:what|which|who|whom|whose|when|where|why|how|is|are|does|do|can|give|explain|describe|compare|using"
    r"|(?:name|list|state)(?= (?:the|an?|some|two|three|four|five|\d+) )"
    r"|(?:name|identify|label)(?= th(?:is|ese)\b)|identify(?= the )) ",
    re.IGNORECASE,
)
_DEFINES = re.compile(
    r"(?:in (?P<context>[^,]+?),? )?"
    r"(?:(?:what is meant by|what is the (?:definition|meaning) of|define:?|definition of"
    r"|wha ?t(?: is| are| was| were|['’]s)) (?P<plain>.+)|what do(?:es)? (?P<meant>.+?) "
    r"(?:mean|refer to|represent|denote|signify)(?P<setting> in .+)?)",
    re.IGNORECASE,
)
# Emphasis around the words, and emoji after them.
_DECORATION = re.compile(
    r"\*\*|^\s*\*(?=\w.*\*\s*$)|(?<=\w)\*(?=\s*$)(?<=\w\w\*)|(?<=\?)\W+$"
    r"|(?<=\w) [\u200d\ufe0f\u2600-\u2b55\U0001f300-\U0001faff]+$"
)
_ARTICLE = re.compile(r"(?:an?|the) ", re.IGNORECASE)
_CLAUSE = re.compile(
    r"^(?:some|\d+|two|three|four|five|main|most|best|your|its|their|this|these|it|they) "
    r"|^\w+ about |^one \w+ (?:regarding|about|of) "
    r"|\b(?:that|which|when|if|how|why|used|between|and what|called|do|does|is|are|you|we)\b"
    r"| (?:for|of|to|about|on|in|from|with)$",
    re.IGNORECASE,
)
_OF_SOMETHING = re.compile(r" (?:of|for|to|behind|on|with) ")
_PROPER_NAME = re.compile(r"[A-Z]\w+ of [A-Z]")
_CONTEXT = re.compile(r" in (?:the context of )?| for ")
_BRACKET = re.compile(r" ?(?<!\S)\(([^()]*)\)")
_OTHER_NAMES = re.compile(
    r"(?i:\b(?:(?:also|otherwise|sometimes) (?:called|known as|termed|spel(?:led|t)(?: as)?|referred to as)"
    r"|a\.k\.a\b\.?|aka\b"
    r"|synonyms?(?: in [\w/]+)? ?:|abbreviated(?: as| to)?)):? ?(?P<names>[^.;:•\n]{1,160})"
)
_NAMES_END = re.compile(r",? (?:this|it|these|they|is|are|which|that|because|when|an?)\b")
_FLATTENED_LINE = re.compile(r"(?<=[a-z]) (?=[A-Z][a-z]* [a-z]|[A-Z]{3,} [a-z]+ )")


@dataclass(frozen=True, slots=True)
class Heading:
    """A front that defines a term: "What is a mode (Mo) in statistics?"."""

    term: str = ""
    # With its brackets: "mode (Mo)".
    written: str = ""
    # The field that the front sets the term in: "statistics".
    context: str = ""


def term_of(front: str) -> str:
    """The term that the front defines, or "" if the front is some other question."""
    return heading_of(front).term


def heading_of(front: str) -> Heading:
    front = PICTURE.sub("", front).strip()
    text = " ".join(_DECORATION.sub("", front[: 2 * _MAX_FRONT_CHARS]).split())
    if len(text) > _MAX_FRONT_CHARS or "```" in front:
        return Heading()
    # "What is a lever? Where is it used?" defines "lever" too.
    asked = _DEFINES.fullmatch(text.split("? ")[0].rstrip("?.: "))
    written, context = _asked_term(asked) if asked else _bare_term(text.rstrip(": "))
    if re.fullmatch(r'["“][^"“”]+["”]', written):
        written = written[1:-1]
    term = _BRACKET.sub("", written).strip()
    if not term or len(term.split()) > _MAX_TERM_WORDS or _NOT_A_TERM.search(term):
        return Heading()
    return Heading(term, written, context)


def fields_among(headings: Iterable[Heading]) -> frozenset[str]:
    """Abbreviations that label the whole field, as "EU" does when many fronts end "in the EU"."""
    contexts = Counter(heading.context for heading in headings)
    return frozenset(
        name for name, count in contexts.items() if name.isupper() and count >= _MIN_FIELD_FRONTS
    )


def without_field(term: str, fields: Collection[str]) -> str:
    first, _, rest = term.partition(" ")
    return rest if first in fields and not SORTS.issuperset(roots(rest)) else term


def _asked_term(asked: re.Match[str]) -> tuple[str, str]:
    phrase = asked["plain"] or asked["meant"] + (asked["setting"] or "")
    bare = _ARTICLE.sub("", phrase, count=1) if _ARTICLE.match(phrase) else phrase
    if _CLAUSE.search(bare) or _NOT_A_TERM.search(bare) or re.search(r"\d ?[-+*/×÷] ?\d", bare):
        return "", ""
    written, *contexts = _CONTEXT.split(bare)
    # "The boiling point of water" asks for a fact; "the Statute of Anne" is a name.
    is_fact = _OF_SOMETHING.search(bare.split(" in ")[0]) and not _PROPER_NAME.match(bare)
    if (
        (is_fact and phrase.lower().startswith("the "))
        or (" for " in bare.split(" in ")[0] and bare != phrase)
        or (asked["meant"] and " of " in written)
    ):
        return "", ""
    return written, asked["context"] or next(iter(contexts), "")


def _bare_term(text: str) -> tuple[str, str]:
    if _ASKS.match(text) or _NOT_A_TERM.search(text):
        return "", ""
    context, _, written = text.rpartition(": ")
    return written, context


def aliases_of(front: str, back: str) -> tuple[str, ...]:
    """Other names that the card gives its term, in the order written."""
    heading = heading_of(front)
    if not heading.term:
        return ()
    names = [*_bracketed(heading), *_announced(f"{heading.written}\n{back[:_MAX_BACK_CHARS]}")]
    if opening := _BRACKET.match(back):
        names += [name for name in opening[1].split("/") if _abbreviates(name, heading.term)]
    # "Gross domestic product (GDP) is ..."
    restated = _BRACKET.search(back, 0, _OPENING_CHARS)
    if restated and back[: restated.start()].casefold().endswith(heading.term.casefold()):
        name = restated[1].strip()
        names += [name] if _abbreviates(name, heading.term) or _abbreviates(heading.term, name) else []
    unique = {name.casefold(): name for name in names if name.casefold() != heading.term.casefold()}
    return tuple(unique.values())


def _abbreviates(short: str, phrase: str) -> bool:
    letters = re.sub(r"\W|(?<=[A-Z])s$", "", short).casefold()
    rest = iter(phrase.casefold())
    return (
        " " not in short
        and sum(letter.isupper() for letter in short) >= min(2, len(letters) - 1)
        and 1 < len(letters) < len(phrase)
        and any(word.startswith(letters[0]) for word in phrase.casefold().split())
        and all(letter in rest for letter in letters)
    )


def _bracketed(heading: Heading) -> list[str]:
    names = []
    for bracket in _BRACKET.finditer(heading.written):
        inside = bracket[1].strip()
        before, after = heading.written[: bracket.start()], _BRACKET.sub("", heading.written[bracket.end() :])
        if not before or not inside:
            continue
        listed = re.split(r", | or ", inside)
        is_symbol = re.fullmatch(r"[^\W\d](?:\^?\d)?", inside)
        replaces_a_word = after and " " not in before and " " not in inside
        shortens = any(_abbreviates(name, before) for name in listed) or _abbreviates(before, inside)
        if shortens or is_symbol or replaces_a_word:
            names += [name + after for name in listed]
    return names


def _announced(text: str) -> list[str]:
    names = []
    for found in _OTHER_NAMES.finditer(text):
        before = text[: found.start()]
        opens_a_line = before.endswith((". ", "\n")) or found[0][0].isupper()
        # Deep inside a sentence, the other name is that of something else.
        if len(before) > _OPENING_CHARS and not opens_a_line:
            continue
        listed = _BRACKET.sub("", found["names"]).split(")")[0]
        listed = _FLATTENED_LINE.split(_NAMES_END.split(listed)[0])[0]
        for each in re.split(r",| or | and ", listed):
            name = re.sub(r"^(?:an?|the) ", "", each.strip(' "“”*'))
            if name and len(name.split()) <= _MAX_ALIAS_WORDS:
                names.append(name)
    return names
