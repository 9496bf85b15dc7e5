"""Signs that a card means literally, kept from Markdown."""

import re

from quizzes.notes.verbatim import covered, outside_verbatim

_EMPHASIS = re.compile(r"(?<![\w*\\])(\*{1,2}|_)(?=[^\W\d_])([^*_\n]{1,200}?)(?<=[^\s\\])\1(?![\w*])")
_LITERAL_BACKSLASH = re.compile(r"\\(?=[!-/:-@\[-`{-~]|$)", re.MULTILINE)
_SIGNS = re.compile(r"\*+|_+")
_LIST_MARK = re.compile(r"^ {0,3}(?:\d{1,9}(?=[.)](?:\s|$))|(?=[-+*](?:\s|$)))", re.MULTILINE)
_MAY_NEED_ESCAPING = re.compile(r"[\\*_]|^ {0,3}[-+\d]", re.MULTILINE)


def escaped(text: str) -> str:
    """The text with a backslash before what Markdown would swallow, and nothing else."""
    if not _MAY_NEED_ESCAPING.search(text):
        return text
    text = outside_verbatim(text, _LITERAL_BACKSLASH, r"\\\\")
    prose = covered(text)
    places = {found.end() for found in _LIST_MARK.finditer(prose)}
    meant = {edge for found in _EMPHASIS.finditer(prose) for edge in (found.start(), found.end(2))}
    stray = [run for run in _SIGNS.finditer(prose) if run.start() not in meant and _could_emphasise(run)]
    if len(stray) + len(meant) > 1:
        places.update(place for run in stray for place in range(*run.span()))
    return "".join(f"\\{sign}" if place in places else sign for place, sign in enumerate(text))


def _could_emphasise(run: re.Match[str]) -> bool:
    before, after = run.string[max(0, run.start() - 1) : run.start()], run.string[run.end() : run.end() + 1]
    # Next to code or mathematics, a covering letter hides the punctuation that Markdown sees.
    inside_a_word = run[0][0] == "_" and before.isalnum() and after.isalnum() and "X" not in before + after
    return bool((before + after).strip()) and not inside_a_word


def without_emphasis(text: str) -> str:
    signs = {
        place
        for found in _EMPHASIS.finditer(covered(text))
        for place in (*range(*found.span(1)), *range(found.end(2), found.end()))
    }
    return "".join(sign for place, sign in enumerate(text) if place not in signs) if signs else text
