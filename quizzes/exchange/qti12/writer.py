"""A package with a quiz for each topic."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain
from tempfile import TemporaryFile

from quizzes.exchange.bank import name_of
from quizzes.exchange.outlet import Group, Outlet, identifier, identifier_of
from quizzes.exchange.qti.package import manifest, resource
from quizzes.exchange.qti12.item import Item
from quizzes.exchange.to_html import Html
from quizzes.exchange.xml import HOLE, around, leaf, long_document, tag
from quizzes.kinds import Content
from quizzes.zipping import Member, zipped

_NAMESPACE = "http://www.imsglobal.org/xsd/ims_qtiasiv1p2"


def write(outlet: Outlet) -> Iterator[bytes]:
    return zipped(_members(outlet))


def _members(outlet: Outlet) -> Iterator[Member]:
    def address(source: str) -> str | None:
        return (name := outlet.file_for(source)) and f"%24IMS-CC-FILEBASE%24/pictures/{name}"

    html = Html(address)
    paths, resources = [], []
    for topic, groups in outlet.topics().items():
        # A quiz is named for its items, so they wait in a file until the last is made.
        with TemporaryFile("w+", encoding="utf-8", errors="surrogatepass", newline="") as file:
            items = (item for group in groups for item in _items(outlet, html, group) if file.write(item))
            name = identifier_of(chain([topic], items))
            if file.tell():
                file.seek(0)
                quiz = tag("assessment", tag("section", HOLE, ident="root_section"), ident=name, title=topic)
                root = around(
                    tag("questestinterop", quiz, xmlns=_NAMESPACE), iter(partial(file.read, 2**16), "")
                )
                paths.append(path := f"{name}/{name}.xml")
                resources.append(resource(name, "imsqti_xmlv1p2", [path]))
                yield path, long_document(root)
    for name in outlet.files:
        paths.append(path := f"pictures/{name}")
        resources.append(resource(identifier(name), "webcontent", [path]))
        yield path, [outlet.picture(name).content]
    yield "imsmanifest.xml", manifest(identifier(*paths), resources)


def _items(outlet: Outlet, html: Html, group: Group) -> Iterable[str]:
    def written(number: int, whole: Content) -> list[str]:
        parts = enumerate(outlet.apart(whole))
        return [
            Item(outlet, html).written(identifier(f"{number} {at}", each.stem), name_of(whole), each)
            for at, each in parts
        ]

    questions = outlet.each(group, written)
    if not group.variants_of:
        return chain.from_iterable(questions)
    draw = tag(
        "selection", leaf("selection_number", "1"), tag("selection_extension", leaf("points_per_item", "1.0"))
    )
    return [
        tag(
            "section",
            tag("selection_ordering", draw),
            *variants,
            ident=identifier(*variants),
            title=group.variants_of,
        )
        for variants in zip(*questions, strict=False)
    ]
