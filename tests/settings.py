"""The site's settings, on a scratch folder. TEST_DATABASE=postgresql runs the suite on a private server."""

import atexit
import os
import shutil
import tempfile

from tests.support import servers

for name in [name for name in os.environ if name.startswith(("QUIZSITE_", "EMAIL_"))] + [
    "DATABASE_URL",
    "REDIS_URL",
]:
    os.environ.pop(name, None)
os.environ["QUIZSITE_DATA"] = tempfile.mkdtemp(prefix="quizsite-tests-")
atexit.register(shutil.rmtree, os.environ["QUIZSITE_DATA"], ignore_errors=True)
if servers.SUITE_ON_POSTGRESQL:
    os.environ["DATABASE_URL"] = servers.new_database()

from quizsite.settings import *  # noqa: E402, F403
from quizsite.settings import DATA_FOLDER, DATABASES  # noqa: E402

if not servers.SUITE_ON_POSTGRESQL:
    # A file, so that threads race as they do in production.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_FOLDER / "test.sqlite3")}
# The real server collects them as it starts.
STORAGES = {"staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}}
STATIC_ROOT = None
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
