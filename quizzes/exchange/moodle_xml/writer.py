from base64 import b64encode
from collections.abc import Iterator

from quizzes.exchange.bank import name_of
from quizzes.exchange.moodle import embedded
from quizzes.exchange.moodle.categories import path_of
from quizzes.exchange.moodle.grades import grade, matching_rows, option_grades, patterns
from quizzes.exchange.outlet import Outlet, decimal, margin_of
from quizzes.exchange.substitutes import drop_down_texts
from quizzes.exchange.to_html import Html
from quizzes.exchange.xml import HOLE, around, leaf, long_document, tag
from quizzes.kinds import Content, Single
from quizzes.kinds.choice import Choice
from quizzes.kinds.cloze import Cloze
from quizzes.kinds.graded import ANYTHING
from quizzes.kinds.matching import Matching
from quizzes.kinds.multiple import Multiple
from quizzes.kinds.numeric import Numeric
from quizzes.kinds.ordering import Ordering
from quizzes.kinds.parts import Parts
from quizzes.kinds.short import Short
from quizzes.kinds.true_false import TrueFalse

_ESSAY = {"responseformat": "editor", "responserequired": "1", "responsefieldlines": "10", "attachments": "0"}


def write(outlet: Outlet) -> Iterator[bytes]:
    return long_document(around(tag("quiz", HOLE, "\n"), (f"\n{each}" for each in _elements(outlet))))


def _elements(outlet: Outlet) -> Iterator[str]:
    writer = _Writer(outlet)
    for group in outlet.groups:
        yield tag("question", tag("category", leaf("text", path_of(group.levels))), type="category")
        yield from outlet.each(group, writer.question)


class _Writer:
    def __init__(self, outlet: Outlet) -> None:
        self.outlet, self.html = outlet, Html(self._address)
        # The pictures met since the last field was written. Each field carries its own.
        self._files: dict[str, None] = {}

    def _address(self, source: str) -> str | None:
        if (name := self.outlet.file_for(source)) is None:
            return None
        self._files[name] = None
        return f"@@PLUGINFILE@@/{name}"

    def _content(self, html: str) -> str:
        names, self._files = self._files, {}
        files = (
            tag(
                "file",
                b64encode(self.outlet.picture(name).content).decode(),
                name=name,
                path="/",
                encoding="base64",
            )
            for name in names
        )
        return leaf("text", html) + "".join(files)

    def _field(self, name: str, text: str) -> str:
        return tag(name, self._content(self.html.blocks(text)), format="html")

    def _answer(
        self, content: str, fraction: str, feedback: str, text_format: str = "moodle_auto_format"
    ) -> str:
        return tag(
            "answer", content, self._field("feedback", feedback), fraction=fraction, format=text_format
        )

    def _option(self, text: str, fraction: str, feedback: str = "") -> str:
        return self._answer(self._content(self.html.inline(text)), fraction, feedback, "html")

    def question(self, _number: int, whole: Content) -> str:
        question = self.outlet.as_cloze(whole) if isinstance(whole, Parts) else whole
        is_cloze = isinstance(question, Cloze)
        stem = (
            embedded.written(self.outlet, self.html, question)
            if isinstance(question, Cloze)
            else self.html.blocks(question.stem)
        )
        head = [
            tag("name", leaf("text", name_of(question))),
            tag("questiontext", self._content(stem), format="html"),
            self._field("generalfeedback", question.about.explanation),
        ]
        kind, key = ("cloze", []) if is_cloze else self._key(question)
        return tag("question", *(f"\n  {element}" for element in head + key), "\n", type=kind)

    def _key(self, question: Single) -> tuple[str, list[str]]:
        outlet = self.outlet
        match question:
            case TrueFalse() if not any(option.weight for option in question.options):
                return "truefalse", [
                    self._answer(leaf("text", each.text.lower()), str(100 * each.correct), each.feedback)
                    for each in question.options
                ]
            case Choice():
                graded = zip(question.options, option_grades(outlet, question), strict=True)
                return "multichoice", [
                    leaf("single", str(not isinstance(question, Multiple)).lower()),
                    leaf("shuffleanswers", str(not question.keeps_order).lower()),
                    leaf("answernumbering", "abc"),
                    *(self._option(option.text, weight, option.feedback) for option, weight in graded),
                ]
            case Numeric():
                answers = []
                for rule in question.rules:
                    value, margin = (
                        (ANYTHING, "0")
                        if rule.text == ANYTHING
                        else (decimal(rule.value), decimal(margin_of(rule)))
                    )
                    content = leaf("text", value) + leaf("tolerance", margin)
                    answers.append(self._answer(content, grade(outlet, rule.credit), rule.feedback))
                return "numerical", [*answers, leaf("unitgradingtype", "0"), leaf("showunits", "3")]
            case Short():
                return "shortanswer", [
                    leaf("usecase", str(int(question.accepted.letter_case == "counts"))),
                    *(
                        self._answer(leaf("text", rule.text), grade(outlet, rule.credit), rule.feedback)
                        for rule in patterns(outlet, question.accepted)
                    ),
                ]
            case Matching():
                texts = drop_down_texts(outlet, question)
                return "matching", [
                    leaf("shuffleanswers", "true"),
                    *(
                        tag(
                            "subquestion",
                            self._content(self.html.inline(prompt)),
                            tag("answer", leaf("text", texts[match])),
                            format="html",
                        )
                        for prompt, match in matching_rows(outlet, question)
                    ),
                ]
            case Ordering():
                if not question.all_or_nothing:
                    outlet.note("An order that is partly right will earn credit by Moodle's rule.")
                return "ordering", [
                    leaf("layouttype", "VERTICAL"),
                    leaf("selecttype", "ALL"),
                    leaf("selectcount", str(len(question.items))),
                    leaf(
                        "gradingtype",
                        "ALL_OR_NOTHING" if question.all_or_nothing else "RELATIVE_ALL_PREVIOUS_AND_NEXT",
                    ),
                    leaf("showgrading", "SHOW"),
                    leaf("numberingstyle", "none"),
                    leaf("shownumcorrect", "1"),
                    *(self._option(item, str(place)) for place, item in enumerate(question.items, 1)),
                ]
        return "essay", [leaf(name, value) for name, value in _ESSAY.items()]
