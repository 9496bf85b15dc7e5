"""Question text (Markdown with $...$ mathematics) as safe HTML."""

import re
from functools import lru_cache
from html import escape
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.dollarmath import dollarmath_plugin

from quizzes.notes.cards import PICTURE
from quizzes.tex import mathml_of

# A figure is a line of its own. As an <img>, its SVG can run no script and fetch nothing.
FIGURE = re.compile(r"^!\[([^\[\]\n]*)\]\((data:image/svg\+xml;base64,[A-Za-z0-9+/=]+)\)$", re.MULTILINE)

_TIMES = re.compile(r"(?<=[0-9])\*(?=[A-Za-z0-9(])|(?<=[A-Za-z0-9)])\*\*?(?=[0-9])|(?<=\))\*(?=\()")


def _mathml(tex: str, options: dict[str, Any]) -> str:
    return mathml_of(tex, display=options["display_mode"]) or f"<code>{escape(tex)}</code>"


def _picture(state: StateInline, silent: bool) -> bool:
    """The one image that text may hold: a stored picture, by its digest."""
    found = PICTURE.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    if not silent:
        token = state.push("picture", "img", 0)
        token.attrs = {"src": f"/pictures/{found[2]}", "alt": found[1].strip() or "Picture"}
    state.pos = found.end()
    return True


def _times(state: StateInline, silent: bool) -> bool:
    """The stars in 2*3*4 are arithmetic. As emphasis they would show 234."""
    found = _TIMES.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    if not silent:
        state.pending += found[0]
    state.pos = found.end()
    return True


# Notes use "#" for "number of" and ">" for "more than". Nothing in a question may load or link to a site.
_markdown = (
    MarkdownIt("commonmark", {"html": False, "breaks": True})
    .enable("table")
    .disable(["heading", "lheading", "blockquote", "hr", "reference", "link", "image", "autolink", "entity"])
    .use(dollarmath_plugin, allow_labels=False, allow_space=False, allow_digits=False, renderer=_mathml)
)
_markdown.inline.ruler.push("picture", _picture)
_markdown.inline.ruler.before("emphasis", "times", _times)


def tokens_of(text: str) -> list[Token]:
    """For text without figures."""
    return _markdown.parse(text)


@lru_cache(maxsize=4096)
def to_html(text: str) -> str:
    before, *rest = FIGURE.split(text)
    parts = [_markdown.render(before)]
    for alternative, source, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        parts += [_figure(escape(alternative), source), _markdown.render(after)]
    return "".join(parts)


def _figure(alternative: str, source: str) -> str:
    return (
        f'<figure><img src="{source}" alt="{alternative}">'
        f"<details><summary>The figure in words</summary>{alternative}</details></figure>\n"
    )


def figures_as_words(text: str) -> str:
    return PICTURE.sub(r"[Picture: \1]", FIGURE.sub(r"[Figure: \1]", text))
