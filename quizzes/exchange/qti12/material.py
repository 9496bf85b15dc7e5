"""The texts and pictures of an item, as Markdown."""

from collections.abc import Iterator
from html import escape

from lxml.etree import _Element as Element

from quizzes.exchange import xml
from quizzes.exchange.from_html import GAP_MARK
from quizzes.exchange.intake import Intake

RESPONSES = ("response_lid", "response_str", "response_num", "response_xy", "response_grp")


def material_in(intake: Intake, holder: Element | None) -> str:
    return "" if holder is None else text_of(intake, list(pieces_in(holder)))


def pieces_in(holder: Element, gaps: bool = False) -> Iterator[Element]:
    """The texts and pictures in it, but not those of its options. With `gaps`, its responses too."""
    for child in holder:
        tag = str(child.tag)
        if tag.startswith("mat") and tag not in ("material", "mat_extension"):
            yield child
        elif tag != "render_choice" and tag != "render_extension":
            yield from pieces_in(child, gaps)
            if gaps and tag in RESPONSES:
                yield child


def text_of(intake: Intake, pieces: list[Element]) -> str:
    if len(pieces) == 1 and pieces[0].tag == "mattext" and not len(pieces[0]) and not _is_html(pieces[0]):
        return (
            intake.text.either(pieces[0].text or "")
            if pieces[0].get("texttype") is None
            else intake.text.plain(pieces[0].text or "")
        )
    return intake.text.html(" ".join(map(_as_html, pieces)))


def _is_html(piece: Element) -> bool:
    return "html" in piece.get("texttype", piece.get("type", "")).lower() or piece.tag == "mat_formattedtext"


def _as_html(piece: Element) -> str:
    if piece.tag in RESPONSES:
        return GAP_MARK
    if piece.tag == "matimage":
        address = piece.get("uri") or f"data:image;base64,{''.join((piece.text or '').split())}"
        return f'<img src="{escape(address)}" alt="{escape(piece.get("label", ""))}">'
    if piece.tag in ("mataudio", "matvideo", "matapplet", "matapplication"):
        return "<object></object>"
    if piece.tag == "matbreak":
        return "<br>"
    return (
        xml.markup_in(piece)
        if _is_html(piece) or len(piece)
        else escape(piece.text or "").replace("\n", "<br>")
    )
