"""A formula as the MathML 2 that QTI 2.1 takes, with its TeX beside it."""

from functools import lru_cache
from html import escape

from lxml import etree

from quizzes.exchange.xml import inner, leaf, tag, without_html_entities
from quizzes.tex import mathml_of

_NAMESPACE = "http://www.w3.org/1998/Math/MathML"
# What browsers' MathML has beyond these only fine-tunes the layout.
_KEPT = {
    "mi": "mathvariant",
    "mo": "stretchy",
    "mfrac": "linethickness",
    "mspace": "width",
    "mover": "accent",
}


@lru_cache(maxsize=4096)
def mathml(formula: str, display: bool) -> str:
    formula = " ".join(formula.split())
    try:
        root = etree.fromstring(without_html_entities(mathml_of(formula, display=display) or ""))
    except etree.XMLSyntaxError:
        return f"<code>{escape(formula)}</code>"
    for element in root.iter():
        for name in element.keys():  # noqa: SIM118
            if _KEPT.get(str(element.tag)) != name:
                del element.attrib[name]
    content = tag(
        "semantics", tag("mrow", inner(root)), leaf("annotation", formula, encoding="application/x-tex")
    )
    return tag("math", content, xmlns=_NAMESPACE, display="block" if display else "inline")
