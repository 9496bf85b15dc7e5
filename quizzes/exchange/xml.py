"""XML read without entities or the network, and written as text."""

import re
from collections.abc import Iterable, Iterator
from html import escape, unescape
from itertools import chain

from lxml import etree
from lxml.etree import _Element as Element

from quizzes.exchange.bank import Skip, UnreadableBank
from quizzes.notes.text import decode, visible

DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'
# Readers look through all that an element holds, so each level of nesting adds to their work.
MAX_DEPTH = 200
_TOO_DEEP = etree.XPath(f"boolean({'/*' * (MAX_DEPTH + 1)})")
HOLE = "\0"
_BROKEN = "broken-because"
_AMPERSAND = re.compile(
    r"(<!\[CDATA\[.*?(?:\]\]>|\Z))|&(?!(?:amp|lt|gt|quot|apos|#\d+|#x[\da-fA-F]+);)(\w{1,30};)?", re.DOTALL
)
_QUESTION = re.compile(r"<(question|item)\b(?>.*?(?=</?\1\b))</\1>", re.DOTALL)
_ROOT_NAMESPACE = re.compile(rb'\A((?:<\?[^<>]*>)?\s*<\w+[^<>]{0,1000}?)\sxmlns="[^"]*"')
_IN_A_NAMESPACE = etree.XPath("//*[namespace-uri()]")
_PARSER = etree.XMLParser(
    resolve_entities=False,
    load_dtd=False,
    no_network=True,
    huge_tree=True,
    remove_comments=True,
    remove_pis=True,
)
_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def parse(data: bytes) -> Element:
    """The root, with no namespaces in the tags."""
    # Without the root's own namespace, most files have no tag to rename.
    bare = _ROOT_NAMESPACE.sub(rb"\1", data, count=1)
    try:
        root = _parsed(bare)
    except etree.XMLSyntaxError:
        root = _mended(data)
    definitions = root.getroottree().docinfo.internalDTD
    if definitions is not None and definitions.entities():
        raise UnreadableBank(
            "The XML defines entities of its own, which are not read. Export the bank again."
        )
    if next(root.iter(etree.Entity), None) is not None:
        root = _mended(data)
    if _TOO_DEEP(root):
        raise UnreadableBank(f"The XML is nested more than {MAX_DEPTH} deep. Export the bank again.")
    is_utf_16 = b"\0" in data[:4]
    for element in _IN_A_NAMESPACE(root) if is_utf_16 or b"xmlns" in bare else ():
        element.tag = element.tag.rpartition("}")[2]
    return root


def _parsed(data: bytes) -> Element:
    return etree.fromstring(data, _PARSER)


def _mended(data: bytes) -> Element:
    """As files are typed: in another encoding than declared, with & or &nbsp;, or with a broken question."""
    text = re.sub(r"<\?xml[^<>]*>", "", visible(decode(data)), count=1)
    text = without_html_entities(text)
    try:
        return _parsed(text.encode())
    except etree.XMLSyntaxError:
        text = _QUESTION.sub(_whole_or_marked, text)
    try:
        return _parsed(text.encode())
    except etree.XMLSyntaxError as problem:
        raise UnreadableBank(
            f"The XML is damaged or incomplete: {problem.msg}. Export the bank again."
        ) from None


def without_html_entities(text: str) -> str:
    """XML knows only five of their names, and no bare ampersand."""
    return _AMPERSAND.sub(lambda found: found[1] or escape(unescape(found[0])), text)


def _whole_or_marked(found: re.Match[str]) -> str:
    try:
        _parsed(found[0].encode())
    except etree.XMLSyntaxError as problem:
        cause = re.sub(r",? line \d+(, column \d+)?", "", problem.msg or "")
        return tag(found[1], "\n" * found[0].count("\n"), **{_BROKEN: cause})
    return found[0]


def check_whole(question: Element) -> None:
    if cause := question.get(_BROKEN):
        raise Skip(f"Its XML is damaged: {cause}.")


def inner(element: Element) -> str:
    """The element's content as markup."""
    children = (etree.tostring(child, encoding="unicode", method="html") for child in element)
    return escape(element.text or "", quote=False) + "".join(children)


def markup_in(element: Element | None) -> str:
    """HTML that is held as text, or that someone has written straight into the XML."""
    return "" if element is None else inner(element) if len(element) else element.text or ""


def tag(name: str, /, *content: str, **attributes: str) -> str:
    """`content` is markup. An attribute's name may end in an underscore, if it is one of Python's words."""
    opening = name + "".join(f' {key.rstrip("_")}="{escape(value)}"' for key, value in attributes.items())
    return f"<{opening}>{''.join(content)}</{name}>" if content else f"<{opening}/>"


def leaf(name: str, text: str, /, **attributes: str) -> str:
    return tag(name, escape(text, quote=False), **attributes)


def around(markup: str, inside: Iterable[str]) -> Iterator[str]:
    """The markup in pieces, with those `inside` in the place of its HOLE."""
    before, _hole, after = markup.rpartition(HOLE)
    return chain([before], inside, [after])


def document(root: str) -> bytes:
    return b"".join(long_document([root]))


def long_document(root: Iterable[str]) -> Iterator[bytes]:
    return (_NOT_IN_XML.sub("", piece).encode() for piece in chain([DECLARATION], root, ["\n"]))
