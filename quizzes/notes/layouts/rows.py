"""Rows of cells as cards: which row names the columns, and which columns are the two sides."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import pairwise

from quizzes.notes.cloze import cloze_sides, has_gaps
from quizzes.notes.reading import Draft
from quizzes.notes.text import Line

SAMPLE_ROWS = 300
_MAX_COLUMNS = 50
_HEADER_ROWS = 8


def _names(words: str) -> re.Pattern[str]:
    return re.compile(
        rf"\W*(?:(?:key|card|the|vocab(?:ulary)?)[ _])?(?:{words})s?(?:[ _](?:text|side)| ?\(.*\))?\W*",
        re.IGNORECASE,
    )


_FRONT_NAME = _names(
    r"front|term|question|q|word|phrase|expression|prompt|concept|vocab(?:ulary)?|keyword|name"
    r"|(?:side|lato|lado|face|seite) [a1]|begriff|frage|wort|vorderseite|terme|mot|recto|término|pregunta"
    r"|palabra|concepto|termine|domanda|parola|fronte|termo|pergunta|frente|vraag|begrip|термин|вопрос|слово"
    r"|单词|词语|术语|问题|正面|単語|用語|問題|表面|단어|용어|질문|مصطلح|المصطلح|سؤال|السؤال|كلمة|الكلمة"
)
_BACK_NAME = _names(
    r"back|definition|def|answer|a|correct answer|meaning|translation|description|explanation|response"
    r"|what it (?:means|is|does)"
    r"|(?:side|lato|lado|face|seite) [b2]|antwort|bedeutung|übersetzung|erklärung|rückseite|définition"
    r"|réponse|traduction|verso|definición|respuesta|significado|traducción|definizione|risposta"
    r"|significato|retro|definição|resposta|antwoord|betekenis|определение|ответ|перевод|значение"
    r"|释义|定义|意思|答案|背面|意味|定義|答え|裏面|뜻|의미|정의|답|تعريف|التعريف|جواب|الجواب|معنى|المعنى"
)
_LANGUAGE_NAME = _names(
    "english|spanish|french|german|italian|portuguese|dutch|russian|polish|greek|latin|arabic|hebrew|turkish"
    "|hindi|chinese|japanese|korean|swedish|español|inglés|français|anglais|deutsch|englisch|italiano|inglese"
    "|português|русский|английский|日本語|英語|中文|英文|한국어|영어"
)
_TOPIC_NAME = _names("topic|deck|category|chapter|section|unit|subject|lesson|theme")
_OTHER_NAME = _names(
    r"#|id|guid|no|nr|number|index|tag|date|created|note ?type|level|difficulty|unnamed: \d+"
)
_SERIAL = re.compile(r"[A-Za-z_-]{0,12}\d+\.?")


class Cells:
    __slots__ = ()
    cells: Sequence[str]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def filled(self) -> int:
        return sum(map(bool, self.cells))


@dataclass(frozen=True, slots=True)
class Row(Cells):
    cells: list[str]
    lines: Sequence[Line]


@dataclass(frozen=True, slots=True)
class Columns:
    front: int
    back: int
    topic: int | None = None
    # The index of the row that names the columns.
    header: int = -1

    def draft(self, row: Row) -> Draft:
        cloze = next(filter(has_gaps, row.cells), None)
        front, back = cloze_sides(cloze) if cloze else (row.cell(self.front), row.cell(self.back))
        # Anki writes a deck within a deck as "Biology::Cells".
        return Draft(front, back, row.lines, topic=row.cell(self.topic).rpartition("::")[2])


def find_columns(rows: Sequence[Row], reserved: Collection[int] = (), *, header: int = -1) -> Columns:
    """`reserved` columns are no sides. `header` is the row that is known to name the columns, if any."""
    sample = [row for row in rows[:SAMPLE_ROWS] if row.filled > 1]
    width = min(max((len(row.cells) for row in sample), default=0), _MAX_COLUMNS)
    free = [column for column in range(width) if column not in reserved]
    columns = [column for column in free if 2 * sum(bool(row.cell(column)) for row in sample) >= len(sample)]
    starts = [index for index, row in enumerate(rows[:SAMPLE_ROWS]) if row.filled > 1][:_HEADER_ROWS]
    for index in [header] if header >= 0 else starts:
        named = _named_sides(rows[index], free, is_first=index == header or index == starts[0])
        if named:
            return Columns(*named, _named(rows[index], free, _TOPIC_NAME), index)
    names = rows[max(header, starts[0] if starts else 0)] if rows else Row([], [])
    others = [c for c in columns if _is_name(names.cell(c), _OTHER_NAME, _TOPIC_NAME)]
    topic = None
    if others and len(columns) - len(others) >= 2:
        header, topic = rows.index(names), _named(names, free, _TOPIC_NAME)
        columns = [column for column in columns if column not in others]
    if len(columns) > 2 and _is_serial([row.cell(columns[0]) for row in sample[1:]]):
        del columns[0]
    # Under a header that names only the front, a column that repeats itself labels the cards.
    if (
        header < 0
        and len(columns) > 2
        and _named(names, columns[:1], _FRONT_NAME) is not None
        and _repeats([row.cell(columns[1]) for row in sample[1:]])
    ):
        longest = max(columns[2:], key=lambda column: sum(len(row.cell(column)) for row in sample[1:]))
        return Columns(columns[0], longest, topic, rows.index(names))
    front, back = (columns if len(columns) > 1 else [*free, width, width + 1])[:2]
    return Columns(front, back, topic, header)


def names_sides(row: Row) -> bool:
    return bool(_named_sides(row, range(min(len(row.cells), _MAX_COLUMNS)), is_first=True))


def _named(row: Row, columns: Collection[int], name: re.Pattern[str]) -> int | None:
    return next((c for c in columns if _is_name(row.cell(c), name)), None)


def _is_name(text: str, *names: re.Pattern[str]) -> bool:
    return len(text) < 40 and any(name.fullmatch(text) for name in names)


def _named_sides(row: Row, columns: Collection[int], *, is_first: bool) -> tuple[int, int] | None:
    front, back = _named(row, columns, _FRONT_NAME), _named(row, columns, _BACK_NAME)
    if front is not None and back is not None:
        return front, back
    # Further down, "English, inglés" is a card of a vocabulary list.
    if not is_first:
        return None
    languages = [column for column in columns if _named(row, [column], _LANGUAGE_NAME) is not None]
    if front is None and languages:
        front = languages.pop(0)
    if back is None and languages:
        back = languages[-1] if len(languages) == 1 else languages[0]
    if front is None and back is not None and len(row.cell(back)) > 1:
        before = [c for c in columns if c < back and row.cell(c) and _named(row, [c], _OTHER_NAME) is None]
        front = next((c for c in before if _named(row, [c], _TOPIC_NAME) is None), None)
    return None if front is None or back is None else (front, back)


def _repeats(cells: Sequence[str]) -> bool:
    return 2 * len(set(cells)) <= len(cells)


def _is_serial(cells: Sequence[str]) -> bool:
    """Whether a column only counts the rows. Years and other numbers are fronts."""
    if not all(map(_SERIAL.fullmatch, cells)):
        return False
    numbers = [int(re.sub(r"\D", "", cell)[-15:]) for cell in cells]
    steps = sum(after == before + 1 for before, after in pairwise(numbers))
    return 2 * steps >= len(numbers) - 1 or all(len(cell) > 8 for cell in cells)


def is_column_name(text: str) -> bool:
    return _is_name(text, _FRONT_NAME, _BACK_NAME)
