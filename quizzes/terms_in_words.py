"""Terms and accommodations as phrases, for staff."""

from datetime import datetime, timedelta

from django.utils.dateformat import format as format_date
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from quizzes.models import Accommodation, Course
from quizzes.terms import Terms


def course_time(moment: datetime, course: Course) -> str:
    """Staff type times in the course's zone wherever they are, so they read them in it too."""
    return format_date(moment.astimezone(course.zone), "D j M Y, H:i T")


def terms_in_words(terms: Terms, course: Course) -> str:
    extra = terms.extra // timedelta(minutes=1)
    phrases = [_minutes(terms.minutes, extra), _attempts(terms.attempts_allowed), *_dates(terms, course)]
    if terms.ends_at and terms.ends_at != terms.closes_at:
        phrases.append(_("late work until %s") % course_time(terms.ends_at, course))
    if terms.ends_at and extra:
        last = course_time(terms.ends_at + terms.extra, course)
        phrases.append(_("an attempt begun by then may run until %s") % last)
    if terms.is_closed_by_hand:
        phrases.append(_("closed by hand, so no attempt can start"))
    return " · ".join(phrases)


def accommodation_in_words(held: Accommodation, course: Course) -> str:
    phrases = []
    if (count := held.extra_percent) is not None:
        phrases.append(_("%d%% more time") % count)
    if (count := held.extra_minutes) is not None:
        phrases.append(ngettext("%d more minute", "%d more minutes", count) % count)
    if (count := held.extra_attempts) is not None:
        phrases.append(ngettext("%d more attempt", "%d more attempts", count) % count)
    if (count := held.extra_days) is not None:
        phrases.append(ngettext("closes %d day later", "closes %d days later", count) % count)
    return " · ".join([*phrases, *_dates(held, course)])


def _minutes(minutes: int | None, extra: int) -> str:
    if not minutes:
        return _("no time limit")
    if extra:
        return _("%(minutes)d minutes, %(extra)d of them extra") % {"minutes": minutes, "extra": extra}
    return ngettext("%d minute", "%d minutes", minutes) % minutes


def _attempts(count: int | None) -> str:
    return ngettext("%d attempt", "%d attempts", count) % count if count else _("any number of attempts")


def _dates(held: Terms | Accommodation, course: Course) -> list[str]:
    dates = ((_("opens %s"), held.opens_at), (_("closes %s"), held.closes_at))
    return [phrase % course_time(moment, course) for phrase, moment in dates if moment]
