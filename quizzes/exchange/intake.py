"""What a format's reader hands its questions to, one at a time, so that a bad one does not sink the file."""

import re
from base64 import b64decode, b64encode
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import PurePath
from urllib.parse import unquote

from quizzes.exchange.bank import LEVEL, MAX_TOPIC, Bank, Imported, Remark, Skip, opening_of
from quizzes.exchange.fingerprint import essence_of, fingerprint
from quizzes.exchange.from_html import GAP_MARK, MAX_TEXT, Converter
from quizzes.kinds import Single, from_json
from quizzes.kinds.cloze import GAP, Cloze
from quizzes.kinds.values import InvalidQuestion, Source
from quizzes.notes.files.pictures import Pictures
from quizzes.notes.limits import MAX_CARDS, MAX_PICTURE_BYTES, TooDeep, too_large
from quizzes.notes.text import visible

# From an address in a question's text to the file's bytes, if the bank holds it.
Files = Callable[[str], bytes | None]

MAX_STORED = 200 * 2**20
_LONG_NUMBER = re.compile(r'"[-0-9./]{100}')
_SVG = re.compile(rb"\s*(?:<\?xml[^>]*>\s*)?(?:<![^>]*>\s*)*<svg\b")


def is_heading(text: str) -> bool:
    """A few words that are no sentence."""
    return len(text) < 80 and not re.search(r"[\n$|]|!\[|[.?!:]$", text) and len(text.split()) <= 8


def check_question_count(count: int) -> None:
    """Readers count first, since reading that many takes a minute."""
    if count > MAX_CARDS:
        raise too_large(f"{MAX_CARDS:,} questions")


class Intake:
    def __init__(self, file: str, *, with_context: bool = True) -> None:
        self.file = self.name = visible(file)
        # Of the questions that come next, an attempt should draw only one.
        self.family = ""
        self.files: Files = lambda address: None
        self.text = Converter(self._picture, self.lacks, self.note)
        self._with_context = with_context
        self._default_topic = self._topic = PurePath(self.file).name.split(".")[0] or "Imported questions"
        self._pictures = Pictures()
        self._questions: list[Imported] = []
        self._remarks: list[Remark] = []
        self._source = Source(self.file, 0)
        self._label, self._notes, self._is_incomplete = "", dict[str, None](), False
        self._context, self._context_is_incomplete, self._context_is_used = "", False, True
        self._unused_context: list[Remark] = []
        self._size = self._count = self._picture_bytes = 0

    def category(self, levels: Iterable[str], *, keeps_context: bool = False) -> None:
        topic = LEVEL.join(filter(None, (" ".join(visible(level).split()) for level in levels)))
        self._topic = topic[-MAX_TOPIC:] or self._default_topic
        if not keeps_context:
            self._end_context()

    @contextmanager
    def question(self, line: int | None, name: str = "", text: str = "") -> Iterator[None]:
        """`text` says which question is meant where it has no name."""
        self._count += 1
        check_question_count(self._count)
        self.name = " ".join(visible(name).split())[:255]
        self._source, self._notes, self._is_incomplete = Source(self.file[-255:], line or 0), {}, False
        self._label = self.name or opening_of(visible(re.sub(r"<[^<>]*>", " ", text[:2000])))
        before, self._picture_bytes = len(self._questions), 0
        try:
            yield
        except (Skip, InvalidQuestion) as problem:
            reason = str(problem)
        except (TooDeep, RecursionError):
            reason = "Its text is nested too deeply."
        except (ArithmeticError, LookupError, ValueError):
            reason = "It is damaged: a part is missing, or is not what the format allows."
        else:
            self._remarks += map(self._remark, self._notes)
            return
        del self._questions[before:]
        self._remarks.append(self._remark(reason, is_skipped=True))

    def note(self, change: str) -> None:
        self._notes[change] = None

    def lacks(self, what: str) -> None:
        self._is_incomplete = True
        self.note(what)

    def worth(self, points: str | None) -> None:
        if points and not re.fullmatch(r"\s*1(\.0*)?\s*", points):
            self.note("Its points are not kept: a quiz sets them here.")

    def describe(self, text: str) -> None:
        """Text that stands between questions. Each is drawn alone here, so each takes it along."""
        if not self._with_context:
            raise Skip("It is text between questions, which was to be left out.")
        if not text or (is_heading(text) and not self._unused_context):
            self._end_context()
            raise Skip("It is a heading, not a question.")
        if self._context_is_used:
            self._context, self._context_is_incomplete = "", False
        self._context, self._context_is_used = f"{self._context}\n\n{text}".strip(), False
        self._context_is_incomplete |= self._is_incomplete
        self._unused_context.append(self._remark("It is text that no question follows.", is_skipped=True))
        if len(self._context) > 10 * MAX_TEXT:
            self._end_context()

    def add(self, question: Single, explanation: str = "", *, family: str = "") -> None:
        stem = question.stem
        if not (stem or self._context):
            stem = self.text.plain(self.name) or "?"
            self.lacks("It has no text, so its name stands in for that.")
        if self._context:
            context = GAP.sub("____", self._context) if isinstance(question, Cloze) else self._context
            stem, self._context_is_used, self._unused_context = f"{context}\n\n{stem}".strip(), True, []
            self.note("The text that stood before it in the file now begins the question.")
        name = "" if _is_opening_of(self.name, question.stem) else self.name
        about = replace(
            question.about, explanation=explanation, concept=name, topic=self._topic, source=self._source
        )
        question = replace(question, stem=stem.replace(GAP_MARK, "_____"), about=about)
        content = question.to_json()
        essence = essence_of(content)
        self._count_text(len(essence))
        if _LONG_NUMBER.search(essence):
            # A share of two long numbers can have more digits than a stored question may.
            from_json(content)
        is_incomplete = self._is_incomplete or self._context_is_incomplete
        self._questions.append(Imported(question, fingerprint(essence), is_incomplete, family or self.family))

    def bank(self, format_name: str) -> Bank:
        self._end_context()
        return Bank(format_name, self._questions, self._pictures.by_digest, self._remarks)

    def _count_text(self, length: int) -> None:
        """A passage, a figure or a feedback that is in the file once can be in many questions."""
        self._size += length
        if self._size > MAX_STORED:
            raise too_large(f"{MAX_STORED >> 20} MB of text, with each question's copy of what they share")

    def _end_context(self) -> None:
        self._remarks += self._unused_context
        self._context, self._context_is_incomplete, self._unused_context = "", False, []

    def _remark(self, reason: str, *, is_skipped: bool = False) -> Remark:
        return Remark(f"{self._source.file}:{self._source.line}", self._label, visible(reason), is_skipped)

    def _picture(self, description: str, address: str) -> str:
        description = " ".join(re.sub(r"[\[\]]", " ", description).split())
        if content := _inline_data(address) or self.files(address):
            self._picture_bytes += len(content)
            if self._picture_bytes > MAX_PICTURE_BYTES:
                raise Skip(f"It shows more than {MAX_PICTURE_BYTES >> 20} MB of pictures.")
            if _SVG.match(content[:2000]):
                # As a figure it is shown in an <img>, where it can run no script and fetch nothing.
                return f"\n\n![{description}](data:image/svg+xml;base64,{b64encode(content).decode()})\n\n"
            text = self._pictures.refer(description, str(hash(content)), [content])
            if not text.endswith("(absent)"):
                return text
            self.lacks("A picture is not PNG, JPEG, GIF, WebP or SVG, and cannot be shown.")
        elif re.match(r"(https?:)?//", address):
            self.lacks("A picture is on another site, and was not fetched.")
        else:
            self.lacks("A picture is not in the file.")
        return f"(Missing picture: {description or unquote(address).rpartition('/')[2][:80]})"


def _inline_data(address: str) -> bytes | None:
    header, _, encoded = address.strip().partition(",")
    return (
        decoded_file(unquote(encoded)) if header.startswith("data:") and header.endswith(";base64") else None
    )


def decoded_file(encoded: str) -> bytes | None:
    try:
        return b64decode(f"{encoded}==")
    except ValueError:
        return None


def _is_opening_of(name: str, stem: str) -> bool:
    """Programs name a question by its first words, or just number it."""
    if stem.startswith(name.removesuffix("…")):
        return True
    words, opening = (re.sub(r"[\W_]+", "", each[:400]) for each in (name, stem))
    return opening.startswith(words) or bool(re.fullmatch(r"(?i)(question|q)?\d*", words))
