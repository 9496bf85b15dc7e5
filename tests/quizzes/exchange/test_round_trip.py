"""Export, then import: the same marking, unless the export said otherwise."""

import io
import zipfile
from itertools import combinations, permutations, product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from quizzes.calculations.built_in import BUILT_IN
from quizzes.exchange.bank import UnreadableBank
from quizzes.exchange.outlet import write_bank
from quizzes.exchange.to_html import plain_text
from quizzes.kinds import from_json
from quizzes.markup import FIGURE, to_html
from quizzes.notes.cards import Picture
from quizzes.notes.read import read_notes
from tests.support.banks import GIFT, PNG, questions, read
from tests.support.people import CAPITAL, OTHER_KINDS, TWO_THIRDS

FORMATS = ["gift", "aiken", "moodle-xml", "qti12", "qti21"]
PIECES = [*"={}~#:%[]<>&\"'/-", "é", "水", "->", "::", "%50%", "&amp;", r"\\", r"\*", "a", "B", "12", "n"]
words = st.lists(st.sampled_from(PIECES), max_size=4).map(lambda pieces: " ".join(pieces))
shares = st.sampled_from(["0", "1/4", "1/3", "1/2"])


@st.composite
def contents(draw):
    def texts(count):
        return [f"{draw(words)} w{number}".strip() for number in range(count)]

    def typed():
        right, *others = texts(3)
        graded = [
            {"text": text, "credit": draw(shares), "feedback": "Near."}
            for text in others[: draw(st.integers(0, 2))]
        ]
        return {
            "answers": [right],
            "exact": True,
            "letter_case": draw(st.sampled_from(["ignored", "counts"])),
            "graded": graded,
        }

    def gap():
        menu = [f"{draw(st.sampled_from(PIECES[:15]))}x{number}" for number in range(3)]
        number = {"answers": ["2.5"], "exact": True, "graded": [{"text": "2.5", "tolerance": "0.5"}]}
        chosen = draw(st.sampled_from([typed(), {"answers": menu[1:2], "menu": menu}, number]))
        return chosen | {"weight": draw(st.sampled_from("112"))}

    kind = draw(
        st.sampled_from(
            ["choice", "multiple", "true_false", "numeric", "short", "cloze", "matching", "ordering"]
        )
    )
    data = {"kind": kind, "stem": f"Stem {draw(words)}?"}
    match kind:
        case "choice":
            data["options"] = [
                {"text": text, "correct": not at, "weight": draw(shares) if at else "1"}
                for at, text in enumerate(texts(3))
            ]
        case "multiple":
            right = draw(st.integers(1, 3))
            data["options"] = [
                {"text": text, "correct": at < right}
                for at, text in enumerate(texts(draw(st.integers(4, 5))))
            ]
            data["all_or_nothing"] = draw(st.booleans())
        case "true_false":
            truth = draw(st.sampled_from(["True", "False"]))
            data["options"] = [{"text": text, "correct": text == truth} for text in ("True", "False")]
        case "numeric":
            data |= {
                "answer": draw(st.sampled_from(["2/3", "-2", "2.5", "0"])),
                "mistakes": [{"value": "1", "feedback": "No."}],
            }
            data |= draw(
                st.sampled_from(
                    [{"decimals": 2}, {"tolerance": "0.5"}, {"within": {"rule": "relative", "amount": "25"}}]
                )
            )
            data["graded"] = [{"text": "3", "tolerance": "1", "credit": draw(shares)}] * draw(st.booleans())
        case "short":
            data |= typed()
        case "cloze":
            data |= {"stem": f"A _____ {draw(words)} b _____.", "gaps": [gap(), gap()]}
        case "matching":
            *matches, spare = texts(4)
            data |= {"pairs": [{"prompt": f"p {text}", "match": text} for text in matches], "extra": [spare]}
        case "ordering":
            data |= {"items": draw(st.permutations(texts(3))), "all_or_nothing": draw(st.booleans())}
    return from_json(data)


def answers_to(question):
    def texts(accepted):
        listed = [*accepted.menu, *(rule.text for rule in accepted.rules)]
        return listed if accepted.menu else [*listed, listed[0].upper(), "3", "3.1", "other"]

    options = [plain_text(each) for each in question.shown().get("options", ())]
    match question.kind:
        case "choice" | "true_false":
            return options
        case "multiple":
            return [list(picks) for size in range(1, 6) for picks in combinations(options, size)]
        case "matching" | "ordering":
            return [list(picks) for picks in permutations(options, 3)]
        case "numeric":
            return [
                "0.67",
                "0.66",
                "2/3",
                "-2",
                "-2.5",
                "-2.6",
                "0",
                "0.5",
                "1",
                "2",
                "3",
                "3.125",
                "4",
                "4.1",
            ]
        case "short":
            return texts(question.accepted)
    return [list(each) for each in product(*map(texts, question.gaps))]


def credit(question, answer):
    shown = question.shown()
    if "options" in shown:
        index = [plain_text(each) for each in shown["options"]].index
        answer = list(map(index, answer)) if isinstance(answer, list) else index(answer)
    return question.mark(question.read(shown, answer)).credit


@pytest.mark.parametrize("name", FORMATS)
@settings(max_examples=60, deadline=None, derandomize=True, database=None)
@given(question=contents())
def test_marking_survives_or_the_export_says_why_not(name, question):
    written = write_bank(name, [question], {}.get)
    if not written.count:
        assert written.remarks[0].is_skipped
        return
    [back] = questions(written.content)
    assert to_html(back.stem).split() == to_html(question.stem).split()
    if back.kind == "matching" and question.kind == "ordering":
        assert [plain_text(prompt) for prompt, _ in sorted(back.pairs, key=lambda pair: pair[1])] == list(
            map(plain_text, question.items)
        )
        return
    before, after = ([credit(each, answer) for answer in answers_to(question)] for each in (question, back))
    assert all(new == 1 for old, new in zip(before, after, strict=True) if old == 1)
    assert before == after or written.remarks


RICH = r"""Is **this** $\frac{a}{b} < c_1$, or `x*y`?

$$\sum_i x_i$$

| k | v |
| --- | --- |
| 1 | 2 |

```
if a < b:
    c = {1: "\n"}
```

- one
- two

![A dot](/pictures/%s)"""


@pytest.mark.parametrize("name", ["gift", "moodle-xml", "qti12", "qti21"])
def test_text_pictures_feedback_and_topic_survive(name):
    picture = Picture(PNG, "image/png")
    question = from_json(CAPITAL | {"stem": RICH % picture.digest, "topic": "Maps / Lands/seas"})
    written = write_bank(name, [question], {picture.digest: picture}.get)
    bank = read(written.content)
    back = bank.questions[0].question
    assert (written.remarks, bank.remarks) == ([], [])
    assert (back.stem, back.options, bank.pictures) == (
        question.stem,
        question.options,
        {picture.digest: picture},
    )
    assert (back.about.explanation, back.about.topic) == (CAPITAL["explanation"], "Maps / Lands/seas")


@pytest.mark.parametrize("name", ["moodle-xml", "qti21"])
def test_an_imported_bank_goes_out_whole(name):
    before = questions(GIFT)
    written = write_bank(name, before, {}.get)
    assert written.remarks == []
    tried = [
        ["100", "96", "3"],
        ["ice", "snow"],
        [["steam", "ice", "neon"]],
        ["Evaporates", "boiling"],
        [["wet", "2"], ["dry", "0"]],
    ]
    for old, new, answers in zip(before, questions(written.content), tried, strict=True):
        assert [credit(new, each) for each in answers] == [credit(old, each) for each in answers]


@pytest.mark.parametrize("name", ["gift", "moodle-xml", "qti12", "qti21"])
def test_a_calculation_goes_out_as_a_group_of_its_variants(name):
    variants = BUILT_IN["precision"].variants(Random(1), "numeric", None)
    drawn = [next(variants) for _ in range(3)]
    back = read(write_bank(name, drawn, {}.get).content).questions
    assert {each.question.about.topic for each in back} == {
        f"{drawn[0].about.topic} / {drawn[0].about.concept}"
    }
    assert all(each.family for each in back) == name.startswith("qti")
    assert [credit(new.question, old.key_text) for old, new in zip(drawn, back, strict=True)] == [1, 1, 1]


def test_a_figure_goes_out_as_a_file_and_comes_back():
    drawn = (next(each.variants(Random(1), "numeric", None)) for each in BUILT_IN.values())
    question = next(each for each in drawn if FIGURE.search(each.stem))
    assert FIGURE.search(questions(write_bank("moodle-xml", [question], {}.get).content)[0].stem)


def test_moodle_gets_only_the_grades_that_it_accepts():
    options = [{"text": "a", "correct": True}, {"text": "b", "weight": "0.47"}]
    written = write_bank("gift", [from_json(CAPITAL | {"options": options})], {}.get)
    assert b"~%50%b" in written.content
    assert "nearest" in written.remarks[0].reason


def test_canvas_is_not_told_of_wrong_numbers_which_it_would_take_for_right():
    package = zipfile.ZipFile(io.BytesIO(write_bank("qti12", [from_json(TWO_THIRDS)], {}.get).content))
    quiz = package.read(package.namelist()[0]).decode()
    assert quiz.count("<vargte") == 1
    assert "That is the rest." in quiz


def test_an_anki_deck_has_a_card_for_each_question_with_an_answer():
    made = [from_json(CAPITAL), *(from_json({"kind": kind, **data}) for kind, data in OTHER_KINDS.items())]
    written = write_bank("anki", made, {}.get)
    cards = read_notes(written.content, "deck.apkg").cards
    assert [each.is_skipped for each in written.remarks] == [True]
    assert len(cards) == written.count == 7
    assert (cards[0].back, "D) Santiago" in cards[0].front) == ("A) Lima", True)
    assert write_bank("anki", made, {}.get).content == written.content


@pytest.mark.parametrize("name", FORMATS)
def test_a_mangled_bank_is_read_or_refused_but_never_crashes(name):
    content, rng = write_bank(name, questions(GIFT), {}.get).content, Random(name)
    if name.startswith("qti"):
        package = zipfile.ZipFile(io.BytesIO(content))
        content = max(
            (package.read(each) for each in package.namelist() if each[0] in "qi" and "manifest" not in each),
            key=len,
        )
    for _ in range(60):
        start = rng.randrange(len(content))
        other = rng.randrange(len(content))
        mangled = (
            content[:start]
            + content[other : other + rng.choice([0, 1, 30])]
            + content[start + rng.choice([0, 1, 9]) :]
        )
        try:
            bank = read(mangled)
        except UnreadableBank:
            continue
        assert all(from_json(each.question.to_json()) == each.question for each in bank.questions)
