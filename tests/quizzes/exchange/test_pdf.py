import re
import struct
import unicodedata
import zlib
from base64 import b64encode
from decimal import Decimal
from fractions import Fraction
from io import StringIO
from itertools import combinations
from random import Random

import pypdfium2
import pytest
from django.core.management import CommandError, call_command

from quizzes.calculations.built_in import BUILT_IN
from quizzes.calculations.figures.drawing import Drawing
from quizzes.calculations.problems import PROBLEMS
from quizzes.exchange.pdf.exam import Exam, Item, Version, new_codes
from quizzes.exchange.pdf.typesetting import typesetter
from quizzes.exchange.pdf.versions import versions_of
from quizzes.kinds.choice import Choice
from quizzes.kinds.cloze import Cloze
from quizzes.kinds.essay import Essay
from quizzes.kinds.matching import Matching
from quizzes.kinds.multiple import Multiple
from quizzes.kinds.numeric import Numeric
from quizzes.kinds.options import Option
from quizzes.kinds.ordering import Ordering
from quizzes.kinds.short import Short
from quizzes.kinds.true_false import TrueFalse
from quizzes.kinds.typed import Accepted
from quizzes.kinds.values import About
from tests.support.pdfs import narrowest_margin, pages_of, picture_count, text_of


def printed(*stems, pictures=None, **settings):
    exam = Exam(
        "Exam", [Version("BBBB", [Item(Short(stem, Accepted(("x",)))) for stem in stems])], **settings
    )
    with typesetter(exam, (pictures or {}).get) as press:
        return press.questions(), press.warnings()


def every_kind(*, right):
    """The same questions to a student, with the first or the second set of keys."""
    about = About(explanation=f"Because of reason {right}.", concept=f"Concept {right}")
    options = tuple(Option(text, index == right) for index, text in enumerate(["Oak", "Ash", "Elm"]))
    way = -1 if right else 1
    return [
        Item(Choice("Which tree?", options, about), [2, 0, 1]),
        Item(Multiple("Which trees?", options, about), [1, 2, 0]),
        Item(TrueFalse.of("Trees grow.", not right, about), [0, 1]),
        Item(Numeric("How tall?", Fraction(2, 3) + right, decimals=2, about=about), points=Decimal("2.50")),
        Item(Short("Its fruit?", Accepted((["a*corn*", "samara"][right],)), about)),
        Item(Cloze("A _____ has _____.", (Accepted((f"twig{right}",)), Accepted(("buds",))), about)),
        Item(Matching("Match.", tuple(zip(["Cat", "Dog"], ["mews", "barks"][::way], strict=True))), [1, 0]),
        Item(Ordering("Order.", ("seed", "sapling", "tree")[::way], about), [2, 0, 1]),
        Item(Essay("Discuss.", about), heading="Long answers", instructions="Write *clearly*."),
    ]


def png(width=2, height=2):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    header = struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0)
    rows = zlib.compress(bytes((width + 1) * height))
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", rows) + chunk(b"IEND", b"")


def test_the_students_file_is_the_same_whatever_the_keys_are():
    files = []
    for right in (0, 1):
        with typesetter(Exam("Trees", [Version("BBBB", every_kind(right=right))])) as press:
            files.append(press.questions())
    assert files[0] == files[1]
    text = text_of(files[0])
    assert "9 questions · 10.5 points" in text
    assert "Which tree? 1 point A Elm B Oak C Ash" in text
    assert "Long answers Write clearly." in text


def test_the_key_is_in_the_letters_of_its_version():
    with typesetter(Exam("Trees", [Version("BBBB", every_kind(right=0))])) as press:
        key, solutions = text_of(press.key("key")), text_of(press.key("solutions"))
    assert (
        "1 B 1 2 C 1 3 True 1 4 0.67 (from 0.6617 to 0.6716) 2.5 5 a*corn* 1 6 (1) twig0 (2) buds 1 "
        "7 (1) A (2) B 1 8 C, B, A 1 9 Marked by a person. 1"
    ) in key
    assert solutions.count("Because of reason 0.") == 8


@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("letter", (612, 792))])
def test_each_page_has_its_code_and_no_leaf_is_shared(paper, size):
    versions = versions_of([item.question for item in every_kind(right=0)], 6, Random(1))
    with typesetter(Exam("Trees", versions, paper=paper)) as press:
        pdf = press.questions()
    assert tuple(map(round, pypdfium2.PdfDocument(pdf)[0].get_size())) == size
    pages = pages_of(pdf)
    codes = [re.search(r"Version((?: ?[A-Z]){4})", page)[1].replace(" ", "") for page in pages]
    assert list(dict.fromkeys(codes)) == [version.code for version in versions]
    assert codes[::2] == codes[1::2]
    for first_page in ("Page 1 of", "Answer sheet"):
        assert [number % 2 for number, page in enumerate(pages) if first_page in page] == [0] * 6


def test_one_sided_printing_has_no_blank_pages():
    assert len(pages_of(printed("Why?", two_sided=False)[0])) == 2


def test_no_slip_turns_one_code_into_another():
    for one, other in combinations(new_codes(300, Random(1)), 2):
        differing = [(a, b) for a, b in zip(one, other, strict=True) if a != b]
        assert len(differing) > 1
        assert differing != [differing[1][::-1], differing[1]]


def test_every_calculation_is_set_within_the_page_with_its_solution():
    questions = [next(each.variants(Random(3))) for each in BUILT_IN.values()]
    with typesetter(Exam("All", versions_of(questions, 1, Random(1)))) as press:
        pdf = press.key("solutions")
        assert press.warnings() == []
    text = text_of(pdf)
    assert len(re.findall("[Tt]he answer is", text)) >= len(BUILT_IN) + 2 * len(PROBLEMS)
    assert not re.search(r"\\[a-z]|\*\*|\|-|base64", text)
    assert narrowest_margin(pdf) > 8


@pytest.mark.parametrize(
    ("tex", "expected"),
    [
        (r"\frac{TP}{TP+FP}", "TPTP+FP"),
        (r"\sqrt[3]{x}", "√3x"),
        (r"\alpha\le\beta\ne\infty", "α≤β≠∞"),
        (r"\mathbb{R}^n", "Rn"),
        (r"\operatorname{Var}(X)=1{,}000", "Var(X)=1,000"),
        (r"\begin{pmatrix}1&2\\3&4\end{pmatrix}", "1234"),
        (r"\begin{cases}1&\text{if }x>0\\0&\text{else}\end{cases}", "1ifx>00else"),
        (r"\norm{w}", "‖w‖"),
    ],
)
def test_mathematics_keeps_its_symbols(tex, expected):
    pdf, warnings = printed(f"Take\n${tex}$ here.")
    assert warnings == []
    assert expected in "".join(unicodedata.normalize("NFKC", text_of(pdf)).split())


TEX_PIECES = r"""
x 12 + - = , . ! ' | ( ) [ ] < / : \% \, \! \quad \alpha \sum \int \lim \log \to \dots \infty é 中 {} \\ \|
{@} {@}^{@} {@}_{@} {@}_{@}^{@} \frac{@}{@} \dfrac{@}{@} \binom{@}{@} \sqrt{@} \sqrt[n]{@} \hat{@} \vec{@}
\overline{@} \underline{@} \underbrace{@}_{@} \overset{@}{@} \xrightarrow{@} \left(@\right.
\left\{@\middle|@\right] \Big( \mathbf{@} \mathrm{@} \mathcal{L} \text{#a} \text{} \textbf{b} \boxed{@}
\cancel{@} \phantom{@} \not{@} \begin{matrix}@&@\\@\end{matrix} \begin{aligned}@&=@\end{aligned}
\begin{matrix}\end{matrix} \prescript{@}{@}{@} \mathop{@} \mathrel{@} \color{red} \displaystyle
\hspace{90cm} \sum\limits_{@} \substack{@\\@} \ddot{@} \sideset{_a}{}\sum
""".split()  # noqa: SIM905


def made_up_tex(rng, depth):
    pieces = rng.choices([each for each in TEX_PIECES if depth or "@" not in each], k=rng.randint(1, 3))
    return re.sub("@", lambda _: f" {made_up_tex(rng, depth - 1)} ", " ".join(pieces))


def test_no_formula_stops_an_exam():
    rng = Random(1)
    stems = [f"Before ${made_up_tex(rng, 2)}$ after" for _ in range(150)]
    stems += [f"Before\n\n$${made_up_tex(rng, 2)}$$\n\nafter" for _ in range(50)]
    for depth in (3, 4, 15, 16, 17, 60):
        for opening, closing in [
            (r"\frac{1}{", "}"),
            (r"\begin{matrix}", r"\end{matrix}"),
            (r"\boxed{", "}"),
        ]:
            stems.append("- " * 7 + f"Before ${opening * depth} x {closing * depth}$ after")
    assert text_of(printed(*stems)[0]).count("Before") == len(stems)


def test_a_formula_that_cannot_be_set_is_printed_as_typed_and_reported():
    pdf, [warning] = printed(r"Name $\nosuch{H2O}$.")
    assert r"\nosuch{H2O}" in text_of(pdf)
    assert r"\nosuch{H2O}" in warning


@pytest.mark.parametrize(
    "text",
    ['#panic("x")', "a // b /* c", "@ref <label> = [x] ~ -- ...", '"] #{1 + 1} ["', "2*3*4 costs $5 or $6"],
)
def test_text_is_never_read_as_markup(text):
    exam = Exam(text, [Version("BBBB", [Item(Essay(text), heading=text)])], course=text, two_sided=False)
    with typesetter(exam) as press:
        assert pages_of(press.questions())[0].count(text) == 5


def test_long_and_wide_things_stay_on_the_page():
    table = "\n".join("|" + f"{cell}|" * 25 for cell in ("head", "-", "1234"))
    pdf, _ = printed(
        "x" * 400,
        table,
        f"```\n{'y' * 300}\n```",
        f"$${'z + ' * 90}1$$",
        "\n".join(f"- point {number}" for number in range(120)),
        "word " * 2500 + "last",
        "*a _a " * 300 + "deep" + " a_ a*" * 300 + "\x00\x1b",
    )
    assert narrowest_margin(pdf) > 8
    assert all(each in text_of(pdf) for each in ("point 119", "last", "deep", "1234 " * 25))


def test_other_scripts_are_printed_or_reported():
    pdf, warnings = printed("Привет, Ελλάδα, Việt, şğ, €5 ≤ ½ → ✓")
    assert "Привет, Ελλάδα, Việt" in text_of(pdf)
    assert warnings == []
    # Unassigned, so no machine has a font for it.
    [warning] = printed("What is \U000e0fff\u0378?")[1]
    assert "U+0378" in warning


def test_pictures_are_printed_and_a_damaged_one_is_described():
    good, damaged, lost = (digit * 64 for digit in "123")
    stem = f"Look.\n![A leaf](/pictures/{good}) ![A root](/pictures/{damaged}) ![A bud](/pictures/{lost})"
    pdf, [warning] = printed(stem, pictures={good: png(3000, 40), damaged: png()[:30]})
    assert picture_count(pdf) == 1
    assert "[Picture: A root] [Picture: A bud]" in text_of(pdf)
    assert "(2)" in warning


def test_a_figure_has_its_labels_and_its_light_colours():
    drawing = Drawing(100)
    drawing.circle((160, 50), 30, "first", solid=True)
    drawing.text((40, 10), "Height")
    pdf, warnings = printed(drawing.markdown("In words"))
    assert warnings == []
    assert "Height" in text_of(pdf)
    pixels = pypdfium2.PdfDocument(pdf)[0].render(rev_byteorder=True).to_numpy()[:, :, :3]
    assert (pixels == (0x24, 0x51, 0xB7)).all(axis=2).sum() > 1000


def generate(*arguments):
    messages = StringIO()
    call_command("generate", "--format", "pdf", "--seed", "1", *map(str, arguments), stderr=messages)
    return messages.getvalue()


def test_generate_writes_the_key_to_a_file_of_its_own(tmp_path):
    exam, again = tmp_path / "exam.pdf", tmp_path / "again.pdf"
    for path in (again, exam):
        messages = generate("--calculation", "precision", "--count", 2, "--versions", 3, "--output", path)
    assert exam.read_bytes() == again.read_bytes()
    assert str(tmp_path / "exam-key.pdf") in messages
    assert text_of(exam).count("Answer sheet") == 3
    assert "answer is" not in text_of(exam)
    assert text_of(tmp_path / "exam-key.pdf").count("answer is") == 6


def test_generate_writes_to_standard_output(capsysbinary):
    assert "No key was written" in generate("--calculation", "recall")
    assert "recall" in text_of(capsysbinary.readouterr().out)


def test_generate_prints_the_pictures_of_notes(tmp_path):
    picture = f"![leaf](data:image/png;base64,{b64encode(png()).decode()})"
    notes = tmp_path / "notes.md"
    notes.write_text(
        f"Q: Which tree has this leaf? {picture}\nA: Oak\n\nQ: Which gas do leaves give off?\nA: Oxygen\n"
    )
    generate(notes, "--output", tmp_path / "exam.pdf")
    assert picture_count(tmp_path / "exam.pdf") >= 1


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--versions", 0], "from 1 to 300"),
        (["--output", "a.pdf", "--key-output", "a.pdf"], "must not be the students' file"),
        (["--output", "missing/a.pdf"], "No such file"),
    ],
)
def test_generate_refuses_plainly(tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(CommandError, match=message):
        generate("--calculation", "recall", *arguments)
