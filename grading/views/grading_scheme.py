"""The page on which an instructor says how scores become grades."""

from collections.abc import Callable, Iterable
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from grading.gradebook.scheme import Scheme, in_order
from grading.gradebook.scheme_rules import MAX_ROWS, fault_in_categories, fault_in_letters
from grading.models import Category, Placement
from grading.services import grading_scheme
from quizzes.access import INSTRUCTORS, SignedInRequest, membership
from quizzes.models import Course, Purpose, Quiz
from quizzes.templatetags.display import points
from quizzes.views.pages import course_page


class RowForm(forms.Form):
    """A line of a table. Emptying its first field removes it."""

    needs: tuple[str, str]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for field in self.fields.values():
            field.required = False

    def clean(self) -> None:
        name, number = self.needs
        has_name, has_number = self.cleaned_data.get(name), self.cleaned_data.get(number) is not None
        if has_name and not has_number and number not in self.errors:
            self.add_error(number, _("Enter a number."))
        if has_number and not has_name and not self.initial and name not in self.errors:
            self.add_error(name, _("Give it a name."))


class CategoryForm(RowForm):
    needs = ("title", "weight")

    id = forms.IntegerField(widget=forms.HiddenInput)
    title = forms.CharField(label=gettext_lazy("Category"), max_length=100)
    weight = forms.DecimalField(label=gettext_lazy("Weight"), min_value=0, max_value=100, decimal_places=2)
    drop_lowest = forms.IntegerField(label=gettext_lazy("Drop the lowest"), min_value=0, max_value=100)
    takes = forms.ChoiceField(
        label=gettext_lazy("Takes"),
        choices=[
            ("", gettext_lazy("Those I put in it")),
            (Purpose.HOMEWORK, gettext_lazy("All homework")),
            (Purpose.EXAM, gettext_lazy("All exams")),
            (Purpose.PRACTICE, gettext_lazy("All practice")),
        ],
    )


class LetterForm(RowForm):
    needs = ("letter", "least")

    letter = forms.CharField(label=gettext_lazy("Letter"), max_length=20)
    least = forms.DecimalField(label=gettext_lazy("From (%)"), min_value=0, max_value=100, decimal_places=2)


class Table(forms.BaseFormSet[Any]):
    def filled(self) -> list[dict[str, Any]]:
        return [form.cleaned_data for form in self.forms if form.cleaned_data.get(form.needs[0])]


class Categories(Table):
    def clean(self) -> None:
        if not any(self.errors) and (fault := fault_in_categories(self.filled())):
            raise forms.ValidationError(fault)


class Letters(Table):
    def clean(self) -> None:
        if not any(self.errors) and (fault := fault_in_letters(self.filled())):
            raise forms.ValidationError(fault)


class PlacementsForm(forms.Form):
    def __init__(self, data: QueryDict | None, course: Course, scheme: Scheme) -> None:
        super().__init__(data)
        self.quizzes = in_order(course.quizzes.all())
        places = [(str(each.pk), each.title) for each in scheme.categories] or [("yes", _("Counted"))]
        for quiz in self.quizzes:
            choices = [("", _usual_place(scheme, quiz)), *places, ("no", _("Not counted"))]
            placed = scheme.placements.get(quiz.pk)
            self.fields[f"quiz-{quiz.pk}"] = forms.ChoiceField(
                label=quiz.title,
                choices=choices,
                required=False,
                initial=placed and (placed.category_id or ("yes" if placed.is_counted else "no")),
            )

    def placements(self) -> dict[int, Placement | None]:
        """A quiz that was made after the page was loaded is not in the form, and stays as it is."""
        chosen = {
            quiz.pk: self.cleaned_data[name]
            for quiz in self.quizzes
            if (name := f"quiz-{quiz.pk}") in self.data
        }
        return {
            pk: Placement(
                quiz_id=pk, is_counted=place != "no", category_id=place if place.isdigit() else None
            )
            if place
            else None
            for pk, place in chosen.items()
        }


def scheme(request: SignedInRequest, course_id: int) -> HttpResponse:
    member = membership(request.user, course_id, INSTRUCTORS)
    course, current = member.course, Scheme(member.course)
    part = request.POST.get("save")

    def sent(name: str) -> QueryDict | None:
        return request.POST if part == name else None

    categories = _table(CategoryForm, Categories, sent("categories"), map(_as_typed, current.categories))
    typed = ({"letter": name, "least": points(least)} for name, least in current.letters)
    letters = _table(LetterForm, Letters, sent("letters"), typed)
    placements = PlacementsForm(sent("quizzes"), course, current)
    if categories.is_valid():
        grading_scheme.set_categories(course, _categories(current, categories.filled()))
    elif letters.is_valid():
        grading_scheme.set_letters(course, [(row["letter"], float(row["least"])) for row in letters.filled()])
    elif placements.is_valid():
        chosen = placements.placements()
        grading_scheme.place_quizzes(course, list(chosen), filter(None, chosen.values()))
    elif request.POST.get("scale") in grading_scheme.SCALES:
        grading_scheme.set_letters(course, grading_scheme.SCALES[request.POST["scale"]])
    elif part == "students":
        grading_scheme.show_totals(course, "shows_totals" in request.POST)
    else:
        context = {"categories": categories, "letters": letters, "placements": placements, "failed": part}
        return course_page(
            request, member, "gradebook/scheme.html", "scores", view="scheme", scheme=current, **context
        )
    messages.success(request, _("Saved. The totals follow at once."))
    return redirect(request.path)


def _table(
    form: type[RowForm], table: type[Table], data: QueryDict | None, rows: Iterable[dict[str, Any]]
) -> Table:
    make: Callable[..., Any] = forms.formset_factory(
        form, table, extra=3, max_num=MAX_ROWS, validate_max=True
    )
    made: Table = make(data, initial=list(rows), prefix=table.__name__.lower())
    return made


def _as_typed(category: Category) -> dict[str, Any]:
    fields = {name: getattr(category, name) for name in ("id", "title", "drop_lowest", "takes")}
    return fields | {"weight": points(category.weight)}


def _categories(scheme: Scheme, rows: list[dict[str, Any]]) -> list[Category]:
    own = {category.pk for category in scheme.categories}
    return [
        Category(
            **row | {"id": row["id"] if row["id"] in own else None, "drop_lowest": row["drop_lowest"] or 0}
        )
        for row in rows
    ]


def _usual_place(scheme: Scheme, quiz: Quiz) -> str:
    column = scheme.column(quiz, None)
    if column.category:
        return _("Default: %s") % column.category.title
    if column.is_unplaced:
        return _("In no category yet")
    return _("Default: not counted") if quiz.purpose == Purpose.PRACTICE else _("Default: counted")
