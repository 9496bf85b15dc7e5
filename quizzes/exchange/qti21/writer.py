"""A package with a file for each question, and a test that has a section for each topic."""

from collections.abc import Iterator, Sequence
from itertools import chain

from quizzes.exchange.outlet import Outlet, identifier
from quizzes.exchange.qti.package import manifest, resource
from quizzes.exchange.qti21.item import NAMESPACE, Item
from quizzes.exchange.xml import HOLE, around, long_document, tag
from quizzes.kinds import Content
from quizzes.kinds.parts import Parts
from quizzes.zipping import Member, zipped


def write(outlet: Outlet) -> Iterator[bytes]:
    return zipped(_members(outlet))


def _members(outlet: Outlet) -> Iterator[Member]:
    pictures_of: dict[str, tuple[str, ...]] = {}

    def item(number: int, question: Content) -> tuple[str, bytes]:
        name, made = identifier(str(number), question.stem), Item(outlet)
        content = made.written(name, outlet.as_cloze(question) if isinstance(question, Parts) else question)
        pictures_of[name] = tuple(made.files)
        return name, content

    topics: dict[str, list[str]] = {}
    for group in outlet.groups:
        items = []
        for name, content in outlet.each(group, item):
            items.append(tag("assessmentItemRef", identifier=name, href=_path(name)) + "\n")
            yield _path(name), [content]
        if items and group.variants_of:
            items = [_section(group.variants_of, [tag("selection", select="1"), *items])]
        if items:
            topics.setdefault(group.topic, []).extend(items)
    test = identifier(*pictures_of)
    yield "test.xml", _test(test, outlet.title, topics)
    for file in outlet.files:
        yield f"items/pictures/{file}", [outlet.picture(file).content]
    resources = chain(
        (resource(name, "imsqti_item_xmlv2p1", [_path(name), *files]) for name, files in pictures_of.items()),
        [resource(test, "imsqti_test_xmlv2p1", ["test.xml"], list(pictures_of))],
    )
    yield "imsmanifest.xml", manifest(identifier(test), resources)


def _path(item: str) -> str:
    return f"items/{item}.xml"


def _test(name: str, title: str, topics: dict[str, list[str]]) -> Iterator[bytes]:
    part = tag("testPart", HOLE, identifier="part", navigationMode="nonlinear", submissionMode="simultaneous")
    root = tag("assessmentTest", part, xmlns=NAMESPACE, identifier=name, title=title)
    return long_document(around(root, (_section(topic, parts) for topic, parts in topics.items())))


def _section(title: str, parts: Sequence[str]) -> str:
    # A title such as a calculation's could tell students what is asked.
    return tag(
        "assessmentSection", *parts, identifier=identifier(title, *parts), title=title, visible="false"
    )
