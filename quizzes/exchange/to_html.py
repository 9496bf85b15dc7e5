"""A question's Markdown as the HTML that another system shows."""

import re
from collections.abc import Callable, Sequence
from html import escape, unescape
from typing import Any

from markdown_it.renderer import RendererHTML
from markdown_it.token import Token
from markdown_it.utils import OptionsDict

from quizzes.markup import FIGURE, figures_as_words, tokens_of

_NOTHING_SPECIAL = re.compile(r"(?![-+ ]|\d+[.)](?: |$))[^\\$*_`~\[\n\t]*")
_OPTIONS: Any = OptionsDict({"xhtmlOut": True, "breaks": True, "langPrefix": "", "highlight": None})  # type: ignore[typeddict-item]


def tex(formula: str, display: bool) -> str:
    """For MathJax, which Moodle, Canvas and Anki all run."""
    formula = escape(" ".join(formula.split()), quote=False)
    return rf"\[{formula}\]" if display else rf"\({formula}\)"


class Html(RendererHTML):
    """It is also well-formed XML, on one line."""

    def __init__(
        self, address: Callable[[str], str | None], formula: Callable[[str, bool], str] = tex
    ) -> None:
        """`address` says where the other system will find a picture, if it is to be had."""
        super().__init__()
        self._address, self._formula = address, formula

    def blocks(self, text: str) -> str:
        if _NOTHING_SPECIAL.fullmatch(text):
            return f"<p>{escape(text, quote=False)}</p>" if text else ""
        before, *rest = FIGURE.split(text)
        parts = [self._rendered(before)]
        for description, source, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
            parts += [f"<p>{self._image(description, source)}</p>", self._rendered(after)]
        return "".join(parts)

    def inline(self, text: str) -> str:
        """Without a paragraph around it, if it has only one."""
        html = self.blocks(text)
        return (
            html[3:-4]
            if html.startswith("<p>") and html.endswith("</p>") and html.count("<p>") == 1
            else html
        )

    def _rendered(self, text: str) -> str:
        tokens = tokens_of(text)
        for token in tokens:
            # QTI allows no style.
            token.attrs.pop("style", None)
        return str(self.render(tokens, _OPTIONS, {})).replace("\n", "")

    def _image(self, description: str, source: str) -> str:
        if address := self._address(source):
            return f'<img src="{escape(address)}" alt="{escape(description)}" />'
        return escape(f"(Picture: {description})")

    # The renderer finds these by the names of the tokens.

    def picture(self, tokens: Sequence[Token], at: int, *_: Any) -> str:
        return self._image(str(tokens[at].attrs["alt"]), str(tokens[at].attrs["src"]))

    def math_inline(self, tokens: Sequence[Token], at: int, *_: Any) -> str:
        return self._formula(tokens[at].content, False)

    def math_block(self, tokens: Sequence[Token], at: int, *_: Any) -> str:
        return f"<p>{self._formula(tokens[at].content, True)}</p>"

    def fence(self, tokens: Sequence[Token], at: int, *_: Any) -> str:
        code = escape(tokens[at].content.rstrip("\n"), quote=False).replace("\n", "<br />")
        return f"<pre>{code}</pre>"

    code_block = fence  # type: ignore[assignment]


_WORDS = Html(lambda source: None)


def plain_text(text: str, between: str = " ") -> str:
    """For a field that takes no markup. Formulas stay, for MathJax."""
    if _NOTHING_SPECIAL.fullmatch(text):
        return text
    html = re.sub(r"</(?:p|li|tr|pre)>|<br />", "\n", _WORDS.blocks(figures_as_words(text)))
    words = unescape(re.sub(r"<[^<>]*>", "", re.sub(r"</t[dh]>(?=<t[dh])", " | ", html)))
    return between.join(filter(None, (line.strip() for line in words.split("\n"))))


def loses_layout(text: str) -> bool:
    """Whether `plain_text` takes more from it than emphasis."""
    return bool(re.search(r"!\[|```|^\|", text, re.MULTILINE))
