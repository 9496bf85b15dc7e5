"""Bullet outlines: a heading with its bullets, "term: definition" bullets, and defining sentences."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from quizzes.notes.checks import is_example
from quizzes.notes.heading_names import in_capitals, is_aspect, is_introduction, readable_case
from quizzes.notes.plain import without_markdown
from quizzes.notes.reading import Draft, Reading
from quizzes.notes.sentences import definitions
from quizzes.notes.shapes import (
    BULLET,
    MARKDOWN_HEADING,
    NUMBER,
    ends_sentence,
    is_name,
    is_question,
    is_verbatim,
    term_and_definition,
    without_bullet,
    without_hashes,
)
from quizzes.notes.text import Line

_DATE = re.compile(r"\d{3,4}s?(?: ?[:–-] +)")


@dataclass(slots=True)
class _Group:
    """A line that is no bullet, and the bullets below it."""

    head: Line | None
    bullets: list[Line] = field(default_factory=list)

    @property
    def name(self) -> str:
        text = without_markdown(without_hashes(self.head.text)) if self.head else ""
        return text.lstrip("*").removesuffix(":")


def fits(lines: Sequence[Line]) -> bool:
    bullets = sum(bool(BULLET.match(line.text)) for line in lines)
    return bullets >= max(2, 0.3 * len(lines))


def read(lines: Sequence[Line]) -> Reading:
    groups = list(_groups(lines))
    repeats = Counter(group.name.lower() for group in groups)
    reading = Reading()
    for before, group in zip([_Group(None), *groups], groups, strict=False):
        if group.head:
            _read_head(reading, group, group.head)
        if is_introduction(group.name) and not before.bullets and is_name(before.name):
            _read_bullets(reading, group.bullets, before)
        else:
            names_a_term = repeats[group.name.lower()] == 1 and _names_a_term(group)
            _read_bullets(reading, group.bullets, group if names_a_term or is_question(group.name) else None)
    reading.drafts.sort(key=lambda draft: draft.lines[0].number)
    return reading


def _groups(lines: Sequence[Line]) -> Iterator[_Group]:
    group = _Group(None)
    for at, line in enumerate(lines):
        before = group.bullets[-1] if group.bullets else None
        if _is_bullet(lines, at) or (before and _carries_on(before, lines[at : at + 3])):
            group.bullets.append(line)
        else:
            if group.head or group.bullets:
                yield group
            group = _Group(line)
    yield group


def _is_bullet(lines: Sequence[Line], at: int) -> bool:
    # A numbered line with bullets below it is a numbered heading.
    text, following = lines[at].text, lines[at + 1].text if at + 1 < len(lines) else ""
    return bool(BULLET.match(text) or (NUMBER.match(text) and not BULLET.match(following)))


def _carries_on(bullet: Line, upcoming: Sequence[Line]) -> bool:
    """Whether the first upcoming line, which has no bullet, belongs with the bullet before it."""
    line = upcoming[0]
    if is_verbatim(line.text):
        return True
    if not line.blanks_before and line.indent > bullet.indent:
        return True
    has_bullets = len(upcoming) > 1 and without_bullet(upcoming[1].text) != upcoming[1].text
    words = line.text.split()
    like_heading = 2 * sum(word[0].isupper() for word in words) > len(words) or line.text[0] in "#*"
    like_remark = is_name(line.text) and not (
        like_heading or is_question(line.text) or _DATE.match(line.text)
    )
    # Alone before the next heading, such a line is more likely a heading of a higher level.
    in_run = not BULLET.match(bullet.text) or (len(upcoming) > 2 and not BULLET.match(upcoming[2].text))
    return like_remark and in_run and not has_bullets and not NUMBER.match(bullet.text)


def _read_head(reading: Reading, group: _Group, head: Line) -> None:
    drafts = [] if group.bullets and is_name(group.name, words=10) else _defined(head, with_uses=True)
    if drafts:
        reading.drafts += drafts
    elif is_name(group.name, words=10):
        starts_section = (in_capitals(group.name) and not _DATE.match(head.text)) or MARKDOWN_HEADING.match(
            head.text
        )
        if not (group.bullets or reading.reasons or reading.drafts):
            reading.skip_stray(head, "heading")
        else:
            reading.skip([head], "heading")
        if starts_section or _lists_terms(group.bullets) > 2:
            reading.sections[head.number] = group.name
    else:
        reading.skip([head], "defines no term")


def _names_a_term(group: _Group) -> bool:
    steps = all(NUMBER.match(bullet.text) for bullet in group.bullets) and in_capitals(group.name)
    return (
        is_name(group.name, words=10)
        and not (is_aspect(group.name) or steps or "->" in group.name or "→" in group.name)
        and 2 * _lists_terms(group.bullets) <= len(_outermost(group.bullets))
    )


def _outermost(bullets: Sequence[Line]) -> list[Line]:
    return [bullet for bullet in bullets if bullet.indent <= bullets[0].indent]


def _lists_terms(bullets: Sequence[Line]) -> int:
    return sum(bool(_glossed(without_bullet(bullet.text))) for bullet in _outermost(bullets))


def _read_bullets(reading: Reading, bullets: Sequence[Line], owner: _Group | None) -> None:
    """The bullets make the back of the owner's card, and cards of their own where they define a term."""
    back: list[Line] = []
    list_indent: int | None = None
    for at, bullet in enumerate(bullets):
        if list_indent is not None and bullet.indent <= list_indent:
            list_indent = None
        # The items of an announced list, or of an answer, are not statements that stand alone.
        stands_alone = list_indent is None and not (owner and is_question(owner.name))
        drafts = _defined(bullet, with_uses=owner is None) if stands_alone else []
        if owner is None and stands_alone and not drafts:
            drafts = _nested_card(bullets, at)
        if owner:
            drafts = [draft for draft in drafts if draft.front.lower() not in owner.name.lower()]
        if bullet.text.endswith(":") and "following" in bullet.text:
            list_indent = bullet.indent
        reading.drafts += drafts
        reading.skip([bullet], "example" if is_example(bullet.text) else "defines no term")
        if not (drafts and bullet.text.rstrip(".").endswith(f"is called {drafts[0].front}")):
            back.append(bullet)
    if owner and owner.head and back:
        back = [bullet for bullet in back if not is_example(bullet.text)] or back
        name = without_bullet(_DATE.sub("", owner.name, count=1))
        front = readable_case(name) if " " in name else name
        reading.drafts.append(Draft(front, _text(back), [owner.head, *back]))


def _nested_card(bullets: Sequence[Line], at: int) -> list[Draft]:
    """A bullet that is only a name, explained by the bullets nested in it."""
    name = without_bullet(bullets[at].text)
    end = at + 1
    while end < len(bullets) and bullets[end].indent > bullets[at].indent:
        end += 1
    children = bullets[at + 1 : end]
    explains = any(len(child.text.split()) > 4 and not is_example(child.text) for child in children)
    if (
        not explains
        or _lists_terms(children)
        or not is_name(name, words=4)
        or name.endswith(":")
        or is_aspect(name)
    ):
        return []
    return [Draft(name, _text(children), bullets[at:end])]


def _text(bullets: Sequence[Line]) -> str:
    text = ""
    for bullet in bullets:
        wrapped = (
            without_bullet(bullet.text) == bullet.text
            and not bullet.blanks_before
            and not ends_sentence(text)
            and not (is_verbatim(bullet.text) or text.endswith(("```", "$$")))
        )
        text += (" " if wrapped else "\n") + without_bullet(bullet.text)
    return text.strip()


def _defined(line: Line, *, with_uses: bool) -> list[Draft]:
    text = without_markdown(without_bullet(line.text))
    if is_example(text) or is_verbatim(text) or text.startswith("!["):
        return []
    glossed = _glossed(text)
    found = [glossed] if glossed else definitions(text, with_uses=with_uses)
    return [Draft(term, back, [line]) for term, back in found]


def _glossed(text: str) -> tuple[str, str] | None:
    sides = term_and_definition(text)
    # "n = 3" and "1914: war begins" state a value and a date; they define no word.
    if sides and not sides[0][0].isdigit() and any(map(str.isalpha, sides[1])) and not is_aspect(sides[0]):
        return sides
    return None
