"""The one statement of a back that defines its term or answers its question."""

import re
from collections.abc import Sequence
from fractions import Fraction
from itertools import takewhile

from quizzes.generate.remarks import is_remark
from quizzes.generate.slips import is_unclosed
from quizzes.notes.cards import PICTURE
from quizzes.notes.verbatim import VERBATIM, covered, outside_verbatim
from quizzes.notes.words import GENERAL, LINKS, STOP_WORDS, roots, words_in

_MAX_WORDS = 34
_MAX_CHARS = 260
_COMFORTABLE_WORDS = 22
_MAX_UNPUNCTUATED_WORDS = 12
_MAX_CODE_LINES = 6
_MAX_ITEMS = 4
_MAX_POINTS = 3
_MAX_LINES_SEARCHED = 5
_MAX_WORDS_UNCHAINED = 4
_NUMBER_WORDS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_MAX_FRAGMENT_WORDS = 5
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
_DEFINES_A_PART = re.compile(r"(?!type|kind)[\w-]+(?: [\w-]+){0,2} ?: ")
_BRACKET = re.compile(r"\([^()]*\)")
_DEFINING_VERB = re.compile(r",? (?:is defined as|refers? to|means|is|are)[ :]|: | [-–—] ")
_NAMING = re.compile(
    r" (?:is|are) (?:called|known as|termed) (?P<name>[^,.;]{1,60}?)(?=[,.;]| so | because |$)"
)
_NAMES_CODE = re.compile(
    r"(?:(?:(?:we|you) (?:can )?)?(?:use|call)|with|(?:by )?(?:using|calling)|the) "
    r"(?:(?:the|an?) (?:\w+ ){0,2})?(`[^`\n]+`)(?: \w+| on it)?[.:]?$",
    re.IGNORECASE,
)
_NOTATION = re.compile(r", (?:often|usually|also) (?:(?:de)?noted|written|called) [^,]{1,40},")
_SETTING = re.compile(r"^(?:In|With respect to) [^,]{1,60}, ")
# The subject of "Erosion wears rock away".
_OWN_VERB = re.compile(
    r"(?:[\w-]+ ){1,4}?(?=(?!is |was |has |does )[a-z]{2,}[^\Wsu]s (?!(?:is|are|of|can|that)\b))"
)
_ASIDE = re.compile(
    r",? ?\((?:e\.g|i\.e|ex:|see |also |a\.?k\.?a)[^()]*\)|, (?:i\.e\.|also (?:called|known)).*", re.I
)
_LONG_BRACKET = re.compile(r" \([^()]{25,}\)")
_TRAILING_CLAUSE = re.compile(
    r"; |, (?:which|such as|for example|e\.g\.|including|so|where|typically|usually|but|and the)\b"
)
_DANGLING = re.compile(r"(?: (?:BUT|AND|OR|because|but|then|by))?(?:\.\.\.|…)$|:$|- \w+!$")
_PRONOUN = re.compile(
    r"^(?:It is|It['’]s|They are|It|They|E\.g\.,)(?! also)(?: calculated as)? ", re.IGNORECASE
)
_LEANS_ON_ANOTHER = re.compile(
    r"\b(?:this|these)\b|: |^(?:if|when|see|still|e\.g)\b|\n|^[>\d]|(?-i:[A-Z]{2} [A-Z]{3})", re.IGNORECASE
)
_FRESH_START = re.compile(
    r"\b(?:we|you|its|i|able|etc)\b|[=:\"/]|^which |\) (?!(?:and|or|is|of|to|in|that|which)\b)"
)
_CITATION = re.compile(r" ?\([A-Z][^()]{1,80} (?:1[89]|20)\d\d[a-z]?\)")
_ANSWER_LINK = re.compile(r" (?=because |when |if |by \w+ing )| (?:is|are) (?=to |that |an? |the )")
_SPACES = re.compile(r"(\()\s+|(\s)\s+")
# What is left of a list, of code, or of a quotation worked into a sentence of its own.
_GARBLED = re.compile(r"•|`|^[\"“][a-z].*[,”\"]{2} |^\"[^\"]+(?: [^\"]+){4}\"$")
_PERSONAL = re.compile(r"\b(?:(?:that|which|can|do) [Ii]|my)\b")
_POINTS_ELSEWHERE = re.compile(
    r"\b(?:see|shown|figure|table) (?:above|below|\d)|\bbelow (?:is|are)\b|\bthe (?:following|previous)\b"
    r"|:\w+:`|https?://|www\.|!\[|</?[a-z]+[ >]",
    re.I,
)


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
    if not kept or (len(lines) > 1 and _DEFINES_A_PART.match(kept[0])):
        return ""
    first = fit_to_show(kept[0], flattened=flattened)
    if not is_gloss and is_remark(first, term):
        return _later_definition(kept[1:], term, flattened=flattened)
    if not is_gloss and _sets_the_scene(lines, names):
        return ""
    if shape_of(first) == "formula":
        return first
    if len(kept) == 1 or kept[0].endswith(".") or len(first.split()) > _MAX_FRAGMENT_WORDS:
        return first
    # A fragment above other fragments says too little alone.
    second = fit_to_show(kept[1], flattened=flattened)
    if first and ":" not in second and 3 < len(second.split()) <= _COMFORTABLE_WORDS - _MAX_FRAGMENT_WORDS:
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


def answer_in(lines: Sequence[str], *, listed: bool, flattened: bool) -> str:
    if not lines or (len(lines) > 1 and _DEFINES_A_PART.match(lines[0])):
        return ""
    # Lines without a stop are items of one answer, and the first is not the whole of it.
    if len(lines) > 1 and (listed or not (flattened or lines[0].endswith((".", "!", ":", "```")))):
        items = "; ".join(line.rstrip(".;,") for line in lines)
        return items if len(lines) <= _MAX_ITEMS and len(items) <= _MAX_CHARS and "```" not in items else ""
    # Code under a whole sentence only illustrates it.
    if len(lines) > 1 and any("```" in line for line in lines[:2]) and not lines[0].endswith("."):
        return ""
    return fit_to_show(_PRONOUN.sub("", lines[0]), flattened=flattened)


def without_the_question(answer: str, question: str) -> str:
    """ "Bread rises because yeast gives off gas", asked why bread rises, is "because yeast gives off gas"."""
    asked = words_in(question) | GENERAL
    for link in _ANSWER_LINK.finditer(covered(answer)):
        restated, rest = words_in(answer[: link.start()]), answer[link.end() :]
        if len(restated - asked) > (len(restated) > 2):
            break
        if len(restated) > 1 and len(rest.split()) > 2:
            return rest
    return answer


def code_named_in(answer: str, question: str) -> str:
    """The code of an answer that only names it, as "Use the `sort` command" does; otherwise ""."""
    found = _NAMES_CODE.match(answer)
    return found[1] if found and found[1].strip("`()") not in question else ""


def points_in(lines: Sequence[str], *, flattened: bool) -> list[str]:
    """The opening lines of a back, for as long as each is a point that stands alone."""
    shown = (fit_to_show(_PRONOUN.sub("", line), flattened=flattened) for line in lines[:_MAX_POINTS])
    return list(takewhile(lambda text: len(text.split()) > 2 and not _LEANS_ON_ANOTHER.search(text), shown))


def filling_in(back: str) -> str:
    """What fills a front's gaps, whole or not at all."""
    fits = len(back.split()) <= _COMFORTABLE_WORDS and "\n" not in back
    return back.rstrip(".") if fits else ""


def shape_of(text: str) -> str:
    """The type of an option. Only options of one shape stand together."""
    if PICTURE.fullmatch(text):
        return "picture"
    if VERBATIM.fullmatch(text):
        return "formula" if text.startswith("$") else text.split("\n")[0] if "\n" in text else "code"
    if re.fullmatch(r"(?:1\d|20)\d\d", text):
        return "year"
    if re.fullmatch(
        r"(?:[a-z]+ ){0,2}[~≈<>$€£]?[-−]?\d[\d.,/]*(?: ?[-–] ?\d+)?(?:\W{0,2}[^\s\d]{1,12}){0,2}",
        text.lower(),
    ):
        return "percentage" if "%" in text else "number"
    if text.casefold() in _NUMBER_WORDS:
        return "number"
    if re.match(r"(?:yes|no|true|false|not usually)(?:[,.!]|$)", text, re.IGNORECASE):
        return "verdict"
    if len(text.split()) <= 8 and re.search(r" = |\)/|/\(|\w\^|[×÷]|^[\d.]+(?: [-+*/] [\d.]+)+$", text):
        return "formula"
    return "text"


def code_sort(code: str) -> str:
    """A line, a type, a name and a sign would each stand out among the others."""
    text = code.strip("`")
    if " " in text:
        return "line of code"
    if re.fullmatch(r"[A-Z]\w*(?:<.*>)?", text):
        return "type"
    return "name" if text[:1].isalpha() else "sign"


def value_of(text: str) -> Fraction | str:
    """Equal for two ways of writing one number, formula or piece of code."""
    if picture := PICTURE.fullmatch(text):
        return picture[2]
    # Two commands that differ only in the file they are given are one answer.
    bare = re.sub(r"(?<= )[\w-]+\.[a-z]{2,4}(?=[\s`])|[\s`$]|,(?=\d{3}\b)", "", text.casefold())
    if bare in _NUMBER_WORDS:
        return Fraction(_NUMBER_WORDS.index(bare))
    return Fraction(bare) if re.fullmatch(r"-?\d+(?:\.\d+|/[1-9]\d*)?", bare) else bare


def grammar_of(text: str) -> str:
    """Roughly how a statement opens: as a noun phrase, a verb, an infinitive and so on."""
    first, second, *_ = [*PICTURE.sub("", text).casefold().split(), "", ""]
    if first in ("to", "when", "how", "because", "by"):
        return first
    if first in ("a", "an", "the", "any") or second in ("of", "that", "which", "where"):
        return "noun"
    if first.endswith("ing"):
        return "gerund"
    if re.search(r"[^su]s$", first) and (second not in LINKS or second in ("a", "an", "the")):
        return "verb"
    return "other"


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
    limit = _MAX_UNPUNCTUATED_WORDS if text[:1].islower() else _COMFORTABLE_WORDS
    runs_on = flattened and len(words) > limit and line[-1] != "." and _may_run_on(text)
    if not words or runs_on or len(words) > _MAX_WORDS or len(text) > _MAX_CHARS:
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
    return "" if len(words) > _MAX_FRAGMENT_WORDS and _PERSONAL.search(text) else text


def _may_run_on(text: str) -> bool:
    """Whether anything hints at a second line: one sentence is chained by small words and commas."""
    if _FRESH_START.search(text):
        return True
    bare = "".join(
        " " if word.casefold() in STOP_WORDS else "w" + " " * (word[-1] in ",;") for word in text.split()
    )
    return max(map(len, bare.split()), default=0) > _MAX_WORDS_UNCHAINED


def _shortened(text: str) -> str:
    if len(text.split()) > _COMFORTABLE_WORDS:
        text = _LONG_BRACKET.sub("", text)
    if len(text.split()) > _COMFORTABLE_WORDS:
        for clause in _TRAILING_CLAUSE.finditer(text):
            head = text[: clause.start()]
            if sum(word not in STOP_WORDS for word in head.split()) >= 7:
                return head
    return text
