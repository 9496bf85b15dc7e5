"""One run's questions of all the other forms."""

from collections.abc import Iterator, Sequence
from random import Random

from quizzes.generate.concepts import Generated
from quizzes.generate.entries import Entry
from quizzes.generate.other_forms.cloze import cloze_questions
from quizzes.generate.other_forms.matching import matching_questions
from quizzes.generate.other_forms.names import Names
from quizzes.generate.other_forms.ordering import orderings_across_cards, orderings_within_card
from quizzes.generate.other_forms.select_all import SelectAllWriter
from quizzes.generate.other_forms.short import checked_short, short_questions
from quizzes.generate.other_forms.true_false import TrueFalseWriter
from quizzes.generate.pool import Pool, Rival


class OtherFormsWriter:
    def __init__(self, pool: Pool, rng: Random) -> None:
        self._pool, self._rng = pool, rng
        self._names = Names(pool)
        self._true_false = TrueFalseWriter(pool, rng)
        self._select_all = SelectAllWriter(pool, rng)
        self._asked: dict[Entry, Sequence[Rival]] = {}
        self._checked_stems: set[str] = set()

    def questions(
        self, entry: Entry, rivals: Sequence[Rival], choices: Sequence[Generated]
    ) -> list[Generated]:
        """`choices` are the card's multiple-choice questions."""
        self._asked[entry] = rivals
        typed = list(short_questions(entry, rivals, self._pool, self._names, is_asked=bool(choices)))
        made = [
            *self._select_all.questions(entry),
            *self._true_false.questions(entry, rivals),
            *(typed or self._checked(entry, is_asked=bool(choices))),
            *orderings_within_card(entry, self._pool),
        ]
        if not choices and not made:
            made += self._true_false.checked(entry)
        return [*made, *cloze_questions(entry, self._pool, self._names, is_asked=bool(choices or made))]

    def _checked(self, entry: Entry, *, is_asked: bool) -> Iterator[Generated]:
        """It stands in for the card's own definition, or else is the card's only question."""
        if is_asked and not entry.statement:
            return
        made = checked_short(entry, self._pool, self._names)
        # Two cards on one concept would otherwise give the same question.
        if made and made.question.stem not in self._checked_stems:
            self._checked_stems.add(made.question.stem)
            yield made

    def joint_questions(self) -> Iterator[Generated]:
        """Those over several of the cards asked about so far, so a later run's cards form new groups."""
        yield from matching_questions(self._asked, self._pool, self._rng)
        yield from orderings_across_cards(self._asked, self._pool)
