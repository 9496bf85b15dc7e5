"""How much one notes file may hold."""

from quizzes.notes.cards import UnreadableNotes

MAX_BYTES = 50 * 1024 * 1024
MAX_CARDS = 100_000
MAX_LINES = 1_000_000
MAX_TABLE_ROWS = 100_000
MAX_TABLE_COLUMNS = 2_000
MAX_UNPACKED_BYTES = 500 * 1024 * 1024
MAX_PICTURE_BYTES = 100 * 1024 * 1024
MAX_READER_MEMORY = 1024 * 1024 * 1024
MAX_READER_SECONDS = 180

NOT_A_TABLE = "The file is not a table that can be read. Save it as .xlsx or CSV."


class TooDeep(UnreadableNotes):
    def __str__(self) -> str:
        return "The file is too large or too deeply nested. Save it as plain text or CSV, or paste its text."


def too_large(limit: str) -> UnreadableNotes:
    return UnreadableNotes(f"The file has more than {limit}. Split it into smaller files.")


def check_card_count(count: int) -> None:
    if count > MAX_CARDS:
        raise too_large(f"{MAX_CARDS:,} cards")


def check_table_size(rows: int, columns: int) -> None:
    if rows > MAX_TABLE_ROWS:
        raise too_large(f"{MAX_TABLE_ROWS:,} rows")
    if columns > MAX_TABLE_COLUMNS:
        raise too_large(f"{MAX_TABLE_COLUMNS:,} columns")


def check_text_size(characters: int) -> None:
    if characters > MAX_BYTES:
        raise too_large(f"{MAX_BYTES >> 20} MB of text")
