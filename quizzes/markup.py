"""Question text (Markdown with $...$ mathematics) as safe HTML."""

from functools import lru_cache
from html import escape
from typing import Any

from markdown_it import MarkdownIt
from math_core import LatexError, LatexToMathML
from mdit_py_plugins.dollarmath import dollarmath_plugin

_tex = LatexToMathML()


def _mathml(tex: str, options: dict[str, Any]) -> str:
    try:
        return _tex.convert_with_local_state(tex, displaystyle=options["display_mode"])
    except LatexError:
        return f"<code>{escape(tex)}</code>"


# Notes use "#" for "number of" and ">" for "more than". Nothing in a question may load or link to a site.
_markdown = (
    MarkdownIt("commonmark", {"html": False, "breaks": True})
    .enable("table")
    .disable(["heading", "lheading", "blockquote", "hr", "reference", "link", "image", "autolink", "entity"])
    .use(dollarmath_plugin, allow_labels=False, allow_space=False, allow_digits=False, renderer=_mathml)
)


@lru_cache(maxsize=4096)
def to_html(text: str) -> str:
    return str(_markdown.render(text))
