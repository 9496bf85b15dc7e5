"""Each type of file as Markdown lines, delimited rows or finished cards."""

from quizzes.notes.files import isolation
from quizzes.notes.files.document import Document, Part
from quizzes.notes.files.pictures import Pictures
from quizzes.notes.files.recognition import binary_type, markup_type
from quizzes.notes.text import decode


def read_file(data: bytes, name: str) -> Document:
    if module := binary_type(data, name):
        return isolation.read(module, data)
    text = decode(data)
    if module := markup_type(text, name):
        return isolation.read(module, text)
    pictures = Pictures()
    return Document("line", [Part(pictures.take_from_markdown(text))], pictures=pictures.by_digest)
