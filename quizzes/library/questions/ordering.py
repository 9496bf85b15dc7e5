"""Ordering: the steps of a process, and events in time."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import ceil
from random import Random

from quizzes.generate.concepts import Generated
from quizzes.kinds.ordering import Ordering
from quizzes.library.course import Event, KnownTopic, by_term
from quizzes.library.questions.filing import about, filed

_EVENTS = 4
# Sources differ by a year or two, and nearer dates test trivia.
_MIN_YEARS_APART = 5


def ordering_questions(topic: KnownTopic, rng: Random) -> Iterator[Generated]:
    for sequence in topic.sequences:
        concept = by_term()[sequence.concept]
        question = Ordering(sequence.stem, sequence.steps, about(concept, topic, sequence.explanation))
        yield filed(question, "ordering", concept)
    for events in _far_apart(topic.events):
        concept = topic.concepts[0]
        question = Ordering(
            "Put these events in order, earliest first.",
            tuple(event.text for event in events),
            about(concept, topic, "\n".join(f"- {event.year}: {event.text}" for event in events)),
        )
        yield filed(question, "timeline", concept)


def _far_apart(events: Sequence[Event]) -> Iterator[list[Event]]:
    """Groups that each take one event from every era."""
    dated = sorted(events, key=lambda event: event.year)
    era = ceil(len(dated) / _EVENTS)
    for first in range(era):
        places = sorted((first + era * step) % len(dated) for step in range(_EVENTS))
        group = [dated[place] for place in places]
        if all(later.year - earlier.year >= _MIN_YEARS_APART for earlier, later in pairwise(group)):
            yield group
