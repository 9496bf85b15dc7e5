"""A POST with an `Idempotency-Key` is carried out once, however often it is sent."""

import json
from contextlib import suppress
from hashlib import sha256
from typing import Any

from django.core.files.uploadedfile import UploadedFile
from django.http import HttpResponse, JsonResponse
from django.utils.translation import gettext as _
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from quizzes.refusal import Refusal
from quizzes.services.replays import claim_key, free_key, keep_answer

HEADER = "Idempotency-Key"
LONGEST_KEY = 255


class AnsweredBefore(Exception):
    def __init__(self, response: HttpResponse) -> None:
        self.response = response


class OncePerKey(APIView):
    # False where the answer holds a secret that the site stores only as a digest.
    is_replayed = True
    _key = ""

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        if request.method == "POST" and self.is_replayed and (sent := request.headers.get(HEADER)):
            self._key = _claim(request, sent)

    def handle_exception(self, exc: Exception) -> Any:
        if self._key:
            # A request that was refused can be mended and sent again under the same key.
            free_key(self._key)
            self._key = ""
        return exc.response if isinstance(exc, AnsweredBefore) else super().handle_exception(exc)

    def finalize_response(self, request: Request, response: Any, *args: Any, **kwargs: Any) -> Any:
        final = super().finalize_response(request, response, *args, **kwargs)
        if self._key:
            if isinstance(final, Response):
                final.render()
            if final.streaming or final.status_code >= 400:
                free_key(self._key)
            else:
                keep_answer(self._key, final.status_code, final.get("Content-Type", ""), final.content)
        return final


def _claim(request: Any, sent: str) -> str:
    if len(sent) > LONGEST_KEY:
        raise Refusal(_("An Idempotency-Key has at most %d characters.") % LONGEST_KEY, status=400)
    key, asked = _digest([request.auth.digest, sent]), _digest([request.get_full_path(), _body(request)])
    if (earlier := claim_key(key, asked)) is None:
        return key
    if earlier.request != asked:
        raise Refusal(
            _("This Idempotency-Key was used for another request. Send each with a key of its own.")
        )
    if earlier.status is None:
        cause = _(
            "The first request with this Idempotency-Key has not been answered yet. Send it again soon."
        )
        raise AnsweredBefore(JsonResponse({"detail": cause}, status=409, headers={"Retry-After": "1"}))
    headers = {"Idempotent-Replayed": "true"}
    raise AnsweredBefore(
        HttpResponse(bytes(earlier.content), earlier.content_type, earlier.status, headers=headers)
    )


def _body(request: Any) -> object:
    """Without what a client may change in sending it again: a form's boundary, and the layout of JSON."""
    if request.content_type.startswith("multipart/"):
        return {name: [_field(each) for each in values] for name, values in request.data.lists()}
    with suppress(ValueError):
        return json.loads(request.body)
    return sha256(request.body).hexdigest()


def _field(value: str | UploadedFile) -> object:
    if isinstance(value, str):
        return value
    content = sha256()
    for chunk in value.chunks():
        content.update(chunk)
    value.seek(0)
    return [value.name, content.hexdigest()]


def _digest(value: object) -> str:
    return sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()
