"""Short answers: a term from its description, vocabulary, and questions that a few words answer."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from quizzes.generate import gate, wording
from quizzes.generate.asks import GAP, OPEN
from quizzes.generate.concepts import Generated
from quizzes.generate.descriptions import discreet_stem
from quizzes.generate.entries import Entry
from quizzes.generate.masking import BLANK, masked
from quizzes.generate.other_forms.filing import filed
from quizzes.generate.other_forms.names import Names, accepted, is_typable
from quizzes.generate.other_forms.other_names import other_name_asked
from quizzes.generate.other_forms.points import is_worded, laid_out, points_of
from quizzes.generate.pool import Pool, Rival
from quizzes.generate.remarks import is_remark
from quizzes.generate.statement.grammar import is_a_noun_phrase
from quizzes.generate.statement.shapes import shape_of
from quizzes.kinds.short import Short
from quizzes.kinds.typed import Accepted
from quizzes.notes.cards import PICTURE
from quizzes.notes.structure import structured
from quizzes.notes.verbatim import covered
from quizzes.notes.words import STOP_WORDS, WORD, words_in

_MAX_TERM_WORDS = 4
_MAX_ANSWER_WORDS = 3
_MAX_VALUE_WORDS = 5
_MAX_FRAGMENT_WORDS = 5
_MAX_CHARS = 280
_MAX_CODE_CHARS = 50
_SHARED_START = 6
_MIN_CLUES = 3
_MIN_WORDS_OF_A_SECOND_QUESTION = 5
_MIN_CLUES_OF_A_SORT = 7
_MIN_CLUES_IN_POINTS = 7
_BRACKETED = re.compile(r" \([^()]*\)$")
_HEADING = re.compile(
    r" (?:and|or|vs\.?|-|/) |^(?:some|main|more|other|our) |\b(?:our|your)\b", re.IGNORECASE
)
_ANY_TOPIC = re.compile(
    r"(?:introduction|overview|summary|conclusion|background|detail|optimi[sz]ation|security|issue|note)s?",
    re.IGNORECASE,
)
_NO_NAME = re.compile(
    r"^(?:we|you|it|they|there|no|nothing|both|(?:more|less|fewer) than|to|because|when|if|same)\b"
    r"|(?:\bnot|n['’]t)\b",
    re.IGNORECASE,
)
# Symbols and comparisons that only the writer can read.
_JOTTED = re.compile(r"[|=→]| > | - [a-z]\d|\bvs\b|\buses\b(?::|$)|\b[A-Z]/[A-Z]\b|\([A-Z]\)")
_ASKS_A_NUMBER = re.compile(r"\b(?:percentage|proportion|fraction|probability) of\b", re.IGNORECASE)
# With the same number written another way.
_OPENING_NUMBER = re.compile(r"(\d[\d./]*%?)(?: \((\d[\d./]*%?)\))? (?!to |or |and |in |out |[-–])[^\d]+$")
_ANY_SORT = re.compile(r"an? (?:\w+ )?(?:technique|method|issue|tool|metric) ", re.IGNORECASE)
_ONE_OF_MANY = re.compile(r"an? (?:way|means|tool|approach) (?:to|of|for) ", re.IGNORECASE)
_SUBJECT = re.compile(r"(?:in \S+ )?(?:an?|the) (\w+) (?:is|are) ", re.IGNORECASE)
_JUDGED = re.compile(r"\b(?:most (?:likely|suitable|appropriate)|best)\b", re.IGNORECASE)
_SEVERAL = re.compile(r"; |, | (?:and|or|et) ")
_COMMAND = re.compile(r"```\w*\n([a-z][\w =-]+)\n```")


def short_questions(
    entry: Entry, rivals: Sequence[Rival], pool: Pool, names: Names, *, is_asked: bool
) -> Iterator[Generated]:
    """A card that `is_asked` in multiple choice already needs no weak question besides."""
    if pool.style.spelling.has_a_slip(entry.term or entry.stem) and not entry.is_gloss:
        return
    asked: _Asked
    if not entry.term:
        # The likeliest of a few options is seldom the only fair answer when there are none.
        asked = iter(()) if is_asked and _JUDGED.search(entry.stem) else _answered(entry, names)
    elif entry.is_gloss:
        asked = _translated(entry, rivals, names)
    else:
        asked = _described(entry, rivals, pool, names, is_asked=is_asked)
    for form, stem, answers in asked:
        question = Short(
            structured(discreet_stem(stem, entry, answers.answers)), answers, wording.about(entry)
        )
        yield filed(question, form, entry, pool)


def checked_short(entry: Entry, pool: Pool, names: Names) -> Generated | None:
    """The term from the built-in course's definition, for a card whose own words would not lead to it."""
    if not pool.acquaintance.knows(entry) or not (checked := pool.acquaintance.checked(entry)):
        return None
    key, confusables = checked
    if not is_typable(key.term) or _hints_at(key.statement, key.name_words - pool.everyday):
        return None
    right = [key.term, *pool.acquaintance.checked_names(entry), *names.of_term(entry).answers]
    question = Short(
        structured(wording.term_stem(key, key.statement)),
        accepted(right, (each.term for each in confusables)),
        replace(wording.about(entry), explanation=f"{wording.checked_explanation(key)}\n\n{wording.CHECKED}"),
    )
    return filed(question, "checked_short", entry, pool)


_Asked = Iterator[tuple[str, str, Accepted]]


def _described(entry: Entry, rivals: Sequence[Rival], pool: Pool, names: Names, *, is_asked: bool) -> _Asked:
    if not is_typable(entry.term) or _HEADING.search(entry.term):
        return
    is_brief = len(entry.term.split()) <= _MAX_TERM_WORDS
    is_weak = is_asked and _is_weak(entry, pool)
    needs_points = (
        not is_asked and not pool.acquaintance.knows(entry) and not _ANY_TOPIC.fullmatch(entry.term)
    )
    if is_brief and not is_weak and (description := _definition(entry, rivals, pool, names)):
        yield "short_term", wording.term_stem(entry, description), names.of_term(entry, rivals)
    elif is_brief and needs_points and (points := _telling_points(entry, pool)):
        yield "short_term", f"Which term fits this description?\n\n{laid_out(points)}", names.of_term(entry)
    elif asked := next(other_name_asked(entry, names), None):
        yield "short_name", *asked


def _is_weak(entry: Entry, pool: Pool) -> bool:
    """Whether it says little, does not open with what its term is, or leads to another name as well."""
    return entry.shape == "text" and (
        len(entry.words) < _MIN_WORDS_OF_A_SECOND_QUESTION
        # Either half of "Bog/Mire" might be typed, and one half of "Stop/Go" would be wrong.
        or "/" in entry.term
        or not is_a_noun_phrase(entry.statement)
        or pool.acquaintance.expects_another_answer(entry)
    )


def _definition(entry: Entry, rivals: Sequence[Rival], pool: Pool, names: Names) -> str:
    if not names.is_usable(entry) or gate.is_generic(entry, pool.everyday) or gate.quotes_its_term(entry):
        return ""
    if not is_worded(entry) or (entry.shape == "text" and _JOTTED.search(covered(entry.statement))):
        return ""
    # "In chess, a pawn is ..." is about the pawn, whatever title stands above it.
    subject = _SUBJECT.match(entry.statement)
    if pool.acquaintance.strays(entry) or (subject and words_in(subject[1]) & entry.name_words):
        return ""
    # With no options to choose from, the description alone must lead to the term.
    clues = _MIN_CLUES_IN_POINTS if _ONE_OF_MANY.match(entry.statement) else _MIN_CLUES
    clues = max(clues, _MIN_CLUES_OF_A_SORT * bool(_ANY_SORT.match(entry.statement)))
    if entry.shape == "text" and len(entry.words - pool.everyday) < clues:
        return ""
    is_a_fragment = len(entry.statement.split()) <= _MAX_FRAGMENT_WORDS and not is_a_noun_phrase(
        entry.statement
    )
    if entry.shape == "text" and is_a_fragment:
        return ""
    telling = pool.telling_words(entry)
    description = masked(entry.statement, telling)
    # A blank for anything but the term would leave it unclear what to type.
    is_clear = BLANK not in description or description.replace(BLANK, entry.term).casefold() == (
        entry.statement.casefold()
    )
    fair = is_clear and gate.survives_masking(description, telling, [each.entry for each in rivals])
    fair = fair and not any(gate.fills_the_blank(description, pool.subjects[each.entry]) for each in rivals)
    hints = len(entry.names[0]) == 1 and _hints_at(description, frozenset(entry.names[0]))
    # With its name blanked, "_____'s law" reads as a slip.
    return description if fair and not hints and not re.search(f"{BLANK}['’]", description) else ""


def _telling_points(entry: Entry, pool: Pool) -> list[str]:
    """Where no one line defines a term, its first few may, up to one that names it."""
    own = entry.name_words - pool.everyday or entry.name_words
    points = list(
        takewhile(lambda point: not (_JOTTED.search(point) or _hints_at(point, own)), points_of(entry, pool))
    )
    said = " ".join(points)
    is_enough = len(words_in(said) - pool.everyday) >= _MIN_CLUES_IN_POINTS and len(said) <= _MAX_CHARS
    return points if is_enough and (len(points) > 1 or not is_remark(points[0], entry.term)) else []


def _hints_at(text: str, name_words: frozenset[str]) -> bool:
    """Whether it holds a word of the name or a cousin of one, as "reversible" is of "reversibility"."""
    starts = tuple(word[:_SHARED_START] for word in name_words if len(word) >= _SHARED_START)
    return gate.names_itself(text, name_words) or any(word.startswith(starts) for word in words_in(text))


def _translated(entry: Entry, rivals: Sequence[Rival], names: Names) -> _Asked:
    word, meaning = entry.term, entry.statement
    if not names.is_usable(entry) or not words_in(word).isdisjoint(words_in(meaning)):
        return
    is_word = entry.is_foreign or len(word.split()) <= _MAX_ANSWER_WORDS - 1
    if is_typable(word) and is_word and entry.shape in ("text", "picture") and names.is_singled_out(entry):
        if entry.shape == "picture":
            stem = wording.term_stem(entry, meaning)
        else:
            stem = f"Give the word or phrase for {wording.quoted(meaning)}."
        yield "short_term", stem, names.of_term(entry, rivals)
    if is_typable(meaning) and entry.shape != "formula" and not PICTURE.search(entry.concept.front):
        if entry.is_foreign:
            stem = f"What does {wording.quoted(word)} mean?"
        elif not is_word:
            stem = f"Give a brief answer.\n\n{wording.capitalised(word)}"
        else:
            stem = f"Give what goes with {wording.quoted(word)}."
        yield "short_meaning", stem, names.of_meaning(entry, rivals)


def _answered(entry: Entry, names: Names) -> _Asked:
    if not entry.stem or entry.ask in (*OPEN, GAP, "verdict", "comparison"):
        return
    if _ASKS_A_NUMBER.search(entry.stem) and (number := _OPENING_NUMBER.match(entry.statement)):
        yield "short_answer", entry.stem, accepted(number.groups(""))
        return
    answer = _brief_answer(entry)
    if not answer or not is_typable(answer) or answer.strip("`") in entry.stem:
        return
    known = names.of_phrase(answer)
    answers = accepted([*known.answers, *_bare(answer)], known.others)
    yield "short_answer", entry.stem, answers


def _brief_answer(entry: Entry) -> str:
    if command := _COMMAND.fullmatch(entry.statement):
        # A name that the writer made up for the example cannot be known from the question.
        invented = any(word not in entry.stem for word in re.findall(r"\b\w+[-_\d]\w[\w-]*", command[1]))
        return "" if invented or len(command[1]) > _MAX_CODE_CHARS else command[1]
    answer = _BRACKETED.sub("", entry.statement).rstrip("!")
    shape = shape_of(answer)
    if shape == "code":
        # A lone sign is a hint at code that the question asks for in full.
        is_a_hint = "`" in entry.stem and not WORD.search(answer)
        return answer if len(answer) <= _MAX_CODE_CHARS and not is_a_hint else ""
    if shape in ("number", "percentage", "year"):
        return answer if len(answer.split()) <= _MAX_VALUE_WORDS and not _NO_NAME.search(answer) else ""
    words = [word for word in WORD.findall(answer) if word.casefold() not in STOP_WORDS]
    is_name = shape == "text" and not _NO_NAME.search(answer) and not _SEVERAL.search(answer)
    return (
        answer
        if is_name and 0 < len(words) <= _MAX_ANSWER_WORDS and len(answer.split()) <= _MAX_TERM_WORDS
        else ""
    )


def _bare(answer: str) -> list[str]:
    """The answer without what only dresses it: "with a lever", "`sort(…)`", "12 legs"."""
    if answer.startswith("`"):
        return [re.sub(r"(?:\((?:…|\.\.\.)?\))?;?$", "", answer.strip("`"))]
    if number := re.fullmatch(r"([\d.,]+) [^\W\d]+", answer):
        return [] if re.search(r"(?:[bm]illion|thousand|hundred|BCE?)$", answer) else [number[1]]
    return [re.sub(r"^(?:with|using|by using|in|on|at) ", "", answer, flags=re.IGNORECASE)]
