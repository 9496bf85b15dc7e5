"""The LMS's gradebook: Assignment and Grade Services."""

from urllib.parse import urlsplit

from django.utils.translation import gettext as _

from quizsite.lms.lti.claims import COLUMN_SCOPE, SCORE_SCOPE, Json, address, identifier
from quizsite.lms.lti.client import Client, Rejected, json_object
from quizsite.lms.models import Passback, ResourceLink
from quizsite.lms.outbound import Unreachable


def post_score(client: Client, column_url: str, passback: Passback) -> None:
    # Moodle's columns have a query string.
    parts = urlsplit(column_url)
    url = parts._replace(path=f"{parts.path.rstrip('/')}/scores").geturl()
    client.post(url, SCORE_SCOPE, "application/vnd.ims.lis.v1.score+json", _score(passback))


def _score(passback: Passback) -> Json:
    assert passback.stamp
    score: Json = {
        "userId": passback.subject,
        "timestamp": passback.stamp.isoformat(timespec="milliseconds"),
        "scoreMaximum": float(passback.max_score) or 1,
    }
    if passback.score is None or passback.submitted_at is None:
        return score | {"activityProgress": "Initialized", "gradingProgress": "NotReady"}
    return score | {
        "scoreGiven": float(passback.score),
        "activityProgress": "Completed",
        "gradingProgress": "PendingManual" if passback.waits else "FullyGraded",
        # Or Canvas would take a regrade for another submission, and a late one.
        "submission": {"submittedAt": passback.submitted_at.isoformat(timespec="milliseconds")},
        "https://canvas.instructure.com/lti/submission": {"new_submission": not passback.is_submission_told},
    }


def find_or_make_column(client: Client, link: ResourceLink, label: str, max_score: float) -> str:
    """For a link that came without one."""
    url, tag = link.context.columns_url, f"quizsite-{link.lms_id}"[:255]
    for page in client.pages(url, COLUMN_SCOPE, "application/vnd.ims.lis.v2.lineitemcontainer+json"):
        for column in page if isinstance(page, list) else []:
            is_its_own = isinstance(column, dict) and (
                identifier(column, "resourceLinkId") == link.lms_id or column.get("tag") == tag
            )
            if is_its_own and address(column, "id"):
                return address(column, "id")
    media_type = "application/vnd.ims.lis.v2.lineitem+json"
    wanted = {"label": label, "scoreMaximum": max_score or 1, "tag": tag}
    try:
        reply = client.post(url, COLUMN_SCOPE, media_type, wanted | {"resourceLinkId": link.lms_id})
    except Rejected as problem:
        if problem.status >= 500:
            raise
        # An LMS may tie columns only to links that are assignments.
        reply = client.post(url, COLUMN_SCOPE, media_type, wanted)
    if not (made := address(json_object(reply), "id")):
        raise Unreachable(_("The LMS did not say where the new gradebook column is."))
    return made
