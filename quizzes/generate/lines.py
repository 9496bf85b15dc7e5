"""A card's back as the lines and sentences that its writer meant."""

import re
from itertools import pairwise

from quizzes.generate.style import MAX_BACK_CHARS, OPENERS, Style
from quizzes.notes.cards import PICTURE
from quizzes.notes.escaping import without_emphasis
from quizzes.notes.list_marks import flattened_marks
from quizzes.notes.verbatim import VERBATIM, clipped, covered
from quizzes.notes.words import LINKS, STOP_WORDS

_MIN_WRAPPED_CHARS = 55
_BRACKETED = re.compile(r"\([^()\n]*\)")
_BULLET = re.compile(r"^(?:[•*–+-] |•|-(?=[A-Za-z]{2})|\d{1,2}[.)] )")
_BREAK = re.compile(
    r"\n"
    r"|(?<=[.!?])(?<!\b[A-Za-z]\.)(?<!\b(?:vs|No|St|Dr|Mr|al|Ex|cf|ca)\.)(?<!\bMrs\.)(?<!\b\d\.)"
    r" {1,2}(?=[A-Z#\"“]|\w+:)"
    r"|(?<=\b[A-Za-z]\.) (?=(?:The|It|This|They) [a-z])|(?<=[a-z]{5}\.)(?<!approx\.) (?=[a-z]+ )"
    r"|(?<=[a-z]\.”) (?=[A-Z])"
    r"| (?=(?:E[xX]|Examples?): |[aA]\.k\.a\b|AKA\b)"
)
_BEFORE_CAPITAL = re.compile(r"(?<!\S)(\S+) (?=([A-Z][a-z]*)\b(\S*) ?(\S*))")
_AFTERTHOUGHT = re.compile(r"(?<=[\w)]) (?=e\.g\.|# [a-z]+ [=a-z,]|[A-Z]{2,}=|NO [A-Z]{2})")
_EQUATION = re.compile(r"(?<!\S)([a-z]{5,}) (?=[^\W\d] ?=)")
_INFLECTED = re.compile(r"[A-Z][a-z]{2,}(?:s|ed|ing|ly|est|ful|ive|able)")


def lines_of(back: str, file: str, style: Style) -> list[str]:
    text = without_emphasis(_unwrapped(_without_illustrations(clipped(back.strip(), MAX_BACK_CHARS))))
    cuts = {found.start() for found in _BREAK.finditer(text)}
    for written in re.finditer(".+", covered(text)):
        cuts |= {written.start() + mark.start for mark in flattened_marks(written[0])}
    if file in style.flattened:
        cuts |= {found.start() for found in _AFTERTHOUGHT.finditer(text)}
        cuts |= {found.end(1) for found in _EQUATION.finditer(text) if found[1] not in STOP_WORDS}
        cuts |= {found.end(1) for found in _BEFORE_CAPITAL.finditer(text) if _is_lost_break(found, style)}
    for whole in (*VERBATIM.finditer(text), *_BRACKETED.finditer(text)):
        cuts.difference_update(range(whole.start() + 1, whole.end()))
    edges = [0, *sorted(cuts), len(text)]
    lines = (text[start:end].strip() for start, end in pairwise(edges))
    return [line for each in lines if (line := _BULLET.sub("", each).strip())]


def is_listed(back: str) -> bool:
    """Whether the back is a list whose first item is no more the answer than the others."""
    return bool(re.match(r"(?:[•*-]|1[.)]) ", back))


def _without_illustrations(text: str) -> str:
    """The text without the pictures that stand beside its sentences. A back of pictures alone is kept."""

    def dropped(found: re.Match[str]) -> str:
        before = text[: found.start()].rpartition("\n")[2].split()
        after = text[found.end() :].partition("\n")[0].strip()
        is_awaited = before and (before[-1] in LINKS or before[-1][-1] in "=:")
        goes_on = after and not after.startswith("![") and (before or not after[0].isupper())
        return found[0] if is_awaited or goes_on else ""

    return PICTURE.sub(dropped, text).strip() or text


def _unwrapped(text: str) -> str:
    """The text without the breaks that only kept its lines short."""
    lines = text.split("\n")
    pieces = [lines[0]]
    in_code = False
    for above, line in pairwise(lines):
        in_code ^= above.lstrip().startswith("```")
        pieces.append(f" {line.lstrip()}" if not in_code and _continues(above.strip(), line) else f"\n{line}")
    return "".join(pieces)


def _continues(above: str, line: str) -> bool:
    indented, line = line.startswith("  "), line.strip()
    if not above or not line or "```" in above + line or _BULLET.match(line) or above[-1] in ".:?!":
        return False
    return (
        above[-1] == ","
        or above.split()[-1] in LINKS
        or line.split()[0] in LINKS - {"a", "an", "the"}
        or ((indented or len(above) >= _MIN_WRAPPED_CHARS) and not line[0].isupper())
    )


def _is_lost_break(found: re.Match[str], style: Style) -> bool:
    before, word, rest, after = found.groups()
    if before.casefold() in LINKS or before[-1] in ",:;=-+/>&" or rest.startswith(("'", "’")):
        return False
    if word in OPENERS:
        return word != "A" or (after[:1].islower() and after not in LINKS)
    if before.endswith(")") and after.islower() and len(word) > 1:
        return True
    if before.istitle() or len(word) == 1:
        return False
    if rest.endswith(":") or after.endswith(":"):
        return True
    return not after.istitle() and (style.is_common(word) or bool(_INFLECTED.fullmatch(word)))
