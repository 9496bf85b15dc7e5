import os

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from granian.utils.proxies import wrap_wsgi_with_proxy_headers

from quizsite.lanes import in_lanes

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "quizsite.settings")

application = wrap_wsgi_with_proxy_headers(in_lanes(get_wsgi_application()), settings.TRUSTED_PROXIES)  # type: ignore[no-untyped-call, unused-ignore]
