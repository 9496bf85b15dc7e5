"""Anki's cloze deletions, such as {{c1::Lima::a city}}."""

import re

_CLOZE = re.compile(r"\{\{c\d+(?:,\d+)*::")
_CLOZE_TOKEN = re.compile(rf"({_CLOZE.pattern}|\\.|::|[{{}}$`])")


def has_gaps(text: str) -> bool:
    return "}}" in text and bool(_CLOZE.search(text))


def cloze_sides(text: str) -> tuple[str, str]:
    """A cloze text as a front and a back. A gap inside another is part of it, and hints are dropped."""
    front: list[str] = []
    gaps: list[list[str]] = []
    # What is open: a gap, its hint, or a brace of TeX or code.
    opened: list[str] = []
    hints = 0
    tokens = [token for token in _CLOZE_TOKEN.split(text) if token]
    closing_gap = False
    for token, following in zip(tokens, [*tokens[1:], ""], strict=True):
        if closing_gap:
            closing_gap = False
        elif _CLOZE.fullmatch(token):
            if not opened:
                front.append("_____")
                gaps.append([])
            opened.append("gap")
        elif not opened:
            front.append(token)
        elif token == "::" and opened[-1] == "gap":
            opened[-1] = "hint"
            hints += 1
        elif token == following == "}" and opened[-1] != "{":
            hints -= opened.pop() == "hint"
            closing_gap = True
        else:
            if token == "{":
                opened.append(token)
            elif token == "}" and opened[-1] == "{":
                opened.pop()
            if not hints:
                gaps[-1].append(token)
    return "".join(front), "; ".join("".join(gap).strip() for gap in gaps)
