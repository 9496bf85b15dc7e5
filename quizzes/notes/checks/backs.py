"""Backs that are empty, cut off or meaningless."""

import re
from collections.abc import Iterator

from quizzes.notes.cards import Flag
from quizzes.notes.terms import term_of
from quizzes.notes.verbatim import covered

# A slip at the end of a longer back leaves enough to ask about.
_SHORT_BACK_WORDS = 25
# After more words than this, a final comma is more often a mistyped stop.
_WORDS_BEFORE_A_SLIPPED_COMMA = 8

_PLACEHOLDER = re.compile(
    r"[?.…_\s-]{2,}|[?…]|\W*(?:TODO|todo|(?i:tbd|tba|n/a|answer here|fixme|x{3,}\?))\W*|#[A-Z/0]+[!?]"
)
_ABOUT_A_SIGN = re.compile(
    r"operator|symbol|sign|mark|character|syntax|ellipsis|morse|wildcard", re.IGNORECASE
)
_LOOSE_END = re.compile(
    r"\w \w+,? (?:and|or|the|an|because|whereas|such as|which|until)$|\b(?:is|of|in|to|by|with) a$"
    r"|\b(?:following|follows|includes?|are):$|\w,? \w+,? \w+ ?[,(]$"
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
_WORD = re.compile(r"\w+")
_FILLERS = frozenset({"a", "an", "the", "of", "is", "that", "also", "as", "called", "known", "spelled"})


def incomplete_back(front: str, back: str) -> Iterator[Flag]:
    kind = "truncated_or_empty_back"
    if not back:
        yield Flag(kind, True, "The back is empty. Write the answer or definition.")
    elif _PLACEHOLDER.fullmatch(back[:100]) and not _wants_a_sign(front, back):
        yield Flag(kind, True, "The back is only a placeholder. Write the answer or definition.")
    elif "___" in front:
        # What fills a gap is a fragment by nature.
        return
    elif _LOOSE_END.search(covered(back)[-60:]):
        ending = " ".join(back[-60:].split()[-3:])
        blocks = len(back.split()) <= _WORDS_BEFORE_A_SLIPPED_COMMA if back[-1] == "," else _is_short(back)
        yield Flag(kind, blocks, f"The back stops mid-sentence, at “{ending}”. Finish the sentence.")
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


def _wants_a_sign(front: str, back: str) -> bool:
    return bool(_ABOUT_A_SIGN.search(front)) or ("___" in front and len(back) == 1)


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


def _is_short(back: str) -> bool:
    return len(back.split()) <= _SHORT_BACK_WORDS
