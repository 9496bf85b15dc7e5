"""Multiple-choice questions from files of cards, by the front that they ask about."""

from tests.support.generating import choice_questions, concepts_in_files


def generate(*files, seed=0, only=None):
    return choice_questions(concepts_in_files(*files), seed, only)


def about(front, form, *files):
    (wanted,) = (each.id for each in concepts_in_files(*files) if each.front == front)
    (found,) = (each.question for each in generate(*files, only={wanted}) if each.form == form)
    return found


def key(question):
    (text,) = (option.text for option in question.options if option.correct)
    return text


def offered_together(*files):
    """Every pair of fronts that meet as a key and a wrong option, over several draws."""
    fronts = {each.id: each.front for each in concepts_in_files(*files)}
    return {
        frozenset({fronts[each.concept_id], fronts[other]})
        for seed in range(8)
        for each in generate(*files, seed=seed)
        for other in each.option_concept_ids
    }
