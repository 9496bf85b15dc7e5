"""What a format's writer takes its questions, pictures and reporting from."""

from base64 import b64decode
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from hashlib import sha256
from importlib import import_module
from string import ascii_lowercase
from typing import TypeVar

from quizzes.calculations.figures.drawing import light_only
from quizzes.exchange import FORMATS
from quizzes.exchange.bank import LEVEL, Remark, Skip, Written, name_of
from quizzes.exchange.inert_svg import inert
from quizzes.kinds import Content, Single
from quizzes.kinds.cloze import Cloze
from quizzes.kinds.graded import Graded
from quizzes.kinds.number_text import exact, significant, terminates
from quizzes.kinds.parts import Parts
from quizzes.kinds.typed import Accepted
from quizzes.kinds.values import About
from quizzes.notes.cards import Picture

Piece = TypeVar("Piece")
Entry = TypeVar("Entry", bound=Content | int)
# From a digest to the picture, if it is stored.
Pictures = Callable[[str], Picture | None]

_SUFFIXES = {"image/jpeg": "jpg", "image/svg+xml": "svg"}


@dataclass(frozen=True, slots=True)
class Group:
    topic: str
    # The title of the calculation whose variants these are, of which the other system should draw one.
    variants_of: str
    # With their numbers. They can be read only once.
    questions: Iterable[tuple[int, Content]]

    @property
    def levels(self) -> list[str]:
        return [*self.topic.split(LEVEL), *filter(None, [self.variants_of])]


def grouped(questions: Iterable[tuple[str, Entry]]) -> list[tuple[str, str, list[tuple[int, Entry]]]]:
    """The fields of each Group, from questions with their topics. An id stands for one that is no variant."""
    groups: dict[tuple[str, str], tuple[str, str, list[tuple[int, Entry]]]] = {}
    for number, (topic, question) in enumerate(questions, 1):
        about = About() if isinstance(question, int) else question.about
        variants_of = (about.concept or about.calculation) if about.calculation else ""
        groups.setdefault((topic, about.calculation), (topic, variants_of, []))[2].append((number, question))
    return list(groups.values())


class Outlet:
    def __init__(
        self, groups: list[Group], pictures: Pictures, title: str, remarks: list[Remark] | None
    ) -> None:
        """Remarks are added to the list, if there is one."""
        self.groups, self.title = groups, title
        # For each file's name, how questions refer to it.
        self.files: dict[str, str] = {}
        self.count = 0
        self._pictures, self._remarks = pictures, remarks
        self._notes: dict[str, None] = {}

    def written_as(self, name: str) -> Iterator[bytes]:
        """The file in pieces, some of which may be empty."""
        pieces: Iterator[bytes] = import_module(f"{__package__}.{FORMATS[name].package}.writer").write(self)
        return pieces

    def topics(self) -> dict[str, list[Group]]:
        found: dict[str, list[Group]] = {}
        for group in self.groups:
            found.setdefault(group.topic, []).append(group)
        return found

    def each(self, group: Group, write: Callable[[int, Content], Piece]) -> Iterator[Piece]:
        """What `write` makes of each question that it does not skip."""
        for number, question in group.questions:
            self._notes = {}
            try:
                piece = write(number, question)
            except Skip as problem:
                self._remark(number, question, [str(problem)], is_skipped=True)
            else:
                self._remark(number, question, self._notes, is_skipped=False)
                self.count += 1
                yield piece

    def _remark(self, number: int, question: Content, reasons: Iterable[str], *, is_skipped: bool) -> None:
        if self._remarks is not None:
            self._remarks += (
                Remark(f"question {number}", name_of(question), each, is_skipped) for each in reasons
            )

    def note(self, change: str) -> None:
        self._notes[change] = None

    def file_for(self, source: str) -> str | None:
        """The name in `files` of the picture or figure that a question's text refers to."""
        if (picture := self._picture_at(source)) is None:
            lack = "A figure is damaged" if source.startswith("data:") else "A picture is missing"
            self.note(f"{lack}, and its description stands in its place.")
            return None
        suffix = _SUFFIXES.get(picture.media_type, picture.media_type.partition("/")[2])
        name = f"{picture.digest[:20]}.{suffix}"
        self.files[name] = source
        return name

    def picture(self, name: str) -> Picture:
        picture = self._picture_at(self.files[name])
        assert picture
        return picture

    def _picture_at(self, source: str) -> Picture | None:
        if not source.startswith("data:"):
            return self._pictures(source.rpartition("/")[2])
        svg = b64decode(f"{source.partition(',')[2]}==".encode().rstrip(b"=") + b"==")
        drawing = inert(light_only(svg))
        return None if drawing is None else Picture(drawing, "image/svg+xml")

    def typed_rules(self, accepted: Accepted) -> list[Graded]:
        if not (accepted.exact or accepted.menu):
            self.note("Only the listed answers will be right: slips of spelling are forgiven only here.")
        return accepted.rules

    def as_cloze(self, problem: Parts) -> Cloze:
        self.note("Its parts became gaps. An answer that follows from an earlier slip will earn nothing.")
        lettered = list(zip(ascii_lowercase, (part.question for part in problem.parts), strict=False))
        stem = "\n\n".join([problem.stem, *(f"({name}) {part.stem}\n\n_____" for name, part in lettered)])
        gaps = tuple(
            Accepted(
                tuple(rule.text for rule in part.rules if rule.credit == 1),
                exact=True,
                graded=tuple(part.rules),
            )
            for _name, part in lettered
        )
        working = (f"({name}) {part.about.explanation}" for name, part in lettered if part.about.explanation)
        explanation = "\n\n".join(filter(None, [problem.about.explanation, *working]))
        return Cloze(stem, gaps, replace(problem.about, explanation=explanation))

    def apart(self, question: Content) -> list[Single]:
        if not isinstance(question, Parts):
            return [question]
        self.note("Each of its parts became a question of its own, with the data.")
        return [
            replace(part.question, stem=f"{question.stem}\n\n{part.question.stem}") for part in question.parts
        ]


def write_bank(
    name: str, questions: Iterable[Content], pictures: Pictures, title: str = "Questions"
) -> Written:
    groups = [Group(*each) for each in grouped((each.about.topic or title, each) for each in questions)]
    remarks: list[Remark] = []
    outlet = Outlet(groups, pictures, title, remarks)
    return Written(b"".join(outlet.written_as(name)), outlet.count, remarks)


def decimal(value: Fraction) -> str:
    """Other systems read no fractions."""
    return exact(value) if terminates(value) else format(significant(value, 15), "f")


def margin_of(rule: Graded) -> Fraction:
    """Never 0 for a number that no decimal equals."""
    return rule.tolerance or (Fraction(0) if terminates(rule.value) else abs(rule.value) / 10**9)


def identifier(*texts: str) -> str:
    """The same in each export, and another for another question: Canvas replaces items by it."""
    return identifier_of(texts)


def identifier_of(texts: Iterable[str]) -> str:
    digest = sha256()
    for index, text in enumerate(texts):
        digest.update(b"\n" * bool(index) + text.encode(errors="replace"))
    return "q" + digest.hexdigest()[:31]
