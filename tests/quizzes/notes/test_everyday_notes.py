import pytest

from quizzes.notes.cards import UnreadableNotes
from quizzes.notes.files import pdf as pdf_reader
from quizzes.notes.files import rst
from quizzes.notes.read import read_notes
from tests.support.documents import pdf, sides

TERMS = [
    ("Warp", "The threads held tight on a loom."),
    ("Weft", "The threads passed from side to side."),
    ("Shuttle", "A holder that carries yarn across."),
    ("Selvedge", "The firm edge of a cloth."),
]
ASKED = [
    ("Which plant gives linen?", "Flax, once it is retted."),
    ("Name the wool of the angora goat.", "Mohair."),
    ("Why is yarn twisted?", "Twist holds the fibres together."),
    ("What is a mordant?", "A salt that fixes a dye."),
]


def written(form, cards):
    return "".join(form.format(*card, n=number) for number, card in enumerate(cards, start=1))


def pairs(text, name="notes.md"):
    return sides(text.encode(), name)


@pytest.mark.parametrize(
    "form",
    [
        "- [[{}]] - {}\n",
        "- =={}==: {}\n",
        "- [x] {}: {}\n",
        "- {} #card\n\t- {}\n",
        "{n}. {} :- {}\n",
        "【{}】{}\n",
        '### <a name="t{n}"></a>{}\n\n{}\n\n[Up](#top)\n\n',
    ],
)
def test_the_marks_around_a_term_are_left_out(form):
    assert pairs(written(form, TERMS)) == TERMS


@pytest.mark.parametrize(
    "form",
    [
        "{n}) {}\nAns- {}\n",
        "Q- {}\nA- {}\n\n",
        "Q.{n} {}\nAns. {}\n\n",
        "{}\n-> {}\n\n",
        "{} - {}\n",
        "{}::{}\n",
        "- {}\n  > {}\n\n",
        "{n}. {}\n- {}\n",
        "{n}. ### {}\n\n   {}\n\n   **[Go up](#contents)**\n\n",
        "<details><summary>{}</summary>{}</details>\n\n",
        "<details>\n<summary>{}</summary><br><b>\n\n{}\n</b></details>\n\n",
        "<details>\n<summary>\n{}\n</summary>\n{}\n</details>\n\n",
    ],
)
def test_questions_and_tasks_are_read_however_they_are_marked(form):
    assert pairs("# Yarn\n\n" + written(form, ASKED)) == ASKED


@pytest.mark.parametrize("back", ["x[[name]]", "[[a, b]]", "a==b==c", "[[ -f loom ]]"])
def test_code_is_not_taken_for_a_link_or_a_highlight(back):
    assert pairs(f"Q: What is printed?\nA: {back}") == [("What is printed?", back)]


def test_letters_that_a_glossary_explains_are_no_labels():
    symbols = [("V", "volume."), ("Q", "heat."), ("A", "area."), ("T", "temperature.")]
    assert pairs(written("{} - {}\n", symbols)) == symbols


def test_a_term_in_code_may_end_in_a_full_stop():
    assert pairs(written("`{}`. {}\n\n", TERMS)) == [(f"`{term}`", back) for term, back in TERMS]


def test_dots_part_the_sides_in_japanese():
    cards = [("織機", "布を織る道具。"), ("染料", "色をつける材料。"), ("絹", "蚕からとる糸。")]
    assert pairs(written("・{}…{}\n", cards)) == cards


def test_a_table_of_contents_gives_no_cards():
    contents = "| No. | Question |\n|---|---|\n" + written("| {n} | [{}](#q{n}) |\n", ASKED)
    assert pairs(contents + "\n" + written("## {}\n\n{}\n\n", ASKED)) == ASKED


def test_a_key_answers_the_questions_by_number():
    key = "1. Flax, once it is retted.\n2. Mohair.\n4. A salt that fixes a dye.\n"
    cards = read_notes((written("{n}. {}\n", ASKED) + "\nAnswer key\n" + key).encode(), "a.txt").cards
    assert [(card.front, card.back) for card in cards if not card.blocked] == [*ASKED[:2], ASKED[3]]
    assert [card.line for card in cards if card.blocked] == [3]


def test_a_letter_in_a_key_stands_for_its_option():
    text = (
        "1. Which is a plant?\na) Silk\nb) Jute\n2. Which is hair?\na) Wool\nb) Hemp\n\nAnswers\n1. B\n2. a"
    )
    assert [back for _, back in pairs(text)] == ["Jute", "Wool"]


def test_code_and_options_above_an_answer_belong_to_the_question():
    front = "What is printed\n\n```\nprint(2 * 3)\n```\n\n- A: 5\n- B: 6"
    hidden = "<details><summary>Answer</summary>\n\n### Answer: B\n\nA star multiplies.\n\n</details>"
    card = f"## {front}\n\n{hidden}\n"
    assert pairs(card * 2) == [(front, "6\n\nA star multiplies.")] * 2


def test_a_wrapped_question_and_its_indented_paragraphs_stay_whole():
    start = "My warp snaps whenever I raise the shafts on a dry day, so what"
    text = f"1. {start}\n   should I do?\n\n   Damp the air.\n\n   Then ease the beam.\n\n"
    text += "2. Is silk strong?\n\n   Yes."
    assert pairs(text) == [
        (f"{start} should I do?", "Damp the air.\n\nThen ease the beam."),
        ("Is silk strong?", "Yes."),
    ]


def test_a_long_back_is_not_joined_to_the_question_after_it():
    cards = [
        *ASKED[2:],
        ("What is sett?", "How are the threads spaced, counted across one inch of the cloth"),
    ]
    cards += [ASKED[0], *TERMS]
    assert pairs(written("{}\n{}\n", cards)) == cards


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_a_definition_after_an_answer_is_its_own_card(gap):
    text = written("Q: {}\nA: {}\n", ASKED[:2]).strip() + gap + written("{}: {}\n", TERMS[:1])
    assert pairs(text + written("Q: {}\nA: {}\n", ASKED[2:])) == [*ASKED[:2], TERMS[0], *ASKED[2:]]


@pytest.mark.parametrize(
    "back",
    [
        "Flax.\nReason: its stem has long fibres.",
        "Flax.\nExample: a fine summer shirt.",
        "Flax, after retting.\nRetting: soaking the stems in water.",
        "Stem: the long fibres.\nSeed: the oil for paint.",
    ],
)
def test_a_line_that_says_more_about_an_answer_stays_in_it(back):
    cards = [*ASKED[1:], ("What gives linen?", back)]
    assert pairs(written("Q: {}\nA: {}\n", cards)) == cards


def test_a_students_name_and_uneven_dashes_make_no_wrong_cards():
    text = "Name: Kit\nDate: 4/2\n\n"
    text += "warp- long threads\nweft -cross threads, woven in\nnap - raised fibres\nply- one strand"
    assert [front for front, _ in pairs(text)] == ["warp", "weft", "nap", "ply"]


def test_the_head_of_a_quizlet_page_is_no_card():
    assert pairs("Weaving | Quizlet\nTerms in this set (4)\n\n" + written("{}\n{}\n\n", TERMS)) == TERMS


@pytest.mark.parametrize(
    "section",
    [
        "## Exercise\n\nMake the program print this.\nWidth: 40\nThreads: 480\nPrice: 12.5",
        "## Homework\n\n- Read: pages 3-9\n- Bring: scissors",
        "## Acknowledgements / Thanks\n\nThe guild lent its looms.",
        "## Questions?\n\n- Room: 12\n- Hours: after lunch",
    ],
)
def test_a_lectures_business_gives_no_cards(section):
    assert pairs(written("## {}\n\n{}\n\n", TERMS) + section) == TERMS


def test_definitions_set_as_homework_are_cards():
    assert pairs("# Looms\n\n## Homework\n\n" + written("{}: {}\n", TERMS)) == TERMS


def test_a_column_of_labels_is_not_the_back():
    assert pairs("Word,Set,Clue\n" + written("{},Looms,{}\n", TERMS), "a.csv") == TERMS


@pytest.mark.parametrize("title", ["", '<tr><th colspan="2">On the loom</th></tr>'])
def test_html_tables_and_definition_lists_in_markdown_are_read(title):
    rows = written("<tr><td>{}</td>\n<td>{}</td></tr>\n", TERMS[:2])
    entries = written("<dt>{}</dt><dd>{}</dd>\n", TERMS[2:])
    text = f"# Looms\n\n<table>{title}\n<tr><th>Part</th><th>Use</th></tr>\n{rows}</table>\n\n"
    text += f"<dl>\n{entries}</dl>"
    cards = read_notes(text.encode(), "a.md").cards
    assert [(card.front, card.back) for card in cards] == TERMS
    assert [card.line for card in cards] == [5, 7, 12, 13]


def test_an_html_table_in_fenced_code_stays_code():
    code = "```html\n<table>\n<tr><td>a</td><td>b</td></tr>\n</table>\n```"
    assert pairs(f"Q: How is a table written?\nA:\n{code}") == [("How is a table written?", code)]


def test_a_wide_table_in_a_chapter_only_illustrates_it():
    text = "People have woven for a very long time, and in many ways. " * 30
    table = (
        "| Fibre | Cost | Warm | Strong |\n|-|-|-|-|\n| Silk | high | yes | yes |\n| Jute | low | no | yes |"
    )
    chapter = "".join(f"## Era {name}\n\n{text}\n\n{table}\n\n" for name in "ABCDE")
    assert pairs(chapter + "## Glossary\n\n" + written("{}\n: {}\n\n", TERMS)) == TERMS


def test_the_header_of_a_rest_table_is_no_card():
    rows = written("   * - {}\n     - {}\n", [("Part", "Use"), *TERMS])
    assert pairs(f".. list-table::\n   :header-rows: 1\n\n{rows}", "a.rst") == TERMS


def test_definitions_in_a_narrow_pdf_column_are_joined():
    texts = ["Warp: the threads that are", "held tight upon the loom", "while it works.", "Ply: one strand."]
    page = [(50, 700 - 12 * at, "R", 10, text) for at, text in enumerate(texts)]
    assert sides(pdf(page)) == [
        ("Warp", "the threads that are held tight upon the loom while it works."),
        ("Ply", "one strand."),
    ]


def test_a_pdf_far_past_the_card_limit_is_refused_from_a_few_pages(monkeypatch):
    for module in ("limits", "estimate"):
        monkeypatch.setattr(f"quizzes.notes.{module}.MAX_CARDS", 500)
    pages = []
    printed = pdf_reader.printed_lines
    monkeypatch.setattr(pdf_reader, "printed_lines", lambda page: pages.append(page) or printed(page))
    page = [(50, 600 - 12 * at, "R", 10, f"{term}: {back}") for at, (term, back) in enumerate(TERMS)]
    with pytest.raises(UnreadableNotes, match="500 cards"):
        pdf_reader.read(pdf(*[page] * 250))
    assert len(pages) <= 25


def test_rest_far_past_the_card_limit_is_refused_from_samples(monkeypatch):
    sizes = []
    parse = rst.publish_doctree
    monkeypatch.setattr(
        rst, "publish_doctree", lambda text, **rest: sizes.append(len(text)) or parse(text, **rest)
    )
    with pytest.raises(UnreadableNotes, match="100,000 cards"):
        rst.read(".. glossary::\n\n" + written("   {}\n      {}\n\n", TERMS) * 50_000)
    assert sum(sizes) < 200_000
