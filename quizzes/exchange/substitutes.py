"""The nearest that a format has to a question that it lacks."""

from fractions import Fraction

from quizzes.exchange.bank import Skip
from quizzes.exchange.outlet import Outlet
from quizzes.exchange.to_html import loses_layout, plain_text
from quizzes.kinds import Single
from quizzes.kinds.choice import Choice
from quizzes.kinds.cloze import Cloze
from quizzes.kinds.graded import ANYTHING, Graded
from quizzes.kinds.matching import Matching
from quizzes.kinds.numeric import Numeric
from quizzes.kinds.options import Option
from quizzes.kinds.ordering import Ordering
from quizzes.kinds.short import Short
from quizzes.kinds.typed import Accepted
from quizzes.kinds.values import About
from quizzes.notes.escaping import escaped


def as_matching(outlet: Outlet, question: Ordering) -> Matching:
    outlet.note("It became a matching of items with their places, and each right place earns credit.")
    pairs = sorted((item, str(place)) for place, item in enumerate(question.items, 1))
    return Matching(question.stem, tuple(pairs), about=question.about)


def drop_down_texts(outlet: Outlet, question: Matching) -> dict[str, str]:
    """Each option in the plain words that a drop-down can show."""
    texts = {option: plain_text(option) for option in question.options}
    if len(set(texts.values())) < len(texts):
        raise Skip("Its options differ only in what a drop-down cannot show.")
    if any(loses_layout(option) or r"\(" in text for option, text in texts.items()):
        outlet.note("Its drop-downs will show formulas as TeX, and pictures, code and tables as words.")
    return texts


def without_gaps(question: Cloze) -> Single:
    """A cloze with one gap, as the question that the gap asks."""
    return asked_by(question.gaps[0], question.stem, question.about)


def asked_by(gap: Accepted, stem: str = "", about: About | None = None) -> Single:
    about = about or About()
    if gap.menu:
        rules = {rule.text: rule for rule in reversed(gap.rules)}
        listed = (rules.get(text, Graded(text, Fraction(0))) for text in sorted(gap.menu))
        options = (
            Option(escaped(each.text), each.credit == 1, each.feedback, weight=each.credit) for each in listed
        )
        return Choice(stem, tuple(options), about)
    if gap.is_numeric:
        rules_in_order = [rule for rule in gap.rules if rule.tolerance is not None or rule.text == ANYTHING]
        if key := next((rule for rule in rules_in_order if rule.credit == 1 and rule.text != ANYTHING), None):
            others = tuple(rule for rule in rules_in_order if rule is not key)
            return Numeric(
                stem,
                key.value,
                tolerance=key.tolerance,
                about=about,
                graded=others,
                feedback_if_right=key.feedback,
            )
    return Short(stem, gap, about)
