"""A text's lines as layouts see them: code and formulas in one piece, and the page's markup gone."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from quizzes.notes.reading import Reading
from quizzes.notes.shapes import FENCE, MARKDOWN_HEADING, RULE, is_name, is_question, is_verbatim, joined
from quizzes.notes.text import Line

_MAX_FORMULA_LINES = 60
_ONLY_MARKUP = re.compile(
    r"(?:</?(?:b|i|br|hr|div|p|span|a|details|figure|figcaption|section|center|table|thead|tbody|tr|td)"
    r"\b[^<>]*>\s*|&nbsp;)+"
    # Attribute lists, the end of a block, and the targets of links.
    r"|\{:[^{}]*\}|\^|\[[^\[\]]+\]: +(?:https?://|[./#])\S*(?: .*)?"
)
_HTML_BLOCK = re.compile(r"<(table|dl)\b", re.IGNORECASE)
_NAVIGATION = re.compile(
    # A link within the page, alone or as an entry of a table of contents.
    r"[-*+|\d.) ]{0,20}\[[^\[\]]{1,300}\]\(#[^()\s]*\)[*| ]{0,200}"
    # What Quizlet's page has above the cards.
    r"|Terms in this set \(\d+\)"
)
_NUMBERED_HEADING = re.compile(r"(\d{1,4}\.) +(#{1,6}) ++(.+)")
_COMMENT = re.compile(r"<!--.*-->")
_ASIDE = re.compile(
    r"(?<=[*)\]])\{:[^{}\n]{0,300}\}| ?<!--[^\n<>]{0,300}-->$"
    # The target of a link, and the tag by which a note-taking program finds its cards.
    r"|(?<!`)<a (?:name|id)=[^<>]{1,200}></a>| #(?:flash)?card$"
)
_HTML_HEADING = re.compile(r"<h([1-6])\b[^<>]*>(.+)</h\1>")
_SUMMARY = re.compile(r"(?:<details\b[^<>]*>\s*)?<summary>(.*)</summary>(?:\s*<(?:br ?/?|[bip])>)*")
_FOLDED = re.compile(r"((?:<details\b[^<>]*>\s*)?<summary>.{1,500}?</summary>)(.+)</details>")
_TEXT_FENCE = re.compile(r"(?:`{3,}|~{3,}) ?(?:csv|tsv|te?xt|plaintext|markdown|md)?", re.IGNORECASE)
_SETTING = re.compile(r"([a-z][\w-]*):(?: ++(.*))?")
_QUOTED = re.compile(r"> ?(?:\[!\w+\][+-]? )?(?=\S)")
_MAX_SETTINGS = 40


def content_lines(lines: Sequence[Line], reading: Reading) -> list[Line]:
    """The lines that can hold cards. The others are skipped in `reading`."""
    blocks = list(
        _unfolded(_with_whole_summaries(list(_with_blocks(_after_front_matter(lines, reading))), reading))
    )
    kept: list[Line] = []
    gap = 0
    for line, is_markup in zip(blocks, _markup(blocks), strict=True):
        if is_markup:
            reading.skip([line], "markup")
            gap = max(gap, line.blanks_before, line.text == "^")
        else:
            kept.append(_as_markdown(replace(line, blanks_before=gap) if gap > line.blanks_before else line))
            gap = 0
    return _with_underlined_headings(kept, reading)


def unfenced(lines: Sequence[Line]) -> Sequence[Line]:
    """The inside of a text that is nothing but one fenced block, as when it was copied from a chat."""
    opening = _TEXT_FENCE.fullmatch(lines[0].text)
    is_wrapped = opening and len(lines) > 2 and block_end(lines, 0, set()) == len(lines) - 1
    return lines[1:-1] if is_wrapped else lines


def inner_lines(lines: Sequence[Line], content: Sequence[Line]) -> dict[int, Sequence[Line]]:
    """The file's own lines that each block of code or mathematics stands for, by the number of its first."""
    blocks = {line.number: line.text for line in content if "\n" in line.text}
    return {
        line.number: lines[at : at + sum(map(bool, blocks[line.number].split("\n")))]
        for at, line in enumerate(lines)
        if line.number in blocks
    }


def _after_front_matter(lines: Sequence[Line], reading: Reading) -> Sequence[Line]:
    if len(lines) < 3 or lines[0].text != "---" or lines[1].blanks_before:
        return lines
    end = next((at for at, line in enumerate(lines[:_MAX_SETTINGS]) if at and line.text == "---"), 0)
    settings = [_SETTING.fullmatch(line.text) for line in lines[1:end] if not line.raw.startswith((" ", "-"))]
    if not settings or not all(settings):
        return lines
    values = {found[1]: found[2] or "" for found in settings if found}
    reading.title = (values.get("title") or values.get("name") or "").strip("\"'")
    reading.skip(lines[: end + 1], "front matter")
    return lines[end + 1 :]


def _with_blocks(lines: Sequence[Line]) -> Iterator[Line]:
    at = 0
    unclosed: set[str] = set()
    while at < len(lines):
        end = block_end(lines, at, unclosed)
        line = lines[at]
        yield line if end == at else replace(line, text=joined(lines[at : end + 1], verbatim=True))
        at = end + 1


def block_end(lines: Sequence[Line], start: int, unclosed: set[str]) -> int:
    """The index of the line that closes the block opened at `start`; `start` itself if there is none."""
    text = lines[start].text
    if (text.count("$$") % 2 and (text.startswith("$$") or text.endswith("$$"))) or text == r"\[":
        closer = r"\]" if text == r"\[" else "$$"
        following = range(start + 1, min(start + _MAX_FORMULA_LINES, len(lines)))
        end = next((at for at in following if closer in lines[at].text), start)
        return end if lines[end].text.count(closer) == 1 else start
    if (tag := _HTML_BLOCK.match(text)) and (closer := f"</{tag[1]}>") not in text and closer not in unclosed:
        end = next((at for at in range(start, len(lines)) if closer in lines[at].text), start)
        unclosed.update([closer] * (end == start))
        return end
    fence = FENCE.search(text[-80:]) if "```" in text or text.startswith("~~~") else None
    if not fence or text.count(fence[1]) > 1 or fence[1][0] in unclosed:
        return start
    for at in range(start + 1, len(lines)):
        if lines[at].text.startswith(fence[1]) and not lines[at].text.strip(fence[1][0]):
            return at
    # Searching again from each later fence would take quadratic time.
    unclosed.add(fence[1][0])
    return start


def _with_whole_summaries(lines: Sequence[Line], reading: Reading) -> Iterator[Line]:
    """A summary whose tags are on lines of their own, as one line."""
    at = 0
    while at < len(lines):
        line = lines[at]
        if line.text.endswith("<summary>") and at + 2 < len(lines) and lines[at + 2].text == "</summary>":
            reading.skip([line, lines[at + 2]], "markup")
            yield replace(lines[at + 1], text=f"<summary>{lines[at + 1].text}</summary>", blanks_before=1)
            at += 3
        else:
            yield line
            at += 1


def _unfolded(lines: Iterable[Line]) -> Iterator[Line]:
    """A summary and the text that it hides, on lines of their own."""
    for line in lines:
        if folded := _FOLDED.fullmatch(line.text):
            yield replace(line, text=folded[1])
            if hidden := folded[2].strip():
                yield replace(line, text=hidden, blanks_before=0)
        else:
            yield line


def _markup(lines: Sequence[Line]) -> list[bool]:
    marks = [
        any(form.fullmatch(line.text) for form in (_ONLY_MARKUP, _COMMENT, _NAVIGATION)) for line in lines
    ]
    opened = None
    for at, line in enumerate(lines):
        if line.text.startswith("<!--") and "-->" not in line.text:
            opened = at
        elif opened is not None and line.text.endswith("-->"):
            marks[opened : at + 1] = [True] * (at + 1 - opened)
            opened = None
        elif (summary := _SUMMARY.fullmatch(line.text)) and at and is_question(lines[at - 1].text):
            # Below a question, this is the "Show answer" button.
            marks[at] = not is_question(summary[1])
    return marks


def _as_markdown(line: Line) -> Line:
    if "\n" not in line.text and (bare := _ASIDE.sub("", line.text).strip()) not in ("", line.text):
        line = replace(line, text=bare)
    if numbered := _NUMBERED_HEADING.fullmatch(line.text):
        return replace(line, text=f"{numbered[2]} {numbered[1]} {numbered[3]}")
    if line.text[0] not in "<>":
        return line
    if heading := _HTML_HEADING.fullmatch(line.text):
        return replace(line, text=f"{'#' * int(heading[1])} {heading[2].strip()}")
    if summary := _SUMMARY.fullmatch(line.text):
        name = re.sub(r"</?(?:b|strong)>|\*\*", "", summary[1]).strip()
        return replace(line, text=f"**{name}**")
    # ">" also stands for "more than".
    quote = _QUOTED.match(line.text)
    if quote and re.match(r"[^\W\d]|\*\*", line.text[quote.end() :]):
        return replace(line, text=line.text[quote.end() :])
    return line


def _with_underlined_headings(lines: list[Line], reading: Reading) -> list[Line]:
    underlined = {
        at
        for at, (line, below) in enumerate(pairwise(lines))
        if below.text[0] in "-="
        and RULE.fullmatch(below.text)
        and not below.blanks_before
        and (at == 0 or line.blanks_before)
        and (is_name(line.text, words=12) or is_question(line.text))
        and not (is_verbatim(line.text) or MARKDOWN_HEADING.match(line.text) or RULE.fullmatch(line.text))
        # Three dashes after a short answer part two cards.
        and (below.text[0] == "=" or len(below.text) > 3 or lines[1].text == "---")
    }
    if any(
        line.text.startswith("---") and not line.blanks_before and at - 1 not in underlined
        for at, line in enumerate(lines[1:], start=1)
    ):
        underlined = {at for at in underlined if lines[at + 1].text[0] == "="}
    reading.skip([lines[at + 1] for at in underlined], "markup")
    return [
        replace(line, text=f"{'#' if lines[at + 1].text[0] == '=' else '##'} {line.text}")
        if at in underlined
        else line
        for at, line in enumerate(lines)
        if at - 1 not in underlined
    ]
