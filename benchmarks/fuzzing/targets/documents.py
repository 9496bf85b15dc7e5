"""The readers of each type of file, run in this process so that their time and their crashes are seen."""

from contextlib import suppress
from importlib import import_module
from random import Random

from benchmarks.fuzzing.target import Target, tokens
from benchmarks.fuzzing.targets.notes import MARKDOWN, read_as_uploaded
from quizzes.exchange.bank import UnreadableBank
from quizzes.exchange.reading import read_bank
from quizzes.notes.cards import UnreadableNotes
from quizzes.notes.files.document import Document
from quizzes.notes.files.recognition import damaged
from quizzes.notes.limits import TooDeep
from tests.support import documents as made

HTML = (
    "<p> </p> <b> </b> <i> </i> <br> <ul> <li> <ol> <dl> <dt> <dd> "
    "<table> <tr> <td> </table> <pre> <code> <h2> "
    "<div> <span> </span> <sup> <sub> <math> <mfrac> <mi> <img␣src= <a␣href=x> &amp; &nbsp; &# <!-- --> "
    '<td␣rowspan="99"␣colspan="99"> <details> <summary> <u> <svg> " = data: ;base64,'
)
PAGE = (
    "<div><h2>Mesa</h2><p>A <b>flat</b> <i>hill</i>, \\(x^2\\) or $y$ m<sup>2</sup><br/>"
    f'<img alt="A hill" src="data:image/gif;base64,{made.GIF_BASE64}"/></p><dl><dt>Tor</dt><dd>A rock</dd>'
    '</dl><table><tr><th>Term</th><th>Meaning</th></tr><tr><td rowspan="2">Fen</td>'
    '<td colspan="2">A marsh</td></tr></table><ol start="3"><li>Bog: <code>wet</code><ul><li>'
    '<a href="https://example.org">Peat</a></li></ul></li></ol><pre>x = 1</pre><math display="block">'
    "<mfrac><mi>a</mi><msqrt><mn>2</mn></msqrt></mfrac><msubsup><mo>∑</mo><mi>i</mi><mi>n</mi></msubsup>"
    '<mfenced open="["><mtable><mtr><mtd><mtext>b</mtext></mtd></mtr></mtable></mfenced><mover><mi>x</mi>'
    "<mo>^</mo></mover></math></div>"
)
_EQUATION = (
    "<m:oMath><m:f><m:num><m:r><m:t>m</m:t></m:r></m:num><m:den><m:rad><m:deg/><m:e><m:r><m:t>V</m:t></m:r>"
    '</m:e></m:rad></m:den></m:f><m:nary><m:naryPr><m:chr m:val="∑"/></m:naryPr><m:sub/><m:sup/><m:e/>'
    "</m:nary></m:oMath>"
)
_WORD = (
    '<w:p><w:pPr><w:pStyle w:val="Titre1"/><w:outlineLvl w:val="1"/></w:pPr><w:r><w:t>Density</w:t></w:r>'
    '</w:p><w:p><w:pPr><w:numPr><w:ilvl w:val="0"/><w:numId w:val="1"/></w:numPr><w:ind w:left="720"/>'
    '</w:pPr><w:r><w:rPr><w:b/><w:sz w:val="24"/><w:vertAlign w:val="subscript"/></w:rPr>'
    f'<w:t>Given by</w:t><w:tab/></w:r>{_EQUATION}<w:r><w:drawing><a:blip r:embed="photo.png"/></w:drawing>'
    '</w:r></w:p><w:tbl><w:tr><w:tc><w:tcPr><w:gridSpan w:val="1"/><w:vMerge w:val="restart"/></w:tcPr>'
    "<w:p><w:r><w:t>Flask</w:t></w:r></w:p></w:tc><w:tc><w:p><w:r><w:t>Holds a liquid</w:t></w:r></w:p>"
    "</w:tc></w:tr></w:tbl>"
)
_SLIDE = (
    '<p:sp><p:nvSpPr><p:nvPr><p:ph type="title"/></p:nvPr></p:nvSpPr><p:txBody><a:p><a:r><a:t>Solvent</a:t>'
    '</a:r></a:p></p:txBody></p:sp><p:sp><p:spPr><a:xfrm><a:off x="10" y="20"/><a:ext cx="5" cy="5"/>'
    '</a:xfrm></p:spPr><p:txBody><a:p><a:pPr lvl="1"><a:buAutoNum startAt="2"/></a:pPr><a:r>'
    f'<a:rPr b="1" sz="1800" baseline="30"/><a:t>Holds a solute</a:t></a:r><a:br/>{_EQUATION}</a:p>'
    '</p:txBody></p:sp><p:pic><p:cNvPr descr="A flask"/><a:blip r:embed="photo.png"/></p:pic>'
    "<p:graphicFrame><a:tbl><a:tr><a:tc><a:txBody><a:p><a:r><a:t>Tongs</a:t></a:r></a:p></a:txBody></a:tc>"
    "</a:tr></a:tbl></p:graphicFrame>"
)


def read_here(module: str, content: bytes | str) -> Document:
    """Takes the place of `isolation.read`."""
    try:
        return import_module(f"quizzes.notes.files.{module}").read(content)
    except (UnreadableNotes, MemoryError):
        raise
    except RecursionError:
        raise TooDeep from None
    except Exception:
        # As the reader's own process answers. A text, though, is never damaged.
        if isinstance(content, bytes):
            raise damaged() from None
        raise


def html() -> Target:
    def read(text: str) -> None:
        read_as_uploaded(text.encode(), "notes.md" if text.startswith("#") else "notes.html")

    seeds = [
        PAGE,
        "# Land\n\n<table>\n<tr><td>Mesa</td><td>A hill</td></tr>\n</table>\n\n![a][b]\n[b]: data:,x\n",
    ]
    frames = ["<p>§", "<h2>Tor</h2><p>§x", "<table><tr><td>§", "<p><math>§", "# A\n<dl>§</dl>"]
    return Target(read, (UnreadableNotes,), seeds, tokens(f"{HTML} {MARKDOWN}"), frames)


def rst() -> Target:
    seed = (
        "Land\n====\n\n.. glossary::\n\n   Mesa\n      A *flat* :term:`hill <tor>` of :math:`x^2`.\n\n"
        "Tor\n   A rock [1]_::\n\n      x = 1\n\n.. math:: y\n\n"
        ".. image:: a.png\n\n=== ====\nFen Bog\n=== ====\n\n"
        "- Dune: a hill of |sand|\n\n.. |sand| replace:: sand\n.. list-table::\n\n   * - a\n     - b\n"
    )
    own = (
        "..␣ :: ` `` * ** _ __ | : :term: :math: === --- + -␣ #.␣ ␣␣␣ "
        "⏎⏎ [1]_ < > \\ note:: include:: raw:: @ ."
    )
    return Target(
        lambda text: read_as_uploaded(text.encode(), "notes.rst"),
        (UnreadableNotes,),
        [seed],
        tokens(own),
        ["§", "Tor\n   §x", ".. glossary::\n\n   §"],
        size=4000,
    )


def _office(root: str, seed: str, frame: str, member: str, members: dict[str, bytes]) -> Target:
    return Target(
        lambda text: read_as_uploaded(made.zipped(members | {member: text}), "notes"),
        (UnreadableNotes,),
        [made.xml(root, seed)],
        tokens(MARKDOWN.replace(" < ", " &lt; ").replace(" & ", " &amp; ")),
        [made.xml(root, seed.replace(each, "§")) for each in frame.split("|")],
    )


def docx() -> Target:
    members = made.unzipped(made.docx(""))
    return _office("w:document", f"<w:body>{_WORD}</w:body>", "Given by|Flask", "word/document.xml", members)


def pptx() -> Target:
    slide = f"<p:cSld><p:spTree>{_SLIDE}</p:spTree></p:cSld>"
    return _office("p:sld", slide, "Solvent|Holds a solute", "ppt/slide1.xml", made.unzipped(made.pptx("")))


def anki() -> Target:
    def read(text: str) -> None:
        question, answer, front, back = [*text.split("\n", 3), "", "", ""][:4]
        read_as_uploaded(made.apkg([(front, back)], new=False, question=question, answer=answer), "notes")

    seeds = [
        "{{Front}}\n{{FrontSide}}<hr>{{#Back}}{{text:Back}}{{/Back}}\n"
        'Oak [sound:a.mp3]\n<img src="oak leaf.png">',
        "{{cloze:Front}}\n{{cloze:Front}}{{Back}}\nAn {{c1::oak::tree}} has [$]x[/$]\n[latex]y[/latex]",
    ]
    own = (
        "{{ }} {{c1:: :: # / ^ Front {{Front}} {{#Back}} {{/Back}} "
        "[sound: ] [$] [/$] [$$] [latex] <b> <div> <"
    )
    frames = ["§\n{{Back}}\nOak\nA tree", "{{Front}}\n{{Back}}\n§\nA tree", "{{cloze:Front}}\n\n{{c1::a}}§\n"]
    return Target(read, (UnreadableNotes,), seeds, tokens(own), frames)


def damaged_files() -> Target:
    """An input is a number, which picks a file and the bytes to change in it."""
    lines = [(50, 700, "B", 14, "Mesa"), (50, 680, "R", 10, "A flat hill."), (300, 680, "R", 6, "2")]
    item = '<quiz><question type="essay"><questiontext><text>Why?</text></questiontext></question></quiz>'
    files = [
        made.docx(_WORD),
        made.pptx(_SLIDE),
        made.xlsx(Land=[["Mesa", "A hill"], ["Pi", (3.14159, "0.00")]]),
        made.pdf(lines, lines),
        made.apkg([("Oak", "A tree")], new=True),
        made.zipped({"bank.xml": item}),
        "Mesa: a hill\nTor: a rock\n".encode("utf-16"),
    ]

    def read(text: str) -> None:
        rng = Random(text)
        data = bytearray(rng.choice(files))
        for _ in range(rng.choice((1, 2, 8))):
            at = rng.randrange(len(data))
            data[at : at + rng.choice((1, 1, 1, 0, 4))] = rng.choice((rng.randbytes(1), b"\xff", b"\0", b"9"))
        with suppress(UnreadableBank):
            read_bank(bytes(data), "bank")
        with suppress(UnreadableNotes):
            read_as_uploaded(bytes(data), "notes")

    return Target(read, (), ["1 2 3 4 5 6 7 8 9"], [str(number) for number in range(50)], ["§"], size=40)
