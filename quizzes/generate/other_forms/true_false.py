"""True or false: a term with its own definition or a near concept's, and questions of yes or no."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from random import Random

from quizzes.generate import gate, wording
from quizzes.generate.concepts import Generated
from quizzes.generate.entries import Entry
from quizzes.generate.forms import statement_drafts
from quizzes.generate.other_forms.filing import filed
from quizzes.generate.other_forms.names import surely_wrong
from quizzes.generate.other_forms.points import is_worded
from quizzes.generate.pool import Pool, Rival
from quizzes.generate.statement.grammar import are_unparallel
from quizzes.kinds.true_false import TrueFalse
from quizzes.notes.cards import PICTURE
from quizzes.notes.escaping import escaped
from quizzes.notes.structure import structured
from quizzes.notes.verbatim import covered
from quizzes.notes.words import NEGATIONS, WORD

# How far the true ones may outnumber the false ones, or the reverse.
_MAX_LEAD = 5
_RIVALS_TRIED = 6
_BEST_RIVALS = 2
_MIN_CLUES = 3
# With no better meaning beside it, "poor" passes for a word that means "awful".
_MAX_GLOSS_CLOSENESS = 0.38
_VERDICT = re.compile(r"(?:(?P<yes>yes|true)|no|not usually|false)(?:[,.!:]|$)", re.IGNORECASE)
_HEDGE = re.compile(r"\b(?:but|however|unless|only if|depends)\b", re.IGNORECASE)
_FOLLOW_UP = re.compile(r"(?<=\?) (?:why|how)\b.*", re.IGNORECASE)
# Only where the subject plainly ends can the question be turned into a statement.
_INVERTED = re.compile(
    r"(?P<verb>Is|Are|Was|Were|Can|Could|Should|Will|Must|Do|Does) (?P<subject>we|you|it|there|`[^`]+`) "
    r"(?!and |or |of )(?P<rest>.+)\?"
)


class TrueFalseWriter:
    """Writes one run's questions, true as often as false."""

    def __init__(self, pool: Pool, rng: Random) -> None:
        self._pool, self._rng = pool, rng
        self._lead = 0
        self._checked_claims: set[str] = set()

    def questions(self, entry: Entry, rivals: Sequence[Rival]) -> Iterator[Generated]:
        return self._of_term(entry, rivals) if entry.term else self._of_verdict(entry)

    def _of_term(self, entry: Entry, rivals: Sequence[Rival]) -> Iterator[Generated]:
        if not rivals or not is_worded(entry) or PICTURE.search(entry.concept.front + entry.statement):
            return
        # A term is asked only if it could be asked either way, so that its being asked tells nothing.
        wrong = list(islice(self._look_alikes(entry, rivals), _BEST_RIVALS))
        if not wrong or not self._says_enough(entry):
            return
        is_true = self._draw()
        shown = entry if is_true else self._rng.choice(wrong)
        about = wording.about(entry)
        if not is_true:
            about = replace(about, explanation=f"{escaped(wording.belongs_to(shown))}\n\n{about.explanation}")
        self._lead += 1 if is_true else -1
        question = TrueFalse.of(structured(_claim(entry, shown.statement)), is_true, about)
        yield filed(question, "true_false", entry, self._pool, offers=[] if is_true else [shown])

    def checked(self, entry: Entry) -> Iterator[Generated]:
        """With the built-in course's definitions, for a card on its term that gives no other question."""
        if not entry.term or not (checked := self._pool.acquaintance.checked(entry)):
            return
        key, merits = checked
        in_its_sense = replace(key, term=key.concept.front)
        claims = {each: _claim(in_its_sense, each.statement) for each in (key, *merits)}
        # Two cards on one concept would otherwise give the same question.
        unasked = [each for each in claims if claims[each] not in self._checked_claims]
        wrong = [each for each in unasked if each is not key and not key.name_words <= each.words]
        if not wrong:
            return
        is_true = key in unasked and self._draw()
        self._lead += 1 if is_true else -1
        shown = key if is_true else max(wrong, key=merits.__getitem__)
        self._checked_claims.add(claims[shown])
        told = [wording.checked_explanation(key), wording.CHECKED]
        if not is_true:
            told.insert(0, escaped(wording.belongs_to(shown)))
        about = replace(wording.about(entry), explanation="\n\n".join(told))
        question = TrueFalse.of(structured(claims[shown]), is_true, about)
        yield filed(question, "checked_true_false", entry, self._pool)

    def _draw(self) -> bool:
        return self._rng.random() < (1 - self._lead / _MAX_LEAD) / 2

    def _look_alikes(self, entry: Entry, rivals: Sequence[Rival]) -> Iterator[Entry]:
        """One writer's statements about other things, which repeat as much of the term as its own does."""
        echoed = entry.words & entry.name_words
        if entry.is_gloss:
            rivals = [each for each in rivals if each.closeness < _MAX_GLOSS_CLOSENESS]
        for draft in statement_drafts(entry, rivals[:_RIVALS_TRIED], self._pool):
            yield from (
                other
                for other in surely_wrong(entry, draft.rivals, self._pool)
                if other.file == entry.file
                and bool(other.words & entry.name_words) == bool(echoed)
                and ("=" in other.statement) == ("=" in entry.statement)
                # What is true of a "wading bird" may be true of a "great grey shore bird".
                and not (other.head == entry.head and len(other.names[0]) < len(entry.names[0]))
                and (entry.is_gloss or not are_unparallel(entry.statement, other.statement))
                and not self._pool.names_itself(other)
                and self._says_enough(other)
            )

    def _says_enough(self, entry: Entry) -> bool:
        """With no better option beside it, a vague description is true of too much."""
        everyday = self._pool.everyday
        is_prose = entry.shape == "text" and not entry.is_gloss
        return not is_prose or (
            is_worded(entry)
            and len(entry.words - everyday) >= _MIN_CLUES
            and not gate.is_generic(entry, everyday)
            and not self._pool.acquaintance.strays(entry)
        )

    def _of_verdict(self, entry: Entry) -> Iterator[Generated]:
        verdict = _VERDICT.match(entry.lines[0]) if entry.lines else None
        asked = _FOLLOW_UP.sub("", " ".join(entry.concept.front.split()))
        if not verdict or entry.ask != "verdict" or not asked.endswith("?") or _HEDGE.search(entry.lines[0]):
            return
        is_true = bool(verdict["yes"])
        lead = self._lead + (1 if is_true else -1)
        # "Yes" to "Is it not so?" can mean either.
        is_negative = "n't" in asked or not NEGATIONS.isdisjoint(WORD.findall(covered(asked)))
        stands_alone = (entry.stem or asked != entry.concept.front.strip()) and "```" not in asked
        if abs(lead) <= _MAX_LEAD and stands_alone and not is_negative and "you know" not in asked:
            self._lead = lead
            question = TrueFalse.of(structured(_as_statement(asked)), is_true, wording.about(entry))
            yield filed(question, "true_false", entry, self._pool)


def _claim(entry: Entry, statement: str) -> str:
    term = wording.quoted(entry.term)
    if entry.is_gloss and "\n" not in statement:
        link = "means" if entry.is_foreign else "goes with"
        return f"True or false: {term} {link} {wording.quoted(statement)}."
    return f"True or false: this describes {term}.\n\n{wording.sentence(statement)}"


def _as_statement(question: str) -> str:
    if parts := _INVERTED.fullmatch(question):
        verb = "" if parts["verb"] == "Do" else f" {parts['verb'].lower()}"
        return f"True or false: {parts['subject']}{verb} {parts['rest']}."
    return f"{question}\n\nAnswer True for yes, or False for no."
