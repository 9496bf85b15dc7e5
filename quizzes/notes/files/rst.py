"""reStructuredText as Markdown."""

import re
from typing import Any

from docutils import nodes
from docutils.core import publish_doctree
from docutils.parsers.rst import Directive, directives, roles
from lxml import etree
from lxml.etree import _Element as Element

from quizzes.notes.files import markdown
from quizzes.notes.files.document import Document, Part
from quizzes.notes.files.html import Writer
from quizzes.notes.files.pictures import Pictures
from quizzes.notes.text import visible

# A note may name no other file or address to be read, nor may a configuration file allow it.
_SETTINGS = {
    "file_insertion_enabled": False, "raw_enabled": False, "_disable_config": True, "report_level": 5,
    "halt_level": 5, "doctitle_xform": False, "docinfo_xform": False, "syntax_highlight": "none",
    "line_length_limit": 10_000_000,
}  # fmt: skip
_TAGS = {
    "paragraph": "p", "bullet_list": "ul", "enumerated_list": "ol", "list_item": "li",
    "definition_list": "dl", "term": "dt", "definition": "dd",
    "field_list": "dl", "field_name": "dt", "field_body": "dd",
    "strong": "b", "literal": "code", "literal_block": "pre", "doctest_block": "pre",
    "superscript": "sup", "subscript": "sub", "transition": "hr", "line": "div",
    "table": "table", "thead": "thead", "row": "tr", "entry": "td",
    "caption": "p", "rubric": "h6", "title": "p",
}  # fmt: skip
_UNSEEN = (
    nodes.comment,
    nodes.substitution_definition,
    nodes.footnote,
    nodes.citation,
    nodes.footnote_reference,
    nodes.citation_reference,
    nodes.classifier,
    nodes.system_message,
)
_ROLE = re.compile(r":([\w.+-]{1,30}(?::[\w.+-]{1,30})?):`")
_TARGET = re.compile(r"\s<[^<>]*>$")


class _Contents(Directive):
    """One of Sphinx's directives, read as if its contents stood in its place."""

    has_content = True

    def run(self) -> list[nodes.Node]:
        holder = nodes.container()
        options = next((at for at, line in enumerate(self.content) if not line.startswith(":")), 0)
        self.state.nested_parse(self.content[options:], self.content_offset + options, holder)
        return [holder]


def read(text: str) -> Document:
    text = visible(text)
    for name in ("glossary", "seealso", "hlist"):
        directives.register_directive(name, _Contents)
    for name in set(_ROLE.findall(text)) - {
        "math",
        "code",
        "literal",
        "strong",
        "sub",
        "sup",
        "subscript",
        "superscript",
    }:
        roles.register_local_role(name, _label)
    root = etree.Element("div", line="1")
    _copy(publish_doctree(text, settings_overrides=_SETTINGS), root, 0)
    pictures = Pictures()
    writer = Writer(pictures.refer_by_address, lambda element: int(element.attrib["line"]), escapes=True)
    return Document("line", [Part.of(writer.blocks(root))], pictures=pictures.by_digest)


def _label(name: str, raw: str, text: str, *_: Any, **__: Any) -> tuple[list[Any], list[Any]]:
    """A role that only Sphinx knows, such as a cross-reference, shows its label."""
    return [nodes.Text(_TARGET.sub("", text).lstrip("~"))], []


def _copy(node: nodes.Element, parent: Element, depth: int) -> None:
    """Adds the node's children to the parent as HTML."""
    for child in node.children:
        if isinstance(child, _UNSEEN):
            continue
        line = (child.line if isinstance(child, nodes.Element) else None) or int(parent.attrib["line"])
        if isinstance(child, nodes.row | nodes.list_item):
            line = next((inner.line for inner in child.findall(nodes.paragraph) if inner.line), line)
        element = etree.SubElement(parent, _TAGS.get(type(child).__name__, "span"), line=str(line))
        if isinstance(child, nodes.math | nodes.math_block):
            is_block = isinstance(child, nodes.math_block)
            element.tag = "p" if is_block else "span"
            element.text = markdown.mathematics(child.astext(), display=is_block)
        elif isinstance(child, nodes.image):
            element.tag = "img"
            element.attrib.update({"alt": child.get("alt", ""), "src": child["uri"]})
        elif isinstance(child, nodes.Element):
            if isinstance(child, nodes.title) and isinstance(node, nodes.section):
                # A title's line is that of its underline.
                element.tag, element.attrib["line"] = f"h{min(depth, 6)}", str(max(1, line - 1))
            _copy(child, element, depth + isinstance(child, nodes.section))
        else:
            element.text = child.astext()
