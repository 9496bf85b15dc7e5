"""Questions and answers in a few plain words."""

import re

from django.utils.translation import gettext as _

from grading.report.shapes import Chosen
from quizzes.kinds.options import letter
from quizzes.markup import figures_as_words
from quizzes.templatetags.display import as_plain_text

_MARKUP = re.compile(r"[*_`$|\\<&\[]")


def in_brief(markdown: str, length: int = 110) -> str:
    text = figures_as_words(markdown)[: 4 * length]
    text = " ".join((as_plain_text(text) if _MARKUP.search(text) else text).split())
    return text if len(text) <= length else text[:length].rsplit(" ", 1)[0].rstrip(".,:;") + "…"


def title_of(stem: str, concept: str, part: int | None) -> str:
    """A calculation has no one stem, and goes by its name."""
    title = in_brief(stem) or concept
    if part is None:
        return title
    return _("%(problem)s, part %(letter)s") % {"problem": title, "letter": letter(part).lower()}


def name_of(answer: Chosen) -> str:
    if answer["option"] is not None:
        return f"{letter(answer['option'])} (“{in_brief(answer['text'], 60)}”)"
    return f"“{answer['text'] if answer['outcome'] == 'typed' else in_brief(answer['text'], 200)}”"
