"""A bank's HTML or plain text as the Markdown of a question."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from html import escape, unescape
from urllib.parse import unquote

from lxml.etree import _Element as Element

from quizzes.exchange.bank import Skip
from quizzes.exchange.to_html import plain_text
from quizzes.notes.escaping import escaped
from quizzes.notes.files import html, markdown
from quizzes.notes.text import visible
from quizzes.notes.verbatim import MATHEMATICS, MATHJAX

MAX_TEXT = 100_000
# Characters for private use, which stand for a gap, and for what the conversion must leave as it is.
GAP_MARK, _HELD, _HELD_END = "\ue000", "\ue001", "\ue002"

_NOTHING_SPECIAL = re.compile(
    r"(?![-+ ]|\d+[.)](?: |$))[^\\$*_<>&`~\[\x00-\x1f"
    r"\x7f-\xa0\xad\u0300-\u036f\u2000-\u200f\u2028\u2029\ue003-\uffff]*"
)
_ONE_PARAGRAPH = re.compile(r"\s*(?:<div>)?<p(?: [^<>]*)?>([^<>]*)(?:<br ?/?>)?</p>(?:</div>)?\s*")
_VERBATIM = re.compile(
    r"(?P<code><(?P<tag>pre|code|math|script)\b(?>.*?(?=</?(?P=tag)\b))</(?P=tag)>)"
    rf"|{MATHJAX.pattern}"
    r"|\$\$(?P<dollars>[^$]+)\$\$"
    # Not in a price, in an address, or between two of a program's variables.
    r"|(?<![\w\\\"'/])\$(?P<dollar>[^\s$<>](?:[^$\n<>]*[^\s$<>\\])?)\$(?!\w)",
    re.DOTALL,
)
_PROSE_TAG = re.compile(r"(</?(?:p|b|strong)>|<br ?/?>)")
_BEYOND_PROSE = re.compile(r"<(?!/?(?:p|b|strong)>|br ?/?>)")
_PROSE_TAGS = {
    "<b>": markdown.BOLD_ON,
    "<strong>": markdown.BOLD_ON,
    "</b>": markdown.BOLD_OFF,
    "</strong>": markdown.BOLD_OFF,
}
_SPACES = re.compile(r"[ \xa0]{2,}|\xa0")
_TAG = re.compile(r"</?[a-zA-Z][^<>]*>")
_REALLY_HTML = re.compile(r"</[a-z]\w*>|\S\s*<[bh]r ?/?>|<img\b[^<>]*src", re.IGNORECASE)
_INDENT = re.compile(r"\A[ \n]*(\xa0[ \xa0]+)")
_MEDIA = ("audio", "video", "iframe", "object", "embed", "applet", "svg", "canvas")


@dataclass(frozen=True, slots=True)
class Converter:
    # The Markdown for a picture, from its description and its address.
    picture: Callable[[str, str], str]
    # Told of each thing that cannot be shown.
    lacks: Callable[[str], None]
    note: Callable[[str], None]
    _held: list[str] = field(default_factory=list)

    def plain(self, text: str) -> str:
        _check_length(text)
        if _NOTHING_SPECIAL.fullmatch(text := text.strip()):
            return text
        return self.html(_with_breaks(escape(text, quote=False)))

    def either(self, text: str) -> str:
        """Text that may hold tags, and whose line breaks count."""
        return (
            self.html(_with_breaks(text))
            if _REALLY_HTML.search(text)
            else self.plain(unescape_entities(text))
        )

    def markdown(self, text: str) -> str:
        from markdown_it import MarkdownIt

        _check_length(text)
        held = _VERBATIM.sub(lambda found: found[0] if found["code"] else self._mathematics(found), text)
        return self.html(MarkdownIt("commonmark").enable("table").render(held))

    def html(self, text: str) -> str:
        _check_length(text)
        simple = found[1] if (found := _ONE_PARAGRAPH.fullmatch(text)) else text
        if _NOTHING_SPECIAL.fullmatch(simple := simple.strip()):
            return " ".join(simple.split())
        if "<" in text or "\\" in text or "$" in text:
            text = _VERBATIM.sub(self._mathematics, text)
        text = self._any_markup(text) if _BEYOND_PROSE.search(text) else self._prose(text)
        text = re.sub(rf"{_HELD}(\d{{1,6}}){_HELD_END}", self._release, text)
        self._held.clear()
        return re.sub(r"\n{3,}", "\n\n", visible(text)).strip()

    def _prose(self, text: str) -> str:
        """Most texts have only paragraphs, line breaks and bold words, and need no parser."""
        parts = _PROSE_TAG.split(text)
        for at in range(0, len(parts), 2):
            tag = parts[at - 1] if at else "<p>"
            words = self._escaped(unescape(parts[at]), starts_line=tag[1:3] not in ("b>", "st", "/b", "/s"))
            parts[at] = _SPACES.sub(" ", words or "")
        parts[1::2] = (
            _PROSE_TAGS.get(tag) or ("\n" if tag.startswith("<br") else "\n\n") for tag in parts[1::2]
        )
        return "\n".join(markdown.finished(_SPACES.sub(" ", line)) for line in "".join(parts).split("\n"))

    def _any_markup(self, text: str) -> str:
        root = html.parse(f"<div>{text}</div>")
        self._prepare(root)
        lines = html.Writer(self._hold_picture).text(root).split("\n")
        return "\n".join(line.replace("<br>", " ") if line.startswith("| ") else line for line in lines)

    def _hold(self, text: str) -> str:
        self._held.append(text)
        return f"{_HELD}{len(self._held) - 1}{_HELD_END}"

    def _release(self, found: re.Match[str]) -> str:
        return self._held[int(found[1])] if int(found[1]) < len(self._held) else ""

    def _hold_picture(self, description: str, address: str) -> str:
        return self._hold(self.picture(description, address))

    def _mathematics(self, found: re.Match[str]) -> str:
        if found["code"]:
            return found[0]
        tex = unescape(_TAG.sub(" ", found[found.lastgroup or 0]))
        if found.lastgroup in ("inline", "dollar"):
            # A digit beside the dollar sign would make it a price.
            before, after = found.string[found.start() - 1 : found.start()], found.string[found.end() :][:1]
            return " " * before.isdigit() + self._hold(markdown.mathematics(tex)) + " " * after.isdigit()
        formula = markdown.mathematics(tex, display=True)
        is_alone = not _TAG.sub("", found.string[max(0, found.start() - 3) : found.start()]).strip()
        # Moodle's editors write $$ for a formula within a line too.
        return self._hold(f"\n\n{formula}\n\n" if is_alone or found["display"] else formula[1:-1])

    def _prepare(self, element: Element) -> None:
        """Escapes the text, and writes out what the writer for notes has no use for."""
        tag = element.tag
        if tag in ("pre", "code", "kbd", "tt", "samp", "math", "script", "style"):
            return
        if tag == "object" and element.get("type", "").startswith("image/"):
            description = " ".join("".join(element.itertext()).split())
            address = element.get("data", "")
            element.clear(keep_tail=True)
            element.tag = "img"
            element.attrib.update({"src": address, "alt": description})
        elif tag in _MEDIA:
            self.lacks("Its sound, video or embedded object cannot be shown.")
            element.clear(keep_tail=True)
            element.tag = "span"
        elif tag == "img" and (tex := _equation(element)):
            element.tag, element.text = "span", self._hold(markdown.mathematics(tex))
            return
        element.text = self._escaped(element.text, starts_line=True)
        for child in element:
            self._prepare(child)
            child.tail = self._escaped(child.tail, starts_line=child.tag in ("br", "p", "div"))
        style = element.get("style", "").replace(" ", "")
        if tag in ("em", "i", "u") or "font-style:italic" in style or "text-decoration:underline" in style:
            if tag == "u" or "underline" in style:
                self.note("Its underlined words are in italics here.")
            _emphasise(element)
        elif tag in ("b", "strong") and next(element.iterancestors("td"), None) is not None:
            _emphasise(element, "**")
        elif tag in ("s", "del", "strike") or "line-through" in style:
            self.note("Its struck-out words are plain here.")
        elif tag in ("h1", "h2", "h3", "h4", "h5", "h6"):
            element.tag = "p"
            _emphasise(element, "**")
        elif tag == "a" and (address := element.get("href", "")):
            self._link(element, address)

    def _link(self, element: Element, address: str) -> None:
        if address.startswith(("http://", "https://")):
            if address not in "".join(element.itertext()):
                element.tail = self._hold(f" ({escaped(address)})") + (element.tail or "")
        elif not address.startswith(("#", "mailto:")):
            self.lacks(
                f"It links to the file {unquote(address).rpartition('/')[2][:80]}, which cannot be shown."
            )

    def _escaped(self, text: str | None, *, starts_line: bool) -> str | None:
        if not text or _NOTHING_SPECIAL.fullmatch(text):
            return text
        text, margin = visible(text.replace("\xa0", _HELD + _HELD_END)).replace(_HELD + _HELD_END, "\xa0"), ""
        if starts_line and (indent := _INDENT.match(text)):
            # Programs are indented with these spaces in an editor. Markdown keeps figure spaces.
            text, margin = text[indent.end() :], self._hold("\u2007" * len(indent[1]))
        guard = "" if starts_line else "("
        text = _literal(guard + re.sub(r"\s+", " ", text))[len(guard) :]
        text = MATHEMATICS.sub(lambda found: found[0].replace("$", r"\$"), text)
        # The writer would take an escaped backslash before a bracket for the start of a formula.
        return margin + re.sub(r"\\(?=[(\[])", lambda found: self._hold(found[0]), text)


def _check_length(text: str) -> None:
    if len(text) > MAX_TEXT and len(re.sub(r";base64,[\w+/=%\r\n]+", "", text)) > MAX_TEXT:
        raise Skip(f"One of its texts has more than {MAX_TEXT:,} characters.")


def _literal(text: str) -> str:
    """With as few backslashes as will show it as it is."""
    sparing = escaped(text)
    if not re.search(r"[`~*_]", text) or "$" in text or plain_text(sparing) == text.strip():
        return sparing
    return re.sub(
        r"(\\.)|[`~*_]",
        lambda found: found[1] or f"\\{found[0]}",
        escaped(text.replace("`", "\0")).replace("\0", "`"),
    )


def unescape_entities(text: str) -> str:
    """Only whole ones: in `a&copy=1` nothing is meant."""
    return re.sub(r"&#?\w{1,30};", lambda found: unescape(found[0]), text)


def _with_breaks(text: str) -> str:
    lines = "\n".join(line.strip() for line in text.split("\n"))
    return text if "<pre" in text else re.sub(r"(?<!>)\n(?!<)", "<br>", lines)


def _equation(image: Element) -> str:
    """Canvas shows a formula as a picture that carries its TeX."""
    is_equation = "equation_image" in image.get("class", "")
    return image.get("data-equation-content") or (
        image.get("alt", "").removeprefix("LaTeX: ") if is_equation else ""
    )


def _emphasise(element: Element, sign: str = "*") -> None:
    """Not within a word or a term: 2*x* would be arithmetic."""
    text, previous, parent = element.text or "", element.getprevious(), element.getparent()
    if previous is None:
        before = (None if parent is None else parent.text) or ""
    else:
        before = previous.tail or ("" if previous.tag == "br" else "*")
    touches = re.search(
        r"[\w*]",
        (before + text[: len(text) - len(text.lstrip())])[-1:]
        + (text[len(text.rstrip()) :] + (element.tail or ""))[:1],
    )
    if (
        not len(element)
        and (words := text.strip())
        and "*" not in words
        and (element.tag == "p" or not touches)
    ):
        element.text = text.replace(words, f"{sign}{words}{sign}", 1)
