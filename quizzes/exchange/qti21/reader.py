from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction

from lxml import etree
from lxml.etree import _Element as Element

from quizzes.exchange import building, xml
from quizzes.exchange.bank import Skip
from quizzes.exchange.from_html import GAP_MARK
from quizzes.exchange.intake import Intake
from quizzes.exchange.qti.package import is_for_students
from quizzes.exchange.qti.probing import Outcome, Probe, Responses
from quizzes.exchange.qti21.declarations import as_list
from quizzes.exchange.qti21.processing import Processing
from quizzes.exchange.qti21.rules import CannotFollow
from quizzes.kinds import Single
from quizzes.kinds.choice import Choice
from quizzes.kinds.essay import Essay
from quizzes.kinds.ordering import Ordering

_REMOVED = "removed"
_INLINE = ("textEntryInteraction", "inlineChoiceInteraction")


def read(root: Element, intake: Intake) -> None:
    with intake.question(
        root.sourceline, root.get("title", ""), root.findtext(".//prompt") or root.findtext(".//p") or ""
    ):
        try:
            _Item(root, intake).add()
        except CannotFollow:
            raise Skip("It accepts a range of numbers that has only one end.") from None


def _put_in_place(element: Element, text: str = "") -> None:
    element.clear(keep_tail=True)
    element.tag, element.text = _REMOVED, text


class _Item:
    def __init__(self, item: Element, intake: Intake) -> None:
        self.intake = intake
        if (body := item.find("itemBody")) is None:
            raise Skip("It has no text.")
        if item.get("adaptive") == "true" or item.find("templateDeclaration") is not None:
            raise Skip("It is adaptive, or draws its own values, which cannot be followed here.")
        self.body, self.processing = body, Processing(item)
        if not self.processing.is_followed:
            intake.note("Its scoring program cannot be followed here, so it is marked by its declared key.")
        for formula in list(item.iter("math")):
            if tex := formula.findtext("semantics/annotation[@encoding='application/x-tex']"):
                _put_in_place(formula, rf"\[{tex}\]" if formula.get("display") == "block" else rf"\({tex}\)")
        for rubric in list(body.iter("rubricBlock")):
            if not is_for_students(rubric):
                intake.note("Its information for graders is not kept, since students would see it in review.")
                _put_in_place(rubric)
        self.feedback = []
        for each in list(item.iter("modalFeedback", "feedbackInline", "feedbackBlock")):
            shows = each.get("showHide", "show") == "show"
            self.feedback.append(
                (each.get("outcomeIdentifier", ""), each.get("identifier"), shows, self.text(each))
            )
            _put_in_place(each)
        self.interactions = [
            each for each in body.iter(etree.Element) if str(each.tag).endswith("Interaction")
        ]
        is_alone = len(self.interactions) == 1 and self.interactions[0].tag != "gapMatchInteraction"
        self.probe = Probe(intake, item, self.run, is_alone=is_alone)

    def run(self, responses: Responses) -> Outcome:
        state = self.processing.run(responses)
        shown = [
            text
            for outcome, name, shows, text in self.feedback
            if text and (name in as_list(state.get(outcome))) == shows
        ]
        score = state.get("SCORE")
        return Outcome(Fraction(score) if isinstance(score, int | Fraction) else Fraction(0), shown)

    def text(self, element: Element) -> str:
        if len(element):
            etree.strip_tags(element, _REMOVED)
        return self.intake.text.html(xml.inner(element))

    def stem(self) -> str:
        for each in self.body.iter("prompt", "rubricBlock"):
            each.tag = "p" if each.tag == "prompt" else "div"
        return self.text(self.body)

    def add(self) -> None:
        interactions, intake = self.interactions, self.intake
        if not interactions:
            intake.describe(self.stem())
            return
        building.check_count(interactions)
        if interactions[0].tag == "gapMatchInteraction" and len(interactions) == 1:
            intake.add(self.missing_words(interactions[0]), self.probe.explanation())
            return
        if unknown := next((each.tag for each in interactions if each.tag not in _KINDS), None):
            raise Skip(f"QTI's “{str(unknown)[:40]}” has no counterpart here.")
        found = []
        for each in interactions:
            name = each.get("responseIdentifier", "")
            found.append((_KINDS[str(each.tag)](self, each, name), self.probe.points))
            if each.tag in _INLINE:
                _put_in_place(each, GAP_MARK)
            else:
                etree.strip_elements(
                    each, "simpleChoice", "simpleMatchSet", "simpleAssociableChoice", with_tail=False
                )
                each.tag = "div" if len(each) else _REMOVED
                if len(interactions) > 1:
                    each.tail = f"{GAP_MARK}{each.tail or ''}"
        if len(found) > 1:
            question = building.gaps(intake, self.stem(), found)
        else:
            question = building.with_stem(found[0][0], self.stem().removesuffix(f"\n\n{GAP_MARK}"))
        intake.add(question, self.probe.explanation())

    def options(self, holder: Element, *tags: str) -> dict[str, str]:
        return {each.get("identifier", ""): self.text(each) for each in holder.iter(*tags)}

    def choice(self, interaction: Element, name: str) -> Single:
        declared = self.processing.declared[name]
        options = self.options(interaction, "simpleChoice", "inlineChoice", "hottext")
        marked = list(interaction.iter("hottext"))
        if len(set(options.values())) < len(marked):
            options = {value: f"{text} ({number})" for number, (value, text) in enumerate(options.items(), 1)}
        for each in marked:
            self.intake.note(
                "The words to pick in its text are in brackets there, and are listed as options."
            )
            _put_in_place(each, f"[{''.join(each.itertext()).strip()}]")
        if declared.cardinality == "single" or interaction.get("maxChoices") == "1":
            question: Choice = building.true_false(
                self.intake, "", self.probe.options(name, options, declared.key)
            )
        else:
            question = self.probe.multiple(name, options, declared.key, declared.most)
        is_pinned = interaction.get("shuffle") == "true" and interaction.find("*[@fixed='true']") is not None
        return replace(question, keeps_order=True) if is_pinned or marked else question

    def typed(self, interaction: Element, name: str) -> Single:
        declared = self.processing.declared[name]
        if interaction.tag == "sliderInteraction":
            self.intake.note("Its slider became a number to type.")
        if declared.base_type in ("float", "integer"):
            return self.probe.numeric(name, list(self.processing.ranges(name)), declared.key)
        texts = list(self.processing.texts(name))
        if interaction.tag == "extendedTextInteraction":
            if texts:
                self.intake.note("Its model answer is not kept: a person marks it.")
            return Essay("")
        return self.probe.typed(name, texts, declared.key)

    def ordering(self, interaction: Element, name: str) -> Single:
        options, key = self.options(interaction, "simpleChoice"), self.processing.declared[name].correct
        if sorted(key) != sorted(options) or not all(options.values()) or len(key) > building.MAX_ANSWERS:
            raise Skip("Its right order is not given, or leaves some items out.")
        self.probe.knows(name, key)
        return Ordering("", tuple(options[value] for value in key), all_or_nothing=True)

    def matching(self, interaction: Element, name: str) -> Single:
        texts, key = (
            self.options(interaction, "simpleAssociableChoice"),
            self.processing.declared[name].key[: building.MAX_ANSWERS + 1],
        )
        pairs = [(first, second) for first, second in map(str.split, key)]
        sets = [
            list(self.options(each, "simpleAssociableChoice"))
            for each in interaction.iterchildren("simpleMatchSet")
        ]
        if len(dict(pairs)) < len(pairs):
            pairs, sets = [(second, first) for first, second in pairs], sets[::-1]
        if len(prompts := dict(pairs)) < len(pairs):
            raise Skip("Each of its prompts must have exactly one match.")
        if not sets:
            self.intake.note("One of each pair became a prompt, and the other its match.")
        elif set(sets[0]) - set(prompts):
            self.intake.note("A pair that was repeated, or had no match, was left out.")
        spare = [
            value
            for value in (sets[-1] if sets else texts)
            if value not in prompts and value not in prompts.values()
        ]
        rows = [
            *((texts[first], texts[second]) for first, second in pairs),
            *(("", texts[value]) for value in spare),
        ]
        self.probe.knows(name, key)
        all_or_nothing = self.probe.is_all_or_nothing([{name: [pair]} for pair in key])
        return building.matching(self.intake, "", rows, all_or_nothing=all_or_nothing)

    def missing_words(self, interaction: Element) -> Single:
        name = interaction.get("responseIdentifier", "")
        self.intake.note("Its words are picked from a list, not dragged.")
        words, found = self.options(interaction, "gapText", "gapImg"), []
        for gap in list(interaction.iter("gap"))[: building.MAX_ANSWERS + 1]:
            options = {f"{word} {gap.get('identifier')}": text for word, text in words.items()}
            answers = self.probe.options(name, options, self.processing.declared[name].key)
            found.append((building.choice(self.intake, "", answers), self.probe.points))
            _put_in_place(gap, GAP_MARK)
        etree.strip_elements(interaction, "gapText", "gapImg", with_tail=False)
        interaction.tag = "div"
        return building.gaps(self.intake, self.stem(), found)


_KINDS: dict[str, Callable[[_Item, Element, str], Single]] = {
    "choiceInteraction": _Item.choice,
    "inlineChoiceInteraction": _Item.choice,
    "hottextInteraction": _Item.choice,
    "textEntryInteraction": _Item.typed,
    "extendedTextInteraction": _Item.typed,
    "sliderInteraction": _Item.typed,
    "orderInteraction": _Item.ordering,
    "matchInteraction": _Item.matching,
    "associateInteraction": _Item.matching,
}
