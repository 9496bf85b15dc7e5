import re
from dataclasses import replace
from fractions import Fraction

from lxml.etree import _Element as Element

from quizzes.exchange import building, xml
from quizzes.exchange.bank import Skip, within_section
from quizzes.exchange.from_html import GAP_MARK
from quizzes.exchange.intake import Intake, check_question_count
from quizzes.exchange.qti.probing import Probe
from quizzes.exchange.qti12.material import RESPONSES, material_in, pieces_in, text_of
from quizzes.exchange.qti12.processing import Processing
from quizzes.exchange.to_html import plain_text
from quizzes.kinds import Single
from quizzes.kinds.essay import Essay
from quizzes.kinds.graded import Graded
from quizzes.kinds.number_text import exact
from quizzes.kinds.ordering import Ordering
from quizzes.kinds.short import Short

# A field of this site's own, which Canvas passes over: the credit of each option.
WEIGHTS = "option_weights"
_LABELS = {"correct_fb": "If right: ", "general_incorrect_fb": "If wrong: "}


def read(root: Element, intake: Intake) -> None:
    check_question_count(sum(1 for _ in root.iter("item")))
    _read_within(root, intake, ())


def _read_within(parent: Element, intake: Intake, levels: tuple[str, ...]) -> None:
    has_one_section = parent.tag == "assessment" and len(parent.findall("section")) == 1
    for element in parent:
        if element.tag == "item":
            with intake.question(
                element.sourceline, element.get("title", ""), element.findtext(".//mattext") or ""
            ):
                xml.check_whole(element)
                _Item(element, intake).add()
        elif element.tag in ("presentation_material", "rubric") and element.get("view", "All") in (
            "All",
            "Candidate",
        ):
            if "".join(element.itertext()).strip():
                with intake.question(element.sourceline, text="".join(element.itertext())):
                    intake.describe(material_in(intake, element))
        elif element.tag in ("assessment", "objectbank", "section"):
            title = element.get("title") or _metadata(element.find("qtimetadata")).get("bank_title", "")
            inner = within_section(levels, "" if has_one_section and levels else title)
            draws = (element.findtext("selection_ordering/selection/selection_number") or "").strip()
            if (
                element.find("selection_ordering/selection/sourcebank_ref") is not None
                and element.find("item") is None
            ):
                with intake.question(element.sourceline, title or "Group"):
                    raise Skip(
                        "It draws from a separate bank. Canvas includes that only in an export of the course."
                    )
            intake.category(inner, keeps_context=bool(draws))
            intake.family = f"{intake.file} {element.get('ident')}" if draws == "1" else ""
            _read_within(element, intake, inner)
            intake.family = ""
            intake.category(levels, keeps_context=bool(draws))


def _metadata(holder: Element | None) -> dict[str, str]:
    fields = () if holder is None else holder.iter("qtimetadatafield")
    # The first of two counts.
    pairs = [
        ((each.findtext("fieldlabel") or "").strip(), (each.findtext("fieldentry") or "").strip())
        for each in fields
    ]
    return dict(reversed(pairs))


class _Item:
    def __init__(self, item: Element, intake: Intake) -> None:
        self.item, self.intake = item, intake
        self.metadata = _metadata(item.find("itemmetadata"))
        self.kind = self.metadata.get("question_type", "")
        if (presentation := item.find("presentation")) is None:
            raise Skip("It has no text.")
        self.presentation = presentation
        self.responses = list(presentation.iter(*RESPONSES))
        self.feedback = {
            each.get("ident", ""): material_in(intake, each) for each in item.iterchildren("itemfeedback")
        }

    def add(self) -> None:
        intake, responses = self.intake, self.responses
        if self.kind in ("file_upload_question", "categorization_question", "hot_spot_question") or any(
            each.tag in ("response_xy", "response_grp") or each.find("render_hotspot") is not None
            for each in responses
        ):
            raise Skip(f"The question type “{self.kind or 'hot spot or grouping'}” has no counterpart here.")
        if not responses:
            if self.kind not in ("", "text_only_question"):
                raise Skip("It has nothing for a student to answer.")
            intake.describe(material_in(intake, self.presentation))
            return
        building.check_count(responses)
        intake.worth(self.metadata.get("points_possible"))
        several = {
            each.get("ident", "") for each in responses if each.get("rcardinality", "Single") != "Single"
        }
        numeric = {each.get("ident", "") for each in responses if self._is_numeric(each)}
        self.processing = Processing(self.item, self.feedback, several, numeric)
        self.probe = Probe(intake, self.item, self.processing.run, is_alone=len(responses) == 1)
        if (calculated := self.item.find("itemproc_extension/calculated")) is not None:
            self._add_calculated(calculated)
        else:
            intake.add(self._question(), self._explanation())

    def _explanation(self) -> str:
        """With any feedback that no condition shows, as Canvas leaves it for some kinds of question."""
        explanation = self.probe.explanation()
        others = (
            _LABELS.get(name, "") + text
            for name, text in self.feedback.items()
            if text and text not in self.probe.placed and text not in explanation
        )
        return building.paragraphs(explanation, *others)

    def _is_numeric(self, response: Element) -> bool:
        field = response.find("render_fib")
        is_declared = field is not None and field.get("fibtype") in ("Decimal", "Integer", "Scientific")
        return response.tag == "response_num" or is_declared or self.kind == "numerical_question"

    def _own_stem(self) -> str:
        """Without what stands inside the responses."""
        inside = {piece for each in self.responses for piece in pieces_in(each)}
        return text_of(self.intake, [piece for piece in pieces_in(self.presentation) if piece not in inside])

    def _question(self) -> Single:
        responses, intake = self.responses, self.intake
        are_lists = all(each.tag == "response_lid" for each in responses)
        if (
            are_lists
            and self.kind != "matching_question"
            and any(each.find("material") is not None for each in responses)
        ):
            names = {f"[{each.get('ident', '').removeprefix('response_')}]": each for each in responses}
            stem = self._own_stem()
            places = re.compile("|".join(re.escape(name).replace("_", r"\\?_") for name in names))
            if (
                len(found := [name.replace("\\_", "_") for name in places.findall(stem)])
                >= len(names)
                == len(set(found))
            ):
                if len(found) > len(names):
                    intake.note("A gap that came twice in its text is now asked twice.")
                return building.gaps(
                    intake, places.sub(GAP_MARK, stem), [self._gap(names[name]) for name in found]
                )
        if are_lists and (len(responses) > 1 or self.kind == "matching_question"):
            return self._matching()
        if len(responses) > 1:
            return building.gaps(
                intake,
                text_of(intake, list(pieces_in(self.presentation, gaps=True))),
                list(map(self._gap, responses)),
            )
        pieces = list(pieces_in(self.presentation, gaps=not are_lists))
        stem = text_of(intake, pieces[:-1] if pieces and pieces[-1].tag in RESPONSES else pieces)
        return building.with_stem(self._asked_by(responses[0]), stem)

    def _gap(self, response: Element) -> tuple[Single, Fraction]:
        question = self._asked_by(response)
        return question, self.probe.points

    def _options(self, response: Element) -> dict[str, str]:
        return {
            label.get("ident", ""): material_in(self.intake, label)
            for label in response.iter("response_label")
        }

    def _asked_by(self, response: Element) -> Single:
        name, intake, probe = response.get("ident", ""), self.intake, self.probe
        key = self.processing.key(name)
        if response.tag != "response_lid":
            if self._is_numeric(response):
                return probe.numeric(name, list(self.processing.ranges(name)), key)
            texts = list(self.processing.texts(name))
            if self.kind == "essay_question" or not (texts or self.kind):
                return Essay("")
            return probe.typed(name, texts, key)
        options = self._options(response)
        if self.kind == "fill_in_multiple_blanks_question":
            # Canvas lists every accepted answer, though it scores only the first.
            answers = [
                replace(each, text=plain_text(each.text), credit=Fraction(1))
                for each in probe.options(name, options, list(options))
            ]
            return Short("", building.typed(intake, answers, case_counts=False))
        if response.get("rcardinality") == "Ordered":
            if sorted(key) != sorted(options) or not all(options.values()):
                raise Skip("Its right order is not given.")
            probe.knows(name, key)
            return Ordering("", tuple(options[value] for value in key), all_or_nothing=True)
        if response.get("rcardinality") == "Multiple":
            return self._multiple(name, options, key)
        answers = self._with_own_weights(probe.options(name, options, key))
        build = (
            building.true_false
            if self.kind in ("", "true_false_question") and len(self.responses) == 1
            else building.choice
        )
        return build(intake, "", answers)

    def _multiple(self, name: str, options: dict[str, str], key: list[str]) -> Single:
        question = self.probe.multiple(name, options, key)
        is_canvas = (
            self.kind == "multiple_answers_question"
            and self.metadata.get("scoring_algorithm") != "AllOrNothing"
        )
        if not is_canvas:
            return question
        # Canvas writes all or nothing, but each right tick earns a share there, and each wrong one costs it.
        each = Fraction(1, sum(option.correct for option in question.options))
        answers = [
            Graded(option.text, each if option.correct else -each, option.feedback)
            for option in question.options
        ]
        return building.multiple(self.intake, "", self._with_own_weights(answers))

    def _with_own_weights(self, answers: list[Graded]) -> list[Graded]:
        weights = [building.number(each) for each in self.metadata.get(WEIGHTS, "").split()]
        if len(weights) != len(answers):
            return answers
        return [replace(each, credit=weight) for each, weight in zip(answers, weights, strict=True)]

    def _matching(self) -> Single:
        rows, pairs = [], []
        spare: dict[str, None] = {}
        for response in self.responses:
            name, options = response.get("ident", ""), self._options(response)
            key = [value for value in self.processing.key(name) if value in options]
            if (
                response.get("rcardinality", "Single") != "Single"
                or len({options[value] for value in key}) != 1
            ):
                raise Skip("Each of its prompts must have exactly one match.")
            prompt = material_in(self.intake, response)
            if not prompt:
                self.intake.note("A pair that was repeated, or had no match, was left out.")
            rows.append((prompt, options[key[0]]))
            spare |= dict.fromkeys(options.values())
            pairs.append({name: key[:1]})
            self.probe.knows(name, key[:1])
        rows += [("", text) for text in spare if all(text != match for _prompt, match in rows)]
        all_or_nothing = (
            self.probe.is_all_or_nothing(pairs) or self.metadata.get("scoring_algorithm") == "AllOrNothing"
        )
        return building.with_stem(
            building.matching(self.intake, "", rows, all_or_nothing=all_or_nothing), self._own_stem()
        )

    def _add_calculated(self, calculated: Element) -> None:
        sets = {
            (
                tuple((each.get("name", ""), each.text or "") for each in values.iterchildren("var")),
                values.findtext("answer") or "",
            ): None
            for values in calculated.iter("var_set")
        }
        if not sets:
            raise Skip("It is a calculated question without sets of values.")
        self.intake.note(f"Its sets of values, {building.MAX_SETS} at most, each became a numeric question.")
        margin, percent, _ = (calculated.findtext("answer_tolerance") or "0").partition("%")
        template, explanation = self._own_stem(), self._explanation()
        for values, answer in list(sets)[: building.MAX_SETS]:
            stem, key = template, building.number(answer)
            for name, value in values:
                stem = stem.replace(f"[{name}]", exact(building.number(value))).replace(
                    f"`{name}`", exact(building.number(value))
                )
            tolerance = abs(building.number(margin.strip() or "0") * (key / 100 if percent else 1))
            question = building.numeric(self.intake, stem, [Graded(exact(key), tolerance=tolerance)])
            self.intake.add(question, explanation, family=template)
