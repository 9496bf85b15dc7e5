"""What an instructor should know, in plain words, each with the thing to do about it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import get_args

import numpy as np
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from grading.report.shapes import Action, Chosen, Finding, FindingKind, QuestionReport, Report
from grading.report.sheet import Item, Sheet
from grading.report.tally import Tallies, Tally
from grading.report.wording import name_of
from grading.statistics.fairness import HarderVariant, harder_variants
from grading.statistics.items import ItemStatistics
from grading.statistics.miskeys import better_key
from grading.statistics.options import unused_options
from grading.statistics.responses import numbered
from quizzes.evidence import FEWEST_RESPONSES
from quizzes.kinds.options import letter
from quizzes.templatetags.display import points, share
from quizzes.views.kind_names import KIND_NAMES

# The share of the class that makes a mistake common. Guessing alone gives each option a good share.
_COMMON_TYPED, _COMMON_OPTION, _COMMON_OF_TWO = 0.25, 0.35, 0.6
_HARD_QUESTION, _HARD_SLOT = 0.3, 0.5


def findings(report: Report, sheet: Sheet, tallies: Tallies, statistics: ItemStatistics) -> list[Finding]:
    """The most urgent kinds first. A question whose key is in doubt gets no other finding."""
    about = [_About(report, at, item, tallies) for at, item in enumerate(sheet.items)]
    found, doubted, backwards = [], set(), statistics.works_backwards
    for at in np.argsort(statistics.difficulty, kind="stable").tolist():
        question = about[at]
        if question.figures["students"] < FEWEST_RESPONSES:
            continue
        if fault := question.miskeyed() or (question.works_backwards() if backwards[at] else None):
            doubted.add(at)
            found.append(fault)
        else:
            lesson = question.common_mistake() or question.hard()
            found += filter(None, [lesson, question.unused_option()])
    found += _hard_slots(
        report, {at for each in doubted for at in sheet.slots[sheet.slot[sheet.by_item[each]]]}
    )
    found += _harder_siblings(sheet, about, doubted)
    found += _harder_draws(report)
    return sorted(found, key=lambda each: (get_args(FindingKind).index(each["kind"]), -(each["share"] or 0)))


def _link(label: str, url: str, *, instructors_only: bool = True) -> Action:
    return Action(label=label, url=url, method="get", instructors_only=instructors_only)


def _follow_up(quiz: int, **source: int) -> Action:
    url = reverse("follow_up", args=[quiz], query=source)
    return Action(label=_("Draft a follow-up quiz"), url=url, method="post", instructors_only=True)


@dataclass(frozen=True)
class _About:
    """The findings about one question."""

    report: Report
    at: int
    item: Item
    tallies: Tallies

    @property
    def figures(self) -> QuestionReport:
        return self.report["questions"][self.at]

    @property
    def tally(self) -> Tally:
        return self.tallies[self.at]

    def finding(self, kind: FindingKind, headline: str, detail: str, action: Action) -> Finding:
        return Finding(
            kind=kind,
            question=self.item.question,
            part=self.item.part,
            better_key=None,
            share=None,
            subject=self.figures["title"],
            headline=headline,
            detail=detail,
            action=action,
        )

    def regrade(self, label: str, **query: int | str) -> Action:
        return _link(label, reverse("regrade", args=[self.report["quiz"], self.item.question], query=query))

    def miskeyed(self) -> Finding | None:
        if self.item.is_calculation or self.item.kind == "multiple":
            return None
        given = [answer for answer in self.tally.answers if answer["outcome"] != "blank"]
        keys = [at for at, answer in enumerate(given) if answer["correct"]]
        better = better_key(self.tally.choices.of(slice(len(given))), keys)
        if better is None or (rival := given[better])["outcome"] in ("wrong", "partly_right"):
            return None
        strongest = self.tally.thirds[-1]
        detail = _("Of the strongest third, %(rival)s gave %(answer)s, and %(key)s gave the key.") % {
            "rival": share(rival["by_third"][-1] / strongest),
            "answer": name_of(rival),
            "key": share(sum(given[key]["by_third"][-1] for key in keys) / strongest),
        }
        headline, preview = (
            _("Probably miskeyed: strong students gave another answer"),
            _("Preview the regrade"),
        )
        if (option := rival["option"]) is not None:
            headline = _("Probably miskeyed: strong students chose %s") % letter(option)
            action = self.regrade(preview, action="key", option=option)
        elif rival["outcome"] == "typed":
            action = self.regrade(
                preview, action="accept" if self.item.kind == "short" else "key", text=rival["text"]
            )
        else:
            action = self.regrade(_("Check the key"))
        return self.finding("miskeyed", headline, detail, action) | {"better_key": option}

    def works_backwards(self) -> Finding:
        detail = _("Its discrimination is %.2f. The key may be wrong, or the wording may be misleading.")
        return self.finding(
            "works_backwards",
            _("Strong students do worse on this than weak ones"),
            detail % (self.figures["discrimination"] or 0),
            self.regrade(_("Check the key, or void it")),
        )

    def common_mistake(self) -> Finding | None:
        answers = self.tally.answers
        named = [place for place, answer in enumerate(answers) if answer["text"] and not answer["correct"]]
        if not named:
            return None
        place = max(named, key=lambda place: answers[place]["count"])
        mistake, asked = answers[place], self.figures["students"]
        if mistake["count"] / self.figures["responses"] < self._common(mistake):
            return None
        students = self.tallies.students_who(self.at, self.tally.groups[place])
        detail = _("%(students)d of the %(asked)d students who were asked:") % {
            "students": students,
            "asked": asked,
        }
        headline = _("%s of the class made the same mistake")
        if asked < self.report["students"]:
            headline = _("%s of those asked made the same mistake")
        finding = self.finding(
            "common_mistake",
            headline % share(students / asked),
            f"{detail} {name_of(mistake)}",
            _follow_up(self.report["quiz"], question=self.item.question),
        )
        return finding | {"share": round(students / asked, 6)}

    def _common(self, mistake: Chosen) -> float:
        if mistake["option"] is None:
            return _COMMON_TYPED
        of_two = len(self.item.marking["options"]) == 2 or self.item.kind == "multiple"
        return _COMMON_OF_TWO if of_two else _COMMON_OPTION

    def hard(self) -> Finding | None:
        if (right := self.figures["difficulty"] or 0) >= _HARD_QUESTION:
            return None
        return self.finding(
            "hard_question",
            _("Only %s got this right") % share(right),
            _("No one wrong answer stands out. It may need teaching again."),
            _follow_up(self.report["quiz"], question=self.item.question),
        )

    def unused_option(self) -> Finding | None:
        if self.item.kind != "choice" or not self.item.is_current:
            return None
        options = [answer for answer in self.tally.answers if answer["option"] is not None]
        keys = [at for at, answer in enumerate(options) if answer["correct"]]
        if not (unused := unused_options([answer["count"] for answer in options], keys)):
            return None
        detail = _(
            "None of %(students)d students chose %(options)s. A likelier option would make guessing harder."
        )
        return self.finding(
            "unused_option",
            ngettext("Nobody picks option %s", "Nobody picks options %s", len(unused))
            % ", ".join(map(letter, unused)),
            detail
            % {
                "students": self.figures["students"],
                "options": ", ".join(name_of(options[at]) for at in unused),
            },
            _link(_("Edit the question"), reverse("edit_question", args=[self.item.question])),
        )


def _general(kind: FindingKind, subject: str, headline: str, detail: str, action: Action) -> Finding:
    return Finding(
        kind=kind,
        question=None,
        part=None,
        better_key=None,
        share=None,
        subject=subject,
        headline=headline,
        detail=detail,
        action=action,
    )


def _hard_slots(report: Report, with_doubted_keys: set[int]) -> Iterator[Finding]:
    """A small class gives no one question enough responses, but still shows what it has not learnt."""
    for slot in sorted(report["slots"], key=lambda slot: slot["difficulty"] or 0):
        right = slot["difficulty"] or 0
        is_known = slot["responses"] >= FEWEST_RESPONSES and slot["slot"] not in with_doubted_keys
        if is_known and slot["questions"] > 1 and right < _HARD_SLOT:
            yield _general(
                "hard_slot",
                f"{slot['topic'] or _('Any topic')} · {KIND_NAMES[slot['kind']]}",
                _("The class got only %s of these right") % share(right),
                _("That is over %(responses)d answers to %(questions)d questions.") % slot,
                _follow_up(report["quiz"], slot=slot["slot"]),
            )


def _harder_siblings(sheet: Sheet, about: list[_About], doubted: set[int]) -> Iterator[Finding]:
    """Each calculation's hardest variant, and each slot's hardest question that only some drew."""
    responses = sheet.responses
    students = np.array([each.figures["students"] for each in about])
    trusted = ~np.isin(responses.item, list(doubted))
    item, slot, variant = (each[trusted] for each in (responses.item, sheet.slot, sheet.variant))
    credit = responses.credit[trusted]
    if not len(item):
        return
    # A calculation can be easy in one slot and hard in another, on purpose.
    first, family = numbered(slot, item)
    sample, member = numbered(family, variant)
    # Variants are compared only within a question that has enough students.
    known = students[item] >= FEWEST_RESPONSES
    for found in _one_a_family(harder_variants(credit[known], member[known], family[known])):
        question, variant_id = (
            about[item[sample[found.variant]]],
            int(sheet.variants[variant[sample[found.variant]]]),
        )
        yield question.finding(
            "harder_variant",
            _("One variant is much harder than its siblings"),
            _comparison(found, _("on the other variants")),
            question.regrade(_("See the variant"), variant=variant_id),
        )
    unequal = (
        found
        for found in harder_variants(credit, family, slot)
        if FEWEST_RESPONSES <= students[item[first[found.variant]]] < len(sheet.users)
    )
    for found in _one_a_family(unequal):
        question = about[item[first[found.variant]]]
        yield question.finding(
            "harder_question",
            _("Much harder than what others drew in its place"),
            _comparison(found, _("on the slot's other questions")),
            question.regrade(_("Void it, or give the points")),
        )


def _one_a_family(found: Iterable[HarderVariant]) -> list[HarderVariant]:
    hardest: dict[int, HarderVariant] = {}
    for each in found:
        hardest.setdefault(each.family, each)
    return list(hardest.values())


def _comparison(found: HarderVariant, elsewhere: str) -> str:
    return _("%(own)s of its %(responses)d answers were right, against %(others)s %(elsewhere)s.") % {
        "own": share(found.share_right),
        "responses": found.responses,
        "others": share(found.siblings_share_right),
        "elsewhere": elsewhere,
    }


def _harder_draws(report: Report) -> Iterator[Finding]:
    if harder := report["draws"]["harder"]:
        headline = ngettext("%d student drew a harder quiz", "%d students drew a harder quiz", len(harder))
        url = reverse("report_draws", args=[report["quiz"]], query={"attempts": report["attempts"]})
        yield _general(
            "harder_draws",
            "",
            headline % len(harder),
            _("On the hardest draw, an average student would lose %(points)s of %(most)s points.")
            % {"points": points(harder[0]["handicap"]), "most": points(report["scores"]["out_of"])},
            _link(_("See who"), url, instructors_only=False),
        )
