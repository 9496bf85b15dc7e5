"""The builder's rows in their order. They travel in the form, so nothing is stored until Save."""

import re
from collections.abc import Iterable
from itertools import groupby, pairwise

from django.core.exceptions import BadRequest
from django.http import QueryDict

from quizzes.ids import ids_in
from quizzes.models import Course, Question, Slot, Status
from quizzes.services.capacity import MAX_QUESTIONS
from quizzes.templatetags.display import points
from quizzes.views.builder.rows import FixedRow, Lookup, Row, RuleRow, SectionRow

MAX_ROWS = 2 * MAX_QUESTIONS
_ROWS: dict[str, type[Row]] = {row.name: row for row in (SectionRow, RuleRow, FixedRow)}
_KEY = re.compile(f"({'|'.join(_ROWS)})([0-9]{{1,9}})")


class Layout:
    def __init__(self, course: Course, data: QueryDict | None) -> None:
        self.course, self.data = course, data.copy() if data else QueryDict(mutable=True)
        self.keys = list(dict.fromkeys(self.data.getlist("row")))
        if len(self.keys) > MAX_ROWS or not all(map(_KEY.fullmatch, self.keys)):
            raise BadRequest
        self.topics = list(course.topics.order_by("title"))

    def add(self, name: str, **values: object) -> str:
        """Returns the new row's key."""
        key = f"{name}{max((int(_parts(key)[1]) for key in self.keys), default=0) + 1}"
        if len(self.keys) < MAX_ROWS:
            self.keys.append(key)
        for field, value in {"points": 1, "level": "medium", **values}.items():
            self.data[f"{key}-{field}"] = "" if value is None else str(value)
        return key

    def add_slots(self, slots: Iterable[Slot]) -> None:
        for number, (section, its) in enumerate(groupby(slots, lambda slot: slot.section)):
            if section or number:
                self.add("section", heading=section)
            waiting = list(its)
            while waiting:
                slot = waiting.pop(0)
                shared = {"points": points(slot.points), "level": slot.level, "as_choice": slot.as_choice}
                if slot.is_fixed:
                    self.add("fixed", question=slot.question_id, **shared)
                    continue
                numeric = waiting.pop(0).count if waiting and _is_one_rule(slot, waiting[0]) else 0
                shared |= {"topic": slot.topic_id, "kind": slot.kind, "only_reserved": slot.only_reserved}
                self.add("rule", count=slot.count + numeric, numeric=numeric or None, **shared)

    def fixed_ids(self) -> list[int]:
        return ids_in(self.data.get(f"{key}-question", "") for key in self.keys)

    def remove(self, key: str) -> None:
        """A section's questions stay."""
        self.keys = [each for each in self.keys if each != key]

    def move(self, key: str, step: int) -> None:
        """A section takes its questions along. With no section to pass, its heading moves by a row."""
        starts = [index for index, each in enumerate(self.keys) if each.startswith(SectionRow.name)]
        sections = [self.keys[start:end] for start, end in pairwise([*starts, len(self.keys)])]
        headings = [section[0] for section in sections]
        if key in headings and 0 <= (place := headings.index(key) + step) < len(sections):
            sections.insert(place, sections.pop(place - step))
            self.keys[starts[0] :] = [each for section in sections for each in section]
        elif key in self.keys and 0 <= (place := self.keys.index(key) + step) < len(self.keys):
            self.keys.insert(place, self.keys.pop(place - step))

    def rows(self) -> list[Row]:
        lookup = Lookup(self.topics, self._fixed_questions())
        return [_ROWS[_parts(key)[0]](self.data, key, lookup) for key in self.keys]

    def _fixed_questions(self) -> dict[int, Question]:
        """One that was edited in another tab is followed to its new version."""
        in_course = Question.objects.filter(course=self.course).select_related("topic", "difficulty")
        found = in_course.in_bulk(self.fixed_ids())
        for pk, old in found.items():
            if old.status == Status.WITHDRAWN:
                newer = in_course.current().filter(kind=old.kind, subject=old.subject, form=old.form)
                found[pk] = newer.filter(concept=old.concept_id, pk__gt=pk).first() or old
        return found


def slots_of(rows: Iterable[Row]) -> list[tuple[Row, Slot]]:
    """Leaves out the rows that have an error."""
    section = ""
    found: list[tuple[Row, Slot]] = []
    for row in filter(Row.is_valid, rows):
        section = row.cleaned_data.get("heading", section)
        found += [(row, slot) for slot in row.slots(section)]
    return found


def _parts(key: str) -> tuple[str, ...]:
    match = _KEY.fullmatch(key)
    assert match
    return match.groups()


def _is_one_rule(first: Slot, second: Slot) -> bool:
    alike = ("is_fixed", "topic_id", "points", "level", "as_choice", "only_reserved")
    return first.kind != second.kind == "numeric" and all(
        getattr(first, name) == getattr(second, name) for name in alike
    )
