"""The statement of a back that defines its term."""

import re
from collections.abc import Sequence

from quizzes.generate.remarks import is_remark
from quizzes.generate.statement.grammar import grammar_of
from quizzes.generate.statement.shapes import shape_of
from quizzes.generate.statement.showing import COMFORTABLE_WORDS, MAX_FRAGMENT_WORDS, fit_to_show
from quizzes.notes.cards import PICTURE
from quizzes.notes.verbatim import covered
from quizzes.notes.words import GENERAL, roots, words_in

_MAX_LINES_SEARCHED = 5
_MIN_WORDS_OF_A_LATER_DEFINITION = 7
_OTHER_NAME = r"(?:also (?:called|known as|spelled)|a\.k\.a|aka\b|synonyms?\b)"
_PREAMBLE = re.compile(
    rf"^(?:{_OTHER_NAME}.{{1,100}}?, (?:this|it) is |\([A-Z/]+\) "
    r"|\((?:plural|singular|abbr)[^()]*\) |(?:this|it) (?:is|refers to) |it['’]s "
    r"|they are "
    r"|(?:it|they) (?=[a-z]+s )|refers to "
    r"|defined as (?=\w)|is (?=an? |the )|(?:a )?term for |goal: |a (?=a )"
    # Another name, set off by a dash.
    r"|(?-i:[A-Z]\S*(?:(?: [A-Z\d]\S*){0,6}|(?: \w+){1,3}(?= – (?:an?|the) ))) – )",
    re.IGNORECASE,
)
_EXAMPLE = re.compile(r"(?:ex|e\.g|examples?|for example|see|note)\b[.:, ]", re.IGNORECASE)
_NO_STATEMENT = re.compile(rf"{_OTHER_NAME}|{_EXAMPLE.pattern}", re.IGNORECASE)
_LABEL = re.compile(r"(?:(?:For|In) )?\S+(?: \S+)?(?<!\.)")
DEFINES_A_PART = re.compile(r"(?!type|kind)[\w-]+(?: [\w-]+){0,2} ?: ")
_BRACKET = re.compile(r"\([^()]*\)")
_DEFINING_VERB = re.compile(r",? (?:is defined as|refers? to|means|is|are)[ :]|: | [-–—] ")
_NAMING = re.compile(
    r" (?:is|are) (?:called|known as|termed) (?P<name>[^,.;]{1,60}?)(?=[,.;]| so | because |$)"
)
_NOTATION = re.compile(r", (?:often|usually|also) (?:(?:de)?noted|written|called) [^,]{1,40},")
_SETTING = re.compile(r"^(?:In|With respect to) [^,]{1,60}, ")
# The subject of "Erosion wears rock away".
_OWN_VERB = re.compile(
    r"(?:[\w-]+ ){1,4}?(?=(?!is |was |has |does )[a-z]{2,}[^\Wsu]s (?!(?:is|are|of|can|that)\b))"
)
# A dictionary's note on usage: "-- polite form --".
_USAGE_NOTE = re.compile(r"(?:^|(?<=[;,] ))-- .{1,80}? --(?:[;,] |$)")


def definition_in(
    lines: Sequence[str], term: str, names: Sequence[tuple[str, ...]], *, flattened: bool, is_gloss: bool
) -> str:
    """The defining statement without the term as its subject, or "" if there is none fit to show."""
    opening = _opening_definition(lines, term, names, flattened=flattened, is_gloss=is_gloss)
    if opening or is_gloss:
        return opening
    return stated_definition(lines[1:], term, names, flattened=flattened)


def stated_definition(
    lines: Sequence[str], term: str, names: Sequence[tuple[str, ...]], *, flattened: bool
) -> str:
    """Among captions, remarks or bullets, a sentence whose subject is the term defines it beyond doubt."""
    rests = (rest for line in lines[:_MAX_LINES_SEARCHED] if (rest := _without_subject(line, names)) != line)
    shown = (fit_to_show(rest, flattened=flattened) for rest in rests if re.match(r"(?:an?|the) ", rest))
    return next((text for text in shown if text and not is_remark(text, term)), "")


def _opening_definition(
    lines: Sequence[str], term: str, names: Sequence[tuple[str, ...]], *, flattened: bool, is_gloss: bool
) -> str:
    if not lines or _EXAMPLE.match(lines[0]):
        return ""
    if PICTURE.fullmatch(lines[0]):
        return lines[0] if len(lines) == 1 else ""
    stated = (_without_preamble(line, names) for line in lines[:4])
    kept = [line for line in stated if line and not _NO_STATEMENT.match(line) and not _restates(line, names)]
    # A short label or a note of scope often stands above the real definition.
    if len(kept) > 1 and _LABEL.fullmatch(kept[0]) and len(kept[1].split()) > 4:
        del kept[0]
        if grammar_of(kept[0]) == "other" and _is_jotting(kept[0]):
            return ""
    if not kept or (len(lines) > 1 and DEFINES_A_PART.match(kept[0])):
        return ""
    first = fit_to_show(_USAGE_NOTE.sub("", kept[0]).rstrip(), flattened=flattened)
    if not is_gloss and is_remark(first, term):
        return _later_definition(kept[1:], term, flattened=flattened)
    if not is_gloss and _sets_the_scene(lines, names):
        return ""
    if shape_of(first) == "formula":
        return first
    if len(kept) == 1 or kept[0].endswith(".") or len(first.split()) > MAX_FRAGMENT_WORDS:
        return first
    # A fragment above other fragments says too little alone.
    second = fit_to_show(kept[1], flattened=flattened)
    if first and ":" not in second and 3 < len(second.split()) <= COMFORTABLE_WORDS - MAX_FRAGMENT_WORDS:
        return f"{first}; {second[0].lower() + second[1:] if second.split()[0].istitle() else second}"
    return first if len(kept) == 2 else ""


def _sets_the_scene(lines: Sequence[str], names: Sequence[tuple[str, ...]]) -> bool:
    """Whether a paragraph opens with a sentence about something else, and comes to its term only later."""
    first, *later = (words_in(line) for line in lines)
    return (
        len(later) > 1
        and lines[0].endswith(".")
        and grammar_of(lines[0]) == "other"
        and bool(_OWN_VERB.match(lines[0]))
        and not any(first.intersection(name) for name in names)
        and any(words.issuperset(name) for words in later for name in names)
    )


def _later_definition(lines: Sequence[str], term: str, *, flattened: bool) -> str:
    """Most later lines give details, so only one that is worded as a definition stands in for the first."""
    shown = (fit_to_show(line, flattened=flattened) for line in lines if not _is_jotting(line))
    return next((text for text in shown if grammar_of(text) == "noun" and not is_remark(text, term)), "")


def _is_jotting(line: str) -> bool:
    return len(line.split()) < _MIN_WORDS_OF_A_LATER_DEFINITION and not line.endswith(".")


def _without_preamble(line: str, names: Sequence[tuple[str, ...]]) -> str:
    rest = _PREAMBLE.sub("", _without_subject(line, names))
    # "Rock that has melted is called magma."
    if (naming := _NAMING.search(covered(rest))) and roots(naming["name"]) in names:
        rest = rest[: naming.start()]
    return rest[0].upper() + rest[1:] if line[0].isupper() and re.match(r"(?:an?|the) ", rest) else rest


def _without_subject(line: str, names: Sequence[tuple[str, ...]]) -> str:
    text = _NOTATION.sub("", line)
    if setting := _SETTING.match(text):
        text = text[setting.end() :]
        if roots(setting[0]) in names:
            return text
    verb = _DEFINING_VERB.search(covered(text), 0, 90)
    # The capitals of "Light Detection And Ranging" spell the term.
    if (
        verb
        and roots("".join(re.findall("[A-Z]", re.sub("^(?:An?|The) ", "", text[: verb.start()])))) in names
    ):
        return text[verb.end() :]
    if not verb or not _restates(subject := text[: verb.start()], names):
        acting = _OWN_VERB.match(text)
        return text[acting.end() :] if acting and roots(acting[0]) in names else line
    # Part of a name, "Rock:" under "igneous rock", introduces something else.
    is_named = any(words_in(subject).issuperset(name[:-1] or name) for name in names)
    return text[verb.end() :] if is_named else line


def _restates(text: str, names: Sequence[tuple[str, ...]]) -> bool:
    """Whether the text is only the term again: as a heading, or with a figure beside it."""
    words = {word for word in roots(_BRACKET.sub("", text)) if not word.isdigit()}
    named = {word for name in names for word in name}
    spare = words - named - GENERAL
    whole_name = any(words.issuperset(name) for name in names)
    return bool(words & named) and (
        not spare or (whole_name and len(spare) == 1 and text[-1] in "%0123456789")
    )
