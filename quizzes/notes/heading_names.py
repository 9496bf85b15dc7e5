"""What a heading's words say about it."""

import re

_INTRODUCTION = re.compile(r"background|overview|introduction|intro|definition|basics", re.IGNORECASE)
# Headings that name one side of whatever is being discussed, and so are no terms.
_ASPECT = re.compile(
    r"(?:(?:a few|some|main|key|other|more|further|important|common|general|learning|section|chapter"
    rf"|table of) )*(?:{_INTRODUCTION.pattern}"
    r"|(?:assumption|point|note|example|application|goal|objective|result|idea|fact|takeaway|conclusion"
    r"|reference|resource|question|exercise|advantage|disadvantage|limitation|term|concept|definition"
    r"|reading|detail|content|acknowledge?ment)s?|summary|review|recap|pros|cons|uses|types|steps"
    r"|focus(?:es)?|homework|agenda|vocabulary|glossary|see also|licen[cs]e|bibliography|sources"
    r"|contributing)",
    re.IGNORECASE,
)
_NUMBERED_PART = re.compile(
    r"(?:week|chapter|lecture|lesson|unit|module|part|section|day|topic|(?:flash)?card) #?(?:\d+|[ivx]+)",
    re.IGNORECASE,
)
_ABOUT_THE_NOTES = re.compile(r"name|date|author|course|teacher|instructor|lecturer|tags|due", re.IGNORECASE)
_CREDITS = re.compile(
    r"(?:acknowledge?ments?|bibliography|works cited|further reading|contributing|contributors|thank you"
    r"|thanks|any questions\?|questions\?)(?: ?[/&].*|!)?",
    re.IGNORECASE,
)
_BUSINESS = re.compile(
    r"(?:exercise|homework|assignment|announcement|reference|licen[cs]e|agenda)s?(?: \d+)?", re.IGNORECASE
)
_PART_OF_ANSWER = re.compile(
    r"why|how|because|reason|rationale|explanation|mnemonic|memory aid|remember|important|formula|units?"
    r"|exception|bonus|extra|context|translation|pronunciation|output|syntax|usage|solution|in short",
    re.IGNORECASE,
)
_TRAILING_ASIDE = re.compile(r" \([^()]*\)$")
# In brackets, or with no vowel, a short word in capitals is an abbreviation.
_ABBREVIATION = re.compile(r"\([A-Z]{2,5}\)|[B-DF-HJ-NP-TV-XZ]{2,5}\W?|[IVX]{1,4}\W?|[^\s\d]*\d\S*")


def is_introduction(heading: str) -> bool:
    return bool(_INTRODUCTION.fullmatch(heading))


def is_aspect(heading: str) -> bool:
    return bool(_ASPECT.fullmatch(_TRAILING_ASIDE.sub("", heading).partition("/")[0].strip()))


def is_credits(heading: str) -> bool:
    return bool(_CREDITS.fullmatch(heading))


def is_business(heading: str) -> bool:
    """Whether the heading is likely about the course or the file, though it could name a subject."""
    return bool(_BUSINESS.fullmatch(heading))


def is_part_of_answer(label: str) -> bool:
    return bool(_PART_OF_ANSWER.fullmatch(label)) or is_aspect(label) or is_about_the_notes(label)


def is_numbered_part(heading: str) -> bool:
    return bool(_NUMBERED_PART.fullmatch(heading))


def is_about_the_notes(label: str) -> bool:
    return bool(_ABOUT_THE_NOTES.fullmatch(label.strip("*")))


def in_capitals(text: str) -> bool:
    capitals = sum(map(str.isupper, text))
    return capitals > 5 and capitals >= 4 * sum(map(str.islower, text))


def readable_case(heading: str) -> str:
    if not in_capitals(heading):
        return heading
    text = " ".join(word if _ABBREVIATION.fullmatch(word) else word.lower() for word in heading.split())
    return text[0].upper() + text[1:]
