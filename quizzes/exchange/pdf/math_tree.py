"""The MathML that pages show, as the nested lists that mathematics.typ sets. So both know the same TeX."""

import re
from typing import Any

from lxml import etree

Node = list[Any]

# Typst refuses to nest much deeper.
_MAX_DEPTH = 16
_FUNCTION_APPLICATION = "\u2061"
_INVISIBLE = "\u2061\u2062\u2063\u2064"
_FENCES = "()[]{}⟨⟩⌊⌋⌈⌉⟦⟧|‖"
_PRIMES = {"′": 1, "″": 2, "‴": 3, "⁗": 4}
_LINE = "\u0332"
_COMBINING = dict(
    zip("ˆ¯˜˙¨ˇ˘´`˚→←↔", "\u0302\u0304\u0303\u0307\u0308\u030c\u0306\u0301\u0300\u030a⃗⃖⃡", strict=True)
)
_BRACES = {"⏞": "overbrace", "⏟": "underbrace", "⎴": "overbracket", "⎵": "underbracket"}
_EMS_IN = {"em": 1, "ex": 0.45, "pt": 0.1, "px": 0.075, "mm": 0.28, "cm": 2.8, "in": 7.2}
_WIDEST_SPACE = 10


class TooDeep(ValueError):
    pass


def math_tree(mathml: str) -> Node:
    root = etree.fromstring(mathml.replace("&ApplyFunction;", _FUNCTION_APPLICATION))
    return _row(list(root), 0)


def _row(elements: list[etree._Element], depth: int) -> Node:
    nodes: list[Node] = []
    for element in elements:
        node = _node(element, depth)
        nodes += node[1] if node[0] == "row" else [node]
    return nodes[0] if len(nodes) == 1 else ["row", nodes]


def _node(element: etree._Element, depth: int) -> Node:
    if depth > _MAX_DEPTH:
        raise TooDeep
    node = _bare(element, depth)
    if element.tag != "mtable" and (style := element.get("displaystyle")):
        return ["display" if style == "true" else "inline", node]
    return node


def _bare(element: etree._Element, depth: int) -> Node:
    children = list(element)
    text = "".join(map(str, element.itertext()))

    def child(index: int) -> Node:
        return _node(children[index], depth + 1)

    match element.tag:
        case "mi":
            return _identifier(text, upright=element.get("mathvariant") == "normal")
        case "mn":
            return ["number", text]
        case "mo":
            return _operator(element, text)
        case "mtext":
            return ["text", text, sorted({str(each.tag) for each in element.iterdescendants()})]
        case "mspace":
            return _space(element.get("width") or element.get("style", ""))
        case "mfrac":
            is_ruled = _ems(element.get("linethickness", "1em")) > 0
            return ["fraction" if is_ruled else "stack", child(0), child(1)]
        case "msqrt":
            return ["root", _row(children, depth + 1), None]
        case "mroot":
            return ["root", child(0), child(1)]
        case "msub":
            return ["scripts", child(0), {"b": child(1)}]
        case "msup" if children[1].text in _PRIMES:
            return ["scripts", child(0), {"tr": ["primes", _PRIMES[str(children[1].text)]]}]
        case "msup":
            return ["scripts", child(0), {"t": child(1)}]
        case "msubsup":
            return ["scripts", child(0), {"b": child(1), "t": child(2)}]
        case "mmultiscripts":
            places = zip(("br", "tr") if children[1].tag != "mprescripts" else (), range(1, 3), strict=False)
            before = zip(("bl", "tl"), range(-2, 0), strict=True)
            return ["scripts", child(0), {place: child(index) for place, index in (*places, *before)}]
        case "mover" | "munder" if element.get("accent") or element.get("accentunder"):
            return _accent(child(0), children[1], is_over=element.tag == "mover")
        case "mover" | "munder" | "munderover":
            sides = {"mover": "t", "munder": "b", "munderover": "bt"}[str(element.tag)]
            # A sum's limits move to its side in a line of text.
            moves = "∏" <= (children[0].text or " ") <= "∑" and children[0].get("movablelimits") != "false"
            limits = {side: child(index) for index, side in enumerate(sides, 1)}
            return ["attach" if moves else "limits", child(0), limits]
        case "mtable":
            return _table(element, depth)
        case "mphantom":
            return ["row", []] if _is_strut(element) else ["hidden", _row(children, depth + 1)]
        case "menclose":
            return [
                "struck" if "strike" in element.get("notation", "") else "boxed",
                _row(children, depth + 1),
            ]
        case "mrow" if len(children) > 1 and _are_fences(children[0], children[-1]):
            return ["fenced", ["row", [_within_fences(each, depth + 1) for each in children]]]
    return _row(children, depth)


def _identifier(text: str, *, upright: bool) -> Node:
    # A variation selector picks one of a script letter's two shapes.
    text = text.rstrip("\ufe00\ufe01")
    if len(text) != 1:
        return ["name", text]
    return ["upright", text] if upright else ["symbol", text, "normal"]


def _operator(element: etree._Element, text: str) -> Node:
    if text in _INVISIBLE:
        return _space(element.get("lspace", ""))
    if len(text) > 1:
        return ["operator", text]
    if size := element.get("minsize"):
        return ["big", text, _ems(size)]
    left, right = element.get("lspace"), element.get("rspace")
    is_tight = right == "0" and (left == "0" or text == ",")
    if is_tight or (text == "." and left == "0"):
        return ["symbol", text, "normal"]
    return ["symbol", text, "binary" if left == right == "0.2222em" else None]


def _are_fences(*ends: etree._Element) -> bool:
    """\\left and \\right give a row whose ends may stretch. A side without a fence has an invisible one."""
    return all(
        each.tag == "mo"
        and each.get("stretchy") != "false"
        and not each.get("minsize")
        and (each.text or " ") in _FENCES + _INVISIBLE
        for each in ends
    )


def _within_fences(element: etree._Element, depth: int) -> Node:
    is_end = element.getprevious() is None or element.getnext() is None
    if is_end and str(element.text) not in _INVISIBLE:
        return ["symbol", element.text, "opening" if element.getprevious() is None else "closing"]
    if element.tag == "mo" and element.get("stretchy") == "true" and not is_end:
        return ["middle", element.text]
    return _node(element, depth)


def _is_strut(element: etree._Element) -> bool:
    parent = element.getparent()
    return parent is not None and parent.get("width") == "0"


def _accent(base: Node, mark: etree._Element, *, is_over: bool) -> Node:
    sign = mark.text or ""
    if sign == _LINE:
        return ["overline" if is_over else "underline", base]
    if sign in _BRACES:
        return [_BRACES[sign], base]
    combining = _COMBINING.get(sign, sign)
    if is_over and re.fullmatch("[\u0300-\u036f\u20d0-\u20ef]", combining):
        return ["accent", base, combining]
    return ["limits", base, {"t" if is_over else "b": ["name", sign]}]


def _table(element: etree._Element, depth: int) -> Node:
    # The cells that take half the width each only centre a numbered equation.
    rows = [[cell for cell in row if len(cell) or "50%" not in cell.get("style", "")] for row in element]
    width = max(map(len, rows), default=0)
    if not width:
        return ["row", []]
    cells = [_cell(row[index] if index < len(row) else None, depth) for row in rows for index in range(width)]
    return ["table", width, cells, element.get("displaystyle") == "true"]


def _cell(cell: etree._Element | None, depth: int) -> dict[str, Any]:
    style = "" if cell is None else cell.get("style", "")
    aligned = re.search(r"text-align: *(left|right)", style)
    return {
        "body": _row([] if cell is None else list(cell), depth + 4),
        "align": aligned[1] if aligned else "center",
        "rules": re.findall(r"border-(top|right|bottom|left)", style),
        "padding": {"left": 0.35, "right": 0.35}
        | {side: _ems(size) for side, size in re.findall(r"padding-(left|right): *([^;]+)", style)},
    }


def _space(length: str) -> Node:
    ems = _ems(length)
    return ["space", ems] if ems else ["row", []]


def _ems(length: str) -> float:
    found = re.search(r"(-?\d*\.?\d+)([a-z]{2})", length)
    ems = float(found[1]) * _EMS_IN.get(found[2], 1) if found else 0
    return max(-1, min(ems, _WIDEST_SPACE))
