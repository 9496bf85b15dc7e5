"""A zip file, handed to the reader that its members call for."""

from importlib import import_module

from quizzes.notes.cards import UnreadableNotes
from quizzes.notes.files.archive import Archive
from quizzes.notes.files.document import Document
from quizzes.notes.files.recognition import SAVE_AS_NEW

_READERS = {"word/": "docx", "ppt/": "pptx", "xl/workbook.xml": "xlsx", "collection.anki2": "anki"}
_OTHER_SUITES = ("content.xml", "Index/", "xl/")


def read(data: bytes) -> Document:
    archive = Archive(data)
    for start, module in _READERS.items():
        if any(name.startswith(start) for name in archive.names):
            document: Document = import_module(f"{__package__}.{module}").read(archive)
            return document
    if any(name.startswith(_OTHER_SUITES) for name in archive.names):
        raise UnreadableNotes(f"The file is in an OpenDocument, iWork or binary Excel format. {SAVE_AS_NEW}")
    raise UnreadableNotes("The file is an archive. Unpack it, and choose the files inside.")
