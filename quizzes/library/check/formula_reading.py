"""Finding the formulas in a card's prose, whether in symbols, words or TeX."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from quizzes.library.names import MAX_NAME_WORDS, name_key
from quizzes.library.quantities import readings
from quizzes.notes.words import roots

_TEX_WRAPPER = re.compile(r"\\(?:text\w*|math\w+|operatorname) ?\{([^{}]*)\}")
_TEX_FRACTION = re.compile(r"\\[dt]?frac ?\{([^{}]*)\} ?\{([^{}]*)\}")
_TEX_SPACE = re.compile(r"\\(?:left|right|[ ,;!])|\$")
_TIMES = re.compile(r"\\(?:cdot|times)|(?<=[\s\d)])x(?=[\s(])|[×·⋅]")
_DIVIDED = re.compile(r"÷|\bdivided by\b")
_FILLER = r"(?:(?:the|all|total|number|count|of) |# ?){0,4}"
_WORD = r"[^\W\d]\w*"
_PHRASE = re.compile(rf"(?i:{_FILLER})({_WORD}(?:[ -]{_WORD}){{0,{MAX_NAME_WORDS - 1}}})")
_TOKEN = re.compile(rf"(?P<sign>[-−–+*/^()\[\]])|(?P<number>\d+(?:\.\d+)?%?)|{_WORD}|[^ ]")
_SIGNS = str.maketrans("−–[]", "--()")


@dataclass(frozen=True, slots=True)
class Token:
    # "quantity", "number", "sign" or "other".
    kind: str
    # For a quantity, its key.
    text: str
    start: int
    end: int

    @property
    def opens_a_value(self) -> bool:
        return self.kind != "sign" or self.text == "("

    @property
    def closes_a_value(self) -> bool:
        return self.kind != "sign" or self.text == ")"


def plain(text: str) -> str:
    text = _TEX_WRAPPER.sub(r"\1", _TEX_SPACE.sub(" ", text))
    while _TEX_FRACTION.search(text):
        text = _TEX_FRACTION.sub(r"((\1)/(\2))", text)
    return re.sub(r"[^\S\n]+", " ", _DIVIDED.sub("/", _TIMES.sub("*", text)))


def runs_in(text: str) -> Iterator[list[Token]]:
    """The stretches of a plain text that hold only quantities, numbers and signs."""
    run: list[Token] = []
    for token in (*_tokens(text), Token("other", "", len(text), len(text))):
        side_by_side = bool(run) and run[-1].closes_a_value and token.opens_a_value
        if side_by_side and token.kind != "other" and _multiplies(run[-1], token):
            run.append(Token("sign", "*", token.start, token.start))
        elif side_by_side or token.kind == "other":
            if trimmed := _without_stray_signs(run):
                yield trimmed
            run = []
        if token.kind != "other":
            run.append(token)


def has_prose(text: str) -> bool:
    """Whether the text says anything beside its quantities."""
    return any(token.kind == "other" and roots(token.text) for token in _tokens(plain(text)))


def _multiplies(left: Token, right: Token) -> bool:
    return left.end == right.start or (left.kind, right.kind) == ("number", "quantity")


def _tokens(text: str) -> Iterator[Token]:
    position = 0
    while found := _TOKEN.search(text, position):
        token = _quantity_at(text, found.start()) or Token(
            found.lastgroup or "other", found[0].translate(_SIGNS).rstrip("%"), *found.span()
        )
        position = token.end
        yield token


def _quantity_at(text: str, start: int) -> Token | None:
    if phrase := _PHRASE.match(text, start):
        for word in reversed(list(re.finditer(_WORD, phrase[1]))):
            if (key := name_key(phrase[1][: word.end()])) in readings():
                return Token("quantity", key, start, phrase.start(1) + word.end())
    return None


def _without_stray_signs(run: list[Token]) -> list[Token]:
    """Without a bullet, and without brackets at either end that have no partner."""
    while run:
        unclosed = sum((token.text == "(") - (token.text == ")") for token in run)
        if run[-1].text == "(" or (unclosed < 0 and run[-1].text == ")"):
            run = run[:-1]
        elif run[0].text in ("-", ")") or (unclosed > 0 and run[0].text == "("):
            run = run[1:]
        else:
            break
    return run
