from quizzes.notes.read import read_notes
from tests.support.documents import sides

GLOSSARY = """\
Sailing
=======

.. _terms:

.. glossary::
   :sorted:

   Keel
      A fin under the :term:`hull <Hull>` that
      stops *drift*.

   Knot
      A speed of :math:`1852 / 3600` metres a second.

   Log
      The record kept in ``log.txt``. [#]_

.. [#] On paper too.
"""


def test_a_sphinx_glossary_is_known_by_its_content_and_keeps_its_lines():
    assert [(card.front, card.back, card.line) for card in read_notes(GLOSSARY.encode(), "a.txt").cards] == [
        ("Keel", "A fin under the hull that stops drift.", 9),
        ("Knot", "A speed of $1852 / 3600$ metres a second.", 13),
        ("Log", "The record kept in `log.txt`.", 16),
    ]


def test_no_other_file_is_read(tmp_path):
    other = tmp_path / "other.txt"
    other.write_text("Private, text")
    text = (
        f"Keel\n----\n\nA fin.\n\n.. include:: {other}\n\n.. csv-table::\n   :file: {other}\n\n"
        f".. raw:: html\n   :file: {other}\n\nMast\n----\n\nA pole.\n"
    )
    assert sides(text.encode(), "a.rst") == [("Keel", "A fin."), ("Mast", "A pole.")]
