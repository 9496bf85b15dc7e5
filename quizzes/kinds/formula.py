"""A formula over named values, as an instructor writes it: 0.5 * m * v^2."""

import ast
import re
from collections.abc import Collection, Mapping
from fractions import Fraction

from quizzes.kinds.arithmetic import CONSTANTS, FUNCTIONS, NotComputable, evaluate, parse

MAX_LENGTH = 500
NAME = r"[^\W\d²³]\w*?(?=[²³]|\b)"
LOGIC = ("and", "or", "not")

_SYMBOLS = {
    **{"^": "**", "×": "*", "·": "*", "⋅": "*", "÷": "/", "−": "-", "–": "-"},
    **{"²": "** two", "³": "** three", "[": "(", "]": ")"},
    **{"=": "==", "≠": "!=", "<>": "!=", "≤": "<=", "≥": ">="},
}
_TOKEN = re.compile(
    r"(?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]{1,3})?)"
    rf"|(?P<name>{NAME})(?P<call>(?=\s*\())?"
    r"|(?P<symbol>\*\*|[<>=!]=|<>|[-+*/^()\[\],<>=×·⋅÷−–²³≠≤≥])"
    r"|(?P<other>\S)"
)


class Formula:
    """Raises NotComputable, with advice, for a text that is no formula over `known` names."""

    def __init__(self, text: str, known: Collection[str]) -> None:
        if len(text) > MAX_LENGTH:
            raise NotComputable(f"A formula can have at most {MAX_LENGTH} characters.")
        self.text = text.strip()
        self._numbers = {"two": Fraction(2), "three": Fraction(3)}
        # Every name is replaced, so that one like "lambda" cannot mean anything to Python.
        self._aliases: dict[str, str] = {}
        self._expression = self._translated(known)
        try:
            tree = parse(self._expression)
        except NotComputable:
            raise NotComputable(
                f"“{self.text}” is not a whole formula. Check its brackets and signs."
            ) from None
        if any(isinstance(node, ast.Tuple) for node in ast.walk(tree)):
            raise NotComputable(
                f"“{self.text}” has a comma outside a function. "
                "Write decimals with a point, and lists without brackets."
            )

    @property
    def names(self) -> set[str]:
        return set(self._aliases)

    def value(self, values: Mapping[str, Fraction]) -> Fraction:
        return evaluate(
            self._expression, self._numbers | {alias: values[name] for name, alias in self._aliases.items()}
        )

    def _translated(self, known: Collection[str]) -> str:
        parts: list[str] = []
        after_value = False
        for token in _TOKEN.finditer(self.text):
            word = token[0]
            if token["other"]:
                raise NotComputable(f"“{word}” cannot be used in a formula.")
            is_function = token["call"] is not None and word.lower() in FUNCTIONS and word not in known
            is_value = not (token["symbol"] or word in LOGIC or is_function)
            if after_value and (is_value or is_function or word in "(["):
                raise NotComputable(
                    f"A sign is missing before “{word}”. Write multiplication with *, as in 2*x."
                )
            if is_value:
                parts.append(self._value_name(token, known))
            else:
                parts.append(_SYMBOLS.get(word, word.lower()))
            after_value = is_value or word in ")]²³"
        return " ".join(parts)

    def _value_name(self, token: re.Match[str], known: Collection[str]) -> str:
        word = token[0]
        if word in known:
            return self._aliases.setdefault(word, f"v{len(self._aliases)}")
        number = Fraction(word) if token["number"] else CONSTANTS.get("pi" if word == "π" else word)
        if number is not None:
            self._numbers[name := f"n{len(self._numbers)}"] = number
            return name
        if word.lower() == "log":
            raise NotComputable("Textbooks differ on “log”. Write ln, log10 or log2.")
        if token["call"] is not None:
            raise NotComputable(f"There is no function “{word}”. There are {', '.join(FUNCTIONS)}.")
        raise NotComputable(
            f"“{word}” is not a variable. The variables here are: {', '.join(known) or 'none'}."
        )
