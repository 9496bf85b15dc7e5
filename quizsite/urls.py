import gc

from django.urls import include, path

from grading import sitting_urls
from quizsite.api import reference

urlpatterns = [
    *sitting_urls.urlpatterns,
    path("", include("grading.urls")),
    path("api/v1/", include("grading.api.urls")),
    path("", include("grading.practice.urls")),
    path("api/v1/", include("quizzes.api.urls")),
    path("api/v1/", include("grading.practice.api.urls")),
    path("api/v1/", include("quizsite.accounts.api.urls")),
    path("api/v1/schema/", reference.schema, name="api_schema"),
    path("api/", reference.page, name="api_reference"),
    path("", include("quizzes.urls")),
    path("", include("quizsite.lms.lti.urls")),
    path("", include("quizsite.lms.webhooks.urls")),
    path("", include("quizsite.accounts.urls")),
]

handler400 = "quizsite.errors.bad_request"
handler403 = "quizsite.errors.forbidden"
handler404 = "quizsite.errors.not_found"
handler500 = "quizsite.errors.server_error"

# With the views, all is loaded that lives as long as the process. Walking it again and again would cost the
# garbage collector 0.1 s in a large page.
gc.freeze()
