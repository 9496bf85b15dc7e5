"""Wildcards as the regular expressions of XML Schema, which cannot be told to ignore case, and back."""

import re

from quizzes.kinds.graded import pieces_of

_SPECIAL = "\\|.?*+(){}[]^-"
_TOKEN = re.compile(
    r"(?P<any>\.\*)|\[(?P<lower>\w)(?P<upper>\w)\]|\\(?P<sign>\W)|(?P<plain>[^\\|.?*+(){}\[\]])"
)


def as_expression(pattern: str, *, case_counts: bool) -> str:
    def written(sign: str) -> str:
        if not case_counts and sign.lower() != sign.upper() and len(sign.lower() + sign.upper()) == 2:
            return f"[{sign.lower()}{sign.upper()}]"
        return f"\\{sign}" if sign in _SPECIAL else sign

    return ".*".join("".join(map(written, piece)) for piece in pieces_of(pattern))


def as_wildcards(expression: str) -> tuple[str, bool] | None:
    """The pattern, and whether case counts. None for an expression that wildcards cannot say."""
    tokens = list(_TOKEN.finditer(expression))
    if "".join(token[0] for token in tokens) != expression or any(
        token["lower"] and token["lower"].lower() != token["upper"].lower() for token in tokens
    ):
        return None
    signs = (
        "*" if token["any"] else (token["lower"] or token["sign"] or token["plain"]).replace("*", r"\*")
        for token in tokens
    )
    return "".join(signs), not any(token["lower"] for token in tokens)
