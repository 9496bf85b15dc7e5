"""Sitting an exam, its clock, and regrading it."""

from datetime import datetime, timedelta
from urllib.parse import urlencode


def sit(course, quiz_id, name, city, number="", submit=True):
    sitting = course.enrol(name).start(quiz_id)
    sitting.save(1, sitting.option(1, city))
    sitting.save(2, number)
    if submit:
        sitting.submit()
    return sitting


def path_of(course, sitting, position, **plan):
    question = sitting.keys(course)[position - 1]
    query = urlencode({"variant": question["variant"], **plan}, doseq=True)
    return f"/quizzes/{sitting.read()['quiz']}/regrade/{question['question']}/?{query}"


def regrade(course, sitting, position, reason="My slip.", **plan):
    return course.teacher.post(path_of(course, sitting, position, **plan), {"reason": reason})


def minutes_left(sitting, clock):
    return (datetime.fromisoformat(sitting.read()["deadline"]) - clock.now) / timedelta(minutes=1)
