import random
import struct
import sys
from itertools import repeat

import pytest
import zstandard

from quizzes.notes.read import UnreadableNotes, read_notes
from tests.support.documents import apkg, docx, pdf, xlsx, zipped

OLD_OFFICE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(504)
LOCK = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O({'o' * 32})/U({'u' * 32})>>/ID[(a)(a)]"
WORDS = docx("<w:p><w:r><w:t>Tor: a bare rock</w:t></w:r></w:p>")


def megabytes(count):
    return repeat(bytes(1 << 20), count)


def with_first_member(data, offset, field):
    """The zip file with a field of its first directory entry overwritten."""
    at = data.index(b"PK\x01\x02") + offset
    return data[:at] + field + data[at + len(field) :]


FILES = {
    "scan.pdf": (pdf([], [(300, 30, "R", 10, "2")]), "scan.*OCR"),
    "locked.pdf": (pdf([], trailer=LOCK), "encrypted.*password"),
    "cut.pdf": (b"%PDF-1.7\n1 0 obj", "damaged"),
    "locked.docx": (OLD_OFFICE + "EncryptedPackage".encode("utf-16-le"), "encrypted"),
    "locked.zip": (with_first_member(WORDS, 8, b"\x01"), "encrypted"),
    "old.docx": (OLD_OFFICE, "old Office format.*Save it as"),
    "cut.docx": (WORDS[:-40], "damaged"),
    "wiped.xlsx": (bytes(4000), "damaged"),
    "broken.docx": (docx("<w:p>"), "damaged"),
    "blank.docx": (docx("<w:p/>"), "empty"),
    "title.xlsx": (xlsx(Sheet1=[["Geography"]]), "No cards.*column"),
    "deep.rst": (b"- " * 3000 + b"Tor: a rock", "nested"),
    "deep.html": (b"<html><p>Tor: a rock" + b"<font>" * 5000 + b"Mesa", "nested"),
    "other.odt": (zipped({"content.xml": ""}), "OpenDocument"),
    "folder.zip": (zipped({"a.txt": ""}), "Unpack"),
    "broken.apkg": (zipped({"collection.anki2": "not a database"}), "damaged"),
}


@pytest.mark.parametrize("name", FILES)
def test_a_file_that_cannot_be_read_is_refused_with_the_cause(name):
    data, cause = FILES[name]
    with pytest.raises(UnreadableNotes, match=cause):
        read_notes(data, name)


def test_a_zip_file_cannot_unpack_past_the_limit_whatever_it_declares():
    data = zipped({"collection.anki2": megabytes(501)})
    with pytest.raises(UnreadableNotes, match="500 MB when unpacked"):
        read_notes(data, "a.apkg")
    with pytest.raises(UnreadableNotes, match="damaged"):
        read_notes(with_first_member(data, 24, struct.pack("<I", 1000)), "a.apkg")


def test_zstd_frames_are_counted_as_they_unpack():
    frame = zstandard.ZstdCompressor(write_content_size=False).compress(bytes(1 << 20))
    with pytest.raises(UnreadableNotes, match="500 MB when unpacked"):
        read_notes(zipped({"collection.anki21b": frame * 5000}), "a.apkg")


def test_a_package_past_the_card_limit_is_refused():
    with pytest.raises(UnreadableNotes, match="100,000 cards"):
        read_notes(apkg(repeat(("Oak", "A tree"), 100_001), new=True), "a.apkg")


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces the limit.")
def test_a_small_file_that_needs_too_much_memory_is_refused():
    with pytest.raises(UnreadableNotes, match="too much memory"):
        read_notes(docx(f"<w:p>{'<w:r/>' * 12_000_000}</w:p>"), "a.docx")


def test_a_reader_that_takes_too_long_is_stopped(monkeypatch):
    monkeypatch.setattr("quizzes.notes.files.isolation.MAX_READER_SECONDS", 0)
    with pytest.raises(UnreadableNotes, match="too much time"):
        read_notes(WORDS, "a.docx")


@pytest.mark.parametrize("seed", range(4))
def test_a_changed_byte_in_a_zip_file_never_changes_a_card(seed):
    data = bytearray(WORDS)
    data[random.Random(seed).randrange(4, len(data))] ^= 0xFF
    try:
        cards = read_notes(bytes(data), "a.docx").cards
    except UnreadableNotes:
        return
    assert [(card.front, card.back) for card in cards] == [("Tor", "a bare rock")]
