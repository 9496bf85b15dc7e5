"""A formula's TeX as MathML.

math_core cannot be interrupted, and two things in it have no bound. It recurses for each nested group or
command, until the process crashes. And its time doubles with each opening bracket that has no partner.
"""

import re
from functools import lru_cache

from math_core import LatexError, LatexToMathML

MAX_LENGTH = 10_000
MAX_COMMANDS = 500
_MOST_UNPAIRED = 8

# A macro could hide any number of brackets.
_DEFINITION = re.compile(r"\\(?:[a-z]{0,8}command|[egx]?def|let)(?![a-zA-Z])")
_COMMENT = re.compile(r"(\\.)|%[^\n]*")
_SIZE = r"\\[bB]igg?l?(?![a-zA-Z])"
_ANY = r"\\[a-zA-Z]+|\\."
_TOKEN = re.compile(
    # A gap between rows, a bracket of \left, and a pair with nothing between them that could part them.
    r"\\\\\[[-\d. ]+[a-z]{2}\]|\\left ?[(\[]|[(\[](?:[-+=,.;:|/' a-zA-Z0-9]|[_^][a-zA-Z0-9])*[)\]]"
    rf"|(?P<token>{_SIZE}\s*(?:{_ANY}|[^\s{{])|{_ANY}|[(\[]|[^\x00-\x7f])(?: ?-)?"
)
_OPENS_ANYTHING = re.compile(rf"\\mathopen|{_SIZE}\s*\{{")
# A closing bracket that no course uses.
_PARTNER = "⧽"
_SHOWN_PARTNER = re.compile(rf"<mo[^<>]*>{_PARTNER}</mo>")

# Commands of common packages, which people write as if they were TeX's own.
_tex = LatexToMathML(
    macros={
        "abs": r"\left|#1\right|",
        "norm": r"\left\|#1\right\|",
        "mathbbm": r"\mathbb{#1}",
        "mathds": r"\mathbb{#1}",
        "mbox": r"\text{#1}",
        "pmb": r"\boldsymbol{#1}",
        "sgn": r"\operatorname{sgn}",
        "substack": r"\begin{subarray}{c}#1\end{subarray}",
        "widetilde": r"\tilde{#1}",
    }
)


def mathml_of(tex: str, *, display: bool) -> str | None:
    """None for what is no formula, or is past the limits."""
    if len(tex) > MAX_LENGTH or tex.count("\\") + tex.count("{") > MAX_COMMANDS or _DEFINITION.search(tex):
        return None
    tex = _COMMENT.sub(lambda found: found[1] or " ", tex)
    if len(_OPENS_ANYTHING.findall(tex)) > _MOST_UNPAIRED:
        return None
    if sum(_opens(found["token"]) for found in _TOKEN.finditer(tex)) <= _MOST_UNPAIRED:
        return _converted(tex, display)
    # Each gets a partner, which is taken out of the result. It goes after a minus, so that this stays a sign.
    paired = _TOKEN.sub(lambda found: found[0] + _PARTNER * _opens(found["token"]), tex)
    mathml = _converted(paired, display)
    return mathml and _SHOWN_PARTNER.sub("<mrow></mrow>", mathml).replace(_PARTNER, "")


def _converted(tex: str, display: bool) -> str | None:
    try:
        return _tex.convert_with_local_state(tex, displaystyle=display)
    except LatexError:
        return None


@lru_cache(maxsize=4096)
def _opens(token: str | None) -> bool:
    """math_core shows it by taking all that is in the brackets for a function's argument."""
    if not token or not (_converted(token, False) or "").startswith("<math><mo "):
        return False
    return (_converted(rf"\sin{token} x)", False) or "").endswith(")</mo></mrow></mrow></math>")
