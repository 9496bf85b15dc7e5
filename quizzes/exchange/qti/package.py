"""A content package: a zip file of questions and pictures, with a manifest."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from urllib.parse import unquote

from lxml.etree import _Element as Element

from quizzes.exchange import xml
from quizzes.exchange.bank import within_section
from quizzes.exchange.intake import Files, check_question_count
from quizzes.notes.files.archive import Archive
from quizzes.notes.limits import MAX_BYTES, check_text_size

_ROOT = re.compile(rb"<(?:\w+:)?(questestinterop|assessmentItem|assessmentTest|quiz)\b")
_FILE_BASE = re.compile(r"\$IMS[-_]CC[-_]FILE[-_]?BASE\$/?")


@dataclass(frozen=True, slots=True)
class Member:
    name: str
    # Where a test places it: its sections' titles, and their text for the student.
    levels: tuple[str, ...] = ()
    rubrics: tuple[str, ...] = ()
    family: str = ""


class Package:
    def __init__(self, data: bytes) -> None:
        self._archive = Archive(data)
        self._names = sorted(name for name in self._archive.names if not name.startswith("__MACOSX/"))
        self._by_base_name: defaultdict[str, list[str]] = defaultdict(list)
        for name in self._names:
            self._by_base_name[posixpath.basename(name).lower()].append(name)
        self._pictures: dict[str, bytes] = {}

    def read(self, name: str) -> bytes:
        with self._archive.open(name) as member:
            content = member.read(MAX_BYTES + 1)
        check_text_size(len(content))
        return content

    def documents(self) -> Iterator[tuple[Member, bytes]]:
        """The files that hold questions, in the order of the package's tests if it has any."""
        # A Canvas course holds each quiz twice, and this copy lacks some kinds of question.
        has_fuller = any(name.startswith("non_cc_assessments/") for name in self._names)
        items: dict[str, bytes] = {}
        placed: dict[str, Member] = {}
        size = 0
        for name in self._names:
            if name.lower().endswith((".xml", ".qti", ".dat")) and not (
                has_fuller and name.endswith("/assessment_qti.xml")
            ):
                content = self.read(name)
                check_text_size((size := size + len(content)) // 4)
                root = _ROOT.search(content[:4000].replace(b"\0", b""))
                if root and root[1] == b"assessmentTest":
                    placed |= {each.name: each for each in _placed(xml.parse(content), Member(name))}
                elif root:
                    items[name] = content
                    check_question_count(len(items))
        for name in dict.fromkeys([*placed, *items]):
            if name in items:
                yield placed.get(name, Member(name)), items[name]

    def files_beside(self, document: str) -> Files:
        def find(address: str) -> bytes | None:
            if re.match(r"(https?:)?//", address):
                return None
            path = _FILE_BASE.sub("", unquote(address.partition("?")[0])).replace("\\", "/")
            beside = _beside(document, path)
            # Programs start a path from one folder or another, so its end decides.
            named = self._by_base_name.get(posixpath.basename(path).lower(), [])
            ends = [name for name in named if f"/{name}".lower().endswith(f"/{path.lstrip('./').lower()}")]
            name = (
                beside
                if beside in named
                else min(ends, key=len)
                if ends
                else named[0]
                if len(named) == 1
                else None
            )
            if name and name not in self._pictures:
                self._pictures[name] = self.read(name)
            return self._pictures[name] if name else None

        return find


def _placed(section: Element, place: Member) -> Iterator[Member]:
    for child in section:
        if child.tag == "assessmentItemRef":
            yield replace(place, name=_beside(place.name, unquote(child.get("href", ""))))
        elif child.tag == "testPart" and section.tag == "assessmentTest":
            yield from _placed(child, place)
        elif child.tag == "assessmentSection":
            rubrics = (xml.inner(each) for each in child.iterchildren("rubricBlock") if is_for_students(each))
            draws_one = child.find("selection[@select='1']") is not None
            family = f"{place.name} {child.get('identifier')}" if draws_one else ""
            yield from _placed(
                child,
                Member(
                    place.name,
                    within_section(place.levels, child.get("title", "")),
                    (*place.rubrics, *filter(None, ["".join(rubrics)])),
                    family,
                ),
            )


def is_for_students(rubric: Element) -> bool:
    return "candidate" in rubric.get("view", "candidate").split()


def _beside(document: str, path: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(document), path))


def manifest(name: str, resources: Iterable[str]) -> Iterator[bytes]:
    parts = (xml.tag("organizations"), xml.tag("resources", xml.HOLE))
    root = xml.tag("manifest", *parts, xmlns="http://www.imsglobal.org/xsd/imscp_v1p1", identifier=name)
    return xml.long_document(xml.around(root, resources))


def resource(name: str, kind: str, files: Sequence[str], needs: Sequence[str] = ()) -> str:
    listed = [
        *(xml.tag("file", href=each) for each in files),
        *(xml.tag("dependency", identifierref=each) for each in needs),
    ]
    return xml.tag("resource", *listed, identifier=name, type=kind, href=files[0]) + "\n"
