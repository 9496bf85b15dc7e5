"""Small Word, PowerPoint, Excel, PDF and Anki files, built from their parts."""

import json
import sqlite3
import zipfile
from base64 import b64decode
from contextlib import closing
from hashlib import sha256
from io import BytesIO

import zstandard
from openpyxl import Workbook

from quizzes.notes.read import read_notes

GIF_BASE64 = "R0lGODlhAQABAAAAACwAAAAAAQABAAACAkQBADs="
GIF = b64decode(GIF_BASE64)
GIF_ADDRESS = f"/pictures/{sha256(GIF).hexdigest()}"

_OFFICE = "http://schemas.openxmlformats.org"
_NAMESPACES = (
    f'xmlns:w="{_OFFICE}/wordprocessingml/2006/main" xmlns:p="{_OFFICE}/presentationml/2006/main" '
    f'xmlns:a="{_OFFICE}/drawingml/2006/main" xmlns:m="{_OFFICE}/officeDocument/2006/math" '
    f'xmlns:r="{_OFFICE}/officeDocument/2006/relationships" xmlns:mc="{_OFFICE}/markup-compatibility/2006"'
)


def sides(data, name="notes"):
    return [(card.front, card.back) for card in read_notes(data, name).cards]


def zipped(members):
    file = BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in members.items():
            with archive.open(name, "w") as member:
                content = content.encode() if isinstance(content, str) else content
                member.writelines([content] if isinstance(content, bytes) else content)
    return file.getvalue()


def unzipped(data):
    with zipfile.ZipFile(BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def xml(tag, content):
    return f"<{tag} {_NAMESPACES}>{content}</{tag}>"


def _links(*links):
    entries = "".join(
        f'<Relationship Id="{target}" Type="{_OFFICE}/officeDocument/2006/relationships/{kind}" '
        f'Target="{target}"/>'
        for kind, target in links
    )
    return f'<Relationships xmlns="{_OFFICE}/package/2006/relationships">{entries}</Relationships>'


def docx(body):
    styles = '<w:style w:styleId="Titre1"><w:name w:val="heading 1"/></w:style>'
    numbering = (
        '<w:abstractNum w:abstractNumId="4"><w:lvl><w:numFmt w:val="decimal"/></w:lvl></w:abstractNum>'
        '<w:num w:numId="1"><w:abstractNumId w:val="4"/></w:num>'
    )
    links = [("styles", "s.xml"), ("numbering", "n.xml"), ("image", "photo.png"), ("image", "sketch.emf")]
    return zipped(
        {
            "_rels/.rels": _links(("officeDocument", "word/document.xml")),
            "word/_rels/document.xml.rels": _links(*links),
            "word/document.xml": xml("w:document", f"<w:body>{body}</w:body>"),
            "word/s.xml": xml("w:styles", styles),
            "word/n.xml": xml("w:numbering", numbering),
            "word/photo.png": GIF,
            "word/sketch.emf": b"\x01\0\0\0",
        }
    )


def pptx(*slides):
    # Members are named in the opposite order, as they can be once slides have been moved.
    names = [f"slide{number}.xml" for number in range(len(slides), 0, -1)]
    order = "".join(f'<p:sldId r:id="{name}"/>' for name in names)
    members = {
        "_rels/.rels": _links(("officeDocument", "ppt/presentation.xml")),
        "ppt/presentation.xml": xml("p:presentation", f"<p:sldIdLst>{order}</p:sldIdLst>"),
        "ppt/_rels/presentation.xml.rels": _links(*(("slide", name) for name in names)),
        "ppt/photo.png": GIF,
    }
    for name, shapes in zip(names, slides, strict=True):
        members[f"ppt/{name}"] = xml("p:sld", f"<p:cSld><p:spTree>{shapes}</p:spTree></p:cSld>")
        members[f"ppt/_rels/{name}.rels"] = _links(("image", "photo.png"))
    return zipped(members)


def xlsx(**sheets):
    """A cell is a value, or a value and its number format."""
    workbook = Workbook()
    workbook.remove(workbook.active)
    for name, rows in sheets.items():
        sheet = workbook.create_sheet(name)
        for row, cells in enumerate(rows, start=1):
            for column, cell in enumerate(cells, start=1):
                if isinstance(cell, tuple):
                    sheet.cell(row, column, cell[0]).number_format = cell[1]
                else:
                    sheet.cell(row, column, cell)
    file = BytesIO()
    workbook.save(file)
    return file.getvalue()


def pdf(*pages, trailer=""):
    """A page is a list of (x, y, font, size, text), where the font is R for regular or B for bold."""
    fonts = "".join(
        f"/{key}<</Type/Font/Subtype/Type1/BaseFont/{name}/Encoding/WinAnsiEncoding>>"
        for key, name in [("R", "Courier"), ("B", "Courier-Bold")]
    )
    kids = " ".join(f"{3 + 2 * index} 0 R" for index in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"]
    for page in pages:
        drawn = "\n".join(
            f"BT /{font} {size} Tf {x} {y} Td ({text}) Tj ET" for x, y, font, size, text in page
        )
        objects += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Resources<</Font<<{fonts}>>>>"
            f"/Contents {len(objects) + 2} 0 R>>",
            f"<</Length {len(drawn)}>>\nstream\n{drawn}\nendstream",
        ]
    text, table = "%PDF-1.4\n", "0000000000 65535 f \n"
    for number, content in enumerate(objects, start=1):
        table += f"{len(text):010} 00000 n \n"
        text += f"{number} 0 obj\n{content}\nendobj\n"
    size = len(objects) + 1
    text += (
        f"xref\n0 {size}\n{table}trailer\n<</Size {size}/Root 1 0 R{trailer}>>\nstartxref\n{len(text)}\n%%EOF"
    )
    return text.encode("cp1252")


def apkg(notes, *, new, names=("Front", "Back"), question="{{Front}}", answer="{{FrontSide}}<hr>{{Back}}"):
    """A package with one note type, the deck Botany::Trees and the picture "oak leaf.png"."""
    with closing(sqlite3.connect(":memory:")) as database:
        database.executescript(
            "CREATE TABLE col (models, decks); CREATE TABLE notes (id INTEGER PRIMARY KEY, mid, flds);"
            "CREATE TABLE cards (nid, did, odid); CREATE TABLE decks (id, name);"
            "CREATE TABLE fields (ntid, ord, name); CREATE TABLE templates (ntid, ord, config);"
        )
        database.executemany("INSERT INTO notes VALUES (NULL, 7, ?)", (["\x1f".join(note)] for note in notes))
        database.execute("INSERT INTO cards SELECT id, 5, 0 FROM notes")
        if new:
            database.execute("INSERT INTO col VALUES ('', '')")
            database.execute("INSERT INTO decks VALUES (5, 'Botany\x1fTrees')")
            database.executemany("INSERT INTO fields VALUES (7, ?, ?)", enumerate(names))
            config = _string(1, question.encode()) + _string(2, answer.encode()) + b"\x40\x82\x01"
            database.execute("INSERT INTO templates VALUES (7, 0, ?)", [config])
        else:
            model = {
                "flds": [{"name": name} for name in names],
                "tmpls": [{"qfmt": question, "afmt": answer}],
            }
            settings = [json.dumps({7: model}), json.dumps({5: {"name": "Botany::Trees"}})]
            database.execute("INSERT INTO col VALUES (?, ?)", settings)
        database.commit()
        collection = database.serialize()
    if not new:
        return zipped({"collection.anki2": collection, "media": '{"1": "oak leaf.png"}', "1": GIF})
    media = _string(1, _string(1, b"call.mp3")) + _string(1, _string(1, b"oak leaf.png") + b"\x10\x1d")
    members = {"collection.anki21b": collection, "media": media, "1": GIF}
    return zipped(
        {"collection.anki2": "stub"} | {name: zstandard.compress(data) for name, data in members.items()}
    )


def _string(field, content):
    return bytes([field << 3 | 2, len(content)]) + content
