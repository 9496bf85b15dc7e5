"""The builder's two ways to find questions: searching the bank, and "Build it for me"."""

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from quizzes.candidates import on_topics
from quizzes.ids import ids_in, optional_id
from quizzes.models import Course, Question, Topic
from quizzes.views.kind_names import KIND_NAMES

FOUND_AT_A_TIME = 8


class SearchForm(forms.Form):
    prefix = "search"
    words = forms.CharField(label=_("Words"), required=False, max_length=200, widget=forms.SearchInput)
    topic = optional_id()
    kind = forms.ChoiceField(
        label=_("Kind"), required=False, choices=[("", _("Any kind")), *KIND_NAMES.items()]
    )
    after = optional_id()

    def found(self, course: Course, after: int) -> list[Question]:
        """One more than is shown, if there are more. Counting them all would read the whole bank."""
        self.is_valid()
        wanted = self.cleaned_data
        questions = Question.objects.in_use().filter(course=course, pk__gt=after)
        questions = questions.with_words(wanted.get("words", ""))
        if wanted.get("kind"):
            questions = questions.filter(kind=wanted["kind"])
        if wanted.get("topic"):
            questions = questions.filter(on_topics(list(course.topics.filter(pk=wanted["topic"]))))
        return list(questions.select_related("topic", "difficulty").order_by("pk")[: FOUND_AT_A_TIME + 1])


class ProposalForm(forms.Form):
    prefix = "proposal"
    use_required_attribute = False
    minutes = forms.IntegerField(label=_("Minutes to fill"), min_value=2, max_value=600)

    def __init__(self, data: QueryDict | None, course: Course) -> None:
        super().__init__(data, initial={"minutes": 30})
        self.topics = Question.objects.in_use().topics_in(course)
        self.ticked = set(ids_in(data.getlist("proposal-topic") if data else ()))

    def chosen(self) -> list[Topic]:
        """With none ticked, all."""
        return [topic for topic in self.topics if topic.pk in self.ticked or not self.ticked]
