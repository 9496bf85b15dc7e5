"""A form for each kind of question. Each turns its fields into the question's JSON, and back."""

from quizzes.views.writing_forms.picked import MatchingForm, OptionsForm, OrderingForm, TrueFalseForm
from quizzes.views.writing_forms.question import QuestionForm
from quizzes.views.writing_forms.typed import ClozeForm, NumericForm, ShortForm

FORMS: dict[str, type[QuestionForm]] = {
    "choice": OptionsForm,
    "multiple": OptionsForm,
    "true_false": TrueFalseForm,
    "numeric": NumericForm,
    "short": ShortForm,
    "cloze": ClozeForm,
    "matching": MatchingForm,
    "ordering": OrderingForm,
    "essay": QuestionForm,
}
