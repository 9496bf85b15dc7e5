"""A file's own markup, taken off a card's text."""

import html
import re

_CODE = re.compile(r"(```[^`]*```|`[^`\n]+`)")
_BOLD = re.compile(r"(?<![\w*)])\*\*(?=\S)([^*\n]{1,500})(?<=\S)\*\*(?![\w*])")
_LINK = re.compile(r"(?<![!\w\]])\[([^\[\]\n]{1,200})\]\((?:https?:|#|\.)[^()\s]{0,500}\)")
_BREAK_TAG = re.compile(r"<br ?/?>|</(?:p|div|li|tr)>|<[ou]l\b[^<>]{0,300}>", re.IGNORECASE)
_TAG = re.compile(
    r"</?(?:[abiup]|em|strong|span|div|font|code|pre|li|[ou]l|table|tbody|t[rdh])(?: [\w-]+=[^<>]{0,300})?>",
    re.IGNORECASE,
)


def without_markdown(text: str) -> str:
    if "**" not in text and "](" not in text:
        return text
    parts = _CODE.split(text)
    parts[::2] = [_LINK.sub(r"\1", _BOLD.sub(r"\1", part)) for part in parts[::2]]
    return "".join(parts)


def without_html(text: str) -> str:
    text = html.unescape(_TAG.sub("", _BREAK_TAG.sub("\n", text))).replace("\xa0", " ")
    return "\n".join(line.strip() for line in text.split("\n") if line.strip())
