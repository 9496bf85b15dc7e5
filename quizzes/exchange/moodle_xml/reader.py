import re
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from html import escape
from urllib.parse import quote, unquote

from lxml.etree import _Element as Element

from quizzes.exchange import building, xml
from quizzes.exchange.bank import Skip
from quizzes.exchange.from_html import GAP_MARK
from quizzes.exchange.intake import Intake, check_question_count, decoded_file
from quizzes.exchange.moodle import embedded
from quizzes.exchange.moodle.categories import levels_of
from quizzes.exchange.moodle.grades import credit_of, numeric_answer
from quizzes.exchange.moodle_xml.calculated import variants
from quizzes.kinds import Single
from quizzes.kinds.essay import Essay
from quizzes.kinds.graded import Graded
from quizzes.kinds.ordering import Ordering
from quizzes.kinds.short import Short

_OVERALL = {
    "correctfeedback": "If right",
    "partiallycorrectfeedback": "If partly right",
    "incorrectfeedback": "If wrong",
}
# Moodle fills these in, and the site says as much itself.
_STOCK_FEEDBACK = re.compile(r"Your answer is (?:partially |in)?correct\.")


def read(root: Element, intake: Intake) -> None:
    check_question_count(sum(each.get("type") != "category" for each in root.iter("question")))
    for element in root.iter("question"):
        if element.get("type") == "category":
            intake.category(levels_of(element.findtext("category/text") or ""))
            continue
        name, stem = (element.findtext(f"{part}/text") or "" for part in ("name", "questiontext"))
        with intake.question(element.sourceline, name, stem):
            xml.check_whole(element)
            _Question(element, intake).add()


class _Question:
    def __init__(self, element: Element, intake: Intake) -> None:
        self.element, self.intake = element, intake
        self.kind = element.get("type", "").lower()
        self.body = element.find("questiontext")
        self.format = "html" if self.body is None else self.body.get("format", "html")
        self.source = xml.markup_in(element.find("questiontext/text"))
        if (image := element.findtext("image") or "").strip():
            self.source += f'<p><img src="{escape(quote(image.strip(), safe=":/"))}"></p>'
            self.format = "html"
        self.has_overall_feedback = True

    def add(self) -> None:
        intake, element = self.intake, self.element
        if self.kind == "description":
            intake.describe(self.stem())
            return
        intake.worth(element.findtext("defaultgrade"))
        if element.find("hint") is not None:
            intake.note("Its hints for further tries are not kept.")
        if any((each.findtext("unit_name") or "").strip() for each in element.iter("unit")):
            intake.note("Its units are not checked or converted: students type the number in the first unit.")
        if self.kind in ("cloze", "multianswer"):
            embedded.add(intake, self.source, self.stem, self.text(element.find("generalfeedback")))
        elif self.kind in ("calculated", "calculatedsimple"):
            for stem, answers, explanation in variants(element, self.source, self.text, intake):
                intake.add(
                    building.numeric(intake, self.stem(stem), answers), explanation, family=self.source
                )
        elif self.kind in _KINDS:
            intake.add(_KINDS[self.kind](self), self.explanation())
        else:
            raise Skip(f"Moodle's question type “{self.kind[:40]}” has no counterpart here.")

    def stem(self, source: str | None = None) -> str:
        return self.text(self.body, self.source if source is None else source)

    def text(self, holder: Element | None, source: str | None = None) -> str:
        if holder is None:
            return ""
        if not (source := xml.markup_in(holder.find("text")) if source is None else source).strip():
            return ""
        self.intake.files = lambda address: self._file(holder, address)
        convert = self.intake.text
        return {"plain_text": convert.plain, "markdown": convert.markdown, "html": convert.html}.get(
            self.format if holder is self.body else holder.get("format", self.format), convert.either
        )(source)

    @cached_property
    def _files(self) -> dict[tuple[Element | None, str | None], Element]:
        """The first of each name in each field, and under None in the whole question."""
        files = reversed(list(self.element.iter("file")))
        return {(holder, file.get("name")): file for file in files for holder in (file.getparent(), None)}

    def _file(self, holder: Element, address: str) -> bytes | None:
        name = unquote(address.partition("?")[0]).rpartition("/")[2]
        # Each field has files of its own, and two may share a name.
        file = self._files.get((holder, name), self._files.get((None, name)))
        if file is not None and not address.startswith("http"):
            return decoded_file(file.text or "")
        is_old_image = (self.element.findtext("image") or "").strip().rpartition("/")[2] == name
        return decoded_file(self.element.findtext("image_base64") or "") if is_old_image else None

    def explanation(self) -> str:
        overall = (
            f"{label}: {text}"
            for name, label in _OVERALL.items()
            if self.has_overall_feedback and (text := self.overall(name))
        )
        return building.paragraphs(self.text(self.element.find("generalfeedback")), *overall)

    def overall(self, name: str) -> str:
        text = self.text(self.element.find(name))
        return "" if _STOCK_FEEDBACK.fullmatch(text) else text

    def is_on(self, setting: str, usual: bool) -> bool:
        value = (self.element.findtext(setting) or "").strip().lower()
        return value not in ("false", "0") if value else usual

    def answers(
        self, text: Callable[[Element], str] = lambda answer: answer.findtext("text") or ""
    ) -> list[Graded]:
        return [
            Graded(
                text(each).strip(), credit_of(each.get("fraction") or "0"), self.text(each.find("feedback"))
            )
            for each in self.element.iterchildren("answer")
        ]

    def choice(self) -> Single:
        answers, keeps_order = self.answers(self.text), not self.is_on("shuffleanswers", True)
        if self.kind == "multichoiceset" or not self.is_on("single", True):
            all_or_nothing = self.kind == "multichoiceset"
            return building.multiple(
                self.intake, self.stem(), answers, keeps_order=keeps_order, all_or_nothing=all_or_nothing
            )
        self.has_overall_feedback = False
        right, partly, wrong = map(self.overall, _OVERALL)
        if right or partly or wrong:
            answers = [
                replace(
                    each,
                    feedback=building.paragraphs(
                        each.feedback, right if each.credit >= 1 else partly if each.credit > 0 else wrong
                    ),
                )
                for each in answers
            ]
        return building.choice(self.intake, self.stem(), answers, keeps_order=keeps_order)

    def true_false(self) -> Single:
        answers = self.answers()
        if {each.text.lower() for each in answers} != {"true", "false"}:
            # Old files name them in the site's language, and Moodle then goes by their order.
            answers = [
                replace(each, text=text) for each, text in zip(answers, ("True", "False"), strict=True)
            ]
        return building.true_false(self.intake, self.stem(), answers)

    def short(self) -> Single:
        accepted = building.typed(
            self.intake, self.answers(), case_counts=self.is_on("usecase", False), wildcards=True
        )
        return Short(self.stem(), accepted)

    def numeric(self) -> Single:
        tolerances = (each.findtext("tolerance") or "" for each in self.element.iterchildren("answer"))
        answers = [
            numeric_answer(f"{each.text}:{tolerance}", each.credit, each.feedback)
            for each, tolerance in zip(self.answers(), tolerances, strict=True)
        ]
        return building.numeric(self.intake, self.stem(), answers)

    def matching(self) -> Single:
        match = self.intake.text.html if self.kind == "ddmatch" else self.intake.text.either
        rows = [
            (self.text(row), match(row.findtext("answer/text") or ""))
            for row in self.element.iterchildren("subquestion")
        ]
        return building.matching(self.intake, self.stem(), rows)

    def ordering(self) -> Single:
        all_or_nothing = (self.element.findtext("gradingtype") or "").strip() == "ALL_OR_NOTHING"
        if not all_or_nothing:
            self.intake.note("An order that is partly right earns credit by this site's rule, not Moodle's.")
        if (self.element.findtext("selecttype") or "ALL").strip() != "ALL":
            self.intake.note("All of its items are shown, not a selection.")
        items = tuple(self.text(each) for each in self.element.iterchildren("answer"))
        if not all(items) or len(items) > building.MAX_ANSWERS:
            raise Skip(f"It needs at most {building.MAX_ANSWERS} items, and no empty one.")
        return Ordering(self.stem(), items, all_or_nothing=all_or_nothing)

    def missing_words(self) -> Single:
        """Each [[3]] is a gap for the third word, and offers the words of that one's group."""
        words = [
            (self.intake.text.either(each.findtext("text") or ""), (each.findtext("group") or "").strip())
            for each in self.element.iterchildren("selectoption", "dragbox")
        ]
        place = re.compile(r"\[\[([1-9]\d{0,3})\]\]")
        gaps: list[tuple[Single, Fraction]] = []
        for number in place.findall(self.source)[: building.MAX_ANSWERS + 1]:
            right, group = words[int(number) - 1]
            offered = dict.fromkeys(word for word, its_group in words if its_group == group)
            options = [Graded(word, Fraction(word == right)) for word in offered]
            gaps.append((building.choice(self.intake, "", options), Fraction(1)))
        if self.kind == "ddwtos":
            self.intake.note("Its words are picked from a list, not dragged.")
        return building.gaps(self.intake, self.stem(place.sub(GAP_MARK, self.source)), gaps)

    def essay(self) -> Single:
        if self.text(self.element.find("graderinfo")):
            self.intake.note(
                "Its information for graders is not kept, since students would see it in review."
            )
        if self.is_on("attachments", False):
            self.intake.note("Students cannot attach files here.")
        return Essay(building.paragraphs(self.stem(), self.text(self.element.find("responsetemplate"))))


_KINDS: dict[str, Callable[[_Question], Single]] = {
    "multichoice": _Question.choice,
    "multichoiceset": _Question.choice,
    "truefalse": _Question.true_false,
    "shortanswer": _Question.short,
    "numerical": _Question.numeric,
    "matching": _Question.matching,
    "match": _Question.matching,
    "ddmatch": _Question.matching,
    "ordering": _Question.ordering,
    "gapselect": _Question.missing_words,
    "ddwtos": _Question.missing_words,
    "essay": _Question.essay,
}
