"""Everything is set from the environment, and nothing has to be: see docs/deployment.md."""

import re
from datetime import timedelta
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import django_stubs_ext
import environ
import platformdirs
from django.core.exceptions import ImproperlyConfigured

from quizsite import data_folder

django_stubs_ext.monkeypatch()

env = environ.Env()
PACKAGE = Path(__file__).resolve().parent

DATA_FOLDER = (
    Path(env.str("QUIZSITE_DATA", "") or platformdirs.user_data_dir("quizsite")).expanduser().resolve()
)
SECRET_KEY = env.str("QUIZSITE_SECRET_KEY", "") or data_folder.prepare(DATA_FOLDER)
DEBUG = False


def _is_url(url: str, schemes: tuple[str, ...], path: str) -> bool:
    try:
        parts = urlsplit(url)
        return parts.scheme in schemes and parts.port != 0 and bool(re.fullmatch(path, parts.path))
    except ValueError:
        return False


# The address

SITE_URL: str = env.str("QUIZSITE_URL", "").strip().rstrip("/").lower()
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
if SITE_URL:
    _address = urlsplit(SITE_URL if _is_url(SITE_URL, ("http", "https"), path="") else "")
    if not _address.hostname or re.search(r"[?#@\s]", SITE_URL):
        raise ImproperlyConfigured(
            f"QUIZSITE_URL is {SITE_URL!r}. It must be an address without a path, like https://quiz.example.org"
        )
    ALLOWED_HOSTS.append(f"[{_address.hostname}]" if ":" in _address.hostname else _address.hostname)
    CSRF_TRUSTED_ORIGINS = [SITE_URL]
if SITE_URL.startswith("https:"):
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_SSL_HOST = _address.netloc
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    # HSTS for subdomains, and preloading, would bind hosts that are not this site's and are slow to undo.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
TRUSTED_PROXIES: str = env.str("QUIZSITE_PROXIES", "") or "127.0.0.1,::1"
# Host names, addresses and networks that are not public, and to which the site may connect all the same.
PRIVATE_HOSTS: list[str] = env.str("QUIZSITE_PRIVATE_HOSTS", "").replace(",", " ").split()

# The database and the broker

DATABASES: dict[str, dict[str, Any]]
if _database_url := env.str("DATABASE_URL", ""):
    if not _is_url(_database_url, ("postgres", "postgresql"), path="/.+"):
        raise ImproperlyConfigured(
            "DATABASE_URL must look like postgresql://user:password@host/name, "
            "with any punctuation in the password percent-encoded."
        )
    DATABASES = {"default": env.db_url_config(_database_url) | {"CONN_HEALTH_CHECKS": True}}
    DATABASES["default"].setdefault("OPTIONS", {}).update(
        pool={"min_size": 1, "max_size": 12, "timeout": 10},
        # It holds only for `quizzes.prepared`: Django's own cursors prepare nothing.
        prepare_threshold=0,
    )
else:
    DATABASES = {
        "default": {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": DATA_FOLDER / data_folder.DATABASE_FILE,
            "CONN_MAX_AGE": None,
            "OPTIONS": {
                "transaction_mode": "IMMEDIATE",
                "timeout": 30,
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
            },
        }
    }
# With SQLite's one writer, a process for each core would add memory and little else.
CORES_A_WEB_PROCESS = 1 if _database_url else 2
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

REDIS_URL: str = env.str("REDIS_URL", "")
if REDIS_URL and not _is_url(REDIS_URL, ("redis", "rediss"), path=r"/?\d*"):
    raise ImproperlyConfigured("REDIS_URL must look like redis://host:6379/0")
# By name, so that a web process without Redis never imports Celery.
CELERY_APP = "quizsite.celery.app"

# Mail

_MAIL_PORTS = {"smtp": 25, "smtp+tls": 587, "smtp+ssl": 465}
_email_url = env.str("EMAIL_URL", "").strip()
SENDS_MAIL = bool(_email_url)
if SENDS_MAIL:
    if not (_is_url(_email_url, tuple(_MAIL_PORTS), path="/?") and urlsplit(_email_url).hostname):
        raise ImproperlyConfigured(
            "EMAIL_URL must look like smtp+tls://user:password@host:587 (or smtp+ssl, or smtp), "
            "with any punctuation in the user and password percent-encoded."
        )
    _mail = env.email_url_config(_email_url)
    EMAIL_HOST, EMAIL_PORT = (
        _mail["EMAIL_HOST"],
        _mail["EMAIL_PORT"] or _MAIL_PORTS[urlsplit(_email_url).scheme],
    )
    EMAIL_HOST_USER, EMAIL_HOST_PASSWORD = _mail["EMAIL_HOST_USER"] or "", _mail["EMAIL_HOST_PASSWORD"] or ""
    EMAIL_USE_TLS, EMAIL_USE_SSL = _mail.get("EMAIL_USE_TLS", False), _mail.get("EMAIL_USE_SSL", False)
    DEFAULT_FROM_EMAIL = env.str("EMAIL_FROM", "").strip() or EMAIL_HOST_USER
    if "@" not in DEFAULT_FROM_EMAIL:
        raise ImproperlyConfigured("With EMAIL_URL, set EMAIL_FROM to the sender, like quiz@example.org")
EMAIL_TIMEOUT = 10

# The application

INSTALLED_APPS = [
    "quizsite",
    "quizsite.accounts",
    "quizsite.lms",
    "grading",
    "quizzes",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.forms",
    "django_htmx",
    "axes",
]
MIDDLEWARE = [
    "quizsite.middleware.ContentPolicy",
    "quizsite.operations.probes.probes",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "quizsite.middleware.never_stored",
    "quizsite.middleware.size_limit",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.auth.middleware.LoginRequiredMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "quizsite.middleware.RefusalPages",
    "axes.middleware.AxesMiddleware",
]
ROOT_URLCONF = "quizsite.urls"
# The wheel carries the templates inside the package; a checkout has them beside it.
TEMPLATE_FOLDER = PACKAGE / "templates" if (PACKAGE / "templates").is_dir() else PACKAGE.parent / "templates"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [TEMPLATE_FOLDER],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "quizzes.templatetags.display",
                "quizzes.templatetags.macros",
                "quizzes.templatetags.outlines",
            ],
        },
    }
]
FORM_RENDERER = "django.forms.renderers.TemplatesSetting"
STATIC_URL = "/static/"
STATIC_ROOT = DATA_FOLDER / "static"
STORAGES = {"staticfiles": {"BACKEND": "quizsite.static_files.Storage"}}
DATA_UPLOAD_MAX_MEMORY_SIZE = 10 * 2**20
# The quiz builder has two fields for each topic.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 10_000
LANGUAGE_CODE = "en"
TIME_ZONE = "UTC"

# Signing in

SESSION_ENGINE = "quizsite.accounts.sessions"
AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "quizsite.accounts.backend.Backend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{rule}Validator"}
    for rule in ("MinimumLength", "CommonPassword", "NumericPassword")
]
PASSWORD_HASHERS = ["quizsite.accounts.hashing.Argon2", "django.contrib.auth.hashers.PBKDF2PasswordHasher"]
LOGIN_URL = LOGOUT_REDIRECT_URL = "sign_in"
LOGIN_REDIRECT_URL = "home"
CSRF_FAILURE_VIEW = "quizsite.errors.stale_form"
# By name and address together, so that one student's typos do not lock out a lecture hall.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 8
AXES_COOLOFF_TIME = timedelta(minutes=5)
AXES_RESET_ON_SUCCESS = AXES_DISABLE_ACCESS_LOG = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = AXES_ENABLE_ADMIN = AXES_VERBOSE = False
AXES_LOCKOUT_CALLABLE = "quizsite.errors.locked_out"

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        # MathML and table alignment come as style attributes.
        "style-src-attr": ["'unsafe-inline'"],
        # Figures travel inside their question.
        "img-src": ["'self'", "data:"],
        "object-src": ["'none'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    }
}

# The API

_api_rate = env.str("QUIZSITE_API_RATE", "").strip() or "12000"
if not _api_rate.isdecimal() or not int(_api_rate):
    raise ImproperlyConfigured("QUIZSITE_API_RATE must be a number of requests a minute, like 12000")
API_RATE = int(_api_rate)

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["quizsite.accounts.authentication.BearerAuthentication"],
    "DEFAULT_PERMISSION_CLASSES": ["quizsite.accounts.authentication.WithinTokenLimits"],
    "DEFAULT_THROTTLE_CLASSES": ["quizsite.accounts.authentication.TokenRate"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_PARSER_CLASSES": ["rest_framework.parsers.JSONParser"],
    "DEFAULT_PAGINATION_CLASS": "quizzes.api.paging.Paging",
    "DEFAULT_SCHEMA_CLASS": "quizsite.api.operations.Operations",
    "COERCE_DECIMAL_TO_STRING": False,
    "DEFAULT_METADATA_CLASS": None,
    "EXCEPTION_HANDLER": "quizsite.errors.api_error",
    "URL_FORMAT_OVERRIDE": None,
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Quizsite",
    "DESCRIPTION": "Study notes in, trustworthy exams out.",
    "VERSION": "1",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "COMPONENT_SPLIT_REQUEST": True,
    "PATH_CONVERTER_OVERRIDES": {"id": int},
    # Choices stay where they are used, so they need no names.
    "POSTPROCESSING_HOOKS": [],
    "ENUM_GENERATE_CHOICE_DESCRIPTION": False,
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "json": {
            "()": "quizsite.operations.logs.JsonLines",
            "is_verbatim": env.str("QUIZSITE_LOG", "").strip() == "verbatim",
        }
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "json"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    # A refused request is the client's business.
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        "django.security.DisallowedHost": {"level": "CRITICAL"},
    },
}
