"""Anki's cloze deletions, such as {{c1::Lima::a city}}."""

import re

GAP = "_____"
_OPENING = re.compile(r"\{\{c\d+(?:,\d+)*::")
_TOKEN = re.compile(rf"{_OPENING.pattern}|[{{}}]")


def cloze_sides(text: str) -> tuple[str, str] | None:
    """The text with gaps, and what fills them; None if it has no deletion."""
    front, gaps = [], []
    done = 0
    while opening := _OPENING.search(text, done):
        end = _end(text, opening.end())
        if end < 0:
            break
        inner = text[opening.end() : end]
        front += [text[done : opening.start()], GAP]
        # A deletion within a deletion is a part of its text.
        gaps.append(
            re.sub(rf"{_OPENING.pattern}([^{{}}]*?)(?:::[^{{}}]*)?\}}\}}", r"\1", inner).partition("::")[0]
        )
        done = end + 2
    return ("".join(front) + text[done:], "; ".join(gap.strip() for gap in gaps)) if gaps else None


def _end(text: str, start: int) -> int:
    """Where a deletion closes. TeX's own braces are counted, so the `}}` of x^{a_{1}} does not close it."""
    depth = 0
    for token in _TOKEN.finditer(text, start):
        if token[0] != "}":
            depth += 1 if token[0] == "{" else 2
        elif depth:
            depth -= 1
        elif text.startswith("}}", token.start()):
            return token.start()
    return -1
