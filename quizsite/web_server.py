"""Readies the process from which the web processes are forked."""

import ctypes
import gc
import platform
import resource
import sys
from contextlib import suppress
from importlib import import_module

from django.template.loader import get_template
from django.urls import reverse

from quizzes.templatetags.macros import macros_in

# Every student in an exam keeps a connection, and many systems start a process with room for 1,024.
MOST_CONNECTIONS = 10_000

_GLIBC_ARENA_MAX = -8


def prepare() -> None:
    _allow_connections()
    if platform.libc_ver()[0] == "glibc":
        # It would give each thread a heap of 2 MB or more, though only one runs Python at a time.
        ctypes.CDLL(None).mallopt(_GLIBC_ARENA_MAX, 1)
    # Django REST framework loads these if it can: 20 MB that a web process never uses.
    sys.modules.update(dict.fromkeys(["django.contrib.postgres", "requests"]))  # type: ignore[arg-type]
    _load_what_exams_need()
    # A collection writes to every object that it visits, which would copy the shared memory.
    gc.freeze()
    gc.set_threshold(10_000)
    # A save lets go of the interpreter at each query. Beside a large report it would wait 5 ms each time.
    sys.setswitchinterval(0.0005)


def _allow_connections() -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    # The system may allow fewer than it says.
    with suppress(ValueError):
        wanted = MOST_CONNECTIONS + 200
        allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, allowed), hard))


def _load_what_exams_need() -> None:
    """The web processes then share this memory, and answer at once."""
    import_module("quizsite.wsgi")
    reverse("home")
    for name in ("base", "attempts/sitting", "attempts/review", "attempts/outcome"):
        get_template(f"{name}.html")
    for name in ("asking", "review"):
        macros_in(name)
