from datetime import date, time

import pytest
from lxml import etree
from math_core import LatexToMathML

from quizzes.notes.files.equations import from_omml
from quizzes.notes.read import UnreadableNotes, read_notes
from tests.support.documents import GIF_ADDRESS, docx, pptx, sides, xlsx, xml

HEADING = '<w:pStyle w:val="Titre1"/>'
NUMBERED = '<w:numPr><w:numId w:val="1"/></w:numPr>'


def run(text, settings=""):
    return f"<w:r><w:rPr>{settings}</w:rPr><w:t>{text}</w:t></w:r>"


def paragraph(content, settings=""):
    return f"<w:p><w:pPr>{settings}</w:pPr>{content if '<' in content else run(content)}</w:p>"


def math(tag, **parts):
    runs = {name: text if "<" in text else f"<m:r><m:t>{text}</m:t></m:r>" for name, text in parts.items()}
    inner = "".join(f"<m:{name}>{content}</m:{name}>" for name, content in runs.items())
    return f"<m:{tag}>{inner}</m:{tag}>"


def shape(role, *paragraphs):
    placeholder = f'<p:ph type="{role}"/>' if role else ""
    runs = (text if "<" in text else f"<a:r><a:t>{text}</a:t></a:r>" for text in paragraphs)
    body = "".join(f"<a:p>{content}</a:p>" for content in runs)
    return f"<p:sp><p:nvSpPr><p:nvPr>{placeholder}</p:nvPr></p:nvSpPr><p:txBody>{body}</p:txBody></p:sp>"


DENSITY = f"<m:oMath>{math('f', num='m', den='V')}</m:oMath>"


def test_word_keeps_lists_equations_scripts_and_accepted_changes():
    lowered = '<w:vertAlign w:val="subscript"/>'
    water = run("H") + run("2", lowered) + f"<w:del>{run('S')}</w:del><w:ins>{run('O')}</w:ins>"
    body = [
        *(paragraph("Density", HEADING), paragraph(run("Given by ") + DENSITY)),
        *(paragraph("Distilling", HEADING), paragraph("Boil", NUMBERED), paragraph("Cool", NUMBERED)),
        *(paragraph("Water", HEADING), paragraph(water + run(" secret", "<w:vanish/>"))),
    ]
    notes = read_notes(docx("".join(body)), "misnamed.pdf")
    assert notes.unit == "paragraph"
    assert [(card.front, card.back, card.line) for card in notes.cards] == [
        ("Density", r"Given by $\frac{m}{V}$", 1),
        ("Distilling", "1. Boil\n2. Cool", 3),
        ("Water", "H₂O", 6),
    ]


def test_a_word_table_without_a_header_keeps_its_first_row():
    rows = [("Flask", "Holds a liquid"), ("Pipette", "Moves a drop"), ("Tongs", "Grip hot glass")]
    cells = ("".join(f"<w:tc>{paragraph(cell)}</w:tc>" for cell in row) for row in rows)
    assert sides(docx(f"<w:tbl>{''.join(f'<w:tr>{row}</w:tr>' for row in cells)}</w:tbl>")) == rows


def test_word_keeps_raster_pictures_and_blocks_a_card_that_needs_another_kind():
    body = "".join(
        paragraph(run("Q: What is this? ") + f'<w:r><w:drawing><a:blip r:embed="{file}"/></w:drawing></w:r>')
        + paragraph("A: A burette")
        for file in ("photo.png", "sketch.emf")
    )
    photo, sketch = read_notes(docx(body), "a.docx").cards
    assert (GIF_ADDRESS in photo.front, photo.blocked, sketch.blocked) == (True, False, True)


@pytest.mark.parametrize(
    ("omml", "tex"),
    [
        (math("sSup", e="𝑥", sup="2"), "{x}^{2}"),
        (math("rad", deg="", e="5%"), r"\sqrt{5\%}"),
        (math("rad", deg="3", e="y"), r"\sqrt[3]{y}"),
        (math("nary", naryPr='<m:chr m:val="∑"/>', sub="i", sup="", e="i"), r"\sum_{i} i"),
        (math("nary", sub="0", sup="1", e="x"), r"\int_{0}^{1} x"),
        (math("d", dPr='<m:begChr m:val="{"/><m:endChr m:val=""/>', e="a"), r"\left\{a\right."),
        (math("func", fName="sin", e="θ"), r"\sin {θ}"),
        (math("acc", e="p"), r"\hat{p}"),
    ],
)
def test_an_equation_becomes_tex_that_can_be_shown(omml, tex):
    assert from_omml(etree.fromstring(xml("m:oMath", omml))) == tex
    assert "<math" in LatexToMathML().convert_with_local_state(tex, displaystyle=False)


def test_slides_are_read_in_the_order_shown_with_equations_and_pictures():
    equation = f"<mc:AlternateContent><mc:Choice>{shape('body', DENSITY)}</mc:Choice></mc:AlternateContent>"
    picture = '<p:pic><p:cNvPr descr="A flask"/><a:blip r:embed="photo.png"/></p:pic>'
    deck = pptx(
        shape("title", "Mixtures"),
        shape("body", "Holds a solute", "Is often water") + shape("title", "Solvent") + shape("", "Label"),
        shape("title", "Density") + equation + shape("sldNum", "3"),
        shape("title", "Flask") + shape("", "Holds a liquid.") + picture,
    )
    notes = read_notes(deck, "a.pptx")
    assert [(card.front, card.back, card.line, card.topic) for card in notes.cards] == [
        ("Solvent", "- Holds a solute\n- Is often water", 2, "Mixtures"),
        ("Density", r"$\frac{m}{V}$", 3, "Mixtures"),
        ("Flask", f"Holds a liquid.\n![A flask]({GIF_ADDRESS})", 4, "Mixtures"),
    ]
    assert (2, "Label") in [(line.line, line.text) for line in notes.skipped]


def test_fronts_and_backs_may_be_on_slides_of_their_own():
    cards = [("What is brine?", "Salt in water."), ("What is brass?", "Zinc in copper.")]
    assert sides(pptx(*(shape("", side) for card in cards for side in card))) == cards


def test_each_sheet_has_its_own_columns_and_is_a_topic():
    workbook = xlsx(
        Strings=[["Term", "Definition"], ["Viola", 'Called "alto"\nin France'], [], ["Cello", "Low; bowed"]],
        Brass=[[], [None, "Answer", "Question"], [None, "Tuba", "Lowest?"], [None, "Cornet", "Highest?"]],
    )
    assert [(card.front, card.back, card.line, card.topic) for card in read_notes(workbook, "a").cards] == [
        ("Viola", 'Called "alto"\nin France', 2, "Strings"),
        ("Cello", "Low; bowed", 4, "Strings"),
        ("Lowest?", "Tuba", 3, "Brass"),
        ("Highest?", "Cornet", 4, "Brass"),
    ]


def test_cells_read_as_they_are_shown():
    cells = {
        "1685": 1685.0, "0.3": 0.1 + 0.2, "21%": (0.21, "0%"), "$1,250.50": (1250.5, '"$"#,##0.00'),
        "007": (7, "000"), "3/4": (0.75, "# ?/?"), "1991-12-05": date(1991, 12, 5), "9:00": time(9),
        "TRUE": True, "0": 0,
    }  # fmt: skip
    workbook = xlsx(Sheet1=[["Which value?", cell] for cell in cells.values()])
    assert [back for _, back in sides(workbook)] == list(cells)


def test_a_cover_sheet_gives_no_cards():
    rows = [("Oboe", "Has a double reed"), ("Flute", "Has no reed")]
    assert sides(xlsx(About=[["Woodwind"], ["Revised in spring"]], Cards=rows)) == rows


@pytest.mark.parametrize("header", [["Term"], ["Term", "Definition"]])
def test_a_sheet_that_lacks_a_side_is_refused(header):
    with pytest.raises(UnreadableNotes, match="one column"):
        sides(xlsx(Cards=[header, ["Oboe"], ["Flute"], ["Harp"]]))
