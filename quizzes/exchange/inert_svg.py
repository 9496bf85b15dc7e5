"""A figure as another system may be given it. Here it is only an <img>; there it may open as a page."""

import re

from lxml import etree

_SVG = "{http://www.w3.org/2000/svg}"
# An animation can set any attribute, a link among them.
_ACTIVE = {f"{_SVG}{name}" for name in ("script", "handler", "foreignObject", "animate", "set")}
_OWN_PART = re.compile(r"#|data:image/(png|jpeg|gif|webp)[;,]")


def inert(svg: bytes) -> bytes | None:
    """Without script or links. None if it is not SVG that a browser could show."""
    parser = etree.XMLParser(resolve_entities="internal", no_network=True, remove_pis=True)
    try:
        root = etree.fromstring(svg, parser)
    except etree.XMLSyntaxError:
        return None
    if root.tag != f"{_SVG}svg":
        return None
    is_changed = b"<!DOCTYPE" in svg or b"<?xml-" in svg or b"\0" in svg
    for element in list(root.iter(etree.Element)):
        parent = element.getparent()
        if parent is not None and (element.tag in _ACTIVE or not str(element.tag).startswith(_SVG)):
            parent.remove(element)
            is_changed = True
        for name, value in element.items():
            local = name.rpartition("}")[2].lower()
            if local.startswith("on") or (local in ("href", "base") and not _OWN_PART.match(value)):
                del element.attrib[name]
                is_changed = True
    return etree.tostring(root, encoding="utf-8") if is_changed else svg
