"""A question bank's bytes as questions, whichever format it is in."""

import re
import zlib
from importlib import import_module
from zipfile import BadZipFile

from lxml.etree import _Element as Element

from quizzes.exchange import FORMATS, xml
from quizzes.exchange.bank import Bank, Skip, UnreadableBank
from quizzes.exchange.intake import Files, Intake
from quizzes.exchange.qti.package import Package
from quizzes.notes.cards import UnreadableNotes
from quizzes.notes.files.recognition import damaged
from quizzes.notes.limits import MAX_BYTES, MAX_LINES, too_large
from quizzes.notes.text import decode, visible

_ADVICE = "Export the bank as GIFT, Aiken, Moodle XML, QTI 1.2 or QTI 2.1."
_ROOTS = {"quiz": "moodle-xml", "questestinterop": "qti12", "assessmentItem": "qti21"}
_XML = re.compile(
    r"\s*<(?:\?xml|!DOCTYPE|!--|(?:\w+:)?(?:quiz|questestinterop|assessment(?:Item|Test)|manifest|qti-)\b)"
)
_AIKEN_KEY = re.compile(r"^[ \t]*(?:correct )?(?:answer|ans)[ \t]*[:=]", re.IGNORECASE | re.MULTILINE)
_GIFT_KEY = re.compile(
    r"(?<!\\)\{\s*(?:[=~#}]|(?:T|F|TRUE|FALSE)\s*[#}])|^::|^\$CATEGORY:", re.IGNORECASE | re.MULTILINE
)


def read_bank(data: bytes, name: str, *, with_context: bool = True, files: Files | None = None) -> Bank:
    """Raises UnreadableBank unless the file holds something like a question. `files` are those beside it."""
    intake = Intake(name, with_context=with_context)
    intake.files = files or intake.files
    try:
        if len(data) > MAX_BYTES:
            raise too_large(f"{MAX_BYTES >> 20} MB")
        bank = intake.bank(
            _read_zip(data, intake) if data.startswith(b"PK") and b"\0" in data[:30] else _read(data, intake)
        )
    except UnreadableNotes as problem:
        raise UnreadableBank(str(problem)) from None
    if not (bank.questions or bank.remarks):
        raise UnreadableBank("The file holds no question. Export the bank again, with its questions.")
    return bank


def _read(data: bytes, intake: Intake) -> str:
    if _XML.match(data[:1000].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe").decode("latin-1")):
        root = xml.parse(data)
        if root.tag in ("manifest", "assessmentTest"):
            raise UnreadableBank("The file only lists a package's questions. Choose the whole .zip file.")
        return _read_with(_format_of(root), root, intake)
    try:
        text = visible(decode(data))
    except UnreadableNotes:
        raise UnreadableBank(f"The file is not text. {_ADVICE}") from None
    if not text.strip():
        raise UnreadableBank("The file is empty. Check that it was saved, and choose it again.")
    if text.count("\n", 0, -1) >= MAX_LINES:
        raise too_large(f"{MAX_LINES:,} lines")
    aiken, gift = (sum(1 for _ in key.finditer(text)) for key in (_AIKEN_KEY, _GIFT_KEY))
    if text.startswith(("%PDF", "{\\rtf")) or not (aiken or gift or re.search(r"(?m)\{[^{}\n]+\}\W?$", text)):
        raise UnreadableBank(f"No question was found in the file. {_ADVICE} Notes go on the Notes page.")
    # Code and formulas in Aiken can look like GIFT's braces, but its lettered options do not occur there.
    is_aiken = aiken > gift or (
        aiken and re.search(r"(?m)^[ \t]*A[.)]", text) and not re.search(r"(?m)^::", text)
    )
    return _read_with("aiken" if is_aiken else "gift", text, intake)


def _format_of(root: Element) -> str:
    if root.tag not in _ROOTS:
        kind = "QTI 3" if str(root.tag).startswith("qti-") else "not a question bank"
        raise UnreadableBank(f"The file is {kind}. {_ADVICE}")
    return _ROOTS[str(root.tag)]


def _read_with(name: str, content: Element | str, intake: Intake) -> str:
    import_module(f"{__package__}.{FORMATS[name].package}.reader").read(content, intake)
    return name


def _read_zip(data: bytes, intake: Intake) -> str:
    found = []
    try:
        package = Package(data)
        place: tuple[object, ...] = ((), ())
        for member, content in package.documents():
            intake.file, intake.files = visible(member.name), package.files_beside(member.name)
            intake.family = member.family
            if place != (place := (member.levels, member.rubrics)):
                intake.category(member.levels)
                if rubric := "".join(member.rubrics):
                    with intake.question(0, text=rubric):
                        intake.describe(intake.text.html(rubric))
            try:
                root = xml.parse(content)
            except UnreadableBank as problem:
                with intake.question(0, member.name):
                    raise Skip(str(problem)) from None
                continue
            # Canvas calls its file of settings a quiz too.
            if root.tag in _ROOTS and (root.tag != "quiz" or root.find("question") is not None):
                found.append(_read_with(_format_of(root), root, intake))
    except (BadZipFile, EOFError, NotImplementedError, OSError, UnicodeError, ValueError, zlib.error):
        raise damaged() from None
    if not found:
        raise UnreadableBank(f"The archive holds no QTI or Moodle XML questions. {_ADVICE}")
    return found[0]
