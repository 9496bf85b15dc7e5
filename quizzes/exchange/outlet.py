"""What a format's writer takes its questions, pictures and reporting from."""

from base64 import b64decode
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from hashlib import sha256
from importlib import import_module
from io import BytesIO
from string import ascii_lowercase
from typing import TypeVar
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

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
from quizzes.notes.cards import Picture

Piece = TypeVar("Piece")
# From a digest to the picture, if it is stored.
Pictures = Callable[[str], Picture | None]

_SUFFIXES = {"image/jpeg": "jpg", "image/svg+xml": "svg"}


@dataclass(frozen=True, slots=True)
class Group:
    topic: str
    # The title of the calculation whose variants these are, of which the other system should draw one.
    variants_of: str
    questions: list[tuple[int, Content]]

    @property
    def levels(self) -> list[str]:
        return [*self.topic.split(LEVEL), *filter(None, [self.variants_of])]


class Outlet:
    def __init__(self, questions: Iterable[Content], pictures: Pictures, title: str) -> None:
        self.title = title
        self.files: dict[str, Picture] = {}
        self.remarks: list[Remark] = []
        self.count = 0
        self._pictures = pictures
        self._notes: dict[str, None] = {}
        groups: dict[tuple[str, str], Group] = {}
        for number, question in enumerate(questions, 1):
            about = question.about
            variants_of = (about.concept or about.calculation) if about.calculation else ""
            topic = about.topic or title
            group = groups.setdefault((topic, about.calculation), Group(topic, variants_of, []))
            group.questions.append((number, question))
        self.groups = list(groups.values())

    def each(self, group: Group, write: Callable[[int, Content], Piece]) -> Iterator[Piece]:
        """What `write` makes of each question that it does not skip."""
        for number, question in group.questions:
            self._notes = {}
            try:
                piece = write(number, question)
            except Skip as problem:
                self.remarks.append(Remark(f"question {number}", name_of(question), str(problem), True))
            else:
                self.remarks += (
                    Remark(f"question {number}", name_of(question), note) for note in self._notes
                )
                self.count += 1
                yield piece

    def note(self, change: str) -> None:
        self._notes[change] = None

    def file_for(self, source: str) -> str | None:
        """The name in `files` of the picture or figure that a question's text refers to."""
        picture: Picture | None
        if source.startswith("data:"):
            svg = b64decode(f"{source.partition(',')[2]}==".encode().rstrip(b"=") + b"==")
            if (drawing := inert(light_only(svg))) is None:
                self.note("A figure is damaged, and its description stands in its place.")
                return None
            picture = Picture(drawing, "image/svg+xml")
        elif (picture := self._pictures(source.rpartition("/")[2])) is None:
            self.note("A picture is missing, and its description stands in its place.")
            return None
        suffix = _SUFFIXES.get(picture.media_type, picture.media_type.partition("/")[2])
        name = f"{picture.digest[:20]}.{suffix}"
        self.files[name] = picture
        return name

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
    outlet = Outlet(questions, pictures, title)
    content = import_module(f"{__package__}.{FORMATS[name].package}.writer").write(outlet)
    return Written(content, outlet.count, outlet.remarks)


def decimal(value: Fraction) -> str:
    """Other systems read no fractions."""
    return exact(value) if terminates(value) else format(significant(value, 15), "f")


def margin_of(rule: Graded) -> Fraction:
    """Never 0 for a number that no decimal equals."""
    return rule.tolerance or (Fraction(0) if terminates(rule.value) else abs(rule.value) / 10**9)


def identifier(*texts: str) -> str:
    """The same in each export, and another for another question: Canvas replaces items by it."""
    return "q" + sha256("\n".join(texts).encode(errors="replace")).hexdigest()[:31]


def zipped(members: Mapping[str, bytes]) -> bytes:
    """Without dates, so that the same questions give the same file."""
    data = BytesIO()
    with ZipFile(data, "w") as archive:
        for name, content in members.items():
            archive.writestr(ZipInfo(name), content, ZIP_DEFLATED, compresslevel=3)
    return data.getvalue()
