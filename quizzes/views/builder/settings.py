import json
from dataclasses import asdict
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from quizzes.models import Counts, Course, Purpose, Quiz, When
from quizzes.quiz_settings import MAX_ATTEMPTS, MAX_DAYS, MAX_MINUTES, PRESETS, QuizSettings
from quizzes.views.local_time import LocalTimeField


class SettingsForm(forms.Form):
    """A choice that is not sent stays as it is, or for a new quiz follows its purpose."""

    title = forms.CharField(label=_("Title"), max_length=200)
    purpose = forms.ChoiceField(
        label=_("Purpose"),
        choices=Purpose.choices,
        required=False,
        help_text=_("It presets the time limit, the attempts and what students see afterwards."),
        widget=forms.RadioSelect,
    )
    minutes = forms.IntegerField(
        label=_("Time limit"),
        min_value=1,
        max_value=MAX_MINUTES,
        required=False,
        help_text=_("In minutes. Empty for none."),
    )
    attempts_allowed = forms.IntegerField(
        label=_("Attempts"),
        min_value=1,
        max_value=MAX_ATTEMPTS,
        required=False,
        help_text=_("Empty for any number."),
    )
    counts = forms.ChoiceField(label=_("Which one counts"), choices=Counts.choices, required=False)
    late_days = forms.IntegerField(
        label=_("Days of late work"),
        min_value=0,
        max_value=MAX_DAYS,
        required=False,
        help_text=_("After it closes. Empty for none."),
    )
    late_penalty = forms.IntegerField(
        label=_("Late penalty"),
        min_value=0,
        max_value=100,
        required=False,
        help_text=_("Percent of the score, for each day begun."),
    )
    access_code = forms.CharField(
        label=_("Access code"),
        max_length=50,
        required=False,
        help_text=_("Students need it to start. Empty for none."),
        widget=forms.TextInput({"autocomplete": "off"}),
    )
    scores_shown = forms.ChoiceField(
        label=_("Students see their score"), choices=When.choices, required=False
    )
    keys_shown = forms.ChoiceField(
        label=_("The right answers"),
        choices=When.choices,
        required=False,
        help_text=_("Never before the score."),
    )
    solutions_shown = forms.ChoiceField(
        label=_("The worked solutions"),
        choices=When.choices,
        required=False,
        help_text=_("Never before the right answers."),
    )
    one_at_a_time = forms.BooleanField(label=_("Show one question at a time"), required=False)
    allows_expressions = forms.BooleanField(
        label=_("Students may type their working, such as 20/(20+10), for a number"), required=False
    )

    def __init__(self, data: QueryDict | None, course: Course, quiz: Quiz | None) -> None:
        purpose = data.get("purpose", "") if data else ""
        held = (
            QuizSettings.of(quiz)
            if quiz
            else QuizSettings.preset("", purpose if purpose in PRESETS else Purpose.EXAM)
        )
        super().__init__(data, initial={name: value or None for name, value in asdict(held).items()})
        self.fields["opens_at"] = LocalTimeField(
            course.zone, is_end=False, label=_("Opens"), help_text=_("Empty for as soon as it is published.")
        )
        self.fields["closes_at"] = LocalTimeField(
            course.zone, is_end=True, label=_("Closes"), help_text=_("Empty for when you close it.")
        )
        # A click on another purpose must not give away the keys of a quiz that is under way.
        self.presets = json.dumps(PRESETS if quiz is None or quiz.is_draft else {})
        if quiz and not quiz.is_draft:
            self.fields["purpose"].help_text = ""

    def clean(self) -> dict[str, Any]:
        if not self.errors:
            for name, problem in self.settings().problems().items():
                self.add_error(name, problem)
        return self.cleaned_data

    def settings(self) -> QuizSettings:
        data = dict(self.cleaned_data)
        for name in ("purpose", "counts", "scores_shown", "keys_shown", "solutions_shown"):
            data[name] = data[name] or self.initial[name]
        for name in ("late_days", "late_penalty"):
            data[name] = data[name] or 0
        return QuizSettings(**data)
