"""Office's equations (OMML) and the web's (MathML) as TeX."""

import re
import unicodedata

from lxml.etree import _Element as Element

_OMML = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"
_ESCAPED = {sign: f"\\{sign}" for sign in "{}%#$_"} | {"\\": r"\backslash ", "\u2061": " ", "\u2062": ""}
_OPERATORS = {
    "∑": r"\sum",
    "∏": r"\prod",
    "∫": r"\int",
    "∬": r"\iint",
    "∮": r"\oint",
    "⋃": r"\bigcup",
    "⋂": r"\bigcap",
}
_ACCENTS = {
    sign: command
    for signs, command in [
        ("\u0302^", "hat"), ("\u0303~", "tilde"), ("\u0304\u0305¯‾", "bar"), ("\u0307˙", "dot"),
        ("\u0308¨", "ddot"), ("\u20d7→", "vec"),
    ]
    for sign in signs
}  # fmt: skip
_FUNCTION = re.compile(r"(?:arc)?(?:sin|cos|tan)|sinh|cosh|tanh|cot|sec|csc|log|ln|exp|lim|min|max|det")
_OMML_FORMS = {
    "f": (r"\frac{%s}{%s}", "num den"),
    "sSup": ("{%s}^{%s}", "e sup"),
    "sSub": ("{%s}_{%s}", "e sub"),
    "sSubSup": ("{%s}_{%s}^{%s}", "e sub sup"),
    "sPre": ("{}_{%s}^{%s}%s", "sub sup e"),
    "rad": (r"\sqrt[%s]{%s}", "deg e"),
    "func": ("%s{%s}", "fName e"),
    "limLow": (r"\underset{%s}{%s}", "lim e"),
    "limUpp": (r"\overset{%s}{%s}", "lim e"),
    "bar": (r"\overline{%s}", "e"),
}
_MATHML_FORMS = {
    "mfrac": r"\frac{%s}{%s}",
    "msup": "{%s}^{%s}",
    "msub": "{%s}_{%s}",
    "msubsup": "{%s}_{%s}^{%s}",
    "mover": "{%s}^{%s}",
    "munder": "{%s}_{%s}",
    "munderover": "{%s}_{%s}^{%s}",
}


def from_omml(element: Element) -> str:
    def argument(name: str) -> str:
        return "".join(arguments(name))

    def arguments(name: str) -> list[str]:
        return [from_omml(child) for child in element.iterchildren(_OMML + name)]

    def setting(name: str, default: str) -> str:
        found = element.find(f"{_OMML}{tag}Pr/{_OMML}{name}")
        return default if found is None else found.get(f"{_OMML}val", default)

    match tag := str(element.tag).rpartition("}")[2]:
        case "t":
            return _symbols(element.text or "")
        case "r" if element.find(f"{_OMML}rPr/{_OMML}nor") is not None:
            return rf"\text{{{argument('t')}}}"
        case "del":
            return ""
        case "f" if setting("type", "") == "noBar":
            return _matrix([argument("num"), argument("den")])
        case "nary":
            sign = setting("chr", "∫")
            limits = "".join(
                f"{mark}{{{tex}}}" for mark, tex in [("_", argument("sub")), ("^", argument("sup"))] if tex
            )
            return f"{_OPERATORS.get(sign, sign)}{limits} {argument('e')}"
        case "d":
            left, right = (_symbols(setting(*end)) or "." for end in [("begChr", "("), ("endChr", ")")])
            return rf"\left{left}{setting('sepChr', '|').join(arguments('e'))}\right{right}"
        case "acc":
            return _accented(argument("e"), setting("chr", "\u0302"))
        case "m" | "eqArr":
            return _matrix(arguments("mr" if tag == "m" else "e"))
        case "mr":
            return " & ".join(arguments("e"))
        case _ if tag in _OMML_FORMS:
            form, names = _OMML_FORMS[tag]
            return (form % tuple(map(argument, names.split()))).replace(r"\sqrt[]", r"\sqrt")
    return "".join(map(from_omml, element))


def from_mathml(element: Element) -> str:
    tag, text = element.tag, (element.text or "").strip()
    if tag == "math" and (
        tex := element.findtext(".//annotation[@encoding='application/x-tex']") or element.get("alttext")
    ):
        return tex
    parts = [from_mathml(child) for child in element]
    match tag, parts:
        case "annotation" | "annotation-xml", _:
            return ""
        case "mtext", _:
            return rf"\text{{{_symbols(text)}}}"
        case "msqrt", _:
            return rf"\sqrt{{{''.join(parts)}}}"
        case "mroot", [base, degree]:
            return rf"\sqrt[{degree}]{{{base}}}"
        case "mover", [base, sign] if sign in _ACCENTS:
            return _accented(base, sign)
        case "mfrac", _ if element.get("linethickness") == "0":
            return _matrix(parts)
        case "mfenced", _:
            return _symbols(element.get("open", "(")) + ",".join(parts) + _symbols(element.get("close", ")"))
        case "mtable", _:
            return _matrix(parts)
        case "mtr", _:
            return " & ".join(parts)
    form = _MATHML_FORMS.get(str(tag), "")
    return form % tuple(parts) if form and form.count("%s") == len(parts) else _symbols(text) + "".join(parts)


def _symbols(text: str) -> str:
    # PowerPoint writes variables in Unicode's mathematical italics.
    text = "".join(
        unicodedata.normalize("NFKC", sign)
        if "ITALIC" in unicodedata.name(sign, "")
        else _ESCAPED.get(sign, sign)
        for sign in text
    )
    return f"\\{text} " if _FUNCTION.fullmatch(text) else text


def _accented(base: str, sign: str) -> str:
    return f"\\{_ACCENTS[sign]}{{{base}}}" if sign in _ACCENTS else rf"\overset{{{sign}}}{{{base}}}"


def _matrix(rows: list[str]) -> str:
    return r"\begin{matrix}" + r" \\ ".join(rows) + r"\end{matrix}"
