import os

import django
from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from granian.utils.proxies import wrap_wsgi_with_proxy_headers

from quizsite import static_files
from quizsite.lanes import in_lanes

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "quizsite.settings")
django.setup(set_prefix=False)
static_files.collect()

application = wrap_wsgi_with_proxy_headers(in_lanes(WSGIHandler()), settings.TRUSTED_PROXIES)  # type: ignore[no-untyped-call, unused-ignore]
