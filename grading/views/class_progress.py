"""The map of topics by students, and the students who are falling behind."""

from django import forms
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.utils import timezone

from grading.gradebook import behind, topics
from grading.gradebook.book import Gradebook
from grading.gradebook.students import students_of
from grading.models import Attempt
from grading.services.submitting import submit_overdue
from grading.views.class_list import PAGE_SIZE, ClassList
from grading.views.score_cells import topic_cells
from quizzes.access import STAFF, SignedInRequest, membership
from quizzes.views.pages import course_page


class PassMarkForm(forms.Form):
    below = forms.FloatField(required=False, min_value=0, max_value=100)


def topic_map(request: SignedInRequest, course_id: int) -> HttpResponse:
    member = membership(request.user, course_id, STAFF)
    # Here, so that the web process loads NumPy only once it is needed.
    from grading.report.by_topic import ByTopic

    listing, attempts = (
        ClassList(request, member.course),
        Attempt.objects.graded().filter(quiz__course=course_id),
    )
    submit_overdue(attempts, now=timezone.now())
    with_scores = set(attempts.filter(score__isnull=False).values_list("user", flat=True).distinct())
    everyone, by_topic = students_of(course_id, set(), None), ByTopic(course_id)
    group, shares = listing.in_group(everyone), None
    if topic_id := listing.id_sorted_by("topic"):
        shares = {user_id: own[topic_id].share for user_id, own in by_topic.in_topic(topic_id).items()}
    page = Paginator(listing.in_order(listing.found(group), shares), PAGE_SIZE).get_page(
        request.GET.get("page")
    )
    active = sorted(each.id for each in group if each.id in with_scores)
    sample = topics.sample_of(active)
    results = by_topic.of_students({*sample, *(each.id for each in page)})
    means = topics.class_results(results[user_id] for user_id in sample)
    asked = member.course.topics.filter(pk__in={topic for each in results.values() for topic in each})
    columns = sorted(asked, key=lambda topic: (means[topic.pk].share if topic.pk in means else 1, topic.pk))
    return course_page(
        request,
        member,
        "gradebook/topics.html",
        "scores",
        view="topics",
        listing=listing,
        has_results=any(each.id in with_scores for each in everyone),
        page=page,
        by_name=listing.sorter("name"),
        columns=[(topic, listing.sorter(f"topic-{topic.pk}"), means.get(topic.pk)) for topic in columns],
        lines=[
            {"student": each, "cells": topic_cells(results[each.id].get(topic.pk) for topic in columns)}
            for each in page
        ],
        sample_size=len(sample) if len(sample) < len(active) else None,
        enough=topics.ENOUGH_ANSWERS,
    )


def falling_behind(request: SignedInRequest, course_id: int) -> HttpResponse:
    member = membership(request.user, course_id, STAFF)
    book, listing = Gradebook(member.course, now=timezone.now()), ClassList(request, member.course)
    form = PassMarkForm(request.GET)
    asked = form.cleaned_data["below"] if form.is_valid() else None
    pass_mark = behind.PASS_MARK if asked is None else asked
    everyone = book.rows()
    wanted = {each.id for each in listing.found(listing.in_group(row.student for row in everyone))}
    concerns = [
        each for each in behind.falling_behind(book, everyone, pass_mark) if each.row.student.id in wanted
    ]
    page = Paginator(concerns, PAGE_SIZE).get_page(request.GET.get("page"))
    results = topics.topic_results(course_id, [each.row.student.id for each in page])
    titles = dict(member.course.topics.values_list("pk", "title"))
    lines = []
    for row, reasons in page:
        topic_id = topics.weakest(own := results[row.student.id])
        lines.append((row, list(map(str, reasons)), topic_id and (titles[topic_id], own[topic_id])))
    return course_page(
        request,
        member,
        "gradebook/behind.html",
        "scores",
        view="behind",
        listing=listing,
        form=form,
        pass_mark=pass_mark,
        is_too_early=all(len(row.counted) + len(row.overdue) < behind.LEAST_QUIZZES for row in everyone),
        page=page,
        lines=lines,
    )
