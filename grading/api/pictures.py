from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema

from grading.views.pictures import picture_for
from quizzes.api.endpoint import AnyAccept, Endpoint, ErrorSerializer, TokenRequest


class OnePicture(Endpoint):
    content_negotiation_class = AnyAccept

    @extend_schema(
        summary="Fetch a picture", responses={(200, "image/*"): OpenApiTypes.BINARY, "4XX": ErrorSerializer}
    )
    def get(self, request: TokenRequest, digest: str) -> HttpResponse:
        """A text refers to it as `![description](/pictures/DIGEST)`."""
        return picture_for(request.user, digest)
