"""The HTML of an Anki field, in a package or a text export, as Markdown."""

import re
from html import unescape

from quizzes.notes.files import html
from quizzes.notes.text import visible

_SOUND = re.compile(r"\[sound:[^\[\]]*\]")
_TEX_MARKS = {"[$]": r"\(", "[/$]": r"\)", "[$$]": r"\[", "[/$$]": r"\]", "[latex]": "", "[/latex]": ""}


def field_text(field: str, writer: html.Writer) -> str:
    field = _SOUND.sub("", field)
    for mark, delimiter in _TEX_MARKS.items():
        field = field.replace(mark, delimiter)
    text = writer.text(html.parse(f"<div>{field}")) if "<" in field else " ".join(unescape(field).split())
    # A formula may run over several lines or tags. In code, the same signs are something else.
    return visible(text if "`" in text else html.with_dollars(text))
