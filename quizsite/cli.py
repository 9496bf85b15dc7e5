"""The `quizsite` command, which `manage.py` also runs."""

import io
import os
import sys
from importlib.metadata import version

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line, get_commands, load_command_class
from django.db import DatabaseError, DataError, IntegrityError, ProgrammingError

from quizsite.operations.logs import log_uncaught_errors

# Their standard error is the site's log.
_SERVICES = {"start", "worker", "beat", "perform_jobs"}


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "quizsite.settings"
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Cards and questions come in any script, whatever the locale can encode.
        sys.stdout.reconfigure(encoding="utf-8")
    if sys.argv[1:] in (["version"], ["--version"]):
        # Django would print its own.
        print(version("quizsite"))
        return
    if is_service := not _SERVICES.isdisjoint(sys.argv[1:2]):
        log_uncaught_errors()
    try:
        # Django would hide a bad setting behind "Unknown command".
        import quizsite.settings  # noqa: F401

        if sys.argv[1:] in ([], ["help"], ["--help"], ["-h"]):
            print(_overview())
        else:
            execute_from_command_line()
        sys.stdout.flush()
    except ImproperlyConfigured as problem:
        sys.exit(str(problem))
    except DatabaseError as problem:
        if is_service and isinstance(problem, DataError | IntegrityError | ProgrammingError):
            # Its message may quote a row.
            raise
        sys.exit(f"The database cannot be used: {problem}")
    except BrokenPipeError:
        # The reader has had enough, as with `quizsite generate | head`.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except KeyboardInterrupt:
        sys.exit(130)


def _overview() -> str:
    """Django's own list buries these among forty that the site has no use for."""
    django.setup()
    lines = [
        f"  {name:16}{load_command_class(app, name).help}"
        for name, app in sorted(get_commands().items())
        if name == "changepassword" or (app in ("quizsite", "grading", "quizzes") and name != "perform_jobs")
    ]
    return "\n".join(
        ["Commands:", *lines, "", "Add --help to one for its options. `help --commands` lists Django's too."]
    )
