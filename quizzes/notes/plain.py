"""A file's own markup, taken off a card's text."""

import html
import re
from collections.abc import Callable
from urllib.parse import unquote

from quizzes.notes.files.markdown import lowered, mathematics, raised
from quizzes.notes.verbatim import CODE, MATHEMATICS, MATHJAX

_KEPT = re.compile(rf"{CODE.pattern}|{MATHEMATICS.pattern}|!\[[^\[\]\n]*\]\([^()\n]*\)")
_HELD = "\x00"
_HAS_MARKUP = re.compile(r"[*_<&#]|==|\[\[|\]\(|\\[(\[]")
# Only after a Latin letter or a digit is ** a power: Chinese and Japanese have no spaces around bold words.
_BOLD = re.compile(
    r"(?<![A-Za-z0-9*)])\*\*(?=[^\s*]|\*\w)((?:[^*\n]|\*(?!\*)|\n(?!\n)){1,500}?)(?<=\S)\*\*(?!\*)"
)
# Without a space inside or a capital first, __name__ is more likely Python.
_UNDERSCORED = re.compile(r"(?<![\w\\])__(?=[A-Z]|[^\W_]+ )([^_\n]{1,200})(?<=\S)__(?!\w)")
# Emphasis on a word carries meaning; on a whole side it does not.
_ALL_ITALIC = re.compile(r"\A([*_])(?=[^\W_])([^*_\n]+)(?<=\S)\1\Z")
_LINK = re.compile(
    r"(?<![!\w\]])\[((?:[^\[\]\n]|\\[\[\]]){1,200})\]\((?:https?:|#|\.|/|[\w-]+\.(?:md|html))(?:[^()\s]|\([^()\s]*\)){0,500}\)"
)
# After a name, or with a comma inside, double brackets are an index or a matrix.
_WIKI_LINK = re.compile(r"(?<![!\w\])])\[\[(?:[^\[\]|\n]{1,200}\|)?([^\W\d][^\[\]|,\n]{1,200})\]\]")
_HIGHLIGHT = re.compile(r"(?<![\w=)\]])==([^\W_][^=\n]{0,200})(?<=\S)==(?![\w=])")
_FOOTNOTE = re.compile(r"\[\\?\[\w{1,10}\\?\]\]\(#[\w:.-]*\)")
_HEADING = re.compile(r"(?<=\n)#{2,6} +|\A#{2,6} ++(?=.*\n)")
_ATTRIBUTE_LIST = r"(?: +[\w-]+=[^<>]{0,2000})?"
# A tag with no partner may be what a card about HTML is asking about.
_PAIRED_TAG = re.compile(
    rf"<(a|b|i|u|p|em|strong|span|font|mark|small|q|t[dh]|sub|sup|code|kbd){_ATTRIBUTE_LIST}>([^<>]{{1,2000}})</\1>",
    re.IGNORECASE,
)
_LINE_BREAK = re.compile(r"(?:(?<=\S)<br ?/?>|(?<=\S) <br ?/?>(?=\s*\n|\s*$))\n?", re.IGNORECASE)
_IMAGE = re.compile(r"<img\b[^<>]{0,500}?\bsrc=[\"']([^\"<>]{1,2000}?)[\"'][^<>]{0,500}>", re.IGNORECASE)
_TYPESET = re.compile(r"https?://[^?]*(?:math|latex)[^?]*\?(?:math=)?(.+)")
_ENTITY = re.compile(
    r"(?<=.)&(?:#\d+|#x[0-9A-Fa-f]+|[A-Za-z]+\d*);|&(?:#\d+|#x[0-9A-Fa-f]+|[A-Za-z]+\d*);(?=.)"
)


def without_markdown(text: str) -> str:
    if not _HAS_MARKUP.search(text):
        return text
    return _outside_verbatim(
        MATHJAX.sub(_with_dollars, text) if "\\" in text and "`" not in text else text, _plain
    ).strip()


def _outside_verbatim(text: str, change: Callable[[str], str]) -> str:
    held = iter(_KEPT.findall(text))
    return re.sub(_HELD, lambda _: next(held, ""), change(_KEPT.sub(_HELD, text)))


def _with_dollars(found: re.Match[str]) -> str:
    if found[1]:
        return mathematics(found[1])
    # Markdown also writes plain square brackets so.
    return mathematics(found[2], display=True) if re.search(r"[\\^_=]", found[2]) else found[0]


def _plain(text: str) -> str:
    text = _LINK.sub(r"\1", _HEADING.sub("", _FOOTNOTE.sub("", text)))
    text = _HIGHLIGHT.sub(r"\1", _WIKI_LINK.sub(r"\1", text))
    text = _ALL_ITALIC.sub(r"\2", _UNDERSCORED.sub(r"\1", _BOLD.sub(r"\1", text)))
    if "<" in text:
        text = _LINE_BREAK.sub("\n", _PAIRED_TAG.sub(_untagged, _PAIRED_TAG.sub(_untagged, text)))
        text = _IMAGE.sub(_image, text)
    return _ENTITY.sub(lambda found: html.unescape(found[0]).replace("\xa0", " "), text)


def _untagged(found: re.Match[str]) -> str:
    tag, text = found[1].lower(), found[2]
    if tag in ("sub", "sup"):
        return lowered(text) if tag == "sub" else raised(text)
    return f"`{text}`" if tag in ("code", "kbd") else text


def _image(found: re.Match[str]) -> str:
    """A picture that a web service typesets from the TeX in its address is that formula."""
    typeset = _TYPESET.fullmatch(found[1])
    return f"${unquote(typeset[1]).strip()}$" if typeset else f"![]({found[1]})"
