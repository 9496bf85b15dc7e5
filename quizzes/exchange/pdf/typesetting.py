"""Runs Typst. The library is large, so the web process never imports this module."""

import json
import shutil
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

import pypdfium2
import typst

from quizzes.exchange.pdf.contents import for_staff, for_students
from quizzes.exchange.pdf.exam import PAPER_SIZES, Exam
from quizzes.exchange.pdf.images import Images, Pictures
from quizzes.exchange.pdf.text_tree import TextTrees, printable

# Typst holds all the pages of a run in memory.
_QUESTIONS_IN_A_RUN = 40
_MAX_MEGABYTES = 100
_LONGEST_HEADER = 70
_EXAMPLES = 12
_NO_FONT_HAS = "\U0010fffd"
_ONE_CHARACTER_A_PAGE = b"""
#set page(width: 16pt, height: 16pt, margin: 2pt)
#set text(dir: ltr)
#for each in sys.inputs.characters.codepoints() { page(place(each)) }
"""


class NotPrintable(Exception):
    """The message says what Typst could not set."""


class Typesetter:
    def __init__(
        self, exam: Exam, folder: Path, pictures: Pictures, on_progress: Callable[[int], None]
    ) -> None:
        self._exam, self._folder, self._on_progress = exam, folder, on_progress
        self._fonts = typst.Fonts()
        self._compiler = typst.Compiler(root=folder, font_paths=self._fonts)
        self._images = Images(folder, pictures, self._fonts)
        self._trees = TextTrees(self._images)
        self._characters: set[str] = set()

    def questions(self) -> bytes:
        """The students' file: each version, with its answer sheet."""
        return self._pdf("questions.typ", [])

    def key(self, *contents: str) -> bytes:
        """`contents` are "key", "solutions" or both."""
        return self._pdf("key.typ", list(contents))

    def warnings(self) -> list[str]:
        """What is not as it should be in the files made so far."""
        found = []
        if missing := self._missing_characters():
            examples = ", ".join(f"{each} (U+{ord(each):04X})" for each in missing[:_EXAMPLES])
            more = f" and {len(missing) - _EXAMPLES} more" if len(missing) > _EXAMPLES else ""
            found.append(
                f"No font on this machine has {examples}{more}, so empty boxes are printed there. "
                "Install a font that has them, such as one of the Noto fonts, and print again."
            )
        if formulas := sorted(self._trees.unset_formulas):
            examples = "; ".join(each[:60] for each in formulas[:3])
            found.append(f"Formulas that could not be set are printed as typed ({len(formulas)}): {examples}")
        if count := len(self._images.unprintable):
            found.append(
                f"Pictures that are missing or damaged are replaced by their descriptions ({count})."
            )
        return found

    def _pdf(self, template: str, contents: list[str]) -> bytes:
        exam = self._exam
        step = max(1, _QUESTIONS_IN_A_RUN // len(exam.versions[0].items))
        runs = []
        for start in range(0, len(exam.versions), step):
            versions = exam.versions[start : start + step]
            data = {
                "title": printable(exam.title),
                "short_title": printable(_shortened(exam.title)),
                "course": printable(exam.course),
                "instructions": self._trees(exam.instructions),
                # Named, or Typst may first try a font that has a script's letters but cannot join them.
                "fonts": [
                    name for name in self._fonts.families() if name.startswith(("Noto Serif", "Noto Sans"))
                ],
                "minutes": exam.minutes,
                "allows_expressions": exam.allows_expressions,
                "paper": PAPER_SIZES[exam.paper],
                "two_sided": exam.two_sided and not contents,
                "contents": contents,
                "versions": [
                    (for_staff if contents else for_students)(each, self._trees) for each in versions
                ],
            }
            runs.append(self._compile(template, json.dumps(data, ensure_ascii=False)))
            if sum(map(len, runs)) > _MAX_MEGABYTES * 2**20:
                raise NotPrintable(
                    f"The file would have more than {_MAX_MEGABYTES} MB. Make fewer versions at a time."
                )
            self._on_progress(len(versions))
        return runs[0] if len(runs) == 1 else _joined(runs)

    def _compile(self, template: str, data: str) -> bytes:
        self._characters.update(data)
        try:
            pdf = self._compiler.compile(self._folder / template, sys_inputs={"exam": data}, pdf_tags=False)
        except typst.TypstError as problem:
            raise NotPrintable(f"The exam could not be typeset: {problem.message}") from problem
        assert isinstance(pdf, bytes)
        return pdf

    def _missing_characters(self) -> list[str]:
        """Typst gives no warning. So each is drawn alone, and compared with one that no font has."""
        rare = sorted(
            each for each in self._characters if each > "ſ" and unicodedata.category(each)[0] != "Z"
        )
        inputs = {"characters": "".join([_NO_FONT_HAS, *rare])}
        pages = self._compiler.compile(_ONE_CHARACTER_A_PAGE, format="png", sys_inputs=inputs)
        if not isinstance(pages, list):
            return []
        return [each for each, page in zip(rare, pages[1:], strict=True) if page == pages[0]]


@contextmanager
def typesetter(
    exam: Exam,
    pictures: Pictures = lambda digest: None,
    on_progress: Callable[[int], None] = lambda versions: None,
) -> Iterator[Typesetter]:
    # Typst can read nothing outside this folder.
    with TemporaryDirectory(prefix="quizsite-print-") as name:
        for template in Path(__file__).parent.glob("*.typ"):
            shutil.copy(template, name)
        yield Typesetter(exam, Path(name), pictures, on_progress)


def _shortened(title: str) -> str:
    return title if len(title) <= _LONGEST_HEADER else f"{title[: _LONGEST_HEADER - 1]}…"


def _joined(pdfs: list[bytes]) -> bytes:
    whole, file = pypdfium2.PdfDocument(pdfs[0]), BytesIO()
    for pdf in pdfs[1:]:
        whole.import_pages(pypdfium2.PdfDocument(pdf))
    whole.save(file)
    return file.getvalue()
