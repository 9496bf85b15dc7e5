"""Reads a number as students type it: 0.67, 0,67, 2/3, 66.7 %, "P = 20/(20+10)", "45 classifiers"."""

import re
import unicodedata
from fractions import Fraction
from typing import Literal

from quizzes.kinds.arithmetic import CONSTANTS, NOT_ARITHMETIC, NotComputable, evaluate
from quizzes.kinds.number_text import exact, readable
from quizzes.kinds.values import Reading

Quantity = Literal["proportion", "count", "number"]

MAX_LENGTH = 300

_SYMBOLS = str.maketrans(
    dict.fromkeys("−–—‐‑‒ー", "-")
    | dict.fromkeys("×·⋅∗", "*")
    | dict.fromkeys("÷⁄∕", "/")
    | dict.fromkeys("≈≃≅≒≐~→⇒約约", "=")
    | dict.fromkeys("’٬", "'")
    | dict.fromkeys("[{", "(")
    | dict.fromkeys("]}", ")")
    | dict.fromkeys('°"“”„`\u200b\u200e\u200f\u061c\ufeff', "")
    | {"٫": ".", "。": ".", "،": ",", "、": ",", "٪": "%", "√": "sqrt", "π": "pi", "^": "**"}
)
_SUPERSCRIPT = re.compile("[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+")
# After a lone zero these are decimal marks: British 0·5, Spanish 0'5, and the slash among Persian digits.
_OTHER_DECIMAL_MARK = re.compile(r"(?<![\d.,])(?:0[·'’]|\u06f0/)(?=\d)")
_CURRENCY = re.compile("[$¢-¥฿₠-₿](/)?")
_VULGAR_FRACTION = re.compile("[¼-¾⅐-⅞]")
_PHRASES = (
    (re.compile(r"[-=]>"), "="),
    # A phone's keyboard puts a space after the mark.
    (re.compile(r"^([-+]?0) ?([.,]) ?(?=\d)"), r"\1\2"),
    # Turkish puts the sign first.
    (re.compile(r"^% ?([\d.,]+)$"), r"\1%"),
    # A whole sum of money, as in 5,-.
    (re.compile(r"(?<=\d)[.,]-$"), ""),
    # A remark on the rounding, as in "0.67 (2 d.p.)".
    (re.compile(r",? \(?(rounded )?(to )?\(?\d ?(d\.? ?p|s\.? ?f|decimal|sig)[a-z. ]*\)?$"), ""),
    (re.compile(r"\s*\b(per ?cent|pct)\b|(?<=\d)(per ?cent|pct)\b"), "%"),
    (re.compile(r"\bout of\b|\bdivided by\b|\bover\b(?<=[\d)] over)"), "/"),
    (
        re.compile(
            r"(?<!true )(?<!false )(\b(minus|neg|negative|menos?|moins|eksi|минус) |[负負] ?)(?=[\d.])"
        ),
        "-",
    ),
    (re.compile(r"(?<=[\d)]) ?(x|times) ?(?=[\d(])"), "*"),
    # Pasting flattens the raised power in 6.7 × 10⁻³.
    (re.compile(r"^(-?\d[.,]\d+ ?\* ?10)(?=-\d+$)"), r"\1**"),
    # Nobody groups thousands in front of a power of ten, as in 6,022e23.
    (re.compile(r"(?<![\d.,])(\d),(?=\d+ ?(e[-+]?\d|\* ?10 ?\*\*))"), r"\1."),
    # A mixed number. Three digits after the space would be thousands, as in 4 096/5 618.
    (re.compile(r"(?<![\d.,/*])(\d+) (\d{1,2}/\d+)(?=\D*$)"), r"(\1+\2)"),
)
_FUNCTIONS = ("sqrt", "exp", "ln", "log2", "log10")
_FUNCTION = "|".join(_FUNCTIONS)
_WORD = rf"(?!(?:{_FUNCTION}|pi|e)\b|sqrt)[^\W\d_][\w'-]*+"
_LABEL = re.compile(rf"^(?:{_WORD}\.?[ :]+|[^\W\d]\S*: |:\s*)+")
_DASH_AFTER_LABEL = re.compile(rf"^(?:{_WORD} )+- (?=[\d.,])")
_RECURRING = re.compile(r"(-?)(\d+)[.,](\d*)\((\d+)\)")
_POWERED = rf"{_WORD}(?:\*\*(?:-?\d|\(-?\d\)))?"
_BRACKETED = r"\([^\d()]+\)"
_UNIT = re.compile(
    rf"(?<=[\d)%])(?: ?(?!e[-+]?\d)(?:{_POWERED}(?: ?[/*] ?(?:{_POWERED}|{_BRACKETED}))*"
    rf"|{_BRACKETED})[.,]?)+$"
)
# Dropping these as a label or unit would change what the student said.
_MEANINGFUL = re.compile(
    r"\b(not|no|than|below|above|under|over|least|most|or|half|thirds?|quarters?|squared|cubed|root"
    r"|log|hundreds?|thousands?|millions?|billions?|dozens?|sin|cos|tan|tanh"
    r"|recurring|repeating|periodic|lakhs?|crores?|mil|mio|mln|mrd|bn|тыс|млн)\b"
    r"|[百千万萬億亿만억]|^([ki]|[cp]\d+)$"
)
_RESTATED = re.compile(r"(.*[\d%)a-z]) \((?:or |= ?)?([^()]*\d[^()]*)\)|(.+?),? or (.+)")
_TOKEN = re.compile(
    rf" ?(?:(?P<number>(?:\d{{1,3}}(?:[ ']\d{{3}}(?!\d))+(?:[.,]\d+)?|\d[\d.,]*|[.,]\d+))"
    rf"(?:e(?P<power>[-+]?\d{{1,3}}))?"
    rf"|(?P<function>{_FUNCTION})|(?P<constant>pi|e)|(?P<symbol>\*\*|[-+*/()%]))"
)
_GROUPED = {mark: re.compile(rf"[1-9]\d{{0,2}}(\{mark}\d{{2,3}})*\{mark}\d{{3}}") for mark in ".,"}
_PLAIN_NUMBER = re.compile(r"\+?[\d.,]+(e\+?\d+)?")
_TIMES_A_HUNDRED = re.compile(r"\* ?100$|^100 ?\*(?!\*)")
# What is still one number when expressions are off: also 2/3, 1 1/2 and 3×10^8.
_ONE_NUMBER = re.compile(
    r"[-+]? ?([\d.,' ]++(/[\d.,' ]++|e[-+]?\d+|\* ?10 ?\*\* ?\(?-?\d+\)?)?|\(\d+\+\d+/\d+\)) ?%?"
)


def read_number(
    typed: str, quantity: Quantity = "number", decimal_mark: str = ".", *, expressions: bool = True
) -> Reading:
    """`decimal_mark` is the student's own, and decides only where the text can be read two ways."""
    if not typed.strip():
        return Reading()
    if len(typed) > MAX_LENGTH:
        return Reading(message=f"This is too long to be a number. Use at most {MAX_LENGTH} characters.")
    reader = _Reader(quantity, decimal_mark, expressions)
    try:
        value = reader.statement(_normalised(typed))
    except NotComputable as problem:
        return Reading(message=str(problem))
    read_as = readable(value)
    if reader.percentage:
        read_as = f"{readable(value * 100)}% = {read_as}"
    return Reading(str(value), read_as, reader.doubt, reader.choices, reader.percentage)


def _normalised(typed: str) -> str:
    # NFKC alone would turn 2² into 22 and 1½ into 11/2.
    text = _SUPERSCRIPT.sub(lambda power: f"^({power[0]})", typed)
    text = _VULGAR_FRACTION.sub(lambda fraction: f" {fraction[0]}", text)
    text = _OTHER_DECIMAL_MARK.sub("0.", unicodedata.normalize("NFKC", text))
    text = _CURRENCY.sub(lambda sign: " per " if sign[1] else " ", text).translate(_SYMBOLS).lower()
    text = re.sub(r"\d", lambda digit: str(int(digit[0])), " ".join(text.split()))
    for pattern, replacement in _PHRASES:
        text = pattern.sub(replacement, text)
    return text.rstrip(".,;!? ")


class _Reader:
    def __init__(self, quantity: Quantity, decimal_mark: str, expressions: bool) -> None:
        self.expressions = expressions
        self.quantity = quantity
        self.decimal_mark = decimal_mark
        self.percentage = False
        self.doubt = ""
        self.choices: list[str] = []

    def statement(self, text: str) -> Fraction:
        """In "P = 2/3 = 0.67" the last side that holds a number is the answer."""
        sides = [side.strip() for side in text.split("=")]
        answer = next(
            (side for side in reversed(sides) if re.search(r"(?<![a-z])\d|\d\d|sqrt|\bpi\b", side)), text
        )
        if restated := _RESTATED.fullmatch(answer):
            first, second = (self.phrase(part) for part in restated.groups() if part)
            if abs(first - second) <= max(abs(first), abs(second)) / 20:
                self.percentage = False
                return first
            if restated[3]:
                raise NotComputable("These are two different numbers. Give one answer.")
        return self.phrase(answer)

    def phrase(self, text: str) -> Fraction:
        text = text.strip()
        if self.quantity == "proportion":
            text = _DASH_AFTER_LABEL.sub(_dropped, text)
        elif _DASH_AFTER_LABEL.match(text):
            self.doubt = "The dash was read as a minus sign. If it is none, leave it out."
        bare = self.without_recurring_digits(_UNIT.sub(_dropped, _LABEL.sub(_dropped, text)).strip())
        if not self.expressions and not _ONE_NUMBER.fullmatch(bare):
            raise NotComputable("Work it out, and type the result as one number.")
        value = self.expression(bare)
        if self.doubt and (lone := re.fullmatch(r"([-+]?)(\d+),(\d+)( ?%)?", bare)):
            self.choices = [lone.expand(rf"\1\2{mark}\3\4") for mark in ("", ".")]
        self.percentage = bare.endswith("%")
        in_hundredths = _TIMES_A_HUNDRED.search(bare) or (value > 1 and _PLAIN_NUMBER.fullmatch(bare))
        if self.quantity == "proportion" and value <= 100 and in_hundredths and not self.percentage:
            self.percentage = True
            return value / 100
        return value

    def without_recurring_digits(self, text: str) -> str:
        """Many countries write two thirds as 0,(6). But 0.5(4) is also a product."""
        found = _RECURRING.fullmatch(text)
        if not found:
            return text
        sign, whole, fixed, recurring = found.groups()
        value = Fraction(f"{whole}.{fixed}") + Fraction(
            int(recurring), int("9" * len(recurring) + "0" * len(fixed))
        )
        if not fixed:
            return f"{sign}{value}"
        self.doubt = f"This was read as a product. If the digits recur, type {sign}{value}."
        return text

    def expression(self, text: str) -> Fraction:
        names: dict[str, Fraction] = {}
        parts: list[str] = []
        position, previous = 0, ""
        alone = re.fullmatch(r"[-+]?[\d.,]+ ?%?", text) is not None
        while position < len(text):
            token = _TOKEN.match(text, position)
            if not token:
                raise NotComputable(NOT_ARITHMETIC)
            position = token.end()
            part = token["function"] or token["symbol"]
            if part == "%" and previous == "number":
                names[f"n{len(names) - 1}"] /= 100
                continue
            opens = part == "(" or token["function"] or token["constant"]
            if (previous == "number" and opens) or (previous == ")" and (opens or not part)):
                parts.append("*")
            if not part:
                name = f"n{len(names)}"
                names[name] = CONSTANTS.get(token["constant"]) or self.scientific(token, alone)
                parts.append(f"({name})" if previous in _FUNCTIONS else name)
            else:
                parts.append("/ hundred" if part == "%" else part)
            previous = part or "number"
        return evaluate(" ".join(parts), names | {"hundred": Fraction(100)})

    def scientific(self, token: re.Match[str], alone: bool) -> Fraction:
        return self.number(token["number"], alone) * Fraction(10) ** int(token["power"] or 0)

    def number(self, digits: str, alone: bool) -> Fraction:
        digits = digits.replace(" ", "").replace("'", "")
        marks = [character for character in digits if character in ".,"]
        if not marks:
            return Fraction(digits)
        last = marks[-1]
        whole, _, part = digits.rpartition(last)
        grouped = _GROUPED[last].fullmatch(digits)
        if len(marks) > 1:
            if grouped:
                return Fraction(digits.replace(last, ""))
            if marks[0] != last and _GROUPED[marks[0]].fullmatch(whole):
                return Fraction(f"{whole.replace(marks[0], '')}.{part}")
            raise NotComputable(f"“{digits}” has a point or comma too many.")
        decimal = Fraction(f"{whole}.{part}")
        return self.decimal_or_thousands(digits, last, decimal, alone) if grouped else decimal

    def decimal_or_thousands(self, digits: str, mark: str, decimal: Fraction, alone: bool) -> Fraction:
        """Settles texts like 3,145 by what is asked for, and failing that by the student's locale."""
        thousands = decimal * 1000
        if alone and self.quantity == "proportion":
            return decimal
        if alone and self.quantity == "count" and decimal.denominator != 1:
            return thousands
        # Questions are printed with a decimal point, so a point groups thousands only in a count.
        if mark == "." and (self.quantity != "count" or self.decimal_mark == "."):
            return decimal
        chosen, other = (decimal, thousands) if mark == self.decimal_mark else (thousands, decimal)
        self.doubt = f"“{digits}” can be read two ways. If you meant {exact(other)}, type it that way."
        return chosen


def _dropped(words: re.Match[str]) -> str:
    if _MEANINGFUL.search(words[0]) and not words[0].rstrip().endswith(":"):
        raise NotComputable(NOT_ARITHMETIC)
    return ""
