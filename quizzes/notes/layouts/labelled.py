"""Cards whose sides are labelled, as in "Q:" and "A:"."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from quizzes.notes.heading_names import is_numbered_part
from quizzes.notes.reading import Draft, Reading, Span
from quizzes.notes.shapes import (
    BULLET,
    MARKDOWN_HEADING,
    RULE,
    is_question,
    is_verbatim,
    joined,
    masked,
    without_number,
)
from quizzes.notes.text import Line

_QUESTION_WORDS = (
    "question|frage|pregunta|domanda|pergunta|vraag|pytanie|soru|вопрос|питання|ερώτηση|سؤال|שאלה|प्रश्न"
    "|问题|問題|質問|问|問|질문"
)
_ANSWER_WORDS = (
    "answer|ans|antwort|réponse|respuesta|risposta|resposta|antwoord|odpowiedź|cevap|ответ|відповідь"
    "|απάντηση|جواب|الجواب|תשובה|उत्तर|参考答案|答案|回答|答え|答|답변|답"
)
_LABEL = (
    r"(?:[-*•] |\d+[.)] |#+ )?(?:\*\*)?"
    r"(?:(?:{words}|{letters}) ?\d* ?(?:\*\*)?[:：]|(?:{letter}|(?:{words}) ?(?=\d))\d*[.)](?=[\s*])"
    r"|(?:{words}|{letter}(?=\d)) ?\d*(?=(?:\*\*)?$)(?<=\d))(?:\*\*)?\s*"
)
_FRONT = re.compile(
    r"Q\. ?\d+[.):]?\s+|Q\d* ?[-–] ++(?=.*[?.]$)|"
    + _LABEL.format(words=_QUESTION_WORDS, letters="q|front|term", letter="Q"),
    re.IGNORECASE,
)
_BACK = re.compile(
    _LABEL.format(words=_ANSWER_WORDS, letters="a|r|back|definition", letter="A")
    + r"|(?:answer|ans)(?: ?[-–—=]>? |\. )\s*|A\d* ?[-–] +"
    + rf"|(?:#+ |\*\*)(?:{_ANSWER_WORDS})(?:\*\*)?$",
    re.IGNORECASE,
)
_BACK_ON_SAME_LINE = re.compile(
    r"(?: ?[\s,;|]\s?|(?<=[?？]))(?:\*\*)?(?:A|Ans|Answer|Back|Definition)(?:\*\*)?: ?(?:\*\*)? ?"
)
_ANSWER_WORD = re.compile(rf"(?:{_ANSWER_WORDS})\b", re.IGNORECASE)
_OPTION = re.compile(r"(?:[-*] )?\(?[A-Ha-h][.)] ")
_LISTED_OPTION = re.compile(r"(?:[-*] )?(?:\*\*)?\(?([A-Ha-h]|(?<=[-*] )[1-8])[.):](?:\*\*)? ")
# The initial of "question" in another language, or a symbol that a glossary explains.
_LETTER = re.compile(r"(?![QAR])[^\W\d_](?:[:：]| ?[-–]) ")
_MAX_OPTIONS = 8


def starts_card(text: str) -> bool:
    return bool(_FRONT.match(text))


def is_labelled(text: str) -> bool:
    return starts_card(text) or bool(_BACK.match(text))


def is_option(text: str) -> bool:
    return bool(_LISTED_OPTION.match(text))


def answer_start(lines: Sequence[Line]) -> int:
    """Where the label "Answer" stands, if only a question's code, pictures and options are above it."""
    for at, line in enumerate(lines):
        if _is_named(line):
            return at
        if not (is_option(line.text) or is_verbatim(line.text) or line.text.startswith("![")):
            break
    return 0


def spans(lines: Sequence[Line]) -> Iterator[Span]:
    cards = _cards(lines)
    answered = [card for card in cards if _is_answered(lines[card.start : card.end])]
    symbols = {line.text[0] for line in lines if _LETTER.match(line.text)}
    is_labelled_so = len(symbols) <= max(1, len(cards)) and not any(
        _LETTER.match(lines[card.start].text) for card in cards
    )
    if not (is_labelled_so or any(is_question(lines[card.start].text) for card in cards)):
        return iter(())
    # A line or two that happen to start so are no cards.
    return iter(cards if 2 * len(answered) >= len(cards) or len(cards) > 2 else answered)


def read(lines: Sequence[Line]) -> Reading:
    reading = Reading()
    done = 0
    for card in [*_cards(lines), Span(len(lines), len(lines))]:
        for line in lines[done : card.start]:
            reading.skip_stray(line, "not under a label")
        if card.start < card.end:
            reading.drafts.append(_draft(lines[card.start : card.end]))
        done = card.end
    return reading


def answer(lines: Sequence[Line]) -> str:
    """The text of a back, less a label at its start or the bullet of its only line."""
    # A button that shows the answer may stand above the answer's own label.
    if len(lines) > 1 and _BACK.fullmatch(lines[0].text) and _is_named(lines[1]):
        lines = lines[1:]
    if len(lines) == 1 and (bullet := BULLET.match(lines[0].text)):
        return lines[0].text[bullet.end() :]
    return _unlabelled(lines, _BACK) if lines and not _OPTION.match(lines[0].text) else joined(lines)


def _is_named(line: Line) -> bool:
    """Whether the line has the word "Answer" for a label; a mere "A:" may be an option."""
    label = _BACK.match(line.text)
    return bool(label and _ANSWER_WORD.search(label[0]))


def _cards(lines: Sequence[Line]) -> list[Span]:
    starts = _starts(lines)
    cards = []
    for start, limit in zip(starts, [*starts[1:], len(lines)], strict=False):
        back = start + (_back_start(lines[start:limit]) or 0)
        end = next((at for at in range(back + 1, limit) if _ends_card(lines[at].text)), limit)
        is_unlabelled = back == start and not _BACK_ON_SAME_LINE.search(lines[start].text)
        back += is_unlabelled or bool(_BACK.fullmatch(lines[back].text))
        cards.append(Span(start, end, min(back, end)))
    return cards


def _starts(lines: Sequence[Line]) -> list[int]:
    """Each labelled question, and each unlabelled one that a labelled answer follows."""
    starts: list[int] = []
    is_open = False
    for at, line in enumerate(lines):
        if starts_card(line.text):
            starts.append(at)
            is_open = not _BACK_ON_SAME_LINE.search(line.text)
        elif (label := _BACK.match(line.text)) and not _OPTION.match(line.text):
            above = range(at - 1, max(at - 2 - _MAX_OPTIONS, starts[-1] if starts else -1), -1)
            question = next((up for up in above if not _OPTION.match(lines[up].text)), None)
            text = "" if is_open or question is None else lines[question].text
            is_asked = is_question(text) or _LETTER.match(text) or _ANSWER_WORD.search(label[0])
            if text and is_asked and not _BACK.match(text):
                starts.append(question or 0)
            is_open = False
    return starts


def _ends_card(text: str) -> bool:
    is_label = len(text) < 25 and is_numbered_part(text.strip("*:"))
    return bool(is_label or MARKDOWN_HEADING.match(text) or RULE.fullmatch(text)) and not _BACK.match(text)


def _is_answered(card: Sequence[Line]) -> bool:
    return (
        bool(_back_start(card))
        or bool(_BACK_ON_SAME_LINE.search(card[0].text))
        or (len(card) > 1 and is_question(card[0].text))
    )


def _back_start(card: Sequence[Line]) -> int | None:
    # "A)" may be an option of the question, so any other label is preferred.
    labels = [(bool(_OPTION.match(line.text)), at) for at, line in enumerate(card) if _BACK.match(line.text)]
    return min(labels)[1] if labels else None


def _draft(card: Sequence[Line]) -> Draft:
    if split := _back_start(card):
        front = without_number(_unlabelled(card[:split], _FRONT if starts_card(card[0].text) else _LETTER))
        return Draft(front, chosen(_unlabelled(card[split:], _BACK), card[1:split]), card)
    text = _unlabelled(card, _FRONT)
    if label := _BACK_ON_SAME_LINE.search(masked(text)):
        return Draft(text[: label.start()].strip(), text[label.end() :].strip(), card)
    front, _, back = text.partition("\n")
    return Draft(front.strip(), back.strip(), card)


def chosen(back: str, options: Sequence[Line]) -> str:
    """The back with the option's own text, where its first line is only that option's letter."""
    key, gap, rest = back.partition("\n")
    for option in options:
        if (mark := _LISTED_OPTION.match(option.text)) and mark[1].lower() == key.strip("().*").lower():
            return option.text[mark.end() :] + gap + rest
    return back


def _unlabelled(side: Sequence[Line], label: re.Pattern[str]) -> str:
    found = label.match(side[0].text)
    text = side[0].text[found.end() if found else 0 :]
    if text.count("**") == 1:
        text = text.removesuffix("**")
    return joined([replace(side[0], text=text), *side[1:]])
