"""One response, as someone copied it from an answer sheet."""

import re
from dataclasses import dataclass
from decimal import Decimal

from django.utils.translation import gettext as _

from quizzes.kinds.numeric import Numeric
from quizzes.kinds.options import letter
from quizzes.kinds.values import Json, Value
from quizzes.normal_form import normalised
from quizzes.templatetags.display import points as as_points

MAX_LENGTH = 20_000

_NO_ANSWER = re.compile(r"'?[-–—−_]+")
_TRUE = {"t", "true", "y", "yes", "a", "1", "1.0", "wahr", "vrai", "verdadero", "vero", "waar", "истина"}
_FALSE = {"f", "false", "n", "no", "b", "0", "2", "2.0", "falsch", "faux", "falso", "onwaar", "ложь"}
_ONE_OPTION = re.compile(r"[(\[]? ?([A-Z]|\d{1,3})(?:[.,]0)? ?[.)\]]?")
_BETWEEN = re.compile(r"(?:\bAND\b|->|[\s,;./|+&>→()\[\]])+")
_NUMBERED_PICK = re.compile(r"\(?(\d{1,3})[\s.:)=>→-]*([A-Z]|-(?![\s>]*[A-Z]))[\s,;]*")
_MONTHS = "jan|feb|m[aä]r|mrz|apr|ma[yi]|jun|jul|aug|sep|o[ck]t|nov|de[cz]"
# What a spreadsheet makes of 2/3 or 1.5. As arithmetic, it would be a wrong answer.
_DATE = re.compile(
    rf"\d{{4}}([-/.])\d\d?\1\d\d?( [\d:]+)?|\d\d?([-/.])\d\d?\3(\d{{4}}|(?<!-)\d\d)( [\d:]+)?"
    rf"|\d\d?[-./ ]+({_MONTHS})\.?([-./ ]+\d+)?|({_MONTHS})[-./ ]+\d+",
    re.IGNORECASE,
)
_IN_BRACKETS = re.compile(r"\([\d.,% ]+\)")
_SPREADSHEET_ERROR = re.compile(r"#[A-Z/0]+[!?]|#N/A|#{3,}")
_POINTS = re.compile(
    r"(-?\d{0,6}[.,]?\d{1,6}) ?(?:(%)|(?:/|of|out of) ?(\d{1,6}(?:[.,]\d{1,6})?))? ?(?:p|pts?|points?)?\.?"
)
_SHORTEST_ESSAY = 3


class Unreadable(ValueError):
    """The message says what to type instead."""


@dataclass(frozen=True, slots=True)
class Entry:
    # As a student's browser would send it.
    value: Value = None
    # An essay stays on paper. Its entry is the marker's points, or nothing while it waits for them.
    is_on_paper: bool = False
    points: Decimal | None = None


def read_entry(typed: str, shown: Json, worth: Decimal, decimal_mark: str) -> Entry:
    """`shown` has its options in the order in which they were printed."""
    text, kind = typed.strip(), shown["kind"]
    if len(text) > MAX_LENGTH:
        raise Unreadable(_("This is too long."))
    if _NO_ANSWER.fullmatch(text) or (not text and kind != "essay"):
        return Entry()
    if _SPREADSHEET_ERROR.fullmatch(text):
        raise Unreadable(_("This is a spreadsheet's error. Format the cell as text, and type it again."))
    match kind:
        case "choice":
            return Entry(_one_option(text, shown["options"]))
        case "true_false":
            return Entry(_true_or_false(text))
        case "multiple":
            return Entry(_ticked(_plain(text), len(shown["options"])))
        case "matching" | "ordering":
            count = len(shown["options"])
            return Entry(_places(_plain(text), count, len(shown.get("prompts", ())) or count))
        case "numeric":
            return Entry(_number(text, shown, decimal_mark))
        case "cloze":
            return Entry(_gaps(text, shown["gap_count"]))
        case "essay":
            return _essay(text, worth)
    return Entry(text)


def what_to_type(shown: Json, worth: Decimal) -> str:
    count = len(shown.get("options", ()))
    letters = f"A–{letter(count - 1)}"
    return {
        "choice": letters,
        "true_false": _("T or F"),
        "multiple": _("all marked of %s") % letters,
        "matching": _("%d letters in turn") % len(shown.get("prompts", ())),
        "ordering": _("%d letters in turn") % count,
        "numeric": _("a number"),
        "cloze": _("text") if shown.get("gap_count") == 1 else _("gaps, with ; between"),
        "essay": _("points, 0 to %s") % as_points(worth),
    }.get(shown["kind"], _("text"))


def _plain(text: str) -> str:
    return re.sub("[–—−_]", "-", normalised("NFKC", text).upper())


def _index(token: str, count: int) -> int:
    is_number = token.isdecimal() and len(token) < 4
    index = int(token) - 1 if is_number else ord(token[0]) - ord("A")
    if not (0 <= index < count and (is_number or token == letter(index))):
        raise Unreadable(_("The options are A to %s.") % letter(count - 1))
    return index


def _one_option(text: str, options: list[str]) -> int:
    plain = _plain(text)
    named = next((index for index, option in enumerate(options) if _plain(option) == plain), None)
    found = _ONE_OPTION.fullmatch(plain)
    if named is not None and not (found and found[1].isalpha()):
        if (
            plain.isdecimal()
            and len(plain) < 4
            and 0 < int(plain) <= len(options)
            and int(plain) != named + 1
        ):
            raise Unreadable(
                _("This is the text of option %(one)s and the number of option %(other)s. Type the letter.")
                % {"one": letter(named), "other": letter(int(plain) - 1)}
            )
        return named
    if not found:
        raise Unreadable(
            _("Type one letter from A to %s, or - if the student marked none or several.")
            % letter(len(options) - 1)
        )
    return _index(found[1], len(options))


def _true_or_false(text: str) -> int:
    word = _plain(text).casefold().strip("(). ")
    if word not in _TRUE | _FALSE:
        raise Unreadable(_("Type T or F, or - for no answer."))
    return int(word in _FALSE)


def _tokens(text: str, count: int) -> list[str]:
    """Digits that are run together are options of their own, unless there are ten options or more."""
    return re.findall(r"\d+|\S" if count > 9 else r"\S", _BETWEEN.sub(" ", text))


def _ticked(text: str, count: int) -> list[int | None]:
    if "-" in text:
        raise Unreadable(_("Type every letter that is marked, as in AC, and no dash."))
    indices = [_index(token, count) for token in _tokens(text, count)]
    if not indices or len(set(indices)) < len(indices):
        raise Unreadable(_("Type every letter that is marked once, as in AC."))
    return [*sorted(indices)]


def _places(text: str, count: int, places: int) -> list[int | None]:
    if not _NUMBERED_PICK.sub("", text):
        numbered = sorted((int(place), pick) for place, pick in _NUMBERED_PICK.findall(text))
        if [place for place, _pick in numbered] == list(range(1, places + 1)):
            text = " ".join(pick for _place, pick in numbered)
    tokens = _tokens(re.sub(r"(?:^|(?<=[,;]))\s*(?=[,;])", "-", text), count)
    if len(tokens) == 2 * places - 1 and set(tokens[1::2]) == {"-"}:
        tokens = tokens[::2]
    is_mixed = any(map(str.isdecimal, tokens)) and any(map(str.isalpha, tokens)) and count <= 26
    if len(tokens) != places or is_mixed:
        raise Unreadable(_("Type %d letters in turn, with - for an empty box.") % places)
    return [None if token == "-" else _index(token, count) for token in tokens]


def _number(text: str, shown: Json, decimal_mark: str) -> str:
    if _DATE.fullmatch(text):
        raise Unreadable(
            _("A spreadsheet has made a date of this. Format the cell as text, and type it again.")
        )
    if _IN_BRACKETS.fullmatch(text):
        raise Unreadable(
            _("A spreadsheet's brackets can mean minus. Type the number without them, with its sign.")
        )
    text = text.removeprefix("'")
    reading = Numeric.read(shown, text, decimal_mark)
    if reading.choices:
        raise Unreadable(_("This can be read two ways. Type %s.") % _(" or ").join(reading.choices))
    if not reading.valid:
        raise Unreadable(f"{reading.message} {_('If the student gave no number, type a dash.')}")
    if reading.message:
        raise Unreadable(reading.message)
    return text


def _gaps(text: str, count: int) -> list[str]:
    ways = ([text], *(text.split(mark) for mark in ";|\n,"))
    texts = next((each for each in ways if len(each) == count), None)
    if texts is None:
        raise Unreadable(_("Type the %d gaps with ; between them, and - for an empty one.") % count)
    return ["" if _NO_ANSWER.fullmatch(each.strip()) else each.strip() for each in texts]


def _essay(text: str, worth: Decimal) -> Entry:
    if not text:
        return Entry(is_on_paper=True)
    if found := _POINTS.fullmatch(text.lower()):
        given, out_of = (Decimal(each.replace(",", ".")) for each in (found[1], found[3] or str(worth)))
        points = given * worth / 100 if found[2] else given
        if out_of == worth and 0 <= points <= worth:
            return Entry(is_on_paper=True, points=points)
    elif len(text.split()) >= _SHORTEST_ESSAY:
        return Entry(text)
    raise Unreadable(
        _("Type the points that it earns, from 0 to %s, or leave this empty to mark it later.")
        % as_points(worth)
    )
