"""The builder between two requests: what was typed, what a button does to it, and what is shown."""

from typing import Any

from django.http import QueryDict
from django.utils.translation import gettext as _

from quizzes.exposure import exposure
from quizzes.ids import ids_in
from quizzes.models import Course, Purpose, Question, Quiz, Slot
from quizzes.outline import Outline
from quizzes.proposal import propose_rules
from quizzes.services.capacity import MAX_QUESTIONS, Capacity
from quizzes.views.builder.layout import Layout, slots_of
from quizzes.views.builder.measured import measured_ranges
from quizzes.views.builder.rows import Lookup
from quizzes.views.builder.settings import SettingsForm
from quizzes.views.builder.tools import FOUND_AT_A_TIME, ProposalForm, SearchForm
from quizzes.views.kind_names import KIND_NAMES


class Builder:
    def __init__(self, course: Course, quiz: Quiz | None, data: QueryDict | None) -> None:
        self.course, self.quiz, self.is_posted = course, quiz, data is not None
        self.has_rows = quiz is None or quiz.is_draft
        self.layout = Layout(course, data)
        if quiz and data is None:
            self.layout.add_slots(quiz.slots.all())
        typed = self.layout.data if self.is_posted else None
        self.form = SettingsForm(typed, course, quiz)
        self.search, self.proposal = SearchForm(self.layout.data), ProposalForm(typed, course)
        self.purpose = self.form["purpose"].value()
        if self.purpose not in Purpose.values:
            self.purpose = self.form.initial["purpose"]
        # The id of the control to go on from, and words for a screen reader on what has happened.
        self.focus = self.report = ""

    def slots(self) -> list[Slot] | None:
        """None while a row has an error."""
        rows = self.layout.rows()
        return [slot for _row, slot in slots_of(rows)] if all(row.is_valid() for row in rows) else None

    def _valid_slots(self) -> list[Slot]:
        return [slot for _row, slot in slots_of(self.layout.rows())]

    def act(self, action: str) -> None:
        verb, _colon, target = action.partition(":")
        layout = self.layout
        if verb == "rule":
            self.focus = f"id_{layout.add('rule', count=1, kind=self._usual_kind())}-count"
        elif verb == "section":
            self.focus = f"id_{layout.add('section')}-heading"
        elif verb == "pick" and set(ids_in([target])) - set(layout.fixed_ids()):
            layout.add("fixed", question=target)
            self.report = _("The question has been added at the end.")
        elif verb == "remove":
            layout.remove(target)
            self.focus, self.report = "add-rule", _("Removed.")
        elif verb in ("up", "down") and target in layout.keys:
            layout.move(target, -1 if verb == "up" else 1)
            place = {"place": layout.keys.index(target) + 1, "rows": len(layout.keys)}
            self.report = _("Now row %(place)d of %(rows)d.") % place
        elif verb == "search":
            layout.data["search-after"] = target or "0"
        elif verb == "propose" and self.proposal.is_valid():
            self._propose()
        if verb != "propose":
            self.proposal.errors.clear()

    def _usual_kind(self) -> str:
        in_use = Question.objects.in_use().filter(course=self.course)
        return next((kind for kind in KIND_NAMES if in_use.filter(kind=kind).exists()), "choice")

    def _propose(self) -> None:
        minutes = self.proposal.cleaned_data["minutes"]
        held = self._valid_slots()
        added = propose_rules(self.course.pk, self.purpose, held, self.proposal.chosen(), minutes)
        self.layout.add_slots(added)
        if not added:
            self.proposal.add_error(
                None,
                _("Nothing was added: the quiz fills that time, or those topics have no more questions."),
            )
        elif self.layout.data.get("minutes"):
            self.layout.data["minutes"] = str(minutes)
        self.report = _("Questions added: %d.") % Outline(added).questions

    def checked(self) -> dict[str, Any]:
        """What changes while one types."""
        rows = self.layout.rows()
        placed = slots_of(rows)
        capacity = Capacity(self.course.pk, self.purpose, [slot for _row, slot in placed])
        measured = measured_ranges(capacity.candidates)
        for index, (row, slot) in enumerate(placed):
            if problem := capacity.shortfalls.get(index):
                is_split = len(row.slots("")) > 1
                row.shortfalls.append(f"{KIND_NAMES[slot.kind]} · {problem}" if is_split else problem)
            if not slot.is_fixed:
                row.supplies.append((KIND_NAMES[slot.kind], len(capacity.supply(slot))))
            if index in measured:
                row.measured.append((KIND_NAMES[slot.kind], measured[index]))
        outline = Outline(capacity.slots)
        limit = next(iter(ids_in([str(self.form["minutes"].value())])), 0)
        return {
            "rows": rows,
            "outline": outline,
            "most": MAX_QUESTIONS,
            "unfilled": sum(bool(row.problems) for row in rows),
            "too_long_for": limit if 0 < limit < outline.minutes else None,
        }

    def exposed(self) -> dict[str, Any]:
        slots = self._valid_slots()
        capacity = Capacity(self.course.pk, self.purpose, slots)
        is_secret = self.purpose != Purpose.PRACTICE and slots
        return {"exposure": exposure(self.course.pk, capacity, self.quiz) if is_secret else None}

    def found(self) -> dict[str, Any]:
        self.search.is_valid()
        after = self.search.cleaned_data.get("after")
        found = [] if after is None else self.search.found(self.course, after)
        return {
            "search": self.search,
            "has_searched": after is not None,
            "after": after,
            "found": found[:FOUND_AT_A_TIME],
            "more_after": found[-2].pk if len(found) > FOUND_AT_A_TIME else None,
            "picked": self.layout.fixed_ids(),
        }

    def context(self) -> dict[str, Any]:
        context = {"builder": self, "form": self.form, "quiz": self.quiz}
        if not self.has_rows:
            return context
        found = self.found()
        topics = Lookup(self.layout.topics, {}).topic_options(self.search.cleaned_data.get("topic"))
        return {**context, **self.checked(), **found, "proposal": self.proposal, "topic_options": topics}
