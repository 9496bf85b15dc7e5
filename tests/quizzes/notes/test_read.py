import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from quizzes.notes.cards import UnreadableNotes
from quizzes.notes.layouts import read_layout
from quizzes.notes.read import MAX_BYTES, read_notes


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "card", [("café", "coffee"), ("el niño", "the boy’s “name”"), ("price", "5 € at 20 °C")]
)
def test_a_short_file_reads_the_same_however_it_was_saved(encoding, newline, card):
    (read,) = read_notes(newline.join(card).encode(encoding), "words.txt").cards
    assert (read.front, read.back, read.file, read.line) == (*card, "words.txt", 1)


@pytest.mark.parametrize(
    ("encoding", "card"),
    [
        ("cp1251", ("Клетка", "Единица строения живых организмов")),
        ("shift_jis", ("細胞", "生物の基本単位である。")),
        ("gbk", ("细胞", "生物体结构和功能的基本单位。")),
        ("utf-16-le", ("Клетка", "The unit of life")),
        ("utf-16-be", ("Cell", "The unit of life")),
    ],
)
def test_other_encodings_are_recognised(encoding, card):
    (read,) = read_notes("\n".join(card).encode(encoding), "words.txt").cards
    assert (read.front, read.back) == card


def test_a_layout_can_be_picked_and_the_sides_swapped():
    data = b"Mesa: flat\nTor: bare\nFjord: wet\nDune: dry"
    notes = read_notes(data, "a.txt", layout="alternating", swap=True)
    assert (notes.cards[0].front, notes.cards[0].back, notes.layout) == (
        "Tor: bare",
        "Mesa: flat",
        "alternating",
    )
    with pytest.raises(UnreadableNotes, match="no layout"):
        read_notes(data, "a.txt", layout="spiral")


def test_a_few_rare_characters_do_not_make_utf8_look_like_another_encoding():
    back = "A protein that speeds up a reaction 斑倔黄扶"
    assert read_notes(f"Enzyme\n{back}".encode(), "a").cards[0].back == back


def test_control_characters_and_colour_codes_are_dropped():
    text = b"Del\x00ta\n\x1b[32mLand at a river's mouth\x1b[0m" + b"\nTor\nA bare rock on a hill" * 20
    card = read_notes(text, "a").cards[0]
    assert (card.front, card.back) == ("Delta", "Land at a river's mouth")


@pytest.mark.parametrize(
    ("data", "name", "cause"),
    [
        (b"", "a.txt", "empty"),
        (b" \r\n\t\n", "a.txt", "empty"),
        (b"Geography", "a.txt", "No cards"),
        (b"term,definition\n", "a.csv", "No cards"),
        (b"term,definition\nDelta,\nFjord,\nMesa,\nAtoll,\n", "a.csv", "column is empty"),
        (b"\x89PNG\r\n", "a", "picture"),
        (bytes(range(128)) * 9, "a.txt", "not text"),
    ],
)
def test_a_file_without_cards_is_refused_with_the_cause(data, name, cause):
    with pytest.raises(UnreadableNotes, match=cause):
        read_notes(data, name)


def test_a_file_past_the_size_limit_is_refused():
    with pytest.raises(UnreadableNotes, match="50 MB"):
        read_notes(b"a" * (MAX_BYTES + 1), "a.txt")


@pytest.mark.parametrize("card", [b"Mesa: a flat hill\n", b"Mesa\nA flat hill.\n"])
def test_a_file_past_the_card_limit_is_refused(card, monkeypatch):
    monkeypatch.setattr("quizzes.notes.limits.MAX_CARDS", 10)
    assert len(read_notes(card * 10, "a.txt").cards) == 10
    with pytest.raises(UnreadableNotes, match="10 cards"):
        read_notes(card * 11, "a.txt")


@pytest.mark.parametrize(
    ("title", "name", "topic"),
    [
        ("", "landforms.txt", "landforms"),
        ("", "Week 1.2", "Week 1.2"),
        ("COASTS AND HILLS (GCSE)\n", "a.txt", "Coasts and hills (GCSE)"),
    ],
)
def test_the_topic_is_the_title_or_else_the_name(title, name, topic):
    text = f"{title}Mesa\nA hill with a flat top.\nFjord\nA valley that the sea has flooded."
    assert {card.topic for card in read_notes(text.encode(), name).cards} == {topic}


PIECES = [
    "Mesa",
    "A flat hill.",
    "Why?",
    "Q: ",
    "A: ",
    "# ",
    "- ",
    "• ",
    "1. ",
    ": ",
    "\t",
    ",",
    ";",
    "|",
    '"',
]
PIECES += ["**", "```", "---", "  ", "\x00", " is a kind of hill", "17", "#html:true", *["\n"] * 12]


@settings(derandomize=True, max_examples=400, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=50).map("".join))
def test_any_text_gives_cards_or_a_refusal_and_no_line_is_both_read_and_skipped(text):
    try:
        notes = read_notes(text.encode(), "a.txt")
    except UnreadableNotes:
        return
    assert not {card.line for card in notes.cards} & {line.line for line in notes.skipped}
    assert all(card.front and "\x00" not in card.front + card.back + card.topic for card in notes.cards)
    assert all(card.back or card.blocked for card in notes.cards)


def test_a_file_far_past_the_card_limit_is_refused_from_samples_of_it(monkeypatch):
    sizes = []

    def counted(lines, layout):
        sizes.append(len(lines))
        return read_layout(lines, layout)

    monkeypatch.setattr("quizzes.notes.read.read_layout", counted)
    with pytest.raises(UnreadableNotes, match="100,000 cards"):
        read_notes(b"Mesa: a flat hill\n" * 150_000, "a.txt")
    assert sum(sizes) < 10_000
