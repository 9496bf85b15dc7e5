"""Faults that show in a card's form and would make a question wrong or unanswerable."""

import re
from collections.abc import Iterator

from quizzes.notes.cards import Flag
from quizzes.notes.shapes import is_question
from quizzes.notes.terms import term_of

# A slip at the end of a longer back leaves enough to ask about.
_SHORT_BACK_WORDS = 25

_PLACEHOLDER = re.compile(
    r"[?.…_\s-]{2,}|[?…]|\W*(?:TODO|todo|(?i:tbd|tba|n/a|answer here|fixme|x{3,}\?))\W*|#[A-Z/0]+[!?]"
)
_ABOUT_A_SIGN = re.compile(
    r"operator|symbol|sign|mark|character|syntax|ellipsis|morse|wildcard", re.IGNORECASE
)
_LOOSE_END = re.compile(
    r"\w \w+,? (?:and|or|the|an|because|whereas|such as|which|until)$|\b(?:is|of|in|to|by|with) a$"
    r"|\b(?:following|follows|includes?|are):$|\w \w+ \w+ ?[,(]$"
)
_ONLY_AN_ASIDE = re.compile(r"\([A-Z][A-Za-z&. ]+\)")
_CAME_TO_BE = re.compile(
    r"(?:(?:the|an?|this) )?(?:it|this|method|technique|algorithm|theory|idea|concept) was "
    r"(?:first )?(?:developed|invented|introduced|created|discovered|proposed)\.?",
    re.IGNORECASE,
)
_MUSING = re.compile(r"we (?:can|could|might)(?: \w+){3,4}")
_SHORT_NAME = re.compile(r"[A-Za-z]+ [A-Za-z]+")
_ONE_QUOTED_WORD = re.compile(r'["“]\w+["”] (\w+)')
_ONE_CASE = re.compile(r"(?:high|low)(?:e?r|est)? when [^,;.\n]+\.?", re.IGNORECASE)
_WORD = re.compile(r"\w+")
_FILLERS = frozenset({"a", "an", "the", "of", "is", "that", "also", "as", "called", "known", "spelled"})

_FIGURE = (
    r"(?:figure|fig\.|graph|diagram|chart|plot|picture|image|photo|map|table|drawing|illustration|screenshot"
    r"|code|snippet|listing|circuit)s?"
)
_POINTS_TO_FIGURE = re.compile(
    rf"\b{_FIGURE} (?:shown )?(?:above|below)(?=[,.?:]|$| (?:shows?|illustrates?|represents?|do|does)\b)"
    rf"|\b(?:see|in|from|refer to) (?:figure|fig\.|table|diagram|listing) \d"
    r"|\b(?:shown|pictured) (?:above|below|here)(?=[,.?:]|$)"
    rf"|\bsee (?:the )?(?:attached )?{_FIGURE}(?=[.)]|$)|!\[[^\]]{{0,200}}\]\(|<img\s",
    re.IGNORECASE,
)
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

_QUANTITY = r"(?<![\w.])\w{1,30}"
_QUOTIENT = re.compile(
    rf"(?P<top>{_QUANTITY}) ?/ ?(?P<first>\w{{1,30}})(?P<sign> ?[+−] ?| - |(?<=/1)-|(?<=/ 1)-)"
    r"(?P<second>\w{1,30})(?P<after> ?[/*^(])?"
)
_NAME = r"[A-Za-z]\w{1,29}"
_SUM_OVER_SUM = re.compile(rf"(?:^|= ?){_NAME}[+−-]{_NAME} ?/ ?{_NAME}[+−-]{_NAME}")
_SUM_OVER_TOTAL = re.compile(rf"{_QUANTITY} ?\+ ?\w{{1,30}} ?/ ?(?:\w{{1,30}})(?![\w(])")
_SAYS_SHARE = re.compile(
    r"\b(?:out of|proportion|percentage|fraction of|average|mean of|midpoint)\b", re.IGNORECASE
)

_EXAMPLE = re.compile(
    r"[-•*(\s]*(?:ex[.:)]|e\.g\b|eg[.:]|examples?:|for (?:example|instance)[,: ] ?\w)", re.IGNORECASE
)


def check_card(front: str, back: str) -> tuple[Flag, ...]:
    front, back = front.strip(), back.strip()
    return tuple(flag for check in _CHECKS for flag in check(front, back))


def is_example(text: str) -> bool:
    return bool(_EXAMPLE.match(text))


def _incomplete_back(front: str, back: str) -> Iterator[Flag]:
    kind = "truncated_or_empty_back"
    if not back:
        yield Flag(kind, True, "The back is empty. Write the answer or definition.")
    elif _PLACEHOLDER.fullmatch(back[:100]) and not _ABOUT_A_SIGN.search(front):
        yield Flag(kind, True, "The back is only a placeholder. Write the answer or definition.")
    elif _LOOSE_END.search(back[-60:]):
        ending = " ".join(back[-60:].split()[-3:])
        yield Flag(kind, _is_short(back), f"The back stops mid-sentence, at “{ending}”. Finish the sentence.")
    elif _ONLY_AN_ASIDE.fullmatch(back.partition("\n")[0]) and _is_short(back):
        yield Flag(
            kind,
            True,
            "The back has a remark in brackets where the definition belongs. Say what the term means.",
        )
    elif _is_circular(front, back):
        yield Flag(kind, True, "The back only repeats the term. Say what it means in other words.")
    elif _is_jotting(front, back):
        yield Flag(
            kind, True, "The back is a jotting that does not say what the term means. Define the term."
        )


def _is_jotting(front: str, back: str) -> bool:
    if quoted := _ONE_QUOTED_WORD.fullmatch(back):
        return front.lower().endswith(f" {quoted[1].lower()}")
    # A front that is longer, or has accents, may be a phrase that the back translates.
    if _MUSING.fullmatch(back):
        return bool(_SHORT_NAME.fullmatch(front))
    return bool(_CAME_TO_BE.fullmatch(back) and term_of(front))


def _is_circular(front: str, back: str) -> bool:
    if len(back) > 100:
        return False
    term, words = _WORD.findall(front.lower()), _WORD.findall(back.lower())
    # A word that is the same in two languages is no fault, and neither is a formula in the front's letters.
    is_phrase = len(term) > 1 and len(words) > len(term) and "of" in words
    return is_phrase and set(words) - _FILLERS - {"".join(term)} == set(term) - _FILLERS


def _missing_figure(front: str, back: str) -> Iterator[Flag]:
    kind = "needs_missing_figure"
    asks = "?" in front or _INSTRUCTION.match(front)
    in_front = _POINTS_TO_FIGURE.search(front) or (_THIS_FIGURE.search(front) if asks else None)
    if in_front and not _INCLUDES_MATERIAL.search(front[:1000]):
        yield _absent(kind, in_front[0], blocks=True)
    elif in_back := _POINTS_TO_FIGURE.search(back) or _CAPTION.fullmatch(back):
        yield _absent(kind, in_back[0], blocks=_is_little_more_than(in_back[0], back))
    elif not asks and "\n" not in front and len(_TABLE_CELL.findall(front)) >= 4:
        yield Flag(kind, True, "The front is a table flattened into one line. Write it as a question.")


def _missing_context(front: str, back: str) -> Iterator[Flag]:
    kind = "needs_missing_context"
    if in_front := _POINTS_ELSEWHERE.search(front):
        yield _absent(kind, in_front[0], blocks=True)
    elif _ASKS_TO_CHOOSE.search(front) and not _LISTS_OPTIONS.search(front):
        yield Flag(
            kind, True, "The front asks for a choice but has no clear list. Ask for the answer directly."
        )
    elif in_back := _POINTS_ELSEWHERE.search(back):
        yield _absent(kind, in_back[0], blocks=_is_little_more_than(in_back[0], back))


def _absent(kind: str, reference: str, *, blocks: bool) -> Flag:
    quoted = "A picture" if reference.startswith(("![", "<")) else f"“{reference}”"
    message = (
        f"{quoted} refers to something that a student will not see. Put what it says into the card's words."
    )
    return Flag(kind, blocks, message)


def _missing_brackets(front: str, back: str) -> Iterator[Flag]:
    if "/" in back and (formula := _ungrouped_formula(front, back)):
        message = (
            f"In “{formula}” the division comes before the addition or subtraction, which is probably not "
            "what is meant. Put brackets around the whole numerator and denominator, as in a / (a + b)."
        )
        yield Flag("formula_missing_brackets", True, message)


def _ungrouped_formula(front: str, back: str) -> str | None:
    for found in _QUOTIENT.finditer(back):
        top, first, second = found["top"], found["first"], found["second"]
        # Nobody divides a quantity by itself or by 1, save in the first term of a series.
        if (top == first or first == "1") and not (top.isdigit() and second.isdigit()):
            return found[0]
        if top == second and not (found["after"] or top.isdigit() or first.isdigit()):
            return found[0]
    both_sides = _SUM_OVER_SUM.search(back)
    if both_sides and re.search(r"[+\d]", both_sides[0]):
        return both_sides[0].lstrip("= ")
    over_total = _SUM_OVER_TOTAL.search(back)
    if over_total and not over_total[0][0].isdigit() and _SAYS_SHARE.search(f"{front} {back}"):
        return over_total[0]
    return None


def _only_an_example(front: str, back: str) -> Iterator[Flag]:
    wants_examples = is_question(front) or "example" in front.lower()
    if len(back.split()) > 2 and not wants_examples and all(map(is_example, back.split("\n"))):
        message = "The back gives an example but no definition. Say first what the term means."
        yield Flag("example_not_definition", True, message)
    elif _ONE_CASE.fullmatch(back) and is_question(front) and term_of(front):
        message = "The back says when it is high or low, but not what it is. Say first what the term means."
        yield Flag("example_not_definition", True, message)


def _is_short(back: str) -> bool:
    return len(back.split()) <= _SHORT_BACK_WORDS


def _is_little_more_than(reference: str, back: str) -> bool:
    return len(back.split()) - len(reference.split()) < 4


_CHECKS = (_incomplete_back, _missing_figure, _missing_context, _missing_brackets, _only_an_example)
