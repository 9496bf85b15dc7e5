"""Which module reads a file: known by its content, and by its name only where the content does not tell."""

import re
from pathlib import PurePath

from quizzes.notes.cards import UnreadableNotes
from quizzes.notes.text import SAVE_AS_TEXT

SAVE_AS_NEW = "Save it as .docx, .xlsx, .pptx or PDF."
EMBEDDED_HTML = re.compile(r"^ {0,8}<(table|dl)[\s>]", re.IGNORECASE | re.MULTILINE)
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
_PDF = re.compile(rb"\A\W{0,16}%PDF-|%PDF-\d\.\d\s+(?:%|\d+ 0 obj)")
_REFUSED = (
    (_COMPOUND_FILE, f"in an old Office format (.doc, .xls or .ppt). {SAVE_AS_NEW}"),
    (rb"\{\\rtf", f"in Rich Text Format. {SAVE_AS_NEW}"),
    (
        rb"\x1f\x8b|7z\xbc\xaf|Rar!\x1a|\x28\xb5\x2f\xfd",
        "an archive. Unpack it, and choose the files inside.",
    ),
    (
        rb"(?s)\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF.{4}WEBP|\0.{3}ftyp(?:hei|avif|mif)|II\*\0|MM\0\*",
        "a picture. Run text recognition (OCR) on it, or type its text.",
    ),
    (rb"SQLite format 3\0", "a database. If it is Anki's, export the deck as an .apkg file."),
)
_BINARY_SUFFIXES = (".pdf", ".docx", ".xlsx", ".pptx", ".apkg", ".colpkg")
_WEB_PAGE = re.compile(
    r"\W{0,4}?\s*(?:<\?xml[^>]*>\s*)?(?:<!--[^>]*>\s*)*<(?:!doctype\s+html|html|head|body|meta)[\s>]",
    re.IGNORECASE,
)
_BLOCK_TAG = re.compile(r"<(?:p|div|br|dl|table|[ou]l|h[1-6]|details|section)[\s/>]", re.IGNORECASE)
_DATA = re.compile(r'<\?xml|<svg\s|\s*[\[{][\s{]*"[^"\n]*"\s*:')
_DIRECTIVE = re.compile(r"^\.\. (?:[\w:-]+::|_[^:\n]+:$)", re.MULTILINE)
_NOT_REST = re.compile(r"^(?:```|#{1,6} |[^\t\n]+\t)", re.MULTILINE)


def binary_type(data: bytes, name: str) -> str | None:
    start = data[:1024]
    if start.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return "zipped"
    if _PDF.search(start):
        return "pdf"
    if start.startswith(_COMPOUND_FILE) and "EncryptedPackage".encode("utf-16-le") in data:
        raise encrypted()
    for signature, cause in _REFUSED:
        if re.match(signature, start):
            raise UnreadableNotes(f"The file is {cause}")
    if name.lower().endswith(_BINARY_SUFFIXES) and b"\0\0\0" in start:
        raise damaged()
    return None


def markup_type(text: str, name: str) -> str | None:
    start, suffix = text[:20_000], PurePath(name).suffix.lower()
    # Markdown and Anki's text exports hold tags too, so a fragment of a page needs its name or a closing tag.
    is_fragment = (
        _BLOCK_TAG.match(start.lstrip()) and text.rstrip().endswith(">") and not _NOT_REST.search(start)
    )
    if _WEB_PAGE.match(start) or (is_fragment and suffix not in (".md", ".csv")):
        return "html"
    if suffix in (".html", ".htm", ".xhtml") and _BLOCK_TAG.search(text):
        return "html"
    if _DATA.match(start[:1024]):
        raise UnreadableNotes(f"The file is a data file (JSON or XML), not notes. {SAVE_AS_TEXT}")
    if suffix in (".rst", ".rest") or (_DIRECTIVE.search(start) and not _NOT_REST.search(start)):
        return "rst"
    # In an export, a table is the content of a cell.
    if EMBEDDED_HTML.search(text) and suffix not in (".csv", ".tsv") and not start.startswith("#separator:"):
        return "embedded_html"
    return None


def encrypted() -> UnreadableNotes:
    return UnreadableNotes("The file is encrypted. Open it with its password, and save a copy without one.")


def damaged() -> UnreadableNotes:
    return UnreadableNotes("The file is damaged or incomplete. Download, save or export it again.")
