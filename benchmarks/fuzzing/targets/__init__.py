"""Each parser with its seeds and tokens, and with whatever the product does next with its result."""

from benchmarks.fuzzing.targets import banks, documents, notes, tables, typed

TARGETS = {
    "layouts": notes.layouts,
    "checks": notes.checks,
    "course-check": notes.course_check,
    "markup": notes.markup,
    "html": documents.html,
    "rst": documents.rst,
    "docx": documents.docx,
    "pptx": documents.pptx,
    "anki": documents.anki,
    "damaged-files": documents.damaged_files,
    "gift": banks.gift,
    "aiken": banks.aiken,
    "moodle-xml": banks.moodle_xml,
    "bank-html": banks.bank_html,
    "qti12": banks.qti12,
    "qti21": banks.qti21,
    "numbers": typed.numbers,
    "answers": typed.answers,
    "formulas": typed.formulas,
    "sheet-entries": typed.sheet_entries,
    "rosters": tables.rosters,
    "answer-sheets": tables.answer_sheets,
    "responses": tables.responses,
}
