"""References to a figure, a table, code or another card that a student will not see."""

import re
from collections.abc import Iterator

from quizzes.notes.cards import PICTURE, Flag
from quizzes.notes.verbatim import CODE, TABLE_RULE, covered

_FIGURE = (
    r"(?:figure|fig\.|graph|diagram|chart|plot|picture|image|photo|map|table|drawing|illustration|screenshot"
    r"|code|snippet|listing|circuit)s?"
)
_POINTS_TO_FIGURE = re.compile(
    rf"\b{_FIGURE} (?:shown )?(?:above|below)(?=[,.?:]|$| (?:shows?|illustrates?|represents?|do|does)\b)"
    rf"|\b(?:see|in|from|refer to) (?:figure|fig\.|table|diagram|listing) \d"
    r"|\b(?:shown|pictured) (?:above|below|here)(?=[,.?:]|$)"
    rf"|\bsee (?:the )?(?:attached )?{_FIGURE}(?=[.)]|$)",
    re.IGNORECASE,
)
_UNSTORED_PICTURE = re.compile(r"!\[[^\[\]]{0,200}\]\([^()]{0,500}\)?|<img\s[^<>]{0,200}src=", re.IGNORECASE)
_NAMES_CODE = re.compile(r"code|snippet|listing", re.IGNORECASE)
_THIS_FIGURE = re.compile(rf"\b(?:this|these|the (?:following|above|attached)) {_FIGURE}\b", re.IGNORECASE)
_INSTRUCTION = re.compile(r"(?:label|identify|name|describe|explain|interpret|complete) ", re.IGNORECASE)
_CAPTION = re.compile(
    rf"{_FIGURE} (?:showing|comparing|of)(?: \w+){{0,2}}\.?|\[{_FIGURE}\]|\S+\.(?:png|jpe?g|gif|svg)",
    re.IGNORECASE,
)
_INCLUDES_MATERIAL = re.compile(r"\n|`|\$.+\$|[:?] .*[=(){};]\S*[=;{}]|: \S.*[\d)]")
_TABLE_CELL = re.compile(r"\w: \d")

_POINTS_ELSEWHERE = re.compile(
    r"\b(?:previous|preceding|next|last|above) (?:card|question|slide|example|exercise)\b"
    r"|\b(?:in|from) your (?:example|earlier answer)\b"
    r"|\b(?:see|as|same as|all of the|none of the) (?:above|below)(?=[,.)]|$)"
    r"|\bsee (?:the )?(?:page|p\.|slides?|chapter|notes|lecture|textbook|handout)\b|\(cont(?:\.|inued|'d)\)"
    r"|^(?:related to|continued from) (?:step|part|question) \d|^ditto\.?$",
    re.IGNORECASE,
)
_ASKS_TO_CHOOSE = re.compile(
    r"\bwhich (?:one )?of (?:the following|these)\b|\ball that apply\b", re.IGNORECASE
)
_LISTS_OPTIONS = re.compile(r"\n|\s\(?[bB2][.)]\s|[:?][^:?]*(?:[,;•]| or )")


def missing_figure(front: str, back: str) -> Iterator[Flag]:
    kind = "needs_missing_figure"
    card = f"{front}\n{back}"
    in_front = figure_missing_from(front)
    prose = covered(back)
    in_back = _UNSTORED_PICTURE.search(prose) or _POINTS_TO_FIGURE.search(prose) or _CAPTION.fullmatch(prose)
    if in_front and not _holds(card, in_front):
        yield _absent(kind, in_front, blocks=True)
    elif in_back and not _holds(card, in_back[0]):
        yield _absent(kind, in_back[0], blocks=_is_little_more_than(in_back[0], back))
    elif not _asks(front) and "\n" not in front and len(_TABLE_CELL.findall(covered(front))) >= 4:
        yield Flag(kind, True, "The front is a table flattened into one line. Write it as a question.")


def figure_missing_from(front: str) -> str:
    """The words by which a front refers to something that it does not hold, or ""."""
    prose = covered(front)
    if unstored := _UNSTORED_PICTURE.search(prose):
        return unstored[0]
    found = _POINTS_TO_FIGURE.search(prose) or (_THIS_FIGURE.search(prose) if _asks(front) else None)
    if not found or _holds(front, found[0]) or _INCLUDES_MATERIAL.search(front[:1000]):
        return ""
    return found[0]


def _asks(front: str) -> bool:
    return "?" in front or bool(_INSTRUCTION.match(front))


def _holds(text: str, reference: str) -> bool:
    if _UNSTORED_PICTURE.match(reference):
        return False
    if PICTURE.search(text):
        return True
    if _NAMES_CODE.search(reference):
        return bool(CODE.search(text))
    # A diagram or a table can be typed in a code block.
    return "```" in text or bool(TABLE_RULE.search(text))


def missing_context(front: str, back: str) -> Iterator[Flag]:
    kind = "needs_missing_context"
    if in_front := _POINTS_ELSEWHERE.search(covered(front)):
        yield _absent(kind, in_front[0], blocks=True)
    elif "___" in front and not re.search(r"[^\W_]", front):
        yield Flag(kind, True, "The front is only a gap. Add the words or the hint that say what fills it.")
    elif _ASKS_TO_CHOOSE.search(front) and not _LISTS_OPTIONS.search(front) and not PICTURE.search(front):
        yield Flag(
            kind, True, "The front asks for a choice but has no clear list. Ask for the answer directly."
        )
    elif (in_back := _POINTS_ELSEWHERE.search(covered(back))) and not _points_within(in_back, back):
        yield _absent(kind, in_back[0], blocks=_is_little_more_than(in_back[0], back))


def _points_within(reference: re.Match[str], back: str) -> bool:
    """Whether "see below" is followed, or "see above" preceded, by a picture, a table or code."""
    if reference[0].endswith("below"):
        return _holds(back[reference.end() :], reference[0])
    return reference[0].endswith("above") and _holds(back[: reference.start()], reference[0])


def _absent(kind: str, reference: str, *, blocks: bool) -> Flag:
    quoted = "A picture" if reference.startswith(("![", "<")) else f"“{reference}”"
    message = (
        f"{quoted} refers to something that a student will not see. Put what it says into the card's words."
    )
    return Flag(kind, blocks, message)


def _is_little_more_than(reference: str, back: str) -> bool:
    return len(back.split()) - len(reference.split()) < 4
