import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from quizzes.notes.cards import UnreadableNotes
from quizzes.notes.read import MAX_BYTES, read_notes


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "card", [("café", "coffee"), ("el niño", "the boy’s “name”"), ("price", "5 € at 20 °C")]
)
def test_a_short_file_reads_the_same_however_it_was_saved(encoding, newline, card):
    (read,) = read_notes(newline.join(card).encode(encoding), "words.txt").cards
    assert (read.front, read.back, read.file, read.line) == (*card, "words.txt", 1)


def test_a_few_rare_characters_do_not_make_utf8_look_like_another_encoding():
    back = "A protein that speeds up a reaction 斑倔黄扶"
    assert read_notes(f"Enzyme\n{back}".encode(), "a").cards[0].back == back


def test_control_characters_and_colour_codes_are_dropped():
    card = read_notes(b"Del\x00ta\n\x1b[32mLand at a river's mouth\x1b[0m", "a").cards[0]
    assert (card.front, card.back) == ("Delta", "Land at a river's mouth")


@pytest.mark.parametrize(
    ("data", "name", "cause"),
    [
        (b"", "a.txt", "empty"),
        (b" \r\n\t\n", "a.txt", "empty"),
        (b"Geography", "a.txt", "No cards"),
        (b"term,definition\n", "a.csv", "No cards"),
        (b"term,definition\nDelta,\nFjord,\nMesa,\nAtoll,\n", "a.csv", "column is empty"),
        (b"%PDF-1.7\nx\ny", "a.txt", "PDF"),
        (b"PK\x03\x04abc", "a.docx", "word-processor"),
        (b"PK\x03\x04abc", "a.APKG", "Anki"),
        (b"\x89PNG\r\n", "a", "picture"),
        (b"<!DOCTYPE html>\n<p>a</p>", "a.txt", "web page"),
        (bytes(range(128)) * 9, "a.txt", "not text"),
        ("собака\ndog\nкошка\ncat\n".encode("cp1251"), "a.txt", "encoding"),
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
